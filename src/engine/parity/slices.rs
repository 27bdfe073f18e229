//! Tests one placement, the *probe*, against 512 others at once.

use std::iter::zip;

use super::kernel::{Kernel, LANES, Vector};
use super::quarter::{Probe, Squares};

/// An empty slot uses every diagonal, so no probe fits it.
pub const EMPTY_SLOT: u64 = u64::MAX;

/// For each diagonal, the slots whose placements leave it free.
#[repr(align(64))]
pub struct Layer([Vector; 64]);

impl Layer {
    /// Transposes matrices of 32 by 32 bits side by side, by swapping ever smaller blocks.
    #[inline(always)]
    pub fn new(slots: &[u64]) -> Self {
        let (mut rows, mut mask) = ([[0; LANES]; 64], u32::MAX);
        for (bit, slots) in slots.as_chunks::<LANES>().0.iter().enumerate() {
            rows[bit] = slots.map(|used| !used as u32);
            rows[bit + 32] = slots.map(|used| (!used >> 32) as u32);
        }
        for width in [16, 8, 4, 2, 1] {
            mask ^= mask << width;
            for row in (0..64).filter(|row| row & width == 0) {
                let (mut low, mut high) = (rows[row], rows[row + width]);
                for (low, high) in zip(&mut low, &mut high) {
                    let change = ((*low >> width) ^ *high) & mask;
                    (*low, *high) = (*low ^ (change << width), *high ^ change);
                }
                (rows[row], rows[row + width]) = (low, high);
            }
        }
        Self(rows)
    }
}

/// For each pair of a probe's rows and each two queens in them, the slots that those do not attack.
#[repr(align(64))]
pub struct Tables(pub [[Vector; 256]; 6]);

impl Tables {
    #[inline(always)]
    pub fn fill(&mut self, kernel: impl Kernel, Layer(free): &Layer, squares: &Squares) {
        let firsts = &mut [[0; LANES]; 14];
        for (table, rows) in zip(&mut self.0, squares.chunks(2)) {
            for (first, &[one, other]) in zip(&mut *firsts, &rows[0]) {
                *first = kernel.and(free[one], free[other]);
            }
            for (entries, &[one, other]) in zip(table.chunks_mut(rows[0].len()), &rows[1]) {
                let second = kernel.and(free[one], free[other]);
                for (entry, &first) in zip(entries, &*firsts) {
                    *entry = kernel.and(first, second);
                }
            }
        }
    }

    /// The slots that share no diagonal with a probe of so many `rows`.
    #[inline(always)]
    pub fn fits(&self, kernel: impl Kernel, probe: &Probe, rows: usize) -> Vector {
        let entry = |pair: usize| &self.0[pair][usize::from(probe.pairs[pair])];
        let mut fits = kernel.and(*entry(0), *entry(1));
        // The compiler makes a copy of the caller's loop for each way through these branches.
        if rows > 4 {
            fits = kernel.and(fits, *entry(2));
        }
        if rows > 6 {
            for pair in 3..rows / 2 {
                fits = kernel.and(fits, *entry(pair));
            }
        }
        fits
    }
}
