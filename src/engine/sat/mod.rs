//! The default engine: the [pipeline](crate::pipeline) on each cube, with a fresh solver.

mod theirs;
mod watched;

use std::sync::Arc;

use super::Options;
use super::Request::{AuxiliaryVariables, Take};
use super::cubes::{self, Conqueror, Found, Habits};
use super::options::Trace;
use super::profile::{ANY_PUZZLE, CUBES, MANY_PARTS, Profile};
use super::work::{Flow, each};
use crate::cnf::{AtMostOne, Lit};
use crate::cube::{Cube, Grain};
use crate::encode::Recipe;
use crate::formula::clauses_in_memory;
use crate::pipeline::solutions;
use crate::puzzle::{Puzzle, Square};
use crate::sat::{Backend, Blocking, Metered, SatSolver, SolverChoice};
use crate::support::error::Result;
use crate::support::setting::Setting;
use crate::support::stats::Stats;
use crate::support::stop::Stop;
use theirs::Theirs;
use watched::Watched;

pub(super) const PROFILE: Profile = Profile {
    honours: &[
        ANY_PUZZLE,
        MANY_PARTS,
        CUBES,
        &[
            AuxiliaryVariables,
            Take(Setting::Backend),
            Take(Setting::Command),
            Take(Setting::CustomEncoding),
            Take(Setting::CustomSolver),
            Take(Setting::Formula),
            Take(Setting::Blocking),
            Take(Setting::Trace),
        ],
    ],
    max_size: usize::MAX,
    max_free_squares: usize::MAX,
    plan: |puzzle, options, task| cubes::plan(Sat::new(puzzle, options)?, puzzle, options, task),
};

pub(super) struct Sat {
    solver: SolverChoice,
    seed: Option<u64>,
    recipe: Recipe,
    blocking: Blocking,
    theirs: Option<Theirs>,
    trace: Option<Trace>,
    /// The puzzle, if each model must be looked at.
    watched: Option<Arc<Puzzle>>,
}

impl Sat {
    pub(super) fn new(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        let is_watched = options.trace.is_some()
            || options.formula.is_some()
            || matches!(options.encoding, Some(AtMostOne::Custom(_)))
            || matches!(options.solver, Some(SolverChoice::Custom(_)));
        Ok(Self {
            solver: (options.solver.clone()).unwrap_or(SolverChoice::Linked(Backend::Varisat)),
            seed: options.seed,
            recipe: options.recipe()?,
            blocking: options.blocking.unwrap_or(Blocking::AllButOneTrue),
            theirs: (options.formula.clone()).map(|formula| Theirs::new(formula, puzzle)),
            trace: options.trace.clone(),
            watched: is_watched.then(|| Arc::new(puzzle.clone())),
        })
    }

    /// A fresh solver. `cells` gives the square and the name of each cell variable.
    fn solver(
        &self,
        cube: &Cube,
        variables: usize,
        cells: impl Iterator<Item = (Square, Lit)>,
        stop: &Stop,
    ) -> Result<Box<dyn SatSolver>> {
        let solver = self.solver.start(variables, self.seed, stop)?;
        Ok(match &self.watched {
            None => solver,
            Some(puzzle) => Box::new(Watched {
                solver,
                puzzle: Arc::clone(puzzle),
                trace: self.trace.clone(),
                queens: cube.queens().collect(),
                cells: cells.collect(),
                calls: 0,
            }),
        })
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
            most_squares_probed: 256,
        }
    }

    fn clauses_of(&self, cube: &Cube) -> Result<u64> {
        match &self.theirs {
            Some(theirs) => Ok(theirs.formula.cnf.size().clauses),
            None => clauses_in_memory(cube, &self.recipe),
        }
    }

    fn conquer(&self, cube: &Cube, stop: &Stop, stats: &mut Stats, found: &mut Found<'_>) -> Flow {
        if let Some(theirs) = &self.theirs {
            return self.conquer_with(theirs, cube, stop, stats, found);
        }
        let added = self
            .recipe
            .added
            .as_ref()
            .map_or(0, |own| own.auxiliaries());
        let cells = (0..cube.free.len())
            .map(|index| cube.square(index))
            .zip(1..);
        let solver = self.solver(cube, cube.free.len() + added, cells, stop)?;
        let boards = solutions(
            cube,
            &self.recipe,
            Metered::new(solver, stats),
            self.blocking,
        );
        each(boards, |board| found(cube, board?))
    }
}
