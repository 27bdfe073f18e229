//! The blocking loop: solve, forbid that model, repeat.
//!
//! `Formula::models` runs it on a whole puzzle, and `run/work/enumerator.rs` on each cube.

use std::time::Instant;

use super::SatSolver;
use crate::cnf::{Lit, index_of};
use crate::support::error::Result;
use crate::support::stats::{Counter, Stats};

/// Enumerates the models of a formula, as far as its first `shown` variables tell them apart.
///
/// Blocking on auxiliary variables too would find one solution many times over.
pub(crate) struct BlockingLoop {
    solver: Box<dyn SatSolver>,
    shown: usize,
}

impl BlockingLoop {
    /// Any two models must each have at least two true shown variables that the other lacks.
    /// Permutations do: no queen can move to another column unless a second one moves too.
    pub(crate) fn new(solver: Box<dyn SatSolver>, shown: usize) -> Self {
        Self { solver, shown }
    }

    /// The true shown variables of the next model, or `None` once all are found.
    pub(crate) fn next_model(&mut self, stats: &mut Stats) -> Result<Option<Vec<Lit>>> {
        let start = Instant::now();
        let answer = self.solver.solve();
        stats.solve_time += start.elapsed();
        stats.add(Counter::SolverCalls, 1);
        stats.add(Counter::Models, u64::from(matches!(answer, Ok(Some(_)))));

        let Some(mut model) = answer? else {
            return Ok(None);
        };
        model.retain(|&variable| index_of(variable) < self.shown);
        // All true variables but one already decide the model, and a shorter clause prunes sooner.
        let blocking_clause: Vec<Lit> = model.iter().skip(1).map(|&variable| -variable).collect();
        self.solver.add_clause(&blocking_clause);
        Ok(Some(model))
    }

    pub(crate) fn finish(self, stats: &mut Stats) {
        self.solver.report(stats);
    }
}
