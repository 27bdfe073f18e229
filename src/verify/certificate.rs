//! Checks a certificate: its boards, then its formula, then its proof.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tempfile::NamedTempFile;

use super::prove::{MAX_SOLUTIONS, blocking_clauses};
use crate::cnf::Encoding;
use crate::examine::Examiner;
use crate::format::certificate::FILES;
use crate::formula::{Formula, clauses_in_memory};
use crate::puzzle::{Board, Puzzle};
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::process::{self, Running};
use crate::support::stop::{Stop, Until};
use crate::support::text::{Lines, excerpt};

/// Far more than any checker prints on the way to its verdict.
const MAX_CHECKER_OUTPUT: u64 = 1 << 28;

/// A certificate whose boards and formula are right. Only its proof is left to check.
pub(crate) struct Certificate {
    pub(crate) solutions: usize,
    /// Our own copy. A checker might read something else in the folder's than we did, for
    /// instance in a comment that is too long for its buffer.
    formula: NamedTempFile,
    proof: PathBuf,
}

impl Certificate {
    /// The `solver` gives the puzzle, and any clauses that were added to it.
    pub(crate) fn open(folder: &Path, solver: &Solver, stop: &Stop) -> Result<Self> {
        let [solutions, formula, proof] = FILES.map(|name| folder.join(name));
        let boards = with_lines(&solutions, |lines| read_boards(lines, solver, stop))?;
        let encoding = with_lines(&formula, |mut lines| {
            let first = lines.next().transpose().map_err(unreadable)?;
            Ok(first.and_then(encoding_in).unwrap_or_default())
        })?;
        let recipe = solver.clone().encoding(encoding).options.recipe()?;
        let plain = Formula::by(recipe, &solver.puzzle)?;
        clauses_in_memory(&plain.cube, &plain.recipe)?;
        let cannot_copy = |cause| Error::io("write a temporary copy of the formula", cause);
        let copy = NamedTempFile::with_suffix(".cnf").map_err(cannot_copy)?;
        let blocking = blocking_clauses(&plain, &boards, stop)?;
        let written = plain.write(Some(&blocking), Until(stop, &copy));
        stop.check().and(written.map_err(cannot_copy))?;
        let expected = copy.reopen().and_then(Lines::new).map_err(cannot_copy)?;
        with_lines(&formula, |found| compare(found, expected, stop))?;
        with_lines(&proof, |_| Ok(()))?;
        Ok(Self {
            solutions: boards.len(),
            formula: copy,
            proof,
        })
    }

    /// Runs `checker`, with the two files for `{cnf}` and `{proof}`, or else after its words.
    pub(crate) fn check_proof(&self, checker: &[String], stop: &Stop) -> Result {
        let name = excerpt(&checker.join(" "));
        let cannot_run = |cause| Error::io(format_args!("run the checker {name}"), cause);
        // A relative path could look like an option.
        let proof = std::path::absolute(&self.proof).map_err(cannot_run)?;
        // drat-trim takes its options only after the files.
        let is_drat_trim =
            |word: &String| Path::new(word).file_stem() == Some("drat-trim".as_ref());
        let end = checker
            .iter()
            .position(is_drat_trim)
            .map_or(checker.len(), |at| at + 1);
        let mut words: Vec<OsString> = checker.iter().map_into().collect();
        for (placeholder, path) in [("{proof}", &*proof), ("{cnf}", self.formula.path())] {
            if checker.iter().any(|word| word.contains(placeholder)) {
                words = process::fill(&words, placeholder, path.as_os_str());
            } else {
                words.insert(end, path.into());
            }
        }
        let mut output = tempfile::tempfile().map_err(cannot_run)?;
        let running = Running::start(&words).map_err(cannot_run)?;
        let exit = running.finish(&output, MAX_CHECKER_OUTPUT, || stop.is_due());
        let exit = exit.map_err(cannot_run)?;
        stop.check()?;
        let mut bytes = Vec::new();
        let read = output
            .rewind()
            .and_then(|()| output.read_to_end(&mut bytes));
        read.map_err(cannot_run)?;
        // The status tells nothing: drat-trim gives 1 if the formula holds an empty clause.
        let said = String::from_utf8_lossy(&bytes);
        let verdicts = said
            .split(['\n', '\r'])
            .filter(|line| line.starts_with("s "));
        let cause = match verdicts.map(str::trim).dedup().collect_vec()[..] {
            ["s VERIFIED"] if !exit.is_cut_off => return Ok(()),
            [] => format!("the checker {name} gave no verdict"),
            ref others => format!("the checker {name} says {}", excerpt(&others.join(", "))),
        };
        Err(Error::failed(cause + &exit.details()).at(self.proof.display()))
    }
}

fn with_lines<T>(path: &Path, read: impl FnOnce(Lines) -> Result<T>) -> Result<T> {
    // Opening a pipe would wait for its writer.
    let file = match path.is_file() {
        true => File::open(path).and_then(Lines::new).map_err(unreadable),
        false => Err(Error::failed("a certificate must have this file")),
    };
    file.and_then(read)
        .map_err(|failure| failure.at(path.display()))
}

fn unreadable(cause: io::Error) -> Error {
    Error::io("read it", cause)
}

/// The boards in sorted order. The format is fixed, so nothing is guessed.
fn read_boards(lines: Lines, solver: &Solver, stop: &Stop) -> Result<Vec<Board>> {
    let examine = |added| Examiner::new(added, &solver.puzzle, stop);
    let mut added = solver.options.user_cnf().map(examine).transpose()?;
    let mut boards = Vec::new();
    for line in lines {
        stop.check()?;
        let (number, line) = line.map_err(unreadable)?;
        // The one solution of size 0 is a blank line.
        if line.trim().is_empty() && solver.puzzle.size() > 0 {
            continue;
        }
        if boards.len() == MAX_SOLUTIONS {
            return Err(Error::limit(format!(
                "a certificate has at most {MAX_SOLUTIONS} boards"
            )));
        }
        let board = read_solution(&line, &solver.puzzle, added.as_mut());
        boards.push((
            board.map_err(|failure| failure.at(format_args!("line {number}")))?,
            number,
        ));
    }
    boards.sort_unstable();
    match boards
        .iter()
        .tuple_windows()
        .find(|(one, next)| one.0 == next.0)
    {
        Some(((_, first), (_, again))) => {
            Err(Error::failed(format!("line {again} repeats line {first}")))
        }
        None => Ok(boards.into_iter().map(|(board, _)| board).collect()),
    }
}

fn read_solution(line: &str, puzzle: &Puzzle, added: Option<&mut Examiner>) -> Result<Board> {
    let wrong = |cause: &dyn ToString| Error::failed("this is no solution: ") + cause.to_string();
    let columns: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    let columns = columns.map_err(|_| wrong(&(excerpt(line) + " is no list of columns")))?;
    let board = Board::from_columns(columns).map_err(|cause| wrong(&cause))?;
    puzzle.check(&board).map_err(|fault| wrong(&fault))?;
    match added.map(|added| added.allows(&board)).transpose()? {
        Some(false) => Err(wrong(&"it breaks the added clauses")),
        _ => Ok(board),
    }
}

/// The first line of a formula ends in "ladder encoding" or the like.
fn encoding_in((_, line): (usize, String)) -> Option<Encoding> {
    let name = line.trim_end().strip_suffix(" encoding")?;
    name.rsplit(' ').next()?.parse().ok()
}

/// Apart from comments and spacing, the two formulas must have the same lines.
fn compare(found: Lines, expected: Lines, stop: &Stop) -> Result {
    let counts = |(_, line): &(usize, String)| !line.starts_with('c') && !line.trim().is_empty();
    for pair in found
        .filter_ok(counts)
        .zip_longest(expected.filter_ok(counts))
    {
        stop.check()?;
        let (found, expected) = pair.left_and_right();
        let [found, expected] = [found, expected].map(|line| line.transpose().map_err(unreadable));
        let cause = match (found?, expected?) {
            (Some((_, one)), Some((_, other)))
                if one.split_whitespace().eq(other.split_whitespace()) =>
            {
                continue;
            }
            (Some((number, one)), Some((_, other))) => format!(
                "line {number} is {}, not {}",
                excerpt(&one),
                excerpt(&other)
            ),
            (Some((number, _)), None) => format!("line {number} is one too many"),
            (None, _) => "it ends too soon".to_owned(),
        };
        return Err(Error::failed(format!(
            "this is not the puzzle's encoding plus a clause for each board: {cause}"
        )));
    }
    Ok(())
}
