//! Turns a puzzle and options into work, or refuses them before anything large is allocated.

use std::sync::Arc;
use std::thread;

use super::options::{Engine, ProgressHook, Task};
use super::solver::Solver;
use super::work::{BitboardWork, CubeWork, LocalSearchWork, ReferenceWork, Work};
use crate::cube::Shard;
use crate::support::error::{Error, Result};
use crate::support::stop::Stop;

const MAX_THREADS: usize = 1_024;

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
        puzzle.check_size()?;
        let threads = match options.threads {
            Some(threads @ 1..=MAX_THREADS) => threads,
            Some(threads) => {
                let cause = format!("--threads is from 1 to {MAX_THREADS}, not {threads}");
                return Err(Error::limit(cause));
            }
            None => thread::available_parallelism().map_or(1, usize::from),
        };
        let work: Arc<dyn Work> = match options.engine {
            Engine::Sat | Engine::Dpll => Arc::new(CubeWork::new(puzzle, options, task, stop)?),
            Engine::Backtrack | Engine::Permutation => {
                Arc::new(ReferenceWork::new(puzzle, options)?)
            }
            Engine::Bitboard => Arc::new(BitboardWork::new(puzzle, options)?),
            Engine::LocalSearch => Arc::new(LocalSearchWork::new(puzzle, options)),
        };
        Ok(Plan {
            threads: (threads as u64).min(work.most_threads()).max(1) as usize,
            work,
            task,
            shard: options.shard.unwrap_or(Shard::WHOLE),
            on_progress: options.on_progress.clone(),
        })
    }
}
