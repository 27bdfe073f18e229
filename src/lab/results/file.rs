//! The file that `bench` adds a row to after each run.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use fs4::fs_std::FileExt;
use itertools::Itertools;

use super::sheet::{self, Header, MAX_ROW_BYTES};
use super::{Results, Row, columns};
use crate::support::error::{Error, Result};
use crate::support::new_file::cannot_write;
use crate::support::setting::Setting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    Refuse,
    Replace,
    Resume,
}

pub struct ResultsFile {
    path: PathBuf,
    file: File,
    /// It has the columns of an earlier release.
    is_outdated: bool,
}

impl ResultsFile {
    /// When it resumes, the rows that are there go into `earlier`.
    pub fn open(path: &Path, if_exists: IfExists, earlier: &mut Results) -> Result<Self> {
        let failed = |cause| cannot_write(path, cause);
        let refuse = |cause: &str| Error::invalid(format!("{} {cause}", path.display()));
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(refuse("is not a plain file; name one, such as runs.csv"));
        }
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true);
        let opened = options.create_new(if_exists == IfExists::Refuse).open(path);
        let mut file = opened.map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => {
                refuse("exists; add ")
                    + Setting::Resume
                    + " to go on with it, or "
                    + Setting::Force
                    + " to replace it"
            }
            _ => failed(cause),
        })?;
        // A file system that has no locks is no reason to stop.
        if matches!(FileExt::try_lock_exclusive(&file), Ok(false)) {
            return Err(refuse("is in use by another bench; wait for it to end"));
        }

        let header = columns::names().join(",") + "\n";
        let (mut kept, mut is_outdated) = (0, false);
        if if_exists == IfExists::Resume {
            let start = bytes_at(&file, 0, header.len()).map_err(failed)?;
            if let Some(width) = width_of_own_header(&start) {
                kept = length_of_whole_rows(&file, width).map_err(failed)?;
                is_outdated = start != header.as_bytes();
                file.rewind().map_err(failed)?;
                let torn = earlier.read((&file).take(kept));
                (torn.and_then(|torn| torn.map_or(Ok(()), Err)))
                    .map_err(|failure| failure.at(path.display()))?;
            } else if !header.as_bytes().starts_with(&start) {
                let refusal =
                    refuse("is not as `bench` writes it, so it cannot grow; choose a new ");
                return Err(refusal + Setting::Out + ", and give both files to `report`");
            }
        }
        continue_after(&mut file, kept, &header).map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            file,
            is_outdated,
        })
    }

    /// Gives the rows empty cells for the new columns. The file is replaced whole or not at all.
    fn add_columns(&mut self) -> io::Result<()> {
        let path = self.path.canonicalize()?;
        let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        let mut writer = csv::Writer::from_writer(draft.as_file());
        writer.write_record(columns::names())?;
        self.file.rewind()?;
        let (mut header, rows) = sheet::rows(&self.file).map_err(io::Error::other)?;
        for row in rows {
            let (_, row) = row.map_err(io::Error::other)?;
            let cell = |name| row.get(*header.positions(name).first()?);
            match Header::of(&row) {
                Some(next) => header = next,
                None => {
                    writer.write_record(columns::names().map(|name| cell(name).unwrap_or("")))?
                }
            }
        }
        writer
            .into_inner()
            .map_err(|cause| cause.into_error())?
            .sync_all()?;
        (draft.as_file()).set_permissions(self.file.metadata()?.permissions())?;
        let _ = FileExt::try_lock_exclusive(draft.as_file());
        (self.file, self.is_outdated) = (draft.persist(path)?, false);
        Ok(())
    }

    pub fn add(&mut self, row: &Row<'_>) -> Result {
        // One write, with no buffer that could write a part of the row a second time.
        let mut write = || {
            if self.is_outdated {
                self.add_columns()?;
            }
            let mut line = csv::Writer::from_writer(Vec::new());
            line.write_record(row.cells())?;
            line.flush()?;
            self.file.write_all(line.get_ref())
        };
        write().map_err(|cause| cannot_write(&self.path, cause))
    }
}

fn bytes_at(mut file: &File, position: u64, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(position))?;
    file.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The number of columns, if the file starts with a header that some release of `bench` wrote.
fn width_of_own_header(start: &[u8]) -> Option<usize> {
    let start = String::from_utf8_lossy(start);
    let names = start.split_once('\n')?.0.split(',').collect_vec();
    let mut ours = columns::names();
    let is_ours = names.iter().all(|name| ours.any(|one| one == *name)) && ours.next().is_none();
    is_ours.then_some(names.len())
}

/// Leaves out a last line that a kill has torn, but not one that lacks only its line ending.
fn length_of_whole_rows(file: &File, width: usize) -> io::Result<u64> {
    let length = file.metadata()?.len();
    let tail_start = length.saturating_sub(MAX_ROW_BYTES as u64);
    let tail = bytes_at(file, tail_start, MAX_ROW_BYTES)?;
    let Some(last_ending) = tail.iter().rposition(|&byte| byte == b'\n') else {
        return Ok(length);
    };
    let last_line = &tail[last_ending + 1..];
    let mut reader = csv::Reader::from_reader(last_line);
    let last_cell = reader.byte_headers()?.get(width - 1);
    let is_whole = last_cell == Some(columns::FORMAT_VERSION.to_string().as_bytes());
    Ok(length - if is_whole { 0 } else { last_line.len() as u64 })
}

/// Cuts the file to `length`, and readies it for the next row.
fn continue_after(file: &mut File, length: u64, header: &str) -> io::Result<()> {
    let missing = match length {
        0 => header,
        _ if bytes_at(file, length - 1, 1)? == b"\n" => "",
        _ => "\n",
    };
    file.set_len(length)?;
    file.seek(SeekFrom::End(0))?;
    file.write_all(missing.as_bytes())
}
