//! The fastest counter: bit masks on the empty standard board.
//!
//! A symmetry of the board maps its border to its border. So the queens on the border are placed
//! first, one placement stands for its whole symmetry class, and the search of the rows inside
//! needs no symmetry test. That search does the same few bit operations to every partial board,
//! which lets it advance them in batches, without branches, and eight at a time with AVX2.
//!
//! | file       | job                                                |
//! | ---------- | -------------------------------------------------- |
//! | `border`   | the placements of the border queens                |
//! | `interior` | the rows inside a border; placing one queen        |
//! | `split`    | numbered parts of the work                         |
//! | `batch`    | the search, a batch of partial boards at a time    |
//! | `portable` | advancing a batch on any processor                 |
//! | `avx2`     | advancing a batch with vector instructions         |
//! | `classes`  | counting symmetry classes where no weight will do  |

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod border;
mod classes;
mod interior;
mod portable;
mod split;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::Continue;
use std::sync::Arc;
use std::time::Instant;

use super::profile::{MANY_PARTS, Profile};
use super::work::Flow;
use super::{Harvest, Request, Task, Work};
use crate::cube::Shard;
use crate::support::setting::Setting;
use batch::{BatchSearch, Kernel};
use border::{Border, SYMMETRIES};
use interior::Interior;
use split::Numbering;

/// The widest board whose rows fit the masks.
const MAX_SIZE: usize = 32;

/// Names the numbering of parts. Checkpoints and shards store it, so a change that moves a
/// solution to another part needs a new name, and the old numbering must stay for old files.
const SPLIT_NAME: &str = "border-halving-1";

/// Enough to keep many threads busy to the end. Stored files rely on it.
const FEWEST_PARTS: u64 = 256;

pub(super) const PROFILE: Profile = Profile {
    honours: &[
        MANY_PARTS,
        &[
            Request::Do(Task::Count),
            Request::Take(Setting::Unique),
            Request::Take(Setting::Sorted),
        ],
    ],
    max_size: MAX_SIZE,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, _, _| {
        let parts = FEWEST_PARTS.max(options.shard.map_or(1, Shard::parts_wanted));
        let (symmetry, unique) = (options.uses_symmetry(), options.unique);
        Ok(Arc::new(PartCounter::new(
            puzzle.size(),
            symmetry,
            unique,
            parts,
        )))
    },
};

/// A count of the solutions of one board, cut into parts that can be counted in any order.
struct PartCounter {
    size: usize,
    symmetry: bool,
    unique: bool,
    borders: Vec<Border>,
    split: Numbering,
    kernel: Kernel,
}

impl PartCounter {
    /// Prepares a count of solutions, or of their symmetry classes if `unique`, in at least
    /// `min_parts` parts where the board has work for so many.
    ///
    /// The caller must refuse a `size` above [`MAX_SIZE`].
    fn new(size: usize, symmetry: bool, unique: bool, min_parts: u64) -> Self {
        debug_assert!(size <= MAX_SIZE);
        // The empty board has no border, and counts as the board of one square does.
        let size = size.max(1);
        let borders: Vec<Border> = Border::all(size)
            .filter(|border| !symmetry || border.represents_its_class(size))
            .collect();
        Self {
            size,
            symmetry,
            unique,
            split: Numbering::new(size, symmetry, borders.len(), min_parts),
            borders,
            kernel: fastest_kernel(),
        }
    }

    /// The share of the count that falls in part `index`, or `None` if `should_stop` said so.
    fn count_part(&self, index: u64, should_stop: &dyn Fn() -> bool) -> Option<u128> {
        let mut search = BatchSearch::new(self.size, self.kernel, should_stop);
        let mut total = 0;
        for border in self.split.borders_of(index, &self.borders) {
            if should_stop() {
                return None;
            }
            let interior = Interior::new(self.size, border);
            let starts = self.split.starts_of(index, &interior);
            total += match self.weight(border) {
                Some(weight) => weight * search.count(&interior, &starts)?,
                None => classes::count(&interior, &starts, should_stop)?,
            };
        }
        Some(total)
    }

    /// What each solution inside `border` adds to the count, if they all add the same.
    fn weight(&self, border: Border) -> Option<u128> {
        let class_size = if self.symmetry {
            border.class_size(self.size)
        } else {
            1
        };
        if self.unique {
            // Only then do all the other images of a solution lie in borders that are skipped.
            (class_size == SYMMETRIES).then_some(1)
        } else {
            Some(class_size as u128)
        }
    }
}

impl Work for PartCounter {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Flow<u64> {
        let (start, stop) = (Instant::now(), harvest.stop);
        let count = self.count_part(part, &|| stop.is_due());
        harvest.stats.solve_time += start.elapsed();
        harvest.stats.found += count.ok_or_else(|| stop.error())?;
        Ok(Continue(part + 1))
    }

    fn parts(&self) -> u64 {
        self.split.parts()
    }

    fn numbering(&self) -> String {
        SPLIT_NAME.to_owned()
    }
}

fn fastest_kernel() -> Kernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = avx2::kernel() {
        return kernel;
    }
    portable::advance
}
