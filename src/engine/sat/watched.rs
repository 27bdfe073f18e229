//! Looks over a solver's shoulder: checks each model as a board, and may narrate the loop.

use std::sync::Arc;

use itertools::Itertools;

use crate::cnf::{ClauseSink, Lit, index_of};
use crate::engine::options::Trace;
use crate::puzzle::{Puzzle, Square, drawing};
use crate::sat::SatSolver;
use crate::support::error::{Error, Result};
use crate::support::stats::Stats;

pub(super) struct Watched {
    pub(super) solver: Box<dyn SatSolver>,
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) trace: Option<Trace>,
    /// The queens that need no variable.
    pub(super) queens: Vec<Square>,
    /// For each cell variable: its square, and the number by which the user knows it.
    pub(super) cells: Vec<(Square, Lit)>,
    pub(super) calls: u64,
}

impl Watched {
    fn tell(&self, lines: impl FnOnce() -> String) {
        if let Some(trace) = &self.trace {
            trace(&lines());
        }
    }

    fn names(&self, literals: &[Lit]) -> String {
        let name = |&literal: &Lit| Some(self.cells.get(index_of(literal))?.1 * literal.signum());
        (literals
            .iter()
            .filter_map(name)
            .map(|name| format!(" {name}")))
        .collect()
    }
}

impl ClauseSink for Watched {
    fn add_clause(&mut self, clause: &[Lit]) {
        if self.calls > 0 {
            self.tell(|| format!("  blocking clause:{} 0", self.names(clause)));
        }
        self.solver.add_clause(clause);
    }

    fn is_closed(&self) -> bool {
        self.solver.is_closed()
    }
}

impl SatSolver for Watched {
    fn solve(&mut self) -> Result<Option<Vec<Lit>>> {
        if self.calls == 0 && !self.queens.is_empty() {
            self.tell(|| {
                format!(
                    "a new solver, with queens on {}",
                    self.queens.iter().join(" ")
                )
            });
        }
        self.calls += 1;
        let (call, size) = (self.calls, self.puzzle.size());
        let Some(model) = self.solver.solve()? else {
            self.tell(|| format!("call {call}: unsatisfiable"));
            return Ok(None);
        };
        let cells = model
            .iter()
            .filter_map(|&variable| self.cells.get(index_of(variable)));
        let queens = cells
            .map(|&(square, _)| square)
            .chain(self.queens.iter().copied());
        let queens = queens.sorted().collect_vec();
        self.tell(|| {
            format!(
                "call {call}: satisfiable; true cell variables:{}",
                self.names(&model)
            )
        });
        self.tell(|| format!("  {}", drawing(size, &queens).replace('\n', "\n  ")));
        self.puzzle.board_of(&queens).map_err(Error::wrong_model)?;
        Ok(Some(model))
    }

    fn report(&self, stats: &mut Stats) {
        self.solver.report(stats);
    }
}
