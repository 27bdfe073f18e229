//! An engine's run, in a process of its own. It gets its order, and gives its outcome, as JSON.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::encoder;
use crate::engine::Task;
use crate::lab::choice::Pick;
use crate::lab::grid::{Origin, Slot};
use crate::lab::results::{Answer, Configuration, Instance};
use crate::lab::stopwatch::survive_large_files;
use crate::support::error::{Error, Result};
use crate::{Board, Counter, ErrorKind, Puzzle, Solver};

/// It is no part of the command line that users see.
pub const ARGUMENT: &str = "--internal-run";

#[derive(Serialize, Deserialize)]
struct Order {
    origin: Origin,
    instance: Instance,
    configuration: Configuration,
    seed: Option<u64>,
    /// The file that an encoder has printed.
    formula: Option<OsString>,
    /// For temporary files.
    folder: OsString,
}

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
    formula: Option<&Path>,
    folder: &Path,
) -> Result<Vec<OsString>> {
    let order = Order {
        origin: slot.subject.origin.clone(),
        instance: slot.subject.instance.clone(),
        configuration: slot.contender.configuration.clone(),
        seed: slot.trial.seed,
        formula: formula.map(OsString::from),
        folder: folder.into(),
    };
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

fn work(order: Order) -> Result<(Outcome, Option<Vec<usize>>)> {
    // A run that is killed leaves its files where the stopwatch removes them.
    let _ = tempfile::env::override_temp_dir(order.folder.as_ref());
    let (instance, configuration) = (order.instance, order.configuration);
    let puzzle = (order.origin).load(instance.variant.parse()?, instance.diagonals)?;
    let formula = order
        .formula
        .map(|path| encoder::read(path.as_ref(), &puzzle));
    let mut solver = Solver::new(puzzle).engine(configuration.engine.parse()?);
    (solver.options.seed, solver.options.formula) =
        (order.seed, formula.transpose()?.map(Arc::new));
    for (column, text) in &configuration.settings {
        if *column != "encoding" || configuration.encoder.is_empty() {
            solver = Pick::apply(solver, column, text)?;
        }
    }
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
    for (column, time) in stats.stages().chain([("busy_seconds", stats.busy_time)]) {
        outcome.note(column, Some(format!("{:.6}", time.as_secs_f64())));
    }
    Ok((outcome, board.map(|board| board.columns().collect())))
}

fn garbled(cause: impl Display) -> Error {
    Error::failed(format!("the engine's process is out of step: {cause}"))
}
