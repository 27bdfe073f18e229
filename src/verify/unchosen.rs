//! Searches whose engine nobody chose.

use super::explain::plain_reason;
use crate::engine::{Engine, Task};
use crate::puzzle::Board;
use crate::run::Solver;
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

    /// What local search finds on a large board. If that is nothing, it proves nothing.
    pub(super) fn guess(&self, seed: u64, stop: &Stop) -> Option<Board> {
        let is_large = self.puzzle.size() >= MIN_GUESSED_SIZE;
        let solver = is_large.then(|| self.clone().engine(Engine::LocalSearch).seed(seed))?;
        solver.start(Task::Solve, &stop.fork()).ok()?.next()?.ok()
    }

    pub(super) fn has_solution(self, stop: &Stop) -> Result<bool> {
        if self.guess(0, stop).is_some() {
            return Ok(true);
        }
        stop.check()?;
        if plain_reason(&self.puzzle)?.is_some() {
            return Ok(false);
        }
        let mut solutions = self.fastest(Task::Solve).start(Task::Solve, &stop.fork())?;
        Ok(solutions.next().transpose()?.is_some())
    }
}
