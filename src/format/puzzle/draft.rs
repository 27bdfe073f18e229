//! Turns a file's numbers into a size and squares, with errors in the file's own terms.

use super::refusal;
use crate::puzzle::{Puzzle, Square};
use crate::support::error::Result;

pub(super) fn empty_board(size: usize, line: usize) -> Result<Puzzle> {
    let puzzle = Puzzle::new(size);
    puzzle
        .check_size()
        .map_err(|cause| cause.at(format_args!("line {line}")))?;
    Ok(puzzle)
}

/// The square that a file means, if that file counts from `base`.
pub(super) fn square(
    puzzle: &Puzzle,
    (row, column): (usize, usize),
    base: usize,
    line: usize,
) -> Result<Square> {
    let size = puzzle.size();
    let index = |number: usize| number.checked_sub(base).filter(|&index| index < size);
    let Some((row, column)) = index(row).zip(index(column)) else {
        let cause = format!("square {row},{column} is off a board of size {size}");
        return Err(refusal(line, cause) + format!("; this format counts from {base}"));
    };
    Ok(Square::new(row, column))
}
