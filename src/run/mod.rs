//! Runs a search: checks the options, chooses the engine, and spreads its work over threads.

mod count;
mod plan;
mod pool;
mod slot;
mod solutions;
mod solver;

pub(crate) use slot::Slot;
pub use solutions::Solutions;
pub use solver::Solver;
