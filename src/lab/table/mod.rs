//! The summary table: a row for each group of puzzles and each configuration.

mod markup;
mod notes;
mod row;
mod text;

use itertools::Itertools;

use super::results::Instance;
use super::sample::Comparison;
use row::{COLUMNS, Cell, Row};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Latex,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Grouping {
    Size,
    Constraints,
    Puzzle,
    Satisfiable,
    All,
}

pub struct Table {
    columns: Vec<Column>,
    /// For each row, whether a gap sets it apart from the row above.
    gaps: Vec<bool>,
    notes: Vec<String>,
}

struct Column {
    heading: &'static str,
    is_text: bool,
    cells: Vec<String>,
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
        let is_sized = [Grouping::Size, Grouping::Constraints, Grouping::Puzzle]
            .into_iter()
            .any(is_by);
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

impl Table {
    pub fn new(comparison: &Comparison<'_>, by: &[Grouping]) -> Self {
        let groups = comparison.group_by(|instance, verdict| Group::of(instance, verdict, by));
        let rows =
            (groups.iter()).flat_map(|(&group, samples)| Row::all(comparison, group, samples));
        let rows = rows.collect_vec();
        let has_sums = rows.iter().any(|row| row.puzzles() > 1);
        let has_ratios = comparison.labels.len() > 1;
        let is_wanted = |heading| match heading {
            "variant" => !groups.keys().map(|group| group.variant).all_equal(),
            "answer" => !has_sums,
            "satisfiable" | "share CI" => has_sums && !by.contains(&Grouping::Satisfiable),
            "total" => has_sums,
            "PAR-2" => comparison.measure.is_time(),
            "ratio" => has_ratios,
            _ => true,
        };
        let column = |(heading, cell): (_, Cell)| {
            let cells = rows.iter().map(cell).collect_vec();
            cells.iter().any(Option::is_some).then(|| Column {
                heading,
                is_text: matches!(heading, "variant" | "puzzle" | "puzzles" | "configuration"),
                cells: (cells.into_iter().map(|cell| cell.unwrap_or("-".into()))).collect(),
            })
        };
        let wanted = COLUMNS
            .into_iter()
            .filter(|&(heading, _)| is_wanted(heading));
        let columns = wanted.filter_map(column).collect_vec();
        let has_gap = |row: usize| has_ratios && row > 0 && rows[row - 1].group != rows[row].group;
        Self {
            gaps: (0..rows.len()).map(has_gap).collect(),
            notes: notes::all(comparison, &rows, &columns),
            columns,
        }
    }

    /// `room` is the width that text must fit in.
    pub fn render(self, format: Format, room: usize) -> String {
        match format {
            Format::Text => text::render(self, room),
            Format::Markdown => markup::markdown(&self),
            Format::Latex => markup::latex(&self),
        }
    }
}
