//! The columns of the results file, in order, each with its value.

use std::collections::HashMap;

use super::{Answer, Configuration, Instance, Run};
use crate::support::text::printable;

/// It changes only if a column changes its meaning or goes away.
pub const FORMAT_VERSION: u64 = 1;
/// A spreadsheet takes a cell that starts with one of these for a formula, or drops that character.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// All that is on record of a run.
pub struct Row<'a> {
    pub instance: &'a Instance,
    pub configuration: &'a Configuration,
    pub run: Run,
    /// By the names of their columns.
    pub statistics: HashMap<String, String>,
    pub message: String,
    pub processor: &'a str,
}

/// Gets the row, and the name of its own column.
type Value = fn(&Row<'_>, &str) -> String;

#[rustfmt::skip]
const COLUMNS: &[(&str, Value)] = &[
    ("puzzle", |row, _| row.instance.puzzle.clone()),
    ("n", |row, _| row.instance.size.to_string()),
    ("variant", |row, _| row.instance.variant.clone()),
    ("diagonals", |row, _| optional(row.instance.diagonals)),
    ("constraints", |row, _| row.instance.constraints.to_string()),
    ("puzzle_hash", |row, _| optional(row.instance.hash.as_ref())),
    ("task", |row, _| row.configuration.task.clone()),
    ("configuration", |row, _| row.configuration.full_name()),
    ("engine", |row, _| row.configuration.engine.clone()),
    ("solver", setting),
    ("solver_command", setting),
    ("encoding", setting),
    ("split", setting),
    ("symmetry", setting),
    ("lookahead", setting),
    ("blocking", setting),
    ("threads", setting),
    ("command", |row, _| row.configuration.command.clone()),
    ("encoder", |row, _| row.configuration.encoder.clone()),
    ("seed", |row, _| optional(row.run.trial.seed)),
    // R would rename a column called `repeat`.
    ("repetition", |row, _| row.run.trial.repeat.to_string()),
    ("time_limit_seconds", |row, _| row.run.limits.seconds.to_string()),
    ("memory_limit_bytes", |row, _| optional(row.run.limits.bytes)),
    ("status", |row, _| row.run.status.name().to_owned()),
    ("satisfiable", |row, _| optional(row.run.answer.map(Answer::is_satisfiable).map(u8::from))),
    ("count", |row, _| optional(row.run.answer.and_then(Answer::count))),
    ("checked", |row, _| optional(row.run.is_checked.map(u8::from))),
    ("wall_seconds", |row, _| seconds(Some(row.run.wall_seconds))),
    ("cpu_seconds", |row, _| seconds(row.run.cpu_seconds)),
    ("peak_memory_bytes", |row, _| optional(row.run.peak_bytes)),
    ("encode_seconds", statistic),
    ("solve_seconds", statistic),
    ("lookahead_seconds", statistic),
    ("busy_seconds", statistic),
    ("variables", statistic),
    ("clauses", statistic),
    ("cubes", statistic),
    ("solver_calls", statistic),
    ("models", statistic),
    ("nodes", statistic),
    ("conflicts", statistic),
    ("decisions", statistic),
    ("propagations", statistic),
    ("refuted_cubes", statistic),
    ("removed_squares", statistic),
    ("message", |row, _| row.message.clone()),
    ("version", |_, _| env!("CARGO_PKG_VERSION").to_owned()),
    ("processor", |row, _| row.processor.to_owned()),
    // It comes last, so a row that has it is whole.
    ("format_version", |_, _| FORMAT_VERSION.to_string()),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COLUMNS.iter().map(|&(name, _)| name)
}

impl Row<'_> {
    pub(super) fn cells(&self) -> impl Iterator<Item = String> {
        (COLUMNS.iter()).map(|(name, value)| guard(&value(self, name)))
    }
}

fn setting(row: &Row<'_>, name: &str) -> String {
    optional(row.configuration.setting(name))
}

fn statistic(row: &Row<'_>, name: &str) -> String {
    optional(row.statistics.get(name))
}

fn seconds(value: Option<f64>) -> String {
    optional(value.map(|seconds| format!("{seconds:.6}")))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Keeps text on one line, and has a spreadsheet take it as text.
fn guard(text: &str) -> String {
    let text = printable(text);
    if text.starts_with(FORMULA_STARTS) {
        format!("'{text}")
    } else {
        text
    }
}

pub fn unguard(cell: &str) -> String {
    // Nearly every cell is plain, and there are millions.
    if cell
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\'')
    {
        return cell.to_owned();
    }
    let guarded = cell.strip_prefix('\'');
    printable((guarded.filter(|text| text.starts_with(FORMULA_STARTS))).unwrap_or(cell))
}
