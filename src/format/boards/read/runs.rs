//! Makes boards of numbers that are written alike.
//!
//! A program prints each queen of a board in the same way, so the gaps between its numbers repeat:
//! every gap in `1, 3, 0, 2`, and every second one in `Q_1 = 2, Q_2 = 4`. The gaps between the
//! numbers of a title or of statistics do not.

use itertools::Itertools;

use super::gather::{Gatherer, Shape};
use super::numbers::{NOT_WHOLE, Number};
use super::unreadable;
use crate::support::error::Result;

/// Fewer things that are written alike may be chance.
const MIN_ALIKE: usize = 3;

/// Returns how many numbers it has used. Unless these are the last, it leaves a run that may go on.
pub(super) fn read(numbers: &[Number], are_last: bool, found: &mut Gatherer) -> Result<usize> {
    let (mut rest, mut strays) = (numbers, Vec::new());
    while !rest.is_empty() {
        let (period, length) = tuples(rest).unwrap_or_else(|| (1, list(rest, found.size)));
        if !are_last && length + 3 * MIN_ALIKE > rest.len() {
            break;
        }
        let run;
        (run, rest) = rest.split_at(length);
        let is_long = length / period + usize::from(found.size > MIN_ALIKE) >= found.size;
        let is_small = 2 * run.iter().filter(|number| number.is_small).count() > length;
        match run {
            [number] if found.size != 1 || number.words > 0 => strays.push(number),
            _ if is_long || is_small => read_run(run, period, found)?,
            _ => strays.extend(run),
        }
    }
    let mut lines = strays.chunk_by(|one, next| one.line == next.line);
    lines.try_for_each(|line| read_strays(line, found))?;
    Ok(numbers.len() - rest.len())
}

/// The period and the length of the run at the start, if it has two or three numbers for a queen.
fn tuples(numbers: &[Number]) -> Option<(usize, usize)> {
    [2, 3].into_iter().find_map(|period| {
        let repeats = |&at: &usize| at <= period || numbers[at].gap == numbers[at - period].gap;
        let length = (0..numbers.len()).take_while(repeats).count();
        let is_run = length >= period * MIN_ALIKE
            && numbers[1].gap != numbers[2].gap
            && numbers[1..period].iter().all(|number| number.gap != "\n")
            // The number of a title starts no run, as the next queen has another name.
            && [numbers[0].name(), ""].contains(&numbers[period].name());
        let whole = is_run.then_some(length - length % period)?;
        Some((
            period,
            if numbers[whole - 1].ends_line {
                whole
            } else {
                length
            },
        ))
    })
}

/// The length of the run at the start, which has one number for each queen or square.
fn list(numbers: &[Number], size: usize) -> usize {
    let [first, second, ..] = numbers else {
        return 1;
    };
    // The number at the end of a title starts no list.
    if first.ends_line && !second.ends_line {
        return 1;
    }
    let lettered = numbers.iter().map_while(Number::letter).count();
    let has_wrappers = second.gap.contains([',', '(']) && second.gap.ends_with([',', '(', ':']);
    let is_literal = |at: usize| numbers[at].value.unsigned_abs() as usize == at + 1;
    let goes_on = |&at: &usize| match &*numbers[at].gap {
        _ if second.gap == "\n" => first.is_alone && numbers[at].is_alone,
        // A list may go on in the next line until it has n numbers, and a model to its end.
        "\n" if first.ends_line => false,
        "\n" => at < size || (is_literal(at - 1) && (is_literal(at) || at > size)),
        gap => gap == second.gap && (has_wrappers || second.name().is_empty()),
    };
    let mut length = 1 + (1..numbers.len()).take_while(goes_on).count();
    length -= usize::from(numbers[length - 1].gap == "\n" && !numbers[length - 1].ends_line);
    match length.max(lettered) {
        length if length >= MIN_ALIKE || (length == 2 && size == 2 && first.words == 0) => length,
        _ => 1,
    }
}

fn read_run(run: &[Number], period: usize, found: &mut Gatherer) -> Result {
    let (size, line) = (found.size, run[0].line);
    let squares = run.iter().take(size * size).map(|number| number.value);
    let is_model = squares.clone().map(i32::abs).eq((1..).take(size * size));
    let is_matrix = run.len() == size * size && squares.clone().all(|it| it == 0 || it == 1);
    if size > 1 && (is_model || is_matrix) {
        let queens = squares.positions(|value| value > 0);
        let queens = queens.map(|at| [at / size, at % size].map(|index| index as i32));
        return found.squares(line, Shape::Squares, queens.collect());
    }
    // Of three numbers, the last says whether the square has a queen, or the first counts queens.
    let are_truths = run.iter().skip(2).step_by(3).all(|third| third.value <= 1);
    let queens = run.chunks(period).filter_map(|queen| match queen {
        [.., third] if queen.len() == 3 && are_truths => (third.value == 1).then(|| &queen[..2]),
        _ => Some(&queen[queen.len().saturating_sub(2)..]),
    });
    let queens = queens.collect_vec();
    if queens.is_empty() || run.len() % period != 0 {
        return Err(unreadable(line, "its numbers make no whole board"));
    }
    // Lines are joined for as long as they fit one board.
    let (mut start, mut end) = (0, 0);
    for on_line in queens.chunk_by(|one, next| one[0].line == next[0].line) {
        if end > start && end - start + on_line.len() > size {
            read_board(&queens[start..end], found)?;
            start = end;
        }
        end += on_line.len();
    }
    read_board(&queens[start..], found)
}

fn read_board(queens: &[&[Number]], found: &mut Gatherer) -> Result {
    let (size, first) = (found.size, &queens[0][0]);
    let numbers = queens.iter().copied().flatten();
    let values = numbers.clone().map(|number| number.value).collect_vec();
    let letters: Option<Vec<i32>> = numbers.map(Number::letter).collect();
    let far = values
        .iter()
        .filter(|it| it.unsigned_abs() as usize > size + 1);
    let unknown = || unreadable(first.line, format!("this is no board of size {size}"));
    match (queens[0], letters.filter(|_| size > 1)) {
        _ if values.len() == 1 && size > 1 && first.is_alone => read_strays(&[first], found),
        _ if values.contains(&NOT_WHOLE) || 2 * far.count() >= values.len() => Err(unknown()),
        ([_, second], _) => {
            let is_row = |number: &Number| number.name().starts_with(['r', 'R']);
            let (row, column) = if is_row(second) && !is_row(first) {
                (1, 0)
            } else {
                (0, 1)
            };
            let squares = values.chunks(2).map(|pair| [pair[row], pair[column]]);
            found.squares(first.line, Shape::Pairs, squares.collect())
        }
        (_, Some(files)) if first.gap.ends_with(char::is_alphabetic) => {
            files
                .iter()
                .find(|&&file| (file as usize) < size)
                .ok_or_else(unknown)?;
            let rows = values.iter().map(|rank| size as i32 - rank);
            let squares = rows.zip(files).map(<[i32; 2]>::from);
            found.squares(first.line, Shape::Squares, squares.collect())
        }
        (_, Some(letters)) => {
            let (letters, columns): (Vec<_>, _) = letters.into_iter().zip(values).sorted().unzip();
            letters
                .windows(2)
                .all(|pair| pair[0] + 1 == pair[1])
                .then_some(())
                .ok_or_else(unknown)?;
            found.list(first.line, columns)
        }
        _ => found.list(first.line, values),
    }
}

/// Numbers that are in no run are skipped, unless their line could be a damaged board.
fn read_strays(strays: &[&Number], found: &mut Gatherer) -> Result {
    let last = strays[strays.len() - 1];
    let small = strays.iter().filter(|number| number.is_small);
    // The size itself is common in titles, as in `4x4`.
    let count = small
        .clone()
        .filter(|it| it.value as usize != found.size)
        .count();
    let resembles = match last.words {
        0 if last.is_alone => false,
        0 => count > 0 && (small.count() > 1 || (last.ends_line && last.letter().is_none())),
        words => count >= MIN_ALIKE && count > words,
    };
    if resembles {
        let cause = "it resembles a board, but its numbers are not written alike";
        return Err(unreadable(last.line, cause));
    } else if last.is_alone && last.value != NOT_WHOLE {
        found
            .lone_numbers
            .push((last.line, last.value.unsigned_abs() as usize));
    }
    Ok(())
}
