//! Picks one model from each symmetry class, where splitting alone lets several through.

use crate::puzzle::Board;
use crate::puzzle::Group;
use crate::puzzle::Square;

/// The images of a model that the split finds as well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ties {
    pub(super) group: Group,
    /// The queen that broke the last symmetry. Only images with a queen here are found as well.
    anchor: Option<Square>,
}

impl Ties {
    pub(super) fn among(group: Group) -> Self {
        Self {
            group,
            anchor: None,
        }
    }

    /// Whether the cube still has a symmetry that the next queen can break.
    pub(crate) fn are_open(self) -> bool {
        self.anchor.is_none() && self.group != Group::TRIVIAL
    }

    /// If a symmetry fixes the queen's square, then all images of that square attack each other,
    /// so no other symmetry gives an image with a queen there. Those need no more thought.
    pub(super) fn after(self, queen: Square, size: usize) -> Self {
        match self.group.fixing(queen, size) {
            Group::TRIVIAL => Self {
                anchor: Some(queen),
                ..self
            },
            fixing => Self::among(fixing),
        }
    }

    /// If the board is the one that stands for its class: how many symmetries map it to itself.
    pub(crate) fn winner(self, board: &Board) -> Option<usize> {
        let mut self_images = 1;
        for symmetry in self.group.members().skip(1) {
            let source = |anchor| symmetry.inverse().square(anchor, board.size());
            if self
                .anchor
                .is_none_or(|anchor| board.has_queen(source(anchor)))
            {
                let image = symmetry.board(board);
                if image < *board {
                    return None;
                }
                self_images += usize::from(image == *board);
            }
        }
        Some(self_images)
    }
}
