//! Warns of shards that are not what they seem.

use super::Job;
use crate::engine::Split;
use crate::run::Solver;

impl Job<'_> {
    /// Shards are made of cubes, and a shallow split makes too few to go round.
    pub fn warn_of_idle_shards(&self, solver: &Solver) {
        let (Some(shard), Some(split)) = (solver.options.shard, solver.options.split) else {
            return;
        };
        let queens = match split {
            Split::Auto => return,
            Split::Off => 0,
            Split::Queens(count) => count.try_into().unwrap_or(u32::MAX),
        };
        let most_cubes = (solver.puzzle.size().max(1) as u64).saturating_pow(queens);
        if most_cubes < shard.count() {
            self.remark(&format!(
                "warning: with --split {split}, all the work is in at most {most_cubes} of the {} \
                 shards; leave out --split to share it evenly",
                shard.count()
            ));
        }
    }
}
