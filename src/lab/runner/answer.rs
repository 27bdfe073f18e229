//! Reads the answer in what a run printed. An error says why there is none.

use super::formula_file::FormulaSize;
use crate::lab::grid::Task;
use crate::lab::results::{Answer, Finished, printable};
use crate::lab::stopwatch::Reading;

/// How solvers start the line that has their count. Each is in lower case, with single spaces.
const COUNT_PREFIXES: [&str; 5] = [
    "c models :",        // clasp
    "models :",          // clingo
    "s solutions",       // picosat --all
    "s mc",              // the model counting competition of 2020
    "c s exact arb int", // and of later years
];

pub fn of_engine(reading: &Reading, task: Task, finished: &mut Finished) -> Result<Answer, String> {
    if reading.exit_code != Some(0) {
        return Err(complaint(reading, "it failed"));
    }
    let statistics = reading
        .errors
        .iter()
        .filter_map(|line| line.split_once(": "));
    (finished.statistics).extend(statistics.map(|(name, value)| (name.into(), value.into())));
    match task {
        Task::Solve => Ok(Answer::Satisfiable(!reading.output.is_empty())),
        Task::Count => (bare_number(&reading.output).map(Answer::Count))
            .ok_or_else(|| complaint(reading, "it printed no count")),
    }
}

pub fn of_rival(
    reading: &Reading,
    task: Task,
    formula: Option<FormulaSize>,
    finished: &mut Finished,
) -> Result<Answer, String> {
    let mut record = |name: &str, value: String| finished.statistics.insert(name.into(), value);
    if let Some(formula) = formula {
        record("variables", formula.variables.to_string());
        record("clauses", formula.clauses.to_string());
    }
    // The conventions: 10 is satisfiable and 20 is not. clasp adds them up, and some solvers say 0.
    let by_exit_code = match reading.exit_code {
        Some(0) => None,
        Some(10 | 30) => Some(true),
        Some(20) => Some(false),
        _ => return Err(complaint(reading, "it failed")),
    };
    if reading
        .output
        .iter()
        .any(|line| matches!(line.as_str(), "s UNKNOWN" | "UNKNOWN"))
    {
        return Err(complaint(reading, "it gave up"));
    }
    let printed = reading.output.iter().rev().find_map(|line| verdict(line));
    let models = models(&reading.output);
    let by_models = models.map(|models| models > 0);
    if printed
        .zip(by_models)
        .is_some_and(|(one, other)| one != other)
    {
        return Err("its verdict does not fit its count".to_owned());
    }
    let is_satisfiable = (printed.or(by_models).or(by_exit_code))
        .ok_or_else(|| complaint(reading, "it printed no verdict and no count"))?;
    if let Some(models) = models {
        record("models", models.to_string());
    }
    match (task, models) {
        (Task::Solve, _) => Ok(Answer::Satisfiable(is_satisfiable)),
        (Task::Count, _) if !is_satisfiable => Ok(Answer::Count(0)),
        (Task::Count, None) => Err(
            "it printed no whole count; have it count all models, or use --task solve".to_owned(),
        ),
        (Task::Count, Some(_)) if formula.is_some_and(|formula| formula.has_auxiliaries) => {
            finished.message =
                "auxiliary variables may multiply its models, so its count is not checked".into();
            Ok(Answer::Satisfiable(true))
        }
        (Task::Count, Some(models)) => Ok(Answer::Count(models)),
    }
}

fn verdict(line: &str) -> Option<bool> {
    match line.strip_prefix("s ").unwrap_or(line).trim() {
        "SATISFIABLE" | "SAT" => Some(true),
        "UNSATISFIABLE" | "UNSAT" => Some(false),
        _ => None,
    }
}

/// clasp writes a partial count as `1+`, which is no number and so no count.
fn models(output: &[String]) -> Option<u128> {
    let labelled = output.iter().rev().find_map(|line| {
        let line = line
            .to_lowercase()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let mut rests = COUNT_PREFIXES
            .iter()
            .filter_map(|prefix| line.strip_prefix(prefix));
        rests.next().map(|rest| rest.trim().parse().ok())
    });
    labelled.unwrap_or_else(|| bare_number(output))
}

/// The number, if that is all the output. Among other lines it could be anything.
fn bare_number(output: &[String]) -> Option<u128> {
    let mut lines = output.iter().filter(|line| !line.is_empty());
    lines
        .next()
        .filter(|_| lines.next().is_none())?
        .parse()
        .ok()
}

fn complaint(reading: &Reading, what: &str) -> String {
    let last_words = reading.errors.iter().rfind(|line| !line.is_empty());
    let said =
        last_words.map(|line| format!(": {}", printable(line.trim_start_matches("error: "))));
    format!("{what} ({}){}", reading.ending, said.unwrap_or_default())
}
