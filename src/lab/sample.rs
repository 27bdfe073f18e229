//! Statistics of runs. A run that did not finish ranks as slower than all that did, and its time
//! is never taken for a result.

use std::collections::{BTreeMap, HashSet};

use super::measure::Measure;
use super::results::{Entry, Instance, Results, Status, find_configurations, labels};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

/// Results, and how to look at them.
#[derive(Clone)]
pub struct Comparison<'a> {
    pub results: &'a Results,
    pub measure: Measure,
    /// One for each configuration.
    pub labels: Vec<String>,
    pub baseline: usize,
    /// If given, only the puzzles that are satisfiable, or only those that are not.
    pub satisfiable: Option<bool>,
}

/// The sample of each configuration, by its number.
pub type Samples<'a> = BTreeMap<usize, Sample<'a>>;

impl<'a> Comparison<'a> {
    pub fn new(results: &'a Results, measure: Measure, baseline: Option<&str>) -> Result<Self> {
        let labels = labels(&results.configurations);
        let find = |name| find_configurations(&results.configurations, name, 1);
        let baseline = (baseline.map_or(Ok(vec![0]), find))
            .map_err(|cause| Error::invalid("") + Setting::Baseline + ": " + cause)?[0];
        let solved = || results.entries.iter().filter(|entry| entry.run.is_solved());
        let is_measured = |entry: &&Entry| measure.of(&entry.run).is_some();
        let measured = solved().filter(is_measured).map(|one| one.configuration);
        let measured: HashSet<_> = measured.collect();
        // An engine that settles a puzzle without a search has no nodes or conflicts on record.
        let is_zero = |one| {
            matches!(measure, Measure::Nodes | Measure::Conflicts)
                && measured.contains(&one)
                && results.configurations[one].command.is_empty()
        };
        if let Some(entry) = solved().find(|one| !is_measured(one) && !is_zero(one.configuration)) {
            let (label, name) = (&labels[entry.configuration], measure.name());
            let puzzle = results.instance(entry);
            let refusal = Error::invalid(format!("{label} has no {name} on record for {puzzle}; "));
            return Err(refusal
                + "choose another "
                + Setting::Measure
                + ", or use "
                + Setting::Only);
        }
        Ok(Self {
            results,
            measure,
            labels,
            baseline,
            satisfiable: None,
        })
    }

    pub fn samples(&self) -> Samples<'a> {
        self.group_by(|_, _| ()).remove(&()).unwrap_or_default()
    }

    /// `key` gets a puzzle, and whether it is satisfiable if any run has told.
    pub fn group_by<Key: Ord>(
        &self,
        key: impl Fn(&'a Instance, Option<bool>) -> Key,
    ) -> BTreeMap<Key, Samples<'a>> {
        let mut groups: BTreeMap<Key, BTreeMap<usize, Vec<&Entry>>> = BTreeMap::new();
        for entry in &self.results.entries {
            let verdict = self.results.instances[entry.instance].is_satisfiable();
            if self.satisfiable.is_none() || self.satisfiable == verdict {
                let instance = self.results.instance(entry);
                let group = groups.entry(key(instance, verdict)).or_default();
                group.entry(entry.configuration).or_default().push(entry);
            }
        }
        let sample = |(configuration, entries)| (configuration, Sample::new(entries, self.measure));
        (groups.into_iter())
            .map(|(key, group)| (key, group.into_iter().map(sample).collect()))
            .collect()
    }
}

/// Some runs of one configuration; never none.
pub struct Sample<'a> {
    /// The least first, and those that did not finish last.
    pub entries: Vec<&'a Entry>,
    pub measure: Measure,
}

impl<'a> Sample<'a> {
    fn new(mut entries: Vec<&'a Entry>, measure: Measure) -> Self {
        // The bits of numbers from 0 up are in the order of the numbers.
        let bits = |entry| value(entry, measure).map(f64::to_bits);
        entries.sort_by_cached_key(|entry| (entry.run.status, bits(entry)));
        Self { entries, measure }
    }

    /// The values of the runs that finished, in order.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        (self.entries.iter()).map_while(|entry| value(entry, self.measure))
    }

    /// The values on one instance in order, with infinity for each run that did not finish.
    pub fn values_on(&self, instance: usize) -> Vec<f64> {
        let entries = self.entries.iter().filter(|one| one.instance == instance);
        let values = entries.map(|entry| value(entry, self.measure).unwrap_or(f64::INFINITY));
        values.collect()
    }

    pub fn median(&self) -> Result<f64, Status> {
        quantile(&self.entries, self.measure, 0.5)
    }

    pub fn quartiles(&self) -> Option<(f64, f64)> {
        let at = |share| quantile(&self.entries, self.measure, share).ok();
        at(0.25).zip(at(0.75))
    }

    /// The mean, with twice the time limit for each run that did not finish.
    pub fn par2(&self) -> f64 {
        let cost =
            |entry: &&Entry| value(entry, self.measure).unwrap_or(2.0 * entry.run.limits.seconds);
        self.entries.iter().map(cost).sum::<f64>() / self.entries.len() as f64
    }

    /// Each instance in order, with the median over its seeds and repeats.
    pub fn medians(&self) -> Medians {
        let mut entries = self.entries.clone();
        // The sort is stable, so the runs of an instance stay in their order.
        entries.sort_by_cached_key(|entry| entry.instance);
        let instances = entries.chunk_by(|one, next| one.instance == next.instance);
        instances
            .map(|runs| (runs[0].instance, quantile(runs, self.measure, 0.5)))
            .collect()
    }
}

pub type Medians = Vec<(usize, Result<f64, Status>)>;

pub fn median_on(instance: usize, medians: &Medians) -> Option<Result<f64, Status>> {
    let position = medians.binary_search_by_key(&instance, |median| median.0);
    Some(medians[position.ok()?].1)
}

/// Interpolates as R and pandas do. If it falls on a run that did not finish, says why not.
fn quantile(sorted: &[&Entry], measure: Measure, share: f64) -> Result<f64, Status> {
    let position = share * (sorted.len() - 1) as f64;
    let at = |position: f64| {
        let entry = sorted[position as usize];
        value(entry, measure).ok_or(entry.run.status)
    };
    let (low, high) = (at(position.floor())?, at(position.ceil())?);
    Ok(low + (high - low) * position.fract())
}

fn value(entry: &Entry, measure: Measure) -> Option<f64> {
    (entry.run.is_solved()).then(|| measure.of(&entry.run).unwrap_or(0.0))
}
