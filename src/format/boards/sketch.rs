//! A puzzle's constraints as text.

use itertools::Itertools;

use crate::puzzle::{Puzzle, grid};

/// Fixed queens and blocked squares as a puzzle file draws them, and then the given regions.
pub fn sketch(puzzle: &Puzzle, regions: &[usize]) -> String {
    let (size, labels) = (puzzle.size(), puzzle.region_labels());
    let marks = grid(size, |square| match square {
        _ if puzzle.has_queen(square) => 'Q',
        _ if puzzle.is_blocked(square) => 'X',
        _ => '.',
    });
    let width = labels
        .iter()
        .map(|label| label.chars().count() + 1)
        .max()
        .unwrap_or(0);
    let colours = grid(size, |square| {
        let region = puzzle
            .region(square)
            .filter(|region| regions.contains(region));
        format!("{:width$}", region.map_or(".", |region| &labels[region]))
    });
    let grids = [marks, colours].into_iter();
    grids
        .filter(|grid| grid.contains(|mark| !". \n".contains(mark)))
        .join("\n\n")
}
