//! Tells drawn squares from prose, whatever their symbols.

use itertools::Itertools;

use super::brackets::Place;
use super::piece::Piece;
use crate::support::text::excerpt;

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
pub(super) const QUEENS: [char; 5] = ['Q', '♛', '♕', '👑', '👸'];

/// One row, or all the rows of a board.
pub(super) fn drawing(
    text: &str,
    words: &[&str],
    size: usize,
    place: Place,
    is_quoted: bool,
) -> Option<Piece> {
    let is_array = matches!(place, Place::Array | Place::Item);
    let is_one_string = is_quoted && words.len() == 1;
    if let Some(marks) = cells(text, words, size).filter(|_| !is_one_string) {
        return is_drawn(&marks, size, place).then(|| row_or_grid(marks, size));
    }
    let rows: Vec<String> = words.iter().map(|row| squares(row).collect()).collect();
    let marks = rows.concat();
    let is_ours = marks.contains('Q') || marks.starts_with(['.', 'X']);
    if !is_drawn(&marks, size, place) || !(is_ours || rows.len() == size) {
        return None;
    }
    // LeetCode compares strings, so the liberties of a drawn board would be wrong answers there.
    let stray = |row: &str| row.chars().find(|&mark| !"Q.".contains(mark));
    Some(
        match words
            .iter()
            .find_map(|row| stray(row).map(|mark| (excerpt(row), mark)))
        {
            Some((row, mark)) if is_quoted || is_array => {
                let cause =
                    format!("the row {row} holds {mark:?}, and LeetCode takes only 'Q' and '.'");
                Piece::Damaged(cause, size)
            }
            _ if is_array || marks.chars().count() > size => Piece::Grid(rows),
            _ => Piece::Row(marks),
        },
    )
}

/// Whether these are squares, rather than a word, a number or a frame.
fn is_drawn(marks: &str, size: usize, place: Place) -> bool {
    let (width, symbols) = (marks.chars().count(), census(marks));
    let fits = width == size || width == size.saturating_mul(size);
    let is_likely = fits || marks.contains(QUEENS);
    let is_decimal = |(whole, _): (&str, &str)| is_integer(whole) && !marks.contains("..");
    let is_frame = marks
        .chars()
        .all(|mark| is_line(mark) && !"*#".contains(mark));
    match symbols[..] {
        [] => false,
        // Two digits make no list of columns, but they do make a pair.
        _ if is_integer(marks) => symbols.len() <= 2 && width > 2,
        _ if place == Place::Beside && (width < 3 || !is_likely) => false,
        [_] => is_likely || (width.abs_diff(size) == 1 && width > 3),
        _ if marks.chars().all(|mark| "Q.Xx".contains(mark)) => true,
        _ if marks.split_once('.').is_some_and(is_decimal) && !marks.contains(QUEENS) => false,
        [_, (_, rarer)] => (is_likely || width > 3) && (rarer == 1 || !is_frame),
        _ if marks.chars().all(char::is_alphabetic) && 2 * symbols[0].1 == width => false,
        _ => is_likely && symbols.len() < 5 && 2 * symbols[0].1 >= width,
    }
}

pub(super) fn row_or_grid(marks: String, size: usize) -> Piece {
    if size < 2 || size.saturating_mul(size) != marks.chars().count() {
        return Piece::Row(marks);
    }
    let rows = marks.chars().chunks(size);
    Piece::Grid(rows.into_iter().map(String::from_iter).collect())
}

/// The squares, if each stands by itself: between bars, or as a word. One word is all squares.
fn cells(text: &str, words: &[&str], size: usize) -> Option<String> {
    let cell = |word: &str| match word {
        "" => Some(' '),
        "0." | "0.0" | "false" | "False" => Some('0'),
        "1." | "1.0" | "true" | "True" => Some('1'),
        _ => squares(word).exactly_one().ok(),
    };
    let text = text.trim();
    let framed = text.strip_prefix(BARS).unwrap_or(text);
    let ruled = framed
        .split_terminator(BARS)
        .map(|word| cell(word.trim()))
        .collect();
    let cells: String = match (ruled, words) {
        (Some(ruled), _) if framed.contains(BARS) => ruled,
        (_, [word]) => squares(word).collect(),
        _ => words.iter().map(|word| cell(word)).collect::<Option<_>>()?,
    };
    // A row may start with its number.
    let rest = cells
        .strip_prefix(|first: char| first.is_ascii_digit())
        .filter(|_| words.len() > 1);
    let rest = rest.filter(|rest| rest.chars().count() == size && !rest.contains(char::is_numeric));
    Some(rest.unwrap_or(&cells).to_owned())
}

/// Without the mark that follows an emoji.
fn squares(word: &str) -> impl Iterator<Item = char> {
    let marks = word
        .chars()
        .filter(|mark| !('\u{fe0e}'..='\u{fe0f}').contains(mark));
    marks.map(|mark| if mark == 'q' { 'Q' } else { mark })
}

/// The symbols and how often each occurs, the commonest first. It gives up at the fifth.
pub(super) fn census(marks: &str) -> Vec<(char, usize)> {
    let mut symbols: Vec<(char, usize)> = Vec::new();
    for mark in marks.chars() {
        match symbols.iter().position(|&(symbol, _)| symbol == mark) {
            Some(known) => symbols[known].1 += 1,
            None if symbols.len() == 5 => break,
            None => symbols.push((mark, 1)),
        }
    }
    symbols.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    symbols
}

/// What separators and frames are drawn with.
pub(super) fn is_line(mark: char) -> bool {
    "-+=_~*#—".contains(mark) || ('─'..='╿').contains(&mark)
}

pub(super) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
