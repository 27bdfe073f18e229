//! Learns what an engine can do by trying it on a board of one square, so that the library stays
//! the only place that knows.

use crate::{Diagonal, Engine, ErrorKind, Puzzle, Solver, Square, Variant};

use super::Task;
use crate::support::error::Result;

/// All that decides whether an engine takes a puzzle, apart from its size.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    variant: Variant,
    has_queens: bool,
    has_blocked: bool,
    has_excluded: bool,
}

impl Shape {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            variant: puzzle.variant(),
            has_queens: puzzle.queens().len() > 0,
            has_blocked: puzzle.blocked().len() > 0,
            has_excluded: puzzle.excluded().len() > 0,
        }
    }

    fn smallest_puzzle(self) -> Result<Puzzle> {
        let mut puzzle = Puzzle::new(1).with_variant(self.variant);
        if self.has_queens {
            puzzle = puzzle.with_queen(Square::new(0, 0))?;
        }
        if self.has_blocked {
            puzzle = puzzle.with_blocked(Square::new(0, 0))?;
        }
        if self.has_excluded {
            puzzle = puzzle.with_excluded(Diagonal::Sum(0))?;
        }
        Ok(puzzle)
    }
}

/// Each question returns the library's reason, if the answer is no.
#[derive(Clone, Copy)]
pub struct Probe {
    pub engine: Engine,
    pub task: Task,
}

impl Probe {
    pub fn refuses_shape(self, shape: Shape) -> Result<Option<String>> {
        self.refusal(Solver::new(shape.smallest_puzzle()?))
    }

    pub fn refuses_seed(self) -> Result<Option<String>> {
        self.refusal(Solver::new(Puzzle::new(1)).seed(1))
    }

    pub fn refuses_setting(self, name: &str, value: &str) -> Result<Option<String>> {
        let solver = Solver::new(Puzzle::new(1));
        self.refusal(match name {
            "solver" => solver.backend(value.parse()?),
            "encoding" => solver.encoding(value.parse()?),
            "split" => solver.split(value.parse()?),
            "symmetry" => solver.symmetry(value == "on"),
            "threads" => solver.threads(value.parse().unwrap_or(usize::MAX)),
            _ => unreachable!("{name} is not one of SETTINGS"),
        })
    }

    fn refusal(self, solver: Solver) -> Result<Option<String>> {
        let solver = solver.engine(self.engine);
        let tried = match self.task {
            Task::Count => solver.count().map(drop),
            Task::Solve => solver.solve().map(drop),
        };
        match tried {
            Ok(()) => Ok(None),
            Err(cause) if cause.kind() == ErrorKind::Unsupported => {
                Ok(Some(crate::cli::with_flags(&cause)))
            }
            Err(cause) => Err(cause.into()),
        }
    }
}
