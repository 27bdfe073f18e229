//! Runs dives on threads, and hands them over in the order of their numbers.

use std::ops::ControlFlow::{self, Break, Continue};
use std::thread;

use itertools::Itertools;

use super::dive::{Dive, Diver};
use crate::cube::Cube;
use crate::puzzle::Board;
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::random::Random;
use crate::support::setting::Setting;
use crate::support::stop::Stop;

/// A dive takes some 150 ns for each free square, so this is about three seconds of dives.
const USUAL_SQUARES: usize = 20_000_000;
const USUAL_DIVES: (usize, usize) = (64, 30_000);
const ROUNDS_IN_THE_USUAL_TIME: u64 = 150;
/// A thread holds 40 bytes for each free square. Together they keep to 2 GB.
const MAX_SQUARES_ON_ALL_THREADS: usize = 50_000_000;

pub(super) struct Dives<'a> {
    solver: &'a Solver,
    whole: &'a Cube,
    pub(super) diver: Diver<'a>,
    stop: &'a Stop,
}

impl Solver {
    /// The whole puzzle, unless an option asks for what dives cannot do.
    pub(super) fn cube_for_dives(&self, task: Setting) -> Result<Cube> {
        let unfit = [
            Setting::Shard,
            Setting::Checkpoint,
            Setting::Clauses,
            Setting::Formula,
            Setting::Trace,
        ];
        self.options.refuse_with(task, &unfit)?;
        self.options.thread_count()?;
        self.puzzle.check_size()?;
        Cube::whole(&self.puzzle)
    }
}

impl<'a> Dives<'a> {
    pub(super) fn new(solver: &'a Solver, whole: &'a Cube, stop: &'a Stop) -> Result<Self> {
        let diver = Diver::new(whole, stop)?;
        Ok(Self {
            solver,
            whole,
            diver,
            stop,
        })
    }

    /// How many to make if nothing else is asked.
    pub(super) fn usual(&self) -> u64 {
        (USUAL_SQUARES / self.whole.free.len().max(1)).clamp(USUAL_DIVES.0, USUAL_DIVES.1) as u64
    }

    pub(super) fn board(&self, dive: &Dive) -> Board {
        Board::from_queens(
            self.whole.frame.size,
            self.whole.queens().chain(dive.queens.iter().copied()),
        )
    }

    /// Visits the dives with these numbers, until a visit breaks. Otherwise it says what share is done.
    pub(super) fn run(
        &self,
        numbers: impl Iterator<Item = u64>,
        mut visit: impl FnMut(Option<Dive>) -> ControlFlow<(), f64>,
    ) -> Result {
        let options = &self.solver.options;
        let room = MAX_SQUARES_ON_ALL_THREADS / self.whole.free.len().max(1);
        // Threads beyond the cores would only make a round longer.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = options.thread_count()?.min(room).min(cores);
        let each = self.usual().div_ceil(ROUNDS_IN_THE_USUAL_TIME) as usize;
        let random = |number| Random::stream(options.seed.unwrap_or(0), number);
        let dive_all = |numbers: &[u64]| -> Result<Vec<_>> {
            (numbers
                .iter()
                .map(|&number| self.diver.dive(&mut random(number), self.stop)))
            .collect()
        };
        for round in &numbers.chunks(threads * each) {
            self.stop.check()?;
            let (round, mut share_done) = (round.collect_vec(), 0.0);
            let batches: Vec<_> = thread::scope(|scope| {
                let start =
                    |batch| thread::Builder::new().spawn_scoped(scope, move || dive_all(batch));
                let started = round.chunks(each).map(start).collect_vec();
                (started.into_iter().map(|thread| {
                    let ended = thread
                        .map_err(|cause| Error::io("start a thread", cause))?
                        .join();
                    ended.unwrap_or_else(|_| Err(Error::failed("a dive crashed")))
                }))
                .try_collect()
            })?;
            for dive in batches.into_iter().flatten() {
                match visit(dive) {
                    Continue(share) => share_done = share,
                    Break(()) => return Ok(()),
                }
            }
            options
                .on_progress
                .iter()
                .for_each(|hook| hook(share_done.min(1.0)));
        }
        Ok(())
    }
}
