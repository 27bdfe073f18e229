//! ASP facts: `num(1..n).` or `board(n).` for the size, and `block(row, column).`, counted from 1.

use super::syntax::{Shape, Statement, Value};
use super::{empty_board, refusal, square};
use crate::puzzle::Puzzle;
use crate::support::error::Result;
use crate::support::text::excerpt;

/// The first and last number of a `num` fact, and its line.
type Span = (usize, usize, usize);

pub(super) fn read(statements: &[Statement<'_>]) -> Result<Puzzle> {
    let mut spans: Vec<Span> = Vec::new();
    let mut sizes: Vec<(usize, usize)> = Vec::new();
    let mut blocks: Vec<&Value> = Vec::new();
    for Statement { name, value, line } in statements {
        let line = *line;
        match (*name, value.list()?) {
            ("num", [only]) => spans.push(match only.shape {
                Shape::Range(first, last) => (first, last, line),
                _ => (only.number()?, only.number()?, line),
            }),
            ("board", [only]) => sizes.push((only.number()?, line)),
            ("block", [_, _]) => blocks.push(value),
            _ => {
                let known = "num(N), num(1..N), board(N) and block(ROW,COL)";
                let cause = format!("unknown fact {}; the facts are {known}", excerpt(name));
                return Err(refusal(line, cause));
            }
        }
    }
    sizes.extend(size_of_numbering(spans)?);

    let Some(&(size, line)) = sizes.first() else {
        let cause = "the size is missing: add `board(N).` or `num(1..N).`";
        return Err(refusal(statements[0].line, cause));
    };
    if let Some((other, other_line)) = sizes.iter().find(|(other, _)| *other != size) {
        let cause = format!(
            "the size is {other} here, but {size} on line {line}; a file holds one puzzle, not several"
        );
        return Err(refusal(*other_line, cause));
    }
    let empty = empty_board(size, line)?;
    blocks.into_iter().try_fold(empty, |puzzle, block| {
        let square = square(&puzzle, block.pair()?, 1, block.line)?;
        puzzle.with_blocked(square)
    })
}

/// The size that the `num` facts give, and its line. They must cover 1 to that size, with no gap.
fn size_of_numbering(mut spans: Vec<Span>) -> Result<Option<(usize, usize)>> {
    spans.sort_unstable();
    let mut largest: Option<(usize, usize)> = None;
    for (first, last, line) in spans {
        let wanted = largest.map_or(1, |(size, _)| size.saturating_add(1));
        if first == 0 || first > last.saturating_add(1) {
            return Err(refusal(line, "`num` counts upwards from 1"));
        }
        if first > wanted {
            return Err(refusal(line, format!("num({wanted}) is missing")));
        }
        largest = largest.max(Some((last, line)));
    }
    Ok(largest)
}
