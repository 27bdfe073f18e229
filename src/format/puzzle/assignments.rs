//! The formats that assign values to names: CSPLib's three, PyCSP3's JSON and MiniZinc data.

use std::collections::HashMap;

use super::syntax::{Statement, Value};
use super::{SEVERAL, draft, refusal};
use crate::puzzle::{Diagonal, Puzzle, Square};
use crate::support::error::Result;
use crate::support::text::excerpt;

const JSON_KEYS: &[&str] = &["n", "blocks", "queens"];
const OTHER_KEYS: &[&str] = &[
    "n", "blocks", "init", "numdiags", "diags", "m", "row", "col",
];

pub(super) fn read(statements: &[Statement<'_>], is_json: bool) -> Result<Puzzle> {
    let values = Values::new(statements, if is_json { JSON_KEYS } else { OTHER_KEYS })?;
    let size = values
        .get("n")
        .ok_or_else(|| refusal(statements[0].line, "the size `n` is missing"))?;
    let mut puzzle = draft::empty_board(size.number()?, size.line)?;

    for square in values.squares("blocks", &puzzle, usize::from(!is_json))? {
        puzzle = puzzle.with_blocked(square)?;
    }
    for square in values.squares(if is_json { "queens" } else { "init" }, &puzzle, 0)? {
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
        let square = draft::square(&puzzle, (row.number()?, column.number()?), 1, row.line)?;
        puzzle = puzzle.with_blocked(square)?;
    }
    Ok(puzzle)
}

struct Values<'a>(HashMap<&'a str, &'a Value>);

impl<'a> Values<'a> {
    fn new(statements: &'a [Statement<'a>], keys: &[&str]) -> Result<Self> {
        let mut values = HashMap::new();
        for Statement { name, value, line } in statements {
            if !keys.contains(name) {
                let (name, known) = (excerpt(name), keys.join(", "));
                let cause = format!("unknown key {name}; the keys are {known}");
                return Err(refusal(*line, cause));
            }
            if let Some(first) = values.insert(*name, value) {
                let cause = format!("`{name}` was already given on line {}", first.line);
                let several = if *name == "n" {
                    format!(", so {SEVERAL}")
                } else {
                    String::new()
                };
                return Err(refusal(*line, cause + &several));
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
        let square = |item: &Value| draft::square(puzzle, item.pair()?, base, item.line);
        self.list(key)?.iter().map(square).collect()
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
