//! Each engine and rival, with each combination of the settings that it takes.

use std::collections::{BTreeMap, HashSet};

use crate::Encoding;
use itertools::Itertools;

use super::args::Axis;
use super::entrant::{Entrant, entrants};
use super::probe::Shape;
use super::{GridArgs, Rival};
use crate::lab::results::{Configuration, check_configurations};
use crate::support::error::{Error, Result};

pub struct Contender {
    pub configuration: Configuration,
    pub rival: Option<Rival>,
    pub(super) takes_seed: bool,
    /// The puzzles that it can take.
    pub(super) shapes: Vec<Shape>,
}

pub(super) fn choose(
    args: &GridArgs,
    shapes: &[Shape],
    left_out: &mut Vec<String>,
) -> Result<Vec<Contender>> {
    let axes = args.axes()?;
    let lengths = axes.iter().map(|axis| axis.values.len());
    check_configurations(lengths.fold(1, usize::saturating_mul))?;
    let entrants = entrants(args, shapes, left_out)?;
    let offer = |axis: &Axis, left_out: &mut _| values_taken(&entrants, axis, left_out);
    let taken: Vec<_> = axes
        .iter()
        .map(|axis| offer(axis, left_out))
        .try_collect()?;
    // An entrant takes every seed or none, so one question does for all.
    let seeds = Axis {
        name: "seeds",
        values: vec![String::new()],
        is_typed: !args.seeds.is_empty(),
    };
    let seeded = offer(&seeds, left_out)?;

    let mut contenders = Vec::new();
    for (index, (entrant, shapes)) in entrants.iter().enumerate() {
        let rival = match entrant {
            Entrant::Engine(_) => None,
            Entrant::Rival(rival) => Some(*rival),
        };
        let lists = taken.iter().map(|values| values[index].iter().cloned());
        let lists = lists.map(|values| values.pad_using(1, |_| String::new()));
        for settings in lists.multi_cartesian_product() {
            contenders.push(Contender {
                configuration: Configuration {
                    task: args.task.name().to_owned(),
                    engine: entrant.name().to_owned(),
                    settings: std::array::from_fn(|index| settings[index].clone()),
                    command: rival.map(|rival| rival.command.clone()).unwrap_or_default(),
                },
                rival: rival.cloned(),
                takes_seed: !seeded[index].is_empty(),
                shapes: shapes.clone(),
            });
        }
        check_configurations(contenders.len())?;
    }
    Ok(contenders)
}

/// For each entrant, the values that it takes. A list that nobody takes any of is refused.
fn values_taken(
    entrants: &[(Entrant<'_>, Vec<Shape>)],
    axis: &Axis,
    left_out: &mut Vec<String>,
) -> Result<Vec<Vec<String>>> {
    let option = format!("--{}", axis.name);
    let (mut taken, mut refusals) = (Vec::new(), Vec::new());
    for (entrant, _) in entrants {
        let mut values = Vec::new();
        for value in &axis.values {
            match (entrant.refuses(axis.name, value)?, entrant) {
                // Without auxiliary variables, a rival's models are the solutions.
                (None, Entrant::Rival(_)) if !axis.is_typed && axis.name == "encoding" => {
                    values.push(Encoding::Pairwise.to_string());
                }
                (None, _) => values.push(value.clone()),
                (Some(reason), _) => refusals.push((entrant.name(), value, reason)),
            }
        }
        taken.push(values);
    }
    if !axis.is_typed {
        return Ok(taken);
    }

    let used: HashSet<&String> = taken.iter().flatten().collect();
    let (partly, wholly): (Vec<_>, Vec<_>) =
        (refusals.iter()).partition(|(_, value, _)| used.contains(value));
    for (.., reason) in wholly.into_iter().unique_by(|(_, value, _)| value) {
        if used.is_empty() {
            return Err(Error::invalid(reason));
        }
        left_out.push(reason.clone());
    }
    let mut names_by_values: BTreeMap<Vec<&String>, Vec<&str>> = BTreeMap::new();
    for (name, refused) in &partly.into_iter().chunk_by(|(name, ..)| name) {
        let values = refused.map(|&(_, value, _)| value).collect();
        names_by_values.entry(values).or_default().push(name);
    }
    for (values, names) in names_by_values {
        let names = names.join(", ");
        left_out.push(if values.len() == used.len() {
            format!("{option} for {names} (run without it)")
        } else {
            format!("{option} {} for {names}", values.iter().join(","))
        });
    }
    Ok(taken)
}
