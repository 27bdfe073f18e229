//! The fastest counter: bit masks on the empty standard board.
//!
//! A symmetry of the board maps its border to its border. So the queens on the border are placed
//! first, one placement stands for its whole symmetry class, and the search of the rows inside
//! needs no symmetry test. That search does the same few bit operations to every partial board,
//! which lets it advance them in batches, without branches, and 8 or 16 at a time with AVX2.
//!
//! [`numbering`] says which boards each part starts from, and is frozen. The search from there,
//! in [`batch`] and [`kernel`], is free to tune.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod kernel;
mod numbering;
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
use batch::BatchSearch;
use kernel::Kernel;
use numbering::{FEWEST_PARTS, MAX_SIZE, Numbering};

pub(super) const PROFILE: Profile = Profile {
    honours: &[
        MANY_PARTS,
        &[
            Request::Do(Task::Count),
            Request::NoSymmetry,
            Request::Take(Setting::Unique),
            Request::Take(Setting::Sorted),
        ],
    ],
    max_size: MAX_SIZE,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, _| {
        let parts = FEWEST_PARTS.max(options.shard.map_or(1, Shard::parts_wanted));
        let (size, symmetry) = (puzzle.size(), options.uses_symmetry());
        Ok(Arc::new(Numbering::new(
            size,
            symmetry,
            options.unique,
            parts,
        )))
    },
};

impl Work for Numbering {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Flow<u64> {
        let (start, stop) = (Instant::now(), harvest.stop);
        let count = count_fastest(self, part, &|| stop.is_due());
        harvest.stats.solve_time += start.elapsed();
        harvest.stats.found += count.ok_or_else(|| stop.error())?;
        Ok(Continue(part + 1))
    }

    fn parts(&self) -> u64 {
        self.parts()
    }

    fn numbering(&self) -> String {
        numbering::NAME.to_owned()
    }
}

fn count_part(
    parts: &Numbering,
    part: u64,
    kernel: impl Kernel,
    stop: &dyn Fn() -> bool,
) -> Option<u128> {
    let mut search = BatchSearch::new(kernel, stop);
    parts.count(part, stop, |border, starts| search.count(border, starts))
}

fn count_fastest(parts: &Numbering, part: u64, stop: &dyn Fn() -> bool) -> Option<u128> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        // The border takes two columns, which the masks leave out.
        return match parts.size <= 16 + 2 {
            true => count_part(parts, part, avx2::Avx2::<16>(simd), stop),
            false => count_part(parts, part, avx2::Avx2::<32>(simd), stop),
        };
    }
    count_part(parts, part, pulp::Scalar, stop)
}
