//! A puzzle's constraints as text.

use itertools::Itertools;

use crate::puzzle::{Puzzle, Square};

/// Fixed queens and blocked squares as a puzzle file draws them, and then the given regions.
pub fn sketch(puzzle: &Puzzle, regions: &[usize]) -> String {
    let (size, labels) = (puzzle.size(), puzzle.region_labels());
    let grid = |cell: &dyn Fn(Square) -> String| {
        let row = |row| {
            (0..size)
                .map(|column| cell(Square::new(row, column)))
                .join("")
        };
        (0..size)
            .map(|index| row(index).trim_end().to_owned())
            .join("\n")
    };
    let marks = grid(&|square| match square {
        _ if puzzle.has_queen(square) => "Q".to_owned(),
        _ if puzzle.is_blocked(square) => "X".to_owned(),
        _ => ".".to_owned(),
    });
    let width = labels
        .iter()
        .map(|label| label.chars().count() + 1)
        .max()
        .unwrap_or(0);
    let colours = grid(&|square| {
        let region = puzzle
            .region(square)
            .filter(|region| regions.contains(region));
        let label = region.map_or(".", |region| &labels[region]);
        format!("{:width$}", label.replace(char::is_control, " "))
    });
    let grids = [marks, colours].into_iter();
    grids
        .filter(|grid| grid.contains(|mark| !". \n".contains(mark)))
        .join("\n\n")
}
