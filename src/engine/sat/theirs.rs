//! A user's formula in place of ours.
//!
//! A cube tells it only where queens stand and which squares the puzzle blocks. What those queens
//! rule out follows from its own clauses, so a missing rule still shows as a wrong model.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use itertools::Itertools;

use super::{Flow, Found, Sat, each};
use crate::cnf::{ClauseSink, Cnf, Lit, index_of};
use crate::cube::Cube;
use crate::puzzle::{Board, Puzzle, Square};
use crate::sat::{BlockingLoop, Metered};
use crate::support::stats::Stats;
use crate::support::stop::Stop;
use crate::user_cnf::UserCnf;

/// What is left of the formula in one cube.
struct Rest {
    cnf: Cnf,
    /// For each of its first variables: the square, and the user's number.
    cells: Vec<(Square, Lit)>,
}

pub(super) struct Theirs {
    pub(super) formula: Arc<UserCnf>,
    /// The negated variables of the blocked squares.
    blocked: Vec<Lit>,
}

impl Sat {
    /// The pipeline, with their clauses where it has our encoder.
    pub(super) fn conquer_with(
        &self,
        theirs: &Theirs,
        cube: &Cube,
        stop: &Stop,
        stats: &mut Stats,
        found: &mut Found<'_>,
    ) -> Flow {
        let Some(Rest { cnf, cells }) = theirs.rest_in(cube) else {
            return Ok(Continue(()));
        };
        let solver = self.solver(cube, cnf.variable_count(), cells.iter().copied(), stop)?;
        let mut solver = Metered::new(solver, stats);
        cnf.send_to(&mut solver);
        each(
            BlockingLoop::new(solver, cells.len(), self.blocking),
            |model| {
                let model = model?;
                let queens = || model.iter().map(|&variable| cells[index_of(variable)].0);
                found(
                    cube,
                    Board::from_queens(cube.frame.size, cube.queens().chain(queens())),
                )
            },
        )
    }
}

impl Theirs {
    pub(super) fn new(formula: Arc<UserCnf>, puzzle: &Puzzle) -> Self {
        Self {
            blocked: formula
                .blocked_in(puzzle)
                .map(|variable| -variable)
                .collect(),
            formula,
        }
    }

    /// Nothing, if unit propagation refutes the cube. The whole of an empty board is left as it is.
    fn rest_in(&self, cube: &Cube) -> Option<Rest> {
        let formula = &*self.formula;
        let queens: Option<Vec<Lit>> = cube.queens().map(|at| formula.variable_of(at)).collect();
        let queens = queens?.into_iter().sorted().collect_vec();
        let assumed = [&queens[..], &self.blocked].concat();
        let values = if assumed.is_empty() {
            None
        } else {
            Some(formula.propagate(&assumed)?)
        };
        let value = |literal: Lit| values.as_ref()?.of(literal);

        let (mut cnf, mut cells) = (Cnf::default(), Vec::new());
        let mut renamed: Vec<Lit> = vec![0; formula.cnf.variable_count()];
        for (variable, &square) in (1..).zip(&formula.squares) {
            if value(variable) != Some(false) && queens.binary_search(&variable).is_err() {
                cells.push((square, formula.as_written(variable)));
                renamed[index_of(variable)] = cells.len() as Lit;
                if value(variable) == Some(true) {
                    cnf.add_clause(&[cells.len() as Lit]);
                }
            }
        }
        let (mut last, mut rest) = (cells.len() as Lit, Vec::new());
        for clause in formula.cnf.clauses() {
            if clause.iter().any(|&literal| value(literal) == Some(true)) {
                continue;
            }
            rest.clear();
            for &literal in clause.iter().filter(|&&literal| value(literal).is_none()) {
                let name = &mut renamed[index_of(literal)];
                if *name == 0 {
                    last += 1;
                    *name = last;
                }
                rest.push(*name * literal.signum());
            }
            cnf.add_clause(&rest);
        }
        if cnf.variable_count() < cells.len() {
            // A solver knows only the variables up to the highest in a clause.
            cnf.add_clause(&[last, -last]);
        }
        Some(Rest { cnf, cells })
    }
}
