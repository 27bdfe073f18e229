//! Lists the placements of queens in some rows of one quarter of the board.

use super::numbering::{MAX_SIZE, Part, Set, width};
use crate::support::error::Result;
use crate::support::stop::Stop;

const COLUMN_SETS: usize = 1 << (MAX_SIZE / 2);
const UNWANTED: u16 = u16::MAX;

/// The placements that are extended together. With fewer, more loops end, which the processor
/// mispredicts. With more, they leave the cache.
const BATCH: usize = 256;

/// A placement, as it is tested against others.
#[derive(Clone, Copy)]
pub struct Probe {
    /// The columns of each two queens, as two digits whose base is the width of the quarter.
    pub pairs: [u8; 6],
    /// The index of its set of columns.
    pub set: u16,
}

/// For each row, the numbers of the two diagonals through each square, with the longest lowest.
pub type Squares = Vec<Vec<[usize; 2]>>;

/// A bit for each diagonal in use. Then one for each column, and from bit 16 the digits of a probe.
type Placement = [u64; 2];

/// The squares of one colour in the rows of one parity.
pub struct Quarter<'a> {
    pub part: &'a Part,
    /// The part's sets of columns.
    pub sets: &'a [Set],
    pub stop: &'a Stop,
    is_black: bool,
    row_parity: usize,
    /// For the columns of a whole placement, their index in `sets`, or [`UNWANTED`].
    index_of: Vec<u16>,
}

impl<'a> Quarter<'a> {
    pub fn new(part: &'a Part, is_black: bool, row_parity: usize, stop: &'a Stop) -> Self {
        let parity = row_parity ^ usize::from(is_black);
        let sets = &part.columns[parity];
        // A set names the lines of the white queens, so black takes the others.
        let flip = u32::from(is_black) * ((1 << width(part.size, parity)) - 1);
        let is_whole = |columns: u32| columns.count_ones() == (sets[0].lines ^ flip).count_ones();
        let start = |columns| if is_whole(columns) { UNWANTED } else { 0 };
        let mut index_of = Vec::from_iter((0..COLUMN_SETS as u32).map(start));
        for (index, set) in (0..).zip(sets) {
            index_of[(set.lines ^ flip) as usize] = index;
        }
        Self {
            part,
            sets,
            stop,
            is_black,
            row_parity,
            index_of,
        }
    }

    /// Gives `keep` the diagonals of each way to put a queen in each of this colour's `rows` and in
    /// each column of one of the sets.
    pub fn list(&self, rows: Set, mut keep: impl FnMut(u64, Probe)) -> Result<Squares> {
        let parity = self.row_parity ^ usize::from(self.is_black);
        let last = self.part.size - 1;
        let is_own = |row: &usize| ((rows.lines >> (row / 2)) & 1 == 1) != self.is_black;
        // The diagonals of one colour lie two apart, so those before the middle can fill the gaps.
        let rank = |sum: usize| 2 * (sum.abs_diff(last) - usize::from(sum < last));
        let (mut squares, mut steps) = (Squares::new(), Vec::new());
        let own_rows = (self.row_parity..=last).step_by(2).filter(is_own);
        for (queen, row) in own_rows.enumerate() {
            let diagonals = |column| [rank(row + column), rank(row + last - column) + 1];
            let line = Vec::from_iter((parity..=last).step_by(2).map(diagonals));
            // What one column further adds to the digits of a probe.
            let unit = (line.len() as u64).pow(queen as u32 % 2) << (16 + queen / 2 * 8);
            let step = |(at, &[a, b]): (u64, &[usize; 2])| {
                [(1_u64 << a) | (1 << b), (1 << at) + at * unit]
            };
            steps.push((0..).zip(&line).map(step).collect());
            squares.push(line);
        }
        self.extend(&[[0, 0]], &steps, &mut keep)?;
        // No queen uses diagonal 63, so rows of one such square can make up two or more whole pairs.
        squares.resize(steps.len().max(4).next_multiple_of(2), vec![[63, 63]]);
        Ok(squares)
    }

    /// Each child is written, and the end of the list moves past it only if it is sound. That saves
    /// a branch that the processor could not predict.
    fn extend(
        &self,
        parents: &[Placement],
        rows: &[Vec<Placement>],
        keep: &mut impl FnMut(u64, Probe),
    ) -> Result {
        let index_of = &self.index_of[..COLUMN_SETS];
        let Some((row, below)) = rows.split_first() else {
            for &[used, code] in parents {
                let [_, _, pairs @ ..] = code.to_le_bytes();
                let set = index_of[code as usize % COLUMN_SETS];
                keep(used, Probe { pairs, set });
            }
            return self.stop.check();
        };
        let (row, mut children, mut len) = (&row[..], [[0, 0]; BATCH + 16], 0);
        for &[used, code] in parents {
            let mut open = !code & ((1 << row.len()) - 1);
            while open != 0 {
                let [diagonals, step] = row[open.trailing_zeros() as usize];
                children[len] = [used | diagonals, code + step];
                let is_wanted = index_of[(code + step) as usize % COLUMN_SETS] != UNWANTED;
                len += usize::from(is_wanted & (used & diagonals == 0));
                open &= open - 1;
            }
            if len >= BATCH {
                self.extend(&children[..std::mem::take(&mut len)], below, keep)?;
            }
        }
        self.extend(&children[..len], below, keep)
    }
}
