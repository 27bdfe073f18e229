//! The first boards of a huge cube.
//!
//! Splitting can wander for hours among dead ends before its first board, and a solver does not.
//! So such a cube lists some boards before it is split, and its children skip those.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use super::{Cubes, Flow, Harvest, Report};
use crate::cube::Cube;

/// After this many, blocking clauses slow the solver down more than dead ends slow the split.
pub(super) const BOARDS: usize = 1_000;

impl Cubes {
    pub(super) fn list_some_and_split(
        &self,
        cube: &Cube,
        most_boards: usize,
        harvest: &mut Harvest<'_>,
        report: &mut Report<'_>,
    ) -> Flow {
        let (mut listed, mut must_split) = (BTreeSet::new(), false);
        let flow = (self.conqueror).conquer(cube, harvest, &mut |board, ties, harvest| {
            must_split = listed.len() == most_boards;
            if must_split {
                return Ok(Break(()));
            }
            listed.insert(board());
            report(board, ties, harvest)
        })?;
        if !must_split {
            return Ok(flow);
        }
        self.split(cube, harvest, &mut |board, ties, harvest| {
            if listed.contains(&board()) {
                return Ok(Continue(()));
            }
            report(board, ties, harvest)
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::{Conqueror, Images, Strategy};
    use super::*;
    use crate::engine::sat::Sat;
    use crate::engine::{Options, Task};
    use crate::puzzle::{Group, Puzzle};
    use crate::run::Slot;
    use crate::support::stop::Stop;

    /// The real threshold is met only by puzzles too large to list to the end.
    #[test]
    fn boards_listed_before_a_split_are_neither_lost_nor_repeated() {
        let (puzzle, options) = (Puzzle::new(10), Options::default());
        let (cube, sat) = (Cube::whole(&puzzle).unwrap(), Sat::new(&options));
        let strategy = Strategy::new(&puzzle, cube.clone(), sat.habits(), &options, Task::List);
        let cubes = Cubes {
            strategy: strategy.unwrap(),
            conqueror: Box::new(sat),
            images: Images::new(Group::TRIVIAL, Group::TRIVIAL),
            clauses: 0,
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
