//! Engines that work on the board itself. No SAT here.

pub(crate) mod backtrack;
pub(crate) mod bitboard;
pub(crate) mod local_search;
pub(crate) mod permutation;

use crate::support::error::Result;

/// How the two reference engines report. An error ends the search.
pub(crate) trait Observer {
    /// The column of each row's queen.
    fn solution(&mut self, columns: &[usize]) -> Result<()>;

    /// Called at each step, with the columns chosen so far.
    fn step(&mut self, columns: &[usize]) -> Result<()>;
}
