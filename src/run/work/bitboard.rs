//! The bitboard counter as parts.

use std::time::Instant;

use super::{Harvest, Work, check_size};
use crate::cube::Shard;
use crate::engine::bitboard::{MAX_SIZE, PartCounter, SPLIT_NAME};
use crate::puzzle::Puzzle;
use crate::run::options::Options;
use crate::support::error::Result;

/// Enough to keep many threads busy to the end.
const FEWEST_PARTS: u64 = 256;

pub(in crate::run) struct BitboardWork(PartCounter);

impl BitboardWork {
    pub(in crate::run) fn new(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        check_size(puzzle.size(), MAX_SIZE, options.engine)?;
        let parts = options
            .shard
            .map_or(1, Shard::parts_wanted)
            .max(FEWEST_PARTS);
        Ok(Self(PartCounter::new(
            puzzle.size(),
            options.uses_symmetry(),
            options.unique,
            parts,
        )))
    }
}

impl Work for BitboardWork {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Result<u64> {
        let (start, stop) = (Instant::now(), harvest.stop);
        let count = self.0.count_part(part, &|| stop.is_due());
        harvest.stats.solve_time += start.elapsed();
        harvest.stats.found += count.ok_or_else(|| stop.error())?;
        Ok(part + 1)
    }

    fn parts(&self) -> u64 {
        self.0.parts()
    }

    fn numbering(&self) -> String {
        SPLIT_NAME.to_owned()
    }
}
