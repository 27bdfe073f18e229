//! Reads boards in any text format that `list` writes, and tells the format from the content.

use std::io::Read;

use crate::Board;
use itertools::Itertools;

use super::leetcode::Nest;
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, counted, excerpt};

/// One board of a file, or why those lines are no board.
pub struct Entry {
    pub line: usize,
    pub board: Result<Board, String>,
}

/// Calls `visit` for each board as it is read. Numbers count from `base`.
pub fn read_boards(
    input: impl Read,
    size: usize,
    base: usize,
    mut visit: impl FnMut(Entry) -> Result,
) -> Result {
    let unreadable = |cause| Error::failed(format!("cannot read the boards: {cause}"));
    let mut reader: Option<Reader> = None;
    let mut entries = Vec::new();
    for line in Lines::new(input).map_err(unreadable)? {
        let (number, line) = line.map_err(unreadable)?;
        let text = line.split("//").next().unwrap_or_default().trim();
        let is_remark = text.starts_with('#') || text.starts_with("```");
        if is_remark || (reader.is_none() && (text.is_empty() || is_label(text))) {
            continue;
        }
        match reader.get_or_insert_with(|| Reader::for_first_line(text, base)) {
            Reader::Leetcode(nest) => nest.read_line(number, text, &mut visit)?,
            Reader::Drawn(rows) => rows.read_line(number, text, size, &mut entries),
            Reader::Numbers if text.is_empty() => {}
            Reader::Numbers => entries.push(Entry {
                line: number,
                board: from_numbers(text, base),
            }),
        }
        entries.drain(..).try_for_each(&mut visit)?;
    }
    match reader {
        Some(Reader::Leetcode(nest)) => nest.finish()?,
        Some(Reader::Drawn(rows)) => rows.finish(size, &mut entries),
        // The one board of size 0 is written as no text at all.
        None if size == 0 => entries.push(Entry {
            line: 1,
            board: from_rows(&[]),
        }),
        _ => {}
    }
    entries.into_iter().try_for_each(visit)
}

/// What LeetCode's page puts above an answer.
fn is_label(text: &str) -> bool {
    !text.contains('[')
        && ["Input", "Output", "Expected"]
            .iter()
            .any(|label| text.starts_with(label))
}

enum Reader {
    /// A board on each line: `columns` or `jsonl`.
    Numbers,
    Leetcode(Nest),
    Drawn(DrawnRows),
}

impl Reader {
    fn for_first_line(text: &str, base: usize) -> Self {
        if text.starts_with(|first: char| first == '{' || first == '-' || first.is_ascii_digit()) {
            Self::Numbers
        } else if text.contains('[') {
            Self::Leetcode(Nest::new(base))
        } else {
            Self::Drawn(DrawnRows::default())
        }
    }
}

pub(super) fn from_numbers(text: &str, base: usize) -> Result<Board, String> {
    #[derive(serde::Deserialize)]
    struct Record {
        n: Option<usize>,
        columns: Vec<usize>,
    }
    let columns: Vec<usize> = if text.starts_with('{') {
        let record: Record = serde_json::from_str(text.trim_end_matches(','))
            .map_err(|cause| format!("bad JSON: {cause}"))?;
        if record.n.is_some_and(|size| size != record.columns.len()) {
            return Err(format!(
                "`n` does not match its {} columns",
                record.columns.len()
            ));
        }
        record.columns
    } else {
        let words = text.split(|next: char| next.is_whitespace() || next == ',');
        let column = |word: &str| {
            word.parse()
                .map_err(|_| format!("{} is no column", excerpt(word)))
        };
        words
            .filter(|word| !word.is_empty())
            .map(column)
            .collect::<Result<_, _>>()?
    };
    let size = columns.len();
    if let Some(column) = columns
        .iter()
        .find(|&column| !(base..size + base).contains(column))
    {
        let advice = match (size, base) {
            (1, _) if *column > 1 => "if this is a count, compare it with `nqueens count`",
            (_, 0) => "columns count from 0, or from 1 with --one-based",
            _ => "columns count from 1, or from 0 without --one-based",
        };
        let rows = counted(size, "row");
        return Err(format!(
            "column {column} is off a board of {rows}; {advice}"
        ));
    }
    Board::from_columns(columns.iter().map(|column| column - base))
        .map_err(|cause| cause.to_string())
}

pub(super) fn from_rows(rows: &[String]) -> Result<Board, String> {
    let column_of = |row: &String| {
        let marks = || {
            row.chars()
                .filter(|mark| !mark.is_whitespace())
                .map(|mark| mark.to_ascii_uppercase())
        };
        let queens: Vec<usize> = marks().positions(|mark| mark == 'Q').collect();
        let cause = match (
            marks().find(|mark| !matches!(mark, 'Q' | '.' | 'X')),
            &queens[..],
        ) {
            (Some(_), _) => "is not made of Q and dots".to_owned(),
            _ if marks().count() != rows.len() => {
                let squares = counted(marks().count(), "square");
                format!(
                    "has {squares}, on a board of {}",
                    counted(rows.len(), "row")
                )
            }
            (None, &[column]) => return Ok(column),
            (None, _) => format!("has {} queens", queens.len()),
        };
        Err(format!("the row {} {cause}", excerpt(row)))
    };
    let columns: Vec<usize> = rows.iter().map(column_of).collect::<Result<_, _>>()?;
    Board::from_columns(columns).map_err(|cause| cause.to_string())
}

/// Gathers rows into boards. Blank lines may be missing or stray, and one short board must not
/// spoil the rest, so a paragraph joins the rows before it only if together they fit one board.
#[derive(Default)]
struct DrawnRows {
    earlier: Vec<(usize, String)>,
    paragraph: Vec<(usize, String)>,
}

impl DrawnRows {
    fn read_line(&mut self, number: usize, text: &str, size: usize, entries: &mut Vec<Entry>) {
        if !text.is_empty() {
            self.paragraph.push((number, text.to_owned()));
        }
        if text.is_empty() || self.paragraph.len() >= size {
            if self.earlier.len() + self.paragraph.len() > size {
                self.emit(entries);
            }
            self.earlier.append(&mut self.paragraph);
            if self.earlier.len() >= size {
                self.emit(entries);
            }
        }
    }

    fn finish(mut self, size: usize, entries: &mut Vec<Entry>) {
        self.read_line(0, "", size, entries);
        self.emit(entries);
    }

    fn emit(&mut self, entries: &mut Vec<Entry>) {
        let (lines, rows): (Vec<usize>, Vec<String>) = self.earlier.drain(..).unzip();
        entries.extend(lines.first().map(|&line| Entry {
            line,
            board: from_rows(&rows),
        }));
    }
}
