//! The cells of one row. `None` is a figure that does not exist.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Group;
use crate::lab::interval::{self, Bootstrap};
use crate::lab::measure::Measure;
use crate::lab::results::Answer;
use crate::lab::sample::{Comparison, Medians, Sample, Samples, median_on};

/// Marks a ratio that leaves out some puzzles.
pub const PARTIAL: char = '*';

pub type Cell = fn(&Row<'_>) -> Option<String>;

#[rustfmt::skip]
pub const COLUMNS: [(&str, Cell); 18] = [
    ("variant", |row| Some(row.group.variant.into())),
    ("puzzle", |row| row.group.puzzle.map(String::from)),
    ("n", |row| Some(row.group.size?.to_string())),
    ("m", |row| Some(row.group.constraints?.to_string())),
    ("puzzles", |row| row.group.verdict.map(String::from)),
    ("configuration", |row| Some(row.label.into())),
    ("solved", |row| Some(format!("{}/{}", row.sample.values().count(), row.runs()))),
    ("answer", |row| Some(row.answers().next()?.1.to_string())),
    ("satisfiable", |row| row.share().map(|(hits, answered)| format!("{hits}/{answered}"))),
    ("share CI", |row| row.share_interval()),
    ("median", |row| Some(row.sample.median().map_or_else(|status| status.to_string(), |value| row.figure(value)))),
    ("IQR", |row| row.sample.quartiles().filter(|_| row.runs() > 1).map(|(low, high)| row.figure(high - low))),
    ("total", |row| Some(row.figure(row.medians.iter().map(|median| median.1).sum::<Result<_, _>>().ok()?))),
    ("PAR-2", |row| Some(rounded(row.sample.par2()))),
    ("ratio", |row| row.ratio()),
    ("ratio CI", |row| row.ratio_interval()),
    ("MiB", |row| row.memory()),
    ("unchecked", |row| row.unchecked()),
];

pub struct Row<'a> {
    pub(super) group: Group<'a>,
    label: &'a str,
    pub sample: &'a Sample<'a>,
    comparison: &'a Comparison<'a>,
    medians: Medians,
    /// The baseline's sample, unless that is this row, and how many puzzles it has.
    baseline: (Option<&'a Sample<'a>>, usize),
    /// For each puzzle that both solved, the medians of this row and of the baseline.
    pairs: Vec<(usize, (f64, f64))>,
}

impl<'a> Row<'a> {
    pub(super) fn all(
        comparison: &'a Comparison<'_>,
        group: Group<'a>,
        samples: &'a Samples<'_>,
    ) -> impl Iterator<Item = Self> {
        let baseline = samples.get(&comparison.baseline);
        let theirs = baseline.map(Sample::medians).unwrap_or_default();
        samples.iter().map(move |(&configuration, sample)| {
            let medians = sample.medians();
            let pair = |&(puzzle, ours): &(_, Result<_, _>)| {
                Some((puzzle, (ours.ok()?, median_on(puzzle, &theirs)?.ok()?)))
            };
            Self {
                group,
                label: &comparison.labels[configuration],
                sample,
                comparison,
                pairs: medians.iter().filter_map(pair).collect(),
                medians,
                baseline: (
                    baseline.filter(|_| configuration != comparison.baseline),
                    theirs.len(),
                ),
            }
        })
    }

    pub fn puzzles(&self) -> usize {
        self.medians.len()
    }

    pub fn runs(&self) -> usize {
        self.sample.entries().len()
    }

    /// The satisfiable puzzles, and all that it answered.
    fn share(&self) -> Option<(usize, usize)> {
        let answers: BTreeMap<_, _> = self.answers().collect();
        let satisfiable = answers.values().filter(|answer| answer.is_satisfiable());
        (!answers.is_empty()).then(|| (satisfiable.count(), answers.len()))
    }

    fn share_interval(&self) -> Option<String> {
        let (hits, answered) = self.share().filter(|&(_, answered)| answered > 1)?;
        let (low, high) = interval::of_share(hits, answered);
        Some(format!("[{:.0}%,{:.0}%]", 100.0 * low, 100.0 * high))
    }

    fn ratio(&self) -> Option<String> {
        let ours: f64 = self.pairs.iter().map(|(_, pair)| pair.0).sum();
        let theirs: f64 = self.pairs.iter().map(|(_, pair)| pair.1).sum();
        let mut ratio = (theirs > 0.0).then(|| rounded(ours / theirs))?;
        ratio.extend((self.pairs.len() < self.puzzles().max(self.baseline.1)).then_some(PARTIAL));
        Some(ratio)
    }

    /// How many things the ratio's interval is drawn from: the puzzles, or the runs on the only one.
    pub fn draws(&self) -> Option<usize> {
        let has_ratio = self.pairs.iter().any(|(_, pair)| pair.1 > 0.0);
        let samples = [self.sample, self.baseline.0.filter(|_| has_ratio)?];
        match self.pairs[..] {
            [(only, _)] => samples
                .map(|sample| sample.values_on(only).len())
                .into_iter()
                .min(),
            _ => Some(self.pairs.len()),
        }
    }

    fn ratio_interval(&self) -> Option<String> {
        let baseline = self.baseline.0.filter(|_| self.draws() > Some(1))?;
        let bootstrap = Bootstrap::for_runs(self.comparison.results.entries.len());
        let (low, high) = match self.pairs[..] {
            [(only, _)] => {
                bootstrap.of_medians(&self.sample.values_on(only), &baseline.values_on(only))
            }
            _ => bootstrap.of_sums(&self.pairs.iter().map(|&(_, pair)| pair).collect_vec()),
        }?;
        Some(format!("[{},{}]", rounded(low), rounded(high)))
    }

    fn memory(&self) -> Option<String> {
        let peaks = self
            .sample
            .entries()
            .iter()
            .filter_map(|entry| Measure::Memory.of(&entry.run));
        Some(format!("{:.1}", peaks.reduce(f64::max)?))
    }

    fn unchecked(&self) -> Option<String> {
        let entries = self.sample.entries().iter();
        let count = entries
            .filter(|entry| self.comparison.results.is_unchecked(entry))
            .count();
        (count > 0).then(|| count.to_string())
    }

    fn figure(&self, value: f64) -> String {
        let is_whole = self.comparison.measure.is_count() && value.fract() == 0.0;
        if is_whole {
            value.to_string()
        } else {
            rounded(value)
        }
    }

    fn answers(&self) -> impl Iterator<Item = (usize, Answer)> {
        let entries = self.sample.entries().iter();
        entries.filter_map(|entry| Some((entry.instance, entry.run.answer?)))
    }
}

/// Three significant digits, down to a microsecond.
fn rounded(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    // 0.9996 is about to become 1.00, and has the decimals of that.
    let decimals = (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
