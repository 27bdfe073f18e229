//! An engine's run, in a process of its own. It gets its order, and gives its outcome, as JSON.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Task;
use crate::lab::choice::Choice;
use crate::lab::grid::{Origin, Slot};
use crate::lab::results::{Answer, Configuration, Instance};
use crate::support::error::{Error, Result};
use crate::{Counter, Solver};

/// It is no part of the command line that users see.
pub const ARGUMENT: &str = "--internal-run";

/// What an engine or a rival came up with.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub answer: Option<Answer>,
    /// By the names of their columns.
    pub statistics: HashMap<String, String>,
    pub message: String,
}

pub(super) fn command(this_program: &OsStr, slot: Slot<'_>) -> Result<Vec<OsString>> {
    let (subject, configuration) = (slot.subject, &slot.contender.configuration);
    let order = (
        &subject.origin,
        &subject.instance,
        configuration,
        slot.trial.seed,
    );
    let order = serde_json::to_string(&order).map_err(garbled)?;
    Ok(vec![this_program.into(), ARGUMENT.into(), order.into()])
}

/// The whole life of the process.
pub fn serve(order: &str, reply: impl Write) -> Result {
    let (origin, instance, configuration, seed): (Origin, Instance, Configuration, Option<u64>) =
        serde_json::from_str(order).map_err(garbled)?;
    let puzzle = origin.load(instance.variant.parse()?, instance.diagonals)?;
    let mut solver = Solver::new(puzzle).engine(configuration.engine.parse()?);
    for (column, text) in &configuration.settings {
        solver = Choice::apply(solver, column, text)?;
    }
    let solver = seed.into_iter().fold(solver, Solver::seed);
    let (answer, stats) = if configuration.task == Task::Count.name() {
        let (count, stats) = solver.count_with_stats();
        (Answer::Count(count?), stats)
    } else {
        let (board, stats) = solver.solve_with_stats();
        (Answer::Satisfiable(board?.is_some()), stats)
    };

    let mut outcome = Outcome {
        answer: Some(answer),
        ..Outcome::default()
    };
    let seconds = |time: Duration| format!("{:.6}", time.as_secs_f64());
    for &counter in Counter::ALL {
        outcome.note(counter.name(), stats.counter(counter));
    }
    let encode_time = stats.counter(Counter::Clauses).map(|_| stats.encode_time());
    outcome.note("encode_seconds", encode_time.map(seconds));
    outcome.note("solve_seconds", Some(seconds(stats.solve_time())));
    serde_json::to_writer(reply, &outcome).map_err(garbled)
}

impl Outcome {
    pub fn note(&mut self, column: &str, value: Option<impl ToString>) {
        (self.statistics).extend(value.map(|value| (column.to_owned(), value.to_string())));
    }
}

pub(super) fn garbled(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!("the engine's process is out of step: {cause}"))
}
