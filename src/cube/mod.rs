//! Cubes: a puzzle with some queens placed, reduced to the squares that are still free.
//!
//! The cubes of a puzzle are independent, so each can have a fresh solver, a thread or a machine.

mod attack;
mod branch;
mod forecast;
mod partition;
mod shard;
mod ties;

use itertools::iproduct;

use attack::Attacked;
pub(crate) use attack::{Direction, Geometry};
pub(crate) use branch::Order;
pub(crate) use partition::{Depth, Partition};
pub use shard::Shard;
use ties::Ties;

use crate::puzzle::Group;
use crate::puzzle::{Puzzle, Square};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

/// Four million free squares; the formula for them fills several gigabytes.
const MAX_QUEENS_LEFT: usize = 2_000;

#[derive(Clone, Debug)]
pub(crate) struct Cube {
    pub(crate) geometry: Geometry,
    /// The puzzle's fixed queens, then those that splitting placed.
    pub(crate) queens: Vec<Square>,
    /// Neither blocked nor attacked, row by row. Variable `i + 1` stands for `free[i]`.
    pub(crate) free: Vec<Square>,
    pub(crate) open_rows: Vec<usize>,
    pub(crate) open_columns: Vec<usize>,
    /// The fixed queens alone break a rule.
    pub(crate) contradictory: bool,
    pub(crate) ties: Ties,
    /// How many queens splitting placed.
    depth: usize,
}

impl Cube {
    /// The whole puzzle. Its cost follows the queens left to place, not the area of the board.
    pub(crate) fn whole(puzzle: &Puzzle) -> Result<Self> {
        let size = puzzle.size();
        let left = size.saturating_sub(puzzle.queens().len());
        if left > MAX_QUEENS_LEFT {
            return Err(Error::limit(format!(
                "a formula for {left} queens is past the limit of {MAX_QUEENS_LEFT} left to place; \
                 to solve a huge empty board, use "
            )) + Setting::Engine
                + " local-search");
        }
        let geometry = Geometry {
            size,
            variant: puzzle.variant(),
        };
        let mut attacked = Attacked::new(geometry);
        let mut contradictory = false;
        for queen in puzzle.queens() {
            contradictory |= attacked.has_square(queen) || puzzle.is_blocked(queen);
            attacked.add(queen);
        }
        let open = |direction: Direction| -> Vec<usize> {
            let is_open = |&line: &usize| !contradictory && !attacked.has_line(direction, line);
            (0..size).filter(is_open).collect()
        };
        let (open_rows, open_columns) = (open(Direction::Row), open(Direction::Column));
        let free = iproduct!(&open_rows, &open_columns)
            .map(|(&row, &column)| Square::new(row, column))
            .filter(|&square| !attacked.has_square(square) && !puzzle.is_blocked(square))
            .collect();
        Ok(Self {
            geometry,
            queens: puzzle.queens().collect(),
            free,
            open_rows,
            open_columns,
            contradictory,
            ties: Ties::among(Group::TRIVIAL),
            depth: 0,
        })
    }

    /// Has splitting use these symmetries, which the cube must keep.
    pub(crate) fn reduced_by(mut self, group: Group) -> Self {
        self.ties = Ties::among(group);
        self
    }

    pub(crate) fn queens_left(&self) -> usize {
        self.open_rows.len()
    }

    fn narrowed(&self, queen: Option<Square>, stays_free: impl Fn(Square) -> bool) -> Self {
        let still_open = |lines: &[usize], taken: Option<usize>| -> Vec<usize> {
            let is_open = |&line: &usize| Some(line) != taken;
            lines.iter().copied().filter(is_open).collect()
        };
        let mut free = Vec::with_capacity(self.free.len());
        free.extend(self.free.iter().filter(|&&square| stays_free(square)));
        Self {
            queens: [&self.queens, queen.as_slice()].concat(),
            free,
            open_rows: still_open(&self.open_rows, queen.map(Square::row)),
            open_columns: still_open(&self.open_columns, queen.map(Square::column)),
            depth: self.depth + queen.iter().len(),
            ..*self
        }
    }

    /// The number of free squares on each line of one direction.
    pub(crate) fn free_per_line(&self, direction: Direction) -> Vec<usize> {
        let mut counts = vec![0; self.geometry.line_limit()];
        for &square in &self.free {
            counts[self.geometry.line(direction, square)] += 1;
        }
        counts
    }
}
