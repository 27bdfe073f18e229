//! Each engine and rival, with each combination of the settings that it takes.

use std::fmt::Display;

use itertools::{Itertools, chain, iproduct};

use super::{Entrant, Plan, fairness};
use crate::ErrorKind;
use crate::engine::{Request, Task};
use crate::lab::choice::Pick;
use crate::lab::program::Program;
use crate::lab::results::{Configuration, check_configurations};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

const SEED: &[Request] = &[Request::Take(Setting::Seed)];

pub struct Contender<'a> {
    pub entrant: Entrant<'a>,
    pub encoder: Option<Program>,
    pub configuration: Configuration,
    pub takes_seed: bool,
}

impl<'a> Contender<'a> {
    fn new(entrant: Entrant<'a>, picks: &[Pick], task: Task) -> Self {
        let encoder = picks.iter().find_map(Pick::encoder);
        let values = std::array::from_fn(|position| {
            let column = Configuration::columns().nth(position);
            let mut described = picks.iter().map(Pick::describe);
            (described.find(|one| Some(one.1) == column)).map_or(String::new(), |one| one.2)
        });
        Self {
            configuration: Configuration {
                task: task.to_string(),
                engine: entrant.name().to_owned(),
                values,
                command: match entrant {
                    Entrant::Engine(_) => String::new(),
                    Entrant::Rival(rival) => rival.command.to_string(),
                },
                encoder: encoder.map_or(String::new(), |one| one.command.to_string()),
            },
            encoder: encoder.cloned(),
            takes_seed: entrant.check(SEED, task).is_ok(),
            entrant,
        }
    }

    /// No placeholder tells an encoder of regions.
    pub fn takes(&self, puzzle: &[Request], task: Task) -> bool {
        self.entrant.check(puzzle, task).is_ok()
            && !(self.encoder.is_some() && puzzle.contains(&Request::Regions))
    }
}

pub fn choose<'a>(
    plan: &Plan,
    entrants: &[Entrant<'a>],
    left_out: &mut Vec<Error>,
) -> Result<Vec<Contender<'a>>> {
    let lists = (plan.choices.iter().cloned().unique()).into_group_map_by(Pick::axis);
    check_configurations(lists.values().map(Vec::len).fold(1, usize::saturating_mul))?;
    let check = |one: Entrant<'_>, pick: &Pick| one.check_pick(pick, plan.task);
    for list in Configuration::columns().filter_map(|column| lists.get(column)) {
        left_out.extend(review(entrants, list[0].describe().0, list, check)?);
    }
    if let Some(seed) = plan.seeds.first() {
        let check = |one: Entrant<'_>, _: &_| one.check(SEED, plan.task);
        left_out.extend(review(entrants, Setting::Seeds, &[seed], check)?);
    }

    let mut contenders = Vec::new();
    for &entrant in entrants {
        let defaults = fairness::defaults(plan, entrants, entrant);
        let taken = |axis: &str| {
            let typed = lists.get(axis).map_or(&[][..], Vec::as_slice);
            // Encoders are there to be compared with an encoding of ours.
            let is_open = typed.iter().all(|one| one.encoder().is_some());
            let default = defaults.iter().filter(|one| is_open && one.axis() == axis);
            let taken = chain(default, typed).filter(|one| check(entrant, one).is_ok());
            Some(taken.cloned().collect_vec()).filter(|taken| !taken.is_empty())
        };
        let combinations = Configuration::columns()
            .filter_map(taken)
            .multi_cartesian_product();
        let settled = combinations.map(|picks| fairness::settle(picks, plan, entrant));
        contenders.extend((settled.unique()).map(|one| Contender::new(entrant, &one, plan.task)));
        check_configurations(contenders.len())?;
    }
    Ok(contenders)
}

/// Says who goes without which values of a list. A list that nobody takes any of is refused.
fn review<'a, Value: Display>(
    entrants: &[Entrant<'a>],
    setting: Setting,
    values: &[Value],
    check: impl Fn(Entrant<'a>, &Value) -> Result,
) -> Result<Vec<Error>> {
    let checks = iproduct!(entrants, values).map(|(&one, value)| check(one, value));
    let is_unused = checks.clone().all(|check| check.is_err());
    let is_fatal = |refusal: &Error| is_unused || refusal.kind() != ErrorKind::Unsupported;
    if let Some(refusal) = checks.filter_map(Result::err).find(is_fatal) {
        return Err(refusal);
    }
    let remark = |&entrant: &Entrant<'a>| {
        let refused = Vec::from_iter(values.iter().filter(|one| check(entrant, one).is_err()));
        let which = match refused.len() {
            0 => return None,
            all if all == values.len() => String::new(),
            _ => format!(" {}", refused.iter().format(",")),
        };
        Some(Error::unsupported("") + setting + which + " for " + entrant.name())
    };
    Ok(entrants.iter().filter_map(remark).collect())
}
