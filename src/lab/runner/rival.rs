//! A rival's run: the formula that it gets before its clock starts, and the answer that it gives.

use std::fs::File;
use std::path::Path;

use super::worker::Outcome;
use crate::engine::Task;
use crate::lab::choice::Choice;
use crate::lab::grid::Slot;
use crate::lab::results::Answer;
use crate::sat::Claim;
use crate::support::error::{Error, Result};
use crate::support::new_file::cannot_write;
use crate::support::process::Exit;
use crate::support::text::Lines;
use crate::{Encoding, Formula, Puzzle};

#[derive(Clone, Copy)]
pub struct FormulaSize {
    variables: usize,
    clauses: u64,
    has_auxiliaries: bool,
}

/// Each run gets the file afresh, because a rival may have changed it.
pub fn write_formula(path: &Path, puzzle: &Puzzle, slot: Slot<'_>) -> Result<FormulaSize> {
    let encoding = match slot.contender.choices[..] {
        [Choice::Encoding(encoding)] => encoding,
        _ => Encoding::Pairwise,
    };
    let plain = Formula::new(puzzle, encoding)?;
    // This also refuses a formula past the limit on clauses, which could fill the disk.
    let shuffled = plain.clone().shuffled(slot.trial.seed.unwrap_or(0))?;
    let formula = slot.trial.seed.map_or(&plain, |_| &shuffled);
    (File::create(path).and_then(|file| formula.write_dimacs(file)))
        .map_err(|cause| cannot_write(path, cause))?;

    let mut clauses = 0;
    let variables = plain.for_each_clause(|_| clauses += 1);
    Ok(FormulaSize {
        variables,
        clauses,
        has_auxiliaries: variables > plain.cells().len(),
    })
}

pub fn read(
    output: File,
    exit: &Exit,
    task: Task,
    formula: Option<FormulaSize>,
) -> Result<Outcome> {
    let unreadable = |cause| Error::io("read the output", cause);
    let (mut claim, mut strays) = (Claim::default(), Vec::new());
    for line in Lines::new(output).map_err(unreadable)? {
        let (_, line) = line.map_err(unreadable)?;
        if !line.starts_with("v ") && !claim.read(&line)? && strays.len() < 2 {
            strays.push(line);
        }
    }
    // A number is the count if it is all the output. Among other lines it could be anything.
    if let ([only], None, None) = (&strays[..], claim.count, claim.is_satisfiable) {
        claim.count = only.trim().parse().ok();
    }
    let is_satisfiable = claim.settle(exit)?;

    let mut outcome = Outcome::default();
    outcome.note("variables", formula.map(|formula| formula.variables));
    outcome.note("clauses", formula.map(|formula| formula.clauses));
    outcome.note("models", claim.count);
    outcome.answer = Some(match claim.count {
        _ if task == Task::Solve => Answer::Satisfiable(is_satisfiable),
        _ if !is_satisfiable => Answer::Count(0),
        None => {
            return Err(Error::failed(
                "it printed no whole count; have it count all models",
            ));
        }
        Some(_) if formula.is_some_and(|formula| formula.has_auxiliaries) => {
            outcome.message =
                "auxiliary variables may multiply its models, so its count is not checked".into();
            Answer::Satisfiable(true)
        }
        Some(count) => Answer::Count(count),
    });
    Ok(outcome)
}
