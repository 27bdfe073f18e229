//! Sets of variables, a bit for each, so that one instruction handles 64 of them.
//!
//! A set is a plain slice of words, which lets many sets share one allocation.

use std::iter;

const WORD_BITS: usize = u64::BITS as usize;

/// The length of a set that can hold the numbers below `size`.
pub(super) fn words_for(size: usize) -> usize {
    size.div_ceil(WORD_BITS)
}

pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / WORD_BITS] |= 1 << (member % WORD_BITS);
}

pub(super) fn remove(set: &mut [u64], member: usize) {
    set[member / WORD_BITS] &= !(1 << (member % WORD_BITS));
}

pub(super) fn contains(set: &[u64], member: usize) -> bool {
    set[member / WORD_BITS] >> (member % WORD_BITS) & 1 == 1
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    common(set, set)
}

/// The members of both sets, in increasing order.
pub(super) fn common(left: &[u64], right: &[u64]) -> impl Iterator<Item = usize> {
    let words = iter::zip(left, right).map(|(left, right)| left & right);
    words.enumerate().flat_map(|(index, mut word)| {
        iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(index * WORD_BITS + bit)
        })
    })
}
