//! An outside program with a name: a rival, or an encoder.

use std::str::FromStr;

use itertools::Itertools;

use crate::engine::Request;
use crate::format::blocked_queens::Language;
use crate::support::command_line::{CommandLine, MAX_BYTES};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::text::printable;

/// What a placeholder in a command stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Formula,
    Size,
    Seed,
    Puzzle(Language),
}

impl Input {
    pub fn all() -> impl Iterator<Item = Self> {
        let puzzles = Language::ALL.iter().copied().map(Self::Puzzle);
        [Self::Formula, Self::Size, Self::Seed]
            .into_iter()
            .chain(puzzles)
    }

    pub fn placeholder(self) -> String {
        match self {
            Self::Formula => "{cnf}".into(),
            Self::Size => "{size}".into(),
            Self::Seed => "{seed}".into(),
            Self::Puzzle(language) => format!("{{puzzle.{language}}}"),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Program {
    pub name: String,
    pub command: CommandLine,
}

impl Program {
    /// Reads `NAME=COMMAND`, where the name is none of `Taken`. A command with no placeholder for
    /// the puzzle gets `usual` at its end.
    pub fn parse<Taken: FromStr>(text: &str, usual: Input) -> Result<Self> {
        let (name, command) = text.split_once('=').unwrap_or_default();
        let name = printable(name);
        // In 'clasp --models=0', what comes before the sign is no name.
        if name.is_empty() || name.contains(" -") || name.len() > MAX_BYTES {
            let example = usual.placeholder();
            return Err(Error::invalid(format!(
                "write NAME=COMMAND, such as 'mine=./mine {example}'"
            )));
        } else if name.parse::<Taken>().is_ok() {
            return Err(Error::invalid(format!(
                "{name} is one of our own; give it another name"
            )));
        }
        let mut program = Self {
            name,
            command: command.parse()?,
        };
        if !Input::all().any(|input| input != Input::Seed && program.takes(input)) {
            program.command.words.push(usual.placeholder());
        }
        Ok(program)
    }

    pub fn takes(&self, input: Input) -> bool {
        let placeholder = input.placeholder();
        self.command
            .words
            .iter()
            .any(|word| word.contains(&placeholder))
    }

    /// Refuses what its placeholders cannot tell it.
    pub fn check(&self, request: Request) -> Result {
        let cannot = || Error::unsupported(format!("{} cannot take ", self.name));
        let takes_formula = self.takes(Input::Formula);
        let takes_squares = || {
            Language::ALL
                .iter()
                .any(|&one| self.takes(Input::Puzzle(one)))
        };
        match request {
            Request::Take(Setting::Seed) if self.takes(Input::Seed) => Ok(()),
            Request::Take(setting @ (Setting::Seed | Setting::Encoding)) if !takes_formula => {
                Err(cannot() + setting)
            }
            _ if takes_formula => Ok(()),
            Request::Take(Setting::Queen | Setting::Block | Setting::Diagonals)
                if takes_squares() =>
            {
                Ok(())
            }
            _ if takes_squares() => {
                Err(cannot() + "a variant or regions, unless its command has {cnf}")
            }
            _ => Err(cannot() + "constraints or a variant, as its command gets only {size}"),
        }
    }

    /// A remark on the first word in braces that is no placeholder. It may be meant for a shell.
    pub fn remark(&self) -> Option<String> {
        let known = Input::all().map(Input::placeholder).collect_vec();
        let pieces = self.command.text.split('{').tuple_windows();
        let names = pieces
            .filter(|(before, _)| !before.ends_with('$'))
            .filter_map(|(_, after)| after.split_once('}'));
        let is_name = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|one| one.is_alphanumeric() || "._-".contains(one))
        };
        let mut found = names
            .filter(|(name, _)| is_name(name))
            .map(|(name, _)| format!("{{{name}}}"));
        let unknown = found.find(|one| !known.contains(one))?;
        Some(format!(
            "{} gets {unknown} as it stands; the placeholders are {}",
            self.name,
            known.join(" ")
        ))
    }
}
