//! One of the things that an experiment compares, and what to call it.

use itertools::Itertools;

use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// Each is an option of `count` and `solve`, a list for `bench`, and a column of the results.
pub const SETTINGS: [&str; 5] = ["solver", "encoding", "split", "symmetry", "threads"];

/// It is all text, because results may come from a release with other engines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Configuration {
    pub task: String,
    /// An engine, or the name of a rival.
    pub engine: String,
    /// A value for each of `SETTINGS`, or nothing where it does not apply.
    pub settings: [String; SETTINGS.len()],
    /// Only a rival has one.
    pub command: String,
}

impl Configuration {
    /// The name and value of each setting that applies.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let values = self.settings.iter().map(String::as_str);
        (SETTINGS.into_iter().zip(values)).filter(|(_, value)| !value.is_empty())
    }

    pub fn setting(&self, wanted: &str) -> Option<&str> {
        self.options()
            .find_map(|(name, value)| (name == wanted).then_some(value))
    }

    pub fn full_name(&self) -> String {
        let words = self
            .options()
            .map(|(name, value)| format!(" {name}={value}"));
        words.fold(self.engine.clone(), |name, word| name + &word)
    }
}

/// A name for each configuration, with only what sets it apart from the others.
pub fn labels(all: &[Configuration]) -> Vec<String> {
    let has_one_task = all.iter().map(|one| &one.task).all_equal();
    let by_engine = all.iter().into_group_map_by(|one| &one.engine);
    let label = |one: &Configuration| {
        let kin = || by_engine[&one.engine].iter();
        let varies = |name| !kin().map(|kin| kin.setting(name)).all_equal();
        let mut label = one.engine.clone();
        for (name, value) in one.options().filter(|&(name, _)| varies(name)) {
            label = match name {
                "solver" | "encoding" => format!("{label} {value}"),
                _ => format!("{label} {name}={value}"),
            };
        }
        if !kin().map(|kin| &kin.command).all_equal() {
            label = format!("{label} ({})", one.command);
        }
        if !has_one_task {
            label = format!("{label} {}", one.task);
        }
        label
    };
    all.iter().map(label).collect()
}

/// The one whose label is `wanted`, or else the only one that all the words of `wanted` describe.
pub fn find_configuration(all: &[Configuration], wanted: &str) -> Result<usize> {
    let labels = labels(all);
    let is_described = |(one, label): (&Configuration, &String)| {
        let words = format!("{label} {} {}", one.full_name(), one.settings.join(" "));
        (wanted.split_whitespace()).all(|word| words.split_whitespace().contains(&word))
    };
    let described = all.iter().zip(&labels).positions(is_described);
    (labels.iter().position(|label| label == wanted))
        .or_else(|| described.exactly_one().ok())
        .ok_or_else(|| {
            Error::invalid(format!(
                "{} does not name one configuration; choose from '{}'",
                excerpt(wanted),
                labels.iter().take(30).join("', '")
            ))
        })
}
