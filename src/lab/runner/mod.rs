//! Makes one run of the grid: writes its files, has it measured, and checks its answer.

mod formula;
mod rival;
pub mod worker;

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;

use super::grid::{Entrant, Plan, Slot};
use super::program::FORMULA_FILE;
use super::results::{FORMAT_VERSION, Row, Run, Status};
use super::stopwatch::{Meanwhile, PROCESSOR, Stopwatch};
use crate::Formula;
use crate::support::error::{Error, Result};
use crate::support::process::Exit;

/// The last words of Rust, C++, Java and Python programs that the system refused memory.
const ALLOCATION_FAILURES: [&str; 3] = ["memory allocation of", "bad_alloc", "MemoryError"];

pub struct Runner<'a> {
    plan: &'a Plan,
    this_program: OsString,
    stopwatch: Stopwatch,
    /// By the encoder's name.
    latest: HashMap<String, formula::Latest>,
}

impl<'a> Runner<'a> {
    pub fn start(plan: &'a Plan) -> Result<Self> {
        let lost = |cause| Error::io("find this program", cause);
        let this_program = env::current_exe().map_err(lost)?.into_os_string();
        Ok(Self {
            plan,
            stopwatch: Stopwatch::start(&this_program)?,
            this_program,
            latest: HashMap::new(),
        })
    }

    /// A run that fails is a result like any other. An error is not the contender's fault.
    pub fn row(&mut self, slot: Slot<'_>, meanwhile: Meanwhile<'_>) -> Result<Row> {
        meanwhile()?;
        let mut run = self.run(slot, meanwhile)?;
        (run.trial, run.limits) = (slot.trial, self.plan.limits);
        Ok(Row {
            instance: slot.subject.instance.clone(),
            configuration: slot.contender.configuration.clone(),
            run,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            processor: PROCESSOR.clone(),
            format_version: FORMAT_VERSION,
        })
    }

    fn run(&mut self, slot: Slot<'_>, meanwhile: Meanwhile<'_>) -> Result<Run> {
        let (puzzle, seed, contender) = (slot.subject.load()?, slot.trial.seed, slot.contender);
        let is_rival = matches!(contender.entrant, Entrant::Rival(_));
        let encoding = contender.configuration.setting("encoding");
        let formula = match (&contender.encoder, encoding) {
            (Some(encoder), _) => match self.encoded(encoder, slot, &puzzle, meanwhile)? {
                Ok(theirs) => Some(Formula::theirs(&theirs, &puzzle)?),
                Err(flaw) => return Ok(Run::failed(Status::Wrong, flaw)),
            },
            (None, Some(ours)) if is_rival => Some(Formula::new(&puzzle, ours.parse()?)?),
            _ => None,
        };
        let (folder, task, limits) = (&self.stopwatch.folder, self.plan.task, self.plan.limits);
        // An engine shuffles the formula itself.
        if let Some(formula) = &formula {
            let seed = seed.filter(|_| is_rival);
            formula::write(formula, seed, &folder.join(FORMULA_FILE))?;
        }
        let words = match contender.entrant {
            Entrant::Engine(_) => worker::words(&self.this_program, slot, folder)?,
            Entrant::Rival(rival) => rival.words(&puzzle, seed.unwrap_or(0), folder)?,
        };

        let (exit, output) = self.stopwatch.measure(&words, limits, meanwhile)?;
        let run = match limits.exceeded_by(exit.wall_seconds, exit.peak_bytes) {
            Some(status) => Run::failed(status, ""),
            None if is_rival => rival::read(output, &exit, &puzzle, task, formula.as_ref())
                .unwrap_or_else(|cause| failure(cause, &exit)),
            None if exit.code == Some(0) => worker::read(output, &puzzle)?,
            None => failure(Error::failed("it failed"), &exit),
        };
        Ok(Run {
            wall_seconds: exit.wall_seconds,
            cpu_seconds: exit.cpu_seconds,
            peak_memory_bytes: exit.peak_bytes.map(|bytes| bytes as f64),
            ..run
        })
    }
}

fn failure(cause: Error, exit: &Exit) -> Run {
    let has_said = |text| exit.errors.contains(text);
    match ALLOCATION_FAILURES.into_iter().any(has_said) {
        true => Run::failed(Status::OutOfMemory, cause + exit.details()),
        false => Run::failed(Status::Error, cause + exit.details()),
    }
}
