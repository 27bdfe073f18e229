//! The SAT engines as parts: split into cubes, enumerate each, and undo the symmetry reduction.

mod enumerator;
mod strategy;

use std::ops::ControlFlow::{Break, Continue};

use super::work::{Flow, each};
use super::{Harvest, Work};
use crate::cube::{Cube, Depth, Order, Partition};
use crate::decode::decode;
use crate::encode::MAX_CLAUSES_IN_MEMORY;
use crate::engine::{Options, Task};
use crate::puzzle::Board;
use crate::puzzle::Group;
use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;
use enumerator::Enumerator;
use strategy::Strategy;

/// About 100 MB of boards. Automatic splitting keeps cubes far below this.
const MAX_ROWS_TO_SORT: usize = 20_000_000;

pub(in crate::engine) struct CubeWork {
    strategy: Strategy,
    enumerator: Enumerator,
    /// For `unique`: the symmetries that the puzzle keeps.
    classes: Option<Group>,
    clauses: u64,
}

impl CubeWork {
    pub(in crate::engine) fn new(
        puzzle: &Puzzle,
        options: &Options,
        task: Task,
        stop: &Stop,
    ) -> Result<Self> {
        // This comes first, as it refuses a huge board at once.
        let whole = Cube::whole(puzzle)?;
        let kept = Group::kept_by(puzzle);
        let strategy = Strategy::new(whole, kept, options, task)?;
        let enumerator = Enumerator::new(options)?;
        Ok(Self {
            clauses: enumerator.clauses_of(&strategy.partition.whole, stop)?,
            strategy,
            enumerator,
            classes: options.unique.then_some(kept),
        })
    }

    /// `listed` is the cube's models that were reported before it was split off, sorted.
    fn explore(&self, cube: &Cube, mut listed: Vec<Board>, harvest: &mut Harvest<'_>) -> Flow {
        harvest.stop.check()?;
        let Partition { order, depth, .. } = self.strategy.partition;
        let must_split = depth != Depth::Auto || cube.ties.are_open();
        if !depth.allows_split(cube) || !(must_split || self.strategy.wants_split(cube)) {
            return self.enumerate(cube, &listed, harvest);
        }
        let wants_boards_soon = harvest.task != Task::Count && order == Order::Tightest;
        if wants_boards_soon
            && !must_split
            && cube.queens_left() > self.strategy.most_queens_split_at_once
        {
            let more = self.list_some(cube, &listed, harvest)?;
            if harvest.task == Task::Solve && harvest.stats.found > 0 {
                return Ok(Break(()));
            }
            if more.len() < self.strategy.models_before_a_split {
                return Ok(Continue(()));
            }
            listed.extend(more);
            listed.sort_unstable();
        }
        each(cube.choices(order), |queen| {
            let inherited = listed.iter().filter(|board| board.has_queen(queen));
            self.explore(&cube.child(queen), inherited.cloned().collect(), harvest)
        })
    }

    /// Reports and returns new models, until there are enough or no more.
    fn list_some(
        &self,
        cube: &Cube,
        listed: &[Board],
        harvest: &mut Harvest<'_>,
    ) -> Result<Vec<Board>> {
        let mut boards = Vec::new();
        let _ = self.enumerator.run(cube, harvest, &mut |model, harvest| {
            let board = decode(cube, model);
            if listed.binary_search(&board).is_err() {
                if self.emit(cube, board.clone(), harvest)?.is_break() {
                    return Ok(Break(()));
                }
                boards.push(board);
            }
            Ok(if boards.len() < self.strategy.models_before_a_split {
                Continue(())
            } else {
                Break(())
            })
        })?;
        Ok(boards)
    }

    fn enumerate(&self, cube: &Cube, listed: &[Board], harvest: &mut Harvest<'_>) -> Flow {
        if self.strategy.partition.order == Order::TopDown {
            return self.enumerate_sorted(cube, harvest);
        }
        let halved = cube.ties.are_open().then(|| cube.without_mirrored_top());
        let cube = halved.as_ref().unwrap_or(cube);
        let is_plain = self.strategy.reduced_by == Group::TRIVIAL && self.classes.is_none();
        self.enumerator.run(cube, harvest, &mut |model, harvest| {
            if is_plain && harvest.task == Task::Count {
                harvest.stats.found += 1;
                return Ok(Continue(()));
            }
            let board = decode(cube, model);
            if listed.binary_search(&board).is_err() {
                return self.emit(cube, board, harvest);
            }
            Ok(Continue(()))
        })
    }

    fn enumerate_sorted(&self, cube: &Cube, harvest: &mut Harvest<'_>) -> Flow {
        let mut boards = Vec::new();
        let _ = self.enumerator.run(cube, harvest, &mut |model, _| {
            if boards.len() * cube.geometry.size >= MAX_ROWS_TO_SORT {
                return Err(Error::limit(format!(
                    "one cube's boards are past the limit of {MAX_ROWS_TO_SORT} rows to sort; \
                     use "
                )) + Setting::Split
                    + " auto");
            }
            boards.push(decode(cube, model));
            Ok(Continue(()))
        })?;
        boards.sort_unstable();
        each(boards, |board| self.emit(cube, board, harvest))
    }

    /// Reports the solutions that one model stands for.
    fn emit(&self, cube: &Cube, board: Board, harvest: &mut Harvest<'_>) -> Flow {
        let reduced_by = self.strategy.reduced_by;
        if reduced_by == Group::TRIVIAL {
            let is_wanted = self
                .classes
                .is_none_or(|kept| kept.is_least_of_its_class(&board));
            return if is_wanted {
                harvest.board(board)
            } else {
                Ok(Continue(()))
            };
        }
        let Some(self_images) = cube.ties.winner(&board) else {
            return Ok(Continue(()));
        };
        let wanted = if self.classes.is_some() {
            1
        } else {
            reduced_by.order() / self_images
        };
        if harvest.task == Task::Count {
            harvest.stats.found += wanted as u128;
            return Ok(Continue(()));
        }
        each(
            reduced_by.class_of(&board).into_iter().take(wanted),
            |image| harvest.board(image),
        )
    }
}

impl Work for CubeWork {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Flow<u64> {
        let part = self.strategy.partition.part(part);
        let flow = each(&part.cubes, |cube| self.explore(cube, Vec::new(), harvest))?;
        Ok(flow.map_continue(|()| part.next))
    }

    fn parts(&self) -> u64 {
        self.strategy.partition.parts
    }

    fn numbering(&self) -> String {
        self.strategy.partition.name()
    }

    /// Each thread has a formula of its own, and together they keep to the limit on memory.
    fn most_threads(&self) -> u64 {
        self.parts()
            .min(MAX_CLAUSES_IN_MEMORY / self.clauses.max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Slot;

    /// The real thresholds are met only by puzzles too large to list to the end.
    #[test]
    fn models_listed_before_a_split_are_neither_lost_nor_repeated() {
        for (symmetry, models) in itertools::iproduct!([true, false], [1, 5, 40]) {
            let options = Options {
                symmetry: Some(symmetry),
                ..Options::default()
            };
            let (slot, stop) = (Slot::default(), Stop::default());
            let mut work = CubeWork::new(&Puzzle::new(11), &options, Task::List, &stop).unwrap();
            work.strategy.partition.parts = 1;
            work.strategy.most_queens_split_at_once = 7;
            work.strategy.models_before_a_split = models;
            let _ = work
                .run(0, &mut Harvest::new(Task::List, &slot, &stop))
                .unwrap();
            let boards = slot.take().boards;
            assert_eq!(boards.len(), 2_680);
            assert!(itertools::Itertools::all_unique(&mut boards.iter()));
        }
    }
}
