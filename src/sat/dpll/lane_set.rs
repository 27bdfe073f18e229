//! Sets of lanes, small enough to stay in registers.
//!
//! Every loop here runs over just the words that `V` vectors need. That number is a constant, so
//! the loops unroll and a set of up to 64 lanes costs no more than one integer.

pub(super) const LANES_PER_VECTOR: usize = 16;
pub(super) const MAX_VECTORS: usize = 16;
pub(super) const MAX_LANES: usize = MAX_VECTORS * LANES_PER_VECTOR;
const WORD_BITS: usize = u64::BITS as usize;

/// A set of the lanes of `V` vectors.
#[derive(Clone, Copy)]
pub(super) struct LaneSet<const V: usize>([u64; MAX_LANES / WORD_BITS]);

impl<const V: usize> LaneSet<V> {
    const WORDS: usize = (V * LANES_PER_VECTOR).div_ceil(WORD_BITS);

    pub(super) const EMPTY: Self = Self([0; MAX_LANES / WORD_BITS]);

    /// Adds the lane `first + i` for each bit `i` of `bits`. They must all fall in one word.
    #[inline(always)]
    pub(super) fn insert_from(&mut self, first: usize, bits: u32) {
        self.0[first / WORD_BITS] |= u64::from(bits) << (first % WORD_BITS);
    }

    #[inline(always)]
    pub(super) fn and(mut self, other: &Self) -> Self {
        for word in 0..Self::WORDS {
            self.0[word] &= other.0[word];
        }
        self
    }

    #[inline(always)]
    pub(super) fn remove_all(&mut self, other: &Self) {
        for word in 0..Self::WORDS {
            self.0[word] &= !other.0[word];
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0[..Self::WORDS].iter().fold(0, |all, word| all | word) == 0
    }
}

impl<const V: usize> Iterator for LaneSet<V> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        // Which word holds the lowest lane is unpredictable, so use arithmetic and not branches.
        let mut lane = 0;
        for word in self.0[..Self::WORDS].iter().rev() {
            lane = word.trailing_zeros() as usize + lane * usize::from(*word == 0);
        }
        // Clear the lowest bit as `set & (set - 1)` does, with the borrow carried across words.
        let mut borrow = 1;
        for word in &mut self.0[..Self::WORDS] {
            let less = word.wrapping_sub(borrow);
            borrow &= u64::from(*word == 0);
            *word &= less;
        }
        Some(lane)
    }
}
