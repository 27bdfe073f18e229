//! What a user may ask for, and which engines can honour it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::cnf::Encoding;
use crate::cube::Shard;
use crate::puzzle::{Puzzle, Variant};
use crate::sat::SolverChoice;
use crate::support::error::{Error, Result};
use crate::support::named::named_enum;
use crate::support::stop::Stop;

named_enum! {
    /// The approach that finds the solutions.
    #[derive(Default)]
    pub enum Engine {
        /// A SAT solver, with a blocking clause after each model.
        #[default]
        Sat = "sat",
        /// An all-solutions SAT search on bit sets, with no blocking clauses.
        Dpll = "dpll",
        /// The plain backtracker, as a reference.
        Backtrack = "backtrack",
        /// Every permutation of the columns, as a reference.
        Permutation = "permutation",
        /// A vectorised counter for the empty standard board. It only counts.
        Bitboard = "bitboard",
        /// Random swaps that find one solution on a huge empty board. It only solves.
        LocalSearch = "local-search",
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Count,
    List,
    Solve,
}

#[derive(Clone)]
pub(super) struct ProgressHook(pub(super) Arc<dyn Fn(f64) + Send + Sync>);

impl fmt::Debug for ProgressHook {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ProgressHook")
    }
}

/// `None` means "not asked for", which suits every engine.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub(super) engine: Engine,
    pub(super) encoding: Option<Encoding>,
    pub(super) solver: Option<SolverChoice>,
    pub(super) split: Option<Split>,
    pub(super) symmetry: Option<bool>,
    pub(super) threads: Option<usize>,
    pub(super) seed: Option<u64>,
    pub(super) unique: bool,
    pub(super) sorted: bool,
    pub(super) shard: Option<Shard>,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) time_limit: Option<Duration>,
    pub(super) cancelled: Option<Arc<AtomicBool>>,
    pub(super) on_progress: Option<ProgressHook>,
}

impl Options {
    /// Starts the clock of the time limit.
    pub(super) fn stop(&self) -> Stop {
        Stop::new(self.time_limit, self.cancelled.clone())
    }

    pub(super) fn uses_symmetry(&self) -> bool {
        self.symmetry.unwrap_or(true)
    }

    /// Refuses, by name, whatever was asked for and would otherwise be ignored.
    pub(super) fn check(&self, puzzle: &Puzzle, task: Task) -> Result<()> {
        use Engine::{Backtrack, Bitboard, Dpll, LocalSearch, Permutation, Sat};
        const ANY_PUZZLE: &[Engine] = &[Sat, Dpll, Backtrack, Permutation];
        const EXHAUSTIVE: &[Engine] = &[Sat, Dpll, Backtrack, Permutation, Bitboard];
        const FIND_BOARDS: &[Engine] = &[Sat, Dpll, Backtrack, Permutation, LocalSearch];
        const SPLIT_WORK: &[Engine] = &[Sat, Dpll, Bitboard];

        let pairwise = matches!(self.encoding, Some(Encoding::Auto | Encoding::Pairwise));
        let linked = matches!(self.solver, Some(SolverChoice::Linked(_)));
        let requests: [(bool, &str, &[Engine]); 18] = [
            (task == Task::Count, "count", EXHAUSTIVE),
            (task == Task::List, "list", ANY_PUZZLE),
            (task == Task::Solve, "solve", FIND_BOARDS),
            (
                puzzle.variant() != Variant::Standard,
                "take --variant",
                ANY_PUZZLE,
            ),
            (
                puzzle.queens().len() > 0,
                "take fixed queens (--queen)",
                ANY_PUZZLE,
            ),
            (
                puzzle.blocked().len() > 0,
                "take blocked squares (--block)",
                ANY_PUZZLE,
            ),
            (
                puzzle.excluded().len() > 0,
                "take excluded diagonals (--diagonals)",
                ANY_PUZZLE,
            ),
            (pairwise, "take --encoding", &[Sat, Dpll]),
            (
                self.encoding.is_some() && !pairwise,
                "take this --encoding",
                &[Sat],
            ),
            (linked, "take --solver", &[Sat]),
            (
                self.solver.is_some() && !linked,
                "take --solver-command",
                &[Sat],
            ),
            (self.split.is_some(), "take --split", &[Sat, Dpll]),
            (
                self.symmetry == Some(true),
                "take --symmetry on",
                SPLIT_WORK,
            ),
            (
                self.seed.is_some(),
                "take --seed",
                &[Sat, Dpll, LocalSearch],
            ),
            (self.unique, "take --unique", EXHAUSTIVE),
            (self.sorted, "take --sorted", EXHAUSTIVE),
            (self.shard.is_some(), "take --shard", SPLIT_WORK),
            (self.checkpoint.is_some(), "take --checkpoint", SPLIT_WORK),
        ];
        for (asked, request, able) in requests {
            if asked && !able.contains(&self.engine) {
                let names: Vec<&str> = able.iter().map(|engine| engine.name()).collect();
                return Err(Error::unsupported(format!(
                    "the {} engine cannot {request}; use --engine {}",
                    self.engine,
                    names.join(" or ")
                )));
            }
        }
        if self.checkpoint.is_some() && task != Task::Count {
            return Err(Error::unsupported("only a count can take --checkpoint"));
        }
        if self.checkpoint.is_some() && matches!(self.split, Some(Split::Off | Split::Queens(0))) {
            return Err(Error::unsupported(
                "--checkpoint has nothing to record with --split off",
            ));
        }
        Ok(())
    }
}
