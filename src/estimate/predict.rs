//! Predicts how long a count takes, by running a sample of its parts.

use std::time::{Duration, Instant};

use super::count::Estimate;
use crate::engine::{Harvest, Request, Slot, Task};
use crate::run::Solver;
use crate::support::error::{ErrorKind, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

/// How long to sample at most, and how many parts to run even so.
const USUAL_EFFORT: (Duration, usize) = (Duration::from_secs(3), 30);
/// Whoever names a precision is after the count, and should not wait much longer than for that.
const LEAST_EFFORT: (Duration, usize) = (Duration::from_millis(100), 10);
const GOOD_MARGIN: f64 = 0.05;
/// Past this, a single part takes seconds.
const MOST_SOLUTIONS_PER_PART: f64 = 1e7;
/// No engine has enough parts for more.
const MOST_SOLUTIONS: f64 = 1e26;
/// Up to here all parts are run, which makes the count exact.
const FEW_SOLUTIONS: f64 = 20_000.0;

impl Solver {
    /// Leaves the time out if the engine cannot take the puzzle, or its parts take too long.
    pub(super) fn predict_time(
        &self,
        estimate: &mut Estimate,
        so_far: Duration,
        stop: &Stop,
    ) -> Result {
        let mut counter = self.clone();
        let options = &mut counter.options;
        options.precision = None;
        options.seed = options
            .seed
            .filter(|_| options.engine.honours(Request::Take(Setting::Seed)));
        if estimate.count() > MOST_SOLUTIONS {
            return Ok(());
        }
        let work = match counter.plan(Task::Count) {
            Ok(plan) if estimate.count() <= MOST_SOLUTIONS_PER_PART * plan.work.parts() as f64 => {
                plan.work
            }
            Err(refusal) if refusal.kind() != ErrorKind::LimitExceeded => return Err(refusal),
            _ => return Ok(()),
        };
        let is_little =
            estimate.exact.is_some() || (1e-9..=FEW_SOLUTIONS).contains(&estimate.count());
        let (time, fewest) = match self.options.precision {
            Some(_) if !is_little => (
                LEAST_EFFORT.0.max(so_far / 10).min(USUAL_EFFORT.0),
                LEAST_EFFORT.1,
            ),
            _ => USUAL_EFFORT,
        };
        let left = self
            .options
            .time_limit
            .unwrap_or(Duration::MAX)
            .saturating_sub(so_far);
        let patience = (3 * USUAL_EFFORT.0).min(left / 2);
        let sampling = Stop::new(Some(patience), self.options.cancelled.clone());
        let (start, slot, mut samples) = (Instant::now(), Slot::default(), Vec::new());
        for part in spread_out(work.parts()) {
            let (part_start, mut harvest) =
                (Instant::now(), Harvest::new(Task::Count, &slot, &sampling));
            if let Err(cause) = work.run(part, &mut harvest) {
                stop.check()?;
                return if sampling.is_due() {
                    Ok(())
                } else {
                    Err(cause)
                };
            }
            samples.push((harvest.stats.found, part_start.elapsed().as_secs_f64()));
            let is_late = start.elapsed() > time.min(patience / 2);
            if samples.len() >= fewest && (is_late || samples.len() % fewest == 0 && !is_little) {
                let (seconds, margin) = total_time(&samples, work.parts(), estimate);
                if is_late || margin <= GOOD_MARGIN * seconds {
                    break;
                }
            }
        }
        if is_little && samples.len() as u64 == work.parts() {
            estimate.exact = Some(samples.iter().map(|&(found, _)| found).sum());
        }
        estimate.seconds = Some(total_time(&samples, work.parts(), estimate));
        Ok(())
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
