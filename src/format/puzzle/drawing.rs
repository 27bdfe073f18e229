//! A drawn board: `Q` is a fixed queen, `X` a blocked square and `.` a free one.

use super::refusal;
use super::tokens::starts_line_comment;
use crate::puzzle::{Puzzle, Square};
use crate::support::error::Result;

/// Whether one of the first two lines with content is mostly squares. The first may be a title.
pub(super) fn is_drawing(text: &str) -> bool {
    let starts_block_comment = ["/*", "%*"]
        .iter()
        .any(|open| text.trim_start().starts_with(open));
    !starts_block_comment && content(text).take(2).any(|(_, line)| resembles_row(line))
}

pub(super) fn read(text: &str) -> Result<Puzzle> {
    let mut rows: Vec<(usize, &str)> = content(text).collect();
    // A row with a slip of the finger is no title, and must not be dropped as one.
    if rows.first().is_some_and(|(_, first)| !resembles_row(first)) {
        rows.remove(0);
    }
    for &(line, row) in &rows {
        if let Some(stray) = squares(row).find(|&mark| !is_square(mark)) {
            let cause = format!("{stray:?} is no square; a drawn board has Q, X and dots");
            return Err(refusal(line, cause));
        }
    }
    let size = rows.first().map_or(0, |(_, first)| squares(first).count());
    let mut puzzle = Puzzle::new(size);
    for (row, &(line, marks)) in rows.iter().enumerate() {
        let width = squares(marks).count();
        if width != size {
            let cause = format!("this row has {width} squares, but the first has {size}");
            return Err(refusal(line, cause));
        }
        if row == size || (row + 1 == rows.len() && row + 1 < size) {
            let height = rows.len();
            let cause =
                format!("the board has {height} rows of {size} squares, so it is not square");
            return Err(refusal(line, cause));
        }
        for (column, mark) in squares(marks).enumerate() {
            puzzle = match mark {
                'Q' => puzzle.with_queen(Square::new(row, column))?,
                'X' => puzzle.with_blocked(Square::new(row, column))?,
                _ => puzzle,
            };
        }
    }
    Ok(puzzle)
}

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !starts_line_comment(line))
}

fn squares(row: &str) -> impl Iterator<Item = char> {
    row.chars()
        .filter(|mark| !mark.is_whitespace())
        .map(|mark| mark.to_ascii_uppercase())
}

fn is_square(mark: char) -> bool {
    matches!(mark, 'Q' | 'X' | '.')
}

fn resembles_row(line: &str) -> bool {
    2 * squares(line).filter(|&mark| is_square(mark)).count() > squares(line).count()
}
