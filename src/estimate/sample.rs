//! Random solutions.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;

use super::dive::Tally;
use super::dives::Dives;
use crate::engine::Task;
use crate::puzzle::Board;
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::named::named_enum;
use crate::support::random::Random;
use crate::support::setting::Setting;
use crate::support::stop::Stop;

const MAX_BOARDS: usize = 1_000_000;
/// 400 MB of boards.
const MAX_ROWS: usize = 100_000_000;
/// Listing so many takes `dpll` about a second.
const MOST_SOLUTIONS_LISTED: f64 = 3e6;
/// The effective size of the pool, for each board that is drawn from it, and at least.
const POOL: (f64, f64) = (10.0, 50.0);
/// Where few dives carry the weight, the pool stops growing at this many times that size.
const MOST_DIVES_PER_EFFECTIVE_ONE: f64 = 10.0;

named_enum! {
    /// How [`Solver::sample`] draws its boards.
    #[derive(Default)]
    pub enum Sampling {
        /// Exact where that is cheap, and else weighted.
        #[default]
        Auto = "auto",
        /// Counts the solutions, and then picks from their list. It is exactly uniform.
        Exact = "exact",
        /// Draws from a pool of random dives by their weights. It nears uniform as the pool grows.
        Weighted = "weighted",
    }
}

/// Random solutions, from [`Solver::sample`].
#[derive(Clone, Debug)]
pub struct Sample {
    pub(crate) boards: Vec<Board>,
    effective_pool: Option<f64>,
}

impl Sample {
    /// As many as were asked for, or none if the puzzle has no solution.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The effective size of the pool of dives, or `None` if the boards were drawn exactly.
    pub fn effective_pool(&self) -> Option<f64> {
        self.effective_pool
    }
}

impl Solver {
    /// Draws `count` random solutions, with replacement. The [`seed`](Self::seed) decides which.
    ///
    /// ```
    /// use nqueens::{Puzzle, Sampling, Solver};
    ///
    /// let sample = Solver::new(Puzzle::new(40)).seed(7).sample(3, Sampling::Auto)?;
    /// assert!(sample.boards().iter().all(|board| Puzzle::new(40).check(board).is_ok()));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn sample(&self, count: usize, method: Sampling) -> Result<Sample> {
        let most = MAX_BOARDS.min(MAX_ROWS / self.puzzle.size().max(1));
        if count > most {
            let cause =
                format!("{count} boards are past the limit of {most} in a sample of this size");
            return Err(Error::limit(cause));
        }
        (self.options).refuse_with(
            Setting::Sample,
            &[Setting::Unique, Setting::Sorted, Setting::Precision],
        )?;
        let (whole, stop) = (self.cube_for_dives(Setting::Sample)?, self.options.stop());
        let mut random = Random::new(self.options.seed.unwrap_or(0));
        if method == Sampling::Exact {
            return self.pick_exactly(count, &mut random, &stop);
        }
        let dives = Dives::new(self, &whole, &stop)?;
        let is_cheap = |tally: &Tally| {
            method == Sampling::Auto && tally.log_mean() < MOST_SOLUTIONS_LISTED.ln()
        };
        match resample(&dives, count, is_cheap, &mut random)? {
            Some(sample) => Ok(sample),
            None if method == Sampling::Auto => self.pick_exactly(count, &mut random, &stop),
            None => match self
                .unseeded()
                .start(Task::Solve, &stop)?
                .next()
                .transpose()?
            {
                None => Ok(Sample {
                    boards: Vec::new(),
                    effective_pool: Some(0.0),
                }),
                Some(_) => Err(Error::failed(
                    "no dive met a solution, though there is one; sample exactly",
                )),
            },
        }
    }

    fn pick_exactly(&self, count: usize, random: &mut Random, stop: &Stop) -> Result<Sample> {
        let solver = self.unseeded();
        let total = u64::try_from(solver.count_until(stop).0?).unwrap_or(u64::MAX);
        let draws = (0..count)
            .filter(|_| total > 0)
            .map(|_| random.below(total));
        let (mut wanted, mut boards) = (draws.sorted().peekable(), Vec::new());
        let mut listed = solver.start(Task::List, stop)?.zip(0..);
        while let Some((board, number)) = wanted.peek().and_then(|_| listed.next()) {
            let board = board?;
            boards.extend(
                wanted
                    .peeking_take_while(|&next| next == number)
                    .map(|_| board.clone()),
            );
        }
        random.shuffle(&mut boards);
        Ok(Sample {
            boards,
            effective_pool: None,
        })
    }

    /// The seed is for the draws, and would only slow the engine down.
    fn unseeded(&self) -> Self {
        let mut solver = self.clone();
        solver.options.seed = None;
        solver
    }
}

/// Nothing, if no dive meets a solution or the first ones show that it `is_cheap` to be exact.
fn resample(
    dives: &Dives<'_>,
    count: usize,
    is_cheap: impl Fn(&Tally) -> bool,
    random: &mut Random,
) -> Result<Option<Sample>> {
    let wanted = (POOL.0 * count as f64).max(POOL.1);
    let most = (MOST_DIVES_PER_EFFECTIVE_ONE * wanted).max(dives.usual() as f64);
    let (mut tally, mut log_weights) = (Tally::default(), Vec::new());
    dives.run(0.., |dive| {
        tally.add(dive.as_ref());
        log_weights.push(dive.map_or(f64::NEG_INFINITY, |dive| dive.log_weight));
        let done = (tally.effective() / wanted).max(tally.dives as f64 / most);
        let is_vain = tally.effective() == 0.0 && tally.dives >= dives.usual();
        let is_over = done >= 1.0 || is_vain || (tally.is_reliable() && is_cheap(&tally));
        if is_over { Break(()) } else { Continue(done) }
    })?;
    if tally.effective() == 0.0 || is_cheap(&tally) {
        return Ok(None);
    }
    // Evenly spaced points along the weights draw each dive as often as chance would on average,
    // but never twice by mere luck. The pool keeps no boards, so the drawn dives are made again.
    let (mut drawn, mut reached) = (Vec::new(), random.fraction());
    for (number, log_weight) in (0..).zip(log_weights) {
        reached += (log_weight - tally.log_unit).exp() / tally.sum * count as f64;
        drawn.resize((reached as usize).min(count), number);
    }
    random.shuffle(&mut drawn);
    let mut boards = Vec::new();
    dives.run(drawn.into_iter(), |dive| {
        boards.extend(dive.map(|dive| dives.board(&dive)));
        Continue(1.0)
    })?;
    Ok(Some(Sample {
        boards,
        effective_pool: Some(tally.effective()),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::Cube;
    use crate::puzzle::{Puzzle, Square};

    const DRAWS: usize = 3_000;

    /// Whether Pearson's χ² over all solutions is within three standard deviations of its mean.
    fn looks_uniform(boards: &[Board], solver: &Solver) -> bool {
        let (seen, all) = (
            boards.iter().counts(),
            solver.solutions().unwrap().flatten().collect_vec(),
        );
        assert!(boards.len() == DRAWS && seen.keys().all(|board| all.contains(board)));
        let (expected, freedom) = (DRAWS as f64 / all.len() as f64, all.len() as f64 - 1.0);
        let excess = |board| seen.get(board).map_or(0.0, |&times| times as f64) - expected;
        let chi_squared: f64 = all
            .iter()
            .map(|board| excess(board).powi(2) / expected)
            .sum();
        chi_squared < freedom + 3.0 * (2.0 * freedom).sqrt()
    }

    #[test]
    fn both_methods_are_uniform_and_dives_without_their_weights_are_not() {
        for (size, blocked) in [(8, [(0, 3), (1, 3), (2, 5)]), (7, [(0, 0), (3, 1), (3, 2)])] {
            let mut blocked = blocked
                .into_iter()
                .map(|(row, column)| Square::new(row, column));
            let solver = Solver::new(
                blocked
                    .try_fold(Puzzle::new(size), Puzzle::with_blocked)
                    .unwrap(),
            );
            let exact = solver.sample(DRAWS, Sampling::Exact).unwrap();
            assert!(looks_uniform(exact.boards(), &solver));

            let (whole, stop) = (Cube::whole(&solver.puzzle).unwrap(), Stop::default());
            let mut dives = Dives::new(&solver, &whole, &stop).unwrap();
            dives.diver.tail = 10;
            let weighted = resample(&dives, DRAWS, |_| false, &mut Random::new(1))
                .unwrap()
                .unwrap();
            assert!(looks_uniform(weighted.boards(), &solver));

            let mut unweighted = Vec::new();
            let ran = dives.run(0.., |dive| {
                unweighted.extend(dive.map(|dive| dives.board(&dive)));
                if unweighted.len() < DRAWS {
                    Continue(0.0)
                } else {
                    Break(())
                }
            });
            assert!(ran.is_ok() && !looks_uniform(&unweighted, &solver));
        }
    }
}
