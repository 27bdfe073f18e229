//! What `check` prints for a formula.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::streams::print;
use crate::puzzle::drawing;
use crate::support::error::{Error, Result};
use crate::{Audit, Evidence, Puzzle, Solver, Square, UserFormula};

type Answer = Result<Option<Evidence>>;

/// Prints each answer once it is known, as the second may take long.
pub fn run(solver: &Solver, formula: &UserFormula, is_json: bool) -> Result {
    let (puzzle, mut printed) = (&solver.puzzle, Ok(()));
    let answers = ask(solver.audit(formula)?, |line, evidence| {
        let board = evidence.map(|one| format!("\n{}", drawing(puzzle.size(), one.queens())));
        if !is_json && printed.is_ok() {
            printed = print(line + &board.unwrap_or_default());
        }
    });
    if is_json {
        printed = print(record(&answers, puzzle));
    }
    match passes(answers)? {
        true => printed,
        false => Err(Error::failed("the formula does not pass")),
    }
}

/// Whether the formula passes, the answers on one line, and the same as JSON.
pub fn summary(solver: &Solver, formula: &UserFormula) -> Result<(bool, String, Value)> {
    let mut lines = Vec::new();
    let answers = ask(solver.audit(formula)?, |line, _| lines.push(line));
    let record = record(&answers, &solver.puzzle);
    Ok((passes(answers)?, lines.join("; "), record))
}

fn ask(mut audit: Audit, mut tell: impl FnMut(String, Option<&Evidence>)) -> [Answer; 2] {
    let mut told = |half: &str, answer: Answer| {
        let words = match &answer {
            Err(_) => "not settled".to_owned(),
            Ok(None) => "no".to_owned(),
            Ok(Some(evidence)) => format!("yes, {evidence}"),
        };
        tell(
            format!("allows too {half}: {words}"),
            answer.iter().flatten().next(),
        );
        answer
    };
    [
        told("much", audit.too_much()),
        told("little", audit.too_little()),
    ]
}

/// One fault is a verdict, even if time ran out on the other question.
fn passes(answers: [Answer; 2]) -> Result<bool> {
    match answers {
        [Ok(Some(_)), _] | [_, Ok(Some(_))] => Ok(false),
        [Err(cause), _] | [_, Err(cause)] => Err(cause),
        _ => Ok(true),
    }
}

fn record(answers: &[Answer; 2], puzzle: &Puzzle) -> Value {
    let shifted = |at: &Square| [at.row(), at.column()].map(|index| index + puzzle.base());
    let mut record = json!({"format": "nqueens-audit", "version": 1});
    for (key, answer) in ["too_much", "too_little"].into_iter().zip(answers) {
        record[format!("allows_{key}")] = json!(answer.as_ref().ok().map(Option::is_some));
        record[key] = json!(answer.iter().flatten().next().map(|evidence| {
            let queens = evidence.queens().iter().map(shifted).collect_vec();
            json!({"queens": queens, "reason": evidence.to_string()})
        }));
    }
    record
}
