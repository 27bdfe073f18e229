//! The table for a terminal, made to fit its width.

use itertools::Itertools;
use textwrap::core::display_width;

use super::{Column, Table};

const GAP: &str = "  ";
/// What a narrow terminal does without, in this order.
const EXPENDABLE: [&str; 7] = [
    "MiB",
    "IQR",
    "total",
    "PAR-2",
    "share CI",
    "answer",
    "satisfiable",
];

pub(super) fn render(mut table: Table, room: usize) -> String {
    table.columns.iter_mut().for_each(align);
    let width = |columns: &[Column], is_counted: &dyn Fn(&Column) -> bool| -> usize {
        let counted = columns.iter().filter(|column| is_counted(column));
        let widths = counted.map(|column| display_width(&column.cells[0]) + GAP.len());
        widths.sum::<usize>().saturating_sub(GAP.len())
    };
    // Names that crowd out even the main figures get a line of their own.
    let is_stacked = width(&table.columns, &|column| {
        !EXPENDABLE.contains(&column.heading)
    }) > room;
    let is_beside = |column: &Column| !(is_stacked && column.is_text);
    let mut dropped = Vec::new();
    for heading in EXPENDABLE {
        let position = table.columns.iter().position(|one| one.heading == heading);
        if let Some(position) = position.filter(|_| width(&table.columns, &is_beside) > room) {
            dropped.push(table.columns.remove(position).heading);
        }
    }
    if !dropped.is_empty() {
        let dropped = dropped.join(", ");
        (table.notes).push(format!("A wider terminal also shows {dropped}."));
    }

    let (beside, above): (Vec<&Column>, _) = table.columns.iter().partition(|one| is_beside(one));
    let mut lines = Vec::new();
    for (row, has_gap) in [false].into_iter().chain(table.gaps).enumerate() {
        lines.extend(has_gap.then(String::new));
        if row > 0 && is_stacked {
            let names = above
                .iter()
                .map(|column| column.cells[row].trim())
                .join(" ");
            lines.push(textwrap::fill(&names, room));
        }
        let line = beside.iter().map(|column| &column.cells[row]).join(GAP);
        lines.push(line.trim_end().to_owned());
    }
    lines.push(String::new());
    lines.extend(table.notes.iter().map(|note| textwrap::fill(note, room)));
    lines.join("\n")
}

/// Puts the heading first among the cells, and pads all to one width, with decimal points in line.
fn align(column: &mut Column) {
    let tail = |cell: &str| {
        cell.trim_start_matches(|digit: char| digit.is_ascii_digit())
            .len()
    };
    let is_figure = |cell: &str| cell.starts_with(|first: char| first.is_ascii_digit());
    if !column.is_text {
        let figures = column.cells.iter().filter(|cell| is_figure(cell));
        let longest_tail = figures.map(|cell| tail(cell)).max().unwrap_or(0);
        for cell in column.cells.iter_mut().filter(|cell| is_figure(cell)) {
            cell.push_str(&" ".repeat(longest_tail - tail(cell)));
        }
    }
    column.cells.insert(0, column.heading.to_owned());
    let widths = column.cells.iter().map(|cell| display_width(cell));
    let width = widths.max().unwrap_or(0);
    for cell in &mut column.cells {
        let position = if column.is_text { cell.len() } else { 0 };
        cell.insert_str(position, &" ".repeat(width - display_width(cell)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_width(room: usize) -> String {
        let column = |heading, cells: [&str; 2]| Column {
            heading,
            is_text: heading == "configuration",
            cells: cells.map(String::from).into(),
        };
        let table = Table {
            columns: vec![
                column("configuration", ["sat symmetry=off", "求解"]),
                column("median", ["0.0123", "12.3"]),
                column("MiB", ["4.0", "-"]),
            ],
            gaps: vec![false; 2],
            notes: Vec::new(),
        };
        render(table, room)
    }

    #[test]
    fn figures_line_up_and_a_narrow_terminal_drops_columns_and_then_stacks() {
        assert_eq!(
            in_width(30),
            "configuration      median  MiB\n\
             sat symmetry=off   0.0123  4.0\n\
             求解              12.3       -\n"
        );
        assert!(in_width(29).ends_with("12.3\n\nA wider terminal also shows\nMiB."));
        assert_eq!(
            in_width(20),
            " median  MiB\nsat symmetry=off\n 0.0123  4.0\n求解\n12.3       -\n"
        );
    }
}
