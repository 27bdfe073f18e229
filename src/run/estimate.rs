//! Predicts a count and its cost, by running a sample of its parts.

use std::time::{Duration, Instant};

use super::slot::Slot;
use super::solver::Solver;
use crate::engine::Harvest;
use crate::engine::{Request, Split, Task};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

const SAMPLING_TIME: Duration = Duration::from_secs(3);
/// With fewer, the margin itself means little.
const FEWEST_SAMPLES: u64 = 30;
const LONGEST_SAMPLING_TIME: Duration = Duration::from_secs(30);

/// What a count is expected to give and to cost. Margins are 95% confidence intervals, either way.
#[derive(Clone, Debug)]
pub struct Estimate {
    count: Total,
    seconds: Total,
}

impl Estimate {
    /// The expected number of solutions.
    pub fn count(&self) -> f64 {
        self.count.value()
    }

    /// The margin of the count. It is 0 if the sample was all of the work.
    pub fn count_margin(&self) -> f64 {
        self.count.margin()
    }

    /// The expected time on one idle core of this machine.
    pub fn cpu_seconds(&self) -> f64 {
        self.seconds.value()
    }

    /// The margin of the time, from sampling alone.
    pub fn cpu_seconds_margin(&self) -> f64 {
        self.seconds.margin()
    }

    /// How many parts were run.
    pub fn samples(&self) -> u64 {
        self.count.samples
    }
}

impl Solver {
    /// Samples the work of [`count`](Self::count) on this thread, for about three seconds.
    ///
    /// ```
    /// use nqueens::{Puzzle, Solver};
    ///
    /// // So little work that the sample is all of it.
    /// let estimate = Solver::new(Puzzle::new(8)).estimate()?;
    /// assert_eq!((estimate.count(), estimate.count_margin()), (92.0, 0.0));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn estimate(&self) -> Result<Estimate> {
        let (options, stop) = (&self.options, self.options.stop());
        options.engine.check([Request::Take(Setting::Estimate)])?;
        // With a fixed split, a few huge parts hold all the work, and a sample would miss them.
        let is_split_by_hand = options.split.is_some_and(|split| split != Split::Auto);
        if is_split_by_hand || options.shard.is_some() || options.checkpoint.is_some() {
            let refusal =
                Error::unsupported("") + Setting::Estimate + " takes no " + Setting::Split;
            return Err(refusal + ", " + Setting::Shard + " or " + Setting::Checkpoint);
        }
        let work = self.plan(Task::Count, &stop)?.work;
        let patience = self
            .options
            .time_limit
            .unwrap_or(Duration::MAX)
            .min(LONGEST_SAMPLING_TIME);
        let sampling = Stop::new(Some(patience), self.options.cancelled.clone());
        let mut estimate = Estimate {
            count: Total::of(work.parts()),
            seconds: Total::of(work.parts()),
        };
        let (start, slot) = (Instant::now(), Slot::default());
        for part in spread_out(work.parts()) {
            let part_start = Instant::now();
            if part_start - start > SAMPLING_TIME.min(patience / 2)
                && estimate.samples() >= FEWEST_SAMPLES
            {
                break;
            }
            let mut harvest = Harvest::new(Task::Count, &slot, &sampling);
            if let Err(cause) = work.run(part, &mut harvest) {
                stop.check()?;
                let too_long = Error::limit("the parts of this count take too long to sample");
                return Err(if sampling.is_due() { too_long } else { cause });
            }
            estimate.count.add(harvest.stats.found as f64);
            estimate.seconds.add(part_start.elapsed().as_secs_f64());
        }
        Ok(estimate)
    }
}

/// Every part once, in steps of the golden ratio, so that any prefix covers the work evenly.
fn spread_out(parts: u64) -> impl Iterator<Item = u64> {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let golden = (parts as f64 * 0.618_033_988_749_895) as u64;
    let step = (golden..).find(|&step| gcd(step, parts) == 1).unwrap_or(1);
    (1..=parts).map(move |turn| (u128::from(turn) * u128::from(step) % u128::from(parts)) as u64)
}

/// A sum over all parts, predicted from a sample of them.
#[derive(Clone, Debug)]
struct Total {
    parts: u64,
    samples: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Total {
    fn of(parts: u64) -> Self {
        Self {
            parts,
            samples: 0,
            sum: 0.0,
            sum_of_squares: 0.0,
        }
    }

    fn add(&mut self, sample: f64) {
        self.samples += 1;
        self.sum += sample;
        self.sum_of_squares += sample * sample;
    }

    fn value(&self) -> f64 {
        self.sum * (self.parts as f64 / self.samples as f64)
    }

    fn margin(&self) -> f64 {
        if self.samples == self.parts {
            return 0.0;
        }
        let (parts, samples) = (self.parts as f64, self.samples as f64);
        let unsampled_share = 1.0 - samples / parts;
        if self.sum == 0.0 {
            // The rule of three: a sample of zeros still allows this many parts that are not.
            return 3.0 * unsampled_share * parts / samples;
        }
        let variance = (self.sum_of_squares - self.sum * self.sum / samples) / (samples - 1.0);
        1.96 * parts * (variance.max(0.0) * unsampled_share / samples).sqrt()
    }
}
