//! What the two reference engines share: each is one part, and goes through the boards in order.

use std::sync::Arc;
use std::time::Instant;

use super::work::Flow;
use super::{Harvest, Options, Work};
use crate::puzzle::{Board, Group, Puzzle};
use crate::support::error::Result;
use crate::support::stats::Counter;

/// The backtracker recurses once for each row.
pub(super) const MAX_SIZE: usize = 10_000;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 10;

type Search = fn(&Puzzle, &mut Observer<'_, '_>) -> Flow;

struct Reference {
    puzzle: Puzzle,
    search: Search,
    /// A board is kept if it is the least of its class under these symmetries.
    classes: Group,
}

pub(super) fn plan(search: Search, puzzle: &Puzzle, options: &Options) -> Result<Arc<dyn Work>> {
    Ok(Arc::new(Reference {
        puzzle: puzzle.clone(),
        search,
        classes: options.classes(puzzle),
    }))
}

impl Work for Reference {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Flow<u64> {
        let start = Instant::now();
        let mut observer = Observer {
            work: self,
            harvest,
            steps: 0,
        };
        let flow = (self.search)(&self.puzzle, &mut observer);
        let steps = observer.steps;
        harvest.stats.add(Counter::Nodes, steps);
        harvest.stats.solve_time += start.elapsed();
        Ok(flow?.map_continue(|()| part + 1))
    }
}

pub(super) struct Observer<'a, 'b> {
    work: &'a Reference,
    harvest: &'a mut Harvest<'b>,
    steps: u64,
}

impl Observer<'_, '_> {
    /// Takes the column of each row's queen.
    pub(super) fn solution(&mut self, columns: &[usize]) -> Flow {
        let board = Board::from_columns(columns.iter().copied())?;
        let is_kept = self.work.classes.is_least_of_its_class(&board);
        super::work::each(is_kept.then_some(board), |board| self.harvest.board(board))
    }

    /// Called at each step, with the columns chosen so far.
    pub(super) fn step(&mut self, columns: &[usize]) -> Result {
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            return Ok(());
        }
        // The search goes in sorted order, so the top rows are the digits of its progress.
        let base = self.work.puzzle.size() as f64;
        let digits = columns.iter().take(8).rev();
        let share_done = digits.fold(0.0, |share, &column| (share + column as f64) / base);
        self.harvest.slot.report_progress(share_done);
        self.harvest.stop.check()
    }
}
