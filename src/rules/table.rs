//! The rules of a small cube as bit sets, on which unit propagation takes a few instructions.

use super::{Kind, Rules};
use crate::support::bits::Set;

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
