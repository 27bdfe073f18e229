//! The rows of a CSV file, however a spreadsheet saved it.

use std::io::{self, Cursor, Read};

use csv::StringRecord;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::text::Lines;

pub const MAX_ROW_BYTES: usize = 1 << 20;
const MAX_LINES_ABOVE_HEADER: usize = 100;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// A line that names these columns is a header.
const KEY_COLUMNS: [&str; 2] = ["puzzle", "status"];

/// The position of each column.
pub struct Header {
    positions: FxHashMap<String, Vec<usize>>,
    pub width: usize,
}

impl Header {
    pub fn of(cells: &StringRecord) -> Option<Self> {
        let is_named = |key| (cells.iter()).any(|cell| cell.trim().eq_ignore_ascii_case(key));
        KEY_COLUMNS.into_iter().all(is_named).then(|| {
            let name = |cell: &str| cell.trim().to_lowercase().replace([' ', '-', '.'], "_");
            Self {
                positions: FxHashMap::from_iter(cells.iter().map(name).zip(0..).into_group_map()),
                width: cells.len(),
            }
        })
    }

    /// Several, if the name is there more than once.
    pub fn positions(&self, name: &str) -> &[usize] {
        self.positions.get(name).map_or(&[], Vec::as_slice)
    }
}

/// The header, and then each row that is not blank, with the number of its last line.
pub fn rows<'a>(
    input: impl Read + 'a,
) -> Result<(
    Header,
    impl Iterator<Item = Result<(usize, StringRecord)>> + 'a,
)> {
    let mut lines = Lines::new(input).map_err(unreadable)?;
    let (header, delimiter) = find_header(&mut lines)?;
    let text = Text {
        lines,
        line: Cursor::default(),
        line_number: 0,
        row_bytes: 0,
    };
    let mut reader = reader(delimiter, text);
    let rows = std::iter::from_fn(move || {
        let mut cells = StringRecord::with_capacity(512, 64);
        reader.get_mut().row_bytes = 0;
        let is_row = reader.read_record(&mut cells).map_err(unreadable);
        let line_number = reader.get_ref().line_number;
        is_row
            .map(|is_row| is_row.then_some((line_number, cells)))
            .transpose()
    });
    let is_blank = |cells: &StringRecord| cells.as_slice().trim().is_empty();
    Ok((
        header,
        rows.filter(move |row| !row.as_ref().is_ok_and(|(_, cells)| is_blank(cells))),
    ))
}

fn find_header(lines: &mut Lines<'_>) -> Result<(Header, u8)> {
    for line in lines.take(MAX_LINES_ABOVE_HEADER + 1) {
        let (_, line) = line.map_err(unreadable)?;
        let split_by = |delimiter| {
            let cells = reader(delimiter, line.as_bytes()).into_records().next()?;
            Some((Header::of(&cells.ok()?)?, delimiter))
        };
        if let Some(found) = DELIMITERS.into_iter().find_map(split_by) {
            return Ok(found);
        }
    }
    let refusal = Error::invalid("no line names the columns `puzzle` and `status`");
    Err(refusal + "; give a CSV file from `bench " + Setting::Out + "`")
}

fn reader<Input: Read>(delimiter: u8, input: Input) -> csv::Reader<Input> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(input)
}

fn unreadable(cause: impl ToString) -> Error {
    Error::invalid(cause.to_string())
}

/// Decoded text, a line at a time, so that it knows the line on which the CSV reader stands.
struct Text<'a> {
    lines: Lines<'a>,
    line: Cursor<String>,
    line_number: usize,
    row_bytes: usize,
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let Some((number, line)) = self.lines.next().transpose()? else {
                return Ok(0);
            };
            self.row_bytes += line.len() + 1;
            if self.row_bytes > MAX_ROW_BYTES {
                return Err(io::Error::other(format!(
                    "line {number}: the row is past the limit of 1 MiB; look for an open quote"
                )));
            }
            (self.line_number, self.line) = (number, Cursor::new(line + "\n"));
        }
        self.line.read(buffer)
    }
}
