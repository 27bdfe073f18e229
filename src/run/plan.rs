//! Turns a puzzle and options into work, or refuses them before anything large is allocated.

use std::sync::Arc;
use std::thread;

use super::solver::Solver;
use crate::cube::Shard;
use crate::engine::{ProgressHook, Task, Work};
use crate::support::error::Result;
use crate::support::stop::Stop;

pub(super) struct Plan {
    pub(super) work: Arc<dyn Work>,
    pub(super) task: Task,
    pub(super) shard: Shard,
    pub(super) threads: usize,
    pub(super) on_progress: Option<ProgressHook>,
}

impl Solver {
    pub(super) fn plan(&self, task: Task, stop: &Stop) -> Result<Plan> {
        let (puzzle, options) = (&self.puzzle, &self.options);
        options.check(puzzle, task)?;
        let work = (options.engine.profile().plan)(puzzle, options, task, stop)?;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = options.threads.unwrap_or_else(cores);
        Ok(Plan {
            threads: (threads as u64).min(work.most_threads()).max(1) as usize,
            work,
            task,
            shard: options.shard.unwrap_or(Shard::WHOLE),
            on_progress: options.on_progress.clone(),
        })
    }
}
