//! Makes one run of the grid: builds its command, has it measured, and checks its answer.

mod inputs;
mod rival;
pub mod worker;

use std::env;
use std::ffi::OsString;

use super::choice::Choice;
use super::grid::{Entrant, Plan, Slot};
use super::program::Input;
use super::results::{Figure, Row, Run, Status};
use super::stopwatch::{Meanwhile, PROCESSOR, Reading, Stopwatch};
use crate::support::error::{Error, Result};
use crate::{Encoding, Puzzle};
use inputs::Given;
use rival::Printed;
use worker::Outcome;

/// The last words of Rust, C++, Java and Python programs that the system refused memory.
const ALLOCATION_FAILURES: [&str; 3] = ["memory allocation of", "bad_alloc", "MemoryError"];

pub struct Runner<'a> {
    plan: &'a Plan,
    this_program: OsString,
    stopwatch: Stopwatch,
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
        let folder = &self.stopwatch.folder;
        let (words, formula) = match slot.contender.entrant {
            Entrant::Engine(_) => (worker::command(&self.this_program, slot, folder)?, None),
            Entrant::Rival(rival) => {
                let encoding = match slot.contender.choices[..] {
                    [Choice::Encoding(encoding)] => encoding,
                    _ => Encoding::Pairwise,
                };
                let write = || inputs::write_formula(&puzzle, encoding, seed, folder);
                let formula = rival.takes(Input::Formula).then(write).transpose()?;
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
        let (output, task, formula) = (
            self.stopwatch.output()?,
            self.plan.task,
            prepared.formula.as_ref(),
        );
        let outcome = match prepared.slot.contender.entrant {
            Entrant::Engine(_) if exit.code == Some(0) => {
                return worker::read(output, &prepared.puzzle);
            }
            Entrant::Engine(_) => Err(Error::failed("it failed")),
            Entrant::Rival(_) if exit.is_cut_off => {
                Err(Error::failed("it printed more than 1 GiB"))
            }
            Entrant::Rival(rival) => match formula {
                Some(formula) => Printed::models(output, formula),
                None => Printed::boards(output, &prepared.puzzle, task),
            }
            .and_then(|printed| printed.outcome(rival, exit, task, formula)),
        };
        Ok(outcome.unwrap_or_else(|cause| Outcome::failed(cause + exit.details())))
    }
}
