//! Cuts text into numbers, each with the gap that stands before it.

use std::mem::take;

/// Stands for what takes a number's place and is no whole number, such as `1.5` or `None`.
pub(super) const NOT_WHOLE: i32 = i32::MAX;

#[derive(Default)]
pub(super) struct Number {
    pub value: i32,
    pub line: usize,
    /// The text since the previous number, with a space before each word and no other spaces.
    /// A line break counts only if there is nothing else.
    pub gap: String,
    /// Its value could be a row or a column, and it is not written as `07`, `0.00` or `true`.
    pub is_small: bool,
    pub ends_line: bool,
    /// Its line has no other number and no letter.
    pub is_alone: bool,
    /// How many words of several letters its line has.
    pub words: usize,
}

impl Number {
    /// The last word before it.
    pub fn name(&self) -> &str {
        let mut words = self.gap.rsplit(|mark: char| !mark.is_alphabetic());
        words.find(|word| !word.is_empty()).unwrap_or_default()
    }

    /// The place in the alphabet of a name of one letter, as in `b4`, `Qb4` and `B = 4`.
    pub fn letter(&self) -> Option<i32> {
        let (_, name) = self.gap.rsplit_once(' ')?;
        match name.trim_end_matches(['=', ':', '"', '\'']).as_bytes() {
            [letter] | [b'Q', letter] => Some(i32::from(letter.to_ascii_lowercase()) - 97),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Numbers {
    pub list: Vec<Number>,
    pub gap: String,
}

impl Numbers {
    pub fn read(&mut self, line: usize, text: &str, size: usize) {
        // A solver starts each line of a model with `v`.
        let text = text.strip_prefix("v ").unwrap_or(text);
        let words = text.split(|mark: char| !mark.is_alphabetic());
        let words = words.filter(|word| word.len() > 1).map(str::to_lowercase);
        let is_title = |word: String| ["solution", "answer", "board"].contains(&&*word);
        let may_spell = words.clone().all(is_title);
        let (first, words, mut rest) = (self.list.len(), words.count(), text);
        while !rest.is_empty() {
            let token;
            (token, rest) = rest.split_at(token_length(rest, &text[..text.len() - rest.len()]));
            // The digits of `int64(3)` are part of the wrapper's name.
            let is_wrapper = rest.starts_with('(') && self.gap.ends_with(char::is_alphabetic);
            match value(token).filter(|_| !is_wrapper) {
                Some(value) if may_spell && self.spells_board(token, value, size) => {
                    for digit in token.bytes() {
                        self.push(line, i32::from(digit - b'0'), true, words);
                        self.gap.push('|');
                    }
                    self.gap.clear();
                }
                Some(value) => {
                    let is_small = value.unsigned_abs() as usize <= size;
                    self.push(line, value, is_small && token == value.to_string(), words);
                }
                None if token.starts_with(char::is_alphabetic) => self.gap.extend([" ", token]),
                None => self.gap += token.trim(),
            }
        }
        if let [others @ .., last] = &mut self.list[first..] {
            last.ends_line = true;
            last.is_alone = others.is_empty() && !text.contains(char::is_alphabetic);
        }
    }

    /// `2413` and `0100` have a digit for each row or square. A count never has so many digits,
    /// and a literal of a model follows the one before it.
    fn spells_board(&self, token: &str, value: i32, size: usize) -> bool {
        let previous = self.list.last().map_or(0, |last| last.value.abs());
        let digits = if size <= 9 { '0'..='9' } else { '0'..='1' };
        token.len() + 1 >= size.max(4)
            && token.chars().all(|digit| digits.contains(&digit))
            && (value < 100 || value - 1 != previous)
    }

    fn push(&mut self, line: usize, value: i32, is_small: bool, words: usize) {
        if self.gap.is_empty() && self.list.last().is_some_and(|last| last.ends_line) {
            self.gap.push('\n');
        }
        self.list.push(Number {
            value,
            line,
            gap: take(&mut self.gap),
            is_small,
            words,
            ..Number::default()
        });
    }
}

/// The length of the word, number or other character at the start. `0.5` and `1..4` are one token.
fn token_length(text: &str, before: &str) -> usize {
    // The dash of `1-2` or `---2` is no sign.
    let may_be_signed = before.is_empty() || before.ends_with(|last| " \t,[({=:".contains(last));
    let digits = text
        .strip_prefix('-')
        .filter(|_| may_be_signed)
        .unwrap_or(text);
    if digits.starts_with(|first: char| first.is_ascii_digit()) {
        let rest = digits.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
        return text[..text.len() - rest.len()].trim_end_matches('.').len();
    }
    let word = text.len() - text.trim_start_matches(char::is_alphabetic).len();
    word.max(text.chars().next().map_or(0, char::len_utf8))
}

fn value(token: &str) -> Option<i32> {
    match token {
        "true" | "True" | "TRUE" => Some(1),
        "false" | "False" | "FALSE" => Some(0),
        "None" | "null" | "nil" | "NaN" | "nan" | "NA" | "undefined" => Some(NOT_WHOLE),
        _ if token.ends_with(|last: char| last.is_ascii_digit()) => {
            let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e9;
            Some(
                token
                    .parse()
                    .ok()
                    .filter(is_whole)
                    .map_or(NOT_WHOLE, |it| it as i32),
            )
        }
        _ => None,
    }
}
