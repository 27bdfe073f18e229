//! Lets the blocking loop run on a user's formula that has no variable for each square, such as a
//! log encoding. The loop sees the cube's cell variables, and the solver sees only the user's.

use std::sync::Arc;

use crate::cnf::{ClauseSink, Lit, index_of};
use crate::cube::Cube;
use crate::sat::SatSolver;
use crate::support::error::Result;
use crate::support::stats::Stats;
use crate::user_cnf::UserCnf;

pub(super) struct Translated {
    pub(super) solver: Box<dyn SatSolver>,
    pub(super) formula: Arc<UserCnf>,
    pub(super) cube: Cube,
    /// After the first call, each clause forbids some queens together.
    pub(super) was_called: bool,
}

impl ClauseSink for Translated {
    fn add_clause(&mut self, clause: &[Lit]) {
        if !self.was_called {
            return self.solver.add_clause(clause);
        }
        let queens = clause.iter().map(|&one| self.cube.square(index_of(one)));
        let literals = queens.filter_map(|at| self.formula.cell_of(at)).flatten();
        (self.solver).add_clause(&Vec::from_iter(literals.map(|literal| -literal)));
    }

    fn is_closed(&self) -> bool {
        self.solver.is_closed()
    }
}

impl SatSolver for Translated {
    fn solve(&mut self) -> Result<Option<Vec<Lit>>> {
        self.was_called = true;
        let model = self.solver.solve()?;
        Ok(model.map(|model| self.formula.read_model(&self.cube, &model)))
    }

    fn report(&self, stats: &mut Stats) {
        self.solver.report(stats);
    }
}
