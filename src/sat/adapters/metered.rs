//! Keeps the statistics of any solver, so that the blocking loop need not.

use std::time::Instant;

use crate::cnf::{ClauseSink, Lit, Size, index_of};
use crate::sat::SatSolver;
use crate::support::error::Result;
use crate::support::stats::{Counter, Stats};

/// Adds to the statistics as it goes, and once more when it is dropped.
pub(crate) struct Metered<'a> {
    solver: Box<dyn SatSolver>,
    stats: &'a mut Stats,
    /// Until the first call: when loading began, and what has been loaded.
    loading: Option<(Instant, Size)>,
}

impl<'a> Metered<'a> {
    pub(crate) fn new(solver: Box<dyn SatSolver>, stats: &'a mut Stats) -> Self {
        Self {
            solver,
            stats,
            loading: Some((Instant::now(), Size::default())),
        }
    }
}

impl ClauseSink for Metered<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if let Some((_, size)) = &mut self.loading {
            let ends = clause.iter().map(|&literal| index_of(literal) + 1);
            size.variables = ends.fold(size.variables, usize::max);
            size.clauses += 1;
        }
        self.solver.add_clause(clause);
    }

    fn is_closed(&self) -> bool {
        self.solver.is_closed()
    }
}

impl SatSolver for Metered<'_> {
    fn solve(&mut self) -> Result<Option<Vec<Lit>>> {
        let start = Instant::now();
        if let Some((loading_start, size)) = self.loading.take() {
            size.record(start - loading_start, self.stats);
        }
        let answer = self.solver.solve();
        self.stats.solve_time += start.elapsed();
        self.stats.add(Counter::SolverCalls, 1);
        (self.stats).add(Counter::Models, u64::from(matches!(answer, Ok(Some(_)))));
        answer
    }
}

impl Drop for Metered<'_> {
    fn drop(&mut self) {
        self.solver.report(self.stats);
    }
}
