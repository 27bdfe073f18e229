//! Predicts how long a count takes, by running a sample of its parts.

use std::time::{Duration, Instant};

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
/// There is no prediction after this long. One cube can take any time, so it is soon given up. The
/// parts of other engines are alike, and worth a longer wait.
const PATIENCE_WITH_CUBES: Duration = Duration::from_secs(9);
const PATIENCE: Duration = Duration::from_secs(90);
/// Sampling ends early once it has this many parts, and a margin of at most this share of the time.
const GOOD: (u64, f64) = (32, 0.05);
/// With fewer parts or a wider margin, a few long parts decide the prediction, and it is not given.
const SOUND: (u64, f64) = (10, 0.5);
/// No computer will count more, so a prediction is not worth the wait.
const MOST_SOLUTIONS: f64 = 1e22;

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
        let patience = match takes(Setting::Split) {
            true => PATIENCE_WITH_CUBES,
            false => PATIENCE,
        };
        let left = (options.time_limit.unwrap_or(Duration::MAX)).saturating_sub(so_far);
        let patience = patience.min(left / 2);
        let effort = match options.precision {
            Some(_) => (so_far / 10).clamp(LEAST_EFFORT, USUAL_EFFORT),
            None => USUAL_EFFORT,
        };

        let sampling = Stop::new(Some(patience), options.cancelled.clone());
        let (start, slot, mut samples) = (Instant::now(), Slot::default(), Vec::new());
        let time_if = |(fewest, share): (u64, f64), samples: &[_]| {
            let (seconds, margin) = total_time(samples, work.parts() as f64, estimate);
            let has_enough = samples.len() as u64 >= work.parts().min(fewest);
            (has_enough && margin <= share).then_some((seconds, margin * seconds))
        };
        for part in spread_out(work.parts()) {
            let mut harvest = Harvest::new(Task::Count, &slot, &sampling);
            let part_start = Instant::now();
            match sampling.check().and_then(|()| work.run(part, &mut harvest)) {
                Err(_) if sampling.is_due() => return stop.check().map(|()| None),
                ran => ran.map(drop)?,
            }
            let seconds = part_start.elapsed().as_secs_f64();
            samples.push((harvest.stats.found as f64, seconds));
            // Parts can be tiny and many, so a long sample is judged ever less often.
            let is_judged = samples.len() % (samples.len() / 32).next_power_of_two() == 0;
            let is_late = start.elapsed() > effort.min(patience / 2);
            if is_judged && time_if(if is_late { SOUND } else { GOOD }, &samples).is_some() {
                break;
            }
        }
        Ok(time_if(SOUND, &samples))
    }
}

/// The time, and its margin as a share of it, from each sampled part's solutions and seconds. It is
/// the time per part times the parts, or the time per solution times the solutions, whichever is surer.
fn total_time(samples: &[(f64, f64)], parts: f64, estimate: &Estimate) -> (f64, f64) {
    let taken = samples.len() as f64;
    let found: f64 = samples.iter().map(|&(found, _)| found).sum();
    let seconds: f64 = samples.iter().map(|&(_, seconds)| seconds).sum();
    let margin = |expected: &dyn Fn(f64) -> f64| {
        let errors = samples.iter().map(|&(found, time)| time - expected(found));
        let variance = errors.map(|error| error * error).sum::<f64>() / (taken - 1.0).max(1.0);
        1.96 * (variance * taken * (1.0 - taken / parts)).sqrt() / seconds.max(1e-9)
    };
    let by_parts = margin(&|_| seconds / taken);
    let by_solutions = margin(&|its| its * seconds / found).hypot(estimate.log_margin());
    // A sample that lacks its share of the solutions has missed the rare parts that hold the work.
    if by_solutions < by_parts || 2.0 * found * parts / taken < estimate.count() {
        (seconds * estimate.count() / found, by_solutions)
    } else {
        (seconds * parts / taken, by_parts)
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
