//! One run of an experiment: what was asked, and what came of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Puzzle;
use crate::support::error::Result;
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
    /// Tells whether a file has changed. The first release did not record it.
    pub hash: Option<String>,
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
            // The letter keeps a spreadsheet from taking it for a number.
            hash: Some(format!("h{:016x}", puzzle.fingerprint())),
        }
    }

    pub(super) fn without_hash(&self) -> Self {
        Self {
            hash: None,
            ..self.clone()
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
        Wrong = "wrong",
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

    /// It says more than that there is a solution, so another run can confirm it.
    pub fn is_exact(self) -> bool {
        self != Self::Satisfiable(true)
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
    /// Whether the checker has passed its solution, if that is on record.
    pub is_checked: Option<bool>,
    pub wall_seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub figures: Figures,
}

named_enum! {
    /// The statistics that reports use, by their columns. Times come first.
    pub enum Figure {
        EncodeSeconds = "encode_seconds",
        LookaheadSeconds = "lookahead_seconds",
        BusySeconds = "busy_seconds",
        SolveSeconds = "solve_seconds",
        Variables = "variables",
        Clauses = "clauses",
        Cubes = "cubes",
        RefutedCubes = "refuted_cubes",
        Nodes = "nodes",
        Conflicts = "conflicts",
    }
}

/// Not a number where there is none, which halves the memory for millions of runs.
type Figures = [f64; Figure::ALL.len()];

impl Figure {
    pub fn collect(value: impl Fn(Self) -> Result<Option<f64>>) -> Result<Figures> {
        let mut figures = Figures::default();
        for &figure in Self::ALL {
            figures[figure as usize] = value(figure)?.unwrap_or(f64::NAN);
        }
        Ok(figures)
    }
}

impl Run {
    pub fn figure(&self, figure: Figure) -> Option<f64> {
        Some(self.figures[figure as usize]).filter(|value| !value.is_nan())
    }

    /// A lookahead does part of the search.
    pub fn search_seconds(&self) -> Option<f64> {
        Some(
            self.figure(Figure::SolveSeconds)?
                + self.figure(Figure::LookaheadSeconds).unwrap_or(0.0),
        )
    }

    /// The time that it says it has spent on the puzzle.
    pub fn working_seconds(&self) -> Option<f64> {
        let parts =
            || Some(self.search_seconds()? + self.figure(Figure::EncodeSeconds).unwrap_or(0.0));
        self.figure(Figure::BusySeconds).or_else(parts)
    }

    pub fn has_work_of(&self, other: &Self) -> bool {
        let mut counters = Figure::ALL[Figure::Variables as usize..].iter();
        counters.all(|&counter| self.figure(counter) == other.figure(counter))
    }
}
