//! The two ways to find every model of one cube: the blocking loop, and DPLL.

use std::ops::ControlFlow;
use std::time::Instant;

use super::{Flow, Harvest};
use crate::cnf::{ClauseSink, Cnf, Encoding, Lit, Shuffle};
use crate::cube::Cube;
use crate::encode::{encode, size_in_memory};
use crate::engine::{Engine, Options};
use crate::sat::{Backend, BlockingLoop, SolverChoice, dpll};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stats::{Counter, Stats};
use crate::support::stop::Stop;

pub(super) struct Enumerator {
    /// `None` for DPLL.
    solver: Option<SolverChoice>,
    encoding: Encoding,
    seed: Option<u64>,
}

/// Takes the true variables of a model, and says whether to go on.
type OnModel<'a> = dyn FnMut(&[Lit], &mut Harvest<'_>) -> Result<ControlFlow<()>> + 'a;

impl Enumerator {
    pub(super) fn new(options: &Options) -> Result<Self> {
        if options.engine == Engine::Dpll {
            return Ok(Self {
                solver: None,
                encoding: Encoding::Pairwise,
                seed: options.seed,
            });
        }
        let solver = options
            .solver
            .clone()
            .unwrap_or(SolverChoice::Linked(Backend::Varisat));
        let encoding = options.encoding.unwrap_or_default();
        Ok(Self {
            solver: Some(solver),
            encoding,
            seed: options.seed,
        })
    }

    /// The number of clauses in the cube's formula, unless that formula is too large.
    pub(super) fn clauses_of(&self, cube: &Cube, stop: &Stop) -> Result<u64> {
        let (free, limit) = (cube.free.len(), dpll::MAX_VARIABLES);
        if self.solver.is_none() && free > limit {
            return Err(Error::limit(format!(
                "{free} free squares are past the dpll engine's limit of {limit}; use "
            )) + Setting::Engine
                + " sat");
        }
        Ok(size_in_memory(cube, self.encoding, stop)?.clauses)
    }

    pub(super) fn run(
        &self,
        cube: &Cube,
        harvest: &mut Harvest<'_>,
        on_model: &mut OnModel<'_>,
    ) -> Flow {
        match &self.solver {
            Some(solver) => self.with_blocking_clauses(solver, cube, harvest, on_model),
            None => self.with_dpll(cube, harvest, on_model),
        }
    }

    fn with_blocking_clauses(
        &self,
        choice: &SolverChoice,
        cube: &Cube,
        harvest: &mut Harvest<'_>,
        on_model: &mut OnModel<'_>,
    ) -> Flow {
        let mut solver = choice.start(cube.free.len(), self.seed, harvest.stop)?;
        self.load(cube, &mut *solver, &mut harvest.stats);
        let mut models = BlockingLoop::new(solver, cube.free.len());
        let mut enumerate = || {
            while let Some(model) = models.next_model(&mut harvest.stats)? {
                if on_model(&model, harvest)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let outcome = enumerate();
        models.finish(&mut harvest.stats);
        outcome
    }

    fn with_dpll(
        &self,
        cube: &Cube,
        harvest: &mut Harvest<'_>,
        on_model: &mut OnModel<'_>,
    ) -> Flow {
        let mut cnf = Cnf::new(cube.free.len());
        self.load(cube, &mut cnf, &mut harvest.stats);
        let shuffle = self.seed.map(|seed| {
            let ordered = std::mem::replace(&mut cnf, Cnf::new(cube.free.len()));
            Shuffle::send(&ordered, seed, 0, &mut cnf)
        });

        let (start, stop) = (Instant::now(), harvest.stop);
        let (mut models, mut flow) = (0, Ok(ControlFlow::Continue(())));
        let searched = dpll::enumerate(&cnf, &|| stop.is_due(), |model| {
            models += 1;
            flow = match &shuffle {
                Some(shuffle) => on_model(&shuffle.restore(model), harvest),
                None => on_model(model, harvest),
            };
            *flow.as_ref().unwrap_or(&ControlFlow::Break(()))
        });
        let outcome = searched.map_err(|cause| Error::failed(cause.to_string()))?;
        harvest.stats.solve_time += start.elapsed();
        harvest.stats.add(Counter::Models, models);
        harvest.stats.add(Counter::Nodes, outcome.nodes);
        if outcome.stopped {
            Err(stop.error())
        } else {
            flow
        }
    }

    fn load(&self, cube: &Cube, sink: &mut (impl ClauseSink + ?Sized), stats: &mut Stats) {
        let start = Instant::now();
        let size = encode(cube, self.encoding, sink);
        stats.encode_time += start.elapsed();
        stats.add(Counter::Cubes, 1);
        stats.add(Counter::Variables, size.variables as u64);
        stats.add(Counter::Clauses, size.clauses);
    }
}
