//! The engines and rivals of an experiment, and what each can take.

use itertools::{Itertools, chain};

use super::Plan;
use crate::engine::{Request, Task};
use crate::lab::choice::Pick;
use crate::lab::program::Program;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::{Engine, Puzzle, Solver};

#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Engine(Engine),
    Rival(&'a Program),
}

impl<'a> Entrant<'a> {
    /// Those that can do the task on some of the puzzles, which make these requests.
    /// An engine that was not named must take them all.
    pub fn all(plan: &'a Plan, puzzles: &[&[Request]], left_out: &mut Vec<Error>) -> Vec<Self> {
        let is_about_sat = |one: &Pick| !matches!(one.axis(), "symmetry" | "threads");
        // Trying every permutation would take longer than all the rest.
        let usual = Engine::ALL
            .iter()
            .filter(|&&one| one != Engine::Permutation);
        let engines = match &plan.engines[..] {
            [] if plan.choices.iter().any(is_about_sat) => vec![Engine::Sat],
            [] => usual.copied().collect(),
            named => named.iter().copied().unique().collect(),
        };
        let rivals = plan.rivals.iter().map(Self::Rival);
        let is_able = |entrant: &Self| {
            let refusal = |puzzle: &&[Request]| entrant.check(puzzle, plan.task).err();
            let mut refusals = puzzles.iter().filter_map(refusal).collect_vec();
            let is_named = !plan.engines.is_empty() || matches!(entrant, Self::Rival(_));
            if refusals.is_empty() || !is_named {
                return refusals.is_empty();
            }
            let takes_some = refusals.len() < puzzles.len();
            let which = if takes_some { " on some puzzles" } else { "" };
            left_out.push(refusals.remove(0).at([entrant.name(), which].concat()));
            takes_some
        };
        Vec::from_iter(chain(engines.into_iter().map(Self::Engine), rivals).filter(is_able))
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Engine(engine) => engine.name(),
            Self::Rival(rival) => &rival.name,
        }
    }

    pub fn check(self, requests: &[Request], task: Task) -> Result {
        match self {
            Self::Engine(engine) => engine.check(chain([Request::Do(task)], requests.to_vec())),
            Self::Rival(rival) => requests.iter().try_for_each(|&one| rival.check(one)),
        }
    }

    /// An engine refuses it as a run of that engine would.
    pub fn check_pick(self, pick: &Pick, task: Task) -> Result {
        let (setting, column, text) = pick.describe();
        match (self, pick) {
            (Self::Engine(engine), Pick::Ours(_) | Pick::Command(_)) => {
                let puzzle = Puzzle::new(0);
                let solver = Solver::new(puzzle.clone()).engine(engine);
                (Pick::apply(solver, column, &text)?.options).check(&puzzle, task)
            }
            (Self::Engine(engine), _) if engine.honours(Request::Take(Setting::Formula)) => Ok(()),
            (Self::Rival(rival), _) if column == "encoding" && rival.takes_formula() => Ok(()),
            _ => Err(Error::unsupported(format!("{} cannot take ", self.name())) + setting),
        }
    }
}
