//! The decoder: a model becomes a board.

use itertools::Itertools;

use crate::cnf::{Lit, index_of};
use crate::cube::Cube;
use crate::puzzle::{Board, Square};

/// The squares that these literals give a queen. False and auxiliary variables give none.
fn queens_of<'a>(cube: &'a Cube, model: &'a [Lit]) -> impl Iterator<Item = Square> + 'a {
    let true_variables = model.iter().filter(|&&literal| literal > 0);
    let cells = true_variables.filter_map(|&variable| cube.free.get(index_of(variable)));
    cells.map(|&cell| cube.frame.squares[cell])
}

/// The model must satisfy the cube's formula.
pub(crate) fn decode(cube: &Cube, model: &[Lit]) -> Board {
    Board::from_queens(cube.frame.size, cube.queens().chain(queens_of(cube, model)))
}

/// The way back: the true cell variables of one of the cube's boards.
pub(crate) fn model_of(cube: &Cube, board: &Board) -> Vec<Lit> {
    let indices = board.queens().filter_map(|queen| cube.index_of(queen));
    indices.map(|index| index as Lit + 1).collect()
}

/// The queens of a model that may be anything, row by row.
pub(crate) fn queens_in(cube: &Cube, model: &[Lit]) -> Vec<Square> {
    let queens = cube.queens().chain(queens_of(cube, model));
    queens.sorted().dedup().collect()
}
