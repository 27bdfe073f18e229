//! Each engine and rival, with each combination of the settings that it takes.

use std::fmt::Display;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Entrant, Plan};
use crate::engine::Request::{self, Take};
use crate::engine::Task;
use crate::lab::choice::Pick;
use crate::lab::program::Program;
use crate::lab::results::{Configuration, check_configurations};
use crate::run::Choice;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::{Encoding, ErrorKind};

pub struct Contender<'a> {
    pub entrant: Entrant<'a>,
    pub choices: Vec<Pick>,
    pub configuration: Configuration,
    pub(super) takes_seed: bool,
}

impl Contender<'_> {
    pub fn encoder(&self) -> Option<&Program> {
        self.choices.iter().find_map(Pick::encoder)
    }

    /// No placeholder tells an encoder of regions.
    pub(super) fn takes(&self, puzzle: &[Request], task: Task) -> bool {
        self.entrant.check(puzzle, task).is_ok()
            && !(self.encoder().is_some() && puzzle.contains(&Request::Regions))
    }
}

pub(super) fn choose<'a>(
    plan: &Plan,
    entrants: &[Entrant<'a>],
    left_out: &mut Vec<Error>,
) -> Result<Vec<Contender<'a>>> {
    let axes = (plan.choices.iter().cloned().unique()).into_group_map_by(Pick::axis);
    check_configurations(axes.values().map(Vec::len).fold(1, usize::saturating_mul))?;
    let check = |one: Entrant<'_>, choice: &Pick| one.check_choice(choice, plan.task);
    let check_seed = |one: Entrant<'_>, _: &u64| one.check(&[Take(Setting::Seed)], plan.task);
    for axis in Pick::columns().filter_map(|column| axes.get(column)) {
        left_out.extend(review(entrants, axis[0].describe().0, axis, check)?);
    }
    if let Some(&seed) = plan.seeds.first() {
        left_out.extend(review(entrants, Setting::Seeds, &[seed], check_seed)?);
    }

    let mut contenders = Vec::new();
    for &entrant in entrants {
        let (defaults, command): (&[Pick], &str) = match entrant {
            Entrant::Engine(_) => (&Pick::DEFAULTS, ""),
            // Without auxiliary variables, a rival's models are the solutions.
            Entrant::Rival(rival) => (
                &[Pick::Ours(Choice::Encoding(Encoding::Pairwise))],
                &rival.command.text,
            ),
        };
        let taken = |column: &str| {
            let typed = axes.get(column).map_or(&[][..], Vec::as_slice);
            // Encoders are there to be compared with an encoding of ours.
            let is_open = typed.iter().all(|one| one.encoder().is_some());
            let axis = defaults
                .iter()
                .filter(|one| is_open && one.axis() == column)
                .chain(typed);
            let taken = axis.filter(|one| check(entrant, one).is_ok()).cloned();
            taken.map(Some).pad_using(1, |_| None).collect_vec()
        };
        let combinations = Pick::columns().map(taken).multi_cartesian_product();
        for choices in combinations.map(settle).unique() {
            let encoder = choices.iter().find_map(Pick::encoder);
            let mut values = <[String; Pick::COLUMNS]>::default();
            for (value, column) in values.iter_mut().zip(Pick::columns()) {
                let mut described = choices.iter().map(Pick::describe);
                value
                    .extend(described.find_map(|(_, name, text)| (name == column).then_some(text)));
            }
            contenders.push(Contender {
                configuration: Configuration {
                    task: plan.task.to_string(),
                    engine: entrant.name().to_owned(),
                    values,
                    command: command.to_owned(),
                    encoder: encoder
                        .map(|one| one.command.text.clone())
                        .unwrap_or_default(),
                },
                takes_seed: check_seed(entrant, &0).is_ok(),
                entrant,
                choices,
            });
        }
        check_configurations(contenders.len())?;
    }
    Ok(contenders)
}

/// An encoder's formula is measured as it is, so it gets no symmetry and no lookahead.
fn settle(choices: Vec<Option<Pick>>) -> Vec<Pick> {
    let has_encoder = choices.iter().flatten().any(|one| one.encoder().is_some());
    let settled = choices.into_iter().flatten().map(|choice| match choice {
        Pick::Ours(Choice::Symmetry(_)) if has_encoder => Pick::Ours(Choice::Symmetry(false)),
        Pick::Ours(Choice::Lookahead(_)) if has_encoder => Pick::Ours(Choice::Lookahead(false)),
        other => other,
    });
    settled.collect()
}

/// Says who goes without which values of a list. A list that nobody takes any of is refused.
fn review<'a, Value: Display>(
    entrants: &[Entrant<'a>],
    setting: Setting,
    values: &[Value],
    check: impl Fn(Entrant<'a>, &Value) -> Result,
) -> Result<Vec<Error>> {
    let (mut left_out, mut used) = (Vec::new(), Vec::new());
    for value in values {
        let refusals = entrants.iter().filter_map(|&one| check(one, value).err());
        match refusals.clone().next() {
            Some(refusal) if refusal.kind() != ErrorKind::Unsupported => return Err(refusal),
            Some(refusal) if refusals.count() == entrants.len() => left_out.push(refusal),
            _ => used.push(value),
        }
    }
    if used.is_empty() {
        return Err(left_out.swap_remove(0));
    }
    let mut names: IndexMap<String, Vec<&str>> = IndexMap::new();
    for &entrant in entrants {
        let refused = (used.iter().filter(|one| check(entrant, one).is_err())).join(",");
        names.entry(refused).or_default().push(entrant.name());
    }
    names.shift_remove("");
    left_out.extend(names.into_iter().map(|(refused, names)| {
        let (remark, names) = (Error::unsupported("") + setting, names.join(", "));
        if refused == used.iter().join(",") {
            remark + format!(" for {names} (run without it)")
        } else {
            remark + format!(" {refused} for {names}")
        }
    }));
    Ok(left_out)
}
