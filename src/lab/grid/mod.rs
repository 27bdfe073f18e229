//! The runs that an experiment is made of: puzzles × contenders × seeds × repeats.

mod args;
mod contenders;
mod entrant;
mod probe;
mod puzzles;
mod rival;

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

pub use args::{GridArgs, Task};
pub use contenders::Contender;
pub use puzzles::Subject;
pub use rival::Rival;

use super::results::{Limits, Results, Trial};
use crate::cli::args::expand_numbers;
use crate::support::error::{Error, Result};

const MAX_RUNS: u128 = 1_000_000;

pub struct Grid {
    pub task: Task,
    subjects: Vec<Subject>,
    contenders: Vec<Contender>,
    /// `[None]` if none was asked for.
    seeds: Vec<Option<u64>>,
    repeats: u64,
    /// The combinations that mean nothing, in words.
    pub left_out: Vec<String>,
}

/// One run that is to be made.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub subject: &'a Subject,
    pub contender: &'a Contender,
    pub trial: Trial,
}

impl Grid {
    pub fn new(args: &GridArgs) -> Result<Self> {
        let mut left_out = Vec::new();
        let seeds = expand_numbers("--seeds", &args.seeds)?;
        let subjects = puzzles::collect(args, &mut left_out)?;
        let shapes = subjects.iter().map(|subject| subject.shape).unique();
        let contenders = contenders::choose(args, &shapes.collect_vec(), &mut left_out)?;
        let grid = Self {
            task: args.task,
            subjects,
            contenders,
            seeds: seeds.into_iter().map(Some).pad_using(1, |_| None).collect(),
            repeats: args.repeat.into(),
            left_out,
        };
        check_runs(grid.runs())?;
        Ok(grid)
    }

    /// The runs still to make. Refuses results that they would not be comparable with.
    pub fn slots_missing_from(&self, results: &Results, limits: Limits) -> Result<Vec<Slot<'_>>> {
        let refuse = |cause: String| Error::invalid(format!("{cause}, or choose a new --out"));
        let mut earlier_limits = results.entries.iter().map(|entry| entry.run.limits);
        if let Some(Limits { seconds, bytes }) = earlier_limits.find(|other| *other != limits) {
            let memory = bytes.map_or("no --memory-limit".to_owned(), |bytes| {
                format!("--memory-limit {}M", bytes as f64 / f64::from(1 << 20))
            });
            return Err(refuse(format!(
                "the earlier runs had --time-limit {seconds}s and {memory}; give the same"
            )));
        }
        let ours = self.contenders.iter().map(|one| &one.configuration);
        for (ours, earlier) in iproduct!(ours, results.configurations.all()) {
            if ours.engine == earlier.engine && ours.command != earlier.command {
                let (name, command) = (&earlier.engine, &earlier.command);
                return Err(refuse(format!(
                    "the rival {name} was '{command}' before; rename it"
                )));
            }
        }

        let done: HashSet<_> = (results.entries.iter())
            .map(|entry| {
                (
                    Some(entry.instance),
                    Some(entry.configuration),
                    entry.run.trial,
                )
            })
            .collect();
        let is_missing = |slot: &Slot<'_>| {
            let instance = results.instances.find(&slot.subject.instance);
            let configuration = results.configurations.find(&slot.contender.configuration);
            !done.contains(&(instance, configuration, slot.trial))
        };
        Ok(self.slots().filter(is_missing).collect())
    }

    /// Contenders take turns on each puzzle, and in going first, and repeats lie far apart. So a
    /// spell in which the machine is slow falls on all alike.
    fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        let turns = iproduct!(
            1..=self.repeats,
            &self.subjects,
            self.seeds.iter().enumerate()
        );
        (turns.enumerate()).flat_map(move |(turn, (repeat, subject, (seed_index, &seed)))| {
            let (later, sooner) = self.contenders.split_at(turn % self.contenders.len());
            (sooner.iter().chain(later))
                .filter(move |contender| contender.shapes.contains(&subject.shape))
                .filter(move |contender| contender.takes_seed || seed_index == 0)
                .map(move |contender| Slot {
                    subject,
                    contender,
                    trial: Trial {
                        seed: seed.filter(|_| contender.takes_seed),
                        repeat,
                    },
                })
        })
    }

    fn runs(&self) -> u128 {
        let shapes = self.subjects.iter().counts_by(|subject| subject.shape);
        let runs_of = |contender: &Contender| {
            let subjects: usize = contender.shapes.iter().map(|shape| shapes[shape]).sum();
            let seeds = if contender.takes_seed {
                self.seeds.len()
            } else {
                1
            };
            subjects as u128 * seeds as u128 * u128::from(self.repeats)
        };
        self.contenders.iter().map(runs_of).sum()
    }
}

fn check_runs(runs: u128) -> Result {
    if runs > MAX_RUNS {
        return Err(Error::invalid(format!(
            "the grid has at least {runs} runs, past the limit of {MAX_RUNS}; split the experiment"
        )));
    }
    Ok(())
}

/// The refusal of a grid in which nothing means anything.
fn nothing_to_run(left_out: &[String]) -> Error {
    let cause = left_out.last().map_or("there is no puzzle", String::as_str);
    Error::invalid(format!("nothing is left to run: {cause}"))
}
