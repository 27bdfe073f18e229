//! Puzzles in JSON: PyCSP3's record, or a grid of regions with anything around it.

use serde_json::Value;

use super::drawing::{self, Line};
use super::{SEVERAL, empty_board, refusal, square};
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
pub(super) fn is_json(lines: &[Line<'_>]) -> bool {
    let starts = lines.first().is_some_and(|it| it.1.starts_with(['{', '[']));
    starts && lines.iter().any(|(_, text)| text.contains(['{', '\\']))
}

pub(super) fn read(lines: &[Line<'_>]) -> Result<Puzzle> {
    // Comments and trailing commas are no JSON, so they go. Each line keeps its number.
    let (mut text, mut line, first) = (String::new(), 1, lines[0].0);
    for &(number, part) in lines {
        text += &"\n".repeat(number - std::mem::replace(&mut line, number));
        for piece in part
            .split("//")
            .take(1)
            .flat_map(|it| it.split_inclusive([']', '}']))
        {
            text += piece;
            let before = text.strip_suffix([']', '}']).map(str::trim_end);
            if let Some(comma) = before.and_then(|it| it.strip_suffix(',')).map(str::len) {
                text.remove(comma);
            }
        }
    }
    let value: Value = serde_json::from_str(&text).map_err(refused)?;
    let is_record = value.get("blocks").or(value.get("queens")).is_some();
    match grids(&value)[..] {
        [rows] if !is_record => regions(rows, &value, first),
        [_, _, ..] if !is_record => Err(refusal(first, "it holds several grids; keep only one")),
        _ if value.is_array() => Err(refusal(first, SEVERAL)),
        _ => record(serde_json::from_str(&text).map_err(refused)?, first),
    }
}

fn record(Record { n, blocks, queens }: Record, line: usize) -> Result<Puzzle> {
    let empty = empty_board(n, line)?;
    let mut puzzle = empty.clone();
    for pair in blocks.into_iter().flatten() {
        puzzle = puzzle.with_blocked(square(&empty, pair, 0, line)?)?;
    }
    let mut queens = queens.into_iter().flatten();
    queens.try_fold(puzzle, |it, pair| {
        it.with_queen(square(&empty, pair, 0, line)?)
    })
}

/// The lists of rows at any depth. A row is a list, or a string with a cell for each row.
fn grids(value: &Value) -> Vec<&[Value]> {
    let is_row = |row: &Value, size| {
        row.as_str()
            .map_or(row.is_array(), |it| cells(it, size).len() == size)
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
    let size = around
        .get("n")
        .or(around.get("size"))
        .and_then(Value::as_u64);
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
