//! Streams boards to standard output.

use std::io::{self, BufWriter, Stdout, Write};

use crate::{Board, Puzzle};
use itertools::Itertools;

use super::svg;
use crate::support::error::{Error, Result};

/// A drawing of this size is 100 MB of text.
const MAX_DRAWN_SIZE: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Board,
    Columns,
    Leetcode,
    Jsonl,
    Svg,
}

#[derive(clap::Args)]
pub struct FormatArg {
    /// How to print boards
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub format: Format,
}

pub struct BoardWriter<'a> {
    out: BufWriter<Stdout>,
    format: Format,
    puzzle: &'a Puzzle,
    base: usize,
    pub written: u128,
    /// An empty row with its punctuation, so that a row is one write.
    row: Vec<u8>,
    /// A picture states its size first, so its boards must wait.
    sheet: Vec<Board>,
}

impl<'a> BoardWriter<'a> {
    pub fn new(format: Format, puzzle: &'a Puzzle, base: usize) -> Result<Self> {
        let size = puzzle.size();
        let limit = match format {
            Format::Board | Format::Leetcode => MAX_DRAWN_SIZE,
            Format::Svg => svg::MAX_SIZE,
            Format::Columns | Format::Jsonl => usize::MAX,
        };
        if size > limit {
            let cause = format!(
                "size {size} is too large to draw (the limit is {limit}); use --format columns"
            );
            return Err(Error::invalid(cause));
        }
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let dots = ".".repeat(size.min(MAX_DRAWN_SIZE));
        let row = match format {
            Format::Leetcode => format!(r#","{dots}""#),
            _ => format!("{dots}\n"),
        };
        Ok(Self {
            out,
            format,
            puzzle,
            base,
            written: 0,
            row: row.into_bytes(),
            sheet: Vec::new(),
        })
    }

    pub fn write(&mut self, board: Board) -> Result {
        if self.sheet.len() == svg::MAX_BOARDS {
            let cause = format!(
                "a picture holds at most {} boards; use --limit or --unique",
                svg::MAX_BOARDS
            );
            return Err(Error::invalid(cause));
        }
        self.write_board(board).map_err(Error::output)?;
        self.written += 1;
        Ok(())
    }

    pub fn flush(&mut self) -> Result {
        self.out.flush().map_err(Error::output)
    }

    /// Only a whole answer is finished, so a partial array or picture never passes for one.
    pub fn finish(mut self) -> Result {
        let ending = match self.format {
            Format::Leetcode => {
                self.out
                    .write_all(if self.written == 0 { b"[]\n" } else { b"]\n" })
            }
            Format::Svg if self.written > 0 => svg::write(&mut self.out, self.puzzle, &self.sheet),
            _ => Ok(()),
        };
        ending.map_err(Error::output)?;
        self.flush()
    }

    fn write_board(&mut self, board: Board) -> io::Result<()> {
        let (is_first, base) = (self.written == 0, self.base);
        let columns = board.columns().map(|column| column + base);
        match self.format {
            Format::Columns => writeln!(self.out, "{}", columns.format(" ")),
            Format::Jsonl => {
                writeln!(
                    self.out,
                    r#"{{"n":{},"columns":[{}]}}"#,
                    board.size(),
                    columns.format(",")
                )
            }
            Format::Board => {
                self.out.write_all(if is_first { b"" } else { b"\n" })?;
                board
                    .columns()
                    .try_for_each(|column| self.write_row(0, column))
            }
            Format::Leetcode => {
                self.out.write_all(if is_first { b"[[" } else { b",[" })?;
                for (row, column) in board.columns().enumerate() {
                    let skipped_comma = usize::from(row == 0);
                    self.write_row(skipped_comma, r#",""#.len() + column)?;
                }
                self.out.write_all(b"]")
            }
            Format::Svg => {
                drop(columns);
                self.sheet.push(board);
                Ok(())
            }
        }
    }

    fn write_row(&mut self, start: usize, queen: usize) -> io::Result<()> {
        self.row[queen] = b'Q';
        let written = self.out.write_all(&self.row[start..]);
        self.row[queen] = b'.';
        written
    }
}
