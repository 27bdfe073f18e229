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

use indexmap::{IndexMap, IndexSet};

pub use columns::Row;
pub use configuration::{Configuration, find_configuration, labels};
pub use file::{IfExists, ResultsFile};
pub use run::{Answer, Instance, Limits, Run, Status, Trial};

use crate::support::error::{Error, Result};
use crate::support::text::counted;

const MAX_CONFIGURATIONS: usize = 1_000;

#[derive(Default)]
pub struct Results {
    pub instances: IndexSet<Instance>,
    pub configurations: IndexSet<Configuration>,
    pub entries: Vec<Entry>,
    /// Each release and processor that made a run.
    pub machines: BTreeSet<String>,
    /// For each instance, the most exact answer so far, and the configuration that gave it.
    answers: HashMap<usize, (Answer, usize)>,
    /// What to tell the user of each instance on which the runs disagree.
    pub disputes: IndexMap<usize, String>,
}

/// A run, with the numbers of its instance and its configuration.
pub struct Entry {
    pub instance: usize,
    pub configuration: usize,
    pub run: Run,
}

impl Results {
    pub fn add(&mut self, instance: Instance, configuration: Configuration, run: Run) -> Result {
        let entry = Entry {
            instance: self.instances.insert_full(instance).0,
            configuration: self.configurations.insert_full(configuration).0,
            run,
        };
        self.cross_check(&entry);
        self.entries.push(entry);
        check_configurations(self.configurations.len())
    }

    pub fn answer(&self, instance: usize) -> Option<Answer> {
        self.answers.get(&instance).map(|&(answer, _)| answer)
    }

    pub fn check_agreement(&self) -> Result {
        match self.disputes.len() {
            0 => Ok(()),
            count => Err(Error::failed(format!(
                "the runs disagree on {}, so some answers are wrong; see the DISAGREEMENT lines",
                counted(count, "puzzle")
            ))),
        }
    }

    fn cross_check(&mut self, entry: &Entry) {
        let Some(answer) = entry.run.answer else {
            return;
        };
        let ours = (answer, entry.configuration);
        let known = self.answers.entry(entry.instance).or_insert(ours);
        if answer.contradicts(known.0) {
            let [first, second] = [*known, ours].map(|(answer, configuration)| {
                format!(
                    "{answer} by {}",
                    self.configurations[configuration].full_name()
                )
            });
            let instance = &self.instances[entry.instance];
            let dispute = format!("DISAGREEMENT on {instance}: {first}, but {second}");
            self.disputes.entry(entry.instance).or_insert(dispute);
        } else if known.0.count().is_none() {
            *known = ours;
        }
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
