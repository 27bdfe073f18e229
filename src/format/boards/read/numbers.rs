//! Cuts text into whole numbers, each with the gap that stands before it.

use std::mem::{replace, take};

/// A line with any other word is a statistic, whose digits spell no board.
const TITLES: [&str; 3] = ["solution", "answer", "board"];

/// Larger numbers are taken as this one, which is off any board and safe to compute with.
const FAR: i128 = 1 << 30;

pub(super) struct Number {
    pub value: i32,
    pub line: usize,
    /// The text since the previous number, with a space before each word and no other spaces.
    /// A line break counts only if there is nothing else, or if it skips lines.
    pub gap: String,
    /// Its name, if that is one letter, as in `b4` and `B = 4`. The gap has an `a` in its place.
    pub letter: Option<u8>,
    /// It could be a row or a column, and is not padded like the `07` of a date.
    pub is_small: bool,
    /// Its line holds nothing else.
    pub is_alone: bool,
    /// How many words of several letters its line has.
    pub words: usize,
}

/// Those that are not yet part of a board.
#[derive(Default)]
pub(super) struct Numbers {
    pub list: Vec<Number>,
    /// How many were left over when boards were last made.
    pub left: usize,
    gap: String,
}

impl Numbers {
    pub fn read(&mut self, line: usize, text: &str, size: usize) {
        let words = text.split(|mark: char| !mark.is_alphabetic());
        let mut words = words.filter(|word| word.len() > 1);
        let word_count = words.clone().count();
        // The literals of a model and the parts of a date come with dashes.
        let may_spell =
            !text.contains('-') && words.all(|it| TITLES.contains(&&*it.to_lowercase()));
        let skipped = self.list.last().map_or(line, |last| line - last.line - 1);
        if skipped > 0 {
            self.gap = format!("\n{skipped}");
        }
        let (mut start, mut spelled_until, mut letter) = (0, 0, None);
        while start < text.len() {
            let mut end = start + token_length(&text[start..], &text[..start]);
            if start < spelled_until {
                self.gap.push('|');
            } else if may_spell && spells_board(&text[start..end], size) {
                spelled_until = end;
            }
            if start < spelled_until {
                end = start + 1;
            }
            let token = &text[replace(&mut start, end)..end];
            let Some(value) = value(token) else {
                self.extend_gap(token, &text[end..], &mut letter);
                continue;
            };
            if self.gap.is_empty() && self.list.last().is_some_and(|last| last.line < line) {
                self.gap.push('\n');
            }
            let is_padded = token.len() > 1 && token.starts_with('0');
            self.list.push(Number {
                value,
                line,
                gap: take(&mut self.gap),
                letter: letter.take(),
                is_small: value.unsigned_abs() as usize <= size && !is_padded,
                is_alone: text.trim() == token,
                words: word_count,
            });
        }
    }

    fn extend_gap(&mut self, token: &str, rest: &str, letter: &mut Option<u8>) {
        let is_name = || {
            let value = rest.trim_start_matches([' ', '=', ':', '"', '\'']);
            value.starts_with(char::is_numeric)
        };
        match token.as_bytes() {
            [name] | [b'Q', name] if name.is_ascii_alphabetic() && is_name() => {
                *letter = Some(name.to_ascii_lowercase());
                self.gap += " a";
            }
            _ if token.starts_with(char::is_alphabetic) => self.gap.extend([" ", token]),
            _ => self.gap += token.trim(),
        }
    }
}

/// `2413` and `0100` have a digit for each row or square. A count never has so many digits.
fn spells_board(token: &str, size: usize) -> bool {
    let digits = if size <= 9 { '0'..='9' } else { '0'..='1' };
    token.len() >= (size - 1).max(4) && token.chars().all(|digit| digits.contains(&digit))
}

/// The length of the word, number or other character at the start. `0.5` and `1..4` are one token.
fn token_length(text: &str, before: &str) -> usize {
    // The dash of `1-2` or `---2` is no sign.
    let may_be_signed = before.is_empty() || before.ends_with(|last| " \t,[({=:".contains(last));
    let digits = text.strip_prefix('-').filter(|_| may_be_signed);
    let digits = digits.unwrap_or(text);
    if digits.starts_with(|first: char| first.is_ascii_digit()) {
        let rest = digits.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
        return text[..text.len() - rest.len()].trim_end_matches('.').len();
    }
    // The digits of `int64(3)` are part of the wrapper's name.
    let after_name = Some(text.trim_start_matches(char::is_alphanumeric));
    let rest = after_name.filter(|rest| rest.starts_with('('));
    let rest = rest.unwrap_or(text.trim_start_matches(char::is_alphabetic));
    (text.len() - rest.len()).max(text.chars().next().map_or(0, char::len_utf8))
}

fn value(token: &str) -> Option<i32> {
    match token {
        "true" | "True" | "TRUE" => Some(1),
        "false" | "False" | "FALSE" => Some(0),
        "None" | "null" | "nil" | "NaN" | "nan" | "NA" | "undefined" => Some(-1),
        _ => {
            let number = token.strip_suffix(".0").unwrap_or(token).parse::<i128>();
            Some(number.ok()?.clamp(-FAR, FAR) as i32)
        }
    }
}
