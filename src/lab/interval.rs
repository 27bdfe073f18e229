//! 95% confidence intervals.

use itertools::Itertools;

use crate::support::random::Random;

pub type Interval = (f64, f64);

/// The normal quantile that leaves 2.5% above it.
const Z: f64 = 1.959_964;
const TAIL: f64 = 0.025;

/// Wilson's score interval (1927) for a share, which unlike a bootstrap has a width at 0 and 1.
pub fn of_share(hits: usize, trials: usize) -> Interval {
    let (hits, trials) = (hits as f64, trials as f64);
    let spread = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    let end = |offset: f64| ((hits + Z * Z / 2.0 + offset) / (trials + Z * Z)).clamp(0.0, 1.0);
    (end(-spread), end(spread))
}

/// Efron's percentile bootstrap (1979). The seed is fixed, so the same runs give the same interval.
#[derive(Clone, Copy)]
pub struct Bootstrap {
    resamples: usize,
}

impl Bootstrap {
    /// Each resample draws all the runs again, so a large file gets fewer.
    pub fn for_runs(runs: usize) -> Self {
        Self {
            resamples: (100_000_000 / runs.max(1)).clamp(200, 2_000),
        }
    }

    /// For the ratio of two sums. A puzzle is drawn with both its figures.
    pub fn of_sums(self, pairs: &[(f64, f64)]) -> Option<Interval> {
        self.interval(|random| {
            let drawn = (pairs.iter()).map(|_| pairs[random.below(pairs.len() as u64) as usize]);
            let sums = drawn.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
            sums.0 / sums.1
        })
    }

    /// For the ratio of two medians, each over its own sorted runs on one puzzle.
    pub fn of_medians(self, ours: &[f64], theirs: &[f64]) -> Option<Interval> {
        let median = |runs: &[f64], random: &mut Random| {
            // The runs are in order, so counting the draws of each finds the middle with no sort.
            let mut draws = vec![0_u32; runs.len()];
            (runs.iter()).for_each(|_| draws[random.below(runs.len() as u64) as usize] += 1);
            let ranked = |rank: usize| {
                let mut drawn = 0;
                let is_past = |&count: &u32| {
                    drawn += count as usize;
                    drawn > rank
                };
                runs[draws.iter().position(is_past).unwrap_or(0)]
            };
            (ranked((runs.len() - 1) / 2) + ranked(runs.len() / 2)) / 2.0
        };
        self.interval(|random| median(ours, random) / median(theirs, random))
    }

    fn interval(self, mut resample: impl FnMut(&mut Random) -> f64) -> Option<Interval> {
        let mut random = Random::new(0);
        let ratios = (0..self.resamples).map(|_| resample(&mut random));
        let mut ratios = ratios.filter(|ratio| !ratio.is_nan()).collect_vec();
        ratios.sort_unstable_by(f64::total_cmp);
        let tail = (ratios.len() as f64 * TAIL) as usize;
        Some((*ratios.get(tail)?, ratios[ratios.len() - 1 - tail]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_at_either_end_solves_the_score_equation() {
        for (hits, trials) in [(0, 20), (7, 20), (309, 1_000)] {
            let (share, high) = (hits as f64 / trials as f64, of_share(hits, trials).1);
            let score = (high - share) / (high * (1.0 - high) / trials as f64).sqrt();
            assert!((score - Z).abs() < 1e-9, "{hits} of {trials}");
            assert!((of_share(trials - hits, trials).0 - (1.0 - high)).abs() < 1e-9);
        }
    }

    #[test]
    fn about_95_in_100_intervals_hold_the_true_ratio() {
        let mut random = Random::new(1);
        let mut noise = || 0.5 + random.below(1_000) as f64 / 1_000.0;
        let bootstrap = Bootstrap { resamples: 200 };
        let holds = |interval: Option<Interval>| {
            interval.is_some_and(|(low, high)| (low..high).contains(&2.0))
        };
        let (mut sums, mut medians) = (0, 0);
        for _ in 0..200 {
            let pairs = (0..40).map(|_| (2.0 * noise(), noise())).collect_vec();
            sums += u32::from(holds(bootstrap.of_sums(&pairs)));
            let (mut ours, mut theirs): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
            ours.sort_by(f64::total_cmp);
            theirs.sort_by(f64::total_cmp);
            medians += u32::from(holds(bootstrap.of_medians(&ours, &theirs)));
        }
        assert!(
            [sums, medians]
                .iter()
                .all(|held| (178..=198).contains(held)),
            "{sums}, {medians}"
        );
    }
}
