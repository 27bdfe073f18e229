//! The line on which a numbered cube is split, and the order of its children.

use itertools::Itertools;

use crate::cube::Cube;
use crate::puzzle::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The top open row, from the left, so that children come sorted. It cannot use symmetry.
    TopDown,
    /// The line with the fewest free squares, from the middle outwards.
    Tightest,
}

impl Cube {
    /// The cells on which the children put their queen. None, if some line has no free square.
    pub(in crate::cube) fn numbered_choices(&self, order: Order) -> Vec<usize> {
        let (frame, free) = (&self.frame, self.free_per_line());
        let off_centre = |line: usize| frame.off_centre(frame.lines[line].number);
        let (lines, mut rows) = (self.open.iter(), self.open[..self.queens_left()].iter());
        let line = match lines.min_by_key(|&&line| (free[line], off_centre(line))) {
            Some(&empty) if free[empty] == 0 => None,
            _ if order == Order::TopDown => rows.next(),
            // Any row would break the symmetry. With the middle one, the solver meets half as many
            // conflicts as with the top one.
            _ if self.ties.are_open() => rows.min_by_key(|&&row| off_centre(row)),
            tightest => tightest,
        };
        let mut cells = (line.into_iter().flat_map(|&line| self.cells_on(line)))
            .filter(|&cell| !self.has_image_before(frame.squares[cell], frame.squares[cell]))
            .collect_vec();
        if order == Order::Tightest {
            cells.sort_by_key(|&cell| self.turn_of(frame.squares[cell]));
        }
        cells
    }

    /// Orders the squares of one line, from the middle outwards.
    pub(in crate::cube) fn turn_of(&self, square: Square) -> (usize, Square) {
        let distance = self.frame.off_centre(square.row) + self.frame.off_centre(square.column);
        (distance, square)
    }
}
