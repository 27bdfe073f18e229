//! Weighted dives, for estimates and random solutions.
//!
//! A dive places one queen at a time at random, and multiplies the inverses of the chances that it
//! took. Then it counts the ways to place the last queens. That product is its *weight*, and 0 at a
//! dead end. The mean weight is the number of solutions, whatever the chances are (Knuth,
//! "Estimating the Efficiency of Backtrack Programs", 1975). Good chances make the weights alike.
//!
//! The early queens cost the most, and the late ones make the weights differ. So a dive forks in two
//! from time to time, and takes the mean.

mod balance;
mod tail;
mod tally;

use std::f64::consts::LN_2;
use std::sync::Arc;

pub(crate) use tally::Tally;

use crate::cube::{Cube, keep};
use crate::puzzle::Square;
use crate::rules::Rules;
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::stop::Stop;
use balance::Balance;

const SWEEPS_AT_THE_START: usize = 30;
/// With so few free squares, the rest is counted. Like the next three, it was found by measurement.
pub(crate) const TAIL: usize = 56;
/// The weights are swept again once this share of the free squares is left.
const SWEEP_AT_SHARE: f64 = 0.6;
/// A dive forks once its free squares have fallen by this factor, unless only a few are left.
const FORK_FACTOR: usize = 4;
const FEWEST_SQUARES_FORKED: usize = 100;

/// A dive that met a solution.
pub(crate) struct Dive {
    pub(crate) log_weight: f64,
    /// One of the solutions that it met, drawn by their weights, without the fixed queens.
    pub(crate) queens: Vec<Square>,
}

/// Dives from one cube.
pub(crate) struct Diver<'a> {
    rules: Rules<'a>,
    balance: Balance,
    /// Tests shorten it, so that the weights matter.
    pub(crate) tail: usize,
}

/// How far a dive has come.
struct Position {
    /// For each free square of the diver's cube, whether it is still free.
    is_free: Vec<bool>,
    free: usize,
    open: Vec<usize>,
    placed: Vec<usize>,
    balance: Balance,
}

impl<'a> Diver<'a> {
    pub(crate) fn new(whole: &'a Cube, stop: &Stop) -> Result<Self> {
        let (mut balance, is_free) = (Balance::new(whole), vec![true; whole.free.len()]);
        for _ in 0..SWEEPS_AT_THE_START {
            stop.check()?;
            balance.sweep(&is_free);
        }
        Ok(Self {
            rules: Rules::of(whole),
            balance,
            tail: TAIL,
        })
    }

    pub(crate) fn dive(&self, random: &mut Random, stop: &Stop) -> Result<Option<Dive>> {
        let cube = self.rules.cube;
        let mut position = Position {
            is_free: vec![true; cube.free.len()],
            free: cube.free.len(),
            open: cube.open.clone(),
            placed: cube.placed.clone(),
            balance: self.balance.clone(),
        };
        let fork_at =
            Some(position.free / FORK_FACTOR).filter(|&free| free > FEWEST_SQUARES_FORKED);
        let (mut log_chance, mut swept_at, mut squares) = (0.0, position.free, Vec::new());
        let mut attacked = Vec::new();
        while position.free > fork_at.unwrap_or(self.tail) {
            if (position.free as f64) < SWEEP_AT_SHARE * swept_at as f64 {
                stop.check()?;
                position.balance.sweep(&position.is_free);
                swept_at = position.free;
            }
            let Some((queen, chance)) = self.draw(&position, &mut squares, random) else {
                return Ok(None);
            };
            log_chance += chance.ln();
            self.place(queen, &mut position, &mut attacked);
        }

        let mut rest = Cube {
            frame: Arc::clone(&cube.frame),
            free: cube.free.clone(),
            open: position.open,
            placed: position.placed,
            ties: cube.ties,
        };
        keep(&mut rest.free, |index, _| position.is_free[index]);
        let dive = if rest.free.len() <= self.tail {
            tail::count(&rest, random)
        } else {
            stop.check()?;
            position.balance.sweep(&position.is_free);
            let diver = Diver {
                rules: Rules::of(&rest),
                balance: position.balance.renumbered(),
                tail: self.tail,
            };
            mean_of_two(diver.dive(random, stop)?, diver.dive(random, stop)?, random)
        };
        Ok(dive.map(|dive| Dive {
            log_weight: dive.log_weight - log_chance,
            ..dive
        }))
    }

    /// A free square of the tightest line, and the chance with which it was drawn.
    fn draw(
        &self,
        position: &Position,
        squares: &mut Vec<(usize, f64)>,
        random: &mut Random,
    ) -> Option<(usize, f64)> {
        let (cube, balance) = (self.rules.cube, &position.balance);
        let &line = position
            .open
            .iter()
            .min_by_key(|&&line| balance.free_per_line[line])?;
        squares.clear();
        squares.extend(self.squares_on(line).map(|square| (square, 0.0)));
        keep(squares, |_, (square, _)| position.is_free[square]);
        let mut total = 0.0;
        for (square, weight) in squares.iter_mut() {
            let lines = cube.frame.lines_through(cube.free[*square]);
            *weight = lines
                .map(|line| balance.weight(line))
                .product::<f32>()
                .into();
            total += *weight;
        }
        let mut point = random.fraction() * total;
        let is_drawn = |(_, weight): &&(usize, f64)| {
            point -= weight;
            point < 0.0
        };
        let &(square, weight) = squares.iter().find(is_drawn).or(squares.last())?;
        Some((cube.free[square], weight / total))
    }

    fn place(&self, queen: usize, position: &mut Position, attacked: &mut Vec<usize>) {
        let (cube, frame) = (self.rules.cube, &self.rules.cube.frame);
        position.placed.push(queen);
        keep(&mut position.open, |_, line| !frame.is_on(queen, line));
        attacked.clear();
        for line in frame.lines_through(queen) {
            attacked.extend(self.squares_on(line));
        }
        let by_leaps = frame.leaps.around(frame.squares[queen]);
        attacked.extend(by_leaps.filter_map(|at| cube.index_of(at)));
        keep(attacked, |_, square| position.is_free[square]);
        for &square in &*attacked {
            // A square may be attacked twice.
            if std::mem::take(&mut position.is_free[square]) {
                position.free -= 1;
                for line in frame.lines_through(cube.free[square]) {
                    position.balance.free_per_line[line] -= 1;
                }
            }
        }
    }

    fn squares_on(&self, line: usize) -> impl Iterator<Item = usize> {
        (self.rules.on_line(line).iter()).map(|&number| number as usize - 1)
    }
}

fn mean_of_two(one: Option<Dive>, other: Option<Dive>, random: &mut Random) -> Option<Dive> {
    let sum = one.into_iter().chain(other).reduce(|one, other| {
        let [low, high] = if one.log_weight < other.log_weight {
            [one, other]
        } else {
            [other, one]
        };
        let share = 1.0 / (1.0 + (low.log_weight - high.log_weight).exp());
        Dive {
            log_weight: high.log_weight - share.ln(),
            queens: if random.fraction() < share {
                high.queens
            } else {
                low.queens
            },
        }
    })?;
    Some(Dive {
        log_weight: sum.log_weight - LN_2,
        ..sum
    })
}
