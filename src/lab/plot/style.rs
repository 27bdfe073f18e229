//! Which series gets which colour, marker and dashes.

use std::cmp::Reverse;
use std::iter::zip;

use indexmap::IndexSet;
use itertools::{Itertools, chain};

use crate::lab::results::{Configuration, Results};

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

    /// A style for each configuration. If just two things vary, the one with more values gets the
    /// colours, and the other the dashes.
    pub fn of_each(results: &Results) -> Vec<Self> {
        let all = &results.configurations;
        let engines = all.iter().map(|one| Some(&*one.engine)).collect_vec();
        let values_of = |name| all.iter().map(|one| one.setting(name)).collect_vec();
        // A setting that differs only between engines is part of the engine.
        let settings = Configuration::columns().map(values_of).filter(|values| {
            !zip(&engines, values)
                .unique()
                .map(|(engine, _)| engine)
                .all_unique()
        });
        let varying = chain([engines.clone()], settings).map(ranks);
        let varying = varying.filter(|ranks| !ranks.iter().all_equal());
        let varying = varying.sorted_by_key(|ranks| Reverse(ranks.iter().max().copied()));
        let crossed = varying.collect_tuple().map(|(kinds, variations)| {
            Vec::from_iter(zip(kinds, variations).map(|(kind, one)| Self::new(kind, one)))
        });
        (crossed.filter(|styles| styles.iter().all_unique()))
            .unwrap_or_else(|| (0..all.len()).map(|kind| Self::new(kind, 0)).collect())
    }
}

/// Numbers the values in the order in which they first come. A missing one counts as the first.
fn ranks(values: Vec<Option<&str>>) -> Vec<usize> {
    let mut known = IndexSet::new();
    let rank = |value: Option<_>| value.map_or(0, |value| known.insert_full(value).0);
    values.into_iter().map(rank).collect()
}
