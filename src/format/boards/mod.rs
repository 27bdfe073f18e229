//! Boards as text and as pictures, out and in.

mod entry;
mod leetcode;
mod read;
mod svg;
mod tally;
mod write;

pub use crate::cli::args::FormatArg;
pub use read::read_boards;
pub use tally::Tally;
pub use write::{BoardWriter, Format};

impl<'a> BoardWriter<'a> {
    pub fn new(
        format: Format,
        puzzle: &'a crate::Puzzle,
        base: usize,
    ) -> Result<Self, crate::Error> {
        Self::to(std::io::stdout(), format, puzzle, base)
    }
}
