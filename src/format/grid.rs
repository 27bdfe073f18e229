//! Cuts a row of a grid into cells, for puzzles and for boards.

use itertools::Itertools;

pub(super) const QUEENS: &str = "Qq♛♕👑👸";
pub(super) const BLOCKED: &str = "Xx*";
const FREE: &str = "._-·";
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The most marks of a row that are tried as its separator. Brackets and quotes may come first.
const MAX_SEPARATORS: usize = 8;

/// The cells of a row: its words, its characters, or what stands between any one separator.
/// The first way that gives `size` cells is taken. If none does, the plainest way is.
pub(super) fn cells(row: &str, size: usize) -> Vec<&str> {
    let letters = || words(row).flat_map(characters);
    let plain = match words(row).nth(1) {
        Some(_) => words(row).collect_vec(),
        None => letters().collect_vec(),
    };
    let is_drawn = letters().all(is_mark);
    if plain.len() == size {
        return plain;
    } else if is_drawn && letters().count() == size {
        return letters().collect();
    }
    let separates = |mark: &char| !mark.is_alphanumeric() && (is_gap(*mark) || !is_drawn);
    let mut separators = row.chars().filter(separates).unique().take(MAX_SEPARATORS);
    (separators.find_map(|separator| between(row, separator, size))).unwrap_or(plain)
}

/// A cell may be blank, as in `| |Q| |` and `,Q,`, unless the separator could itself be a cell.
fn between(row: &str, separator: char, size: usize) -> Option<Vec<&str>> {
    let mut cells = row.split(separator).take(size + 3).collect_vec();
    let is_bar = BARS.contains(&separator);
    match cells[..] {
        [first, .., last] if is_bar && cells.len() == size + 2 => {
            (first.trim().is_empty() && last.trim().is_empty()).then_some(())?;
            cells.remove(0);
        }
        [.., ""] if !is_bar && cells.len() == size + 1 => {}
        _ => (cells.len() == size).then_some(())?,
    }
    let cells = cells[..size].iter().map(|cell| cell.trim_matches(is_gap));
    let allows_blanks = is_bar || ",;\t]".contains(separator);
    (allows_blanks || !cells.clone().contains("")).then(|| cells.collect())
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

fn is_gap(mark: char) -> bool {
    mark.is_whitespace()
        || matches!(mark, ',' | ';' | '[' | ']')
        || QUOTES.contains(&mark)
        || BARS.contains(&mark)
}

/// Whether the cell is blank, or shows a queen, a blocked square or a free one.
pub(super) fn is_mark(cell: &str) -> bool {
    let is_among = |marks: &&str| marks.contains(cell);
    cell.chars().nth(1).is_none() && [FREE, BLOCKED, QUEENS].iter().any(is_among)
}

/// Whether the line is part of the ruling of a table, such as `+---+---+`.
pub(super) fn is_frame(line: &str) -> bool {
    let is_corner = |mark: char| mark == '+' || (('─'..='╿').contains(&mark) && !is_gap(mark));
    let is_ruled = |mark: char| is_corner(mark) || is_gap(mark) || "-=:".contains(mark);
    line.chars().all(is_ruled) && (line.contains(is_corner) || line.contains("--|"))
}
