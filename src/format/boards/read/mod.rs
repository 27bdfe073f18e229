//! Reads boards as any program prints them, by the rules in `docs/checking.md`.
//!
//! A line is drawn squares (`drawing`), or else numbers among other text (`numbers`). Numbers that
//! are written alike make boards (`runs`). `gather` collects what both sides find, and `listing`
//! looks at the file as a whole. Other text is skipped, but for totals and denials (`prose`).

mod drawing;
mod gather;
mod listing;
mod numbers;
mod prose;
mod runs;

use std::fmt::Display;
use std::io::Read;

use gather::{Gatherer, Shape};
pub use listing::Listing;
use numbers::Numbers;

use crate::format::chess::{fen_queens, is_fen};
use crate::format::grid::words;
use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, excerpt};

/// So many numbers wait before boards are made of them. More take memory, and fewer take time.
const BATCH: usize = 4_096;

/// Numbers that have more bytes between them are never of one board.
const MAX_GAP: usize = 1_000;

impl Puzzle {
    /// Reads the boards that a program has printed: grids, columns, squares or models.
    ///
    /// Fails with the line if something resembles a board and cannot be read. No boards come only
    /// of text that is blank, or that says there is no solution.
    ///
    /// ```
    /// let puzzle = nqueens::Puzzle::new(4);
    /// let listing = puzzle.read_boards("Found one:\nq = [2, 4, 1, 3];".as_bytes())?;
    /// let (line, board) = listing.boards()[0].clone();
    /// assert_eq!((line, puzzle.check(&board?)), (2, Ok(())));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn read_boards(&self, input: impl Read) -> Result<Listing> {
        let (mut reader, mut first_line, mut denies) = (Reader::default(), None, false);
        reader.found.size = self.size();
        let failed = |cause| Error::io("read the boards", cause);
        for line in Lines::new(input).map_err(failed)? {
            let (line, text) = line.map_err(failed)?;
            if first_line.is_none() && !text.trim().is_empty() {
                first_line = Some((line, excerpt(&text)));
            }
            if !reader.read_our_own(line, &text)? {
                let text = prose::plain(&text);
                text.lines()
                    .try_for_each(|it| reader.read(line, it, self))?;
                denies = denies || prose::is_denial(&text, self.size());
            }
        }
        // The one board of size 0 is drawn as no text at all.
        if self.size() == 0 && first_line.is_none() {
            reader.found.list(1, Vec::new())?;
        }
        let listing = Listing::new(reader.finish()?, self)?;
        match first_line.filter(|_| listing.boards().is_empty() && !denies) {
            None => Ok(listing),
            Some((line, text)) => Err(unreadable(line, text)
                + " and what follows hold no board, such as `1 3 0 2` or rows of Q and dots"),
        }
    }
}

#[derive(Default)]
struct Reader {
    found: Gatherer,
    numbers: Numbers,
    /// How many numbers the last batch left, as their run might go on.
    left: usize,
    /// The line of each `[` that is not closed yet.
    open_brackets: Vec<usize>,
    /// The lines that number the columns, if the file turns out to have grids.
    headings: Vec<usize>,
}

impl Reader {
    /// Takes a line as `list` prints it. Such files are long, and this is far quicker than `read`.
    fn read_our_own(&mut self, line: usize, text: &str) -> Result<bool> {
        let size = self.found.size;
        if size > 0 && text.len() == size && text.bytes().all(|mark| matches!(mark, b'Q' | b'.')) {
            self.end_numbers()?.row(line, text.to_owned(), None)?;
        } else if let Some(columns) = our_columns(text, size) {
            self.end_numbers()?.list(line, columns)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn read(&mut self, line: usize, text: &str, puzzle: &Puzzle) -> Result {
        let (size, row) = (puzzle.size(), drawing::whole_row(text, puzzle));
        if row.is_none() && prose::is_comment(text) {
            return Ok(());
        }
        for bracket in text.matches(['[', ']']) {
            match bracket {
                "[" => self.open_brackets.push(line),
                _ => drop(self.open_brackets.pop()),
            }
        }
        if let Some(row) = row {
            return self.end_numbers()?.row(line, row, None);
        }
        let total = prose::total(text, size);
        self.found.totals.extend(total.map(|total| (line, total)));
        self.headings.extend(is_heading(text, size).then_some(line));
        let rest = self.read_drawings(line, text, puzzle)?;
        self.numbers
            .read(line, rest.as_deref().unwrap_or(text), size);
        if self.numbers.gap.len() > MAX_GAP {
            self.end_numbers()?;
        } else if self.numbers.list.len() > 2 * self.left + BATCH {
            let used = runs::read(&self.numbers.list, false, &mut self.found)?;
            self.numbers.list.drain(..used);
            self.left = self.numbers.list.len();
        }
        Ok(())
    }

    /// Reads what is drawn between brackets and labels. If anything is, it returns the other text.
    fn read_drawings(
        &mut self,
        line: usize,
        text: &str,
        puzzle: &Puzzle,
    ) -> Result<Option<String>> {
        let is_end = |mark| "[](){}:=".contains(mark);
        let (mut rest, mut is_drawn) = (String::new(), false);
        for part in text.split_inclusive(is_end) {
            let mut is_part_drawn = false;
            let is_position = |word: &&str| is_fen(word) && word.contains(['Q', 'q']);
            for position in words(part).filter(is_position) {
                let queens = fen_queens(position).map_err(|cause| unreadable(line, cause))?;
                let queens = queens.iter().map(|at| [at.row as i32, at.column as i32]);
                self.end_numbers()?
                    .squares(line, Shape::Grid, queens.collect())?;
                is_part_drawn = true;
            }
            if !is_part_drawn {
                for (row, flaw) in drawing::rows(part.trim_end_matches(is_end), puzzle) {
                    self.end_numbers()?.row(line, row, flaw)?;
                    is_part_drawn = true;
                }
            }
            // Fewer digits than this are the number of a row or of a board.
            if !is_part_drawn && part.matches(char::is_numeric).count() > 2 {
                rest += part;
            }
            is_drawn |= is_part_drawn;
            self.found.brackets += usize::from(is_drawn);
        }
        Ok(is_drawn.then_some(rest))
    }

    /// Makes boards of all the numbers so far, as something else follows them.
    fn end_numbers(&mut self) -> Result<&mut Gatherer> {
        runs::read(
            &std::mem::take(&mut self.numbers).list,
            true,
            &mut self.found,
        )?;
        self.left = 0;
        Ok(&mut self.found)
    }

    fn finish(mut self) -> Result<Gatherer> {
        if let Some(&line) = self.open_brackets.last() {
            let cause = "a bracket is not closed; the answer may be cut off";
            return Err(unreadable(line, cause));
        }
        self.end_numbers()?.end_grid()?;
        let finds = &mut self.found.finds;
        if finds.iter().any(|(_, shape, _)| *shape == Shape::Grid) {
            finds.retain(|(line, ..)| self.headings.binary_search(line).is_err());
        }
        Ok(self.found)
    }
}

fn our_columns(text: &str, size: usize) -> Option<Vec<i32>> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Record {
        n: usize,
        columns: Vec<i32>,
    }
    if text.starts_with("{\"n\"") {
        let Record { n, columns } = serde_json::from_str(text).ok()?;
        return (n == size && columns.iter().all(|&at| at >= 0)).then_some(columns);
    }
    let column = |word: &str| word.parse().ok().filter(|&at: &i32| at as usize <= size);
    match text.split(' ').map(column).collect::<Option<Vec<_>>>() {
        // Two or three numbers could be one square of a board.
        Some(columns) => (size > 3 && columns.len() == size).then_some(columns),
        None => (size == 0 && text == "[[]]").then(Vec::new),
    }
}

/// Whether the line is the numbers of the columns in order, indented as they are above a grid.
fn is_heading(text: &str, size: usize) -> bool {
    let counts_from = |first| {
        words(text)
            .map(str::parse)
            .eq((first..first + size).map(Ok))
    };
    text.starts_with([' ', '\t', '|', '│']) && (counts_from(0) || counts_from(1))
}

fn unreadable(line: usize, cause: impl Display) -> Error {
    Error::invalid(format!("cannot read the boards: line {line}: {cause}"))
}
