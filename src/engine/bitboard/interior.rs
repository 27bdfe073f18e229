//! The rows that a border leaves empty, and the step that fills one of them.
//!
//! Bit `c` of every mask stands for column `c`. Rows are filled from the top, so a diagonal that
//! has left the board never matters again, and the diagonals in use fit one word for each
//! direction, shifted along as the search moves down. The border queens attack from below as well,
//! so their diagonals are taken out of each row beforehand.

use super::MAX_SIZE;
use super::border::Border;

/// How many rows ahead must each keep a free square for a partial board to be worth keeping.
pub(super) const LOOKAHEAD: usize = 3;

/// A partial board, as seen from the next row to fill.
#[derive(Clone, Copy, Default)]
pub(super) struct Partial {
    /// The columns that have no queen yet.
    pub(super) open_columns: u32,
    /// The squares of the row that are attacked along diagonals running down to the right.
    pub(super) rightward: u32,
    /// The squares of the row that are attacked along diagonals running down to the left.
    pub(super) leftward: u32,
    /// The free squares of the row that the search has yet to try.
    pub(super) untried: u32,
}

impl Partial {
    /// The mask of the first untried square.
    pub(super) fn next_queen(self) -> u32 {
        self.untried & self.untried.wrapping_neg()
    }

    /// Places `queen` in this row, and returns the board as seen from the row `ahead`.
    pub(super) fn place(self, queen: u32, ahead: RowAhead) -> Self {
        let open_columns = self.open_columns ^ queen;
        let rightward = (self.rightward | queen) << ahead.distance;
        let leftward = (self.leftward | queen) >> ahead.distance;
        let untried = open_columns & ahead.allowed & !(rightward | leftward);
        Self {
            open_columns,
            rightward,
            leftward,
            untried,
        }
    }
}

/// A row further down, as seen from the row being filled.
#[derive(Clone, Copy, Default)]
pub(super) struct RowAhead {
    /// How many rows further down it lies.
    pub(super) distance: u32,
    /// Its squares that are on no diagonal of a border queen.
    pub(super) allowed: u32,
}

/// A row to fill.
pub(super) struct Row {
    number: usize,
    /// The next rows to fill. Near the bottom, the last row is repeated to make up the number.
    pub(super) ahead: [RowAhead; LOOKAHEAD],
}

/// A partial board that also remembers where its queens stand.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// How many rows of the interior are filled.
    pub(super) depth: usize,
    /// The column of the queen in each filled row of the board.
    pub(super) columns: [u8; MAX_SIZE],
    pub(super) partial: Partial,
}

/// What remains to be searched once a border is placed.
pub(super) struct Interior {
    pub(super) size: usize,
    /// The rows without a border queen, from the top.
    pub(super) rows: Vec<Row>,
    /// The board with only the border queens on it.
    pub(super) root: Prefix,
}

impl Interior {
    pub(super) fn new(size: usize, border: Border) -> Self {
        let queens = border.queens(size);
        let mut columns = [0; MAX_SIZE];
        let mut open_columns = u32::MAX >> (MAX_SIZE - size);
        let mut allowed = [u32::MAX; MAX_SIZE];
        for (row, column) in queens {
            let queen = 1 << column;
            columns[row] = column as u8;
            open_columns &= !queen;
            for (other_row, squares) in allowed[..size].iter_mut().enumerate() {
                let distance = row.abs_diff(other_row);
                *squares &= !((queen << distance) | (queen >> distance));
            }
        }

        let empty: Vec<usize> = (0..size)
            .filter(|&number| queens.iter().all(|&(row, _)| row != number))
            .collect();
        let rows = empty.iter().enumerate().map(|(depth, &number)| Row {
            number,
            ahead: std::array::from_fn(|skipped| {
                let below = empty[(depth + 1 + skipped).min(empty.len() - 1)];
                RowAhead {
                    distance: (below - number) as u32,
                    allowed: allowed[below],
                }
            }),
        });
        let untried = empty.first().map_or(0, |&row| open_columns & allowed[row]);
        let partial = Partial {
            open_columns,
            untried,
            ..Partial::default()
        };
        Self {
            size,
            rows: rows.collect(),
            root: Prefix {
                depth: 0,
                columns,
                partial,
            },
        }
    }

    /// Whether `prefix` is a whole solution.
    pub(super) fn is_filled(&self, prefix: &Prefix) -> bool {
        prefix.depth == self.rows.len()
    }

    /// Every way to add a queen in the next row of `prefix`, from left to right.
    pub(super) fn children(&self, prefix: &Prefix) -> impl Iterator<Item = Prefix> {
        let mut parent = prefix.partial;
        std::iter::from_fn(move || {
            let row = self
                .rows
                .get(prefix.depth)
                .filter(|_| parent.untried != 0)?;
            let queen = parent.next_queen();
            parent.untried ^= queen;
            let mut columns = prefix.columns;
            columns[row.number] = queen.trailing_zeros() as u8;
            Some(Prefix {
                depth: prefix.depth + 1,
                columns,
                partial: parent.place(queen, row.ahead[0]),
            })
        })
    }
}
