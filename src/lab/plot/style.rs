//! Which series gets which colour, marker and dashes.

use std::hash::Hash;
use std::iter::zip;
use std::mem::take;

use indexmap::IndexSet;
use itertools::Itertools;

use crate::lab::results::Results;

/// The palette of Okabe and Ito for colour-blind readers, without its yellow, which is faint on white.
const COLOURS: [&str; 7] = [
    "#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9",
];
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];
/// The corners of each marker, in pixels from its centre.
const SHAPES: [&str; 5] = [
    "-2,-4 2,-4 4,-2 4,2 2,4 -2,4 -4,2 -4,-2",
    "0,-6 5,4 -5,4",
    "-4,-4 4,-4 4,4 -4,4",
    "0,-6 5,0 0,6 -5,0",
    "0,6 5,-4 -5,-4",
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub colour: &'static str,
    pub dashes: &'static str,
    pub shape: &'static str,
}

impl Style {
    /// The marker changes with either number, so a plot also reads in grey, and without lines.
    pub fn new(kind: usize, variation: usize) -> Self {
        Self {
            colour: COLOURS[kind % COLOURS.len()],
            dashes: DASHES[variation % DASHES.len()],
            shape: SHAPES[(kind + variation) % SHAPES.len()],
        }
    }

    /// A style for each configuration. If some differ only in a setting, those share a colour, and
    /// the setting gets the dashes. Of several such settings, that with the fewest values does.
    pub fn of_each(results: &Results) -> Vec<Self> {
        let all = &results.configurations;
        let split_off = |position: usize| {
            let mut rest = all.iter().cloned().collect_vec();
            let variations = ranks(rest.iter_mut().map(|one| take(&mut one.values[position])));
            (ranks(rest), variations)
        };
        let splits = (0..all[0].values.len()).map(split_off);
        let splits =
            splits.filter(|(kinds, _)| !kinds.iter().all_unique() && !kinds.iter().all_equal());
        let best = splits.min_by_key(|(_, variations)| variations.iter().max().copied());
        let (kinds, variations) = best.unwrap_or(((0..all.len()).collect(), vec![0; all.len()]));
        Vec::from_iter(zip(kinds, variations).map(|(kind, one)| Self::new(kind, one)))
    }
}

/// Numbers the distinct values in the order in which they first come.
fn ranks(values: impl IntoIterator<Item: Hash + Eq>) -> Vec<usize> {
    let mut known = IndexSet::new();
    Vec::from_iter(values.into_iter().map(|value| known.insert_full(value).0))
}
