//! One board, from its columns or its rows.

use itertools::Itertools;

use crate::puzzle::Board;
use crate::support::text::{counted, excerpt};

/// One board of a file, or why those lines are no board.
pub struct Entry {
    pub line: usize,
    pub board: Result<Board, String>,
}

pub(super) fn from_numbers(text: &str, base: usize) -> Result<Board, String> {
    #[derive(serde::Deserialize)]
    struct Record {
        n: Option<usize>,
        columns: Vec<usize>,
    }
    let columns: Vec<usize> = if text.starts_with('{') {
        let record: Record = serde_json::from_str(text.trim_end_matches(','))
            .map_err(|cause| format!("bad JSON: {cause}"))?;
        if record.n.is_some_and(|size| size != record.columns.len()) {
            return Err(format!(
                "`n` does not match its {} columns",
                record.columns.len()
            ));
        }
        record.columns
    } else {
        let words = text.split(|next: char| next.is_whitespace() || next == ',');
        let column = |word: &str| {
            word.parse()
                .map_err(|_| format!("{} is no column", excerpt(word)))
        };
        words
            .filter(|word| !word.is_empty())
            .map(column)
            .collect::<Result<_, _>>()?
    };
    let size = columns.len();
    if let Some(column) = columns
        .iter()
        .find(|&column| !(base..size + base).contains(column))
    {
        let advice = match (size, base) {
            (1, _) if *column > 1 => "if this is a count, compare it with `nqueens count`",
            (_, 0) => "columns count from 0, or from 1 with --one-based",
            _ => "columns count from 1, or from 0 without --one-based",
        };
        let rows = counted(size, "row");
        return Err(format!(
            "column {column} is off a board of {rows}; {advice}"
        ));
    }
    Board::from_columns(columns.iter().map(|column| column - base))
        .map_err(|cause| cause.to_string())
}

pub(super) fn from_rows(rows: &[String]) -> Result<Board, String> {
    let column_of = |row: &String| {
        let marks = || {
            row.chars()
                .filter(|mark| !mark.is_whitespace())
                .map(|mark| mark.to_ascii_uppercase())
        };
        let queens: Vec<usize> = marks().positions(|mark| mark == 'Q').collect();
        let cause = match (
            marks().find(|mark| !matches!(mark, 'Q' | '.' | 'X')),
            &queens[..],
        ) {
            (Some(_), _) => "is not made of Q and dots".to_owned(),
            _ if marks().count() != rows.len() => {
                let squares = counted(marks().count(), "square");
                format!(
                    "has {squares}, on a board of {}",
                    counted(rows.len(), "row")
                )
            }
            (None, &[column]) => return Ok(column),
            (None, _) => format!("has {} queens", queens.len()),
        };
        Err(format!("the row {} {cause}", excerpt(row)))
    };
    let columns: Vec<usize> = rows.iter().map(column_of).collect::<Result<_, _>>()?;
    Board::from_columns(columns).map_err(|cause| cause.to_string())
}
