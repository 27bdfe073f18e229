//! Boards as text and as pictures, out and in.

mod read;
mod sketch;
mod svg;
mod write;

pub use read::{Entry, read_boards};
pub use sketch::sketch;
pub use svg::MAX_BOARDS as MAX_PICTURED;
pub use write::{BoardWriter, Format};
