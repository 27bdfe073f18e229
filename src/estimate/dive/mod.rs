//! Weighted dives, for estimates and random solutions.
//!
//! A dive places one queen at a time at random. Then it counts the ways to place the last queens,
//! its *tail*. Its *weight* is that count divided by the chance of the path that it took, and 0 at a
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

pub(super) use tally::Tally;

use crate::cube::{Cube, keep};
use crate::puzzle::Square;
use crate::rules::Rules;
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::stop::Stop;
use balance::Balance;

/// With fewer sweeps of the `Balance`, the first chances have not settled. More only delay the start.
const SWEEPS_AT_THE_START: usize = 30;
/// A dive counts the rest once so few squares are free. A longer tail makes the weights more
/// alike, but on most puzzles not by enough to pay for its time.
const USUAL_TAIL: usize = 56;
/// The chances are swept again once this share of the free squares is left. A higher share costs
/// more sweeps, and a lower one leaves the chances stale.
const SWEEP_AT_SHARE: f64 = 0.6;
/// A dive forks once its free squares have fallen by this factor. With a smaller one it spends
/// its time on the late queens, and with a larger one on the early ones.
const FORK_FACTOR: usize = 4;
/// On fewer squares, setting up a fork costs more than the fork gains.
const FEWEST_SQUARES_FORKED: usize = 100;

pub(super) struct Dive {
    /// Minus infinity at a dead end.
    pub(super) log_weight: f64,
    /// One of the solutions that it met, drawn by their weights, without the fixed queens.
    pub(super) queens: Vec<Square>,
    /// What its tails took to count, in the unit of `Stop`'s budget.
    pub(super) tail_work: u64,
}

impl Dive {
    const DEAD_END: Self = Self {
        log_weight: f64::NEG_INFINITY,
        queens: Vec::new(),
        tail_work: 0,
    };

    pub(super) fn met_a_solution(&self) -> bool {
        self.log_weight.is_finite()
    }

    /// The mean of the two branches of a fork, with the solution of one that is drawn by weight.
    fn mean_with(mut self, mut lighter: Self, random: &mut Random) -> Self {
        if self.log_weight < lighter.log_weight {
            std::mem::swap(&mut self, &mut lighter);
        }
        let share = match lighter.met_a_solution() {
            true => 1.0 / (1.0 + (lighter.log_weight - self.log_weight).exp()),
            false => 1.0,
        };
        if random.fraction() >= share {
            self.queens = lighter.queens;
        }
        self.log_weight = self.log_weight - share.ln() - LN_2;
        self.tail_work += lighter.tail_work;
        self
    }
}

/// Dives from one cube.
pub(super) struct Diver<'a> {
    rules: Rules<'a>,
    balance: Balance,
    /// With at most this many free squares, the rest is counted.
    pub(super) tail: usize,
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
    pub(super) fn new(whole: &'a Cube, stop: &Stop) -> Result<Self> {
        let (mut balance, is_free) = (Balance::new(whole), vec![true; whole.free.len()]);
        for _ in 0..SWEEPS_AT_THE_START {
            stop.check()?;
            balance.sweep(&is_free);
        }
        Ok(Self {
            rules: Rules::of(whole),
            balance,
            tail: USUAL_TAIL,
        })
    }

    pub(super) fn dive(&self, random: &mut Random, stop: &Stop) -> Result<Dive> {
        let cube = self.rules.cube;
        let mut position = Position {
            is_free: vec![true; cube.free.len()],
            free: cube.free.len(),
            open: cube.open.clone(),
            placed: cube.placed.clone(),
            balance: self.balance.clone(),
        };
        let fork_at = Some(position.free / FORK_FACTOR)
            .filter(|&free| free > FEWEST_SQUARES_FORKED.max(self.tail));
        let (mut log_chance, mut swept_at, mut squares) = (0.0, position.free, Vec::new());
        let mut attacked = Vec::new();
        while position.free > fork_at.unwrap_or(self.tail) {
            if (position.free as f64) < SWEEP_AT_SHARE * swept_at as f64 {
                stop.check()?;
                position.balance.sweep(&position.is_free);
                swept_at = position.free;
            }
            let Some((queen, chance)) = self.draw(&position, &mut squares, random) else {
                return Ok(Dive::DEAD_END);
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
        let mut dive = if rest.free.len() <= self.tail {
            tail::count(&rest, random, stop)?
        } else {
            stop.check()?;
            position.balance.sweep(&position.is_free);
            let diver = Diver {
                rules: Rules::of(&rest),
                balance: position.balance.renumbered(),
                tail: self.tail,
            };
            (diver.dive(random, stop)?).mean_with(diver.dive(random, stop)?, random)
        };
        dive.log_weight -= log_chance;
        Ok(dive)
    }

    /// A free square of the tightest line, and the chance with which it was drawn.
    fn draw(
        &self,
        position: &Position,
        squares: &mut Vec<(usize, f64)>,
        random: &mut Random,
    ) -> Option<(usize, f64)> {
        let (cube, balance) = (self.rules.cube, &position.balance);
        let &line = (position.open.iter()).min_by_key(|&&line| balance.free_per_line[line])?;
        squares.clear();
        squares.extend(self.squares_on(line).map(|square| (square, 0.0)));
        keep(squares, |_, (square, _)| position.is_free[square]);
        let mut total = 0.0;
        for (square, weight) in squares.iter_mut() {
            let lines = cube.frame.lines_through(cube.free[*square]);
            *weight = f64::from(lines.map(|line| balance.weight(line)).product::<f32>());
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
