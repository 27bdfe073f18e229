//! The formats that assign values to names: CSPLib's three, and MiniZinc data.

use std::collections::HashMap;

use super::syntax::{Statement, Value};
use super::{empty_board, refusal, square};
use crate::puzzle::{Diagonal, Puzzle, Square};
use crate::support::error::Result;
use crate::support::text::excerpt;

const KEYS: &str = "n, blocks, init, numdiags, diags, m, row, col";

pub(super) fn read(statements: &[Statement<'_>]) -> Result<Puzzle> {
    let values = Values::new(statements)?;
    let size = values
        .get("n")
        .ok_or_else(|| refusal(statements[0].line, "the size `n` is missing"))?;
    let mut puzzle = empty_board(size.number()?, size.line)?;

    for square in values.squares("blocks", &puzzle, 1)? {
        puzzle = puzzle.with_blocked(square)?;
    }
    for square in values.squares("init", &puzzle, 0)? {
        puzzle = puzzle.with_queen(square)?;
    }

    values.check_length("numdiags", "diags")?;
    for item in values.list("diags")? {
        let diagonal = match item.pair()? {
            (number, 1) => Diagonal::Sum(number),
            (number, 0) => Diagonal::Difference(number),
            (_, kind) => {
                let cause = format!("a diagonal's kind is 0 or 1, not {kind}");
                return Err(refusal(item.line, cause));
            }
        };
        puzzle = puzzle
            .with_excluded(diagonal)
            .map_err(|cause| refusal(item.line, cause))?;
    }

    values.check_length("m", "row")?;
    values.check_length("m", "col")?;
    let (rows, columns) = (values.list("row")?, values.list("col")?);
    if let Some(extra) = rows.get(columns.len()).or(columns.get(rows.len())) {
        let (rows, columns) = (rows.len(), columns.len());
        let cause = format!("`row` has {rows} entries and `col` has {columns}");
        return Err(refusal(extra.line, cause));
    }
    for (row, column) in rows.iter().zip(columns) {
        let square = square(&puzzle, (row.number()?, column.number()?), 1, row.line)?;
        puzzle = puzzle.with_blocked(square)?;
    }
    Ok(puzzle)
}

struct Values<'a>(HashMap<&'a str, &'a Value>);

impl<'a> Values<'a> {
    fn new(statements: &'a [Statement<'a>]) -> Result<Self> {
        let mut values = HashMap::new();
        for Statement { name, value, line } in statements {
            if !KEYS.split(", ").any(|key| key == *name) {
                let cause = format!("unknown key {}; the keys are {KEYS}", excerpt(name));
                return Err(refusal(*line, cause));
            } else if let Some(first) = values.insert(*name, value) {
                let cause = format!("`{name}` was already given on line {}", first.line);
                return Err(refusal(*line, cause) + "; a file holds one puzzle, not several");
            }
        }
        Ok(Self(values))
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        self.0.get(key).copied()
    }

    fn list(&self, key: &str) -> Result<&'a [Value]> {
        self.get(key).map_or(Ok(&[]), Value::list)
    }

    fn squares(&self, key: &str, puzzle: &Puzzle, base: usize) -> Result<Vec<Square>> {
        let read = |item: &Value| square(puzzle, item.pair()?, base, item.line);
        self.list(key)?.iter().map(read).collect()
    }

    fn check_length(&self, count_key: &str, list_key: &str) -> Result {
        let Some(declared) = self.get(count_key) else {
            return Ok(());
        };
        let (count, length) = (declared.number()?, self.list(list_key)?.len());
        if count != length {
            let cause = format!("`{count_key}` is {count}, but `{list_key}` has {length} entries");
            return Err(refusal(declared.line, cause));
        }
        Ok(())
    }
}
