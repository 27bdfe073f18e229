//! The local search as one part.

use std::time::Instant;

use super::{Harvest, Work};
use crate::engine::local_search::{Outcome, place_queens};
use crate::puzzle::Board;
use crate::puzzle::Puzzle;
use crate::run::options::Options;
use crate::support::error::{Error, Result};

pub(in crate::run) struct LocalSearchWork {
    puzzle: Puzzle,
    seed: u64,
}

impl LocalSearchWork {
    pub(in crate::run) fn new(puzzle: &Puzzle, options: &Options) -> Self {
        Self {
            puzzle: puzzle.clone(),
            seed: options.seed.unwrap_or(0),
        }
    }
}

impl Work for LocalSearchWork {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Result<u64> {
        let (start, stop, size) = (Instant::now(), harvest.stop, self.puzzle.size());
        let outcome = place_queens(size, self.seed, &|| stop.is_due());
        harvest.stats.solve_time += start.elapsed();
        let board = match outcome {
            Outcome::Found(columns) => Board::new(columns),
            Outcome::Stopped => return Err(stop.error()),
            Outcome::GaveUp => {
                return Err(Error::solver(format!(
                    "local search gave up at size {size}; it cannot tell whether a solution exists, \
                     but --engine sat can"
                )));
            }
        };
        let verdict = self.puzzle.check(&board);
        verdict
            .map_err(|fault| Error::solver(format!("local search made a wrong board: {fault}")))?;
        harvest.board(board)?;
        Ok(part + 1)
    }
}
