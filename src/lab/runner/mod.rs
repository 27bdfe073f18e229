//! Makes one run of the grid: builds its command, has it measured, and reads its answer.

mod rival;
pub mod worker;

use std::env;
use std::ffi::OsString;
use std::io::BufReader;

use super::grid::{Entrant, Plan, Slot};
use super::results::{Row, Run, Status};
use super::stopwatch::{PROCESSOR, Reading, Stopwatch};
use crate::support::error::{Error, Result};
use worker::Outcome;

/// The last words of Rust, C++, Java and Python programs that the system refused memory.
const ALLOCATION_FAILURES: [&str; 3] = ["memory allocation of", "bad_alloc", "MemoryError"];

pub struct Runner<'a> {
    plan: &'a Plan,
    this_program: OsString,
    stopwatch: Stopwatch,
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

    /// A run that fails is a result like any other. An error here ends the experiment.
    pub fn run<'s>(&mut self, slot: Slot<'s>, meanwhile: &dyn Fn() -> Result) -> Result<Row<'s>> {
        let (Reading { exit, exceeded }, outcome) = self.attempt(slot, meanwhile)?;
        let has_said = |text| exit.errors.contains(text);
        let status = match (exceeded, &outcome) {
            (Some(status), _) => status,
            (None, Ok(_)) => Status::Solved,
            (None, Err(_)) if ALLOCATION_FAILURES.into_iter().any(has_said) => Status::OutOfMemory,
            (None, Err(_)) => Status::Error,
        };
        let outcome = match outcome {
            _ if exceeded.is_some() => Outcome::default(),
            Ok(outcome) => outcome,
            Err(cause) => Outcome {
                message: cause.to_string(),
                ..Outcome::default()
            },
        };
        let solve_seconds = outcome.statistics.get("solve_seconds");
        let run = Run {
            trial: slot.trial,
            limits: self.plan.limits,
            status,
            answer: outcome.answer,
            wall_seconds: exit.wall_seconds,
            cpu_seconds: exit.cpu_seconds,
            solve_seconds: solve_seconds.and_then(|text| text.parse().ok()),
            peak_bytes: exit.peak_bytes,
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

    /// The inner error is the run's own.
    fn attempt(
        &mut self,
        slot: Slot<'_>,
        meanwhile: &dyn Fn() -> Result,
    ) -> Result<(Reading, Result<Outcome>)> {
        let (subject, path) = (slot.subject, self.stopwatch.folder.join("formula.cnf"));
        let mut formula = None;
        let words = match slot.contender.entrant {
            Entrant::Engine(_) => worker::command(&self.this_program, slot)?,
            Entrant::Rival(rival) => {
                if rival.reads_formula() {
                    let puzzle =
                        (subject.origin).load(self.plan.variant, subject.instance.diagonals);
                    match puzzle.and_then(|puzzle| rival::write_formula(&path, &puzzle, slot)) {
                        Ok(size) => formula = Some(size),
                        Err(cause) => return Ok((Reading::default(), Err(cause))),
                    }
                }
                rival.words(subject.instance.size, &path)
            }
        };
        let attempt = (self.stopwatch).measure(&words, self.plan.limits, meanwhile)?;
        let reading = match attempt {
            Ok(reading) => reading,
            Err(cause) => return Ok((Reading::default(), Err(Error::failed(cause)))),
        };
        let (exit, output) = (&reading.exit, self.stopwatch.output()?);
        let outcome = match slot.contender.entrant {
            Entrant::Rival(_) => rival::read(output, exit, self.plan.task, formula),
            Entrant::Engine(_) if exit.code != Some(0) => Err(Error::failed("it failed")),
            Entrant::Engine(_) => {
                serde_json::from_reader(BufReader::new(output)).map_err(worker::garbled)
            }
        };
        let outcome = outcome.map_err(|cause| cause + exit.details());
        Ok((reading, outcome))
    }
}
