//! Estimates a count from [dives](crate::dive), at any size.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::dive::{Dive, TAIL, Tally};
use super::dives::Dives;
use crate::cube::Cube;
use crate::engine::{Request, Split};
use crate::puzzle::Group;
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

const USUAL_PRECISION: f64 = 0.01;
/// A run that stopped sooner would favour the moments when its margin happens to look small.
const FEWEST_EFFECTIVE_DIVES: f64 = 50.0;

/// What a count is expected to give and to cost. Margins are 95% confidence intervals, either way.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub(crate) tally: Tally,
    /// The count itself, if it was little work.
    pub(super) exact: Option<u128>,
    /// The time and its margin.
    pub(super) seconds: Option<(f64, f64)>,
}

impl Estimate {
    /// The expected number of solutions. From about size 220 it is infinite: use the logarithm.
    pub fn count(&self) -> f64 {
        (self.exact).map_or_else(|| self.log_count().exp(), |count| count as f64)
    }

    /// The margin of the count. It is 0 if the count is exact, and infinite if no dive met a solution.
    pub fn count_margin(&self) -> f64 {
        match self.log_margin() {
            f64::INFINITY => f64::INFINITY,
            share => share * self.count(),
        }
    }

    /// The natural logarithm of the count.
    pub fn log_count(&self) -> f64 {
        (self.exact).map_or(self.tally.log_mean(), |count| (count as f64).ln())
    }

    /// The margin of that logarithm. While it is small, it is also the margin as a share of the count.
    pub fn log_margin(&self) -> f64 {
        self.exact.map_or(self.tally.margin(), |_| 0.0)
    }

    /// The expected time on one idle core of this machine, or NaN if the count is too long to sample.
    pub fn cpu_seconds(&self) -> f64 {
        self.seconds.map_or(f64::NAN, |(seconds, _)| seconds)
    }

    /// The margin of the time, from sampling alone.
    pub fn cpu_seconds_margin(&self) -> f64 {
        self.seconds.map_or(f64::NAN, |(_, margin)| margin)
    }

    /// How many dives were made.
    pub fn samples(&self) -> u64 {
        self.tally.dives
    }

    /// How many dives of equal weight would be worth as much. Below 20, the margin is unreliable.
    /// At 0 no dive met a solution, which proves nothing unless the margin is 0 too.
    pub fn effective_samples(&self) -> f64 {
        self.tally.effective()
    }
}

impl Solver {
    /// Has an estimate go on until its margin is at most this share of the count, such as 0.01.
    /// Without it, an estimate stops at 0.01 or after some seconds' worth of dives.
    pub fn precision(mut self, share: f64) -> Self {
        self.options.precision = Some(share);
        self
    }

    /// Estimates the count from random dives, and the engine's time from a sample of its work.
    ///
    /// ```
    /// use nqueens::{Puzzle, Solver};
    ///
    /// let estimate = Solver::new(Puzzle::new(50)).precision(0.2).estimate()?;
    /// assert!((1e44..5e44).contains(&estimate.count()));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn estimate(&self) -> Result<Estimate> {
        let (start, stop) = (Instant::now(), self.options.stop());
        let mut estimate = self.estimate_count(&self.cube_to_estimate()?, &stop, |_, _| {})?;
        self.predict_time(&mut estimate, start.elapsed(), &stop)?;
        Ok(estimate)
    }

    pub(crate) fn cube_to_estimate(&self) -> Result<Cube> {
        let options = &self.options;
        let own = options
            .requests()
            .filter(|&one| one != Request::Take(Setting::Seed));
        let asked = [Request::Take(Setting::Estimate)].into_iter().chain(own);
        (options.engine).check(asked.chain(Request::of_puzzle(&self.puzzle)))?;
        // With a fixed split, a few huge parts hold all the work, and a sample would miss them.
        if options.split.is_some_and(|split| split != Split::Auto) {
            options.refuse_with(Setting::Estimate, &[Setting::Split])?;
        }
        if options
            .precision
            .is_some_and(|share| !(share > 0.0 && share < 1.0))
        {
            return Err(Error::invalid("") + Setting::Precision + " is above 0 and below 100%");
        }
        self.cube_for_dives(Setting::Estimate)
    }

    /// `visit` sees each dive that met a solution.
    pub(super) fn estimate_count(
        &self,
        whole: &Cube,
        stop: &Stop,
        mut visit: impl FnMut(&Dive, &Tally),
    ) -> Result<Estimate> {
        let (options, dives) = (&self.options, Dives::new(self, whole, stop)?);
        let (mut tally, classes) = (Tally::default(), options.classes(&self.puzzle));
        let precision = options.precision.unwrap_or(USUAL_PRECISION);
        let (start, half_time) = (
            Instant::now(),
            options.time_limit.unwrap_or(Duration::MAX) / 2,
        );
        let ran = dives.run(0.., |mut dive| {
            if let Some(dive) = dive.as_mut().filter(|_| classes != Group::TRIVIAL) {
                dive.log_weight -= (classes.class_of(&dives.board(dive)).len() as f64).ln();
            }
            tally.add(dive.as_ref());
            dive.inspect(|dive| visit(dive, &tally));
            let mut done = (precision / tally.margin())
                .powi(2)
                .min(tally.effective() / FEWEST_EFFECTIVE_DIVES);
            // Dives that have met no solution by the usual end may never meet one.
            if options.precision.is_none() || tally.effective() == 0.0 {
                done = done.max(tally.dives as f64 / dives.usual() as f64);
                done = if start.elapsed() > half_time {
                    1.0
                } else {
                    done
                };
            }
            if done < 1.0 {
                Continue(done)
            } else {
                Break(())
            }
        });
        ran.map_err(|stop| match tally.is_reliable() {
            true => {
                stop + format!(
                    "; the margin had come down to {:.2}%",
                    100.0 * tally.margin()
                )
            }
            false => stop,
        })?;
        // A dive that counts all its queens is no estimate, unless it draws a class.
        let is_exact = whole.free.len() <= TAIL && classes == Group::TRIVIAL;
        let exact = (is_exact || whole.frame.is_contradictory)
            .then(|| tally.log_mean().exp().round() as u128);
        Ok(Estimate {
            tally,
            exact,
            seconds: None,
        })
    }
}
