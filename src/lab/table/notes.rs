//! The lines below the table: how to read it, and what its figures cannot show.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::columns::{Column, PARTIAL};
use super::row::Row;
use crate::Counter;
use crate::lab::measure::Measure;
use crate::lab::results::{Configuration, Results, Run};
use crate::lab::sample::Comparison;
use crate::support::text::counted;

/// A bootstrap from fewer puzzles or runs than this covers far less than it says.
const FEW: usize = 10;
const MOST_IDLE_SETTINGS: usize = 5;

pub fn all(comparison: &Comparison<'_>, rows: &[Row<'_>], columns: &[Column]) -> Vec<String> {
    let (results, measure) = (comparison.results, comparison.measure);
    let runs = || results.entries.iter().map(|entry| &entry.run);
    let has = |heading| columns.iter().any(|column| column.heading == heading);
    let draws = || rows.iter().filter_map(|row| row.draws);
    let unsolved = runs().filter(|run| !run.is_solved()).map(|run| run.status);
    let unsolved = (unsolved.sorted().dedup_with_count())
        .map(|(count, status)| format!("{count} {status}"))
        .join(", ");
    let is_size = matches!(measure, Measure::Clauses | Measure::Variables);
    let baseline = &comparison.labels[comparison.baseline];
    let better = if measure.is_time() { "faster" } else { "less" };
    let starters = starters(rows);
    let named = results.configurations.iter().zip(&comparison.labels);
    let unsaid = named.flat_map(|(one, label)| {
        let is_unsaid = |&(name, value): &_| value == "off" && !label.contains(name);
        one.settings().filter(is_unsaid).map(|(name, _)| name)
    });
    let switched_off = unsaid.unique().join(", ");
    let coarse = rows.iter().filter(|row| row.is_too_short);
    let coarse = coarse.map(|row| row.engine).unique().join(", ");
    let disputed = counted(results.disputes.len(), "puzzle");

    #[rustfmt::skip]
    let notes: &[(bool, &str)] = &[
        (true, &format!("Figures are {}.", measure.title(""))),
        (!switched_off.is_empty(), &format!("Off, unless a name says otherwise: {switched_off}.")),
        (is_size && runs().any(|run| run.counter(Counter::Cubes) > Some(1.0)), "They are added up over all cubes; with split=off there is one formula."),
        (has("ratio"), &format!("The ratio is to {baseline}; below 1 is {better}.")),
        (rows.iter().any(|row| row.ratio_is_partial), &format!("A ratio with {PARTIAL} covers only the puzzles that both solved.")),
        (!coarse.is_empty() && comparison.labels.len() > 1, &format!("The clock of {coarse} counts hundredths, and reads too few for a ratio: take harder puzzles, or compare CPU times.")),
        (has("share CI") || has("ratio CI"), "A CI is a 95% confidence interval."),
        (!measure.is_count() && draws().contains(&1), "A ratio from one run has no interval, and may be noise: add puzzles, seeds or repeats."),
        (draws().any(|count| (2..FEW).contains(&count)), &format!("A ratio from fewer than {FEW} puzzles or runs is less sure than its interval says.")),
        (!starters.is_empty(), &format!("Most of the time is the start of the process for {starters}: take harder puzzles, or compare search times.")),
        (!unsolved.is_empty(), &format!("Not solved: {unsolved}.")),
        (has("PAR-2"), "PAR-2 is the mean, with twice the time limit for each of those."),
        (has("unchecked"), "An unchecked answer came with no board, and no other engine or rival could confirm it."),
        (!results.disputes.is_empty(), &format!("Some answers are wrong on {disputed}.")),
        (!runs().map(|run| run.limits).all_equal(), "The runs had different limits."),
        (results.machines.len() > 1, "The runs come from different releases or processors."),
    ];
    let notes = notes.iter().filter(|&&(applies, _)| applies);
    let notes = notes.map(|&(_, note)| note.to_owned());
    notes.chain(idle_settings(results)).collect()
}

/// The engines and rivals that have a row in which most runs took longer to start than to work.
fn starters(rows: &[Row<'_>]) -> String {
    let has_sizes = !rows.iter().map(|row| row.n).all_equal();
    let rows = rows.iter().filter(|row| row.is_mostly_start);
    let largest: BTreeMap<_, _> = rows.map(|row| (row.engine, row.n)).collect();
    let with_size = |(engine, size): (&str, Option<u64>)| match size.filter(|_| has_sizes) {
        Some(size) => format!("{engine} up to n = {size}"),
        None => engine.to_owned(),
    };
    largest.into_iter().map(with_size).join(", ")
}

/// Pairs of values of one setting under which an engine counted the same work on every puzzle.
fn idle_settings(results: &Results) -> impl Iterator<Item = String> {
    let mut runs = vec![FxHashMap::default(); results.configurations.len()];
    for entry in results.entries.iter().filter(|one| one.run.is_solved()) {
        runs[entry.configuration].insert((entry.instance, entry.run.trial.seed), &*entry.run);
    }
    let mut idle = BTreeMap::new();
    let configurations = results.configurations.iter().zip(&runs);
    for [(one, ours), (other, theirs)] in configurations.array_combinations() {
        let Some((name, values)) = only_difference(one, other) else {
            continue;
        };
        let common = || (ours.iter()).filter_map(|(key, run)| Some((*run, *theirs.get(key)?)));
        let is_same = |(ours, theirs): (&Run, &Run)| {
            would_show(name, values, one, ours)
                && (Counter::ALL.iter()).all(|&one| ours.counter(one) == theirs.counter(one))
        };
        *idle.entry((&one.engine, name, values)).or_insert(true) &=
            common().next().is_some() && common().all(is_same);
    }
    idle.retain(|_, is_idle| *is_idle);
    idle.into_keys().take(MOST_IDLE_SETTINGS).map(|(engine, name, [one, other])| {
        format!("{name}={one} and {name}={other} did the same work for {engine}: the setting changes nothing here, so their ratio is noise.")
    })
}

fn only_difference<'a>(
    one: &'a Configuration,
    other: &'a Configuration,
) -> Option<(&'a str, [&'a str; 2])> {
    let kind = |one: &'a Configuration| (&one.task, &one.engine, one.settings().count());
    let differences = (one.settings().zip(other.settings())).filter(|(ours, other)| ours != other);
    let ((name, ours), (their_name, theirs)) = differences.exactly_one().ok()?;
    (kind(one) == kind(other) && name == their_name)
        .then_some((name, [ours.min(theirs), ours.max(theirs)]))
}

/// Whether the counters of this run would tell if the setting had an effect.
fn would_show(setting: &str, values: [&str; 2], configuration: &Configuration, run: &Run) -> bool {
    let [cubes, nodes, refuted] =
        [Counter::Cubes, Counter::Nodes, Counter::RefutedCubes].map(|one| run.counter(one));
    match setting {
        "symmetry" | "split" | "lookahead" => cubes.or(nodes).is_some(),
        "encoding" => values.contains(&"auto") && run.counter(Counter::Clauses).is_some(),
        "threads" => cubes == Some(1.0) && refuted <= Some(0.0),
        // The first model is found before any is blocked.
        "blocking" => configuration.task == "solve",
        _ => false,
    }
}
