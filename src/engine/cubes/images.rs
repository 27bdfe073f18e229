//! Undoes the symmetry breaking: a solution that was found stands for its rotations and reflections.

use std::ops::ControlFlow::Continue;

use super::{Flow, Harvest, Task, each};
use crate::cube::Ties;
use crate::puzzle::{Board, Group};

pub(super) struct Images {
    /// The symmetries that splitting used.
    reduced_by: Group,
    /// The symmetries under which only the least board of each class is wanted.
    classes: Group,
}

impl Images {
    /// Each group is either trivial or all that the puzzle keeps.
    pub(super) fn new(reduced_by: Group, classes: Group) -> Self {
        Self {
            reduced_by,
            classes,
        }
    }

    /// For a board that was found without symmetry.
    pub(super) fn is_wanted(&self, board: &Board) -> bool {
        self.classes.is_least_of_its_class(board)
    }

    pub(super) fn report(
        &self,
        board: &dyn Fn() -> Board,
        ties: Ties,
        harvest: &mut Harvest<'_>,
    ) -> Flow {
        let is_count = harvest.task == Task::Count;
        if self.reduced_by == Group::TRIVIAL {
            if is_count && self.classes == Group::TRIVIAL {
                harvest.stats.found += 1;
                return Ok(Continue(()));
            }
            let least = Some(board()).filter(|board| self.is_wanted(board));
            return each(least, |board| harvest.board(board));
        }
        let board = board();
        let wanted = match ties.winner(&board) {
            None => return Ok(Continue(())),
            Some(_) if self.classes != Group::TRIVIAL => 1,
            Some(self_images) => self.reduced_by.order() / self_images,
        };
        if is_count {
            harvest.stats.found += wanted as u128;
            return Ok(Continue(()));
        }
        let images = self.reduced_by.class_of(&board).into_iter().take(wanted);
        each(images, |image| harvest.board(image))
    }
}
