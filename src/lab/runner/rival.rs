//! Reads a rival's answer, and checks each model or board in it.

use std::collections::HashSet;
use std::fs::File;
use std::io::Seek;

use crate::engine::Task;
use crate::lab::results::{Run, Status};
use crate::sat::{Claim, SolverOutput};
use crate::support::error::{Error, Result};
use crate::support::process::Exit;
use crate::support::text::Lines;
use crate::{Board, Counter, Formula, Puzzle};

/// What a rival has printed.
#[derive(Default)]
struct Printed {
    claim: Claim,
    listed: u128,
    solutions: HashSet<Board>,
    /// What is wrong with the first board that is no solution.
    flaw: Option<Error>,
    /// Why its boards could not be read.
    doubt: Option<Error>,
}

pub fn read(
    mut output: File,
    exit: &Exit,
    puzzle: &Puzzle,
    task: Task,
    formula: Option<&Formula>,
) -> Result<Run> {
    if exit.is_cut_off {
        return Err(Error::failed("it printed more than 1 GiB"));
    }
    let mut clauses = 0.0;
    let variables = formula.map(|formula| formula.for_each_clause(|_| clauses += 1.0));
    let formula = formula.zip(variables);

    let unreadable = |cause| Error::io("read the output", cause);
    let (mut printed, mut boards) = (Printed::default(), String::new());
    let claim = &mut printed.claim;
    for line in Lines::new(&output).map_err(unreadable)? {
        let (_, line) = line.map_err(unreadable)?;
        if !claim.read(&line)? && formula.is_none() {
            boards += &line;
        }
        boards.push('\n');
    }

    // A number is the count if it is all the output. Among other lines it could be anything.
    let is_alone = claim.strays == 1 && claim.is_satisfiable.is_none();
    let may_be_board = task == Task::Solve && claim.first_stray.len() == puzzle.size();
    if let (Ok(count), true) = (claim.first_stray.parse(), is_alone && !may_be_board) {
        claim.count.get_or_insert(count);
    } else if let Some((formula, variables)) = formula.filter(|_| !claim.has_partial_models) {
        output.rewind().map_err(unreadable)?;
        let mut models = SolverOutput::new(output, variables)?;
        models.owes_models = false;
        models.try_for_each(|model| model.map(|model| printed.add(formula.decode(&model))))?;
    } else if formula.is_none() && claim.strays > 0 {
        printed.add_boards(&boards, puzzle);
    }
    printed.claim.read_errors(&exit.errors);
    let has_auxiliaries = formula.is_some_and(|(one, variables)| one.has_auxiliaries(variables));
    let mut run = printed.judge(exit, task, has_auxiliaries)?;
    run.counters[Counter::Variables as usize] = variables.map(|count| count as f64);
    run.counters[Counter::Clauses as usize] = variables.and(Some(clauses));
    Ok(run)
}

impl Printed {
    fn add_boards(&mut self, text: &str, puzzle: &Puzzle) {
        let refuse = |fault: crate::Fault| Error::failed(fault.to_string());
        let read = puzzle.read_boards(text.as_bytes());
        for (line, board) in read.iter().flat_map(|listing| listing.boards()).cloned() {
            let board =
                board.and_then(|board| puzzle.check(&board).map(|()| board).map_err(refuse));
            self.add(board.map_err(|cause| cause.at(format_args!("line {line}"))));
        }
        // Text that the reader takes and finds no board in says that there is none.
        if read.is_ok() && self.listed == 0 && self.claim.count.is_none() {
            self.claim.is_satisfiable.get_or_insert(false);
        }
        self.doubt = read.err();
    }

    fn add(&mut self, board: Result<Board>) {
        self.listed += 1;
        self.claim.is_satisfiable.get_or_insert(true);
        match board {
            Ok(board) => drop(self.solutions.insert(board)),
            Err(flaw) => drop(self.flaw.get_or_insert(flaw)),
        }
    }

    fn judge(self, exit: &Exit, task: Task, has_auxiliaries: bool) -> Result<Run> {
        let (claim, solutions) = (&self.claim, self.solutions.len() as u128);
        let is_satisfiable = claim.settle(exit)?;
        if !is_satisfiable && solutions > 0 {
            return Err(Error::failed("it says unsatisfiable, and gives a solution"));
        } else if let Some(flaw) = self.flaw.filter(|_| is_satisfiable) {
            return Ok(Run::failed(Status::Wrong, flaw));
        }

        let counted = |count| Run::solved(count > 0, Some(count));
        let unchecked = |cause: &str| Run {
            message: format!("{cause}, so its answer is not checked").into(),
            ..Run::solved(true, None)
        };
        let count = claim.count.or(claim.is_complete.then_some(self.listed));
        let mut run = match (task, count) {
            (Task::Count, _) if !is_satisfiable => counted(0),
            (Task::Count, None) => {
                let cause = "it printed no whole count; have it count all models";
                return Err(Error::failed(cause));
            }
            (Task::Count, Some(count)) if count == self.listed => counted(solutions),
            (Task::Count, _) if claim.is_estimate => unchecked("its count is an estimate"),
            (Task::Count, _) if has_auxiliaries => {
                unchecked("auxiliary variables may multiply its models")
            }
            (Task::Count, Some(count)) => counted(count),
            _ if is_satisfiable && self.listed == 0 => match self.doubt {
                Some(doubt) => unchecked(&doubt.to_string()),
                None => unchecked("it printed no solution"),
            },
            _ => Run::solved(is_satisfiable, None),
        };
        run.checked = Some(task == Task::Solve && solutions > 0);
        let figure = |name| claim.figures.get(name).copied();
        run.solve_seconds = figure("solve_seconds");
        run.counters = std::array::from_fn(|position| figure(Counter::ALL[position].name()));
        run.counters[Counter::Models as usize] = claim.count.map(|count| count as f64);
        Ok(run)
    }
}
