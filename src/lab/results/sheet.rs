//! Finds the header and the rows of a results file, however a spreadsheet saved it.

use std::io::{self, Cursor, Read};

use csv::StringRecord;
use itertools::Itertools;

use super::Results;
use super::clean::Cleaner;
use super::numbers::Notation;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::text::Lines;

const MAX_ROW_BYTES: usize = 1 << 20;
const MAX_LINES_ABOVE_HEADER: usize = 100;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// The rows in which to look for the decimal mark.
const SAMPLED_ROWS: usize = 1_000;

impl Results {
    /// Adds the runs of a file. If its last row is cut short, returns what is wrong with that row.
    pub fn read(&mut self, input: impl Read) -> Result<Option<Error>> {
        let (header, mut rows) = rows(input)?;
        let sample: Vec<_> = rows.by_ref().take(SAMPLED_ROWS).try_collect()?;
        let times = (header.positions("wall_seconds")).chain(header.positions("cpu_seconds"));
        let times = sample.iter().cartesian_product(times.collect_vec());
        let notation = Notation::of(times.filter_map(|((_, row), at)| Some(row.get(at)?.trim())));

        let mut cleaner = Cleaner::new(&header, notation)?;
        let mut rows = sample.into_iter().map(Ok).chain(rows).peekable();
        while let Some((line, cells)) = rows.next().transpose()? {
            let placed = |failure: Error| failure.at(format_args!("line {line}"));
            match cleaner.read(&cells).map_err(placed) {
                Ok(row) => self.add(row).map_err(placed)?,
                Err(failure) => match Header::of(&cells) {
                    // Files that were joined have a header each.
                    Some(next) => cleaner = Cleaner::new(&next, notation).map_err(placed)?,
                    None if rows.peek().is_none() && cleaner.is_torn(&cells) => {
                        return Ok(Some(failure));
                    }
                    None => return Err(failure),
                },
            }
        }
        Ok(None)
    }
}

/// The names of the columns.
pub struct Header(Vec<String>);

impl Header {
    pub fn of(cells: &StringRecord) -> Option<Self> {
        let name = |cell: &str| cell.trim().to_lowercase().replace([' ', '-', '.'], "_");
        let header = Self(cells.iter().map(name).collect());
        let has = |name| header.positions(name).next().is_some();
        (has("puzzle") && has("status")).then_some(header)
    }

    pub fn positions(&self, name: &str) -> impl Iterator<Item = usize> {
        self.0.iter().positions(move |one| one == name)
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }
}

/// The cells of a row, with the number of its last line.
type Cells = (usize, StringRecord);

/// The header, and then each row that is not blank.
pub fn rows<'a>(input: impl Read + 'a) -> Result<(Header, impl Iterator<Item = Result<Cells>>)> {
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
        match reader.read_record(&mut cells) {
            Ok(is_row) => is_row.then(|| Ok((reader.get_ref().line_number, cells))),
            Err(cause) => Some(Err(unreadable(cause))),
        }
    });
    let is_filled = |(_, cells): &Cells| !cells.as_slice().trim().is_empty();
    Ok((header, rows.filter_ok(is_filled)))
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
    builder.delimiter(delimiter).has_headers(false);
    builder.flexible(true).from_reader(input)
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
