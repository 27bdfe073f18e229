//! What `check` prints for a formula.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::args::PuzzleArgs;
use crate::cli::streams::print;
use crate::puzzle::{Square, drawing};
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::user_cnf::UserCnf;
use crate::verify::audit::Audit;

/// A placement, and what is wrong with the formula's view of it.
type Evidence = Option<(Vec<Square>, String)>;

pub fn run(solver: &Solver, formula: &UserCnf, args: &PuzzleArgs, is_json: bool) -> Result {
    let (size, base) = (solver.puzzle.size(), args.base());
    let shifted = |at: &Square| [at.row + base, at.column + base];
    let mut audit = Audit::new(solver, formula);
    let mut record = json!({"format": "nqueens-audit", "version": 1});
    // Each half is printed once it is settled, as the second may never end.
    let mut tell = |half: &str, found: &Result<Evidence>| {
        if is_json {
            let (key, settled) = (format!("too_{half}"), found.as_ref().ok());
            record[format!("allows_{key}")] = json!(settled.map(Option::is_some));
            record[key] = settled.and_then(Option::as_ref).map_or(Value::Null, |(queens, reason)| {
                json!({"queens": queens.iter().map(shifted).collect_vec(), "reason": reason})
            });
            return Ok(());
        }
        let answer = match found {
            Err(_) => "not settled".to_owned(),
            Ok(None) => "no".to_owned(),
            Ok(Some((queens, reason))) => format!("yes, {reason}\n{}", drawing(size, queens)),
        };
        print(format_args!("allows too {half}: {answer}"))
    };
    let too_much = audit
        .too_much()
        .map(|found| found.map(|(queens, fault)| (queens, format!("in this model {fault}"))));
    let printed = tell("much", &too_much);
    let too_little = audit.too_little().map(|found| {
        found.map(|board| {
            let culprit = match formula.clause_against(&board) {
                Some(clause) => format!("the clause `{}`", clause.iter().chain(&[0]).format(" ")),
                None => "it".to_owned(),
            };
            (
                board.queens().collect(),
                format!("{culprit} rules out this solution"),
            )
        })
    });
    let printed = printed.and(tell("little", &too_little));
    let printed = printed.and_then(|()| if is_json { print(&record) } else { Ok(()) });
    match (too_much, too_little) {
        (_, Ok(Some(_))) => Err(Error::failed(format!(
            "the formula does not pass; if the square r,c is not its variable r*{size} + c + 1, \
             with r and c from 0, --cells says what is"
        ))),
        (Ok(Some(_)), _) => Err(Error::failed("the formula does not pass")),
        (Err(stop), _) | (_, Err(stop)) => Err(stop),
        _ => printed,
    }
}
