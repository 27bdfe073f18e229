//! Which series gets which colour, marker and dashes.

use std::cmp::Reverse;
use std::iter::zip;

use indexmap::IndexSet;
use itertools::{Itertools, chain};

use super::svg::{COLOURS, DASHES};
use crate::lab::results::Configuration;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub colour: usize,
    pub shape: usize,
    pub dashes: usize,
}

impl Style {
    /// Markers differ as well as colours, so a plot also reads in grey.
    pub fn nth(index: usize) -> Self {
        Self {
            colour: index,
            shape: index,
            dashes: 0,
        }
    }

    /// For a series of each kind with each variation. `None` if there are too many to tell apart.
    pub fn crossed(kind: usize, variation: usize) -> Option<Self> {
        (kind < COLOURS.len() && variation < DASHES.len()).then_some(Self {
            colour: kind,
            shape: variation,
            dashes: variation,
        })
    }

    /// If just two things vary, the one with more values gets the colours and the other the dashes
    /// and markers.
    pub fn of_each(all: &IndexSet<Configuration>) -> Vec<Self> {
        let engines = all.iter().map(|one| Some(&*one.engine)).collect_vec();
        let values_of = |name| all.iter().map(|one| one.setting(name)).collect_vec();
        // A setting that differs only between engines is part of the engine.
        let settings = Configuration::columns().map(values_of).filter(|values| {
            let pairs = engines.iter().zip(values).unique();
            !pairs.map(|(engine, _)| engine).all_unique()
        });
        let varying = chain([engines.clone()], settings).map(ranks);
        let varying = varying.filter(|ranks| !ranks.iter().all_equal());
        let varying = varying.sorted_by_key(|ranks| Reverse(ranks.iter().max().copied()));
        let crossed = varying.collect_tuple().and_then(|(kinds, variations)| {
            let styles = zip(kinds, variations).map(|(kind, one)| Self::crossed(kind, one));
            styles.collect::<Option<Vec<_>>>()
        });
        (crossed.filter(|styles| styles.iter().all_unique()))
            .unwrap_or_else(|| (0..all.len()).map(Self::nth).collect())
    }
}

/// Numbers the values in the order in which they first come. A missing one counts as the first.
fn ranks(values: Vec<Option<&str>>) -> Vec<usize> {
    let mut known = IndexSet::new();
    let rank = |value: Option<_>| value.map_or(0, |value| known.insert_full(value).0);
    values.into_iter().map(rank).collect()
}
