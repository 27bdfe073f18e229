use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::args::{IfGiven, PuzzleArgs, TextOrJson, parse_duration};
use crate::cli::progress::Progress;
use crate::cli::streams::{self, print, say_safely};
use crate::cli::watch::{Purpose, Watch};
use crate::cli::with_flags;
use crate::format::boards::{Entry, read_boards};
use crate::puzzle::{Board, Puzzle};
use crate::run::Solver;
use crate::run::verdict::{Flaw, Verdict};
use crate::support::error::{Error, Result};
use crate::support::text::counted;

/// Check the boards in a file, and name each that is invalid or repeated
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens check 4 answer.json --complete
  nqueens list 8 --format columns | nqueens check 8 -")]
pub struct Check {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Boards as grids, lists of columns or lists of squares, or - for standard input
    file: PathBuf,

    /// Also find the solutions that are missing
    #[arg(long)]
    complete: bool,

    #[command(flatten)]
    output: TextOrJson,

    /// Give up with status 3 after 30s, 500ms, 2m, 1h or the like
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// Print no progress and no remarks
    #[arg(long, short)]
    quiet: bool,
}

impl Check {
    pub fn run(&self) -> Result {
        let watch = Watch::start(Purpose::FilesOrStatus, self.time_limit)?;
        let puzzle = self.puzzle.load_beside(&self.file)?;
        self.check_boards(&puzzle, watch)
    }

    fn check_boards(&self, puzzle: &Puzzle, watch: Watch) -> Result {
        let (input, name) = (streams::open(&self.file)?, streams::name_of(&self.file));
        let (mut verdict, mut flaws) = (Verdict::default(), Vec::new());
        verdict.base = self.puzzle.base();
        let judge = |entry: Entry| {
            let (board, line) = (verdict.boards() + 1, entry.line);
            let (kind, reason) = match verdict.judge(entry, puzzle) {
                None => return Ok(()),
                Some(Flaw::Invalid(cause)) => ("invalid", with_flags(&cause)),
                Some(Flaw::Repeated(first)) => ("repeated", format!("it is board {first} again")),
            };
            if self.output.is_json() {
                flaws.push(json!({"board": board, "line": line, "kind": kind, "reason": reason}));
                return Ok(());
            }
            complain(format_args!(
                "board {board} (line {line}) is {kind}: {reason}"
            ))
        };
        let remarks = read_boards(input, puzzle.size(), self.puzzle.one_based, judge);
        for remark in remarks.map_err(|failure| failure.at(&name))? {
            if !self.quiet {
                say_safely(&remark);
            }
        }

        let progress = Progress::new(self.quiet);
        let solver = Solver::new(puzzle.clone())
            .cancel_flag(watch.cancel_flag())
            .if_given(watch.time_left(), Solver::time_limit);
        let concluded = verdict.conclude(progress.follow(solver), self.complete);
        progress.clear();
        concluded.map_err(|failure| failure.at(&name))?;
        let printed = match self.output.is_json() {
            true => print(as_json(&verdict, &flaws)),
            false => print_text(&verdict),
        };
        if !verdict.passes() {
            return Err(Error::failed(format!("{name} does not pass")));
        }
        printed
    }
}

fn print_text(verdict: &Verdict) -> Result {
    for board in &verdict.first_missing {
        let columns = board.columns().map(|column| column + verdict.base);
        print(format_args!("missing: {}", columns.format(" ")))?;
        if board.size() <= 20 {
            print(board)?;
        }
    }
    let (valid, invalid, repeated) = (verdict.valid.len(), verdict.invalid, verdict.repeated);
    let boards = counted(verdict.boards(), "board");
    let missing = verdict.missing.map(|count| format!(", {count} missing"));
    print(format_args!(
        "{boards}: {valid} valid, {invalid} invalid, {repeated} repeated{}",
        missing.unwrap_or_default()
    ))
}

fn as_json(verdict: &Verdict, flaws: &[Value]) -> Value {
    let columns = |board: &Board| Value::from_iter(board.columns().map(|at| at + verdict.base));
    json!({
        "format": "nqueens-check",
        "version": 1,
        "passes": verdict.passes(),
        "boards": verdict.boards(),
        "valid": verdict.valid.len(),
        "invalid": verdict.invalid,
        "repeated": verdict.repeated,
        "missing": verdict.missing,
        "faults": flaws,
        "first_missing": Value::from_iter(verdict.first_missing.iter().map(columns)),
    })
}

/// The file has failed, so a closed pipe must not end the command with status 0.
fn complain(line: impl Display) -> Result {
    print(line).map_err(|failure| Error::failed(failure.to_string()))
}
