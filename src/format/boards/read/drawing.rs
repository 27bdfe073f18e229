//! Finds the drawn rows in a line, whatever their symbols.

use itertools::Itertools;

use crate::format::grid::{QUEENS, QUOTES, cells, is_frame, words};
use crate::puzzle::Puzzle;
use crate::support::text::excerpt;

/// The line as one row. The row's number or letter may stand before it, and again after it.
pub(super) fn whole_row(line: &str, puzzle: &Puzzle) -> Option<String> {
    let is_label = |mark: char| mark.is_numeric() || matches!(mark, 'a'..='n' | 'A'..='N');
    let (label, rest) = line
        .trim_start()
        .split_once([' ', '\t'])
        .unwrap_or_default();
    let label = label.trim_matches(|mark| "[,]):|".contains(mark));
    let is_labelled = label.len() < 4 && label.starts_with(is_label) && label.ends_with(is_label);
    let others = [rest, rest.trim_end().trim_end_matches(is_label)];
    let texts = [line]
        .into_iter()
        .chain(others.into_iter().filter(|_| is_labelled));
    let mut rows = texts.filter_map(|text| row(text, puzzle));
    // A ruled row of the wrong width has nothing left but its queen.
    let is_ruled = line.contains(['|', '[', '│']) && words(line).eq(["Q"]);
    rows.find(|row| row.chars().count() == puzzle.size())
        .or(is_ruled.then(|| "Q".into()))
}

/// The rows of a text with no brackets, each with its flaw: one row, n² squares, or a word or a
/// string for each row.
pub(super) fn rows(text: &str, puzzle: &Puzzle) -> Vec<(String, Option<String>)> {
    let (size, mut texts) = (
        puzzle.size(),
        text.split(QUOTES).skip(1).step_by(2).collect_vec(),
    );
    let are_strings = texts.iter().any(|string| string.chars().nth(1).is_some());
    if let Some(marks) = row(text, puzzle).filter(|_| !are_strings || texts.len() == 1) {
        let marks = marks.chars().collect_vec();
        let is_flat = marks.len() == size * size;
        let rows = marks.chunks(if is_flat { size } else { marks.len() });
        let rows = rows.filter(|_| marks.len() > 3 || marks.contains(&'Q'));
        return rows.map(|row| (String::from_iter(row), None)).collect();
    } else if !are_strings {
        texts = words(text).collect();
    }
    // LeetCode compares strings, so the liberties of a drawn board would be wrong answers there.
    let flaw = |text: &str| {
        let is_strict = are_strings && !puzzle.has_regions();
        let mark = text
            .chars()
            .find(|&mark| is_strict && !"Q.".contains(mark))?;
        let row = excerpt(text);
        Some(format!(
            "the row {row} holds {mark:?}, and LeetCode takes only 'Q' and '.'"
        ))
    };
    let rows = texts
        .iter()
        .filter_map(|text| Some((row(text, puzzle)?, flaw(text))));
    match rows.collect_vec() {
        rows if 2 * rows.len() <= texts.len() => Vec::new(),
        // A few rows with only spaces between them are of boards side by side, which is unknown.
        rows if rows.len() < size && !text.contains(',') && !are_strings => {
            vec![(rows.into_iter().map(|(row, _)| row).collect(), None)]
        }
        rows => rows,
    }
}

/// A symbol for each cell, with `Q` for any sign of a queen. `None` for a word, numbers or a rule.
fn row(text: &str, puzzle: &Puzzle) -> Option<String> {
    let cells = cells(text, puzzle.size());
    // On a coloured board the squares may show their regions, and one other mark is the queen.
    let is_colour = |cell: &str| puzzle.region_labels().iter().any(|label| label == cell);
    let mark = cells
        .iter()
        .filter(|cell| !is_colour(cell))
        .all_equal_value();
    let is_marked = cells.len() == puzzle.size() && mark.is_ok_and(|it| it.parse::<i32>().is_err());
    let symbol = |cell: &&str| match cell.chars().at_most_one() {
        _ if cell.is_empty() || (is_marked && is_colour(cell)) => Some(' '),
        Ok(Some(mark)) if QUEENS.contains(mark) => Some('Q'),
        mark => mark.ok()?,
    };
    let symbols: String = cells.iter().map(symbol).collect::<Option<_>>()?;
    (is_drawn(&symbols, puzzle.size()) && !is_frame(text)).then_some(symbols)
}

fn is_drawn(symbols: &str, size: usize) -> bool {
    let (counts, width) = (symbols.chars().counts(), symbols.chars().count());
    let fits = width == size || width == size * size;
    let are_signs = counts
        .keys()
        .all(|&it| !it.is_alphanumeric() || "QXxOo".contains(it));
    match counts.len() {
        0 => false,
        kinds if symbols.contains(char::is_numeric) => {
            width > 2 && kinds == 2 && symbols.chars().all(|mark| "0QX*".contains(mark))
        }
        // One symbol throughout is a row only where it could not be a rule across the page.
        1 => fits && are_signs && !symbols.contains(|mark| " -=_~*#+—`".contains(mark)),
        2 if width > 3 && counts.values().contains(&1) => true,
        _ => are_signs && (fits || (symbols.contains(['Q', '.']) && width > 2)),
    }
}
