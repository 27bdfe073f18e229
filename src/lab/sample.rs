//! Statistics of runs. A run that did not finish ranks as slower than all that did, and its time
//! is never taken for a result.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::results::{Entry, Instance, Results, Run, Status, find_configuration, labels};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    Wall,
    Cpu,
    Solve,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall time",
            Self::Cpu => "CPU time",
            Self::Solve => "search time",
        }
    }

    fn of(self, run: &Run) -> Option<f64> {
        match self {
            Self::Wall => Some(run.wall_seconds),
            Self::Cpu => run.cpu_seconds,
            Self::Solve => run.solve_seconds,
        }
    }
}

/// Results, and how to look at them.
pub struct Comparison<'a> {
    pub results: &'a Results,
    pub measure: Measure,
    /// One for each configuration.
    pub labels: Vec<String>,
    pub baseline: usize,
}

/// The sample of each configuration, by its number.
pub type Samples<'a> = BTreeMap<usize, Sample<'a>>;

impl<'a> Comparison<'a> {
    pub fn new(results: &'a Results, measure: Measure, baseline: Option<&str>) -> Result<Self> {
        let labels = labels(&results.configurations);
        let baseline = baseline.map_or(Ok(0), |wanted| {
            find_configuration(&results.configurations, wanted)
        });
        let is_unmeasured = |entry: &&Entry| is_solved(entry) && measure.of(&entry.run).is_none();
        if let Some(entry) = results.entries.iter().find(is_unmeasured) {
            let (label, name) = (&labels[entry.configuration], measure.name());
            let refusal = Error::invalid(format!("{label} has no {name} on record; use "));
            return Err(refusal + Setting::Measure + " wall");
        }
        Ok(Self {
            results,
            measure,
            labels,
            baseline: baseline
                .map_err(|failure| Error::invalid("") + Setting::Baseline + ": " + failure)?,
        })
    }

    pub fn group_by<Key: Ord>(
        &self,
        key: impl Fn(&'a Instance) -> Key,
    ) -> BTreeMap<Key, Samples<'a>> {
        let mut groups: BTreeMap<Key, BTreeMap<usize, Vec<&Entry>>> = BTreeMap::new();
        for entry in &self.results.entries {
            let group = groups
                .entry(key(&self.results.instances[entry.instance]))
                .or_default();
            group.entry(entry.configuration).or_default().push(entry);
        }
        let sample = |(configuration, entries)| (configuration, Sample::new(entries, self.measure));
        (groups.into_iter())
            .map(|(key, group)| (key, group.into_iter().map(sample).collect()))
            .collect()
    }
}

/// Some runs of one configuration; never none.
pub struct Sample<'a> {
    /// The quickest first, and those that did not finish last.
    entries: Vec<&'a Entry>,
    measure: Measure,
}

impl<'a> Sample<'a> {
    fn new(mut entries: Vec<&'a Entry>, measure: Measure) -> Self {
        // The bits of numbers from 0 up are in the order of the numbers.
        let bits = |entry| seconds(entry, measure).map(f64::to_bits);
        entries.sort_by_cached_key(|entry| (entry.run.status, bits(entry)));
        Self { entries, measure }
    }

    pub fn entries(&self) -> &[&'a Entry] {
        &self.entries
    }

    /// The times of the runs that finished, in order.
    pub fn times(&self) -> impl Iterator<Item = f64> {
        (self.entries.iter()).map_while(|entry| seconds(entry, self.measure))
    }

    /// Interpolates as R and pandas do. If it falls on a run that did not finish, says why not.
    pub fn quantile(&self, share: f64) -> Result<f64, Status> {
        let position = share * (self.entries.len() - 1) as f64;
        let time = |position: f64| {
            let entry = self.entries[position as usize];
            seconds(entry, self.measure).ok_or(entry.run.status)
        };
        let (low, high) = (time(position.floor())?, time(position.ceil())?);
        Ok(low + (high - low) * position.fract())
    }

    pub fn median(&self) -> Result<f64, Status> {
        self.quantile(0.5)
    }

    pub fn quartiles(&self) -> Option<(f64, f64)> {
        self.quantile(0.25).ok().zip(self.quantile(0.75).ok())
    }

    /// The mean, with twice the time limit for each run that did not finish.
    pub fn par2(&self) -> f64 {
        let cost =
            |entry: &&Entry| seconds(entry, self.measure).unwrap_or(2.0 * entry.run.limits.seconds);
        self.entries.iter().map(cost).sum::<f64>() / self.entries.len() as f64
    }

    /// For each instance, the median over its seeds and repeats.
    pub fn medians(&self) -> BTreeMap<usize, Result<f64, Status>> {
        let instances = (self.entries.iter().copied()).into_group_map_by(|entry| entry.instance);
        let measure = self.measure;
        (instances.into_iter())
            .map(|(instance, entries)| (instance, Self { entries, measure }.median()))
            .collect()
    }
}

fn is_solved(entry: &Entry) -> bool {
    entry.run.status == Status::Solved
}

fn seconds(entry: &Entry, measure: Measure) -> Option<f64> {
    measure.of(&entry.run).filter(|_| is_solved(entry))
}
