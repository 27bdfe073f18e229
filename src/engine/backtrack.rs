//! The reference backtracker: row by row, with arrays of flags.
//!
//! It is written to be read, left untuned, and shares no attack logic with the encoder.

use std::ops::ControlFlow::{Break, Continue};

use super::profile::{ANY_PUZZLE, Profile};
use super::reference::{self, Observer};
use super::work::Flow;
use crate::puzzle::{Puzzle, Square, Variant};

pub(super) const PROFILE: Profile = Profile {
    honours: &[ANY_PUZZLE],
    max_size: reference::MAX_SIZE,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, _| reference::plan(search, puzzle, options),
};

/// Finds the solutions in sorted order.
fn search(puzzle: &Puzzle, observer: &mut Observer<'_, '_>) -> Flow {
    let size = puzzle.size();
    let mut search = Backtracker {
        puzzle,
        columns: vec![0; size],
        row_taken: vec![false; size],
        column_taken: vec![false; size],
        region_taken: vec![false; size],
        sum_taken: vec![false; 2 * size],
        difference_taken: vec![false; 2 * size],
    };
    for queen in puzzle.queens() {
        if search.row_taken[queen.row] || !search.is_safe(queen) {
            return Ok(Continue(()));
        }
        search.mark(queen, true);
    }
    search.fill_from(0, observer)
}

struct Backtracker<'a> {
    puzzle: &'a Puzzle,
    /// The queen's column, for each row that is taken.
    columns: Vec<usize>,
    row_taken: Vec<bool>,
    column_taken: Vec<bool>,
    region_taken: Vec<bool>,
    sum_taken: Vec<bool>,
    difference_taken: Vec<bool>,
}

impl Backtracker<'_> {
    fn fill_from(&mut self, row: usize, observer: &mut Observer<'_, '_>) -> Flow {
        let size = self.puzzle.size();
        if row == size {
            return observer.solution(&self.columns);
        }
        if self.row_taken[row] {
            return self.fill_from(row + 1, observer);
        }
        observer.step(&self.columns[..row])?;
        for square in (0..size).map(|column| Square::new(row, column)) {
            if self.is_safe(square) {
                self.mark(square, true);
                if self.fill_from(row + 1, observer)?.is_break() {
                    return Ok(Break(()));
                }
                self.mark(square, false);
            }
        }
        Ok(Continue(()))
    }

    fn is_safe(&self, square: Square) -> bool {
        let (sum, difference) = self.diagonals(square);
        let is_attacked = match self.puzzle.region(square) {
            Some(region) => self.region_taken[region] || self.is_near_a_queen(square, 1),
            None => self.sum_taken[sum] || self.difference_taken[difference],
        };
        !(self.column_taken[square.column]
            || is_attacked
            || self.puzzle.is_blocked(square)
            || (self.puzzle.variant() == Variant::Superqueens && self.is_near_a_queen(square, 2)))
    }

    fn mark(&mut self, square: Square, taken: bool) {
        let (sum, difference) = self.diagonals(square);
        self.columns[square.row] = square.column;
        self.row_taken[square.row] = taken;
        self.column_taken[square.column] = taken;
        if let Some(region) = self.puzzle.region(square) {
            self.region_taken[region] = taken;
        }
        self.sum_taken[sum] = taken;
        self.difference_taken[difference] = taken;
    }

    fn diagonals(&self, Square { row, column }: Square) -> (usize, usize) {
        let size = self.puzzle.size();
        let (sum, difference) = (row + column, row + size - 1 - column);
        match self.puzzle.variant() {
            Variant::Toroidal => (sum % size, difference % size),
            _ => (sum, difference),
        }
    }

    /// Rows apart times columns apart is 1 for touching corners, and 2 for a knight's move.
    fn is_near_a_queen(&self, Square { row, column }: Square, product: usize) -> bool {
        let near_rows = row.saturating_sub(2)..self.puzzle.size().min(row + 3);
        (near_rows.filter(|&other| self.row_taken[other]))
            .any(|other| other.abs_diff(row) * self.columns[other].abs_diff(column) == product)
    }
}
