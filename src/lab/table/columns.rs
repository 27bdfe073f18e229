//! The columns that people read. One that says nothing about the rows at hand is left out.

use itertools::Itertools;

use super::row::Row;
use crate::lab::measure::Measure;

/// Marks a ratio that leaves out some puzzles.
pub const PARTIAL: &str = "*";

pub struct Column {
    pub heading: &'static str,
    pub is_text: bool,
    pub cells: Vec<String>,
}

type Cell = fn(&Row<'_>) -> Option<String>;

pub fn of(rows: &[Row<'_>]) -> Vec<Column> {
    let any = |holds: fn(&Row<'_>) -> bool| rows.iter().any(holds);
    let has_variants = !rows.iter().map(|row| row.variant).all_equal();
    let has_rivals = !rows.iter().map(|row| &row.configuration).all_equal();
    let has_sums = any(|row| row.puzzles > 1);
    let has_unsolved = any(|row| row.solved < row.runs);
    let has_shares = any(|row| (1..row.answered).contains(&row.satisfiable));

    #[rustfmt::skip]
    let all: [(&str, bool, Cell); 18] = [
        ("variant", has_variants, |row| Some(row.variant.into())),
        ("puzzle", true, |row| row.puzzle.clone()),
        ("n", true, |row| Some(row.n?.to_string())),
        ("m", true, |row| Some(row.m?.to_string())),
        ("puzzles", true, |row| row.verdict.map(String::from)),
        ("configuration", true, |row| Some(row.configuration.clone())),
        ("solved", has_unsolved || any(|row| row.runs > 1), |row| Some(format!("{}/{}", row.solved, row.runs))),
        ("answer", !has_sums, answer),
        ("satisfiable", has_sums && any(|row| row.verdict.is_none()), |row| (row.answered > 0).then(|| format!("{}/{}", row.satisfiable, row.answered))),
        ("share CI", has_shares, |row| Some(format!("[{:.0}%,{:.0}%]", 100.0 * row.share_low?, 100.0 * row.share_high?))),
        ("median", true, |row| figure(row, row.median).or(Some(row.median_status.to_string()))),
        ("IQR", true, |row| figure(row, row.iqr)),
        ("total", has_sums, |row| figure(row, row.total)),
        ("PAR-2", has_unsolved, |row| row.par2.map(rounded)),
        ("ratio", has_rivals, |row| Some(rounded(row.ratio?) + if row.ratio_is_partial { PARTIAL } else { "" })),
        ("ratio CI", true, |row| Some(format!("[{},{}]", rounded(row.ratio_low?), rounded(row.ratio_high?)))),
        ("MiB", any(|row| row.measure != Measure::Memory), |row| Some(format!("{:.1}", row.peak_mebibytes?))),
        ("unchecked", true, |row| (row.unchecked > 0).then(|| row.unchecked.to_string())),
    ];
    let says_something = |(_, is_wanted, cell): &(_, bool, Cell)| {
        *is_wanted && rows.iter().any(|row| cell(row).is_some())
    };
    let column = |(heading, _, cell): (_, _, Cell)| Column {
        heading,
        is_text: matches!(heading, "variant" | "puzzle" | "puzzles" | "configuration"),
        cells: Vec::from_iter(rows.iter().map(|row| cell(row).unwrap_or("-".into()))),
    };
    all.into_iter().filter(says_something).map(column).collect()
}

fn answer(row: &Row<'_>) -> Option<String> {
    let verdict = if row.satisfiable > 0 { "sat" } else { "unsat" };
    (row.answered > 0).then(|| row.count.map_or(verdict.into(), |count| count.to_string()))
}

fn figure(row: &Row<'_>, value: Option<f64>) -> Option<String> {
    let whole = value.filter(|value| row.measure.is_count() && value.fract() == 0.0);
    (whole.map(|value| value.to_string())).or(value.map(rounded))
}

/// Three significant digits, down to a microsecond.
fn rounded(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    // 0.9996 is about to become 1.00, and has the decimals of that.
    let decimals = (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
