//! Reads boards as any program prints them.
//!
//! `brackets` cuts lines into stretches, `shape` says what each one is, `gather` puts rows and
//! squares together, and `convention` makes boards of them. What is left over is skipped here.

mod brackets;
mod convention;
mod drawing;
mod gather;
mod piece;
mod shape;

use std::io::Read;
use std::mem::{replace, take};

use itertools::Itertools;

use brackets::{Brackets, Place};
pub use gather::Entry;
use gather::Gatherer;
use piece::Piece;

use crate::support::error::{Error, Result};
use crate::support::text::{Lines, counted, excerpt};

/// After so many things that are nothing like a board, the rest of the file is not read.
const MAX_UNKNOWN: usize = 10_000;

/// Calls `visit` for each board as it is read, and returns remarks on how the file was taken.
/// Unless it is known to be `one_based`, the file shows whether its numbers start at 0 or 1.
pub fn read_boards(
    input: impl Read,
    size: usize,
    one_based: bool,
    mut visit: impl FnMut(Entry) -> Result,
) -> Result<Vec<String>> {
    let (mut reader, mut brackets) = (Reader::default(), Brackets::default());
    (reader.size, reader.boards) = (size, Gatherer::new(size, one_based));
    for line in Lines::new(input).map_err(unreadable)? {
        let (number, line) = line.map_err(unreadable)?;
        let read = reader.read_line(number, &without_colours(line), &mut brackets);
        read.map_err(|cause| unreadable(format!("line {number}: {cause}")))?;
        if reader.boards.is_understood {
            let settled = reader.boards.entries.len().saturating_sub(1);
            reader
                .boards
                .entries
                .drain(..settled)
                .try_for_each(&mut visit)?;
        } else if reader.boards.entries.len() > MAX_UNKNOWN {
            brackets = Brackets::default();
            break;
        }
    }
    if !brackets.are_closed() {
        return Err(unreadable(
            "a bracket is not closed; the answer may be cut off",
        ));
    }
    reader.finish();

    let (boards, first) = (reader.boards, reader.first_skipped);
    let failure = |entry: &Entry| Some((entry.line, entry.board.clone().err()?));
    if let Some((line, cause)) = boards
        .entries
        .iter()
        .find_map(failure)
        .filter(|_| !boards.is_understood)
    {
        return Err(unreadable(format!("their shape is unknown; at line {line}, ")) + cause);
    }
    if boards.count == 0 && reader.skipped > 0 && !reader.denies_solutions {
        return Err(unreadable(format!(
            "it holds no board in a known shape, such as `1 3 0 2` or rows of Q and dots, and starts with {first}"
        )));
    }
    boards.entries.into_iter().try_for_each(visit)?;
    let lines = counted(reader.skipped, "line");
    let skipped = (reader.skipped > 0)
        .then(|| format!("skipped {lines} with no board, starting with {first}"));
    let counts_from_one = boards.convention.base == Some(1) && !one_based;
    let base = counts_from_one.then(|| "this file counts from 1".to_owned());
    Ok(skipped.into_iter().chain(base).collect())
}

fn without_colours(line: String) -> String {
    let Some((start, rest)) = line.split_once("\x1b[") else {
        return line;
    };
    let parts = rest
        .split("\x1b[")
        .map(|part| part.trim_start_matches(|next| "0123456789;".contains(next)));
    parts.fold(start.to_owned(), |text, part| {
        text + part.strip_prefix('m').unwrap_or(part)
    })
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!("cannot read the boards: {cause}"))
}

#[derive(Default)]
struct Reader {
    size: usize,
    boards: Gatherer,
    line_has_board: bool,
    previous_line: String,
    previous_row: String,
    after_rule: bool,
    /// Lines of one number: the line, its text, and the count of boards before it.
    numbers: Vec<(usize, String, usize)>,
    skipped: usize,
    first_skipped: String,
    denies_solutions: bool,
}

impl Reader {
    fn read_line(
        &mut self,
        line: usize,
        text: &str,
        brackets: &mut Brackets,
    ) -> Result<(), String> {
        let text = text.split("//").next().unwrap_or_default().trim();
        if shape::is_comment(text, self.size) {
            return Ok(());
        }
        self.line_has_board = !brackets.are_closed();
        match shape::whole_line(text, self.size).filter(|_| brackets.are_closed()) {
            Some(piece) => self.add(line, piece),
            None if text.is_empty() => {}
            None => brackets.cut(line, text, |line, text, place| {
                self.read_stretch(line, text, place)
            })?,
        }
        if !text.is_empty() {
            let is_skipped = !self.line_has_board && brackets.are_closed();
            // One rule may lie between the rows of a board. Two rules or a title end it.
            let is_rule = is_skipped && !text.contains(char::is_alphanumeric);
            if (replace(&mut self.after_rule, is_rule) || !is_rule) && is_skipped {
                self.boards.end_board();
            }
            if is_skipped {
                self.skip(line, text);
            }
            text.clone_into(&mut self.previous_line);
        }
        if brackets.are_closed() {
            self.boards.end_line(!self.line_has_board);
        }
        Ok(())
    }

    fn read_stretch(&mut self, line: usize, text: &str, place: Place) {
        if place == Place::End {
            return self.boards.end_board();
        }
        // A label ends in `:` or `=`. Both sides are read, so that no board can hide in one.
        let is_labelled = text.contains([':', '='])
            && (text.contains(": ") || text.contains(char::is_alphabetic));
        if is_labelled && matches!(place, Place::Alone | Place::Beside) {
            let sides = text.split([':', '=']);
            return sides.for_each(|side| self.read_stretch(line, side, Place::Beside));
        }
        // `----` is a row without a queen only among rows that are drawn with dashes.
        if let Ok(mark) = text
            .chars()
            .filter(|&mark| !" |".contains(mark))
            .all_equal_value()
        {
            let is_alike =
                |other: &str| other.contains(mark) && other.chars().count() == text.chars().count();
            if drawing::is_line(mark)
                && !is_alike(&self.previous_line)
                && !is_alike(&self.previous_row)
            {
                return;
            }
        }
        match shape::classify(text, self.size, place) {
            Piece::Text if place == Place::Array && text.trim().is_empty() => {
                (self.denies_solutions, self.line_has_board) = (true, true);
            }
            Piece::Text => {}
            Piece::Digits(_) if place == Place::Beside && !self.boards.may_hold_digits() => {}
            Piece::Number => {
                self.boards.end_board();
                self.line_has_board = true;
                self.numbers
                    .push((line, text.to_owned(), self.boards.count));
            }
            piece @ (Piece::Row(_) | Piece::Grid(_)) => {
                let digits = text.matches(char::is_numeric).count();
                if text.starts_with(char::is_numeric)
                    && digits < 3
                    && text.contains(drawing::QUEENS)
                {
                    self.boards.drop_heading();
                }
                text.clone_into(&mut self.previous_row);
                self.add(line, piece);
            }
            piece => self.add(line, piece),
        }
    }

    fn add(&mut self, line: usize, piece: Piece) {
        self.line_has_board = true;
        self.boards.add(line, piece);
    }

    fn skip(&mut self, line: usize, text: &str) {
        if self.skipped == 0 {
            self.first_skipped = format!("line {line}, {}", excerpt(text));
        }
        self.skipped += 1;
        self.denies_solutions |= denies_solutions(text);
    }

    fn finish(&mut self) {
        self.boards.end_board();
        // A number by itself is the total, the size or a serial number, or else a stump of a board.
        let total = self.boards.count;
        for (line, text, before) in take(&mut self.numbers) {
            let headings = [
                before,
                before + 1,
                if before == 0 { self.size } else { total },
            ];
            let is_heading = |number| before < total && headings.contains(&number);
            match text.parse() {
                Ok(number) if number == total || is_heading(number) => self.skip(line, &text),
                _ => self.boards.add(line, shape::columns(&[&text])),
            }
        }
        // The one board of size 0 is written as no text at all.
        if self.size == 0 && self.previous_line.is_empty() {
            self.boards.add(1, Piece::Columns(Vec::new()));
        }
    }
}

/// Whether the line says that there is no solution, as the message of a crash does not.
fn denies_solutions(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_on_topic = ["solution", "model", "total"]
        .iter()
        .any(|word| line.contains(word));
    let is_denial = line
        .split([' ', ':', '='])
        .any(|word| ["no", "not", "0"].contains(&word));
    line == "0" || line.contains("unsat") || (is_on_topic && is_denial)
}
