//! Finds the drawn rows in a line, whatever their marks.

use itertools::Itertools;

use crate::format::grid::{BARS, QUEENS, QUOTES, cells, is_frame, words};
use crate::puzzle::Puzzle;
use crate::support::text::excerpt;

/// Each row as a mark for each square, with the number of brackets that close after it.
pub(super) fn rows(line: &str, puzzle: &Puzzle) -> Result<Vec<(usize, String)>, String> {
    let (size, mut rows) = (puzzle.size(), Vec::new());
    let mut strings = line.split(QUOTES).skip(1).step_by(2);
    if let Some(row) = strings.find(|row| !puzzle.has_regions() && leetcode_rejects(row)) {
        let cause = "is quoted as for LeetCode, which takes only 'Q' and '.'";
        return Err(format!("the row {} {cause}", excerpt(row)));
    } else if is_frame(line) {
        return Ok(rows);
    } else if let Some(row) = whole_row(line, puzzle) {
        return Ok(vec![(line.matches(']').count(), row)]);
    }
    for part in line.split_inclusive(']') {
        let words = words(part).flat_map(|word| word.split(|mark| "(){}<>:=".contains(mark)));
        let words = words.filter(|word| !word.is_empty()).collect_vec();
        for stretch in words.split(|word| !word.chars().all(is_sign)) {
            let drawn = rows_of(stretch, size, part.contains(','));
            rows.extend(drawn.into_iter().map(|row| (0, row)));
        }
        if let Some((closed, _)) = rows.last_mut() {
            *closed += usize::from(part.ends_with(']'));
        }
    }
    Ok(rows)
}

/// The line as one row, if it has n cells. These may be blank, or show the puzzle's colours.
fn whole_row(line: &str, puzzle: &Puzzle) -> Option<String> {
    let is_label = |mark: char| line.contains(BARS) && (mark.is_ascii_digit() || mark == ' ');
    let cells = cells(line.trim_matches(is_label), puzzle.size());
    (cells.len() == puzzle.size()).then_some(())?;
    let is_colour = |cell: &str| puzzle.region_labels().iter().any(|label| label == cell);
    let others = cells.iter().filter(|cell| !is_colour(cell)).collect_vec();
    if 2 * others.len() < cells.len() && others.iter().any(|it| it.parse::<i32>().is_err()) {
        let mark = |cell: &&str| if is_colour(cell) { '.' } else { 'Q' };
        return Some(cells.iter().map(mark).collect());
    }
    let mark = |cell: &&str| Some(cell.chars().at_most_one().ok()?.unwrap_or(' '));
    let row: String = cells.iter().map(mark).collect::<Option<_>>()?;
    let is_drawn = row.chars().all(is_sign) || has_rare_mark(&row);
    (is_drawn && !row.chars().all(char::is_numeric)).then_some(row)
}

/// Words of signs are a row each, or else the squares of one row or of whole boards.
fn rows_of(words: &[&str], size: usize, has_commas: bool) -> Vec<String> {
    let marks = words.concat();
    let count = marks.chars().count();
    let is_flat = count % (size * size) == 0;
    let has_queen = marks.contains(|mark| QUEENS.contains(mark));
    let is_drawn = count == size || is_flat || has_queen || has_rare_mark(&marks);
    if count < 3 || !is_drawn || is_rule(&marks) {
        Vec::new()
    // A few rows with only spaces between them are of boards side by side, which stay one row.
    } else if (2..count).contains(&words.len()) && (has_commas || is_flat) {
        words.iter().map(|&row| row.to_owned()).collect()
    } else {
        let rows = marks.chars().chunks(if is_flat { size } else { count });
        rows.into_iter().map(String::from_iter).collect()
    }
}

/// Whether the marks could be a line across the page, as well as an empty row.
pub(super) fn is_rule(marks: &str) -> bool {
    marks.starts_with(|mark| " -=_~*#`".contains(mark)) && marks.chars().all_equal()
}

fn is_sign(mark: char) -> bool {
    !mark.is_alphanumeric() || matches!(mark, 'Q' | 'q' | 'X' | 'x' | 'O' | 'o')
}

/// Whether there are two marks, and one is far rarer. A pair of it is more likely the ends of a rule.
fn has_rare_mark(marks: &str) -> bool {
    let counts = marks.chars().counts().into_values().sorted();
    matches!(counts.as_slice(), &[rare, common] if rare != 2 && common > 2 * rare)
}

/// LeetCode compares strings, so the liberties of a drawn board are wrong answers there.
fn leetcode_rejects(string: &str) -> bool {
    let is_row = string.chars().all(is_sign) && string.contains(['Q', 'q']) && string.len() > 2;
    is_row && string.contains(|mark| !matches!(mark, 'Q' | '.'))
}
