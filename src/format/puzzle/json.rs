//! Puzzles in JSON: PyCSP3's record, or a grid of regions with anything around it.

use serde_json::Value;

use super::{SEVERAL, drawing, empty_board, refusal, square};
use crate::format::grid::cells;
use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};

/// PyCSP3 writes an absent list as null.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    n: usize,
    blocks: Option<Vec<(usize, usize)>>,
    queens: Option<Vec<(usize, usize)>>,
}

/// A bare matrix is read as a drawing, as other languages print it too, unless it has escapes.
pub(super) fn starts(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && text.contains(['{', '\\'])
}

pub(super) fn read(text: &str, first: usize) -> Result<Puzzle> {
    let value: Value = serde_json::from_str(text).map_err(refused)?;
    let is_record = value.get("blocks").or(value.get("queens")).is_some();
    match grids(&value)[..] {
        [rows] if !is_record => regions(rows, &value, first),
        [_, _, ..] if !is_record => Err(refusal(first, "it holds several grids; keep only one")),
        _ if value.is_array() => Err(refusal(first, SEVERAL)),
        _ => record(serde_json::from_str(text).map_err(refused)?, first),
    }
}

fn record(Record { n, blocks, queens }: Record, line: usize) -> Result<Puzzle> {
    let mut puzzle = empty_board(n, line)?;
    for pair in blocks.into_iter().flatten() {
        puzzle = puzzle.with_blocked(square(n, pair, 0, line)?)?;
    }
    for pair in queens.into_iter().flatten() {
        puzzle = puzzle.with_queen(square(n, pair, 0, line)?)?;
    }
    Ok(puzzle)
}

/// The lists of rows at any depth. A row is a list, or a string with a cell for each row.
fn grids(value: &Value) -> Vec<&[Value]> {
    let is_row = |row: &Value, size| match row {
        Value::String(text) => cells(text, size).len() == size,
        _ => row.is_array(),
    };
    match value {
        Value::Array(rows) if rows.len() > 2 && rows.iter().all(|it| is_row(it, rows.len())) => {
            vec![rows]
        }
        Value::Array(items) => items.iter().flat_map(grids).collect(),
        Value::Object(members) => members.values().flat_map(grids).collect(),
        _ => Vec::new(),
    }
}

/// Only regions speak for themselves: under some key, a 1 might be a queen or a blocked square.
fn regions(rows: &[Value], around: &Value, line: usize) -> Result<Puzzle> {
    let rows = Vec::from_iter(rows.iter().map(Value::to_string));
    let puzzle = drawing::board(&Vec::from_iter(rows.iter().map(|row| (line, &**row))))?;
    let size = around["n"].as_u64().or(around["size"].as_u64());
    if !puzzle.has_regions() && !around.is_array() {
        return Err(refusal(line, "a grid in an object must be one of regions"));
    }
    drawing::with_stated_size(puzzle, size.map(|size| size as usize), line)
}

fn refused(cause: serde_json::Error) -> Error {
    let message = cause.to_string().replace(char::is_control, " ");
    let message = match message.rsplit_once(" at line").map_or("", |it| it.0) {
        _ if cause.is_eof() => "the JSON does not end; the file may be cut off",
        "trailing characters" => SEVERAL,
        message => message,
    };
    refusal(cause.line(), message)
}
