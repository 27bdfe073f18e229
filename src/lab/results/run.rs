//! One run of an experiment: what was asked, and what came of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Puzzle;
use crate::support::named::named_enum;

/// A puzzle as an experiment knows it. Runs on equal instances must agree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instance {
    /// A size, or the path of a file.
    pub puzzle: String,
    pub size: u64,
    pub variant: String,
    /// How many of the file's diagonals are excluded, if not all.
    pub diagonals: Option<u64>,
    /// Fixed queens, blocked squares and excluded diagonals together.
    pub constraints: u64,
}

impl Instance {
    pub fn new(name: String, puzzle: &Puzzle, diagonals: Option<u64>) -> Self {
        let constraints = puzzle.queens().len() + puzzle.blocked().len() + puzzle.excluded().len();
        Self {
            puzzle: name,
            size: puzzle.size() as u64,
            variant: puzzle.variant().to_string(),
            diagonals,
            constraints: constraints as u64,
        }
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "puzzle {}", self.puzzle)?;
        (self.diagonals.iter()).try_for_each(|count| write!(formatter, " with {count} diagonals"))
    }
}

/// Which of the repeats of which seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trial {
    pub seed: Option<u64>,
    pub repeat: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub seconds: f64,
    pub bytes: Option<u64>,
}

named_enum! {
    #[derive(PartialOrd, Ord, Serialize, Deserialize)]
    pub enum Status {
        Solved = "solved",
        Timeout = "timeout",
        OutOfMemory = "out-of-memory",
        Error = "error",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Count(u128),
    Satisfiable(bool),
}

impl Answer {
    pub fn is_satisfiable(self) -> bool {
        !matches!(self, Self::Count(0) | Self::Satisfiable(false))
    }

    pub fn count(self) -> Option<u128> {
        match self {
            Self::Count(count) => Some(count),
            Self::Satisfiable(_) => None,
        }
    }

    pub fn contradicts(self, other: Self) -> bool {
        let counts = self.count().zip(other.count());
        self.is_satisfiable() != other.is_satisfiable()
            || counts.is_some_and(|(ours, theirs)| ours != theirs)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(formatter),
            Self::Satisfiable(true) => formatter.pad("sat"),
            Self::Satisfiable(false) => formatter.pad("unsat"),
        }
    }
}

/// What reports use of a run.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub trial: Trial,
    pub limits: Limits,
    pub status: Status,
    /// Only a solved run has one.
    pub answer: Option<Answer>,
    pub wall_seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub solve_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
}
