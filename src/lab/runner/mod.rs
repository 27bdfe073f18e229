//! Makes one run of the grid: builds its command, has it measured, and checks its answer.

mod encoder;
mod inputs;
mod rival;
pub mod worker;

use std::env;
use std::ffi::OsString;
use std::fs::File;

use indexmap::IndexMap;

use super::choice::Pick;
use super::grid::{Entrant, Plan, Slot};
use super::results::{Figure, Row, Run, Status};
use super::stopwatch::{Meanwhile, PROCESSOR, Reading, Stopwatch, TOO_MUCH_OUTPUT};
use crate::Puzzle;
use crate::run::Choice;
use crate::support::error::{Error, Result};
use inputs::Given;
use rival::Printed;
use worker::Outcome;

/// The last words of Rust, C++, Java and Python programs that the system refused memory.
const ALLOCATION_FAILURES: [&str; 3] = ["memory allocation of", "bad_alloc", "MemoryError"];

pub struct Runner<'a> {
    plan: &'a Plan,
    this_program: OsString,
    stopwatch: Stopwatch,
    /// By the encoder's name.
    encoded: IndexMap<String, encoder::Latest>,
}

/// A run whose files are written.
pub struct Prepared<'a> {
    slot: Slot<'a>,
    puzzle: Puzzle,
    words: Vec<OsString>,
    formula: Option<Given>,
}

impl<'a> Runner<'a> {
    pub fn start(plan: &'a Plan) -> Result<Self> {
        let lost = |cause| Error::io("find this program", cause);
        let this_program = env::current_exe().map_err(lost)?.into_os_string();
        let stopwatch = Stopwatch::start(&this_program)?;
        Ok(Self {
            plan,
            this_program,
            stopwatch,
            encoded: IndexMap::new(),
        })
    }

    /// What fails here is not the contender's fault, and must get no row.
    pub fn prepare<'s>(
        &mut self,
        slot: Slot<'s>,
        meanwhile: Meanwhile<'_>,
    ) -> Result<Prepared<'s>> {
        meanwhile()?;
        let (puzzle, seed) = (slot.subject.load()?, slot.trial.seed);
        let encode = |encoder| self.encode(encoder, slot, &puzzle, meanwhile);
        let encoded = slot.contender.encoder().map(encode).transpose()?;
        let folder = &self.stopwatch.folder;
        let (words, formula) = match slot.contender.entrant {
            Entrant::Engine(_) => {
                let path = encoded.as_ref().map(|encoded| &*encoded.path);
                (
                    worker::command(&self.this_program, slot, path, folder)?,
                    None,
                )
            }
            Entrant::Rival(rival) => {
                let formula = match (encoded, &slot.contender.choices[..]) {
                    (Some(encoded), _) => Some(encoded.give(puzzle.clone(), seed, folder)?),
                    (_, &[Pick::Ours(Choice::Encoding(one))]) => {
                        Some(inputs::write_formula(&puzzle, one, seed, folder)?)
                    }
                    _ => None,
                };
                (inputs::command(rival, &puzzle, seed, folder)?, formula)
            }
        };
        Ok(Prepared {
            slot,
            puzzle,
            words,
            formula,
        })
    }

    /// A run that fails is a result like any other. An error here ends the experiment.
    pub fn run<'s>(
        &mut self,
        prepared: &Prepared<'s>,
        meanwhile: Meanwhile<'_>,
    ) -> Result<Row<'s>> {
        let (slot, limits) = (prepared.slot, self.plan.limits);
        let attempt = self.stopwatch.measure(&prepared.words, limits, meanwhile)?;
        let (Reading { exit, exceeded }, outcome) = match attempt {
            Ok(reading) if reading.exceeded.is_some() => (reading, Outcome::default()),
            Ok(reading) => {
                let outcome = self.read(prepared, &reading)?;
                (reading, outcome)
            }
            Err(cause) => (Reading::default(), Outcome::failed(cause)),
        };
        let has_said = |text| exit.errors.contains(text);
        let status = match (exceeded, outcome.answer) {
            (Some(status), _) => status,
            (None, Some(_)) => Status::Solved,
            _ if outcome.is_wrong => Status::Wrong,
            _ if ALLOCATION_FAILURES.into_iter().any(has_said) => Status::OutOfMemory,
            _ => Status::Error,
        };
        let figure = |figure: Figure| outcome.statistics.get(figure.name())?.parse().ok();
        let run = Run {
            trial: slot.trial,
            limits,
            status,
            answer: outcome.answer,
            is_checked: outcome.answer.map(|_| outcome.is_checked),
            wall_seconds: exit.wall_seconds,
            cpu_seconds: exit.cpu_seconds,
            peak_bytes: exit.peak_bytes,
            figures: Figure::collect(|one| Ok(figure(one)))?,
        };
        Ok(Row {
            instance: &slot.subject.instance,
            configuration: &slot.contender.configuration,
            run,
            statistics: outcome.statistics,
            message: outcome.message,
            processor: &PROCESSOR,
        })
    }

    fn read(&self, prepared: &Prepared<'_>, Reading { exit, .. }: &Reading) -> Result<Outcome> {
        let output = File::open(self.stopwatch.output());
        let output = output.map_err(|cause| Error::io("read a run's output", cause))?;
        let (task, formula) = (self.plan.task, prepared.formula.as_ref());
        let outcome = match prepared.slot.contender.entrant {
            Entrant::Engine(_) if exit.code == Some(0) => {
                return worker::read(output, &prepared.puzzle);
            }
            Entrant::Engine(_) => Err(Error::failed("it failed")),
            Entrant::Rival(_) if exit.is_cut_off => Err(Error::failed(TOO_MUCH_OUTPUT)),
            Entrant::Rival(rival) => match formula {
                Some(formula) => Printed::models(output, formula),
                None => Printed::boards(output, &prepared.puzzle, task),
            }
            .and_then(|printed| printed.outcome(rival, exit, task, formula)),
        };
        Ok(outcome.unwrap_or_else(|cause| Outcome::failed(cause + exit.details())))
    }
}
