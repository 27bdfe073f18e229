//! The cells of one row. `None` is a figure that does not exist.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::lab::results::{Answer, Status};
use crate::lab::sample::{Comparison, Sample, Samples};

pub const NOTHING: &str = "-";
/// Marks a ratio that leaves out some puzzles.
pub const PARTIAL: char = '*';

type Medians = BTreeMap<usize, Result<f64, Status>>;

pub struct Row<'a> {
    pub label: &'a str,
    sample: &'a Sample<'a>,
    medians: Medians,
    baseline: Rc<Medians>,
}

impl<'a> Row<'a> {
    pub fn all(
        comparison: &'a Comparison<'_>,
        samples: &'a Samples<'_>,
    ) -> impl Iterator<Item = Self> {
        let baseline = samples.get(&comparison.baseline).map(Sample::medians);
        let baseline = Rc::new(baseline.unwrap_or_default());
        samples.iter().map(move |(&configuration, sample)| Self {
            label: &comparison.labels[configuration],
            sample,
            medians: sample.medians(),
            baseline: Rc::clone(&baseline),
        })
    }

    pub fn puzzles(&self) -> usize {
        self.medians.len()
    }

    pub fn solved(&self) -> String {
        format!(
            "{}/{}",
            self.sample.times().count(),
            self.sample.entries().len()
        )
    }

    pub fn answer(&self) -> Option<String> {
        self.answers().next().map(|(_, answer)| answer.to_string())
    }

    /// Of the puzzles that it answered.
    pub fn satisfiable(&self) -> Option<String> {
        let answers: BTreeMap<_, _> = self.answers().collect();
        let satisfiable = answers.values().filter(|answer| answer.is_satisfiable());
        (!answers.is_empty()).then(|| format!("{}/{}", satisfiable.count(), answers.len()))
    }

    pub fn median(&self) -> String {
        (self.sample.median()).map_or_else(|status| status.name().to_owned(), rounded)
    }

    pub fn spread(&self) -> Option<String> {
        let (low, high) = self.sample.quartiles()?;
        (self.sample.entries().len() > 1).then(|| rounded(high - low))
    }

    pub fn total(&self) -> Option<String> {
        let total: Result<f64, Status> = self.medians.values().copied().sum();
        total.ok().map(rounded)
    }

    pub fn par2(&self) -> String {
        rounded(self.sample.par2())
    }

    pub fn ratio(&self) -> Option<String> {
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

    pub fn memory(&self) -> Option<String> {
        let entries = self.sample.entries().iter();
        let peak = entries
            .filter_map(|entry| entry.run.measurement.peak_bytes)
            .max()?;
        Some(format!("{:.1}", peak as f64 / f64::from(1 << 20)))
    }

    fn answers(&self) -> impl Iterator<Item = (usize, Answer)> {
        let entries = self.sample.entries().iter();
        entries.filter_map(|entry| Some((entry.instance, entry.run.measurement.answer?)))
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
