//! Cuts a count into numbered parts, each found straight from its number.
//!
//! A small count deals its borders out to the parts, like cards. A large one gives each border a
//! power of two of parts, by halving its search again and again: fill rows until there are a few
//! dozen partial boards, then keep every other one. Each low bit of the part's number picks the odd
//! or the even ones. Either half is a fair sample of the whole, so the parts of a border are alike
//! in size and hardly ever empty, however deep the cuts go.

use super::border::{Border, SYMMETRIES};
use super::interior::{Interior, Prefix};

const MAX_PARTS: u64 = 1 << 48;

/// The solutions to search for in a part that lasts some milliseconds.
const USUAL_SOLUTIONS_PER_PART: u128 = 1 << 15;

/// With fewer solutions than this to search for, many parts would be empty.
const MIN_SOLUTIONS_PER_PART: u128 = 8;

/// Enough partial boards for their two halves to hold about the same work.
const MIN_BOARDS_TO_HALVE: usize = 64;

/// The borders are dealt into `hands`, and the search of each hand is halved `halvings` times.
pub(super) struct Numbering {
    pub(super) hands: u64,
    pub(super) halvings: u32,
}

impl Numbering {
    pub(super) fn new(size: usize, symmetry: bool, borders: usize, min_parts: u64) -> Self {
        let copies = if symmetry { SYMMETRIES as u128 } else { 1 };
        let solutions = rough_count(size) / copies;
        let wanted = u128::from(min_parts)
            .min(solutions / MIN_SOLUTIONS_PER_PART)
            .max(solutions / USUAL_SOLUTIONS_PER_PART)
            .clamp(1, MAX_PARTS.into()) as u64;
        let hands = wanted.min(borders.max(1) as u64);
        let enough = wanted.div_ceil(hands).next_power_of_two().ilog2();
        Self {
            hands,
            halvings: enough.min((MAX_PARTS / hands).ilog2()),
        }
    }

    pub(super) fn parts(&self) -> u64 {
        self.hands << self.halvings
    }

    /// The borders that part `index` searches. An index past the last part has none.
    pub(super) fn borders_of(
        &self,
        index: u64,
        borders: &[Border],
    ) -> impl Iterator<Item = Border> {
        let first = if index < self.parts() {
            (index >> self.halvings) as usize
        } else {
            borders.len()
        };
        borders
            .iter()
            .copied()
            .skip(first)
            .step_by(self.hands as usize)
    }

    /// The partial boards, all of one depth, from which part `index` searches `interior`.
    pub(super) fn starts_of(&self, index: u64, interior: &Interior) -> Vec<Prefix> {
        let can_grow = |boards: &[Prefix]| {
            boards
                .first()
                .is_some_and(|board| !interior.is_filled(board))
        };
        let mut boards = vec![interior.root];
        for bit in 0..self.halvings {
            while boards.len() < MIN_BOARDS_TO_HALVE && can_grow(&boards) {
                boards = boards
                    .iter()
                    .flat_map(|board| interior.children(board))
                    .collect();
            }
            let half = ((index >> bit) & 1) as usize;
            boards = boards.into_iter().skip(half).step_by(2).collect();
        }
        boards
    }
}

/// The number of solutions to within a small factor, used only to size the parts.
///
/// Each further queen multiplies the share of permutations that are solutions by about 3/8. The
/// arithmetic is on whole numbers, so that every machine makes the same parts.
fn rough_count(size: usize) -> u128 {
    let permutations: u128 = (1..=size as u128).product();
    (1..size).fold(permutations, |count, _| count * 3 / 8)
}
