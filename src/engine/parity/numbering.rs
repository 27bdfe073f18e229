//! Which terms of the sum each numbered part holds, and their weights. **Frozen:** checkpoints and
//! shards rely on this file. A change that moves a term to another part needs a new [`NAME`], and
//! this numbering must stay for old files.
//!
//! A term is named by four sets: the even and the odd rows and columns of the white queens. Terms
//! that a symmetry of the board maps to each other are equal. So we rank them, and weigh a term 2
//! if it comes before its image, 1 if they tie, and 0 if it comes after.
//!
//! - A mirror maps each set of odd rows to a *twin*. If the size is odd, that is its mirror image.
//!   If it is even, mirroring the columns swaps the colours, so the twin is the other odd rows.
//!   The first of two twins is their *lead*, and the odd rows of a term must be a lead.
//! - The leads are cut into *blocks*, and each set of odd lines is in the block of its lead.
//!   Transposing swaps rows and columns, so the odd columns are ranked against the rows by block.
//! - If the size is odd, the even columns are ranked against their mirror image.
//! - If the size is even, a half turn makes even lines odd, which puts them in blocks too. The even
//!   rows are ranked against the odd rows, and the earlier set of columns against those.

use std::cmp::{Reverse, min_by_key};

pub const NAME: &str = "parity-blocks-1";

/// Up to here a quarter has at most 14 columns and 11 queens, and a quarter of the light colour at
/// most 7 queens. The widths of the search's numbers rely on that.
pub const MAX_SIZE: usize = 28;

pub const EVEN: usize = 0;
pub const ODD: usize = 1;

/// Rows or columns of one parity. Bit `i` stands for line `2i + parity`.
#[derive(Clone, Copy)]
pub struct Set {
    pub lines: u32,
    pub weight: u32,
}

/// A term for every choice of one set from each of four lists, which are indexed by parity.
pub struct Part {
    pub size: usize,
    pub rows: [Vec<Set>; 2],
    pub columns: [Vec<Set>; 2],
}

pub struct Numbering {
    size: usize,
    /// Without it, every set of odd rows is a lead, and every term weighs 1.
    symmetry: bool,
    /// The first part of each block, and its leads in increasing order.
    blocks: Vec<(u64, Vec<u32>)>,
    pub parts: u64,
}

impl Numbering {
    /// `size` is at most [`MAX_SIZE`]. The board of no squares is counted as the board of one.
    pub fn new(size: usize, symmetry: bool) -> Self {
        let (size, shape) = (size.max(1), rows_in_part(size));
        let mut this = Self {
            size,
            symmetry,
            blocks: Vec::new(),
            parts: 0,
        };
        for len in (0..=size / 2).filter(|len| has_room(size, 2 * len + size % 2)) {
            let leads = subsets(size / 2, len).filter(|&set| !symmetry || set == lead(size, set));
            for block in Vec::from_iter(leads).chunks(shape[ODD]) {
                this.blocks.push((this.parts, block.to_vec()));
                this.parts += this.weighed(block, EVEN).len().div_ceil(shape[EVEN]) as u64;
            }
        }
        this
    }

    /// A block of leads, some of the even rows that go with it, and all the columns that do.
    pub fn part(&self, part: u64) -> Part {
        let (size, len) = (self.size, rows_in_part(self.size)[EVEN]);
        let (first, block) = &self.blocks[self.blocks.partition_point(|block| block.0 <= part) - 1];
        let mut columns = [EVEN, ODD].map(|parity| self.weighed(block, parity));
        let even_rows = columns[EVEN].iter().skip((part - first) as usize * len);
        let odd_rows = block.iter().map(|&lines| {
            let weight = 1 + u32::from(self.symmetry && lines != twin(size, lines));
            Set { lines, weight }
        });
        let rows = [even_rows.take(len).copied().collect(), odd_rows.collect()];
        if self.symmetry && size % 2 == 1 {
            columns[EVEN].retain_mut(|set| {
                let image = mirror(width(size, EVEN), set.lines);
                set.weight = u32::from(set.lines <= image) + u32::from(set.lines < image);
                set.weight > 0
            });
        }
        Part {
            size,
            rows,
            columns,
        }
    }

    /// The sets of one parity that go with a block of leads.
    fn weighed(&self, block: &[u32], parity: usize) -> Vec<Set> {
        let (size, width) = (self.size, width(self.size, parity));
        let sets = subsets(width, block[0].count_ones() as usize + width - size / 2).map(|lines| {
            let own = match (self.symmetry, parity, size % 2) {
                (true, ODD, _) => lead(size, lines),
                (true, EVEN, 0) => lead(size, mirror(width, lines)),
                _ => block[0],
            };
            let weight = u32::from(own >= block[0]) + u32::from(own > block[block.len() - 1]);
            Set { lines, weight }
        });
        sets.filter(|set| set.weight > 0).collect()
    }
}

impl Part {
    /// What two sets of columns weigh together. With its rows, a term weighs at most 8.
    pub fn column_weight(&self, one: u32, other: u32) -> u32 {
        match self.size % 2 {
            0 => one.min(other),
            _ => one * other,
        }
    }
}

/// How many sets of even and of odd rows a part has. With more, each list of placements is used
/// more often. But a part takes more time and memory, and more terms tie with their images.
fn rows_in_part(size: usize) -> [usize; 2] {
    match size {
        ..=19 => [32, 16],
        20 | 22 => [32, 8],
        21 => [64, 8],
        23 => [16, 8],
        24 | 25 => [8, 4],
        26 | 27 => [4, 2],
        _ => [2, 1],
    }
}

/// Whether both colours may have diagonals enough, if so many queens are white.
///
/// Measure from the centre. The squares of `row + column` and of `row - column` add up to twice
/// those of `row` and `column`, so to `(n³ - n) / 3` over all queens. But k diagonals of one colour
/// and direction lie 2 apart, so their squares add up to at least `(k³ - k) / 3`.
fn has_room(size: usize, white: usize) -> bool {
    let queens = white.max(size - white);
    // Every count needs a part, which the bound would deny to the board of size 2.
    size == 2 || 2 * (queens.pow(3) - queens) <= size.pow(3) - size
}

/// How many rows, or columns, have this parity.
pub fn width(size: usize, parity: usize) -> usize {
    (size + 1 - parity) / 2
}

fn subsets(width: usize, len: usize) -> impl Iterator<Item = u32> {
    (0..1 << width).filter(move |set: &u32| set.count_ones() as usize == len)
}

fn mirror(width: usize, set: u32) -> u32 {
    set.reverse_bits().rotate_left(width as u32)
}

fn twin(size: usize, set: u32) -> u32 {
    match size % 2 {
        0 => set ^ ((1 << (size / 2)) - 1),
        _ => mirror(size / 2, set),
    }
}

fn lead(size: usize, set: u32) -> u32 {
    let rank = |set: &u32| (Reverse(set.count_ones()), *set);
    min_by_key(set, twin(size, set), rank)
}
