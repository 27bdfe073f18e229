//! The cells of one row, by the names of their columns.

use csv::StringRecord;

use super::Figure;
use super::columns::unguard;
use super::numbers::Notation;
use super::sheet::Header;
use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// How R, pandas and spreadsheets write an empty cell.
const GAPS: [&str; 6] = ["", "NA", "N/A", "#N/A", "NaN", "NULL"];
/// The first release lacked these, or a report is right without them, as without a `Figure`.
const OPTIONAL_COLUMNS: &[&str] = &[
    "solver_command",
    "lookahead",
    "blocking",
    "encoder",
    "puzzle_hash",
    "checked",
    "cpu_seconds",
    "peak_memory_bytes",
    "version",
    "processor",
];

pub struct Cells<'a> {
    pub header: &'a Header,
    pub row: &'a StringRecord,
    pub notation: Notation,
}

impl Cells<'_> {
    pub fn are_torn(&self) -> bool {
        let last = self.row.get(self.header.width - 1);
        let is_one_line = !self.row.as_slice().trim_end().contains('\n');
        is_one_line
            && last.is_none_or(str::is_empty)
            && matches!(self.cell("format_version"), Ok(None))
    }

    pub fn real(&self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, |text| self.notation.real(text))
    }

    /// A large seed that was rounded up is still a seed, so the number saturates.
    pub fn whole(&self, name: &str) -> Result<Option<u64>> {
        let number = self.parsed(name, |text| self.notation.whole(text))?;
        Ok(number.map(|number| number.try_into().unwrap_or(u64::MAX)))
    }

    /// For columns in which `8` may have become `8.0`.
    pub fn text_or_whole(&self, name: &str) -> Result<Option<String>> {
        self.parsed(name, |text| {
            let number = text.starts_with(|first: char| first.is_ascii_digit());
            let number = number.then(|| self.notation.whole(text).ok()).flatten();
            Ok(number.map_or_else(|| unguard(text), |number| number.to_string()))
        })
    }

    /// The value of an option. A stray mark in one would split a group in two without a word.
    pub fn keyword(&self, name: &str) -> Result<Option<String>> {
        let mut word = self.text_or_whole(name)?;
        word.iter_mut().for_each(|word| word.make_ascii_lowercase());
        let is_stray = |mark: char| !(mark.is_ascii_alphanumeric() || mark == '-');
        match word {
            Some(word) if word.contains(is_stray) => Err(Error::invalid(format!(
                "`{name}` {} is not a value that `bench` writes",
                excerpt(&word)
            ))),
            _ => Ok(word),
        }
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        Ok(self.cell(name)?.map(unguard))
    }

    /// A rival may well be called NA.
    pub fn name(&self, name: &str) -> Result<Option<String>> {
        Ok(self.raw(name)?.filter(|text| !text.is_empty()).map(unguard))
    }

    pub fn needed<T>(&self, name: &str, read: fn(&Self, &str) -> Result<Option<T>>) -> Result<T> {
        let empty = || Error::invalid(format!("`{name}` is empty; fill it in or delete the row"));
        read(self, name)?.ok_or_else(empty)
    }

    pub fn parsed<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>> {
        let refuse = |text, cause| Error::invalid(format!("`{name}` {} {cause}", excerpt(text)));
        (self.cell(name)?)
            .map(|text| parse(text).map_err(|cause| refuse(text, cause)))
            .transpose()
    }

    fn cell(&self, name: &str) -> Result<Option<&str>> {
        Ok(self.raw(name)?.filter(|text| !GAPS.contains(text)))
    }

    fn raw(&self, name: &str) -> Result<Option<&str>> {
        let refuse = |cause| Err(Error::invalid(format!("the column `{name}` {cause}")));
        match self.header.positions(name) {
            [] if OPTIONAL_COLUMNS.contains(&name)
                || Figure::ALL.iter().any(|one| one.name() == name) =>
            {
                Ok(None)
            }
            [] => refuse("is missing from the header; keep the columns that `bench` wrote"),
            &[position] => Ok(self.row.get(position).map(str::trim)),
            _ => refuse("is in the header twice; rename one"),
        }
    }
}
