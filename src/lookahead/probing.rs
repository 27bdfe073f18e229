//! Failed squares. Try a queen on a free square, and place the queens that this forces. If some
//! line that needs a queen is then empty, the square is not free. Repeat until nothing changes.

use std::array;

use crate::rules::{Kind, Rules};

/// Which free squares stay. Past 256 of them it costs more than it saves, and all stay.
pub(super) fn narrow(rules: &Rules<'_>) -> Option<Vec<bool>> {
    match rules.cube.free.len() {
        0..=64 => Prober::<1>::new(rules).narrow(),
        65..=128 => Prober::<2>::new(rules).narrow(),
        129..=256 => Prober::<4>::new(rules).narrow(),
        squares => Some(vec![true; squares]),
    }
}

struct Prober<const WORDS: usize> {
    /// For each square, the others that a queen there rules out.
    rivals: Vec<Set<WORDS>>,
    /// The groups that need a queen.
    choices: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Prober<WORDS> {
    fn new(rules: &Rules<'_>) -> Self {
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

    /// The search is inlined here, so that it is compiled for the best vector instructions at hand.
    fn narrow(&self) -> Option<Vec<bool>> {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || self.probe_all(),
        )
    }

    #[inline(always)]
    fn probe_all(&self) -> Option<Vec<bool>> {
        let squares = 0..self.rivals.len();
        let (mut free, mut forced) = self.propagate(Set::of(squares.clone()), Set::EMPTY)?;
        // A square that passes must be tried again after any other fails, unless it led to a solution.
        let (mut passed, mut safe, mut untried) = (forced, Set::EMPTY, free.without(forced));
        while let Some(square) = untried.first() {
            match self.propagate(free.without(self.rivals[square]), forced) {
                // A queen that this one forces can force nothing more than she did.
                Some((left, queens)) if left == queens => safe = safe.or(queens),
                Some((_, queens)) => passed = passed.or(queens),
                None => {
                    (free, forced) = self.propagate(free.without(Set::of([square])), forced)?;
                    passed = forced;
                }
            }
            let open = free.without(passed.or(safe));
            untried = untried.and(open);
            if untried == Set::EMPTY {
                untried = open;
            }
        }
        Some(squares.map(|square| free.contains(square)).collect())
    }

    /// Places a queen on each choice's last square, until there is no new one. Returns the squares
    /// that are left and all the queens, or nothing at a dead end.
    #[inline(always)]
    fn propagate(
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
            let mut new = forced.without(queens);
            if is_dead_end || new == Set::EMPTY {
                return (!is_dead_end).then_some((free, queens));
            }
            queens = forced;
            while let Some(queen) = new.first() {
                free = free.without(self.rivals[queen]);
                new = new.without(Set::of([queen]));
            }
        }
    }
}

/// Free squares, a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.0[member / 64 % WORDS] |= 1 << (member % 64);
        }
        set
    }

    fn contains(self, member: usize) -> bool {
        self.and(Self::of([member])) != Self::EMPTY
    }

    fn first(self) -> Option<usize> {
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

    fn and(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn or(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
