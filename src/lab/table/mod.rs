//! The summary table: a row for each group of puzzles and each configuration.

mod markup;
mod row;
mod text;

use itertools::Itertools;

use super::results::{Instance, Status};
use super::sample::Comparison;
use row::{NOTHING, PARTIAL, Row};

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

struct Table {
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

pub fn render(comparison: &Comparison<'_>, grouping: Grouping, format: Format) -> String {
    let table = Table::new(comparison, grouping);
    match format {
        Format::Text => {
            let terminal = terminal_size::terminal_size_of(std::io::stdout());
            text::render(
                table,
                terminal.map_or(usize::MAX, |(width, _)| width.0.into()),
            )
        }
        Format::Markdown => markup::markdown(&table),
        Format::Latex => markup::latex(&table),
    }
}

impl Table {
    fn new(comparison: &Comparison<'_>, grouping: Grouping) -> Self {
        let groups = comparison.group_by(|instance| grouping.group(instance));
        let rows: Vec<(Group<'_>, Row<'_>)> = (groups.iter())
            .flat_map(|(&group, samples)| {
                Row::all(comparison, samples).map(move |row| (group, row))
            })
            .collect();
        let has_variants = !groups.keys().map(|group| group.variant).all_equal();
        let has_sums = rows.iter().any(|(_, row)| row.puzzles() > 1);
        let has_ratios = comparison.labels.len() > 1;

        let mut columns = Vec::new();
        let mut add =
            |heading, is_wanted: bool, cell: &dyn Fn(&Group<'_>, &Row<'_>) -> Option<String>| {
                let cells = rows.iter().map(|(group, row)| cell(group, row));
                if is_wanted && cells.clone().any(|cell| cell.is_some()) {
                    columns.push(Column {
                        heading,
                        is_text: matches!(heading, "variant" | "puzzle" | "configuration"),
                        cells: cells.map(|cell| cell.unwrap_or(NOTHING.into())).collect(),
                    });
                }
            };
        add("variant", has_variants, &|group, _| {
            Some(group.variant.into())
        });
        add("puzzle", true, &|group, _| group.puzzle.map(String::from));
        add("n", true, &|group, _| Some(group.size?.to_string()));
        add("m", true, &|group, _| Some(group.constraints?.to_string()));
        add("configuration", true, &|_, row| Some(row.label.into()));
        add("solved", true, &|_, row| Some(row.solved()));
        add("answer", !has_sums, &|_, row| row.answer());
        add("satisfiable", has_sums, &|_, row| row.satisfiable());
        add("median", true, &|_, row| Some(row.median()));
        add("IQR", true, &|_, row| row.spread());
        add("total", has_sums, &|_, row| row.total());
        add("PAR-2", true, &|_, row| Some(row.par2()));
        add("ratio", has_ratios, &|_, row| row.ratio());
        add("MiB", true, &|_, row| row.memory());

        let starts_group = (rows.iter().tuple_windows()).map(|(above, row)| above.0 != row.0);
        let gaps = [false]
            .into_iter()
            .chain(starts_group.map(|starts| starts && has_ratios));
        Self {
            gaps: gaps.collect(),
            notes: notes(comparison, &columns),
            columns,
        }
    }
}

fn notes(comparison: &Comparison<'_>, columns: &[Column]) -> Vec<String> {
    let results = comparison.results;
    let mut notes = vec![format!(
        "Times are {} in seconds.",
        comparison.measure.name()
    )];
    if let Some(ratios) = columns.iter().find(|column| column.heading == "ratio") {
        let baseline = &comparison.labels[comparison.baseline];
        notes.push(format!("The ratio is to {baseline}; below 1 is faster."));
        if ratios.cells.iter().any(|cell| cell.ends_with(PARTIAL)) {
            notes.push(format!(
                "A ratio with {PARTIAL} covers only the puzzles that both solved."
            ));
        }
    }
    let statuses = results
        .entries
        .iter()
        .map(|entry| entry.run.measurement.status);
    let unsolved = statuses.filter(|&status| status != Status::Solved).sorted();
    let unsolved = (unsolved.dedup_with_count())
        .map(|(count, status)| format!("{count} {}", status.name()))
        .join(", ");
    if !unsolved.is_empty() {
        notes.push(format!(
            "Not solved: {unsolved}. PAR-2 charges each twice the time limit."
        ));
    }
    if !results
        .entries
        .iter()
        .map(|entry| entry.run.limits)
        .all_equal()
    {
        notes.push("The runs had different limits.".to_owned());
    }
    if results.machines.len() > 1 {
        notes.push("The runs come from different releases or processors.".to_owned());
    }
    notes
}
