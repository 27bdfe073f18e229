use std::io;

use crate::{Encoding, Formula};

use crate::cli::args::{PuzzleArgs, named};
use crate::cli::streams::say;
use crate::cli::watch::{Purpose, Watch};
use crate::support::error::{Error, Result};

/// Print the puzzle as a DIMACS CNF formula
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens encode 4 --encoding pairwise --explain
  nqueens encode 8 | cadical | nqueens decode 8")]
pub struct Encode {
    /// The at-most-one encoding
    #[arg(long, value_name = "NAME", default_value_t, value_parser = named(Encoding::ALL, Encoding::name))]
    encoding: Encoding,

    /// Put a comment before each group of clauses
    #[arg(long)]
    explain: bool,

    /// Shuffle clauses and auxiliary variables; squares keep their numbers
    #[arg(long, value_name = "S", conflicts_with = "explain")]
    seed: Option<u64>,

    /// Print no remarks
    #[arg(long, short)]
    quiet: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Encode {
    pub fn run(&self) -> Result {
        Watch::start(Purpose::Output, None)?;
        let puzzle = self.puzzle.load()?;
        let mut formula = Formula::new(&puzzle, self.encoding)?;
        if self.explain {
            formula = formula.explained();
        }
        if let Some(seed) = self.seed {
            formula = formula.shuffled(seed)?;
        }
        if let Some(fault) = puzzle.contradiction().filter(|_| !self.quiet) {
            say(format_args!("no solution: {}", self.puzzle.describe(fault)));
        }
        formula
            .write_dimacs(io::stdout().lock())
            .map_err(Error::output)
    }
}
