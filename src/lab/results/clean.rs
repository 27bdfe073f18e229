//! Undoes what a spreadsheet, pandas or R did to the cells of a row, so that serde can read them.

use std::borrow::Cow;

use csv::{DeserializeErrorKind, StringRecord};
use itertools::Itertools;

use super::numbers::Notation;
use super::row::{COLUMNS, FORMAT_VERSION, FULL_NAME, Kind, Row, unguard};
use super::sheet::Header;
use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// How they write an empty cell.
const GAPS: [&str; 6] = ["", "NA", "N/A", "#N/A", "NaN", "NULL"];
/// No row is without these.
const FILLED: &str = "puzzle n variant constraints task engine repetition time_limit_seconds \
    status wall_seconds format_version";
/// These may be empty, but a report could be wrong if they were deleted.
const KEPT: &str = "diagonals solver encoding split symmetry threads command seed \
    memory_limit_bytes satisfiable count";

/// Where a field of `Row` stands in the file at hand.
struct Column {
    name: &'static str,
    kind: Kind,
    position: Option<usize>,
    is_filled: bool,
    /// In a row that has a command there, this column holds a name that the user chose.
    command: Option<usize>,
}

pub struct Cleaner {
    columns: Vec<Column>,
    width: usize,
    notation: Notation,
    cleaned: StringRecord,
}

impl Cleaner {
    pub fn new(header: &Header, notation: Notation) -> Result<Self> {
        let column = |&name: &&'static str| {
            let refuse = |cause| Error::invalid(format!("the column `{name}` {cause}"));
            let is_among = |names: &str| names.split_whitespace().contains(&name);
            let position = (header.positions(name).at_most_one())
                .map_err(|_| refuse("is in the header twice; rename one"))?;
            if position.is_none() && (is_among(FILLED) || is_among(KEPT)) {
                return Err(refuse("is missing; keep the columns that `bench` wrote"));
            }
            Ok(Column {
                name,
                kind: Kind::of(name),
                position: position.filter(|_| name != "message"),
                is_filled: is_among(FILLED),
                command: match name {
                    "engine" => header.positions("command").next(),
                    "encoding" => header.positions("encoder").next(),
                    _ => None,
                },
            })
        };
        let fields = COLUMNS.iter().filter(|&&name| name != FULL_NAME);
        Ok(Self {
            columns: fields.map(column).try_collect()?,
            width: header.width(),
            notation,
            cleaned: StringRecord::new(),
        })
    }

    pub fn read(&mut self, cells: &StringRecord) -> Result<Row> {
        if (cells.iter().skip(self.width)).any(|cell| !cell.trim().is_empty()) {
            let (found, width) = (cells.len(), self.width);
            return Err(Error::invalid(format!(
                "the row has {found} cells and the header {width}; quote cells that hold the separator"
            )));
        }
        let refuse = |column: &Column, cause| {
            let cell = excerpt(cell_at(cells, column.position));
            Error::invalid(format!("`{}` {cell} {cause}", column.name))
        };
        self.cleaned.clear();
        for column in &self.columns {
            let cleaned = column.clean(cells, self.notation);
            (self.cleaned).push_field(&cleaned.map_err(|cause| refuse(column, cause))?);
        }
        self.cleaned.deserialize(None).map_err(|cause| {
            let csv::ErrorKind::Deserialize { err, .. } = cause.kind() else {
                return Error::invalid(cause.to_string());
            };
            match (err.field(), err.kind()) {
                (Some(field), DeserializeErrorKind::ParseInt(_)) => {
                    refuse(&self.columns[field as usize], "is not a whole number")
                }
                (_, cause) => Error::invalid(format!("{:.200}", cause.to_string())),
            }
        })
    }

    /// Whether the row stops short of its last cell, as it does if a kill tore it.
    pub fn is_torn(&self, cells: &StringRecord) -> bool {
        let version = self.columns.last().and_then(|column| column.position);
        let ends = [version, Some(self.width - 1)].map(|position| cell_at(cells, position));
        ends == ["", ""] && !cells.as_slice().trim_end().contains('\n')
    }
}

impl Column {
    fn clean<'a>(&self, cells: &'a StringRecord, notation: Notation) -> Result<Cow<'a, str>, &str> {
        let cell = cell_at(cells, self.position);
        // A rival may well be called NA.
        if !cell.is_empty() && !GAPS.contains(&cell_at(cells, self.command)) {
            return Ok(unguard(cell).into());
        } else if GAPS.contains(&cell) && self.is_filled {
            return Err("is empty; fill it in or delete the row");
        } else if GAPS.contains(&cell) {
            return Ok("".into());
        }
        match (self.kind, notation.plain(cell)) {
            (Kind::Flag, number) => match number.as_deref() {
                Ok("0") => Ok("false".into()),
                Ok("1") => Ok("true".into()),
                _ => Err("is neither 0 nor 1"),
            },
            // A spreadsheet rounds what it writes with an exponent, so its digits prove nothing.
            (_, Ok(_)) if self.name == "count" && cell.contains(['e', 'E']) => Ok("".into()),
            (_, Ok(version))
                if self.name == "format_version" && version.parse() != Ok(FORMAT_VERSION) =>
            {
                Err("is not one that this release reads; upgrade nqueens")
            }
            // A size or a number of threads may have become `8.0` too.
            (Kind::Number, number) | (_, number @ Ok(_)) => number,
            (Kind::Text, _) => Ok(unguard(cell).into()),
            (Kind::Word, _) => word(cell).ok_or("is not a value that `bench` writes"),
        }
    }
}

fn cell_at(cells: &StringRecord, position: Option<usize>) -> &str {
    let cell = position.and_then(|position| cells.get(position));
    cell.unwrap_or_default().trim()
}

/// A stray mark in a word would silently split a group of runs in two, so it is refused.
fn word(cell: &str) -> Option<Cow<'_, str>> {
    let is_plain =
        |word: &str| (word.bytes()).all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if is_plain(cell) {
        return Some(cell.into());
    }
    let word = cell.to_lowercase().replace([' ', '_'], "-");
    is_plain(&word).then_some(word.into())
}
