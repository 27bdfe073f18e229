//! Makes one run of the grid: builds its command, has it measured, and reads its answer.

mod answer;
mod formula_file;

use std::env;
use std::ffi::OsString;

use super::grid::{Slot, Task};
use super::results::{Finished, Limits, Measurement, Status};
use super::stopwatch::{Reading, Stopwatch};
use crate::support::error::{Error, Result};

/// The last words of Rust and C++ programs that the system refused memory.
const ALLOCATION_FAILURES: [&str; 2] = ["memory allocation of", "bad_alloc"];

pub struct Runner {
    task: Task,
    limits: Limits,
    this_program: OsString,
    stopwatch: Stopwatch,
}

impl Runner {
    pub fn start(task: Task, limits: Limits) -> Result<Self> {
        let lost = |cause| Error::failed(format!("cannot find this program: {cause}"));
        Ok(Self {
            task,
            limits,
            this_program: env::current_exe().map_err(lost)?.into(),
            stopwatch: Stopwatch::start()?,
        })
    }

    /// A run that fails is a result like any other. An error here ends the experiment.
    pub fn run(&mut self, slot: Slot<'_>, meanwhile: &dyn Fn() -> Result) -> Result<Finished> {
        let failed = |message| Finished {
            message,
            ..Finished::default()
        };
        let rival = slot.contender.rival.as_ref();
        let path = self.stopwatch.folder.join("formula.cnf");
        let formula = rival
            .filter(|rival| rival.reads_formula())
            .map(|_| formula_file::write(&path, slot));
        let formula = match formula.transpose() {
            Ok(size) => size,
            Err(failure) => return Ok(failed(crate::cli::with_flags(&failure))),
        };
        let words = match rival {
            Some(rival) => rival.words(slot.subject.instance.size, &path),
            None => self.engine_words(slot),
        };
        let reading = match self.stopwatch.measure(&words, self.limits, meanwhile)? {
            Ok(reading) => reading,
            Err(cause) => return Ok(failed(format!("cannot run {:?}: {cause}", words[0]))),
        };
        let mut finished = Finished::default();
        let answer = match rival {
            Some(_) => answer::of_rival(&reading, self.task, formula, &mut finished),
            None => answer::of_engine(&reading, self.task, &mut finished),
        };
        let (status, answer) = match (reading.exceeded, answer) {
            (Some(status), _) => (status, None),
            (None, Ok(answer)) => (Status::Solved, Some(answer)),
            (None, Err(cause)) => {
                finished.message = cause;
                (status_of_failure(&reading), None)
            }
        };
        let solve_seconds = finished.statistics.get("solve_seconds");
        finished.measurement = Measurement {
            status,
            answer,
            wall_seconds: reading.wall_seconds,
            cpu_seconds: reading.cpu_seconds,
            solve_seconds: solve_seconds.and_then(|text| text.parse().ok()),
            peak_bytes: reading.peak_bytes,
        };
        Ok(finished)
    }

    fn engine_words(&self, slot: Slot<'_>) -> Vec<OsString> {
        let (instance, configuration) = (&slot.subject.instance, &slot.contender.configuration);
        let mut options = vec![
            format!("--engine={}", configuration.engine),
            format!("--variant={}", instance.variant),
            "--stats".to_owned(),
            "--quiet".to_owned(),
        ];
        options.extend(
            configuration
                .options()
                .map(|(name, value)| format!("--{name}={value}")),
        );
        options.extend(
            instance
                .diagonals
                .map(|count| format!("--diagonals={count}")),
        );
        options.extend(slot.trial.seed.map(|seed| format!("--seed={seed}")));
        options.extend((self.task == Task::Solve).then(|| "--format=columns".to_owned()));
        let command = [
            self.this_program.clone(),
            self.task.name().into(),
            slot.subject.argument.clone().into(),
        ];
        command
            .into_iter()
            .chain(options.into_iter().map(OsString::from))
            .collect()
    }
}

fn status_of_failure(reading: &Reading) -> Status {
    let is_about_memory =
        |line: &String| ALLOCATION_FAILURES.iter().any(|text| line.contains(text));
    if reading.errors.iter().any(is_about_memory) {
        Status::OutOfMemory
    } else {
        Status::Error
    }
}
