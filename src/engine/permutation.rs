//! The second reference: try every permutation of the columns.
//!
//! It is written to be read, left untuned, and shares no attack logic with the encoder.

use crate::support::error::Result;

use itertools::Itertools;

use super::Observer;
use crate::puzzle::{Puzzle, Square, Variant};

/// Finds the solutions in sorted order.
pub(crate) fn search(puzzle: &Puzzle, observer: &mut impl Observer) -> Result<()> {
    for columns in (0..puzzle.size()).permutations(puzzle.size()) {
        observer.step(&columns)?;
        if is_solution(puzzle, &columns) {
            observer.solution(&columns)?;
        }
    }
    Ok(())
}

fn is_solution(puzzle: &Puzzle, columns: &[usize]) -> bool {
    let size = columns.len();
    let attack = |upper: usize, lower: usize| {
        let (down, across) = (lower - upper, columns[lower].abs_diff(columns[upper]));
        match puzzle.variant() {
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
