//! Checkpoints: how far a count has come.
//!
//! The file is text: a version line, a line that names the job, and a `done` line for each save.
//! Lines are only ever appended, so a crash can tear the last one and no other. Each line ends in
//! a checksum that also covers the job, so a line from another count cannot pass.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use fs4::fs_std::FileExt;

use crate::format::job_name;
use crate::support::error::{Error, Result};

const TITLE: &str = "nqueens checkpoint ";
const VERSION: &str = "1";
/// Years of saving every few seconds.
const MAX_BYTES: u64 = 1 << 30;

/// All parts before `next_part` are finished, and hold `count` solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) next_part: u64,
    pub(crate) count: u128,
}

/// Holds a lock on its file, which the system frees however the process ends.
pub(crate) struct Checkpoint {
    file: File,
    path: PathBuf,
    job: String,
    saved: Position,
    /// The bytes in whole lines.
    length: u64,
}

impl Checkpoint {
    /// Creates the file, or resumes it. A file that is refused is left untouched.
    pub(crate) fn open(path: &Path, job: &str) -> Result<Self> {
        let place = |cause: Error| cause.at(path.display());
        let cannot_open = |cause| place(Error::io("open the checkpoint", cause));
        let mut options = OpenOptions::new();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .open(path)
            .map_err(cannot_open)?;
        let metadata = file.metadata().map_err(cannot_open)?;
        if !metadata.is_file() {
            return Err(place(not_a_checkpoint()));
        }
        if metadata.len() > MAX_BYTES {
            return Err(place(Error::limit(
                "the file is past the limit of 1 GiB; if it is a checkpoint, keep only its first \
                 two and last two lines to go on",
            )));
        }
        // Some cluster file systems have no locks. Two counts that share a file there repeat work
        // or damage it, but each line that passes its checksum is still true.
        if matches!(file.try_lock_exclusive(), Ok(false)) {
            return Err(place(Error::invalid(
                "the checkpoint is in use by another process",
            )));
        }
        let (path, job) = (path.to_owned(), job.to_owned());
        let mut checkpoint = Self {
            file,
            path,
            job,
            saved: Position::default(),
            length: 0,
        };
        let mut bytes = Vec::new();
        checkpoint
            .file
            .read_to_end(&mut bytes)
            .map_err(cannot_open)?;
        checkpoint.resume(&bytes).map_err(place)?;
        Ok(checkpoint)
    }

    pub(crate) fn position(&self) -> Position {
        self.saved
    }

    pub(crate) fn save(&mut self, position: Position) -> Result {
        if position != self.saved {
            let line = sealed(
                &self.job,
                &format!("done {} {}", position.next_part, position.count),
            );
            let written = self.append(&line);
            written.map_err(|cause| cannot_write(cause).at(self.path.display()))?;
            self.saved = position;
        }
        Ok(())
    }

    fn resume(&mut self, bytes: &[u8]) -> Result {
        let header = format!(
            "{TITLE}{VERSION}\n{}",
            sealed("", &format!("job {}", self.job))
        );
        if header.as_bytes().starts_with(bytes) {
            return self.append(&header).map_err(cannot_write);
        }
        let whole = bytes
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |last| last + 1);
        self.saved = read(&String::from_utf8_lossy(&bytes[..whole]), &self.job)?;
        self.length = whole as u64;
        Ok(())
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        // Starting at the last whole line, not at the end, covers what a failed write has left.
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(text.as_bytes())?;
        self.length += text.len() as u64;
        self.file.sync_data()
    }
}

fn read(text: &str, job: &str) -> Result<Position> {
    let numbered = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(str::trim)
        .zip(1_usize..);
    let mut lines = numbered.filter(|(line, _)| !line.is_empty());
    let damaged = |number: usize| {
        Error::invalid(format!(
            "line {number} of the checkpoint is damaged; delete from there to the end to go on"
        ))
    };

    let title = lines.next().and_then(|(line, _)| line.strip_prefix(TITLE));
    if title.ok_or_else(not_a_checkpoint)? != VERSION {
        return Err(Error::invalid(
            "the checkpoint's version is unknown; it may need a newer nqueens",
        ));
    }
    let (line, number) = lines.next().unwrap_or(("", 2));
    let stored = unsealed("", line).and_then(|body| body.strip_prefix("job "));
    let stored = stored.ok_or_else(|| damaged(number))?;
    if stored != job {
        let refusal = Error::invalid("the checkpoint is of another count, with ");
        return Err(
            job_name::add_difference(refusal, stored, job) + "; ask for that, or name a new file"
        );
    }
    lines.try_fold(Position::default(), |_, (line, number)| {
        unsealed(job, line)
            .and_then(position)
            .ok_or_else(|| damaged(number))
    })
}

fn position(body: &str) -> Option<Position> {
    let (next_part, count) = body.strip_prefix("done ")?.split_once(' ')?;
    // No count comes near the top bit, and leaving it clear keeps later sums from overflowing.
    let count = u128::try_from(count.parse::<i128>().ok()?).ok()?;
    Some(Position {
        next_part: next_part.parse().ok()?,
        count,
    })
}

fn checksum(context: &str, body: &str) -> String {
    format!(
        "{:08x}",
        crc32fast::hash([context, body].concat().as_bytes())
    )
}

fn sealed(context: &str, body: &str) -> String {
    format!("{body} {}\n", checksum(context, body))
}

fn unsealed<'a>(context: &str, line: &'a str) -> Option<&'a str> {
    let (body, stored) = line.rsplit_once(' ')?;
    (stored == checksum(context, body)).then_some(body)
}

fn not_a_checkpoint() -> Error {
    Error::invalid("this is not a checkpoint; name a new file to start one")
}

fn cannot_write(cause: io::Error) -> Error {
    Error::io("write the checkpoint", cause)
}
