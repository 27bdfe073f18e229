//! Runs a puzzle: checks the options, chooses the engine, and spreads its work over threads.

#[cfg(feature = "cli")]
pub(crate) mod audit;
mod by_square;
#[cfg(feature = "cli")]
pub(crate) mod certificate;
mod count;
mod dives;
mod estimate;
#[cfg(feature = "cli")]
pub(crate) mod explain;
mod plan;
mod pool;
mod predict;
mod prove;
mod sample;
mod slot;
mod solutions;
mod solver;
#[cfg(feature = "cli")]
mod unchosen;
#[cfg(feature = "cli")]
pub(crate) mod verdict;

pub use estimate::Estimate;
pub use sample::{Sample, Sampling};
#[cfg(test)]
pub(crate) use slot::Slot;
pub use solutions::Solutions;
pub use solver::Solver;
