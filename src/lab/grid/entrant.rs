//! The engines and rivals of an experiment, and what each can take.

use crate::Engine;
use itertools::Itertools;

use super::probe::{Probe, Shape};
use super::{GridArgs, Rival, nothing_to_run};
use crate::cli::args::expand_names;
use crate::support::error::{Error, Result};

pub(super) enum Entrant<'a> {
    Engine(Probe),
    Rival(&'a Rival),
}

impl Entrant<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Engine(probe) => probe.engine.name(),
            Self::Rival(rival) => &rival.name,
        }
    }

    fn refuses_shape(&self, shape: Shape) -> Result<Option<String>> {
        match self {
            Self::Engine(probe) => probe.refuses_shape(shape),
            Self::Rival(rival) => Ok(rival.refusal(
                rival.reads_formula() || shape == Shape::default(),
                "a puzzle that is more than a size",
            )),
        }
    }

    pub fn refuses(&self, option: &str, value: &str) -> Result<Option<String>> {
        match self {
            Self::Engine(probe) if option == "seeds" => probe.refuses_seed(),
            Self::Engine(probe) => probe.refuses_setting(option, value),
            Self::Rival(rival) => Ok(rival.refusal(
                rival.reads_formula() && matches!(option, "seeds" | "encoding"),
                &format!("--{option}"),
            )),
        }
    }
}

/// Those that can do the task on some of the puzzles, each with the shapes of those puzzles.
pub(super) fn entrants<'a>(
    args: &'a GridArgs,
    shapes: &[Shape],
    left_out: &mut Vec<String>,
) -> Result<Vec<(Entrant<'a>, Vec<Shape>)>> {
    if let Some(name) = args.rival.iter().map(|one| &one.name).duplicates().next() {
        return Err(Error::invalid(format!(
            "two rivals are called {name}; rename one"
        )));
    }
    let engines: Vec<Engine> = match expand_names(&args.engine, Engine::ALL.iter()) {
        typed if !typed.is_empty() => typed.iter().map(|name| name.parse()).try_collect()?,
        _ if args.is_about_sat() => vec![Engine::Sat],
        // Trying every permutation would take longer than all the rest.
        _ => (Engine::ALL.iter().copied())
            .filter(|&one| one != Engine::Permutation)
            .collect(),
    };
    let task = args.task;
    let engines = engines
        .into_iter()
        .map(|engine| Entrant::Engine(Probe { engine, task }));

    let mut able = Vec::new();
    for entrant in engines.chain(args.rival.iter().map(Entrant::Rival)) {
        let (mut taken, mut reasons) = (Vec::new(), Vec::new());
        for &shape in shapes {
            match entrant.refuses_shape(shape)? {
                None => taken.push(shape),
                Some(reason) => reasons.push(reason),
            }
        }
        let is_asked_for = !args.engine.is_empty() || matches!(entrant, Entrant::Rival(_));
        if is_asked_for {
            let which = if taken.is_empty() {
                ""
            } else {
                " on some puzzles"
            };
            let name = entrant.name();
            left_out.extend(
                reasons
                    .first()
                    .map(|reason| format!("{name}{which}: {reason}")),
            );
        }
        if reasons.is_empty() || (is_asked_for && !taken.is_empty()) {
            able.push((entrant, taken));
        }
    }
    if able.is_empty() {
        return Err(nothing_to_run(left_out));
    }
    Ok(able)
}
