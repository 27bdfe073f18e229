//! The rules of a small cube as bit sets, on which unit propagation takes a few instructions.

use std::array;

use super::{Kind, Rules};

pub(crate) struct Table<const WORDS: usize> {
    /// For each square, the others that a queen there rules out.
    pub(crate) rivals: Vec<Set<WORDS>>,
    /// The groups that need a queen.
    pub(crate) choices: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Table<WORDS> {
    /// The cube has at most `64 * WORDS` free squares.
    pub(crate) fn new(rules: &Rules<'_>) -> Self {
        let mut rivals = vec![Set::EMPTY; rules.cube.free.len()];
        let mut choices = Vec::with_capacity(rules.cube.open.len());
        rules.iter().for_each(|rule| {
            let members = rule.indices();
            let group = Set::of(members.clone());
            members.for_each(|square| rivals[square] = rivals[square].or(group));
            if rule.kind == Kind::ExactlyOne {
                choices.push(group);
            }
        });
        for (square, rivals) in rivals.iter_mut().enumerate() {
            *rivals = rivals.without(Set::of([square]));
        }
        Self { rivals, choices }
    }

    /// Places a queen on each choice's last square, until there is no new one. Returns the squares
    /// that are left and all the queens, or nothing at a dead end.
    #[inline(always)]
    pub(crate) fn propagate(
        &self,
        mut free: Set<WORDS>,
        mut queens: Set<WORDS>,
    ) -> Option<(Set<WORDS>, Set<WORDS>)> {
        loop {
            // Which choices are empty or forced is a coin toss, so this loop has no branch.
            let (mut forced, mut is_dead_end) = (Set::EMPTY, false);
            for choice in &self.choices {
                let left = choice.and(free);
                is_dead_end |= left == Set::EMPTY;
                forced = forced.or(left.if_single());
            }
            let new = forced.without(queens);
            if is_dead_end || new == Set::EMPTY {
                return (!is_dead_end).then_some((free, queens));
            }
            queens = forced;
            free = (new.members()).fold(free, |free, queen| free.without(self.rivals[queen]));
        }
    }
}

/// Free squares, a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    pub(crate) fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.0[member / 64 % WORDS] |= 1 << (member % 64);
        }
        set
    }

    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(crate) fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0[first / 64] &= self.0[first / 64] - 1;
            Some(first)
        })
    }

    pub(crate) fn contains(self, member: usize) -> bool {
        self.and(Self::of([member])) != Self::EMPTY
    }

    pub(crate) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// Itself if it has one member, and else the empty set.
    fn if_single(self) -> Self {
        let used_words = self.0.iter().filter(|&&word| word != 0).count();
        let further_bits =
            (self.0.iter()).fold(0, |bits, &word| bits | word & word.wrapping_sub(1));
        let mask = u64::from(used_words <= 1 && further_bits == 0).wrapping_neg();
        Self(self.0.map(|word| word & mask))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
