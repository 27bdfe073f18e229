//! The summary table: a row for each group of puzzles and each configuration.

mod columns;
mod markup;
mod notes;
mod ratio;
mod row;
mod text;

use super::results::{Instance, csv_text, guard};
use super::sample::{Comparison, Sample};
use crate::support::error::{Error, Result};
use columns::Column;
use row::Row;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Latex,
    Csv,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Grouping {
    Size,
    Constraints,
    Puzzle,
    Satisfiable,
    All,
}

struct Table {
    columns: Vec<Column>,
    /// For each row, whether a gap sets it apart from the row above.
    gaps: Vec<bool>,
    notes: Vec<String>,
}

/// What the puzzles of a row have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Group<'a> {
    variant: &'a str,
    size: Option<u64>,
    puzzle: Option<&'a str>,
    constraints: Option<u64>,
    verdict: Option<&'static str>,
}

impl<'a> Group<'a> {
    fn of(instance: &'a Instance, is_satisfiable: Option<bool>, by: &[Grouping]) -> Self {
        let is_by = |grouping| by.contains(&grouping);
        let is_sized =
            is_by(Grouping::Size) || is_by(Grouping::Constraints) || is_by(Grouping::Puzzle);
        let constraints = is_by(Grouping::Constraints).then_some(instance.constraints);
        Self {
            variant: &instance.variant,
            size: is_sized.then_some(instance.size),
            puzzle: is_by(Grouping::Puzzle).then_some(&instance.puzzle),
            constraints: constraints.or(instance.diagonals.filter(|_| is_sized)),
            verdict: is_by(Grouping::Satisfiable).then_some(match is_satisfiable {
                Some(true) => "sat",
                Some(false) => "unsat",
                None => "unsolved",
            }),
        }
    }
}

/// `room` is the width that text must fit in.
pub fn render(
    comparison: &Comparison<'_>,
    by: &[Grouping],
    format: Format,
    room: usize,
) -> Result<String> {
    let (mut rows, mut gaps) = (Vec::new(), Vec::new());
    for (group, samples) in comparison.group_by(|one, verdict| Group::of(one, verdict, by)) {
        let baseline = samples.get(&comparison.baseline);
        let medians = baseline.map(Sample::medians);
        for (position, sample) in samples.values().enumerate() {
            let baseline = baseline.zip(medians.as_ref());
            gaps.push(position == 0 && !rows.is_empty() && comparison.labels.len() > 1);
            rows.push(Row::new(comparison, group, sample, baseline));
        }
    }
    let table = |rows: Vec<Row<'_>>| {
        let columns = columns::of(&rows);
        Table {
            notes: notes::all(comparison, &rows, &columns),
            columns,
            gaps,
        }
    };
    match format {
        Format::Text => Ok(text::render(table(rows), room)),
        Format::Markdown => Ok(markup::markdown(&table(rows))),
        Format::Latex => Ok(markup::latex(&table(rows))),
        Format::Csv => Ok(csv_text(rows.into_iter().map(guarded), true)
            .trim_end()
            .into()),
        Format::Json => serde_json::to_string(&rows).map_err(|cause| Error::output(cause.into())),
    }
}

fn guarded(row: Row<'_>) -> Row<'_> {
    Row {
        puzzle: row.puzzle.as_deref().map(guard),
        configuration: guard(&row.configuration),
        ..row
    }
}
