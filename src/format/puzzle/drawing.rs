//! A drawn board: fixed queens and blocked squares, a matrix of 0 and 1, or coloured regions.

use std::collections::HashSet;

use itertools::{Either, Itertools};

use super::{SEVERAL, refusal};
use crate::puzzle::{Puzzle, Square};
use crate::support::error::Result;
use crate::support::text::{counted, excerpt};

/// A line that is neither blank nor a comment, and its number.
pub(super) type Line<'a> = (usize, &'a str);

const QUEENS: &str = "Qq♛♕";
const BLOCKED: &str = "Xx*";
const FREE: &str = "._-·";

/// Whether one of the first two lines is mostly `Q`, `X` and dots. The first may be a title.
pub(super) fn is_plain(lines: &[Line<'_>]) -> bool {
    lines.iter().take(2).any(|(_, line)| is_plain_row(line))
}

/// Whether the lines may be a board in any symbols, for a file that is no list of statements.
pub(super) fn is_grid(lines: &[Line<'_>]) -> bool {
    let width =
        |(_, line): &Line<'_>| (!line.contains(['=', '(', '[', '"'])).then(|| cells(line).count());
    is_matrix(lines) || !lines.iter().take(3).filter_map(width).all_unique()
}

pub(super) fn read(lines: &[Line<'_>]) -> Result<Puzzle> {
    if is_matrix(lines) {
        let text = lines.iter().map(|(_, line)| line).join("\n");
        // The rows are arrays, or else strings.
        let ending = if text.matches(']').count() > 1 {
            ']'
        } else {
            ','
        };
        let mut index = 0;
        let rows = text.split(ending).map(|row| {
            index += row.matches('\n').count();
            (lines[index].0, row)
        });
        return board(
            &rows
                .filter(|(_, row)| cells(row).next().is_some())
                .collect_vec(),
        );
    }
    if !has_title(lines) {
        return board(lines);
    }
    let (puzzle, (line, title)) = (board(&lines[1..])?, lines[0]);
    match stated_sizes(title).find(|&size| size != puzzle.size()) {
        Some(size) => {
            let rows = counted(puzzle.size(), "row");
            let cause = format!("the size is {size} here, but the board has {rows}");
            Err(refusal(line, cause))
        }
        None => Ok(puzzle),
    }
}

fn board(rows: &[Line<'_>]) -> Result<Puzzle> {
    // If the first row is the odd one out, the second tells the size.
    let widths = rows.iter().take(2).map(|(_, row)| cells(row).count());
    let size = widths.min_by_key(|&width| width != rows.len()).unwrap_or(0);
    check_shape(rows, size)?;
    let all = || rows.iter().flat_map(|(_, row)| cells(row));
    let is_binary = all().all(|cell| cell == "0" || cell == "1");
    let is_label =
        |cell: &str| !cell.starts_with(|first: char| first.is_ascii_punctuation() || first == '·');
    if !is_binary && all().all(is_label) && !all().all(is_mark) {
        return (Puzzle::new(size).with_regions(all())).map_err(|cause| {
            // A slip of the finger makes a region of its own.
            let counts = all().counts();
            let rarest = (rows.iter())
                .flat_map(|&(line, row)| cells(row).map(move |cell| (line, cell)))
                .min_by_key(|(_, cell)| counts[cell]);
            match rarest.filter(|_| counts.len() > size) {
                Some((line, cell)) => {
                    refusal(line, format!("{cause}; the rarest is {}", excerpt(cell)))
                }
                None => refusal(rows[0].0, cause),
            }
        });
    }
    let mut puzzle = Puzzle::new(size);
    for (row, &(line, text)) in rows.iter().enumerate() {
        for (column, cell) in cells(text).enumerate() {
            if !is_binary && !is_mark(cell) {
                let cause = format!(
                    "{} is no square; a drawn board has Q, X and dots",
                    excerpt(cell)
                );
                return Err(refusal(line, cause));
            } else if cell == "1" || QUEENS.contains(cell) {
                puzzle = puzzle.with_queen(Square::new(row, column))?;
            } else if BLOCKED.contains(cell) {
                puzzle = puzzle.with_blocked(Square::new(row, column))?;
            }
        }
    }
    Ok(puzzle)
}

fn check_shape(rows: &[Line<'_>], size: usize) -> Result {
    let (height, width) = (rows.len(), |row: &Line<'_>| cells(row.1).count());
    let (line, cause) = match rows.iter().take(size).find(|row| width(row) != size) {
        Some(row) => (
            row.0,
            format!(
                "this row has {} squares, but another has {size}",
                width(row)
            ),
        ),
        None if height == size && size > 0 => return Ok(()),
        None if height == 0 => (1, "the matrix is empty".to_owned()),
        None if height >= size + width(&rows[height - 1]).max(2) => {
            (rows[size].0, SEVERAL.to_owned())
        }
        None => {
            let cause =
                format!("the board has {height} rows of {size} squares, so it is not square");
            (rows[size.min(height - 1)].0, cause)
        }
    };
    Err(refusal(line, cause))
}

/// A row with a slip of the finger is no title, and must not be dropped as one.
fn has_title(lines: &[Line<'_>]) -> bool {
    let [(_, first), (_, second), ..] = *lines else {
        return false;
    };
    let (length, width) = (cells(first).count(), cells(second).count());
    let is_foreign = || {
        let used: HashSet<&str> = lines[1..].iter().flat_map(|(_, row)| cells(row)).collect();
        2 * cells(first).filter(|cell| used.contains(cell)).count() <= length
    };
    let is_square = [width, cells(lines[lines.len() - 1].1).count()].contains(&lines.len());
    let is_extra = || lines.len() == width + 1 && (is_plain_row(second) || is_foreign());
    !is_plain_row(first) && !is_square && (length != width || is_extra())
}

/// The numbers of a title that says nothing but the size, such as `8`, `n = 8` or `8x8 board`.
fn stated_sizes(title: &str) -> impl Iterator<Item = usize> {
    let lower = title.to_lowercase();
    let words = lower.split(|next: char| next.is_numeric() || " \t=:;,×".contains(next));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let is_about_size = |word: &&str| ["n", "x", "size", "board", "letting", "be"].contains(word);
    let is_numbering = words == ["board"] || (words.is_empty() && title.contains(['=', ':']));
    let is_size = !is_numbering && words.iter().all(is_about_size);
    let numbers = title.split(|next: char| !next.is_numeric());
    numbers.filter_map(move |number| number.parse().ok().filter(|_| is_size))
}

/// The words of a row, or its characters if it has one word or only marks.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    let words = row.split(|next: char| next.is_whitespace() || ",[]\"'".contains(next));
    let words = words.filter(|word| !word.is_empty());
    if words.clone().nth(1).is_some() && !words.clone().flat_map(characters).all(is_mark) {
        return Either::Left(words);
    }
    Either::Right(words.flat_map(characters))
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

fn is_mark(cell: &str) -> bool {
    cell.chars().count() == 1
        && [FREE, BLOCKED, QUEENS]
            .iter()
            .any(|marks| marks.contains(cell))
}

fn is_matrix(lines: &[Line<'_>]) -> bool {
    let ends = lines.first().zip(lines.last());
    ends.is_some_and(|((_, first), (_, last))| first.starts_with('[') && last.ends_with(']'))
}

fn is_plain_row(line: &str) -> bool {
    let marks = || line.chars().filter(|mark| !mark.is_whitespace());
    2 * marks().filter(|&mark| "QqXx.".contains(mark)).count() > marks().count()
}
