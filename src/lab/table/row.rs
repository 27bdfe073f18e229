//! The figures of one row. `None` is a figure that does not exist.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Group;
use super::ratio::Ratio;
use crate::lab::interval;
use crate::lab::measure::Measure;
use crate::lab::results::{Entry, Run, Status};
use crate::lab::sample::{Comparison, Medians, Sample};

/// A program that gives no time of its own can have done little but start within this.
const SECONDS_TO_START: f64 = 0.005;

/// Its fields are the columns of the CSV and JSON formats.
#[derive(Serialize)]
pub struct Row<'a> {
    pub variant: &'a str,
    pub puzzle: Option<String>,
    pub n: Option<u64>,
    pub m: Option<u64>,
    pub verdict: Option<&'static str>,
    pub configuration: String,
    pub puzzles: usize,
    pub runs: usize,
    pub solved: usize,
    pub unchecked: usize,
    /// The puzzles that it answered, and those of them that have a solution.
    pub answered: usize,
    pub satisfiable: usize,
    pub share_low: Option<f64>,
    pub share_high: Option<f64>,
    pub count: Option<u128>,
    pub measure: Measure,
    pub median: Option<f64>,
    /// The status of the run on which the median falls.
    pub median_status: Status,
    pub iqr: Option<f64>,
    pub total: Option<f64>,
    pub par2: Option<f64>,
    pub ratio: Option<f64>,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
    pub ratio_is_partial: bool,
    pub peak_mebibytes: Option<f64>,
    #[serde(skip)]
    pub engine: &'a str,
    /// How many puzzles or runs the ratio's interval is drawn from.
    #[serde(skip)]
    pub draws: Option<usize>,
    #[serde(skip)]
    pub is_mostly_start: bool,
    #[serde(skip)]
    pub is_too_short: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(
        comparison: &Comparison<'a>,
        group: Group<'a>,
        sample: &Sample<'_>,
        baseline: Option<(&Sample<'_>, &Medians)>,
    ) -> Self {
        let (results, measure, entries) = (comparison.results, comparison.measure, &sample.entries);
        let runs = || entries.iter().map(|entry| &*entry.run);
        let medians = sample.medians();
        let ratio = baseline.map(|theirs| Ratio::of((sample, &medians), theirs, results));
        let ratio = ratio.unwrap_or_default();
        let verdict = |one: &&Entry| Some((one.instance, one.run.answer()?.is_satisfiable()));
        let verdicts: BTreeMap<_, _> = entries.iter().filter_map(verdict).collect();
        let satisfiable = verdicts.values().filter(|&&verdict| verdict).count();
        let share = (verdicts.len() > 1).then(|| interval::of_share(satisfiable, verdicts.len()));
        let quartiles = sample.quartiles().filter(|_| entries.len() > 1);
        let starts = runs().filter(|run| is_mostly_start(run, measure));
        let unchecked = entries.iter().filter(|one| results.is_unchecked(one));
        Self {
            variant: group.variant,
            puzzle: group.puzzle.map(String::from),
            n: group.size,
            m: group.constraints,
            verdict: group.verdict,
            configuration: comparison.labels[entries[0].configuration].clone(),
            puzzles: medians.len(),
            runs: entries.len(),
            solved: sample.values().count(),
            unchecked: unchecked.count(),
            answered: verdicts.len(),
            satisfiable,
            share_low: share.map(|(low, _)| low),
            share_high: share.map(|(_, high)| high),
            count: runs().find_map(|run| run.count.filter(|_| medians.len() == 1)),
            measure,
            median: sample.median().ok(),
            median_status: sample.median().err().unwrap_or(Status::Solved),
            iqr: quartiles.map(|(low, high)| high - low),
            total: medians.iter().map(|(_, median)| median.ok()).sum(),
            par2: measure.is_time().then(|| sample.par2()),
            ratio: ratio.value,
            ratio_low: ratio.interval.map(|(low, _)| low),
            ratio_high: ratio.interval.map(|(_, high)| high),
            ratio_is_partial: ratio.is_partial,
            peak_mebibytes: (runs().filter_map(|run| Measure::Memory.of(run))).reduce(f64::max),
            engine: &results.configurations[entries[0].configuration].engine,
            draws: ratio.draws,
            is_too_short: ratio.is_too_short,
            is_mostly_start: 2 * starts.count() > entries.len(),
        }
    }
}

/// Whether it took longer to start the process than to work on the puzzle.
fn is_mostly_start(run: &Run, measure: Measure) -> bool {
    let encoding = run.encode_seconds.unwrap_or(0.0);
    let working = (run.busy_seconds).or(run.search_seconds().map(|search| search + encoding));
    match (measure, measure.of(run).filter(|_| run.is_solved())) {
        (Measure::Wall | Measure::Cpu, Some(all)) => {
            working.map_or(all < SECONDS_TO_START, |working| working < all / 2.0)
        }
        _ => false,
    }
}
