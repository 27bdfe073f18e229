//! Random dives, and the estimates and samples that are made from them.

mod by_square;
mod count;
mod dive;
mod dives;
mod predict;
mod sample;

pub use count::Estimate;
pub use sample::{Sample, Sampling};
