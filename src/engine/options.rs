//! What a user may ask for.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Engine, Request, Task};
use crate::cnf::Encoding;
use crate::cube::Shard;
use crate::puzzle::{Group, Puzzle};
use crate::sat::SolverChoice;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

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

#[derive(Clone)]
pub(crate) struct ProgressHook(pub(crate) Arc<dyn Fn(f64) + Send + Sync>);

impl fmt::Debug for ProgressHook {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ProgressHook")
    }
}

/// `None` means "not asked for", which suits every engine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) engine: Engine,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) solver: Option<SolverChoice>,
    pub(crate) split: Option<Split>,
    pub(crate) symmetry: Option<bool>,
    pub(crate) lookahead: Option<bool>,
    pub(crate) threads: Option<usize>,
    pub(crate) seed: Option<u64>,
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
        self.symmetry.unwrap_or(true)
    }

    /// The symmetries under which only one board of each class is wanted.
    pub(super) fn classes(&self, puzzle: &Puzzle) -> Group {
        if self.unique {
            Group::kept_by(puzzle)
        } else {
            Group::TRIVIAL
        }
    }

    /// What these options ask of an engine.
    pub(crate) fn requests(&self) -> impl Iterator<Item = Request> + use<> {
        let is_pairwise = matches!(
            self.encoding,
            None | Some(Encoding::Auto | Encoding::Pairwise)
        );
        let is_linked = matches!(self.solver, Some(SolverChoice::Linked(_)));
        let asked = [
            (self.encoding.is_some(), Setting::Encoding),
            (is_linked, Setting::Backend),
            (self.solver.is_some() && !is_linked, Setting::Command),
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
        let auxiliary = (!is_pairwise).then_some(Request::AuxiliaryVariables);
        (auxiliary.into_iter()).chain(settings.map(|(_, setting)| Request::Take(setting)))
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
        if let Some(threads) = self
            .threads
            .filter(|count| !(1..=MAX_THREADS).contains(count))
        {
            let range = format!(" is from 1 to {MAX_THREADS}, not {threads}");
            return Err(Error::limit("") + Setting::Threads + range);
        }
        if let Some(solver) = &self.solver {
            solver.check()?;
        }
        puzzle.check_size()?;
        puzzle.check_variant()?;
        self.engine.check_size(puzzle.size())
    }
}
