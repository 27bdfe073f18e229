//! Each engine as numbered parts, which is all that threads, shards and checkpoints need to know.

mod bitboard;
mod cubes;
mod enumerator;
mod local_search;
mod reference;
mod strategy;

pub(super) use bitboard::BitboardWork;
pub(super) use cubes::CubeWork;
pub(super) use local_search::LocalSearchWork;
pub(super) use reference::ReferenceWork;

use super::options::Task;
use super::slot::Slot;
use crate::puzzle::Board;
use crate::support::error::{Error, Result};
use crate::support::stats::Stats;
use crate::support::stop::Stop;

/// The parts are independent, and together they hold each solution exactly once.
pub(super) trait Work: Send + Sync {
    /// Does one part, and returns the next part that may hold any work.
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Result<u64>;

    fn parts(&self) -> u64 {
        1
    }

    /// Names the numbering of the parts, for stored files.
    fn numbering(&self) -> String {
        "whole".to_owned()
    }

    fn most_threads(&self) -> u64 {
        self.parts()
    }
}

/// Takes the results of one part.
pub(super) struct Harvest<'a> {
    task: Task,
    slot: &'a Slot,
    stop: &'a Stop,
    pub(super) stats: Stats,
}

impl<'a> Harvest<'a> {
    pub(super) fn new(task: Task, slot: &'a Slot, stop: &'a Stop) -> Self {
        Self {
            task,
            slot,
            stop,
            stats: Stats::default(),
        }
    }

    /// An error means that the part must end here.
    fn board(&mut self, board: Board) -> Result<()> {
        if self.task != Task::Count {
            self.slot.push(board, self.stop)?;
        }
        self.stats.found += 1;
        match self.task {
            // The reader stops at the board, and never sees this.
            Task::Solve => Err(Error::solver("one solution was enough")),
            Task::Count | Task::List => Ok(()),
        }
    }
}

fn check_size(size: usize, limit: usize, engine: impl std::fmt::Display) -> Result<()> {
    if size > limit {
        return Err(Error::limit(format!(
            "size {size} is past the {engine} engine's limit of {limit}"
        )));
    }
    Ok(())
}
