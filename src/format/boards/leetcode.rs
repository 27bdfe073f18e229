//! Reads a LeetCode answer as people paste it: over many lines, in any quotes or none, after a label.

use super::entry::{Entry, from_numbers, from_rows};
use crate::puzzle::Board;
use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// An array of boards, each an array of rows or of columns. A lone board is taken too.
#[derive(Default)]
pub(super) struct Nest {
    /// The number of the first column.
    base: usize,
    depth: usize,
    rows: Vec<String>,
    board_line: usize,
    last_line: usize,
    /// Text before the first bracket is a label, such as `Output:`.
    opened: bool,
}

impl Nest {
    pub(super) fn new(base: usize) -> Self {
        Self {
            base,
            ..Self::default()
        }
    }

    pub(super) fn read_line(
        &mut self,
        number: usize,
        text: &str,
        visit: &mut impl FnMut(Entry) -> Result,
    ) -> Result {
        if text.is_empty() || (self.depth == 0 && text.starts_with("Explanation")) {
            return Ok(());
        }
        self.last_line = number;
        let mut rest = if self.opened {
            text
        } else {
            text.trim_start_matches(|next| next != '[')
        };
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            rest = match first {
                '[' => self.open().map(|()| after)?,
                ']' => self.close(visit).map(|()| after)?,
                '{' => return Err(self.refusal("JSON records go one on each line, in no array")),
                ',' | ';' => after,
                _ if first.is_whitespace() => after,
                _ if self.depth == 0 => {
                    return Err(self.refusal(&format!("{first:?} is outside the brackets")));
                }
                _ if QUOTES.contains(&first) => {
                    let unclosed =
                        || self.refusal("a quote is not closed; the answer may be cut off");
                    let (row, after) = after.split_once(QUOTES).ok_or_else(unclosed)?;
                    self.rows.push(row.to_owned());
                    after
                }
                _ => {
                    let ends_row = |next: char| next.is_whitespace() || ",[]".contains(next);
                    let (row, after) = rest.split_at(rest.find(ends_row).unwrap_or(rest.len()));
                    self.rows.push(row.to_owned());
                    after
                }
            };
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result {
        match self.depth {
            0 => Ok(()),
            _ => Err(self.refusal("a bracket is not closed; the answer may be cut off")),
        }
    }

    fn open(&mut self) -> Result {
        if self.depth == 2 || !self.rows.is_empty() {
            return Err(self.refusal("a '[' stands inside a board; write each row as one string"));
        }
        self.opened = true;
        self.depth += 1;
        self.board_line = self.last_line;
        Ok(())
    }

    fn close(&mut self, visit: &mut impl FnMut(Entry) -> Result) -> Result {
        self.depth = self
            .depth
            .checked_sub(1)
            .ok_or_else(|| self.refusal("a ']' closes nothing"))?;
        if self.depth == 1 || !self.rows.is_empty() {
            let rows = std::mem::take(&mut self.rows);
            let board = match rows.first().map(|first| first.trim().parse::<i64>()) {
                Some(Ok(_)) => from_numbers(&rows.join(" "), self.base),
                _ => from_exact_rows(&rows),
            };
            visit(Entry {
                line: self.board_line,
                board,
            })?;
        }
        Ok(())
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::failed(format!("line {}: {cause}", self.last_line))
    }
}

/// LeetCode compares strings, so the liberties of a drawn board would be wrong answers there.
fn from_exact_rows(rows: &[String]) -> Result<Board, String> {
    for row in rows {
        if let Some(mark) = row.chars().find(|mark| !matches!(mark, 'Q' | '.')) {
            let row = excerpt(row);
            return Err(format!(
                "the row {row} holds {mark:?}, and LeetCode takes only 'Q' and '.'"
            ));
        }
    }
    from_rows(rows)
}
