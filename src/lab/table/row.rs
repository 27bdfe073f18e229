//! The cells of one row. `None` is a figure that does not exist.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::Group;
use crate::lab::results::{Answer, Status};
use crate::lab::sample::{Comparison, Sample, Samples};

/// Marks a ratio that leaves out some puzzles.
pub const PARTIAL: char = '*';

type Medians = BTreeMap<usize, Result<f64, Status>>;

pub type Cell = fn(&Row<'_>) -> Option<String>;

#[rustfmt::skip]
pub const COLUMNS: [(&str, Cell); 14] = [
    ("variant", |row| Some(row.group.variant.into())),
    ("puzzle", |row| row.group.puzzle.map(String::from)),
    ("n", |row| Some(row.group.size?.to_string())),
    ("m", |row| Some(row.group.constraints?.to_string())),
    ("configuration", |row| Some(row.label.into())),
    ("solved", |row| Some(format!("{}/{}", row.sample.times().count(), row.runs()))),
    ("answer", |row| Some(row.answers().next()?.1.to_string())),
    ("satisfiable", |row| row.satisfiable()),
    ("median", |row| Some(row.sample.median().map_or_else(|status| status.to_string(), rounded))),
    ("IQR", |row| row.sample.quartiles().filter(|_| row.runs() > 1).map(|(low, high)| rounded(high - low))),
    ("total", |row| row.medians.values().copied().sum::<Result<_, _>>().ok().map(rounded)),
    ("PAR-2", |row| Some(rounded(row.sample.par2()))),
    ("ratio", |row| row.ratio()),
    ("MiB", |row| row.memory()),
];

pub struct Row<'a> {
    pub(super) group: Group<'a>,
    label: &'a str,
    sample: &'a Sample<'a>,
    medians: Medians,
    baseline: Rc<Medians>,
}

impl<'a> Row<'a> {
    pub(super) fn all(
        comparison: &'a Comparison<'_>,
        group: Group<'a>,
        samples: &'a Samples<'_>,
    ) -> impl Iterator<Item = Self> {
        let baseline = samples.get(&comparison.baseline).map(Sample::medians);
        let baseline = Rc::new(baseline.unwrap_or_default());
        samples.iter().map(move |(&configuration, sample)| Self {
            group,
            label: &comparison.labels[configuration],
            sample,
            medians: sample.medians(),
            baseline: Rc::clone(&baseline),
        })
    }

    pub fn puzzles(&self) -> usize {
        self.medians.len()
    }

    fn runs(&self) -> usize {
        self.sample.entries().len()
    }

    /// Of the puzzles that it answered.
    fn satisfiable(&self) -> Option<String> {
        let answers: BTreeMap<_, _> = self.answers().collect();
        let satisfiable = answers.values().filter(|answer| answer.is_satisfiable());
        (!answers.is_empty()).then(|| format!("{}/{}", satisfiable.count(), answers.len()))
    }

    fn ratio(&self) -> Option<String> {
        let both_solved = |(instance, ours): (_, &Result<f64, _>)| {
            ours.ok().zip(self.baseline.get(instance)?.ok())
        };
        let pairs = self.medians.iter().filter_map(both_solved).collect_vec();
        let ours: f64 = pairs.iter().map(|pair| pair.0).sum();
        let theirs: f64 = pairs.iter().map(|pair| pair.1).sum();
        let mut ratio = (ours / theirs)
            .is_finite()
            .then(|| rounded(ours / theirs))?;
        ratio.extend((pairs.len() < self.puzzles().max(self.baseline.len())).then_some(PARTIAL));
        Some(ratio)
    }

    fn memory(&self) -> Option<String> {
        let entries = self.sample.entries().iter();
        let peak = entries.filter_map(|entry| entry.run.peak_bytes).max()?;
        Some(format!("{:.1}", peak as f64 / f64::from(1 << 20)))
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
