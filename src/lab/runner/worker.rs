//! An engine's run, in a process of its own. It gets its order, and gives its outcome, as JSON.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::engine::Task;
use crate::lab::choice::Choice;
use crate::lab::grid::{Origin, Slot};
use crate::lab::results::{Answer, Configuration, Instance};
use crate::lab::stopwatch::survive_large_files;
use crate::support::error::{Error, Result};
use crate::{Board, Counter, ErrorKind, Puzzle, Solver};

/// It is no part of the command line that users see.
pub const ARGUMENT: &str = "--internal-run";

/// The last two are the seed, and the folder for temporary files.
type Order = (Origin, Instance, Configuration, Option<u64>, OsString);
/// With the columns of the solution. An error is a failure of the machine, such as a full disk.
type Reply = Result<(Outcome, Option<Vec<usize>>), String>;

/// What an engine or a rival came up with.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub answer: Option<Answer>,
    /// The checker has passed its solution, or has rejected it.
    pub is_checked: bool,
    pub is_wrong: bool,
    /// By the names of their columns.
    pub statistics: HashMap<String, String>,
    pub message: String,
}

impl Outcome {
    pub fn failed(cause: impl Display) -> Self {
        Self {
            message: cause.to_string(),
            ..Self::default()
        }
    }

    pub fn wrong(flaw: impl Display) -> Self {
        Self {
            is_wrong: true,
            ..Self::failed(flaw)
        }
    }

    pub fn note(&mut self, column: &str, value: Option<impl ToString>) {
        (self.statistics).extend(value.map(|value| (column.to_owned(), value.to_string())));
    }
}

pub(super) fn command(
    this_program: &OsStr,
    slot: Slot<'_>,
    folder: &Path,
) -> Result<Vec<OsString>> {
    let (subject, configuration) = (slot.subject, slot.contender.configuration.clone());
    let (origin, instance) = (subject.origin.clone(), subject.instance.clone());
    let order: Order = (
        origin,
        instance,
        configuration,
        slot.trial.seed,
        folder.into(),
    );
    let order = serde_json::to_string(&order).map_err(garbled)?;
    Ok(vec![this_program.into(), ARGUMENT.into(), order.into()])
}

pub(super) fn read(output: File, puzzle: &Puzzle) -> Result<Outcome> {
    let reply: Reply = serde_json::from_reader(BufReader::new(output)).map_err(garbled)?;
    let (outcome, columns) = reply.map_err(|cause| Error::new(ErrorKind::Io, cause))?;
    let board = columns.map(Board::from_columns).transpose()?;
    Ok(match board.map(|board| puzzle.check(&board)) {
        Some(Err(fault)) => Outcome::wrong(fault),
        checked => Outcome {
            is_checked: checked.is_some(),
            ..outcome
        },
    })
}

/// The whole life of the process.
pub fn serve(order: &str, output: impl Write) -> Result {
    survive_large_files();
    let reply: Reply = match work(serde_json::from_str(order).map_err(garbled)?) {
        Err(cause) if cause.kind() == ErrorKind::Io => Err(cause.to_string()),
        done => Ok(done?),
    };
    serde_json::to_writer(BufWriter::new(output), &reply).map_err(garbled)
}

fn work(
    (origin, instance, configuration, seed, folder): Order,
) -> Result<(Outcome, Option<Vec<usize>>)> {
    // A run that is killed leaves its files where the stopwatch removes them.
    let _ = tempfile::env::override_temp_dir(folder.as_ref());
    let puzzle = origin.load(instance.variant.parse()?, instance.diagonals)?;
    let mut solver = Solver::new(puzzle).engine(configuration.engine.parse()?);
    for (column, text) in &configuration.settings {
        solver = Choice::apply(solver, column, text)?;
    }
    let solver = seed.into_iter().fold(solver, Solver::seed);
    let (answer, board, stats) = if configuration.task == Task::Count.name() {
        let (count, stats) = solver.count_with_stats();
        (Answer::Count(count?), None, stats)
    } else {
        let (board, stats) = solver.solve_with_stats();
        let board = board?;
        (Answer::Satisfiable(board.is_some()), board, stats)
    };

    let mut outcome = Outcome {
        answer: Some(answer),
        ..Outcome::default()
    };
    for &counter in Counter::ALL {
        outcome.note(counter.name(), stats.counter(counter));
    }
    let has = |counter| stats.counter(counter).is_some();
    for (column, time, applies) in [
        ("encode_seconds", stats.encode_time, has(Counter::Clauses)),
        ("solve_seconds", stats.solve_time, true),
        (
            "lookahead_seconds",
            stats.lookahead_time,
            has(Counter::RefutedCubes),
        ),
        ("busy_seconds", stats.busy_time, true),
    ] {
        outcome.note(
            column,
            applies.then(|| format!("{:.6}", time.as_secs_f64())),
        );
    }
    Ok((outcome, board.map(|board| board.columns().collect())))
}

fn garbled(cause: impl Display) -> Error {
    Error::failed(format!("the engine's process is out of step: {cause}"))
}
