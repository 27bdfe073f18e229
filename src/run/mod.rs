//! Runs a search: checks the options, chooses the engine, and spreads its work over threads.

#[cfg(feature = "cli")]
mod choice;
mod count;
mod plan;
mod pool;
mod slot;
mod solutions;
mod solver;

#[cfg(feature = "cli")]
pub(crate) use choice::{Choice, Declared};
pub(crate) use slot::Slot;
pub use solutions::Solutions;
pub use solver::Solver;
