use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::args::{OwnArgs, PuzzleArgs, TextOrJson, parse_duration};
use crate::cli::progress::Progress;
use crate::cli::streams::{self, print, say_safely};
use crate::cli::watch::{Purpose, Watch};
use crate::cli::with_flags;
use crate::puzzle::{Board, Puzzle};
use crate::support::command_line::CommandLine;
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, counted, printable};
use crate::verify::certificate;
use crate::verify::verdict::{Flaw, Verdict};

/// A file that has nothing but comments for so many bytes is taken for a formula.
const MAX_COMMENT_BYTES: u64 = 1 << 20;

/// Past this size, a missing solution is printed as columns and not also drawn.
const MAX_DRAWN_SIZE: usize = 20;

/// Check the boards in files, audit DIMACS formulas, or check a certificate
#[derive(clap::Args)]
#[command(mut_arg("clauses", |clauses| clauses.help("The clauses that were given to `prove`")))]
#[command(after_help = "\
Examples:
  nqueens check 4 answer.json --complete
  nqueens list 8 --format columns | nqueens check 8 -
  nqueens check 8 student.cnf
  nqueens check 8 answers/* --complete
  nqueens check 8 certificate --checker rate")]
pub struct Check {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Boards in any usual shape or a formula (- for standard input), or the folder of a certificate
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also find the solutions that are missing
    #[arg(long)]
    complete: bool,

    /// Let each board stand for its rotations and reflections
    #[arg(long)]
    classes: bool,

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

/// Whether a file passes, one line that says why, and the same as JSON.
type Summary = (bool, String, Value);

impl Check {
    pub fn run(&self) -> Result {
        let watch = Watch::start(Purpose::FilesOrStatus, self.time_limit)?;
        let piped = self
            .files
            .iter()
            .filter(|it| streams::is_standard_input(it))
            .at_most_one();
        let piped = piped.map_err(|_| Error::invalid("only one FILE can be standard input"))?;
        let puzzle = self.puzzle.load_beside(piped.unwrap_or(&self.files[0]))?;
        match &self.files[..] {
            [folder] if folder.is_dir() && piped.is_none() => {
                self.check_certificate(folder, &puzzle, watch)
            }
            _ if self.checker.is_some() => Err(Error::invalid(
                "--checker is for the folder of one certificate",
            )),
            [file] => self.check_one(file, &puzzle, watch),
            files => self.check_many(files, &puzzle, watch),
        }
    }

    fn check_one(&self, file: &Path, puzzle: &Puzzle, watch: Watch) -> Result {
        let ((input, is_formula), name) = (self.open(file, puzzle)?, streams::name_of(file));
        if is_formula {
            let formula = self.own.formula(input, file, puzzle, self.quiet)?;
            return super::audit::run(&formula, puzzle, watch, self.output.is_json());
        }
        let judged = self.judge(input, puzzle, watch, !self.output.is_json());
        let (passes, line, record) = judged.map_err(|failure| failure.at(&name))?;
        let printed = print(if self.output.is_json() {
            record.to_string()
        } else {
            line
        });
        if passes {
            printed
        } else {
            Err(Error::failed(name + " does not pass"))
        }
    }

    /// A file that cannot be read fails, and the others are still checked.
    fn check_many(&self, files: &[PathBuf], puzzle: &Puzzle, watch: Watch) -> Result {
        let mut failed = 0;
        for file in files {
            let name = streams::name_of(file);
            let summary =
                self.open(file, puzzle)
                    .and_then(|(input, is_formula)| match is_formula {
                        false => self.judge(input, puzzle, watch, false),
                        true => {
                            let formula = self.own.formula(input, file, puzzle, self.quiet)?;
                            super::audit::summary(&formula, puzzle, watch)
                        }
                    });
            let (passes, line, mut record) = match summary {
                Ok(summary) => summary,
                Err(stop) if stop.is_early_stop() => return Err(stop.at(name)),
                Err(cause) => {
                    let cause = with_flags(&cause).replacen(&format!("{name}: "), "", 1);
                    (
                        false,
                        cause.clone(),
                        json!({"format": "nqueens-check", "version": 1, "error": cause}),
                    )
                }
            };
            failed += usize::from(!passes);
            (record["file"], record["passes"]) = (json!(name), json!(passes));
            let line = format!("{name} {}: {line}", if passes { "passes" } else { "fails" });
            complain(if self.output.is_json() {
                record.to_string()
            } else {
                printable(&line)
            })?;
        }
        let failure = Error::failed(format!("{failed} of {} files failed", files.len()));
        if failed == 0 { Ok(()) } else { Err(failure) }
    }

    /// The file's content, and whether it is a formula.
    fn open(&self, file: &Path, puzzle: &Puzzle) -> Result<(impl Read + use<>, bool)> {
        let (mut input, mut start) = (streams::open(file)?, Vec::new());
        let peeked = input
            .by_ref()
            .take(MAX_COMMENT_BYTES)
            .read_to_end(&mut start);
        peeked.map_err(|cause| Error::io("read", cause).at(streams::name_of(file)))?;
        let is_formula = file.extension() == Some("cnf".as_ref()) || is_dimacs(&start, puzzle);
        if is_formula && self.classes {
            return Err(Error::invalid("--classes is not for formulas"));
        } else if !is_formula && (self.own.clauses.is_some() || self.own.cells.is_some()) {
            return Err(Error::invalid("--clauses and --cells are not for boards"));
        }
        Ok((Cursor::new(start).chain(input), is_formula))
    }

    fn check_certificate(&self, folder: &Path, puzzle: &Puzzle, watch: Watch) -> Result {
        if self.output.is_json() || self.classes {
            return Err(Error::invalid(
                "a certificate takes no --format json and no --classes",
            ));
        }
        let clauses = self.own.clauses(puzzle, self.quiet)?;
        let mut solver = watch.solver(puzzle);
        solver.options.clauses = clauses.map(Ok);
        let checker = self.checker.as_ref().map(|command| &command.words[..]);
        let solutions = counted(certificate::check(folder, &solver, checker)?, "solution");
        print(format_args!(
            "exactly {solutions}: the boards, the formula and the proof pass"
        ))
    }

    /// Judges a file of boards. If it `tells`, it prints each fault as soon as that is known.
    fn judge(
        &self,
        input: impl Read,
        puzzle: &Puzzle,
        watch: Watch,
        tells: bool,
    ) -> Result<Summary> {
        // An answer that cannot be read has failed, which is no mistake in the command.
        let listing = puzzle
            .read_boards(input)
            .map_err(|cause| Error::failed("") + cause)?;
        let mut verdict = Verdict::on(&listing, puzzle, self.classes);
        if verdict.base > puzzle.base() && self.files.len() == 1 && !self.quiet {
            say_safely("this file counts from 1");
        }
        verdict
            .flaws
            .iter()
            .filter(|_| tells)
            .map(describe)
            .try_for_each(complain)?;
        let progress = Progress::new(self.quiet);
        let solver = progress.follow(watch.solver(puzzle));
        let concluded = verdict.conclude(&listing, solver, self.complete);
        progress.clear();
        concluded?;
        for board in verdict.first_missing.iter().filter(|_| tells) {
            let columns = board.columns().map(|column| column + verdict.base);
            complain(format!("missing: {}", columns.format(" ")))?;
            if board.size() <= MAX_DRAWN_SIZE {
                complain(board.to_string())?;
            }
        }
        let mut line =
            counted(verdict.boards(), "board") + &format!(": {} valid", verdict.valid.len());
        line.extend(
            ["invalid", "repeated"].map(|kind| format!(", {} {kind}", verdict.count(kind))),
        );
        line.extend(verdict.missing.map(|count| format!(", {count} missing")));
        line.extend(
            verdict
                .wrong_total
                .map(|(at, total)| format!("; but line {at} states {total}")),
        );
        let first = verdict.flaws.first().filter(|_| !tells);
        line.extend(first.map(|flaw| format!("; {}", describe(flaw))));
        let record = if self.output.is_json() {
            as_json(&verdict)
        } else {
            Value::Null
        };
        Ok((verdict.passes(), line, record))
    }
}

/// A solver's output starts with `c` lines too, so what follows them decides: a header, or a clause.
fn is_dimacs(start: &[u8], puzzle: &Puzzle) -> bool {
    let mut has_comments = false;
    for (_, line) in Lines::new(start)
        .into_iter()
        .flatten()
        .map_while(Result::ok)
    {
        match line.split_whitespace().collect_vec()[..] {
            [] => {}
            ["c", ..] => has_comments = true,
            ["p", "cnf", ..] => return true,
            [ref literals @ .., "0"] if has_comments && literals.len() + 1 != puzzle.size() => {
                return literals
                    .iter()
                    .all(|it| it.parse().is_ok_and(|it: i32| it != 0));
            }
            _ => return false,
        }
    }
    has_comments && start.len() as u64 == MAX_COMMENT_BYTES
}

fn describe(flaw: &Flaw) -> String {
    let Flaw {
        board, line, kind, ..
    } = flaw;
    format!(
        "board {board} (line {line}) is {kind}: {}",
        with_flags(&flaw.reason)
    )
}

fn as_json(verdict: &Verdict) -> Value {
    let fault = |it: &Flaw| json!({"board": it.board, "line": it.line, "kind": it.kind, "reason": with_flags(&it.reason)});
    let total = verdict.wrong_total.map(|(line, total)| json!({"board": null, "line": line, "kind": "total", "reason": format!("it states {total}")}));
    let columns = |board: &Board| Value::from_iter(board.columns().map(|at| at + verdict.base));
    json!({
        "format": "nqueens-check",
        "version": 1,
        "passes": verdict.passes(),
        "boards": verdict.boards(),
        "valid": verdict.valid.len(),
        "invalid": verdict.count("invalid"),
        "repeated": verdict.count("repeated"),
        "missing": verdict.missing,
        "faults": Value::from_iter(verdict.flaws.iter().map(fault).chain(total)),
        "first_missing": Value::from_iter(verdict.first_missing.iter().map(columns)),
    })
}

/// Prints a line. A closed pipe must not end the command with status 0 before all has passed.
fn complain(line: String) -> Result {
    print(line).map_err(|failure| Error::failed(failure.to_string()))
}
