//! The default engine: a SAT solver with blocking clauses, on each cube.

use std::sync::Arc;

use super::Request::{AuxiliaryVariables, Take};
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
            AuxiliaryVariables,
            Take(Setting::Backend),
            Take(Setting::Command),
        ],
    ],
    max_size: usize::MAX,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, task, stop| Ok(Arc::new(CubeWork::new(puzzle, options, task, stop)?)),
};
