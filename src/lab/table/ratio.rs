//! A row's total over the baseline's, on the puzzles that both solved.

use itertools::Itertools;

use crate::lab::interval::{Bootstrap, Interval};
use crate::lab::results::Results;
use crate::lab::sample::{Medians, Sample, median_on};

/// The clocks of clasp and clingo count hundredths of a second. With a shorter mean time than this,
/// their rounding could change a ratio by more than a tenth.
const LEAST_SECONDS_IN_HUNDREDTHS: f64 = 0.05;

#[derive(Default)]
pub struct Ratio {
    pub value: Option<f64>,
    pub interval: Option<Interval>,
    /// One of the two has puzzles that it does not cover.
    pub is_partial: bool,
    /// The interval is drawn from the puzzles or, if there is only one, from the runs on it.
    pub draws: Option<usize>,
    /// The row has no ratio, because its clock is too coarse for its times.
    pub is_too_short: bool,
}

impl Ratio {
    pub fn of(
        (ours, our_medians): (&Sample<'_>, &Medians),
        (theirs, their_medians): (&Sample<'_>, &Medians),
        results: &Results,
    ) -> Self {
        let pair = |&(puzzle, median): &(_, Result<_, _>)| {
            let their_median = median_on(puzzle, their_medians)?;
            Some((puzzle, (median.ok()?, their_median.ok()?)))
        };
        let (puzzles, pairs): (Vec<_>, Vec<_>) = our_medians.iter().filter_map(pair).unzip();
        let our_total: f64 = pairs.iter().map(|pair| pair.0).sum();
        let their_total: f64 = pairs.iter().map(|pair| pair.1).sum();
        let is_short = |sample: &Sample<'_>, total: f64| {
            sample.measure.is_time()
                && total < LEAST_SECONDS_IN_HUNDREDTHS * pairs.len() as f64
                && (sample.values()).all(|time| (time * 100.0).round() / 100.0 == time)
        };
        let is_too_short = is_short(ours, our_total);
        if is_too_short || their_total == 0.0 || is_short(theirs, their_total) {
            return Self {
                is_too_short,
                ..Self::default()
            };
        }

        let bootstrap = Bootstrap::for_runs(results.entries.len());
        let (draws, interval) = match puzzles.iter().exactly_one() {
            _ if std::ptr::eq(ours, theirs) => (None, None),
            Ok(&only) => {
                let (ours, theirs) = (ours.values_on(only), theirs.values_on(only));
                let draws = ours.len().min(theirs.len());
                let interval = (draws > 1).then(|| bootstrap.of_medians(&ours, &theirs));
                (Some(draws), interval.flatten())
            }
            Err(_) => (Some(pairs.len()), bootstrap.of_sums(&pairs)),
        };
        Self {
            value: Some(our_total / their_total),
            interval,
            is_partial: pairs.len() < our_medians.len().max(their_medians.len()),
            draws,
            is_too_short,
        }
    }
}
