//! The default engine: the [pipeline](crate::pipeline) on each cube, with a fresh solver.

use super::Request::{AuxiliaryVariables, Take};
use super::cubes::{self, Conqueror, Habits, Report};
use super::profile::{ANY_PUZZLE, MANY_PARTS, Profile};
use super::work::{Flow, each};
use super::{Harvest, Options};
use crate::cnf::Encoding;
use crate::cube::{Cube, Grain};
use crate::formula::size_in_memory;
use crate::pipeline::solutions;
use crate::sat::{Backend, Blocking, Metered, SolverChoice};
use crate::support::error::Result;
use crate::support::setting::Setting;
use crate::support::stats::Stats;
use crate::support::stop::Stop;

pub(super) const PROFILE: Profile = Profile {
    honours: &[
        ANY_PUZZLE,
        MANY_PARTS,
        &[
            Take(Setting::Split),
            Take(Setting::Lookahead),
            Take(Setting::Seed),
            Take(Setting::Encoding),
            AuxiliaryVariables,
            Take(Setting::Backend),
            Take(Setting::Command),
        ],
    ],
    max_size: usize::MAX,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, task, stop| cubes::plan(Sat::new(options), puzzle, options, task, stop),
};

pub(super) struct Sat {
    solver: SolverChoice,
    encoding: Encoding,
    seed: Option<u64>,
}

impl Sat {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            solver: (options.solver.clone()).unwrap_or(SolverChoice::Linked(Backend::Varisat)),
            encoding: options.encoding.unwrap_or_default(),
            seed: options.seed,
        }
    }
}

impl Conqueror for Sat {
    /// Blocking clauses slow a solver down as they pile up, so its cubes are small.
    fn habits(&self) -> Habits {
        Habits {
            grain: Grain::Fine,
            solutions_per_cube: 8.0,
            solutions_per_sorted_cube: 2.0,
            solutions_to_solve_whole: f64::NEG_INFINITY,
        }
    }

    fn clauses_of(&self, cube: &Cube, stop: &Stop) -> Result<u64> {
        Ok(size_in_memory(cube, self.encoding, stop)?.clauses)
    }

    fn conquer(
        &self,
        cube: &Cube,
        stop: &Stop,
        harvest: &mut Harvest<'_>,
        report: &mut Report<'_>,
    ) -> Flow {
        let mut stats = Stats::default();
        let solver = (self.solver).start(cube.free.len(), self.seed, stop)?;
        let solver = Metered::new(solver, &mut stats);
        let boards = solutions(cube, self.encoding, solver, Blocking::AllButOneTrue);
        let flow = each(boards, |board| report(&board?, cube.ties, harvest));
        harvest.stats.absorb(&stats);
        flow
    }
}
