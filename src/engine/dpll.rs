//! An all-solutions DPLL search, on each cube.

use std::sync::Arc;

use super::Request::Take;
use super::cubes::CubeWork;
use super::profile::{ANY_PUZZLE, MANY_PARTS, Profile};
use crate::support::setting::Setting;

pub(super) const PROFILE: Profile = Profile {
    honours: &[
        ANY_PUZZLE,
        MANY_PARTS,
        &[
            Take(Setting::Split),
            Take(Setting::Seed),
            Take(Setting::Encoding),
        ],
    ],
    max_size: usize::MAX,
    max_free_squares: crate::sat::dpll::MAX_VARIABLES,
    plan: |puzzle, options, task, stop| Ok(Arc::new(CubeWork::new(puzzle, options, task, stop)?)),
};
