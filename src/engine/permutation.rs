//! The second reference: try every permutation of the columns.
//!
//! It is written to be read, left untuned, and shares no attack logic with the encoder.

use std::ops::ControlFlow::Continue;

use itertools::Itertools;

use super::profile::{ANY_PUZZLE, Profile};
use super::reference::{self, Observer};
use super::work::{Flow, each};
use crate::puzzle::{Puzzle, Square, Variant};

pub(super) const PROFILE: Profile = Profile {
    honours: &[ANY_PUZZLE],
    max_size: reference::MAX_SIZE,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, _| reference::plan(search, puzzle, options),
};

/// Finds the solutions in sorted order.
fn search(puzzle: &Puzzle, observer: &mut Observer<'_, '_>) -> Flow {
    each((0..puzzle.size()).permutations(puzzle.size()), |columns| {
        observer.step(&columns)?;
        if is_solution(puzzle, &columns) {
            return observer.solution(&columns);
        }
        Ok(Continue(()))
    })
}

fn is_solution(puzzle: &Puzzle, columns: &[usize]) -> bool {
    let size = columns.len();
    let attack = |upper: usize, lower: usize| {
        let (down, across) = (lower - upper, columns[lower].abs_diff(columns[upper]));
        let region = |row: usize| puzzle.region(Square::new(row, columns[row]));
        match puzzle.variant() {
            _ if puzzle.has_regions() => region(upper) == region(lower) || across * down == 1,
            Variant::Standard => across == down,
            Variant::Toroidal => across == down || across == size - down,
            Variant::Superqueens => across == down || across * down == 2,
        }
    };
    (0..size).all(|lower| (0..lower).all(|upper| !attack(upper, lower)))
        && (0..size).all(|row| !puzzle.is_blocked(Square::new(row, columns[row])))
        && puzzle
            .queens()
            .all(|queen| columns[queen.row] == queen.column)
}
