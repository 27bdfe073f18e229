//! Reads puzzle files, and tells their format from their content.

mod assignments;
mod draft;
mod drawing;
mod facts;
mod syntax;
mod tokens;

use std::io::Read;

use drawing::Line;
use syntax::Style;

use super::chess;
use crate::puzzle::{Puzzle, Square};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::text::Lines;

/// A drawn board of size 4,000 fits, even with spaces.
const MAX_BYTES: u64 = 32 << 20;

const SEVERAL: &str = "this file holds several puzzles; give each a file of its own";

impl Puzzle {
    /// Reads a CSPLib, PyCSP3, MiniZinc or ASP file, a drawn board, a grid of coloured regions, a
    /// position in FEN, or a bare size. The file may have up to 32 MiB.
    ///
    /// What is wrong or ambiguous is refused with its line and the cause.
    ///
    /// ```
    /// use nqueens::{Puzzle, Square};
    ///
    /// let puzzle = Puzzle::read("letting n = 4\nletting blocks = [[1,1],]".as_bytes())?;
    /// assert_eq!(puzzle, Puzzle::read("X...\n....\n....\n....".as_bytes())?);
    /// assert!(puzzle.is_blocked(Square::new(0, 0)));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn read(input: impl Read) -> Result<Self> {
        let text = read_text(input)?;
        let lines = (1..).zip(text.lines().map(str::trim));
        let lines =
            lines.filter(|(_, line)| !line.is_empty() && !tokens::starts_line_comment(line));
        let lines: Vec<Line<'_>> = lines.collect();
        let starts_block_comment = matches!(text.trim_start().get(..2), Some("/*" | "%*"));
        if !starts_block_comment && !lines.iter().all(is_fen) && drawing::is_plain(&lines) {
            return drawing::read(&lines);
        }
        match syntax::statements(&text) {
            Ok((_, none)) if none.is_empty() => Err(Error::invalid(
                "there is no puzzle here, only blank lines or comments",
            )),
            Ok((Style::Facts, statements)) => facts::read(&statements),
            Ok((style, statements)) => assignments::read(&statements, style == Style::Json),
            Err(cause) => without_statements(&lines).unwrap_or(Err(cause)),
        }
    }
}

/// `None` if the file is more likely a list of statements with a mistake.
fn without_statements(lines: &[Line<'_>]) -> Option<Result<Puzzle>> {
    let is_dimacs = |(_, text): &&Line<'_>| text.split_whitespace().take(2).eq(["p", "cnf"]);
    if let Some(&(line, _)) = lines.iter().find(is_dimacs) {
        let cause = "this is a DIMACS formula, not a puzzle; give the size, and this file as the ";
        return Some(Err(refusal(line, cause) + Setting::Formula));
    }
    let size = |(_, text): &Line<'_>| text.parse::<usize>().ok();
    let is_short_size = |line: &Line<'_>| size(line).is_some() && line.1.len() < 3;
    let has_several_records = lines
        .iter()
        .flat_map(|(_, text)| text.matches("\"n\""))
        .count()
        > 1;
    Some(match lines {
        [first] if is_fen(first) => from_fen(*first),
        [first] if size(first).is_some() => draft::empty_board(size(first)?, first.0),
        [.., (line, _)] if has_several_records || lines.iter().all(is_fen) => {
            Err(refusal(*line, SEVERAL))
        }
        [(line, _), ..] if lines.iter().all(is_short_size) => {
            drawing::read(lines).map_err(|_| refusal(*line, SEVERAL))
        }
        _ if drawing::is_grid(lines) => drawing::read(lines),
        _ => return None,
    })
}

fn is_fen((_, text): &Line<'_>) -> bool {
    text.split_whitespace().next().is_some_and(chess::is_fen)
}

/// What follows the position, such as the side to move, makes no difference.
fn from_fen((line, text): Line<'_>) -> Result<Puzzle> {
    let position = text.split_whitespace().next().unwrap_or_default();
    let rows = chess::fen_rows(position).map_err(|cause| refusal(line, cause))?;
    let queens = rows.iter().enumerate();
    let mut queens =
        queens.flat_map(|(row, columns)| columns.iter().map(move |&at| Square::new(row, at)));
    queens.try_fold(Puzzle::new(rows.len()), Puzzle::with_queen)
}

/// The text, with LF after each line.
fn read_text(input: impl Read) -> Result<String> {
    let unreadable = |cause| Error::io("read the puzzle", cause);
    let mut bytes = Vec::new();
    input
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::limit(
            "the file is past the limit of 32 MiB for a puzzle",
        ));
    }
    let mut text = String::new();
    for line in Lines::new(&bytes[..]).map_err(unreadable)? {
        let (_, line) = line.map_err(|cause| Error::invalid(cause.to_string()))?;
        // This invisible mark follows some emoji, and is no square.
        text.extend(line.split('\u{fe0f}'));
        text.push('\n');
    }
    Ok(text)
}

fn refusal(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("line {line}: {cause}"))
}
