//! The lines below the table: how to read it, and where it could mislead.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Column;
use super::row::{PARTIAL, Row};
use crate::lab::measure::Measure;
use crate::lab::results::{Configuration, Entry, Figure, Results, Run, Status};
use crate::lab::sample::Comparison;
use crate::support::text::counted;

/// A bootstrap from fewer puzzles or runs than this covers far less than it says.
const FEW: usize = 10;
/// A program that gives no time of its own can have done little but start within this.
const SECONDS_TO_START: f64 = 0.005;
const MOST_IDLE_SETTINGS: usize = 5;

pub(super) fn all(
    comparison: &Comparison<'_>,
    rows: &[Row<'_>],
    columns: &[Column],
) -> Vec<String> {
    let (results, measure) = (comparison.results, comparison.measure);
    let runs = results.entries.iter().map(|entry| &entry.run);
    let cells = |heading| {
        columns
            .iter()
            .filter(move |one| one.heading == heading)
            .flat_map(|one| &one.cells)
    };
    let has = |heading| cells(heading).next().is_some();
    let draws = rows.iter().filter_map(Row::draws).collect_vec();
    let unsolved = runs
        .clone()
        .map(|run| run.status)
        .filter(|&status| status != Status::Solved);
    let unsolved = (unsolved.sorted().dedup_with_count())
        .map(|(count, status)| format!("{count} {status}"))
        .join(", ");
    let (name, baseline) = (measure.name(), &comparison.labels[comparison.baseline]);
    let better = if measure.is_time() { "faster" } else { "less" };
    let penalty = if has("PAR-2") {
        " PAR-2 charges each twice the time limit."
    } else {
        ""
    };
    let (starters, disputed) = (
        starters(comparison, rows),
        counted(results.disputes.len(), "puzzle"),
    );

    #[rustfmt::skip]
    let notes: [(bool, &str); 14] = [
        (measure.is_time(), &format!("Times are {name} in seconds.")),
        (!measure.is_time(), &format!("Figures are {name}{}.", measure.unit())),
        (matches!(measure, Measure::Clauses | Measure::Variables), "They are added up over all cubes; with split=off there is one formula."),
        (has("ratio"), &format!("The ratio is to {baseline}; below 1 is {better}.")),
        (cells("ratio").any(|cell| cell.ends_with(PARTIAL)), &format!("A ratio with {PARTIAL} covers only the puzzles that both solved.")),
        (has("share CI") || has("ratio CI"), "A CI is a 95% confidence interval."),
        (draws.contains(&1), "A ratio from one run has no interval, and may be noise: add puzzles, seeds or repeats."),
        (draws.iter().any(|count| (2..FEW).contains(count)), &format!("A ratio from fewer than {FEW} puzzles or runs is less sure than its interval says.")),
        (!starters.is_empty(), &format!("Most of the time is the start of the process for {starters}: take harder puzzles, or compare search times.")),
        (!unsolved.is_empty(), &format!("Not solved: {unsolved}.{penalty}")),
        (has("unchecked"), "An unchecked answer came with no board, and no other engine or rival could confirm it."),
        (!results.disputes.is_empty(), &format!("Some answers are wrong on {disputed}.")),
        (!runs.map(|run| run.limits).all_equal(), "The runs had different limits."),
        (results.machines.len() > 1, "The runs come from different releases or processors."),
    ];
    let notes = notes.into_iter().filter(|&(applies, _)| applies);
    (notes.map(|(_, note)| note.to_owned()))
        .chain(idle_settings(results))
        .collect()
}

/// The engines and rivals that have a row in which most runs took longer to start than to work.
fn starters(comparison: &Comparison<'_>, rows: &[Row<'_>]) -> String {
    let measure = comparison.measure;
    let has_sizes = !rows.iter().map(|row| row.group.size).all_equal();
    let is_mostly_start =
        |entry: &&&Entry| match (measure.of(&entry.run), entry.run.working_seconds()) {
            (Some(seconds), Some(working)) => working < seconds / 2.0,
            (seconds, _) => seconds < Some(SECONDS_TO_START) && entry.run.status == Status::Solved,
        };
    let mut largest = BTreeMap::new();
    for row in rows
        .iter()
        .filter(|_| matches!(measure, Measure::Wall | Measure::Cpu))
    {
        if 2 * row.sample.entries().iter().filter(is_mostly_start).count() > row.runs() {
            let configuration =
                &comparison.results.configurations[row.sample.entries()[0].configuration];
            largest.insert(&*configuration.engine, row.group.size.filter(|_| has_sizes));
        }
    }
    let with_size = |(label, size): (&str, Option<u64>)| match size {
        Some(size) => format!("{label} up to n = {size}"),
        None => label.to_owned(),
    };
    largest.into_iter().map(with_size).join(", ")
}

/// Pairs of values of one setting under which an engine counted the same work on every puzzle.
fn idle_settings(results: &Results) -> impl Iterator<Item = String> {
    let mut runs = vec![FxHashMap::default(); results.configurations.len()];
    for entry in results
        .entries
        .iter()
        .filter(|entry| entry.run.status == Status::Solved)
    {
        runs[entry.configuration].insert((entry.instance, entry.run.trial.seed), &entry.run);
    }
    let mut idle = BTreeMap::new();
    for [(one, ours), (other, theirs)] in results
        .configurations
        .iter()
        .zip(&runs)
        .array_combinations()
    {
        if let Some((name, values)) = only_difference(one, other) {
            let mut common = (ours
                .iter()
                .filter_map(|(key, run)| Some((run, theirs.get(key)?))))
            .peekable();
            *idle.entry((&one.engine, name, values)).or_insert(true) &= common.peek().is_some()
                && common.all(|(ours, theirs)| {
                    would_show(name, values, one, ours) && ours.has_work_of(theirs)
                });
        }
    }
    let idle = idle.into_iter().filter(|&(_, is_idle)| is_idle);
    idle.take(MOST_IDLE_SETTINGS).map(|((engine, name, [one, other]), _)| {
        format!("{name}={one} and {name}={other} did the same work for {engine}: the setting changes nothing here, so their ratio is noise.")
    })
}

fn only_difference<'a>(
    one: &'a Configuration,
    other: &'a Configuration,
) -> Option<(&'a str, [&'a str; 2])> {
    let kind = |one: &'a Configuration| (&one.task, &one.engine, &one.command, one.settings.len());
    let differences =
        (one.settings.iter().zip(&other.settings)).filter(|(ours, theirs)| ours != theirs);
    let ((name, ours), (their_name, theirs)) = differences.exactly_one().ok()?;
    (kind(one) == kind(other) && name == their_name)
        .then_some((name, [ours.min(theirs), ours.max(theirs)]))
}

/// Whether the counters of this run would tell if the setting had an effect.
fn would_show(setting: &str, values: [&str; 2], configuration: &Configuration, run: &Run) -> bool {
    let has = |figure| run.figure(figure).is_some();
    match setting {
        "symmetry" | "split" | "lookahead" => has(Figure::Cubes) || has(Figure::Nodes),
        "encoding" => has(Figure::Clauses) && values.contains(&"auto"),
        "threads" => {
            run.figure(Figure::Cubes) == Some(1.0) && run.figure(Figure::RefutedCubes) <= Some(0.0)
        }
        // The first model is found before any is blocked.
        "blocking" => configuration.task == "solve",
        _ => false,
    }
}
