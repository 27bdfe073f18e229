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
    let widths = labels.iter().map(|label| label.chars().count() + 1);
    let width = widths.max().unwrap_or(0);
    let colours = grid(size, |square| {
        let region = puzzle.region(square).filter(|it| regions.contains(it));
        format!("{:width$}", region.map_or(".", |region| &labels[region]))
    });
    let shows_something = |grid: &String| grid.contains(|mark| !". \n".contains(mark));
    let grids = [marks, colours].into_iter();
    grids.filter(shows_something).join("\n\n")
}
