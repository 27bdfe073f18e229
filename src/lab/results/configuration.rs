//! One of the things that an experiment compares, and what to call it.

use std::fmt;

use indexmap::IndexSet;
use itertools::{Itertools, chain};

use crate::run::Choice;
use crate::support::error::{Error, Result};
use crate::support::text::excerpt;

/// It is all text, because results may come from a release with other engines.
#[derive(Clone, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Configuration {
    pub task: String,
    /// An engine, or the name of a rival.
    pub engine: String,
    /// The value in each of `Self::columns`. It is empty where the setting does not apply.
    pub values: [String; Choice::DECLARED.len() + 1],
    /// Only a rival has one.
    pub command: String,
    /// The command of the encoder, if the encoding is the name of one.
    pub encoder: String,
}

impl Configuration {
    /// A column for each of our settings, and one for an outside solver.
    pub fn columns() -> impl Iterator<Item = &'static str> + Clone {
        let with_command = |name| chain([name], (name == "solver").then_some("solver_command"));
        (Choice::DECLARED.iter()).flat_map(move |one| with_command(one.name))
    }

    /// The column and the value of each setting that applies.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let values = self.values.iter().map(String::as_str);
        (Self::columns().zip(values)).filter(|(_, value)| !value.is_empty())
    }

    pub fn setting(&self, wanted: &str) -> Option<&str> {
        (self.settings()).find_map(|(name, value)| (name == wanted).then_some(value))
    }
}

/// The full name, with every setting.
impl fmt::Display for Configuration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.engine)?;
        (self.settings()).try_for_each(|(name, value)| write!(formatter, " {name}={value}"))
    }
}

/// A program that does not take these settings is held to run with these values.
const PLAIN: [(&str, &str); 2] = [("symmetry", "off"), ("threads", "1")];

/// A name for each configuration, with each way in which it differs from another.
pub fn labels(all: &IndexSet<Configuration>) -> Vec<String> {
    let label = |one: &Configuration| {
        let kin = || all.iter().filter(|other| other.engine == one.engine);
        let differs = |&(name, value): &(&str, &str)| {
            let plain = PLAIN.iter().find(|one| one.0 == name).map(|one| one.1);
            let mut values = all.iter().filter_map(|one| one.setting(name).or(plain));
            let has_no_choice = one.engine == "dpll" && name == "encoding";
            kin().any(|kin| kin.setting(name) != Some(value))
                || (Some(value) != plain && !has_no_choice && values.any(|other| other != value))
        };
        let mut label = one.engine.clone();
        for (name, value) in one.settings().filter(differs) {
            label += &match name {
                "solver" | "encoding" => format!(" {value}"),
                "solver_command" => format!(" ({value})"),
                _ => format!(" {name}={value}"),
            };
        }
        if kin().any(|kin| kin.command != one.command) {
            label += &format!(" ({})", one.command);
        }
        let is_namesake = |kin: &Configuration| kin.setting("encoding") == one.setting("encoding");
        let has_namesake = kin().any(|kin| kin.encoder != one.encoder && is_namesake(kin));
        if has_namesake && !one.encoder.is_empty() {
            label += &format!(" ({})", one.encoder);
        }
        if all.iter().any(|other| other.task != one.task) {
            label += &format!(" {}", one.task);
        }
        label
    };
    all.iter().map(label).collect()
}

/// The configurations that have every word of `wanted` in their label or full name.
/// If there are more than `most`, it must be exactly the label of one.
pub fn find_configurations(
    all: &IndexSet<Configuration>,
    wanted: &str,
    most: usize,
) -> Result<Vec<usize>> {
    let labels = labels(all);
    let is_described = |(one, label): (&Configuration, &String)| {
        let name = one.to_string();
        let words = format!("{label} {name} {}", name.replace('=', " "));
        (wanted.split_whitespace()).all(|word| words.split_whitespace().contains(&word))
    };
    let described = Vec::from_iter(all.iter().zip(&labels).positions(is_described));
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
