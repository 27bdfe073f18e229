//! Gives any solver a seed, by shuffling the formula before the solver sees it.

use crate::cnf::{ClauseSink, Cnf, Lit, Shuffle};
use crate::sat::SatSolver;
use crate::support::error::Result;
use crate::support::stats::Stats;

pub(super) struct Seeded {
    solver: Box<dyn SatSolver>,
    seed: u64,
    /// The clauses wait here for the first call to `solve`.
    waiting: Cnf,
    shuffle: Option<Shuffle>,
}

impl Seeded {
    pub(super) fn new(solver: Box<dyn SatSolver>, seed: u64) -> Self {
        Self {
            solver,
            seed,
            waiting: Cnf::default(),
            shuffle: None,
        }
    }
}

impl ClauseSink for Seeded {
    fn add_clause(&mut self, clause: &[Lit]) {
        match &self.shuffle {
            Some(shuffle) => self.solver.add_clause(&shuffle.rename(clause)),
            None => self.waiting.add_clause(clause),
        }
    }

    fn is_closed(&self) -> bool {
        self.solver.is_closed()
    }
}

impl SatSolver for Seeded {
    fn solve(&mut self) -> Result<Option<Vec<Lit>>> {
        let shuffle = self.shuffle.get_or_insert_with(|| {
            let formula = std::mem::take(&mut self.waiting);
            Shuffle::send(&formula, self.seed, 0, &mut *self.solver)
        });
        Ok(self.solver.solve()?.map(|model| shuffle.restore(&model)))
    }

    fn report(&self, stats: &mut Stats) {
        self.solver.report(stats);
    }
}
