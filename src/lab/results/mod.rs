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
use rustc_hash::FxHashMap;

pub use columns::Row;
pub use configuration::{Configuration, find_configurations, labels};
pub use file::{IfExists, ResultsFile};
pub use run::{Answer, Figure, Instance, Limits, Run, Status, Trial};

use crate::support::error::{Error, Result};
use crate::support::text::counted;

const MAX_CONFIGURATIONS: usize = 1_000;

#[derive(Default)]
pub struct Results {
    pub instances: Vec<Instance>,
    /// The number of each instance, with its hash and without.
    numbers: HashMap<Instance, usize>,
    pub configurations: IndexSet<Configuration>,
    pub entries: Vec<Entry>,
    /// Each release and processor that made a run.
    pub machines: BTreeSet<String>,
    answers: FxHashMap<usize, Known>,
    /// What to tell the user of each instance on which the runs disagree.
    pub disputes: IndexMap<usize, String>,
}

/// A run, with the numbers of its instance and its configuration.
pub struct Entry {
    pub instance: usize,
    pub configuration: usize,
    pub run: Run,
}

/// The most exact answer to an instance so far.
#[derive(Clone, Copy)]
struct Known {
    answer: Answer,
    configuration: usize,
    /// Another engine or rival gave it too.
    is_confirmed: bool,
}

impl Results {
    pub fn add(&mut self, instance: Instance, configuration: Configuration, run: Run) -> Result {
        let entry = Entry {
            instance: self.number(instance),
            configuration: self.configurations.insert_full(configuration).0,
            run,
        };
        self.cross_check(&entry);
        self.entries.push(entry);
        check_configurations(self.configurations.len())
    }

    /// Runs with no hash are taken to be on the first version of their file that has one.
    pub fn find(&self, instance: &Instance) -> Option<usize> {
        self.numbers.get(instance).copied().or_else(|| {
            let number = *self.numbers.get(&instance.without_hash())?;
            self.instances[number].hash.is_none().then_some(number)
        })
    }

    fn number(&mut self, instance: Instance) -> usize {
        if let Some(&number) = self.numbers.get(&instance) {
            return number;
        }
        let number = self.find(&instance).unwrap_or(self.instances.len());
        self.numbers
            .entry(instance.without_hash())
            .or_insert(number);
        self.numbers.insert(instance.clone(), number);
        match self.instances.get_mut(number) {
            Some(hashless) => *hashless = instance,
            None => self.instances.push(instance),
        }
        number
    }

    /// A checked solution shows who is wrong in a dispute: each run that says there is none.
    pub fn settle_disputes(&mut self) {
        let is_proof = |one: &&Entry| {
            one.run.is_checked == Some(true) && self.disputes.contains_key(&one.instance)
        };
        let solvable: BTreeSet<_> = self
            .entries
            .iter()
            .filter(is_proof)
            .map(|one| one.instance)
            .collect();
        for Entry { instance, run, .. } in
            (self.entries.iter_mut()).filter(|one| solvable.contains(&one.instance))
        {
            if run
                .answer
                .take_if(|answer| !answer.is_satisfiable())
                .is_some()
            {
                (run.status, run.is_checked) = (Status::Wrong, None);
                (self.answers.entry(*instance))
                    .and_modify(|known| known.answer = Answer::Satisfiable(true));
            }
        }
    }

    /// Drops the runs of all other configurations. What those showed of the answers stays known.
    pub fn keep_only(&mut self, kept: &IndexSet<usize>) {
        self.configurations = kept
            .iter()
            .map(|&one| self.configurations[one].clone())
            .collect();
        self.entries.retain_mut(|entry| {
            let number = kept.get_index_of(&entry.configuration);
            number.map(|number| entry.configuration = number).is_some()
        });
    }

    pub fn is_satisfiable(&self, instance: usize) -> Option<bool> {
        Some(self.answers.get(&instance)?.answer.is_satisfiable())
    }

    /// Whether nothing but its own word stands behind a run's answer.
    pub fn is_unchecked(&self, Entry { instance, run, .. }: &Entry) -> bool {
        let is_confirmed = self
            .answers
            .get(instance)
            .is_some_and(|known| known.is_confirmed)
            && run.answer.is_some_and(Answer::is_exact)
            && !self.disputes.contains_key(instance);
        run.is_checked == Some(false) && !is_confirmed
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

    fn cross_check(
        &mut self,
        &Entry {
            instance,
            configuration,
            run,
        }: &Entry,
    ) {
        let name = |configuration: usize| self.configurations[configuration].full_name();
        let mut dispute = |cause: String| {
            let dispute = format!("DISAGREEMENT on {}: {cause}", self.instances[instance]);
            self.disputes.entry(instance).or_insert(dispute);
        };
        if run.status == Status::Wrong {
            dispute(format!(
                "the checker rejects a board by {}",
                name(configuration)
            ));
        }
        let Some(answer) = run.answer else { return };
        let ours = Known {
            answer,
            configuration,
            is_confirmed: false,
        };
        let known = self.answers.entry(instance).or_insert(ours);
        if answer.contradicts(known.answer) {
            let (first, second) = (name(known.configuration), name(configuration));
            dispute(format!(
                "{} by {first}, but {answer} by {second}",
                known.answer
            ));
        } else if !known.answer.is_exact() {
            *known = ours;
        } else if answer.is_exact() {
            let engine = |configuration: usize| &self.configurations[configuration].engine;
            known.is_confirmed |= engine(known.configuration) != engine(configuration);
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
