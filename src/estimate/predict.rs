//! Predicts how long a count takes, by running a sample of its parts.

use std::time::{Duration, Instant};

use itertools::chain;

use super::count::Estimate;
use crate::engine::{Harvest, Request, Slot, Task};
use crate::run::Solver;
use crate::support::error::{ErrorKind, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

/// How long to go on running parts for the sake of a good margin.
const USUAL_EFFORT: Duration = Duration::from_secs(3);
/// Whoever names a precision is after the count, and waits only a tenth longer, or else this long.
const LEAST_EFFORT: Duration = Duration::from_millis(100);
/// A cube can take any time, so an engine that splits into cubes gets no prediction after this long.
const PATIENCE_WITH_CUBES: Duration = Duration::from_secs(9);
/// A margin is good from so many parts, and at most this share of the time. Sampling then ends.
const GOOD: (usize, f64) = (32, 0.05);
/// With fewer parts or a wider margin, a few long parts decide the prediction, and it is not given.
const SOUND: (usize, f64) = (10, 0.5);
/// No computer will count more, so a prediction is not worth the wait.
const MOST_SOLUTIONS: f64 = 1e24;

impl Solver {
    /// The time and its margin, unless the engine cannot take the puzzle or its parts take too long.
    pub(super) fn predict_time(
        &self,
        estimate: &Estimate,
        so_far: Duration,
        stop: &Stop,
    ) -> Result<Option<(f64, f64)>> {
        if estimate.count() > MOST_SOLUTIONS {
            return Ok(None);
        }
        let (options, mut counter) = (&self.options, self.clone());
        let takes = |setting| options.engine.honours(Request::Take(setting));
        counter.options.precision = None;
        counter.options.seed = options.seed.filter(|_| takes(Setting::Seed));
        let work = match counter.plan(Task::Count) {
            Err(refusal) if refusal.kind() == ErrorKind::LimitExceeded => return Ok(None),
            plan => plan?.work,
        };
        let half_left = (options.time_limit).map(|limit| limit.saturating_sub(so_far) / 2);
        let patience = takes(Setting::Split).then_some(PATIENCE_WITH_CUBES);
        let patience = chain(half_left, patience).min();
        let effort = match options.precision {
            Some(_) => (so_far / 10).clamp(LEAST_EFFORT, USUAL_EFFORT),
            None => USUAL_EFFORT,
        };

        let (start, sampling) = (
            Instant::now(),
            Stop::new(patience, options.cancelled.clone()),
        );
        let (slot, mut samples) = (Slot::default(), Vec::new());
        let time_if = |(fewest, share): (usize, f64), samples: &[_]| {
            let (seconds, margin) = total_time(samples, work.parts(), estimate);
            let has_enough = samples.len() as u64 >= work.parts().min(fewest as u64);
            (has_enough && margin <= share * seconds).then_some((seconds, margin))
        };
        for part in spread_out(work.parts()) {
            let (part_start, mut harvest) =
                (Instant::now(), Harvest::new(Task::Count, &slot, &sampling));
            match work.run(part, &mut harvest) {
                Err(_) if sampling.is_due() => return stop.check().map(|()| None),
                ran => ran.map(drop)?,
            }
            samples.push((harvest.stats.found, part_start.elapsed().as_secs_f64()));
            let is_late = start.elapsed() > patience.map_or(effort, |most| effort.min(most / 2));
            if (is_late && time_if(SOUND, &samples).is_some())
                || (samples.len().is_power_of_two() && time_if(GOOD, &samples).is_some())
            {
                break;
            }
            self.report_progress(samples.len() as f64 / SOUND.0 as f64);
        }
        Ok(time_if(SOUND, &samples))
    }
}

/// The time and its margin, from each sampled part's solutions and seconds. It is the time per part
/// times the parts, or the time per solution times the solutions, whichever is surer.
fn total_time(samples: &[(u128, f64)], parts: u64, estimate: &Estimate) -> (f64, f64) {
    let (taken, parts) = (samples.len() as f64, parts as f64);
    let seconds: f64 = samples.iter().map(|&(_, seconds)| seconds).sum();
    let scaled_by = |size: fn(u128) -> f64, total_size: f64, its_margin: f64| {
        let rate = seconds / samples.iter().map(|&(found, _)| size(found)).sum::<f64>();
        let residuals = samples
            .iter()
            .map(|&(found, seconds)| seconds - rate * size(found));
        let variance =
            residuals.map(|residual| residual * residual).sum::<f64>() / (taken - 1.0).max(1.0);
        let margin = 1.96 * (variance * taken * (1.0 - taken / parts)).sqrt() / seconds.max(1e-9);
        (
            rate * total_size,
            rate * total_size * margin.hypot(its_margin),
        )
    };
    let by_parts = scaled_by(|_| 1.0, parts, 0.0);
    let by_solutions = scaled_by(
        |found| found as f64,
        estimate.count(),
        estimate.log_margin(),
    );
    if by_solutions.1 / by_solutions.0 < by_parts.1 / by_parts.0 {
        by_solutions
    } else {
        by_parts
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
