use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Engine, Puzzle, Solver};
use itertools::Itertools;

use crate::cli::args::{IfGiven, PuzzleArgs, parse_duration};
use crate::cli::progress::Progress;
use crate::cli::streams::{self, print};
use crate::cli::watch::{Purpose, Watch};
use crate::format::boards::{Tally, read_boards};
use crate::support::error::{Error, Result};
use crate::support::text::counted;

const MISSING_SHOWN: u128 = 3;

/// Check the boards in a file, and name each that is invalid or repeated
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens check 4 answer.json --complete
  nqueens list 8 --format columns | nqueens check 8 -")]
pub struct Check {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Boards in any text format of `list`, or - for standard input
    file: PathBuf,

    /// Also find the solutions that are missing
    #[arg(long)]
    complete: bool,

    /// Give up with status 3 after 30s, 500ms, 2m, 1h or the like
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// Print no progress
    #[arg(long, short)]
    quiet: bool,
}

impl Check {
    pub fn run(&self) -> Result {
        let watch = Watch::start(Purpose::FilesOrStatus, self.time_limit)?;
        let puzzle = self.puzzle.load_beside(&self.file)?;
        let progress = Progress::new(self.quiet);
        let name = streams::name_of(&self.file);
        let mut tally = Tally::default();
        let describe = |fault| self.puzzle.describe(fault);
        let judge = |entry| {
            tally
                .judge(entry, &puzzle, describe)
                .map_or(Ok(()), complain)
        };
        let (input, base) = (streams::open(&self.file)?, self.puzzle.base());
        let read = read_boards(input, puzzle.size(), base, judge);
        read.map_err(|failure| Error::failed(crate::cli::with_flags(&failure)).at(&name))?;

        let (valid, invalid, repeated) = (tally.valid.len(), tally.invalid, tally.repeated);
        let boards = counted(tally.boards(), "board");
        let mut verdict =
            format!("{boards}: {valid} valid, {invalid} invalid, {repeated} repeated");
        let mut missing = 0;
        if self.complete {
            let solver = fastest_solver(&puzzle, watch, &progress);
            missing = self.report_missing(solver, &tally, &progress)?;
            verdict.push_str(&format!(", {missing} missing"));
        } else if tally.boards() == 0 {
            confirm_no_solution(&fastest_solver(&puzzle, watch, &progress))
                .map_err(|failure| failure.at(format_args!("{name} holds no board")))?;
        }
        progress.clear();
        let printed = print(verdict);
        if invalid > 0 || repeated > 0 || missing > 0 {
            return Err(Error::failed(format!("{name} does not pass")));
        }
        printed
    }

    /// Shows the first few missing boards, and returns how many are missing.
    fn report_missing(&self, solver: Solver, tally: &Tally, progress: &Progress) -> Result<u128> {
        let missing = solver.count()?.saturating_sub(tally.valid.len() as u128);
        let absent = solver
            .sorted(true)
            .solutions()?
            .filter_ok(|board| !tally.valid.contains_key(board));
        for board in absent.take(missing.min(MISSING_SHOWN) as usize) {
            let board = board?;
            progress.clear();
            let columns = board.columns().map(|column| column + self.puzzle.base());
            complain(format_args!("missing: {}", columns.format(" ")))?;
            if board.size() <= 20 {
                complain(board)?;
            }
        }
        Ok(missing)
    }
}

fn fastest_solver(puzzle: &Puzzle, watch: Watch, progress: &Progress) -> Solver {
    let sat = Solver::new(puzzle.clone())
        .cancel_flag(watch.cancel_flag())
        .if_given(watch.time_left(), Solver::time_limit);
    let dpll = sat.clone().engine(Engine::Dpll);
    let is_in_reach_of_dpll = dpll.job_name().is_ok();
    progress.follow(if is_in_reach_of_dpll { dpll } else { sat })
}

/// No boards are a claim that there is no solution. Otherwise a program that crashed would pass.
fn confirm_no_solution(solver: &Solver) -> Result {
    match solver.solve()? {
        None => Ok(()),
        Some(_) => Err(Error::failed("that is wrong, as the puzzle has a solution")),
    }
}

/// The file has failed, so a closed pipe must not end the command with status 0.
fn complain(line: impl Display) -> Result {
    print(line).map_err(|failure| Error::failed(crate::cli::with_flags(&failure)))
}
