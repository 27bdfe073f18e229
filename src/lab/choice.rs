//! The values that a grid can span: those of our own settings, and outside programs.

use std::fmt;

use super::program::Program;
use crate::Solver;
use crate::run::Choice;
use crate::support::command_line::CommandLine;
use crate::support::error::Result;
use crate::support::setting::Setting;

const SOLVER_COMMAND: &str = "solver_command";

/// One item of one of the grid's lists.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pick {
    Ours(Choice),
    /// It takes the place of a solver.
    Command(CommandLine),
    /// It takes the place of an encoding.
    Encoder(Program),
}

impl Pick {
    /// The setting, and the column and the text that record this value.
    pub fn describe(&self) -> (Setting, &'static str, String) {
        match self {
            Self::Ours(choice) => choice.describe(),
            Self::Command(line) => (Setting::Command, SOLVER_COMMAND, line.to_string()),
            Self::Encoder(encoder) => (Setting::Encoder, "encoding", encoder.name.clone()),
        }
    }

    /// Makes the choice that `describe` recorded.
    pub fn apply(solver: Solver, column: &str, text: &str) -> Result<Solver> {
        Ok(match column {
            SOLVER_COMMAND => solver.command(text.parse::<CommandLine>()?.words),
            _ => solver.choose(Choice::read(column, text)?),
        })
    }

    /// The column that names the list of which this is one value.
    pub fn axis(&self) -> &'static str {
        match self {
            Self::Command(_) => "solver",
            _ => self.describe().1,
        }
    }

    pub fn encoder(&self) -> Option<&Program> {
        match self {
            Self::Encoder(encoder) => Some(encoder),
            _ => None,
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.describe().2)
    }
}
