//! Boards as text and as pictures, out and in.

mod entry;
mod leetcode;
mod read;
mod svg;
mod tally;
mod write;

pub use read::read_boards;
pub use tally::Tally;
pub use write::{BoardWriter, Format};
