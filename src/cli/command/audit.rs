//! What `check` prints for a formula.

use serde_json::{Value, json};

use crate::cli::streams::print;
use crate::puzzle::drawing;
use crate::support::error::{Error, Result};
use crate::{Audit, Evidence, Solver, Square, UserFormula};

type Question = fn(&mut Audit) -> Result<Option<Evidence>>;
const QUESTIONS: [(&str, Question); 2] = [("much", Audit::too_much), ("little", Audit::too_little)];

/// Prints each answer once it is known, as the second may take long.
pub fn run(solver: &Solver, formula: &UserFormula, is_json: bool) -> Result {
    let (size, mut printed) = (solver.puzzle.size(), Ok(()));
    let (passes, record) = ask(solver, formula, |line, evidence| {
        let board = evidence.map(|one| format!("\n{}", drawing(size, one.queens())));
        if !is_json && printed.is_ok() {
            printed = print(line + &board.unwrap_or_default());
        }
    })?;
    if is_json {
        printed = print(record);
    }
    match passes? {
        true => printed,
        false => Err(Error::failed("the formula does not pass")),
    }
}

/// Whether the formula passes, the answers on one line, and the same as JSON.
pub fn summary(solver: &Solver, formula: &UserFormula) -> Result<(bool, String, Value)> {
    let mut lines = Vec::new();
    let (passes, record) = ask(solver, formula, |line, _| lines.push(line))?;
    Ok((passes?, lines.join("; "), record))
}

fn ask(
    solver: &Solver,
    formula: &UserFormula,
    mut tell: impl FnMut(String, Option<&Evidence>),
) -> Result<(Result<bool>, Value)> {
    let shifted = |at: &Square| [at.row(), at.column()].map(|index| index + solver.puzzle.base());
    let (mut audit, mut passes) = (solver.audit(formula)?, Ok(true));
    let mut record = json!({"format": "nqueens-audit", "version": 1});
    for (half, question) in QUESTIONS {
        let answer = question(&mut audit);
        let evidence = answer.iter().flatten().next();
        record[format!("allows_too_{half}")] = json!(answer.is_ok().then_some(evidence.is_some()));
        record[format!("too_{half}")] = json!(evidence.map(|one| {
            let queens = Value::from_iter(one.queens().iter().map(shifted));
            json!({"queens": queens, "reason": one.to_string()})
        }));
        let unfaulted = if answer.is_ok() { "no" } else { "not settled" };
        let words = evidence.map_or(unfaulted.to_owned(), |one| format!("yes, {one}"));
        tell(format!("allows too {half}: {words}"), evidence);
        // One fault is a verdict, even if time ran out on the other question.
        passes = match (passes, answer) {
            (Ok(false), _) | (_, Ok(Some(_))) => Ok(false),
            (earlier, answer) => answer.and(earlier),
        };
    }
    Ok((passes, record))
}
