//! Cuts a puzzle file into words, numbers and signs, and drops the comments of every format.

use std::fmt;

use super::refusal;
use crate::support::error::Result;
use crate::support::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(usize),
    /// `..`
    To,
    Sign(char),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) => out.write_str(&excerpt(text)),
            Self::Number(number) => write!(out, "{number}"),
            Self::To => out.write_str("'..'"),
            Self::Sign(sign) => write!(out, "{sign:?}"),
            Self::End => out.write_str("the end of the file, which may be cut off"),
        }
    }
}

/// What `%*` starts. MiniZinc files draw rules with it, and ASP files comment out many lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PercentStar {
    Line,
    Block,
}

pub(super) struct Tokens<'a> {
    percent_star: PercentStar,
    rest: &'a str,
    /// The line on which `rest` starts.
    rest_line: usize,
    pub(super) current: Token<'a>,
    /// The line of `current`; at the end, that of the last token.
    pub(super) line: usize,
    /// The value of `n`, once `#const` has given one.
    pub(super) constant: Option<usize>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str, percent_star: PercentStar) -> Result<Self> {
        let mut tokens = Self {
            percent_star,
            rest: text,
            rest_line: 1,
            current: Token::End,
            line: 1,
            constant: None,
        };
        tokens.advance()?;
        Ok(tokens)
    }

    pub(super) fn advance(&mut self) -> Result {
        self.skip_blanks_and_comments()?;
        let Some(first) = self.rest.chars().next() else {
            self.current = Token::End;
            return Ok(());
        };
        self.line = self.rest_line;
        let is_digit = |character: char| character.is_ascii_digit();
        self.current = if first.is_alphabetic() || first == '_' {
            Token::Word(self.take_while(|next| next.is_alphanumeric() || next == '_'))
        } else if is_digit(first) {
            let digits = self.take_while(is_digit);
            let too_large = |_| refusal(self.line, format!("{} is too large", excerpt(digits)));
            Token::Number(digits.parse().map_err(too_large)?)
        } else if self.rest.starts_with("..") {
            self.take(2);
            Token::To
        } else {
            self.take(first.len_utf8());
            Token::Sign(first)
        };
        Ok(())
    }

    fn skip_blanks_and_comments(&mut self) -> Result {
        let blocks: &[(&str, &str)] = match self.percent_star {
            PercentStar::Line => &[("/*", "*/")],
            PercentStar::Block => &[("/*", "*/"), ("%*", "*%")],
        };
        loop {
            self.take_while(char::is_whitespace);
            let block = blocks.iter().find(|(open, _)| self.rest.starts_with(open));
            let block_length = block.and_then(|(_, close)| self.rest[2..].find(close));
            // `%*****` that nothing closes is a rule across the page.
            let is_rule = self.rest.starts_with("%**") && block_length.is_none();
            match (block, block_length) {
                (Some(_), Some(length)) => self.take(length + 4),
                (Some(_), None) if !is_rule => {
                    let cause = "a comment is not closed; the file may be cut off";
                    return Err(refusal(self.rest_line, cause));
                }
                _ if starts_line_comment(self.rest) => self.take_while(|next| next != '\n'),
                _ => return Ok(()),
            };
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(
            self.rest
                .find(|next| !wanted(next))
                .unwrap_or(self.rest.len()),
        )
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.rest = rest;
        self.rest_line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }
}

/// `#const` is a statement in ASP and `#82c341` is a colour, so neither starts a comment.
/// A Markdown fence comes along when a puzzle is copied from a page.
pub(super) fn starts_line_comment(text: &str) -> bool {
    let is_colour = |rest: &str| rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 3;
    let after_hash = text.strip_prefix('#').filter(|rest| !is_colour(rest));
    text.starts_with(['$', '%'])
        || text.starts_with("//")
        || text.starts_with("```")
        || after_hash.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}
