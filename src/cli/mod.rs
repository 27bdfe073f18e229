//! The command line. Arguments come in, and text goes out.

pub(crate) mod args;
mod command;
mod exit;
mod progress;
pub(crate) mod streams;
mod usage;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use command::Command;
pub(crate) use exit::with_flags;

use crate::lab::stopwatch;

/// Solve, count and list n-queens puzzles with SAT, and compare solving approaches
#[derive(Parser)]
#[command(
    name = "nqueens",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  nqueens list 8
  nqueens count 4..12
  nqueens solve 8 --queen b4 --queen d5
  nqueens bench 8..12

Status: 0 answered, 1 failed or rejected, 2 wrong usage, 3 out of time, 130 interrupted"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// The whole of the `nqueens` binary. It is no part of the library's interface.
pub fn run() -> ExitCode {
    let outcome = if stopwatch::is_this_process() {
        stopwatch::serve()
    } else {
        Cli::try_parse().map_or_else(usage::explain, |cli| cli.command.run())
    };
    outcome.map_or_else(
        |failure| ExitCode::from(watch::report(&failure)),
        |()| ExitCode::SUCCESS,
    )
}
