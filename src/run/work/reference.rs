//! The two reference engines, each as one part.

use std::time::Instant;

use super::{Harvest, Work, check_size};
use crate::engine::{Observer, backtrack, permutation};
use crate::puzzle::Board;
use crate::puzzle::Group;
use crate::puzzle::Puzzle;
use crate::run::options::{Engine, Options};
use crate::support::error::Result;
use crate::support::stats::Counter;

/// The backtracker recurses once for each row.
const MAX_SIZE: usize = 10_000;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 10;

pub(in crate::run) struct ReferenceWork {
    puzzle: Puzzle,
    engine: Engine,
    /// A board is kept if it is the least of its class under these symmetries.
    classes: Group,
}

impl ReferenceWork {
    pub(in crate::run) fn new(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        check_size(puzzle.size(), MAX_SIZE, options.engine)?;
        let classes = if options.unique {
            Group::kept_by(puzzle)
        } else {
            Group::TRIVIAL
        };
        Ok(Self {
            puzzle: puzzle.clone(),
            engine: options.engine,
            classes,
        })
    }
}

impl Work for ReferenceWork {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Result<u64> {
        let start = Instant::now();
        let mut watcher = Watcher {
            work: self,
            harvest,
            steps: 0,
        };
        let flow = match self.engine {
            Engine::Permutation => permutation::search(&self.puzzle, &mut watcher),
            _ => backtrack::search(&self.puzzle, &mut watcher),
        };
        let steps = watcher.steps;
        harvest.stats.add(Counter::Nodes, steps);
        harvest.stats.solve_time += start.elapsed();
        flow.map(|()| part + 1)
    }
}

struct Watcher<'a, 'b> {
    work: &'a ReferenceWork,
    harvest: &'a mut Harvest<'b>,
    steps: u64,
}

impl Observer for Watcher<'_, '_> {
    fn solution(&mut self, columns: &[usize]) -> Result<()> {
        let board = Board::from_columns(columns.iter().copied())?;
        if self.work.classes.is_least_of_its_class(&board) {
            self.harvest.board(board)?;
        }
        Ok(())
    }

    fn step(&mut self, columns: &[usize]) -> Result<()> {
        self.steps += 1;
        if self.steps % STEPS_BETWEEN_CHECKS != 0 {
            return Ok(());
        }
        // Both engines go in sorted order, so the top rows are the digits of their progress.
        let base = self.work.puzzle.size() as f64;
        let digits = columns.iter().take(8).rev();
        let share_done = digits.fold(0.0, |share, &column| (share + column as f64) / base);
        self.harvest.slot.report_progress(share_done);
        self.harvest.stop.check()
    }
}
