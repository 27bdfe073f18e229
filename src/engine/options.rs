//! What a user may ask for.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use super::{Engine, Request, Task};
use crate::cnf::{AtMostOne, Encoding};
use crate::cube::Shard;
use crate::encode::Recipe;
use crate::puzzle::{Group, Puzzle};
use crate::sat::{Blocking, SolverChoice};
use crate::support::error::{Error, Result};
use crate::support::hook::Hook;
use crate::support::setting::Setting;
use crate::support::stop::Stop;
use crate::user_cnf::UserCnf;

const MAX_THREADS: usize = 1_024;

/// How far the SAT engines split a puzzle into cubes. It is written `auto`, `off` or a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// As far as pays. Each cube keeps at least seven queens, or the whole board, for the solver.
    #[default]
    Auto,
    /// One formula for the whole puzzle.
    Off,
    /// Each cube fixes this many more queens.
    Queens(usize),
}

impl fmt::Display for Split {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => formatter.pad("auto"),
            Self::Off => formatter.pad("off"),
            Self::Queens(count) => count.fmt(formatter),
        }
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match (text, text.parse()) {
            ("auto", _) => Ok(Self::Auto),
            ("off", _) => Ok(Self::Off),
            (_, Ok(count)) => Ok(Self::Queens(count)),
            _ => Err(Error::invalid(
                "a split is auto, off, or the number of queens to fix",
            )),
        }
    }
}

pub(crate) type ProgressHook = Hook<dyn Fn(f64) + Send + Sync>;
/// Takes each step of the blocking loop, as lines of text.
pub(crate) type Trace = Hook<dyn Fn(&str) + Send + Sync>;

/// `None` means "not asked for", which suits every engine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) engine: Engine,
    pub(crate) encoding: Option<AtMostOne>,
    /// The user's clauses, added to ours. What was wrong with them waits for the run to start.
    pub(crate) clauses: Option<Result<Arc<UserCnf>>>,
    /// The user's formula, in place of ours.
    pub(crate) formula: Option<Arc<UserCnf>>,
    pub(crate) blocking: Option<Blocking>,
    pub(crate) trace: Option<Trace>,
    pub(crate) solver: Option<SolverChoice>,
    pub(crate) split: Option<Split>,
    pub(crate) symmetry: Option<bool>,
    pub(crate) lookahead: Option<bool>,
    pub(crate) threads: Option<usize>,
    pub(crate) seed: Option<u64>,
    pub(crate) precision: Option<f64>,
    pub(crate) unique: bool,
    pub(crate) sorted: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) cancelled: Option<Arc<AtomicBool>>,
    pub(crate) on_progress: Option<ProgressHook>,
}

impl Options {
    /// Starts the clock of the time limit.
    pub(crate) fn stop(&self) -> Stop {
        Stop::new(self.time_limit, self.cancelled.clone())
    }

    pub(crate) fn uses_symmetry(&self) -> bool {
        self.symmetry.unwrap_or(self.user_cnf().is_none())
    }

    pub(crate) fn user_cnf(&self) -> Option<&Arc<UserCnf>> {
        (self.formula.as_ref()).or(self.clauses.as_ref().and_then(|read| read.as_ref().ok()))
    }

    pub(crate) fn recipe(&self) -> Result<Recipe> {
        Ok(Recipe {
            encoding: (self.encoding.clone()).unwrap_or(AtMostOne::Ours(Encoding::Auto)),
            added: self.clauses.clone().transpose()?,
        })
    }

    /// The symmetries under which only one board of each class is wanted.
    pub(crate) fn classes(&self, puzzle: &Puzzle) -> Group {
        if self.unique {
            Group::kept_by(puzzle)
        } else {
            Group::TRIVIAL
        }
    }

    /// What these options ask of an engine.
    pub(crate) fn requests(&self) -> impl Iterator<Item = Request> + use<> {
        let encoding = match self.encoding {
            None => None,
            Some(AtMostOne::Ours(Encoding::Auto | Encoding::Pairwise)) => {
                Some(Request::Take(Setting::Encoding))
            }
            Some(AtMostOne::Ours(_)) => Some(Request::AuxiliaryVariables),
            Some(AtMostOne::Custom(_)) => Some(Request::Take(Setting::CustomEncoding)),
        };
        let solver = self.solver.as_ref().map(|solver| match solver {
            SolverChoice::Linked(_) => Request::Take(Setting::Backend),
            SolverChoice::Command(_) => Request::Take(Setting::Command),
            SolverChoice::Custom(_) => Request::Take(Setting::CustomSolver),
        });
        let asked = [
            (self.clauses.is_some(), Setting::Clauses),
            (self.formula.is_some(), Setting::Formula),
            (self.blocking.is_some(), Setting::Blocking),
            (self.trace.is_some(), Setting::Trace),
            (self.split.is_some(), Setting::Split),
            (self.symmetry == Some(true), Setting::Symmetry),
            (self.lookahead == Some(true), Setting::Lookahead),
            (self.seed.is_some(), Setting::Seed),
            (self.unique, Setting::Unique),
            (self.sorted, Setting::Sorted),
            (self.shard.is_some(), Setting::Shard),
            (self.checkpoint.is_some(), Setting::Checkpoint),
        ];
        let settings = asked.into_iter().filter(|&(is_asked, _)| is_asked);
        (encoding.into_iter().chain(solver))
            .chain(settings.map(|(_, setting)| Request::Take(setting)))
    }

    /// Refuses any of the `others` that was asked for.
    pub(crate) fn refuse_with(&self, own: Setting, others: &[Setting]) -> Result {
        let is_asked = |&&other: &&Setting| match other {
            Setting::Encoding => self.encoding.is_some(),
            Setting::Precision => self.precision.is_some(),
            _ => self
                .requests()
                .any(|request| request == Request::Take(other)),
        };
        match others.iter().find(is_asked) {
            Some(&other) => Err(Error::unsupported("") + own + " cannot go with " + other),
            None => Ok(()),
        }
    }

    pub(crate) fn thread_count(&self) -> Result<usize> {
        match self.threads {
            None => Ok(thread::available_parallelism().map_or(1, usize::from)),
            Some(threads @ 1..=MAX_THREADS) => Ok(threads),
            Some(threads) => Err(Error::limit("")
                + Setting::Threads
                + format!(" is from 1 to {MAX_THREADS}, not {threads}")),
        }
    }

    /// Refuses, by name, whatever was asked for and would otherwise be ignored.
    pub(crate) fn check(&self, puzzle: &Puzzle, task: Task) -> Result {
        let of_puzzle = [Request::Do(task)]
            .into_iter()
            .chain(Request::of_puzzle(puzzle));
        self.engine.check(of_puzzle.chain(self.requests()))?;
        if self.checkpoint.is_some() && task != Task::Count {
            return Err(Error::unsupported("only a count can take ") + Setting::Checkpoint);
        }
        if self.checkpoint.is_some() && matches!(self.split, Some(Split::Off | Split::Queens(0))) {
            let refusal = Error::unsupported("") + Setting::Checkpoint + " has nothing to record";
            return Err(refusal + " with " + Setting::Split + " off");
        }
        if self.precision.is_some() {
            return Err(Error::unsupported("only an estimate can take ") + Setting::Precision);
        }
        self.thread_count()?;
        // Clauses may not keep the puzzle's symmetries, and a formula must be measured as it is.
        if self.clauses.is_some() {
            self.refuse_with(Setting::Clauses, &[Setting::Symmetry, Setting::Unique])?;
        }
        if self.formula.is_some() {
            self.refuse_with(
                Setting::Formula,
                &[Setting::Symmetry, Setting::Lookahead, Setting::Encoding],
            )?;
        }
        if let Some(solver) = &self.solver {
            solver.check()?;
        }
        puzzle.check_size()?;
        puzzle.check_variant()?;
        self.engine.check_size(puzzle.size())
    }
}
