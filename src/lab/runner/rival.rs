//! Reads a rival's answer, and checks each model or board in it.

use std::collections::HashSet;
use std::fs::File;

use super::inputs::Given;
use super::worker::Outcome;
use crate::engine::Task;
use crate::format::boards::read_boards;
use crate::lab::program::Program;
use crate::lab::results::Answer;
use crate::sat::{Claim, SolverOutput};
use crate::support::error::{Error, Result};
use crate::support::process::Exit;
use crate::support::text::Lines;
use crate::{Board, Puzzle};

/// What a rival has printed.
#[derive(Default)]
pub struct Printed {
    claim: Claim,
    listed: u128,
    solutions: HashSet<Board>,
    /// What is wrong with the first board that is no solution.
    flaw: Option<Error>,
    /// Why its boards could not be read.
    doubt: Option<Error>,
}

impl Printed {
    pub fn models(output: File, formula: &Given) -> Result<Self> {
        let (mut models, mut printed) = (
            SolverOutput::new(output, formula.variables)?,
            Self::default(),
        );
        models.owes_models = false;
        for model in models.by_ref() {
            printed.add((formula.decode)(&model?));
        }
        printed.claim = models.claim;
        printed.claim.count = printed.claim.count.or(printed.lone_number());
        Ok(printed)
    }

    pub fn boards(output: File, puzzle: &Puzzle, task: Task) -> Result<Self> {
        let unreadable = |cause| Error::io("read the output", cause);
        let (mut printed, mut rest) = (Self::default(), String::new());
        for line in Lines::new(output).map_err(unreadable)? {
            let (_, line) = line.map_err(unreadable)?;
            rest.extend([
                if printed.claim.read(&line)? {
                    ""
                } else {
                    &line
                },
                "\n",
            ]);
        }
        let may_be_board = task == Task::Solve && printed.claim.first_stray.len() == puzzle.size();
        if let Some(count) = printed.lone_number().filter(|_| !may_be_board) {
            printed.claim.count.get_or_insert(count);
        } else if printed.claim.strays > 0 {
            let refuse = |fault: crate::Fault| Error::failed(fault.to_string());
            let read = read_boards(rest.as_bytes(), puzzle.size(), false, |entry| {
                let board = (entry.board)
                    .and_then(|board| puzzle.check(&board).map(|()| board).map_err(refuse));
                printed.add(board.map_err(|cause| cause.at(format_args!("line {}", entry.line))));
                Ok(())
            });
            // Text that the reader takes and finds no board in says that there is none.
            if read.is_ok() && printed.listed == 0 && printed.claim.count.is_none() {
                printed.claim.is_satisfiable.get_or_insert(false);
            }
            printed.doubt = read.err();
        }
        Ok(printed)
    }

    /// A number is the count if it is all the output. Among other lines it could be anything.
    fn lone_number(&self) -> Option<u128> {
        let is_alone = self.claim.strays == 1 && self.claim.is_satisfiable.is_none();
        self.claim.first_stray.parse().ok().filter(|_| is_alone)
    }

    fn add(&mut self, board: Result<Board>) {
        self.listed += 1;
        match board {
            Ok(board) => drop(self.solutions.insert(board)),
            Err(flaw) => drop(self.flaw.get_or_insert(flaw)),
        }
    }

    pub fn outcome(
        mut self,
        rival: &Program,
        exit: &Exit,
        task: Task,
        formula: Option<&Given>,
    ) -> Result<Outcome> {
        if self.listed > 0 {
            self.claim.is_satisfiable.get_or_insert(true);
        }
        let is_satisfiable = self.claim.settle(exit)?;
        if !is_satisfiable && !self.solutions.is_empty() {
            return Err(Error::failed("it says unsatisfiable, and gives a solution"));
        } else if let Some(flaw) = self.flaw.take().filter(|_| is_satisfiable) {
            return Ok(Outcome::wrong(flaw));
        }

        let mut outcome = Outcome::default();
        outcome.note("variables", formula.map(|formula| formula.variables));
        outcome.note("clauses", formula.map(|formula| formula.clauses));
        outcome.note("models", self.claim.count);
        let mut on_errors = Claim::default();
        (exit.errors.lines()).for_each(|line| drop(on_errors.read(line)));
        for (name, value) in on_errors.figures.iter().chain(&self.claim.figures) {
            outcome.note(name, Some(value));
        }

        let count = self
            .claim
            .count
            .or(self.claim.is_complete.then_some(self.listed));
        let is_estimate = self.claim.is_estimate || rival.command.text.contains("approxmc");
        let has_auxiliaries = formula.is_some_and(|formula| formula.has_auxiliaries);
        let unchecked = |cause: &str| {
            (
                Answer::Satisfiable(true),
                format!("{cause}, so its answer is not checked"),
            )
        };
        let (answer, message) = match (task, count) {
            (Task::Count, _) if !is_satisfiable => (Answer::Count(0), String::new()),
            (Task::Count, None) => {
                return Err(Error::failed(
                    "it printed no whole count; have it count all models",
                ));
            }
            (Task::Count, Some(count)) if count == self.listed => {
                (Answer::Count(self.solutions.len() as u128), String::new())
            }
            (Task::Count, _) if is_estimate => unchecked("its count is an estimate"),
            (Task::Count, _) if has_auxiliaries => {
                unchecked("auxiliary variables may multiply its models")
            }
            (Task::Count, Some(count)) => (Answer::Count(count), String::new()),
            _ if is_satisfiable && self.listed == 0 => unchecked(
                &self
                    .doubt
                    .map_or("it printed no solution".into(), |cause| cause.to_string()),
            ),
            _ => (Answer::Satisfiable(is_satisfiable), String::new()),
        };
        Ok(Outcome {
            answer: Some(answer),
            message,
            is_checked: task == Task::Solve && !self.solutions.is_empty(),
            ..outcome
        })
    }
}
