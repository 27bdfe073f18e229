//! Searches whose engine nobody chose.

use super::Solver;
use super::explain::plain_reason;
use crate::engine::{Engine, Task};
use crate::support::error::Result;
use crate::support::stop::Stop;

/// Up to this size, DPLL on one thread is soonest at a first solution. Past it, learning pays.
const MAX_SMALL_SIZE: usize = 16;

/// From this size, local search is worth a try, though it may give up.
const MIN_GUESSED_SIZE: usize = 65;

impl Solver {
    /// With the engine that is usually fastest at the task, among those that always answer.
    pub(crate) fn fastest(self, task: Task) -> Self {
        match task {
            Task::Solve if self.puzzle.size() <= MAX_SMALL_SIZE => {
                self.engine(Engine::Dpll).threads(1)
            }
            Task::Count | Task::List if Engine::Dpll.takes(&self.puzzle, task) => {
                self.engine(Engine::Dpll)
            }
            _ => self.engine(Engine::Sat),
        }
    }

    pub(super) fn has_solution(self, stop: &Stop) -> Result<bool> {
        if self.puzzle.contradiction().is_some() {
            return Ok(false);
        }
        let solve = |solver: Self| solver.start(Task::Solve, &stop.fork())?.next().transpose();
        let guess = || solve(self.clone().engine(Engine::LocalSearch));
        if self.puzzle.size() >= MIN_GUESSED_SIZE && matches!(guess(), Ok(Some(_))) {
            return Ok(true);
        }
        stop.check()?;
        Ok(plain_reason(&self.puzzle)?.is_none() && solve(self.fastest(Task::Solve))?.is_some())
    }
}
