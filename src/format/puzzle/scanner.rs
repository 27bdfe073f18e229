//! Takes the words, numbers and signs of the formats that are lists of statements.

use serde::de::IgnoredAny;

use super::refusal;
use crate::support::error::Result;
use crate::support::text::excerpt;

/// Works on text without comments.
pub(super) struct Scanner<'a> {
    rest: &'a str,
    /// What comes next: a word, a number, `..` or one sign. It is empty at the end.
    pub token: &'a str,
    /// The line of that token. At the end it is the line of the last one.
    pub line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(rest: &'a str) -> Self {
        let (token, line) = ("", 1);
        let mut scanner = Self { rest, token, line };
        scanner.take();
        scanner
    }

    pub fn take(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let blanks = &self.rest[..self.rest.len() - rest.len()];
        let length = match rest.find(|next: char| !next.is_alphanumeric() && next != '_') {
            Some(0) if rest.starts_with("..") => 2,
            Some(0) => rest.chars().next().map_or(0, char::len_utf8),
            end => end.unwrap_or(rest.len()),
        };
        if length > 0 {
            self.line += blanks.matches('\n').count();
        }
        self.rest = &rest[length..];
        std::mem::replace(&mut self.token, &rest[..length])
    }

    pub fn accept(&mut self, token: &str) -> bool {
        self.token == token && !self.take().is_empty()
    }

    /// Takes each of the tokens, which have spaces between them.
    pub fn expect(&mut self, tokens: &str) -> Result {
        match tokens.split(' ').find(|token| !self.accept(token)) {
            Some(token) => self.unexpected(&excerpt(token)),
            None => Ok(()),
        }
    }

    pub fn number(&mut self) -> Result<usize> {
        let Ok(number) = self.token.parse() else {
            return self.unexpected("a whole number from 0 up");
        };
        self.take();
        Ok(number)
    }

    pub fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let found = match self.token {
            "" => "the end of the file, which may be cut off".to_owned(),
            token => excerpt(token),
        };
        Err(refusal(
            self.line,
            format!("expected {wanted}, found {found}"),
        ))
    }
}

/// The text without the comments of any format, and without trailing commas. Lines keep their
/// numbers. `%*` starts a block only in ASP facts, since MiniZinc files draw rules with it.
pub(super) fn without_comments(text: &str, are_facts: bool) -> Result<String> {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let close = match rest.get(..2) {
            Some("/*") => "*/",
            // `%*****` that nothing closes is a rule across the page.
            Some("%*") if are_facts && (!rest.starts_with("%**") || rest.contains("*%")) => "*%",
            _ if starts_line_comment(rest) => "\n",
            _ => {
                let before = kept.trim_end();
                if matches!(first, ']' | '}' | ')') && before.ends_with(',') {
                    kept.remove(before.len() - 1);
                }
                let length = string_length(rest).unwrap_or(first.len_utf8());
                kept += &rest[..length];
                rest = &rest[length..];
                continue;
            }
        };
        let cause = "a comment is not closed; the file may be cut off";
        let unclosed = || refusal(kept.matches('\n').count() + 1, cause);
        let comment;
        (comment, rest) = rest[1..].split_once(close).ok_or_else(unclosed)?;
        kept.extend(
            comment
                .matches('\n')
                .chain([if close == "\n" { close } else { " " }]),
        );
    }
    Ok(kept)
}

/// That of the JSON string at the start, in which nothing is a comment.
fn string_length(text: &str) -> Option<usize> {
    text.starts_with('"').then_some(())?;
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next()?.ok().map(|_| values.byte_offset())
}

/// `#const` is a statement in ASP and `#82c341` is a colour, so neither starts a comment.
/// A Markdown fence comes along when a puzzle is copied from a page.
pub(super) fn starts_line_comment(text: &str) -> bool {
    let is_colour = |rest: &str| rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 3;
    let after_hash = text.strip_prefix('#').filter(|rest| !is_colour(rest));
    ["$", "%", "//", "```"]
        .iter()
        .any(|it| text.starts_with(it))
        || after_hash.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}
