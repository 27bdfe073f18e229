//! The runs of an experiment, and the CSV file that holds them. `docs/results.md` has the format.

mod clean;
mod configuration;
mod file;
mod numbers;
mod row;
mod run;
mod sheet;

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

pub use configuration::{Configuration, find_configurations, labels};
pub use file::ResultsFile;
pub use row::{FORMAT_VERSION, Row, guard};
pub use run::{Answer, Instance, Limits, Run, Status, Trial};

use crate::support::error::{Error, Result};
use crate::support::text::counted;

const MAX_CONFIGURATIONS: usize = 1_000;
const MAX_ROWS: usize = 5_000_000;

#[derive(Default)]
pub struct Results {
    /// A run with no hash is taken to be on the first version of its puzzle. So that version has
    /// no hash in its key, and keeps it as its value.
    instances: IndexMap<Instance, Option<String>>,
    pub configurations: IndexSet<Configuration>,
    pub entries: Vec<Entry>,
    /// Each release and processor that made a run.
    pub machines: BTreeSet<(String, String)>,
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
    pub fn add(&mut self, row: Row) -> Result {
        if self.entries.len() == MAX_ROWS {
            return Err(Error::invalid(format!(
                "the results are past the limit of {MAX_ROWS} rows; report on a part"
            )));
        }
        let (key, hash) = self.key_of(row.instance);
        let place = self.instances.entry(key);
        let entry = Entry {
            instance: place.index(),
            configuration: self.configurations.insert_full(row.configuration).0,
            run: row.run,
        };
        let known_hash = place.or_default();
        *known_hash = known_hash.take().or(hash);
        self.machines.insert((row.version, row.processor));
        self.cross_check(&entry);
        self.entries.push(entry);
        check_configurations(self.configurations.len())
    }

    fn key_of(&self, mut instance: Instance) -> (Instance, Option<String>) {
        let hash = instance.hash.take();
        if matches!(self.instances.get(&instance), Some(first @ Some(_)) if *first != hash) {
            instance.hash.clone_from(&hash);
        }
        (instance, hash)
    }

    pub fn find(&self, instance: &Instance) -> Option<usize> {
        (self.instances).get_index_of(&self.key_of(instance.clone()).0)
    }

    pub fn instance(&self, number: usize) -> &Instance {
        self.instances
            .as_slice()
            .get_index(number)
            .expect("it was added")
            .0
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> + Clone {
        self.instances.keys()
    }

    /// A checked solution shows who is wrong in a dispute: each run that says there is none.
    pub fn settle_disputes(&mut self) {
        let proofs = (self.entries.iter()).filter(|one| one.run.checked == Some(true));
        let mut solvable: BTreeSet<_> = proofs.map(|one| one.instance).collect();
        solvable.retain(|instance| self.disputes.contains_key(instance));
        for Entry { instance, run, .. } in &mut self.entries {
            if solvable.contains(instance) && run.satisfiable == Some(false) {
                (run.status, run.checked) = (Status::Wrong, None);
                (self.answers.entry(*instance))
                    .and_modify(|known| known.answer = Answer::Satisfiable(true));
            }
        }
    }

    /// Drops the runs of all other configurations. What those showed of the answers stays known.
    pub fn keep_only(&mut self, kept: &IndexSet<usize>) {
        let configurations = kept.iter().map(|&one| self.configurations[one].clone());
        self.configurations = configurations.collect();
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
        let is_confirmed = (self.answers.get(instance)).is_some_and(|known| known.is_confirmed)
            && run.answer().is_some_and(Answer::is_exact)
            && !self.disputes.contains_key(instance);
        run.checked == Some(false) && !is_confirmed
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
        let (instance, configuration) = (entry.instance, entry.configuration);
        let name = |configuration: usize| self.configurations[configuration].full_name();
        let mut dispute = |cause: String| {
            let puzzle = &self.instances.keys()[instance];
            (self.disputes.entry(instance)).or_insert(format!("DISAGREEMENT on {puzzle}: {cause}"));
        };
        if entry.run.status == Status::Wrong {
            let name = name(configuration);
            dispute(format!("the checker rejects a board by {name}"));
        }
        let Some(answer) = entry.run.answer() else {
            return;
        };
        let ours = Known {
            answer,
            configuration,
            is_confirmed: false,
        };
        let known = self.answers.entry(instance).or_insert(ours);
        if answer.contradicts(known.answer) {
            let first = format!("{} by {}", known.answer, name(known.configuration));
            dispute(format!("{first}, but {answer} by {}", name(configuration)));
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
