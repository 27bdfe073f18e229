//! Looks over a solver's shoulder: checks each model as a board, and may narrate the loop.

use std::sync::Arc;

use itertools::Itertools;

use crate::cnf::{ClauseSink, Lit, index_of};
use crate::cube::Cube;
use crate::decode::queens_in;
use crate::engine::options::Trace;
use crate::puzzle::{Puzzle, drawing};
use crate::sat::SatSolver;
use crate::support::error::{Error, Result};
use crate::support::stats::Stats;
use crate::user_cnf::UserCnf;

pub(super) struct Watched {
    pub(super) solver: Box<dyn SatSolver>,
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) trace: Option<Trace>,
    pub(super) cube: Cube,
    /// The user's formula, whose literals a trace shows in place of ours.
    pub(super) formula: Option<Arc<UserCnf>>,
    pub(super) calls: u64,
}

impl Watched {
    fn tell(&self, lines: impl FnOnce() -> String) {
        if let Some(trace) = &self.trace {
            trace(&lines());
        }
    }

    fn names(&self, literals: &[Lit]) -> String {
        let name = |&literal: &Lit| match &self.formula {
            None => vec![literal],
            Some(formula) => {
                let cell = formula.cell_of(self.cube.square(index_of(literal)));
                let written = |&one: &Lit| formula.as_written(one) * literal.signum();
                cell.into_iter().flatten().map(written).collect()
            }
        };
        let cells = literals
            .iter()
            .filter(|&&one| index_of(one) < self.cube.free.len());
        cells
            .flat_map(name)
            .map(|name| format!(" {name}"))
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
        if self.calls == 0 && self.cube.queens().next().is_some() {
            let queens = self.cube.queens().map(|at| self.puzzle.name(at));
            self.tell(|| format!("a new solver, with queens on {}", queens.format(" ")));
        }
        self.calls += 1;
        let (call, size) = (self.calls, self.puzzle.size());
        let Some(model) = self.solver.solve()? else {
            self.tell(|| format!("call {call}: unsatisfiable"));
            return Ok(None);
        };
        let queens = queens_in(&self.cube, &model);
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
