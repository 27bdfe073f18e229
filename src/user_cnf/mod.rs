//! Clauses that a user wrote about the squares of the whole board, and what they say of one cube.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;

use crate::cnf::{Builder, ClauseSink, Cnf, Lit, MAX_VARIABLES, Occurrences, Values, index_of};
use crate::cube::Cube;
use crate::puzzle::{Puzzle, Square};
use crate::support::error::{Error, Result};
use crate::support::random::hash;

/// As large as any formula of our own.
const MAX_WHOLE_BOARD_SIZE: usize = 2_000;
/// Stands for a variable that is known to be true. Its negation is false.
const TRUE: Lit = Lit::MAX;

/// The user's variable for each square that has one.
pub(crate) type Cells = BTreeMap<Square, Lit>;

/// The square (r, c) is variable r·n + c + 1.
pub(crate) fn whole_board(size: usize) -> Result<Cells> {
    if size > MAX_WHOLE_BOARD_SIZE {
        return Err(Error::limit(format!(
            "size {size} is past the limit of {MAX_WHOLE_BOARD_SIZE} for a variable on every square"
        )));
    }
    Ok(Square::all(size).zip(1..).collect())
}

#[derive(Debug)]
pub(crate) struct UserCnf {
    /// Its variables have no gaps, and those of `squares` come first.
    pub(crate) cnf: Cnf,
    /// Row by row.
    pub(crate) squares: Vec<Square>,
    /// The user's number for each variable.
    names: Vec<Lit>,
    occurrences: OnceLock<Occurrences>,
}

impl UserCnf {
    pub(crate) fn new(mut cnf: Cnf, cells: Cells) -> Self {
        let (squares, first): (_, Vec<Lit>) = cells.into_iter().unzip();
        Self {
            names: cnf.renumber(first),
            cnf,
            squares,
            occurrences: OnceLock::new(),
        }
    }

    pub(crate) fn on_whole_board(
        clauses: impl IntoIterator<Item = impl AsRef<[Lit]>>,
        size: usize,
    ) -> Result<Self> {
        let mut cnf = Cnf::default();
        for (number, clause) in (1..).zip(clauses) {
            let is_sound =
                |literal: &&Lit| (1..=MAX_VARIABLES).contains(&(literal.unsigned_abs() as usize));
            if let Some(literal) = clause.as_ref().iter().find(|literal| !is_sound(literal)) {
                return Err(Error::invalid(format!(
                    "clause {number} holds {literal}, but variables are from 1 to {MAX_VARIABLES}"
                )));
            }
            cnf.add_clause(clause.as_ref());
        }
        Ok(Self::new(cnf, whole_board(size)?))
    }

    pub(crate) fn variable_of(&self, square: Square) -> Option<Lit> {
        let index = self.squares.binary_search(&square).ok()?;
        Some(index as Lit + 1)
    }

    /// The variables of the squares that the puzzle blocks.
    pub(crate) fn blocked_in(&self, puzzle: &Puzzle) -> impl Iterator<Item = Lit> {
        let squares = (1..).zip(&self.squares);
        squares.filter_map(|(variable, &at)| puzzle.is_blocked(at).then_some(variable))
    }

    /// The queens of a model, row by row.
    #[cfg(feature = "cli")]
    pub(crate) fn queens_of(&self, model: &[Lit]) -> Vec<Square> {
        let queens = (model.iter()).filter_map(|&variable| self.squares.get(index_of(variable)));
        queens.copied().sorted().collect()
    }

    pub(crate) fn as_written(&self, literal: Lit) -> Lit {
        self.names[index_of(literal)] * literal.signum()
    }

    /// The first clause, as written, that is false on the board whatever the user's own variables are.
    #[cfg(feature = "cli")]
    pub(crate) fn clause_against(&self, board: &crate::puzzle::Board) -> Option<Vec<Lit>> {
        let is_false = |&literal: &Lit| {
            (self.squares.get(index_of(literal)))
                .is_some_and(|&at| board.has_queen(at) != (literal > 0))
        };
        let clause = self
            .cnf
            .clauses()
            .find(|clause| clause.iter().all(is_false))?;
        Some(clause.iter().map(|&one| self.as_written(one)).collect())
    }

    pub(crate) fn auxiliaries(&self) -> usize {
        self.names.len() - self.squares.len()
    }

    pub(crate) fn propagate(&self, assumed: &[Lit]) -> Option<Values> {
        let occurrences = (self.occurrences).get_or_init(|| Occurrences::in_formula(&self.cnf));
        occurrences.propagate(&self.cnf, assumed)
    }

    /// Tells clauses apart in stored files, whatever their variables are called. It must not change.
    pub(crate) fn fingerprint(&self) -> u64 {
        let squares = self.squares.iter().flat_map(|at| [at.row, at.column]);
        let literals = (self.cnf.clauses()).flat_map(|clause| clause.iter().chain(&[0]));
        let numbers = squares.map(|number| number as u64);
        hash(numbers.chain(literals.map(|&literal| literal as u64)))
    }

    /// Adds the clauses to the cube's formula, without what the cube has settled.
    pub(crate) fn add_to(&self, cube: &Cube, cnf: &mut Builder<'_, impl ClauseSink + ?Sized>) {
        cnf.explain(&"the added clauses");
        let mut in_cube = self.cells_in(cube);
        in_cube.extend(cnf.fresh(self.auxiliaries(), "their own"));
        let mut rest = Vec::new();
        for clause in self.cnf.clauses() {
            let literals = clause
                .iter()
                .map(|&one| in_cube[index_of(one)] * one.signum());
            rest.clear();
            rest.extend(literals.filter(|&literal| literal != -TRUE));
            if !rest.contains(&TRUE) {
                cnf.add(&rest);
            }
        }
    }

    /// Takes from the cube the squares that the clauses rule out, or that a queen they force
    /// attacks. False if they cannot hold.
    pub(crate) fn narrow(&self, cube: &mut Cube) -> bool {
        loop {
            let cells = (1..).zip(self.cells_in(cube));
            let known = cells.filter(|(_, cell)| cell.abs() == TRUE);
            let assumed = known.map(|(variable, cell)| variable * cell.signum());
            let Some(values) = self.propagate(&assumed.collect_vec()) else {
                return false;
            };
            let (frame, before) = (&cube.frame, cube.free.len());
            let value = |cell: usize| values.of(self.variable_of(frame.squares[cell])?);
            let mut queens = cube.free.clone();
            queens.retain(|&cell| value(cell) == Some(true));
            cube.free.retain(|&cell| {
                let is_spared = |&queen: &usize| queen == cell || !frame.attacks(queen, cell);
                value(cell) != Some(false) && queens.iter().all(is_spared)
            });
            if cube.free.len() == before {
                return true;
            }
        }
    }

    /// For each square: the cube's variable for it, or whether it has a queen.
    fn cells_in(&self, cube: &Cube) -> Vec<Lit> {
        let mut cells = vec![-TRUE; self.squares.len()];
        let free = (0..cube.free.len()).map(|index| (cube.square(index), index as Lit + 1));
        for (square, cell) in cube.queens().map(|queen| (queen, TRUE)).chain(free) {
            if let Some(variable) = self.variable_of(square) {
                cells[index_of(variable)] = cell;
            }
        }
        cells
    }
}
