//! One of the things that an experiment compares, and what to call it.

use std::borrow::Cow;

use indexmap::IndexSet;
use itertools::Itertools;

use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// It is all text, because results may come from a release with other engines.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Configuration {
    pub task: String,
    /// An engine, or the name of a rival.
    pub engine: String,
    /// The column and the value of each setting that applies.
    pub settings: Vec<(Cow<'static, str>, String)>,
    /// Only a rival has one.
    pub command: String,
    /// The command of the encoder, if the encoding is the name of one.
    pub encoder: String,
}

impl Configuration {
    pub fn setting(&self, wanted: &str) -> Option<&String> {
        (self.settings.iter()).find_map(|(name, value)| (*name == wanted).then_some(value))
    }

    pub fn full_name(&self) -> String {
        let words = (self.settings.iter()).map(|(name, value)| format!(" {name}={value}"));
        words.fold(self.engine.clone(), |name, word| name + &word)
    }
}

/// A name for each configuration, with only what sets it apart from the others.
pub fn labels(all: &IndexSet<Configuration>) -> Vec<String> {
    let has_one_task = all.iter().map(|one| &one.task).all_equal();
    let by_engine = all.iter().into_group_map_by(|one| &one.engine);
    let label = |one: &Configuration| {
        let kin = || by_engine[&one.engine].iter();
        let varies = |name| !kin().map(|kin| kin.setting(name)).all_equal();
        let mut label = one.engine.clone();
        for (name, value) in one.settings.iter().filter(|(name, _)| varies(name)) {
            label = match &**name {
                "solver" | "encoding" => format!("{label} {value}"),
                "solver_command" => format!("{label} ({value})"),
                _ => format!("{label} {name}={value}"),
            };
        }
        if !kin().map(|kin| &kin.command).all_equal() {
            label = format!("{label} ({})", one.command);
        }
        let namesakes = kin().filter(|kin| kin.setting("encoding") == one.setting("encoding"));
        if !namesakes.map(|kin| &kin.encoder).all_equal() {
            label = format!("{label} ({})", one.encoder);
        }
        if !has_one_task {
            label = format!("{label} {}", one.task);
        }
        label
    };
    all.iter().map(label).collect()
}

/// Those that every word of `wanted` describes. If they are too many, the one with that label.
pub fn find_configurations(
    all: &IndexSet<Configuration>,
    wanted: &str,
    most: usize,
) -> Result<Vec<usize>> {
    let labels = labels(all);
    let is_described = |(one, label): (&Configuration, &String)| {
        let name = one.full_name();
        let words = format!("{label} {name} {}", name.replace('=', " "));
        (wanted.split_whitespace()).all(|word| words.split_whitespace().contains(&word))
    };
    let described = all
        .iter()
        .zip(&labels)
        .positions(is_described)
        .collect_vec();
    match labels.iter().position(|label| label == wanted) {
        _ if (1..=most).contains(&described.len()) => Ok(described),
        Some(named) => Ok(vec![named]),
        None => Err(Error::invalid(format!(
            "{} does not name {} configuration; choose from '{}'",
            excerpt(wanted),
            if most == 1 { "one" } else { "any" },
            labels.iter().take(30).join("', '")
        ))),
    }
}
