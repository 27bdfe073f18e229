//! Makes boards of numbers that are written alike.
//!
//! A program prints each queen of a board in the same way, so the gaps between its numbers repeat:
//! every gap in `1, 3, 0, 2`, and every second one in `Q_1 = 2, Q_2 = 4`. The gaps between the
//! numbers of a title or of statistics do not. Such a stretch is a run, and its period is how many
//! numbers it has for each queen.

use itertools::Itertools;

use super::listing::{Collector, Shape};
use super::numbers::{Number, Numbers};
use super::unreadable;
use crate::support::error::Result;

/// Fewer things that are written alike may be chance.
const MIN_ALIKE: usize = 3;

/// So many numbers wait before boards are made of them. More take memory, and fewer take time.
const BATCH: usize = 1_000;

/// Uses the numbers up. Unless they are the last, it leaves a run that may go on.
pub(super) fn read(numbers: &mut Numbers, are_last: bool, found: &mut Collector) -> Result {
    if numbers.list.is_empty() || (!are_last && numbers.list.len() < 2 * numbers.left + BATCH) {
        return Ok(());
    }
    let (size, mut rest, mut strays) = (found.size, &numbers.list[..], Vec::new());
    while !rest.is_empty() {
        let variables = rest.iter().map(|number| number.value.unsigned_abs());
        let literals = variables.zip(1..).take_while(|(a, b)| a == b).count();
        let (period, length) = tuples(rest, size).unwrap_or_else(|| (1, list(rest, size)));
        if !are_last && length.max(literals) + size + 3 * MIN_ALIKE > rest.len() {
            break;
        }
        let run = &rest[..length];
        let is_small = 2 * run.iter().filter(|number| number.is_small).count() > length;
        let is_plain = length == size && (run[0].words == 0 || run[0].gap.ends_with('['));
        let used = if size > 1 && literals >= size * size {
            let queens = rest[..size * size].iter().positions(|it| it.value > 0);
            let queens = queens.map(|at| [at / size, at % size].map(|index| index as i32));
            found.squares(run[0].line, Shape::Squares, queens.collect());
            literals
        } else if is_plain || (length >= MIN_ALIKE && (is_small || length >= period * size)) {
            read_run(run, period, found)?;
            length
        } else {
            let used = if length < MIN_ALIKE { 1 } else { length };
            strays.extend(&run[..used]);
            used
        };
        rest = &rest[used..];
    }
    let mut lines = strays.chunk_by(|one, next| one.line == next.line);
    lines.try_for_each(|line| read_strays(line, found))?;
    numbers.left = rest.len();
    numbers.list.drain(..numbers.list.len() - numbers.left);
    Ok(())
}

/// The period and the length of the run at the start, if it has two or three numbers for a queen.
fn tuples(numbers: &[Number], size: usize) -> Option<(usize, usize)> {
    (2..size.min(4)).find_map(|period| {
        let gaps = numbers.get(1..=period)?.iter().map(|number| &number.gap);
        let is_broken = gaps.clone().take(period - 1).any(|gap| gap == "\n");
        (!is_broken && !gaps.clone().all_equal()).then_some(())?;
        let pairs = numbers[1..].iter().zip(gaps.cycle());
        let length = 1 + pairs.take_while(|(it, gap)| it.gap == **gap).count();
        let whole = Some(length - length % period).filter(|&it| it >= period * MIN_ALIKE)?;
        // A number too many is one on the next line, or else the number of a title at the start.
        match whole == length || numbers[whole - 1].line < numbers[whole].line {
            true => Some((period, whole)),
            false => (numbers[0].words == 0).then_some((period, length)),
        }
    })
}

/// The length of the run at the start, which has one number for each queen or square.
fn list(numbers: &[Number], size: usize) -> usize {
    let [first, second, ..] = numbers else {
        return 1;
    };
    let length = |goes_on: &dyn Fn(usize, &Number) -> bool| {
        let others = numbers.iter().enumerate().skip(1);
        1 + others.take_while(|&(at, it)| goes_on(at, it)).count()
    };
    if second.gap == "\n" {
        return length(&|_, it| first.is_alone && it.is_alone && it.gap == "\n");
    }
    // A list with only spaces in it goes on in the next line if that makes it whole.
    let is_wrapped = |at, it: &Number| at < size && it.gap == "\n" && it.words == 0;
    match length(&|at, it| it.gap == second.gap || is_wrapped(at, it)) {
        wrapped if wrapped == size && second.gap.is_empty() => size,
        _ => length(&|_, it| it.gap == second.gap),
    }
}

/// A run is one board, or several that each end a line.
fn read_run(run: &[Number], period: usize, found: &mut Collector) -> Result {
    let (size, items) = (found.size, run.len() / period);
    // A table has an item for each square, whose last number says whether a queen is there.
    let truths = || run.chunks_exact(period).map(|item| item[period - 1].value);
    let are_truths = period != 2 && size > 2 && truths().all(|it| it == 0 || it == 1);
    let is_table = are_truths && items % (size * size) == 0 && truths().contains(&0);
    let length = period * if is_table { size * size } else { size };
    let shares_line = |end: usize| run[end - 1].line == run[end].line;
    if !run.len().is_multiple_of(length) || (length..run.len()).step_by(length).any(shares_line) {
        let cause = format!("its {} numbers make no board of size {size}", run.len());
        return Err(unreadable(run[0].line, cause));
    }
    for board in run.chunks(length) {
        // A board may have a queen or two off it. Numbers that are mostly far off are something else.
        let is_far = |number: &&Number| number.value.unsigned_abs() as usize > size + 1;
        if 2 * board.iter().filter(is_far).count() >= length {
            return Err(unreadable(board[0].line, "its numbers are too large"));
        } else if period == 1 {
            board.chunks(size).try_for_each(|it| read_list(it, found))?;
            continue;
        }
        let queens = board.chunks(period).filter_map(|item| match item {
            [square @ .., truth] if are_truths => (truth.value == 1).then_some(square),
            _ => Some(&item[period - 2..]),
        });
        found.squares(board[0].line, Shape::Pairs, queens.map(square).collect());
    }
    Ok(())
}

/// The row comes first, unless the second number is named `row` or `r`.
fn square(pair: &[Number]) -> [i32; 2] {
    let is_row = |it: &Number| it.letter == Some(b'r') || it.gap.to_lowercase().contains(" row");
    let row = usize::from(is_row(&pair[1]) && !is_row(&pair[0]));
    [pair[row].value, pair[1 - row].value]
}

/// The numbers are columns in order, or in the order of their letters, or the ranks of chess names.
fn read_list(list: &[Number], found: &mut Collector) -> Result {
    let (size, first) = (list.len() as i32, &list[0]);
    let named = |it: &Number| Some((i32::from(it.letter? - b'a'), it.value));
    let (letters, values): (Vec<_>, Vec<_>) = list.iter().map_while(named).sorted().unzip();
    let is_chess = first.gap.ends_with('a');
    if letters.len() < list.len().max(2) {
        found.closed += first.gap.matches(']').count();
        found.list(first.line, list.iter().map(|it| it.value).collect())
    } else if is_chess && letters[list.len() / 2] < size {
        let squares = values
            .iter()
            .zip(letters)
            .map(|(rank, at)| [size - rank, at]);
        found.squares(first.line, Shape::Squares, squares.collect());
        Ok(())
    } else if !is_chess && letters.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
        found.list(first.line, values)
    } else {
        Err(unreadable(first.line, "its letters give no order"))
    }
}

/// Numbers that are in no run are skipped, unless their line could be a damaged board.
fn read_strays(strays: &[&Number], found: &mut Collector) -> Result {
    // The size itself is common in titles and prompts, as in `4x4`.
    let (size, first) = (found.size as i32, strays[0]);
    let small = strays.iter().filter(|it| it.is_small && it.value != size);
    if small.count() > first.words + 1 {
        let cause = "it resembles a board, but its numbers are not written alike";
        return Err(unreadable(first.line, cause));
    } else if first.is_alone && first.words == 0 && first.value >= 0 && first.value != size {
        found.totals.push((first.line, first.value as usize));
    }
    Ok(())
}
