//! Tells what a stretch of text is, by its shape alone.
//!
//! In doubt it is a damaged board, since a wrong answer that passed for a title would go unseen.

use itertools::Itertools;

use super::brackets::Place;
use super::drawing::{BARS, census, drawing, is_integer, row_or_grid};
use super::piece::Piece;
use crate::format::chess::{self, is_fen};
use crate::support::text::excerpt;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// `#` starts a comment, unless it is one of the two symbols of a row.
pub(super) fn is_comment(line: &str, size: usize) -> bool {
    let is_drawn = || {
        census(&line.replace(' ', "")).len() <= 2
            && !matches!(classify(line, size, Place::Alone), Piece::Text)
    };
    line.starts_with("```") || (line.starts_with('#') && !is_drawn())
}

/// The lines that are not to be cut at their brackets: our own formats, and `[ ][Q][ ][ ]`.
pub(super) fn whole_line(line: &str, size: usize) -> Option<Piece> {
    #[derive(serde::Deserialize)]
    struct Record {
        n: Option<usize>,
        columns: Vec<usize>,
    }
    if size > 0 && line.len() == size && line.bytes().all(|mark| matches!(mark, b'Q' | b'.')) {
        return Some(Piece::Row(line.to_owned()));
    }
    if let Some(columns) = plain_columns(line, size) {
        return Some(columns);
    }
    if line.starts_with('{') && line.contains("\"columns\"") {
        return Some(match serde_json::from_str(line.trim_end_matches(',')) {
            Ok(Record { n, columns }) if n.is_none_or(|n| n == columns.len()) => {
                Piece::Columns(columns)
            }
            Ok(_) => Piece::Damaged("`n` does not match its columns".to_owned(), size),
            Err(cause) => Piece::Damaged(format!("bad JSON: {cause}"), size),
        });
    }
    let mut cells = line.strip_prefix('[')?.strip_suffix(']')?.split("][");
    let is_row = line.contains("][") && cells.clone().all(|cell| cell.trim().chars().count() < 2);
    is_row.then(|| classify(&format!("|{}|", cells.join("|")), size, Place::Alone))
}

/// The usual case, which is read in one pass. Rows of 0 and 1 repeat a number, or are long words.
fn plain_columns(text: &str, size: usize) -> Option<Piece> {
    if size <= 9 {
        return None;
    }
    let words = text
        .split([' ', ',', '\t', '\n'])
        .filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|_| word.len() < 10);
    let list: Vec<usize> = words.map(number).collect::<Option<_>>()?;
    let is_plain = list.len() == size && list[..3].iter().all_unique();
    is_plain.then_some(Piece::Columns(list))
}

pub(super) fn classify(text: &str, size: usize, place: Place) -> Piece {
    if let Some(columns) = plain_columns(text, size).filter(|_| place != Place::Between) {
        return columns;
    }
    let (words, is_quoted) = words(text);
    let count_of = |kind: fn(&str) -> bool| words.iter().filter(|word| kind(word)).count();
    let (count, numbers) = (words.len(), count_of(is_integer));
    if place == Place::Between && count_of(|word| !word.trim_matches(QUOTES).is_empty()) > 0 {
        return Piece::Damaged(format!("{} stands between brackets", excerpt(text)), 0);
    }
    if (count, numbers) == (1, 1) {
        return number(words[0], size, place);
    }
    if let Ok(position) = words.iter().filter(|word| is_fen(word)).exactly_one() {
        return Piece::Fen((*position).to_owned());
    }
    if let Some(piece) = drawing(text, &words, size, place, is_quoted) {
        return piece;
    }
    let square = |name: &str| chess::square(name, size).map(|at| [at.row, at.column]);
    let are_names = 2 * count_of(chess::is_name) > count && (count > 1 || place == Place::Alone);
    if are_names && words.iter().any(|word| square(word).is_some()) {
        return list(&words, square, "square of this board", Piece::ChessNames);
    }
    if let Some(pairs) = pairs(text).filter(|pairs| 2 * pairs.len() != size) {
        return Piece::Pairs(pairs);
    }
    // A label needs no colon: `Solution 1 - 1 3 0 2`.
    let ending = words
        .iter()
        .rev()
        .take_while(|word| is_integer(word))
        .count();
    if ending == size && size > 3 && numbers <= size + 1 && !is_integer(words[0]) {
        return columns(&words[count - size..]);
    }
    // A slip of the finger leaves small numbers, and hardly a letter.
    let is_small = |run: &&str| {
        run.parse().is_ok_and(|number: usize| number <= size)
            && (run.len() == 1 || !run.starts_with('0'))
    };
    let small = text
        .split(|next: char| !next.is_ascii_digit())
        .filter(is_small)
        .count();
    let [digits, letters] =
        [char::is_numeric, char::is_alphabetic].map(|kind| text.matches(kind).count());
    let is_list = (numbers >= 2 && numbers == count)
        || (numbers >= 3 && 2 * numbers > count)
        || (letters < 3 && small >= 2.max(size / 2) && (digits > 2 || count == size))
        || (place == Place::Array && count == size && size > 3)
        || place == Place::Item
        || count_of(is_fen) > 1;
    if is_list {
        columns(&words)
    } else {
        Piece::Text
    }
}

/// One number may spell a row or a board. No count of solutions has nearly n digits.
fn number(word: &str, size: usize, place: Place) -> Piece {
    let (length, is_long) = (word.len(), word.len() + 1 >= size.max(3));
    let is_bare = !matches!(place, Place::Beside | Place::Parentheses);
    match digits(word) {
        _ if size == 1 && is_bare => columns(&[word]),
        Some(_) if is_long && census(word).len() <= 2 && (is_bare || length > 2 * size) => {
            row_or_grid(word.to_owned(), size)
        }
        Some(list) if is_long && size <= 9 && (is_bare || length <= size + 1) => {
            Piece::Digits(list)
        }
        _ if place == Place::Alone => Piece::Number,
        _ if place == Place::Item => columns(&[word]),
        _ => Piece::Text,
    }
}

pub(super) fn digits(text: &str) -> Option<Vec<usize>> {
    let digit = |mark: char| Some(mark.to_digit(10)? as usize);
    text.chars().map(digit).collect()
}

pub(super) fn columns(words: &[&str]) -> Piece {
    let piece = |numbers: Vec<usize>| numbers.try_into().map_or_else(Piece::Columns, Piece::Pair);
    list(words, |word| word.parse().ok(), "column", piece)
}

fn list<T>(
    words: &[&str],
    read: impl Fn(&str) -> Option<T>,
    noun: &str,
    piece: fn(Vec<T>) -> Piece,
) -> Piece {
    match words.iter().map(|word| read(word).ok_or(word)).collect() {
        Ok(items) => piece(items),
        Err(word) => Piece::Damaged(format!("{} is no {noun}", excerpt(word)), words.len()),
    }
}

/// Numbers that their punctuation ties in twos: `0,1 1,3` or `0: 1, 1: 3`.
fn pairs(text: &str) -> Option<Vec<[usize; 2]>> {
    let is_gap = |next: char| next.is_whitespace() || ",;:<>|".contains(next);
    let text = text.trim_matches(is_gap);
    let gaps = || {
        text.split(|next| !is_gap(next))
            .filter(|gap| !gap.is_empty())
    };
    let (inner, outer) = gaps().next_tuple()?;
    if inner == outer || gaps().count() % 2 == 0 || !gaps().step_by(2).all_equal() {
        return None;
    }
    let numbers = text.split(is_gap).filter(|word| !word.is_empty());
    let pair = |(row, column): (&str, &str)| Some([row.parse().ok()?, column.parse().ok()?]);
    numbers.tuples().map(pair).collect()
}

/// The words, and whether any was in quotes.
fn words(text: &str) -> (Vec<&str>, bool) {
    let is_gap = |next: char| {
        next.is_whitespace() || ",;<>⟨⟩（）［］".contains(next) || BARS.contains(&next)
    };
    let (mut words, mut is_quoted, mut rest) = (Vec::new(), false, text.trim_start_matches(is_gap));
    while !rest.is_empty() {
        let quoted = rest
            .strip_prefix(QUOTES)
            .and_then(|open| open.split_once(QUOTES));
        is_quoted |= quoted.is_some();
        let (word, after) = quoted
            .or_else(|| rest.split_once(is_gap))
            .unwrap_or((rest, ""));
        words.push(word);
        rest = after.trim_start_matches(is_gap);
    }
    (words, is_quoted)
}
