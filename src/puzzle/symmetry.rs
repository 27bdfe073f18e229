//! The rotations and reflections of the board, and which of them a puzzle keeps.

use std::collections::HashMap;

use crate::puzzle::Board;
use crate::puzzle::{Puzzle, Square};

/// One of the eight symmetries. Its bits say: transpose, then flip rows, then flip columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    const IDENTITY: Self = Self(0);

    pub(crate) fn square(self, square: Square, size: usize) -> Square {
        let Square { row, column } = square;
        let (row, column) = if self.0 & 4 == 0 {
            (row, column)
        } else {
            (column, row)
        };
        let flip = |bit: u8, index: usize| {
            if self.0 & bit == 0 {
                index
            } else {
                size - 1 - index
            }
        };
        Square::new(flip(2, row), flip(1, column))
    }

    /// The board must have one queen in each column.
    pub(crate) fn board(self, board: &Board) -> Board {
        let size = board.size();
        Board::from_queens(size, board.queens().map(|queen| self.square(queen, size)))
    }

    fn keeps_regions(self, puzzle: &Puzzle) -> bool {
        let size = puzzle.region_labels().len();
        let mut images = HashMap::new();
        Square::all(size).all(|square| {
            let image = puzzle.region(self.square(square, size));
            *images.entry(puzzle.region(square)).or_insert(image) == image
        })
    }

    /// Only the two quarter turns are not their own inverses.
    pub(crate) fn inverse(self) -> Self {
        match self.0 {
            5 => Self(6),
            6 => Self(5),
            _ => self,
        }
    }
}

/// A group of symmetries, as one bit for each member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group(u8);

impl Group {
    pub(crate) const TRIVIAL: Self = Self(1);
    const FULL: Self = Self(u8::MAX);

    /// Those that take fixed queens to fixed queens, blocked squares to blocked squares, and
    /// regions to regions. Every variant keeps all eight.
    pub(crate) fn kept_by(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        Self::FULL.subgroup(|symmetry| {
            let diagonals = puzzle
                .excluded()
                .flat_map(|diagonal| diagonal.squares(size));
            let mut blocked = puzzle.blocked().chain(diagonals);
            symmetry == Symmetry::IDENTITY
                || (puzzle
                    .queens()
                    .all(|queen| puzzle.has_queen(symmetry.square(queen, size)))
                    && blocked.all(|square| puzzle.is_blocked(symmetry.square(square, size)))
                    && symmetry.keeps_regions(puzzle))
        })
    }

    pub(crate) fn order(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The identity comes first.
    pub(crate) fn members(self) -> impl Iterator<Item = Symmetry> {
        (0..8)
            .filter(move |bit| self.0 >> bit & 1 == 1)
            .map(Symmetry)
    }

    /// The members that leave the square where it is.
    pub(crate) fn fixing(self, square: Square, size: usize) -> Self {
        self.subgroup(|symmetry| symmetry.square(square, size) == square)
    }

    /// The distinct images of a solution, sorted.
    pub(crate) fn class_of(self, board: &Board) -> Vec<Board> {
        let mut images: Vec<Board> = self.members().map(|member| member.board(board)).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    pub(crate) fn is_least_of_its_class(self, board: &Board) -> bool {
        self.members()
            .skip(1)
            .all(|member| *board <= member.board(board))
    }

    fn subgroup(self, keep: impl Fn(Symmetry) -> bool) -> Self {
        let kept = self.members().filter(|&member| keep(member));
        Self(kept.fold(0, |bits, member| bits | 1 << member.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Diagonal;

    #[test]
    fn the_inverse_undoes_each_symmetry() {
        let square = Square::new(0, 1);
        for symmetry in Group::FULL.members() {
            assert_eq!(
                symmetry.inverse().square(symmetry.square(square, 5), 5),
                square
            );
        }
    }

    #[test]
    fn a_puzzle_keeps_only_its_own_symmetries() {
        let order = |puzzle: Result<Puzzle, _>| Group::kept_by(&puzzle.unwrap()).order();
        assert_eq!(order(Puzzle::new(7).with_queen(Square::new(3, 3))), 8);
        assert_eq!(order(Puzzle::new(7).with_excluded(Diagonal::Sum(6))), 4);
        assert_eq!(order(Puzzle::new(7).with_blocked(Square::new(0, 3))), 2);
        assert_eq!(order(Puzzle::new(7).with_queen(Square::new(0, 1))), 1);
    }
}
