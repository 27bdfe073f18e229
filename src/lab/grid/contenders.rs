//! Each engine and rival, with each combination of the settings that it takes.

use itertools::{Itertools, chain, iproduct};

use super::{Plan, fairness};
use crate::engine::{Request, Task};
use crate::lab::program::Program;
use crate::lab::results::{Configuration, check_configurations};
use crate::run::Choice;
use crate::support::command_line::CommandLine;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::{Engine, ErrorKind, Puzzle, Solver};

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
        for (value, column) in configuration
            .values
            .iter_mut()
            .zip(Configuration::columns())
        {
            let mut described = picks.iter().map(Pick::describe);
            value.extend(described.find_map(|(_, name, text)| (name == column).then_some(text)));
        }
        if let Entrant::Rival(rival) = entrant {
            configuration.command = rival.command.to_string();
        }
        if let Some(encoder) = picks.iter().find_map(Pick::encoder) {
            configuration.encoder = encoder.command.to_string();
        }
        Self {
            entrant,
            picks,
            configuration,
            takes_seed: entrant.check(&[Request::Take(Setting::Seed)], task).is_ok(),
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

/// The entrants that can do the task on some of the puzzles, which make these requests.
/// An engine that was not named must take them all.
pub fn entrants<'a>(
    plan: &'a Plan,
    puzzles: &[&[Request]],
    left_out: &mut Vec<Error>,
) -> Vec<Entrant<'a>> {
    let is_about_sat = |one: &Pick| !matches!(one.list(), "symmetry" | "threads");
    let engines = match &plan.engines[..] {
        [] if plan.picks.iter().any(is_about_sat) => &[Engine::Sat],
        [] => Engine::ALL,
        named => named,
    };
    let is_able = |entrant: &Entrant<'_>| {
        let refusal = |puzzle: &&[Request]| entrant.check(puzzle, plan.task).err();
        let mut refusals = puzzles.iter().filter_map(refusal).collect_vec();
        if let (Entrant::Engine(engine), []) = (entrant, &plan.engines[..]) {
            // Trying every permutation would take longer than all the rest.
            return refusals.is_empty() && *engine != Engine::Permutation;
        }
        let takes_some = refusals.len() < puzzles.len();
        let who = [
            entrant.name(),
            if takes_some { " on some puzzles" } else { "" },
        ]
        .concat();
        left_out.extend(refusals.pop().map(|refusal| refusal.at(who)));
        takes_some
    };
    let engines = engines.iter().copied().unique().map(Entrant::Engine);
    Vec::from_iter(chain(engines, plan.rivals.iter().map(Entrant::Rival)).filter(is_able))
}

pub fn choose<'a>(
    plan: &Plan,
    entrants: &[Entrant<'a>],
    left_out: &mut Vec<Error>,
) -> Result<Vec<Contender<'a>>> {
    let lists = (plan.picks.iter().cloned().unique()).into_group_map_by(Pick::list);
    check_configurations(lists.values().map(Vec::len).fold(1, usize::saturating_mul))?;
    for list in Configuration::columns().filter_map(|column| lists.get(column)) {
        left_out.extend(review(entrants, list, plan.task)?);
    }

    let mut contenders = Vec::new();
    for &entrant in entrants {
        let defaults = fairness::defaults(plan, entrants, entrant);
        let taken = |name: &str| {
            let typed = lists.get(name).map_or(&[][..], Vec::as_slice);
            // Encoders are there to be compared with an encoding of ours.
            let is_open = typed.iter().all(|one| one.encoder().is_some());
            let default = defaults.iter().filter(|one| is_open && one.list() == name);
            let taken =
                chain(default, typed).filter(|one| entrant.check_pick(one, plan.task).is_ok());
            Some(taken.cloned().collect_vec()).filter(|taken| !taken.is_empty())
        };
        let combinations = Configuration::columns()
            .filter_map(taken)
            .multi_cartesian_product();
        let settled = combinations.map(|picks| fairness::settle(picks, plan, entrant));
        contenders.extend((settled.unique()).map(|one| Contender::new(entrant, one, plan.task)));
        check_configurations(contenders.len())?;
    }
    if !plan.seeds.is_empty() {
        let unseeded = contenders.iter().filter(|one| !one.takes_seed);
        let names = unseeded
            .map(|one| one.entrant.name())
            .unique()
            .collect_vec();
        if names.len() == entrants.len() {
            return Err(Error::unsupported(names.join(" and ")) + " cannot take " + Setting::Seeds);
        }
        left_out.extend(
            names
                .iter()
                .map(|&name| Error::unsupported("") + Setting::Seeds + " for " + name),
        );
    }
    Ok(contenders)
}

/// Says who goes without which values of a list. A list that nobody takes any of is refused.
fn review(entrants: &[Entrant<'_>], list: &[Pick], task: Task) -> Result<Vec<Error>> {
    let checks = iproduct!(entrants, list).map(|(one, pick)| one.check_pick(pick, task));
    let is_unused = checks.clone().all(|check| check.is_err());
    let is_fatal = |refusal: &Error| is_unused || refusal.kind() != ErrorKind::Unsupported;
    if let Some(refusal) = checks.filter_map(Result::err).find(is_fatal) {
        return Err(refusal);
    }
    let remark = |entrant: &Entrant<'_>| {
        let refused = list
            .iter()
            .filter(|one| entrant.check_pick(one, task).is_err());
        let refused = refused.map(|one| one.describe().2).collect_vec();
        let which = match refused.len() {
            0 => return None,
            all if all == list.len() => String::new(),
            _ => format!(" {}", refused.join(",")),
        };
        Some(Error::unsupported("") + list[0].describe().0 + which + " for " + entrant.name())
    };
    Ok(entrants.iter().filter_map(remark).collect())
}
