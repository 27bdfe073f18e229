//! Judges somebody else's boards: which are invalid, repeated or missing.

use std::collections::HashMap;

use itertools::Itertools;

use crate::engine::{Request, Task};
use crate::format::boards::Entry;
use crate::puzzle::{Board, Puzzle};
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

const MISSING_SHOWN: u128 = 3;

/// Past this size, the search on the empty board of a variant is no longer over in a moment.
const MAX_QUICK_SIZE: usize = 128;

/// Up to this size, the solutions that an empty answer lacks are soon counted.
const MAX_COUNTED_SIZE: usize = 16;

#[derive(Default)]
pub(crate) struct Verdict {
    /// The number of each valid board in the file.
    pub valid: HashMap<Board, usize>,
    pub invalid: usize,
    pub repeated: usize,
    /// How many solutions are missing, if that was asked, and the first few.
    pub missing: Option<u128>,
    pub first_missing: Vec<Board>,
    /// The number of the file's first row and column.
    pub base: usize,
}

pub(crate) enum Flaw {
    Invalid(Error),
    /// It is the board of this number again.
    Repeated(usize),
}

impl Verdict {
    pub fn boards(&self) -> usize {
        self.valid.len() + self.invalid + self.repeated
    }

    pub fn passes(&self) -> bool {
        self.invalid == 0 && self.repeated == 0 && self.missing.unwrap_or(0) == 0
    }

    /// Counts the next board of the file, and says what is wrong with it.
    pub fn judge(&mut self, entry: Entry, puzzle: &Puzzle) -> Option<Flaw> {
        let number = self.boards() + 1;
        self.base = entry.base;
        let puzzle = puzzle.clone().one_based(entry.base == 1);
        let solution = entry.board.and_then(|board| match puzzle.check(&board) {
            Ok(()) => Ok(board),
            Err(fault) => Err(Error::failed(fault.to_string())),
        });
        let (count, flaw) = match solution.map(|board| *self.valid.entry(board).or_insert(number)) {
            Ok(first) if first == number => return None,
            Ok(first) => (&mut self.repeated, Flaw::Repeated(first)),
            Err(cause) => (&mut self.invalid, Flaw::Invalid(cause)),
        };
        *count += 1;
        Some(flaw)
    }

    /// Ends the file, and finds the missing solutions if it has to be `complete`.
    pub fn conclude(&mut self, solver: Solver, complete: bool) -> Result {
        if self.boards() == 0 && !(complete && solver.puzzle.size() <= MAX_COUNTED_SIZE) {
            self.missing = complete.then_some(0);
            return confirm_no_solution(solver, complete);
        }
        if complete {
            let solver = solver.fastest(Task::List);
            let missing = solver.count()?.saturating_sub(self.valid.len() as u128);
            let solutions = solver.sorted(true).solutions()?;
            let absent = solutions.filter_ok(|board| !self.valid.contains_key(board));
            self.first_missing = absent
                .take(missing.min(MISSING_SHOWN) as usize)
                .try_collect()?;
            self.missing = Some(missing);
        }
        Ok(())
    }
}

/// No boards are a claim that there is no solution. Otherwise a program that crashed would pass.
fn confirm_no_solution(solver: Solver, may_take_long: bool) -> Result {
    let (puzzle, stop) = (&solver.puzzle, solver.options.stop());
    let refusal = |cause| Error::failed(format!("it holds no board, and {cause}"));
    let is_bare_variant = Request::of_puzzle(puzzle).eq([Request::Take(Setting::Variant)]);
    if is_bare_variant && puzzle.size() > MAX_QUICK_SIZE && !may_take_long {
        let cause = "only a long search can tell if that is right; ask for one with ";
        return Err(refusal(cause) + Setting::Complete);
    }
    match solver.has_solution(&stop)? {
        false => Ok(()),
        true => Err(refusal("that is wrong, as the puzzle has a solution")),
    }
}
