//! Turns the rows of a results file back into runs.

use std::io::Read;

use itertools::Itertools;

use super::cells::Cells;
use super::columns::FORMAT_VERSION;
use super::numbers::Notation;
use super::sheet::{self, Header};
use super::{Answer, Configuration, Figure, Instance, Limits, Results, Run, Status, Trial};
use crate::lab::choice::Pick;
use crate::support::error::{Error, Result};

const MAX_ROWS: usize = 5_000_000;
/// The rows in which to look for the decimal mark.
const SAMPLED_ROWS: usize = 1_000;

impl Results {
    /// Adds the runs of a file. If its last row is cut short, returns what is wrong with that row.
    pub fn read(&mut self, input: impl Read) -> Result<Option<Error>> {
        let (mut header, mut rows) = sheet::rows(input)?;
        let sample: Vec<_> = rows.by_ref().take(SAMPLED_ROWS).try_collect()?;
        let times = ["wall_seconds", "cpu_seconds"].map(|name| header.positions(name));
        let times = sample.iter().cartesian_product(times.concat());
        let notation =
            Notation::of(times.filter_map(|((_, row), time)| Some(row.get(time)?.trim())));

        let mut rows = sample.into_iter().map(Ok).chain(rows).peekable();
        while let Some((line, row)) = rows.next().transpose()? {
            // Files that were joined have a header each.
            if let Some(next_header) = Header::of(&row) {
                header = next_header;
                continue;
            }
            let cells = Cells {
                header: &header,
                row: &row,
                notation,
            };
            let added = self.add_row(&cells);
            match added.map_err(|failure| failure.at(format_args!("line {line}"))) {
                Err(failure) if rows.peek().is_none() && cells.are_torn() => {
                    return Ok(Some(failure));
                }
                added => added?,
            }
        }
        Ok(None)
    }

    fn add_row(&mut self, cells: &Cells<'_>) -> Result {
        if self.entries.len() == MAX_ROWS {
            return Err(Error::invalid(format!(
                "the results are past the limit of {MAX_ROWS} rows; report on a part"
            )));
        }
        cells.check_shape()?;
        self.add(cells.instance()?, cells.configuration()?, cells.run()?)?;
        let (version, processor) = (cells.text("version")?, cells.text("processor")?);
        if let Some((version, processor)) = version.zip(processor) {
            self.machines.insert(format!("{version} on {processor}"));
        }
        Ok(())
    }
}

impl Cells<'_> {
    fn check_shape(&self) -> Result {
        let width = self.header.width;
        let mut surplus = self.row.iter().skip(width);
        if surplus.any(|cell| !cell.trim().is_empty()) {
            return Err(Error::invalid(format!(
                "the row has {} cells and the header {width}; quote cells that hold the separator",
                self.row.len()
            )));
        }
        match self.needed("format_version", Self::whole)? {
            FORMAT_VERSION => Ok(()),
            other => Err(Error::invalid(format!(
                "format_version is {other}, and this release reads {FORMAT_VERSION}; upgrade nqueens"
            ))),
        }
    }

    fn instance(&self) -> Result<Instance> {
        Ok(Instance {
            puzzle: self.needed("puzzle", Self::text_or_whole)?,
            size: self.needed("n", Self::whole)?,
            variant: self.needed("variant", Self::keyword)?,
            diagonals: self.whole("diagonals")?,
            constraints: self.needed("constraints", Self::whole)?,
            hash: self.keyword("puzzle_hash")?,
        })
    }

    fn configuration(&self) -> Result<Configuration> {
        let (mut settings, encoder) = (Vec::new(), self.text("encoder")?);
        for name in Pick::columns() {
            let is_free = name == "solver_command" || (name == "encoding" && encoder.is_some());
            let read = if is_free { Self::name } else { Self::keyword };
            settings.extend(read(self, name)?.map(|value| (name.into(), value)));
        }
        let command = self.text("command")?;
        let engine = if command.is_some() {
            Self::name
        } else {
            Self::keyword
        };
        Ok(Configuration {
            task: self.needed("task", Self::keyword)?,
            engine: self.needed("engine", engine)?,
            settings,
            command: command.unwrap_or_default(),
            encoder: encoder.unwrap_or_default(),
        })
    }

    fn run(&self) -> Result<Run> {
        let status = self.needed("status", Self::status)?;
        Ok(Run {
            trial: Trial {
                seed: self.whole("seed")?,
                repeat: self.needed("repetition", Self::whole)?,
            },
            limits: Limits {
                seconds: self.needed("time_limit_seconds", Self::real)?,
                bytes: self.whole("memory_limit_bytes")?,
            },
            status,
            answer: self.answer()?.filter(|_| status == Status::Solved),
            is_checked: self.flag("checked")?,
            wall_seconds: self.needed("wall_seconds", Self::real)?,
            cpu_seconds: self.real("cpu_seconds")?,
            peak_bytes: self.whole("peak_memory_bytes")?,
            figures: Figure::collect(|figure| self.real(figure.name()))?,
        })
    }

    fn answer(&self) -> Result<Option<Answer>> {
        let count = self.parsed("count", |text| {
            let count = self.notation.whole(text)?;
            // A spreadsheet rounds what it writes with an exponent, so its digits prove nothing.
            Ok(match count {
                1.. if text.contains(['e', 'E']) => Answer::Satisfiable(true),
                _ => Answer::Count(count),
            })
        })?;
        Ok(count.or(self.flag("satisfiable")?.map(Answer::Satisfiable)))
    }

    fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, |text| match self.notation.whole(text) {
            Ok(value @ (0 | 1)) => Ok(value == 1),
            _ => Err("is neither 0 nor 1"),
        })
    }

    fn status(&self, name: &str) -> Result<Option<Status>> {
        self.parsed(name, |text| {
            let text = text.to_lowercase().replace([' ', '_'], "-");
            text.parse()
                .map_err(|_| "is not solved, timeout, out-of-memory, error or wrong")
        })
    }
}
