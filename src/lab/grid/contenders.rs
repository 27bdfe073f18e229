//! Each engine and rival, with each combination of the settings that it takes.

use std::iter::zip;

use itertools::{Itertools, chain, iproduct};

use super::{Grid, fairness};
use crate::engine::{Request, Task};
use crate::lab::program::Program;
use crate::lab::results::{Configuration, check_configurations};
use crate::run::Choice;
use crate::support::command_line::CommandLine;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::{Engine, ErrorKind, Puzzle, Solver};

const SEED: &[Request] = &[Request::Take(Setting::Seed)];

/// One item of one of the grid's lists.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pick {
    Ours(Choice),
    /// An outside solver, in the list of solvers.
    Command(CommandLine),
    /// An outside encoder, in the list of encodings.
    Encoder(Program),
}

impl Pick {
    /// The setting, and the column and the text that record this value.
    fn describe(&self) -> (Setting, &'static str, String) {
        match self {
            Self::Ours(choice) => choice.describe(),
            Self::Command(line) => (Setting::Command, "solver_command", line.to_string()),
            Self::Encoder(encoder) => (Setting::Encoder, "encoding", encoder.name.clone()),
        }
    }

    /// The name of the list that it is in.
    pub fn list(&self) -> &'static str {
        self.command().map_or(self.describe().1, |_| "solver")
    }

    pub fn command(&self) -> Option<&CommandLine> {
        match self {
            Self::Command(line) => Some(line),
            _ => None,
        }
    }

    pub fn encoder(&self) -> Option<&Program> {
        match self {
            Self::Encoder(encoder) => Some(encoder),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Engine(Engine),
    Rival(&'a Program),
}

impl<'a> Entrant<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Engine(engine) => engine.name(),
            Self::Rival(rival) => &rival.name,
        }
    }

    fn check(self, requests: &[Request], task: Task) -> Result {
        match self {
            Self::Engine(engine) => engine.check(chain([Request::Do(task)], requests.to_vec())),
            Self::Rival(rival) => requests.iter().try_for_each(|&one| rival.check(one)),
        }
    }

    /// An engine refuses a setting as a run of that engine would.
    pub fn check_pick(self, pick: &Pick, task: Task) -> Result {
        match (self, pick) {
            (Self::Engine(engine), &Pick::Ours(choice)) => {
                let solver = Solver::new(Puzzle::new(0)).engine(engine).choose(choice);
                solver.options.check(&Puzzle::new(0), task)
            }
            (Self::Engine(Engine::Sat), _) => Ok(()),
            (Self::Rival(rival), _) if pick.list() == "encoding" && rival.takes_formula() => Ok(()),
            _ => Err(Error::unsupported(self.name()) + " cannot take " + pick.describe().0),
        }
    }
}

/// An entrant with one value from each list that it takes.
pub struct Contender<'a> {
    pub entrant: Entrant<'a>,
    pub picks: Vec<Pick>,
    pub configuration: Configuration,
    pub takes_seed: bool,
}

impl<'a> Contender<'a> {
    fn new(entrant: Entrant<'a>, picks: Vec<Pick>, task: Task) -> Self {
        let mut configuration = Configuration::default();
        (configuration.task, configuration.engine) = (task.to_string(), entrant.name().into());
        for (value, column) in zip(&mut configuration.values, Configuration::columns()) {
            let mut described = picks.iter().map(Pick::describe);
            value.extend(described.find_map(|(_, name, text)| (name == column).then_some(text)));
        }
        if let Entrant::Rival(rival) = entrant {
            configuration.command = rival.command.to_string();
        }
        let encoder = picks.iter().find_map(Pick::encoder);
        configuration.encoder = encoder.map_or(String::new(), |one| one.command.to_string());
        Self {
            entrant,
            picks,
            configuration,
            takes_seed: entrant.check(SEED, task).is_ok(),
        }
    }

    pub fn encoder(&self) -> Option<&Program> {
        self.picks.iter().find_map(Pick::encoder)
    }

    /// No placeholder tells an encoder of regions.
    pub fn takes(&self, puzzle: &[Request], task: Task) -> bool {
        self.entrant.check(puzzle, task).is_ok()
            && !(self.encoder().is_some() && puzzle.contains(&Request::Regions))
    }
}

impl<'a> Grid<'a> {
    /// The entrants that can do the task on some of the puzzles.
    /// An engine that was not named must take them all.
    pub(super) fn entrants(&mut self) -> Vec<Entrant<'a>> {
        let plan = self.plan;
        let puzzles = Vec::from_iter(self.subjects.iter().map(|one| &one.requests).unique());
        let is_about_sat = |one: &Pick| !matches!(one.list(), "symmetry" | "threads");
        let engines = match &plan.engines[..] {
            [] if plan.picks.iter().any(is_about_sat) => &[Engine::Sat],
            [] => Engine::ALL,
            named => named,
        };
        let is_able = |entrant: &Entrant<'_>| {
            let checks = puzzles.iter().map(|one| entrant.check(one, plan.task));
            let mut refusals = checks.filter_map(Result::err).collect_vec();
            if let (Entrant::Engine(engine), []) = (entrant, &plan.engines[..]) {
                // Trying every permutation would take longer than all the rest.
                return refusals.is_empty() && *engine != Engine::Permutation;
            }
            let takes_some = refusals.len() < puzzles.len();
            let which = if takes_some { " on some puzzles" } else { "" };
            let refusal = refusals
                .pop()
                .map(|one| one.at([entrant.name(), which].concat()));
            self.left_out.extend(refusal);
            takes_some
        };
        let engines = engines.iter().copied().unique().map(Entrant::Engine);
        Vec::from_iter(chain(engines, plan.rivals.iter().map(Entrant::Rival)).filter(is_able))
    }

    pub(super) fn add_contenders(&mut self, entrants: &[Entrant<'a>]) -> Result {
        let (plan, task) = (self.plan, self.plan.task);
        let lists = (plan.picks.iter().cloned().unique()).into_group_map_by(Pick::list);
        check_configurations(lists.values().map(Vec::len).fold(1, usize::saturating_mul))?;
        for list in Configuration::columns().filter_map(|column| lists.get(column)) {
            let names = list.iter().map(|pick| pick.describe().2).collect_vec();
            let check = |one: Entrant<'_>, position: usize| one.check_pick(&list[position], task);
            (self.left_out).extend(review(entrants, list[0].describe().0, &names, check)?);
        }
        if let Some(seed) = plan.seeds.first() {
            let check = |one: Entrant<'_>, _| one.check(SEED, task);
            (self.left_out).extend(review(
                entrants,
                Setting::Seeds,
                &[seed.to_string()],
                check,
            )?);
        }

        for &entrant in entrants {
            let defaults = fairness::defaults(plan, entrants, entrant);
            let takes = |pick: &&Pick| entrant.check_pick(pick, task).is_ok();
            let taken = Configuration::columns().filter_map(|name| {
                let typed = lists.get(name).map_or(&[][..], Vec::as_slice);
                // Encoders are there to be compared with an encoding of ours.
                let is_open = typed.iter().all(|one| one.encoder().is_some());
                let default = defaults.iter().filter(|one| is_open && one.list() == name);
                let taken = chain(default, typed).filter(takes).cloned().collect_vec();
                (!taken.is_empty()).then_some(taken)
            });
            let settle = |picks| fairness::settle(picks, plan, entrant);
            for picks in taken.multi_cartesian_product().map(settle).unique() {
                self.contenders.push(Contender::new(entrant, picks, task));
            }
            check_configurations(self.contenders.len())?;
        }
        Ok(())
    }
}

/// Says who goes without which values of a list. A list that nobody takes any of is refused.
fn review<'a>(
    entrants: &[Entrant<'a>],
    setting: Setting,
    values: &[String],
    check: impl Fn(Entrant<'a>, usize) -> Result,
) -> Result<Vec<Error>> {
    let checks = iproduct!(entrants, 0..values.len()).map(|(&one, value)| check(one, value));
    let is_unused = checks.clone().all(|check| check.is_err());
    let is_fatal = |refusal: &Error| is_unused || refusal.kind() != ErrorKind::Unsupported;
    if let Some(refusal) = checks.filter_map(Result::err).find(is_fatal) {
        return Err(refusal);
    }
    let remark = |&entrant: &Entrant<'a>| {
        let refused = (0..values.len()).filter(|&value| check(entrant, value).is_err());
        let refused = refused.map(|value| &values[value]).collect_vec();
        let which = match refused.len() {
            0 => return None,
            all if all == values.len() => String::new(),
            _ => format!(" {}", refused.iter().format(",")),
        };
        Some(Error::unsupported("") + setting + which + " for " + entrant.name())
    };
    Ok(entrants.iter().filter_map(remark).collect())
}
