//! Reads puzzle files, and tells their format from their content.

mod assignments;
mod draft;
mod drawing;
mod facts;
mod syntax;
mod tokens;

use std::io::Read;

use syntax::Style;

use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};
use crate::support::text::Lines;

/// A drawn board of size 4,000 fits, even with spaces.
const MAX_BYTES: u64 = 32 << 20;

impl Puzzle {
    /// Reads a CSPLib, PyCSP3, MiniZinc or ASP file, or a drawn board, of up to 32 MiB.
    ///
    /// What is wrong or ambiguous is refused with its line and the cause.
    ///
    /// ```
    /// use nqueens::{Puzzle, Square};
    ///
    /// let puzzle = Puzzle::read("letting n = 4\nletting blocks = [[1,1],]".as_bytes())?;
    /// assert_eq!(puzzle, Puzzle::read("X...\n....\n....\n....".as_bytes())?);
    /// assert!(puzzle.is_blocked(Square::new(0, 0)));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn read(input: impl Read) -> Result<Self> {
        let text = read_text(input)?;
        if drawing::is_drawing(&text) {
            return drawing::read(&text);
        }
        match syntax::statements(&text)? {
            (_, none) if none.is_empty() => Err(Error::invalid(
                "there is no puzzle here, only blank lines or comments",
            )),
            (Style::Facts, statements) => facts::read(&statements),
            (style, statements) => assignments::read(&statements, style == Style::Json),
        }
    }
}

/// The text, with LF after each line.
fn read_text(input: impl Read) -> Result<String> {
    let unreadable = |cause| Error::io("read the puzzle", cause);
    let mut bytes = Vec::new();
    input
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::limit(
            "the file is past the limit of 32 MiB for a puzzle",
        ));
    }
    let mut text = String::new();
    for line in Lines::new(&bytes[..]).map_err(unreadable)? {
        let (_, line) = line.map_err(|cause| Error::invalid(cause.to_string()))?;
        text.push_str(&line);
        text.push('\n');
    }
    Ok(text)
}

fn refusal(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("line {line}: {cause}"))
}
