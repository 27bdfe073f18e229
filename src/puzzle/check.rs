//! The checker, in linear time.
//!
//! It shares no attack logic with the encoder or the engines, so one bug cannot fool both sides.

use std::fmt;

use super::Board;
use crate::puzzle::{Puzzle, Square, Variant};

/// Why a board is no solution, or why the fixed queens allow none. `Display` gives the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: Cause,
    first_index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    WrongSize {
        found: usize,
        wanted: usize,
    },
    Attack {
        pair: [Square; 2],
        how: &'static str,
    },
    EmptyRow(usize),
    Blocked(Square),
    MissingQueen(Square),
}

impl Fault {
    /// The same fault, with its squares written from 1 instead of from 0.
    #[must_use]
    pub fn one_based(self) -> Self {
        Self {
            first_index: 1,
            ..self
        }
    }

    fn new(cause: Cause) -> Self {
        Self {
            cause,
            first_index: 0,
        }
    }

    /// The reason, with each square as `name` calls it.
    pub(crate) fn describe(&self, name: impl Fn(Square) -> String) -> String {
        match self.cause {
            Cause::WrongSize { found, wanted } => format!("it has {found} rows, not {wanted}"),
            Cause::Attack { pair, how } => {
                let [first, second] = pair.map(name);
                format!("the queens on {first} and {second} {how}")
            }
            Cause::EmptyRow(row) => format!("row {} has no queen", row + self.first_index),
            Cause::Blocked(at) => format!("the queen on {} is on a blocked square", name(at)),
            Cause::MissingQueen(at) => format!("the fixed queen on {} is missing", name(at)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = self.first_index;
        out.write_str(&self.describe(|at| Square::new(at.row + base, at.column + base).to_string()))
    }
}

impl std::error::Error for Fault {}

impl Puzzle {
    /// Checks that the board solves this puzzle.
    ///
    /// ```
    /// use nqueens::{Board, Puzzle};
    ///
    /// let puzzle = Puzzle::new(4);
    /// assert!(puzzle.check(&Board::from_columns([1, 3, 0, 2])?).is_ok());
    /// assert!(puzzle.check(&Board::from_columns([0, 1, 2, 3])?).is_err());
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn check(&self, board: &Board) -> Result<(), Fault> {
        let (found, wanted) = (board.size(), self.size());
        if found != wanted {
            return Err(Fault::new(Cause::WrongSize { found, wanted }));
        }
        let missing = self.queens().find(|&queen| !board.has_queen(queen));
        let missing = missing.map(Cause::MissingQueen).map(Fault::new);
        (self.fault_among(board.queens()).or(missing)).map_or(Ok(()), Err)
    }

    /// Two fixed queens that attack each other, or one on a blocked square, if there are any.
    ///
    /// ```
    /// use nqueens::{Puzzle, Square};
    ///
    /// let puzzle = Puzzle::new(8).with_queen(Square::new(0, 0))?;
    /// assert!(puzzle.contradiction().is_none());
    /// assert!(puzzle.with_queen(Square::new(5, 5))?.contradiction().is_some());
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn contradiction(&self) -> Option<Fault> {
        self.queens().next()?;
        self.fault_among(self.queens())
    }

    /// The solution that any queens are, or why they are none. They come row by row.
    pub(crate) fn board_of(&self, queens: &[Square]) -> Result<Board, Fault> {
        let board = Board::from_queens(self.size(), queens.iter().copied());
        if queens.iter().map(|queen| queen.row).eq(0..self.size()) {
            return self.check(&board).map(|()| board);
        }
        let is_empty = |&row: &usize| queens.get(row).is_none_or(|queen| queen.row != row);
        let empty_row = || Fault::new(Cause::EmptyRow((0..).find(is_empty).unwrap_or_default()));
        Err((self.fault_among(queens.iter().copied())).unwrap_or_else(empty_row))
    }

    /// The queens come row by row.
    fn fault_among(&self, queens: impl Iterator<Item = Square> + Clone) -> Option<Fault> {
        let (size, variant) = (self.size(), self.variant());
        let attack = |how: &'static str| move |pair: [Square; 2]| Cause::Attack { pair, how };
        let wrap = |line: usize| {
            if variant == Variant::Toroidal {
                line % size
            } else {
                line
            }
        };
        let rising = |queen: Square| wrap(queen.row + queen.column);
        let falling = |queen: Square| wrap(size + queen.column - queen.row);
        let region = |queen: Square| self.region(queen).unwrap_or_default();
        let by_regions = || {
            (on_one_line(&queens, size, region).map(attack("are in one region")))
                .or_else(|| a_leap_apart(&queens, &[(1, 1)]).map(attack("touch")))
        };
        let by_diagonals = || {
            let leaps: &[_] = match variant {
                Variant::Superqueens => &[(1, 2), (2, 1)],
                _ => &[],
            };
            (on_one_line(&queens, size, rising).or_else(|| on_one_line(&queens, size, falling)))
                .map(attack("attack each other along a diagonal"))
                .or_else(|| {
                    a_leap_apart(&queens, leaps).map(attack("attack each other as knights"))
                })
        };
        (on_one_line(&queens, size, Square::row).map(attack("attack each other along a row")))
            .or_else(|| {
                on_one_line(&queens, size, Square::column)
                    .map(attack("attack each other along a column"))
            })
            .or_else(|| {
                if self.has_regions() {
                    by_regions()
                } else {
                    by_diagonals()
                }
            })
            .or_else(|| (queens.clone().find(|&queen| self.is_blocked(queen))).map(Cause::Blocked))
            .map(Fault::new)
    }
}

/// The first two queens to which `line` gives the same number, which is below `2 * size`.
fn on_one_line(
    queens: &(impl Iterator<Item = Square> + Clone),
    size: usize,
    line: impl Fn(Square) -> usize,
) -> Option<[Square; 2]> {
    // One bit for each line stays in the cache on a huge board.
    let mut seen = vec![0_u64; size / 32 + 1];
    let second = queens.clone().find(|&queen| {
        let (word, bit) = (line(queen) / 64, 1 << (line(queen) % 64));
        let repeated = seen[word] & bit != 0;
        seen[word] |= bit;
        repeated
    })?;
    let first = queens.clone().find(|&queen| line(queen) == line(second))?;
    Some([first, second])
}

/// With at most one queen in a row, a leap of some rows can reach only that many queens on.
fn a_leap_apart(
    queens: &(impl Iterator<Item = Square> + Clone),
    leaps: &[(usize, usize)],
) -> Option<[Square; 2]> {
    (1..=leaps.iter().map(|&(rows, _)| rows).max()?)
        .flat_map(|gap| queens.clone().zip(queens.clone().skip(gap)))
        .find(|(upper, lower)| {
            leaps.contains(&(lower.row - upper.row, lower.column.abs_diff(upper.column)))
        })
        .map(|(upper, lower)| [upper, lower])
}
