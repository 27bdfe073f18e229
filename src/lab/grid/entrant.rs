//! The engines and rivals of an experiment, and what each can take.

use itertools::{Itertools, chain};

use super::{Plan, nothing_to_run};
use crate::Engine;
use crate::engine::{Request, Task};
use crate::lab::choice::Pick;
use crate::lab::program::Program;
use crate::run::Choice;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Engine(Engine),
    Rival(&'a Program),
}

impl<'a> Entrant<'a> {
    /// Those that can do the task on some of the puzzles, which make these requests.
    pub(super) fn all(
        plan: &'a Plan,
        puzzles: &[&[Request]],
        left_out: &mut Vec<Error>,
    ) -> Result<Vec<Self>> {
        let is_about_sat = |one: &Pick| {
            !matches!(
                one,
                Pick::Ours(Choice::Symmetry(_)) | Pick::Ours(Choice::Threads(_))
            )
        };
        let engines = match &plan.engines[..] {
            [] if plan.choices.iter().any(is_about_sat) => &[Engine::Sat],
            [] => Engine::ALL,
            named => named,
        };
        // Trying every permutation would take longer than all the rest.
        let engines = (engines.iter().copied().unique())
            .filter(|&one| one != Engine::Permutation || !plan.engines.is_empty());

        let mut able = Vec::new();
        for entrant in chain(
            engines.map(Self::Engine),
            plan.rivals.iter().map(Self::Rival),
        ) {
            let refusal = |puzzle: &&[Request]| entrant.check(puzzle, plan.task).err();
            let refusals = puzzles.iter().filter_map(refusal).collect_vec();
            let is_named = !plan.engines.is_empty() || matches!(entrant, Self::Rival(_));
            let takes_some = refusals.len() < puzzles.len();
            if let Some(refusal) = refusals.first().filter(|_| is_named) {
                let which = if takes_some { " on some puzzles" } else { "" };
                left_out.push(
                    refusal
                        .clone()
                        .at(format_args!("{}{which}", entrant.name())),
                );
            }
            able.extend((refusals.is_empty() || (is_named && takes_some)).then_some(entrant));
        }
        if able.is_empty() {
            return Err(nothing_to_run(left_out));
        }
        Ok(able)
    }

    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Engine(engine) => engine.name(),
            Self::Rival(rival) => &rival.name,
        }
    }

    pub(super) fn check(self, requests: &[Request], task: Task) -> Result {
        match self {
            Self::Engine(engine) => engine.check(chain([Request::Do(task)], requests.to_vec())),
            Self::Rival(rival) => requests.iter().try_for_each(|&one| rival.check(one)),
        }
    }

    pub(super) fn check_choice(self, choice: &Pick, task: Task) -> Result {
        match self {
            Self::Engine(engine) => choice.check(engine, task),
            Self::Rival(rival) => match choice.describe().0 {
                Setting::Encoding | Setting::Encoder => {
                    rival.check(Request::Take(Setting::Encoding))
                }
                setting => {
                    Err(Error::unsupported(format!("{} cannot take ", rival.name)) + setting)
                }
            },
        }
    }
}
