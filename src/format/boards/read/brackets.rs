//! Cuts lines into stretches of text at their brackets, which may span lines.

use std::mem::take;

const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

/// Where a stretch stands, and so how likely it is to be prose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// It is the whole line.
    Alone,
    /// It shares its line with brackets or a label, or is one.
    Beside,
    Parentheses,
    Array,
    /// In an array of arrays, where nothing is prose.
    Item,
    /// Between the items of an array.
    Between,
    /// An empty stretch at the end of brackets that held others.
    End,
}

#[derive(Default)]
pub(super) struct Brackets {
    open: Vec<char>,
    stretch: String,
    /// The line of the last bracket, if that was an opening one.
    opened_on: Option<usize>,
}

impl Brackets {
    pub fn are_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Visits each stretch that ends on this line, with the line on which it starts.
    pub fn cut(
        &mut self,
        line: usize,
        text: &str,
        mut visit: impl FnMut(usize, &str, Place),
    ) -> Result<(), String> {
        let mended = (self.are_closed().then(|| without_stray_brackets(text))).flatten();
        let text = mended.as_deref().unwrap_or(text);
        if self.are_closed() && !text.contains(BRACKETS) {
            visit(line, text, Place::Alone);
            return Ok(());
        }
        let mut parts = text.split(BRACKETS);
        for (bracket, part) in text.matches(BRACKETS).zip(&mut parts) {
            let (stretch, opens) = (take(&mut self.stretch) + part, "[({".contains(bracket));
            match (&self.open[..], self.opened_on.take().filter(|_| !opens)) {
                ([], _) if bracket == "]" => return Err("a ']' closes nothing".to_owned()),
                ([], _) => visit(line, &stretch, Place::Beside),
                ([.., open], _) if !opens && (*open == '[') != (bracket == "]") => {
                    return Err(format!("a '{open}' is closed by '{bracket}'"));
                }
                ([.., '[', '['], Some(start)) => visit(start, &stretch, Place::Item),
                ([.., '['], Some(start)) => visit(start, &stretch, Place::Array),
                (_, Some(start)) => visit(start, &stretch, Place::Parentheses),
                // Keys and names of functions are labels.
                ([.., open], None) => {
                    if *open == '[' && bracket != "(" {
                        visit(line, &stretch, Place::Between);
                    }
                    if !opens {
                        visit(line, "", Place::End);
                    }
                }
            }
            if opens {
                self.open.extend(bracket.chars());
                self.opened_on = Some(line);
            } else {
                self.open.pop();
            }
        }
        self.stretch.extend(parts.chain(["\n"]));
        if self.are_closed() {
            visit(line, &take(&mut self.stretch), Place::Beside);
        }
        Ok(())
    }
}

/// A title may leave a bracket unpaired, as in `Output (n = 4`, where no list starts.
fn without_stray_brackets(line: &str) -> Option<String> {
    let labels = ["Input", "Output", "Expected", "Explanation"];
    let has_label = labels.iter().any(|label| line.starts_with(label));
    let count = |bracket| line.matches(bracket).count();
    if has_label && count('[') != count(']') && (count('[') == 0 || line.starts_with("Explanation"))
    {
        return Some(line.replace(BRACKETS, " "));
    }
    let (_, after) = line.rsplit_once(['(', '{'])?;
    let is_label = has_label && !after.ends_with(',');
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_lowercase);
    let is_prose = after.split([' ', ',', ':', '=']).any(is_word);
    let is_title = is_label || is_prose || after.ends_with(']') || after.contains("[[");
    (is_title && line.starts_with(char::is_alphabetic) && !after.contains([')', '}']))
        .then(|| line.replace(['(', ')', '{', '}'], ":"))
}
