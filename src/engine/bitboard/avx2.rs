//! Advances a batch eight boards at a time, with AVX2.
//!
//! Each lane of a vector does what the portable kernel does for one board. AVX2 cannot store only
//! some lanes side by side, so a table gives, for each set of dead lanes, the permutation that
//! moves the live ones to the front. The whole vector is then stored, and the next store
//! overwrites the dead lanes.
//!
//! Everything here but [`kernel`] is private, and runs only once that has found AVX2.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::batch::{Kernel, Stack};
use super::interior::{Row, RowAhead};

const LANES: usize = 8;

/// For each bit set of dead lanes, the numbers of the other lanes.
static LIVE_LANES: [[u32; LANES]; 1 << LANES] = {
    let mut table = [[0; LANES]; 1 << LANES];
    let mut dead = 0;
    while dead < table.len() {
        let (mut live, mut position) = (!(dead as u8), 0);
        while live != 0 {
            table[dead][position] = live.trailing_zeros();
            live &= live - 1;
            position += 1;
        }
        dead += 1;
    }
    table
};

/// The vector kernel, if this processor can run it.
pub(super) fn kernel() -> Option<Kernel> {
    if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")) {
        return None;
    }
    // SAFETY: the processor has both features that `advance` is compiled for.
    Some(|parents, first, row, children| unsafe { advance(parents, first, row, children) })
}

/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[target_feature(enable = "avx2,popcnt")]
unsafe fn advance(parents: &mut Stack, first: usize, row: &Row, children: &mut Stack) {
    let zero = Lanes::splat(0);
    let end = parents.len;
    // Lanes past the top of the stack get no square to try and no column, so they die at once.
    zero.store(&mut parents.untried, end);
    zero.store(&mut parents.open_columns, end);

    let (mut parents_len, mut children_len) = (first, children.len);
    for position in (first..end).step_by(LANES) {
        let mut parent = Boards::load(parents, position);
        let queen = parent.untried.lowest_bit();

        let child = parent.place(queen, row.ahead[0]);
        let mut dead = child.untried.is_zero();
        for &ahead in &row.ahead[1..] {
            dead = dead | parent.place(queen, ahead).untried.is_zero();
        }
        children_len += child.store_live(dead, children, children_len);

        parent.untried = parent.untried ^ queen;
        parents_len += parent.store_live(parent.untried.is_zero(), parents, parents_len);
    }
    (parents.len, children.len) = (parents_len, children_len);
}

/// Eight [`Partial`](super::interior::Partial) boards.
#[derive(Clone, Copy)]
struct Boards {
    open_columns: Lanes,
    rightward: Lanes,
    leftward: Lanes,
    untried: Lanes,
}

impl Boards {
    #[inline(always)]
    fn load(stack: &Stack, position: usize) -> Self {
        Self {
            open_columns: Lanes::load(&stack.open_columns, position),
            rightward: Lanes::load(&stack.rightward, position),
            leftward: Lanes::load(&stack.leftward, position),
            untried: Lanes::load(&stack.untried, position),
        }
    }

    #[inline(always)]
    fn place(self, queen: Lanes, ahead: RowAhead) -> Self {
        let distance = Lanes::splat(ahead.distance);
        let open_columns = self.open_columns ^ queen;
        let rightward = (self.rightward | queen).shift_up(distance);
        let leftward = (self.leftward | queen).shift_down(distance);
        let untried = (open_columns & Lanes::splat(ahead.allowed)).without(rightward | leftward);
        Self {
            open_columns,
            rightward,
            leftward,
            untried,
        }
    }

    /// Stores the boards that are not `dead` from `position` up, and returns how many they are.
    #[inline(always)]
    fn store_live(self, dead: Lanes, stack: &mut Stack, position: usize) -> usize {
        let dead = dead.top_bits();
        let order = Lanes::load(&LIVE_LANES[dead], 0);
        self.open_columns
            .permute(order)
            .store(&mut stack.open_columns, position);
        self.rightward
            .permute(order)
            .store(&mut stack.rightward, position);
        self.leftward
            .permute(order)
            .store(&mut stack.leftward, position);
        self.untried
            .permute(order)
            .store(&mut stack.untried, position);
        LANES - dead.count_ones() as usize
    }
}

/// Eight masks. The methods must be inlined to be compiled with the features of [`advance`].
#[derive(Clone, Copy)]
struct Lanes(__m256i);

impl Lanes {
    #[inline(always)]
    fn load(masks: &[u32], position: usize) -> Self {
        let masks = &masks[position..position + LANES];
        // SAFETY: AVX2 was found, and the slice is one vector long; any alignment will do.
        Self(unsafe { _mm256_loadu_si256(masks.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, masks: &mut [u32], position: usize) {
        let masks = &mut masks[position..position + LANES];
        // SAFETY: AVX2 was found, and the slice is one vector long; any alignment will do.
        unsafe { _mm256_storeu_si256(masks.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn splat(mask: u32) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_set1_epi32(mask as i32) })
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        // SAFETY: AVX2 was found.
        self & Self(unsafe { _mm256_sub_epi32(_mm256_setzero_si256(), self.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, distance: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_sllv_epi32(self.0, distance.0) })
    }

    #[inline(always)]
    fn shift_down(self, distance: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_srlv_epi32(self.0, distance.0) })
    }

    /// All ones in the lanes that are zero, and zero in the others.
    #[inline(always)]
    fn is_zero(self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()) })
    }

    /// The top bit of each lane, gathered into a bit set of lanes.
    #[inline(always)]
    fn top_bits(self) -> usize {
        // SAFETY: AVX2 was found.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as usize }
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, order.0) })
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
}

impl BitXor for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: AVX2 was found.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}
