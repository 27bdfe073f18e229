//! The runs of an experiment, and the CSV file that holds them. `docs/results.md` has the format.

mod cells;
mod columns;
mod configuration;
mod file;
mod numbers;
mod read;
mod run;
mod sheet;

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

pub use columns::{Finished, Row, printable};
pub use configuration::{Configuration, SETTINGS, find_configuration, labels};
pub use file::{IfExists, ResultsFile};
pub use run::{Answer, Instance, Limits, Measurement, Run, Status, Trial};

use crate::cli::streams::counted;
use crate::support::error::{Error, Result};

const MAX_CONFIGURATIONS: usize = 1_000;

#[derive(Default)]
pub struct Results {
    pub instances: Numbered<Instance>,
    pub configurations: Numbered<Configuration>,
    pub entries: Vec<Entry>,
    /// Each release and processor that made a run.
    pub machines: BTreeSet<String>,
    /// For each instance, the most exact answer so far, and the configuration that gave it.
    answers: HashMap<usize, (Answer, usize)>,
    disputed: BTreeSet<usize>,
}

/// A run, with the numbers of its instance and its configuration.
pub struct Entry {
    pub instance: usize,
    pub configuration: usize,
    pub run: Run,
}

impl Results {
    /// Returns what to tell the user, if this run is the first to dispute its puzzle's answer.
    pub fn add(
        &mut self,
        instance: &Instance,
        configuration: &Configuration,
        run: Run,
    ) -> Result<Option<String>> {
        let entry = Entry {
            instance: self.instances.number(instance),
            configuration: self.configurations.number(configuration),
            run,
        };
        check_configurations(self.configurations.all().len())?;
        let dispute = self.cross_check(&entry);
        self.entries.push(entry);
        Ok(dispute)
    }

    pub fn instance(&self, entry: &Entry) -> &Instance {
        &self.instances.all()[entry.instance]
    }

    pub fn answer(&self, instance: usize) -> Option<Answer> {
        self.answers.get(&instance).map(|&(answer, _)| answer)
    }

    pub fn check_agreement(&self) -> Result {
        match self.disputed.len() {
            0 => Ok(()),
            count => Err(Error::failed(format!(
                "the runs disagree on {}, so some answers are wrong; see the DISAGREEMENT lines",
                counted(count, "puzzle")
            ))),
        }
    }

    fn cross_check(&mut self, entry: &Entry) -> Option<String> {
        let answer = entry.run.measurement.answer?;
        let ours = (answer, entry.configuration);
        let known = self.answers.entry(entry.instance).or_insert(ours);
        if !answer.contradicts(known.0) {
            if known.0.count().is_none() {
                *known = ours;
            }
            return None;
        }
        let claims = [*known, ours];
        self.disputed.insert(entry.instance).then(|| {
            let [first, second] = claims.map(|(answer, configuration)| {
                let name = self.configurations.all()[configuration].full_name();
                format!("{answer} by {name}")
            });
            let instance = self.instance(entry);
            format!("DISAGREEMENT on {instance}: {first}, but {second}")
        })
    }
}

pub fn check_configurations(count: usize) -> Result {
    if count > MAX_CONFIGURATIONS {
        return Err(Error::invalid(format!(
            "{count} configurations are past the limit of {MAX_CONFIGURATIONS}; compare fewer"
        )));
    }
    Ok(())
}

/// Distinct values, numbered in the order in which they first came.
pub struct Numbered<T> {
    values: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            numbers: HashMap::new(),
        }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn all(&self) -> &[T] {
        &self.values
    }

    pub fn find(&self, value: &T) -> Option<usize> {
        self.numbers.get(value).copied()
    }

    fn number(&mut self, value: &T) -> usize {
        self.find(value).unwrap_or_else(|| {
            self.numbers.insert(value.clone(), self.values.len());
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}
