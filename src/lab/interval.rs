//! 95% confidence intervals.

use std::iter::{repeat_n, zip};

use itertools::Itertools;

use crate::support::random::Random;

pub type Interval = (f64, f64);

/// The share of a distribution that an interval leaves out at each end, and its normal quantile.
const TAIL: f64 = 0.025;
const Z: f64 = 1.959_964;

/// Wilson's score interval (1927) for a share. Unlike a bootstrap, it has a width at 0 and at 1.
pub fn of_share(hits: usize, trials: usize) -> Interval {
    let (hits, trials) = (hits as f64, trials as f64);
    let spread = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    let end = |offset: f64| ((hits + Z * Z / 2.0 + offset) / (trials + Z * Z)).clamp(0.0, 1.0);
    (end(-spread), end(spread))
}

/// For the ratio of two sums. A puzzle is drawn with both its figures.
pub fn of_sums(pairs: &[(f64, f64)], all_runs: usize) -> Option<Interval> {
    bootstrap(all_runs, |random| {
        let drawn = (pairs.iter()).map(|_| pairs[random.below(pairs.len() as u64) as usize]);
        let sums = drawn.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        sums.0 / sums.1
    })
}

/// For the ratio of two medians, each over its own sorted runs on one puzzle.
pub fn of_medians(ours: &[f64], theirs: &[f64], all_runs: usize) -> Option<Interval> {
    let median = |runs: &[f64], random: &mut Random| {
        // The runs are in order, so counting the draws of each gives a resample that is too.
        let mut draws = vec![0; runs.len()];
        (runs.iter()).for_each(|_| draws[random.below(runs.len() as u64) as usize] += 1);
        let resample = zip(runs, draws).flat_map(|(&run, times)| repeat_n(run, times));
        let middle = 2 - runs.len() % 2;
        resample
            .skip((runs.len() - 1) / 2)
            .take(middle)
            .sum::<f64>()
            / middle as f64
    };
    bootstrap(all_runs, |random| {
        median(ours, random) / median(theirs, random)
    })
}

/// Efron's percentile bootstrap (1979). The seed is fixed, so the same runs give the same interval.
/// A report draws all its runs again for each resample, so a large one gets fewer resamples.
fn bootstrap(all_runs: usize, mut ratio: impl FnMut(&mut Random) -> f64) -> Option<Interval> {
    let (resamples, mut random) = ((100_000_000 / all_runs).clamp(200, 2_000), Random::new(0));
    let ratios = (0..resamples).map(|_| ratio(&mut random));
    let mut ratios = ratios.filter(|ratio| !ratio.is_nan()).collect_vec();
    ratios.sort_unstable_by(f64::total_cmp);
    let tail = (ratios.len() as f64 * TAIL) as usize;
    Some((*ratios.get(tail)?, ratios[ratios.len() - 1 - tail]))
}
