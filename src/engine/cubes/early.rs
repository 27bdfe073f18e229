//! The first boards of a huge puzzle.
//!
//! Splitting can wander for hours among dead ends before its first board, and one solver can be
//! lost for hours in a cube that splitting would finish in a second. So one solver has a try first,
//! within a budget of work. If that ends, the cube is split, and its children skip what was listed.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Cubes, Flow, Harvest, Report, Strategy};
use crate::cube::{Cube, Ties};
use crate::puzzle::{Board, Group};
use crate::support::error::Result;

/// After this many, blocking clauses slow the solver down more than dead ends slow the split.
pub(super) const BOARDS: usize = 1_000;

/// What one solver made of the whole puzzle.
#[derive(Clone)]
pub(super) enum FirstTry {
    Answer(Option<Board>),
    OutOfBudget,
}

impl Cubes {
    /// For `solve`. It uses no symmetry, as bans would only hide solutions.
    pub(super) fn try_whole(&self, harvest: &mut Harvest<'_>) -> Result<FirstTry> {
        let mut cube = self.strategy.partition.whole.clone();
        cube.ties = Ties::among(Group::TRIVIAL);
        let mut found = None;
        let is_answered = !self.survives_lookahead(&mut cube, harvest)
            || (self.try_cube(&cube, harvest, &mut |board, _, _| {
                found = Some(board()).filter(|board| self.images.is_wanted(board));
                Ok(if found.is_some() {
                    Break(())
                } else {
                    Continue(())
                })
            }))?
            .is_some();
        Ok(if is_answered {
            FirstTry::Answer(found)
        } else {
            FirstTry::OutOfBudget
        })
    }

    pub(super) fn list_some_and_split(
        &self,
        cube: &Cube,
        most_boards: usize,
        harvest: &mut Harvest<'_>,
        report: &mut Report<'_>,
    ) -> Flow {
        let (mut listed, mut has_more) = (BTreeSet::new(), false);
        let tried = self.try_cube(cube, harvest, &mut |board, ties, harvest| {
            has_more = listed.len() == most_boards;
            if has_more {
                return Ok(Break(()));
            }
            listed.insert(board());
            report(board, ties, harvest)
        })?;
        if let Some(flow) = tried.filter(|_| !has_more) {
            return Ok(flow);
        }
        self.split(cube, harvest, &mut |board, ties, harvest| {
            if listed.contains(&board()) {
                return Ok(Continue(()));
            }
            report(board, ties, harvest)
        })
    }

    /// How the solver's search ended, unless the budget ended first.
    fn try_cube(
        &self,
        cube: &Cube,
        harvest: &mut Harvest<'_>,
        report: &mut Report<'_>,
    ) -> Result<Option<ControlFlow<()>>> {
        let stop = harvest.stop.with_budget(Strategy::budget(cube));
        match self.conqueror.conquer(cube, &stop, harvest, report) {
            Err(_) if stop.is_spent() => harvest.stop.check().map(|()| None),
            ended => ended.map(Some),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::{Conqueror, Images};
    use super::*;
    use crate::engine::Slot;
    use crate::engine::sat::Sat;
    use crate::engine::{Options, Task};
    use crate::puzzle::Puzzle;
    use crate::support::stop::Stop;

    /// The real threshold is met only by puzzles too large to list to the end.
    #[test]
    fn boards_listed_before_a_split_are_neither_lost_nor_repeated() {
        let (puzzle, options) = (Puzzle::new(10), Options::default());
        let (cube, sat) = (
            Cube::whole(&puzzle).unwrap(),
            Sat::new(&puzzle, &options).unwrap(),
        );
        let strategy = Strategy::new(&puzzle, cube.clone(), sat.habits(), &options, Task::List);
        let cubes = Cubes {
            strategy: strategy.unwrap(),
            conqueror: Box::new(sat),
            images: Images::new(Group::TRIVIAL, Group::TRIVIAL),
            added: None,
            most_threads: 1,
            first_try: Default::default(),
        };
        for most_boards in [1, 40, 724, 725] {
            let (slot, stop, mut boards) = (Slot::default(), Stop::default(), Vec::new());
            let harvest = &mut Harvest::new(Task::List, &slot, &stop);
            let flow =
                cubes.list_some_and_split(&cube, most_boards, harvest, &mut |board, _, _| {
                    boards.push(board());
                    Ok(Continue(()))
                });
            assert!(flow.unwrap().is_continue());
            assert_eq!((boards.len(), boards.iter().unique().count()), (724, 724));
        }
    }
}
