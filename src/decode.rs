//! The decoder: a model becomes a board.

use itertools::Itertools;

use crate::cnf::{Lit, holds, index_of};
use crate::cube::Cube;
use crate::encode::Recipe;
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

impl Recipe {
    /// The cube's true cell variables in a model of this formula, which may be a log encoding.
    pub(crate) fn true_cells(&self, cube: &Cube, model: &[Lit]) -> Vec<Lit> {
        let model = model.iter().copied().sorted_unstable().collect_vec();
        let has_queen = |&variable: &Lit| match self.without_cell_variables() {
            Some(theirs) => (theirs.cell_of(cube.square(index_of(variable))))
                .is_some_and(|cell| cell.iter().all(|&one| holds(one, &model))),
            None => holds(variable, &model),
        };
        (1..=cube.free.len() as Lit).filter(has_queen).collect()
    }
}
