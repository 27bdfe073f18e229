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
use super::results::{FORMAT_VERSION, Row, Run, Status};
use super::stopwatch::{Meanwhile, PROCESSOR, Stopwatch, TOO_MUCH_OUTPUT};
use crate::run::Choice;
use crate::support::error::{Error, Result};
use crate::support::process::Exit;
use crate::{Counter, Puzzle};
use inputs::Given;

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
    pub fn run(&mut self, prepared: &Prepared<'_>, meanwhile: Meanwhile<'_>) -> Result<Row> {
        let (slot, limits) = (prepared.slot, self.plan.limits);
        let exit = self.stopwatch.measure(&prepared.words, limits, meanwhile)?;
        let mut run = match limits.exceeded_by(exit.wall_seconds, exit.peak_bytes) {
            Some(status) => Run::failed(status, ""),
            None => self.read(prepared, &exit)?,
        };
        if let Some(formula) = prepared.formula.as_ref().filter(|_| run.is_solved()) {
            run.set_counter(Counter::Variables, Some(formula.variables as f64));
            run.set_counter(Counter::Clauses, Some(formula.clauses as f64));
        }
        Ok(Row {
            instance: slot.subject.instance.clone(),
            configuration: slot.contender.configuration.clone(),
            run: Run {
                trial: slot.trial,
                limits,
                wall_seconds: exit.wall_seconds,
                cpu_seconds: exit.cpu_seconds.into(),
                peak_memory_bytes: exit.peak_bytes.map(|bytes| bytes as f64).into(),
                ..run
            },
            version: env!("CARGO_PKG_VERSION").to_owned(),
            processor: PROCESSOR.clone(),
            format_version: FORMAT_VERSION,
        })
    }

    fn read(&self, prepared: &Prepared<'_>, exit: &Exit) -> Result<Run> {
        let output = File::open(self.stopwatch.output());
        let output = output.map_err(|cause| Error::io("read a run's output", cause))?;
        let (puzzle, formula) = (&prepared.puzzle, prepared.formula.as_ref());
        let run = match prepared.slot.contender.entrant {
            Entrant::Engine(_) if exit.code == Some(0) => return worker::read(output, puzzle),
            Entrant::Engine(_) => Err(Error::failed("it failed")),
            Entrant::Rival(_) if exit.is_cut_off => Err(Error::failed(TOO_MUCH_OUTPUT)),
            Entrant::Rival(_) => rival::read(output, exit, puzzle, self.plan.task, formula),
        };
        let has_said = |text| exit.errors.contains(text);
        let status = match ALLOCATION_FAILURES.into_iter().any(has_said) {
            true => Status::OutOfMemory,
            false => Status::Error,
        };
        Ok(run.unwrap_or_else(|cause| Run::failed(status, cause + exit.details())))
    }
}
