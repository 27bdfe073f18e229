//! Searches whose engine nobody chose.
//!
//! No engine is safe alone: `sat` stalls on a torus, and `dpll` on a large coloured puzzle, where
//! the other answers at once. So they take turns, and each turn is a fresh start with more work.
//! A turn ends by work done and never by the clock, so the same engine wins in every run.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Solver;
use crate::engine::{Engine, Task};
use crate::puzzle::Board;
use crate::support::error::Result;
use crate::support::stop::Stop;

/// The work of the first turn: a few milliseconds, and more for each square of a large board.
/// With less, the first turns would be spent on setting up.
const FIRST_WORK: i64 = 20_000;
const FIRST_WORK_PER_SQUARE: i64 = 20;
/// Each turn has this many times the work of the last. With less, more work is done over again.
/// With more, an engine that has stalled keeps the other waiting longer.
const GROWTH: i64 = 4;
/// From this size, local search has a try first. On smaller boards `dpll` is as quick.
const MIN_GUESSED_SIZE: usize = 65;

impl Solver {
    /// With the engine that is usually fastest at the task, among those that always answer.
    pub(crate) fn fastest(self, task: Task) -> Self {
        match Engine::Dpll.takes(&self.puzzle, task) {
            true => self.engine(Engine::Dpll),
            false => self.engine(Engine::Sat),
        }
    }

    pub(crate) fn has_solution(&self, stop: &Stop) -> Result<bool> {
        Ok(Turns::new(self, stop).has_solution(i64::MAX)? == Some(true))
    }
}

pub(crate) struct Turns<'a> {
    solver: Solver,
    stop: &'a Stop,
    work: i64,
}

impl<'a> Turns<'a> {
    /// Of the options, it keeps only the classes. It uses one thread, since more would spend the
    /// budget in an order that differs from run to run.
    pub(crate) fn new(asked: &Solver, stop: &'a Stop) -> Self {
        let solver = Solver::new(asked.puzzle.clone()).threads(1);
        let solver = solver.unique(asked.options.unique);
        let left = (asked.puzzle.size()).saturating_sub(asked.puzzle.queens().len());
        let squares = left.saturating_mul(left).min(u32::MAX as usize) as i64;
        let work = FIRST_WORK + FIRST_WORK_PER_SQUARE * squares;
        Self { solver, stop, work }
    }

    /// The work of the turn that answered, or else of the next one.
    pub(crate) fn work(&self) -> i64 {
        self.work
    }

    /// The count and the solver that made it, if a turn with work in this range is enough.
    pub(crate) fn count(&mut self, work: RangeInclusive<i64>) -> Result<Option<(Solver, u128)>> {
        if work.is_empty() {
            return Ok(None);
        }
        self.work = self.work.max(*work.start());
        self.play(*work.end(), |solver, turn| {
            let count = solver.count_until(turn).0?;
            Ok((solver, count))
        })
    }

    /// Whether there is a solution, unless that takes a turn with more work.
    pub(crate) fn has_solution(&mut self, most_work: i64) -> Result<Option<bool>> {
        if self.solver.puzzle.contradiction().is_some() {
            return Ok(Some(false));
        } else if self.guess(0).is_some() {
            return Ok(Some(true));
        }
        self.play(most_work, |solver, turn| {
            let first = solver.start(Task::Solve, turn)?.next();
            Ok(first.transpose()?.is_some())
        })
    }

    /// Two solutions, or all if there are fewer.
    pub(crate) fn two_solutions(&mut self) -> Result<Vec<Board>> {
        let guesses = (0..2).map_while(|seed| self.guess(seed));
        if let Some(two) = guesses.dedup().collect_array::<2>() {
            return Ok(two.into());
        }
        let search =
            |solver: Solver, turn: &Stop| solver.start(Task::List, turn)?.take(2).collect();
        (self.play(i64::MAX, search)?).ok_or_else(|| self.stop.error())
    }

    /// What local search finds on a large board. If that is nothing, it proves nothing.
    fn guess(&self, seed: u64) -> Option<Board> {
        let is_large = self.solver.puzzle.size() >= MIN_GUESSED_SIZE;
        let solver =
            is_large.then(|| self.solver.clone().engine(Engine::LocalSearch).seed(seed))?;
        let turn = self.stop.with_budget(GROWTH * self.work);
        solver.start(Task::Solve, &turn).ok()?.next()?.ok()
    }

    fn play<T>(
        &mut self,
        most_work: i64,
        search: impl Fn(Solver, &Stop) -> Result<T>,
    ) -> Result<Option<T>> {
        while self.work <= most_work {
            let fastest = self.solver.clone().fastest(Task::List).options.engine;
            for engine in [fastest, Engine::Sat].into_iter().dedup() {
                let turn = self.stop.with_budget(self.work);
                match search(self.solver.clone().engine(engine), &turn) {
                    Err(_) if turn.is_spent() => self.stop.check()?,
                    ended => return ended.map(Some),
                }
            }
            self.work = self.work.saturating_mul(GROWTH);
        }
        Ok(None)
    }
}
