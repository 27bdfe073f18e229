//! The queens on the border of the board.
//!
//! Every solution has exactly one queen on each of the four sides; a queen in a corner serves two.
//! A symmetry that maps one border to another also pairs off the solutions inside them, so it is
//! enough to search one border of each class and multiply by the size of the class.

use std::cmp::Reverse;

/// The number of rotations and reflections of a square, the identity included.
pub(super) const SYMMETRIES: usize = 8;

/// The columns of the top and bottom queens, and the rows of the left and right ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Border {
    top: u8,
    bottom: u8,
    left: u8,
    right: u8,
}

impl Border {
    /// Every border whose queens leave each other in peace, in a fixed order.
    pub(super) fn all(size: usize) -> impl Iterator<Item = Self> {
        let pairs = move || (0..size as u8).flat_map(move |a| (0..size as u8).map(move |b| (a, b)));
        pairs()
            .flat_map(move |(top, bottom)| {
                pairs().map(move |(left, right)| Self {
                    top,
                    bottom,
                    left,
                    right,
                })
            })
            .filter(move |border| border.is_peaceful(size))
    }

    /// The border of a whole solution, given as the column of each row.
    pub(super) fn of(columns: &[u8]) -> Self {
        let last = columns.len() - 1;
        let row_of = |column| {
            columns
                .iter()
                .take_while(|&&c| usize::from(c) != column)
                .count() as u8
        };
        Self {
            top: columns[0],
            bottom: columns[last],
            left: row_of(0),
            right: row_of(last),
        }
    }

    /// The row and column of the queen on each side. A queen in a corner appears twice.
    pub(super) fn queens(self, size: usize) -> [(usize, usize); 4] {
        let [top, bottom, left, right] =
            [self.top, self.bottom, self.left, self.right].map(usize::from);
        [(0, top), (size - 1, bottom), (left, 0), (right, size - 1)]
    }

    /// Whether this is the one border of its class that is searched.
    pub(super) fn represents_its_class(self, size: usize) -> bool {
        self.images(size)
            .iter()
            .all(|image| self.rank(size) <= image.rank(size))
    }

    /// The number of distinct images of this border, itself included.
    pub(super) fn class_size(self, size: usize) -> usize {
        SYMMETRIES
            / self
                .images(size)
                .iter()
                .filter(|&&image| image == self)
                .count()
    }

    /// Orders the borders of a class, cheapest to search first.
    ///
    /// Rows are filled from the top, so attacks on the upper rows prune the most. A bottom queen
    /// near a corner has a long diagonal that reaches them, and low side queens leave those rows
    /// next to each other. At size 15, the best choice for each class would save only 5% more.
    pub(super) fn rank(self, size: usize) -> impl Ord {
        let bottom_to_corner = self.bottom.min(size as u8 - 1 - self.bottom);
        (bottom_to_corner, Reverse(self.left + self.right), self)
    }

    fn is_peaceful(self, size: usize) -> bool {
        let queens = self.queens(size);
        (1..queens.len()).all(|i| queens[..i].iter().all(|&other| !attacks(queens[i], other)))
    }

    fn images(self, size: usize) -> [Self; SYMMETRIES] {
        let flip = |position: u8| size as u8 - 1 - position;
        let mut images = [self; SYMMETRIES];
        for i in 1..SYMMETRIES {
            // Two reflections whose axes meet at 45 degrees, taken in turn, reach every image.
            let Self {
                top,
                bottom,
                left,
                right,
            } = images[i - 1];
            images[i] = if i % 2 == 0 {
                Self {
                    top: left,
                    bottom: right,
                    left: top,
                    right: bottom,
                }
            } else {
                Self {
                    top: flip(top),
                    bottom: flip(bottom),
                    left: right,
                    right: left,
                }
            };
        }
        images
    }
}

fn attacks(a: (usize, usize), b: (usize, usize)) -> bool {
    let (rows_apart, columns_apart) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    a != b && (rows_apart == 0 || columns_apart == 0 || rows_apart == columns_apart)
}
