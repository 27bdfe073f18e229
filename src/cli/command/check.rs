use std::fmt::Display;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::args::{OwnArgs, PuzzleArgs, TextOrJson, parse_duration};
use crate::cli::progress::Progress;
use crate::cli::streams::{self, print, say_safely};
use crate::cli::watch::{Purpose, Watch};
use crate::cli::with_flags;
use crate::format::boards::{Entry, read_boards};
use crate::format::user_cnf::looks_like_dimacs;
use crate::puzzle::{Board, Puzzle};
use crate::support::command_line::CommandLine;
use crate::support::error::{Error, Result};
use crate::support::text::counted;
use crate::verify::certificate::Certificate;
use crate::verify::verdict::{Flaw, Verdict};

/// Check the boards in a file, audit a DIMACS formula, or check a certificate
#[derive(clap::Args)]
#[command(mut_arg("clauses", |clauses| clauses.help("The clauses that were given to `prove`")))]
#[command(after_help = "\
Examples:
  nqueens check 4 answer.json --complete
  nqueens list 8 --format columns | nqueens check 8 -
  nqueens check 8 student.cnf
  nqueens check 8 certificate --checker rate")]
pub struct Check {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Boards in any usual shape or a formula (- for standard input), or the folder of a certificate
    file: PathBuf,

    /// Also find the solutions that are missing
    #[arg(long)]
    complete: bool,

    /// The DRAT checker for a certificate, such as rate or drat-trim; run with no shell
    #[arg(long, value_name = "CMD")]
    checker: Option<CommandLine>,

    #[command(flatten)]
    output: TextOrJson,

    /// Give up with status 3 after 30s, 500ms, 2m, 1h or the like
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// Print no progress and no remarks
    #[arg(long, short)]
    quiet: bool,

    #[command(flatten)]
    own: OwnArgs,
}

impl Check {
    pub fn run(&self) -> Result {
        let watch = Watch::start(Purpose::FilesOrStatus, self.time_limit)?;
        let puzzle = self.puzzle.load_beside(&self.file)?;
        if self.file.is_dir() && !streams::is_standard_input(&self.file) {
            return self.check_certificate(&puzzle, watch);
        }
        if self.checker.is_some() {
            return Err(Error::invalid(
                "--checker is for the folder of a certificate",
            ));
        }
        let (mut input, mut start) = (streams::open(&self.file)?, Vec::new());
        let peeked = input.by_ref().take(1 << 10).read_to_end(&mut start);
        peeked.map_err(|cause| Error::io("read", cause).at(streams::name_of(&self.file)))?;
        let is_formula = self.file.extension() == Some("cnf".as_ref()) || looks_like_dimacs(&start);
        let input = start.chain(input);
        match (
            is_formula,
            self.complete,
            &self.own.clauses,
            &self.own.cells,
        ) {
            (false, _, None, None) => self.check_boards(input, &puzzle, watch),
            (false, ..) => Err(Error::invalid("--clauses and --cells are not for boards")),
            (true, true, ..) => Err(Error::invalid(
                "an audit is always complete; leave out --complete",
            )),
            (true, ..) => {
                let formula = self.own.formula(input, &self.file, &puzzle, self.quiet)?;
                let solver = watch.solver(&puzzle);
                super::audit::run(&solver, &formula, self.output.is_json())
            }
        }
    }

    fn check_certificate(&self, puzzle: &Puzzle, watch: Watch) -> Result {
        if self.output.is_json() {
            return Err(Error::invalid(
                "a certificate passes or fails by its status; it takes no --format json",
            ));
        }
        let clauses = self.own.clauses(puzzle, self.quiet)?;
        let mut solver = watch.solver(puzzle);
        solver.options.clauses = clauses.map(Ok);
        let stop = solver.options.stop();
        let certificate = Certificate::open(&self.file, &solver, &stop)?;
        let checker = self.checker.as_ref().ok_or_else(|| {
            Error::failed(
                "the boards and the formula are right, but the proof is left to check; name a DRAT \
             checker, as in --checker rate",
            )
        })?;
        certificate.check_proof(&checker.words, &stop)?;
        let solutions = counted(certificate.solutions, "solution");
        print(format_args!(
            "exactly {solutions}: the boards, the formula and the proof pass"
        ))
    }

    fn check_boards(&self, input: impl Read, puzzle: &Puzzle, watch: Watch) -> Result {
        let name = streams::name_of(&self.file);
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
        let concluded = verdict.conclude(progress.follow(watch.solver(puzzle)), self.complete);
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
