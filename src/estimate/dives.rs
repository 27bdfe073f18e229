//! Goes on diving until there are enough dives, or until an exact count has ended first.
//!
//! Every decision rests on work done and never on the clock, and dives are looked at in the order
//! of their numbers. So the result is the same on any machine, with any number of threads.

use std::ops::ControlFlow::{self, Break, Continue};
use std::thread;

use itertools::Itertools;

use super::dive::{Dive, Diver, Tally};
use crate::cube::Cube;
use crate::puzzle::{Board, Group, Variant};
use crate::run::{Solver, Turns};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
use crate::support::setting::Setting;
use crate::support::stop::Stop;

/// With fewer, the spread of the weights says little about the next ones, and a run would tend to
/// stop at a moment when its margin happens to look small.
pub(super) const FEWEST_EFFECTIVE_DIVES: f64 = 50.0;

/// A tail is long enough if this many of so many trial dives meet a solution.
const TRIAL: (u32, u32) = (4, 32);
/// It is also long enough if counting it takes this many times the work of reaching it. Shorter
/// tails waste most dives on dead ends, and longer ones give too few dives.
const MOST_TAIL_WORK_PER_SQUARE: u64 = 8;
/// One dive with a longer tail could search for hours.
const LONGEST_TAIL: usize = 1_000;

/// The first dives say roughly how many solutions a count would meet.
const DIVES_BEFORE_A_COUNT: u64 = 16;
/// About the least work that a count takes for each solution. With a lower figure, more counts
/// are begun in vain.
const WORK_PER_SOLUTION: f64 = 2.0;

/// In one round, a thread dives through this many free squares, in at most this many dives.
/// Shorter rounds start more threads, and longer ones make more dives that nobody needs.
const ROUND: (usize, usize) = (130_000, 200);
/// A thread holds 40 bytes for each free square. Together they keep to 2 GB.
const MAX_SQUARES_ON_ALL_THREADS: usize = 50_000_000;

pub(super) struct Dives<'a> {
    solver: &'a Solver,
    whole: &'a Cube,
    pub(super) diver: Diver<'a>,
    pub(super) stop: &'a Stop,
    /// No trial dive met a solution.
    pub(super) seem_vain: bool,
}

pub(super) struct Finding {
    pub(super) tally: Tally,
    /// The exact count if it ended first, and a solver with the engine that made it.
    pub(super) counted: Option<(Solver, u128)>,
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
        let mut whole = Cube::whole(&self.puzzle)?;
        // A torus has as many diagonals each way as rows, so each of them needs a queen too.
        if self.puzzle.variant() == Variant::Toroidal {
            whole.open = (0..whole.frame.lines.len()).collect();
        }
        Ok(whole)
    }

    pub(super) fn report_progress(&self, share_done: f64) {
        if let Some(hook) = &self.options.on_progress {
            hook(share_done.min(1.0));
        }
    }
}

impl<'a> Dives<'a> {
    pub(super) fn new(solver: &'a Solver, whole: &'a Cube, stop: &'a Stop) -> Result<Self> {
        let diver = Diver::new(whole, stop)?;
        let mut dives = Self {
            solver,
            whole,
            diver,
            stop,
            seem_vain: true,
        };
        while dives.diver.tail < whole.free.len().min(LONGEST_TAIL) && dives.need_a_longer_tail()? {
            dives.diver.tail += dives.diver.tail / 4;
        }
        Ok(dives)
    }

    /// The trial dives count for nothing else, so the choice of a tail cannot bias the result.
    fn need_a_longer_tail(&mut self) -> Result<bool> {
        let (wanted, trials) = TRIAL;
        let most_work =
            MOST_TAIL_WORK_PER_SQUARE * self.whole.free.len() as u64 * u64::from(trials);
        let (mut random, mut met, mut work) = (Random::new(self.diver.tail as u64), 0, 0);
        for _ in 0..trials {
            let dive = self.diver.dive(&mut random, self.stop)?;
            self.seem_vain &= !dive.met_a_solution();
            met += u32::from(dive.met_a_solution());
            work += dive.tail_work;
            if met == wanted || work > most_work {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Dives until `share_done` is 1. `visit` sees each dive that met a solution.
    ///
    /// Unless `work_to_be_exact` is `None`, the engines try to count with that much work and as
    /// much again as the dives have had. So a puzzle with few solutions or none comes to an end.
    pub(super) fn gather(
        &self,
        work_to_be_exact: Option<i64>,
        share_done: impl Fn(&Tally) -> f64,
        mut visit: impl FnMut(&Dive, &Tally),
    ) -> Result<Finding> {
        let classes = self.solver.options.classes(&self.solver.puzzle);
        let mut turns = Turns::new(self.solver, self.stop);
        let (mut tally, mut counted) = (Tally::default(), None);
        self.run(0.., |mut dive| {
            if dive.met_a_solution() && classes != Group::TRIVIAL {
                dive.log_weight -= (classes.class_of(&self.board(&dive)).len() as f64).ln();
            }
            // Reaching the tail takes about one unit of work for each free square.
            tally.add(
                dive.log_weight,
                self.whole.free.len() as u64 + dive.tail_work,
            );
            if dive.met_a_solution() {
                visit(&dive, &tally);
            }
            if let Some(head_start) =
                work_to_be_exact.filter(|_| tally.dives % DIVES_BEFORE_A_COUNT == 0)
            {
                let least = WORK_PER_SOLUTION * tally.log_mean().exp();
                counted = turns.count(least as i64..=head_start + tally.work as i64)?;
            }
            Ok(match share_done(&tally) {
                share if share < 1.0 && counted.is_none() => Continue(share),
                _ => Break(()),
            })
        })?;
        Ok(Finding { tally, counted })
    }

    pub(super) fn board(&self, dive: &Dive) -> Board {
        Board::from_queens(
            self.whole.frame.size,
            self.whole.queens().chain(dive.queens.iter().copied()),
        )
    }

    /// Visits the dives with these numbers, until a visit breaks. A visit that goes on says what
    /// share of the work is done.
    pub(super) fn run(
        &self,
        numbers: impl Iterator<Item = u64>,
        mut visit: impl FnMut(Dive) -> Result<ControlFlow<(), f64>>,
    ) -> Result {
        let options = &self.solver.options;
        let room = MAX_SQUARES_ON_ALL_THREADS / self.whole.free.len().max(1);
        // Threads beyond the cores would only make a round longer.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = options.thread_count()?.min(room).min(cores);
        let each = (ROUND.0 / self.whole.free.len().max(1)).clamp(1, ROUND.1);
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
                match visit(dive)? {
                    Continue(share) => share_done = share,
                    Break(()) => return Ok(()),
                }
            }
            self.solver.report_progress(share_done);
        }
        Ok(())
    }
}
