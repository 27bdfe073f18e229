//! Which series gets which colour, marker and dashes.

use indexmap::IndexSet;
use itertools::Itertools;

use super::svg::{COLOURS, DASHES};
use crate::lab::choice::Pick;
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
        let engines = all.iter().map(|one| Some(&one.engine)).collect_vec();
        let values = Pick::columns().map(|name| match name {
            "solver" => all
                .iter()
                .map(|one| one.setting(name).or(one.setting("solver_command")))
                .collect(),
            "solver_command" => Vec::new(),
            _ => all.iter().map(|one| one.setting(name)).collect_vec(),
        });
        // A setting that differs only between engines is part of the engine.
        let values = values.filter(|values: &Vec<_>| {
            let by_engine = engines.iter().zip(values).into_group_map();
            by_engine.values().any(|values| !values.iter().all_equal())
        });
        // Each value becomes its rank, and a setting that does not apply counts as the first.
        let ranks = [engines.clone()].into_iter().chain(values).map(|values| {
            let known = values.iter().flatten().unique().collect_vec();
            let rank = |value: &Option<_>| known.iter().position(|&&one| Some(one) == *value);
            values
                .iter()
                .map(|value| rank(value).unwrap_or(0))
                .collect_vec()
        });
        let varying = ranks.filter(|ranks| !ranks.iter().all_equal());
        let varying = varying.sorted_by_key(|ranks| std::cmp::Reverse(ranks.iter().max().copied()));
        let crossed = varying.collect_tuple().and_then(|(kinds, variations)| {
            let styles = kinds
                .into_iter()
                .zip(variations)
                .map(|(kind, one)| Self::crossed(kind, one));
            styles.collect::<Option<Vec<_>>>()
        });
        (crossed.filter(|styles| styles.iter().all_unique()))
            .unwrap_or_else(|| (0..all.len()).map(Self::nth).collect())
    }
}
