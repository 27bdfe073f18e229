//! Reads boards in any text format that `list` writes, and tells the format from the content.

use std::io::Read;

use super::entry::{Entry, from_numbers, from_rows};
use super::leetcode::Nest;
use crate::support::error::{Error, Result};
use crate::support::text::Lines;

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
