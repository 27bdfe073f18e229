//! CaDiCaL, linked through its C interface.

use crate::cnf::{ClauseSink, Lit};
use crate::sat::SatSolver;
use crate::support::error::Result;
use crate::support::stop::Stop;

/// It polls every few decisions. The unit is that of `Stop`'s budget.
const WORK_PER_POLL: usize = 500;

pub(super) struct Cadical {
    solver: cadical::Solver<Stop>,
    stop: Stop,
}

impl Cadical {
    pub(super) fn new(stop: Stop) -> Self {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(stop.clone()));
        Self { solver, stop }
    }
}

impl cadical::Callbacks for Stop {
    fn terminate(&mut self) -> bool {
        self.is_due_after(WORK_PER_POLL)
    }
}

impl ClauseSink for Cadical {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause.iter().copied());
    }

    fn is_closed(&self) -> bool {
        self.stop.is_due()
    }
}

impl SatSolver for Cadical {
    fn solve(&mut self) -> Result<Option<Vec<Lit>>> {
        self.stop.check()?;
        let satisfiable = self.solver.solve().ok_or_else(|| self.stop.error())?;
        Ok(satisfiable.then(|| {
            let is_true = |&variable: &Lit| self.solver.value(variable) == Some(true);
            (1..=self.solver.max_variable()).filter(is_true).collect()
        }))
    }
}
