//! One run of an experiment: what was asked, and what came of it.

use std::fmt;

/// A puzzle as an experiment knows it. Runs on equal instances must agree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    /// A size, or the path of a file.
    pub puzzle: String,
    pub size: u64,
    pub variant: String,
    /// The value of `--diagonals`.
    pub diagonals: Option<u64>,
    /// Fixed queens, blocked squares and excluded diagonals together.
    pub constraints: u64,
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "puzzle {}", self.puzzle)?;
        (self.diagonals.iter()).try_for_each(|count| write!(formatter, " with --diagonals {count}"))
    }
}

/// Which of the repeats of which seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trial {
    pub seed: Option<u64>,
    pub repeat: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    pub seconds: f64,
    pub bytes: Option<u64>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub enum Status {
    Solved,
    Timeout,
    OutOfMemory,
    #[default]
    Error,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Solved, Self::Timeout, Self::OutOfMemory, Self::Error];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Timeout => "timeout",
            Self::OutOfMemory => "out-of-memory",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// What reports use of a run's outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measurement {
    pub status: Status,
    /// Only a solved run has one.
    pub answer: Option<Answer>,
    pub wall_seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub solve_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub trial: Trial,
    pub limits: Limits,
    pub measurement: Measurement,
}
