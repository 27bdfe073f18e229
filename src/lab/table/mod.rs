//! The summary table: a row for each group of puzzles and each configuration.

mod markup;
mod row;
mod text;

use itertools::Itertools;

use super::results::{Instance, Status};
use super::sample::Comparison;
use row::{COLUMNS, Cell, PARTIAL, Row};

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
}

impl Grouping {
    fn group(self, instance: &Instance) -> Group<'_> {
        let is_split = self != Self::All;
        Group {
            variant: &instance.variant,
            size: is_split.then_some(instance.size),
            puzzle: (self == Self::Puzzle).then_some(&instance.puzzle),
            constraints: match self {
                Self::Constraints => Some(instance.constraints),
                _ => instance.diagonals.filter(|_| is_split),
            },
        }
    }
}

impl Table {
    pub fn new(comparison: &Comparison<'_>, grouping: Grouping) -> Self {
        let groups = comparison.group_by(|instance| grouping.group(instance));
        let rows =
            (groups.iter()).flat_map(|(&group, samples)| Row::all(comparison, group, samples));
        let rows = rows.collect_vec();
        let has_sums = rows.iter().any(|row| row.puzzles() > 1);
        let has_ratios = comparison.labels.len() > 1;
        let is_wanted = |heading| match heading {
            "variant" => !groups.keys().map(|group| group.variant).all_equal(),
            "answer" => !has_sums,
            "satisfiable" | "total" => has_sums,
            "ratio" => has_ratios,
            _ => true,
        };
        let column = |(heading, cell): (_, Cell)| {
            let cells = rows.iter().map(cell).collect_vec();
            (is_wanted(heading) && cells.iter().any(Option::is_some)).then(|| Column {
                heading,
                is_text: matches!(heading, "variant" | "puzzle" | "configuration"),
                cells: (cells.into_iter().map(|cell| cell.unwrap_or("-".into()))).collect(),
            })
        };
        let columns = COLUMNS.into_iter().filter_map(column).collect_vec();
        let has_gap = |row: usize| has_ratios && row > 0 && rows[row - 1].group != rows[row].group;
        Self {
            gaps: (0..rows.len()).map(has_gap).collect(),
            notes: notes(comparison, &columns),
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

fn notes(comparison: &Comparison<'_>, columns: &[Column]) -> Vec<String> {
    let (results, measure) = (comparison.results, comparison.measure.name());
    let runs = results.entries.iter().map(|entry| entry.run);
    let mut notes = vec![format!("Times are {measure} in seconds.")];
    if let Some(ratios) = columns.iter().find(|column| column.heading == "ratio") {
        let baseline = &comparison.labels[comparison.baseline];
        notes.push(format!("The ratio is to {baseline}; below 1 is faster."));
        if ratios.cells.iter().any(|cell| cell.ends_with(PARTIAL)) {
            notes.push(format!(
                "A ratio with {PARTIAL} covers only the puzzles that both solved."
            ));
        }
    }
    let statuses = runs.clone().map(|run| run.status);
    let unsolved = statuses.filter(|&status| status != Status::Solved).sorted();
    let unsolved = (unsolved.dedup_with_count())
        .map(|(count, status)| format!("{count} {status}"))
        .join(", ");
    if !unsolved.is_empty() {
        notes.push(format!(
            "Not solved: {unsolved}. PAR-2 charges each twice the time limit."
        ));
    }
    if !runs.map(|run| run.limits).all_equal() {
        notes.push("The runs had different limits.".to_owned());
    }
    if results.machines.len() > 1 {
        notes.push("The runs come from different releases or processors.".to_owned());
    }
    notes
}
