//! Judges somebody else's boards: which are invalid, repeated or missing.

use std::borrow::Cow;
use std::collections::HashMap;

use itertools::Itertools;

use crate::engine::{Request, Task};
use crate::format::boards::Listing;
use crate::puzzle::{Board, Group, Puzzle};
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

const MISSING_SHOWN: u128 = 3;

/// Past this size, the search on the empty board of a variant takes long, and must be asked for.
const MAX_QUICK_SIZE: usize = 128;

/// Up to this size, the solutions that an empty answer lacks are counted. Past it that takes long,
/// so one solution is found to refute the answer.
const MAX_COUNTED_SIZE: usize = 16;

#[derive(Default)]
pub(crate) struct Verdict<'a> {
    /// The number in the file of each valid board, or of each class by its least board.
    pub valid: HashMap<Cow<'a, Board>, usize>,
    pub flaws: Vec<Flaw>,
    /// How many solutions are missing, if that was asked, and the first few.
    pub missing: Option<u128>,
    pub first_missing: Vec<Board>,
    /// The line and the value of a stated total that is wrong, if that was asked.
    pub wrong_total: Option<(usize, usize)>,
    /// The number of the file's first row and column.
    pub base: usize,
    by_classes: bool,
}

pub(crate) struct Flaw {
    pub board: usize,
    pub line: usize,
    /// `invalid` or `repeated`.
    pub kind: &'static str,
    pub reason: Error,
}

impl<'a> Verdict<'a> {
    /// With `by_classes`, a board stands for all its rotations and reflections.
    pub fn on(listing: &'a Listing, puzzle: &Puzzle, by_classes: bool) -> Self {
        let (base, puzzle) = (listing.base, puzzle.clone().one_based(listing.base == 1));
        let group = by_classes.then(|| Group::kept_by(&puzzle));
        let again = if by_classes {
            "again, or its image"
        } else {
            "again"
        };
        let (mut valid, mut flaws) = (HashMap::new(), Vec::new());
        for (number, (line, board)) in (1..).zip(listing.boards()) {
            let (kind, reason) = match board.as_ref().map(|board| (board, puzzle.check(board))) {
                Err(cause) => ("invalid", cause.clone()),
                Ok((_, Err(fault))) => ("invalid", Error::failed(fault.to_string())),
                Ok((board, Ok(()))) => {
                    let least = group.map(|group| group.class_of(board).swap_remove(0));
                    let key = least.map_or(Cow::Borrowed(board), Cow::Owned);
                    let first = *valid.entry(key).or_insert(number);
                    if first == number {
                        continue;
                    }
                    (
                        "repeated",
                        Error::failed(format!("it is board {first} {again}")),
                    )
                }
            };
            flaws.push(Flaw {
                board: number,
                line: *line,
                kind,
                reason,
            });
        }
        Self {
            valid,
            flaws,
            base,
            by_classes,
            ..Self::default()
        }
    }

    pub fn boards(&self) -> usize {
        self.valid.len() + self.flaws.len()
    }

    pub fn count(&self, kind: &str) -> usize {
        self.flaws.iter().filter(|flaw| flaw.kind == kind).count()
    }

    pub fn passes(&self) -> bool {
        self.flaws.is_empty() && self.missing.unwrap_or(0) == 0 && self.wrong_total.is_none()
    }

    /// Refutes a false "no solution". If the file has to be `complete`, finds what it lacks.
    pub fn conclude(&mut self, listing: &Listing, solver: Solver, complete: bool) -> Result {
        // A list of classes may also state how many solutions they stand for.
        let group = self.by_classes.then(|| Group::kept_by(&solver.puzzle));
        let solutions =
            group.map(|group| self.valid.keys().map(|it| group.class_of(it).len()).sum());
        self.wrong_total = listing
            .other_total
            .filter(|it| complete && Some(it.1) != solutions);
        if self.boards() == 0 && !(complete && solver.puzzle.size() <= MAX_COUNTED_SIZE) {
            self.missing = complete.then_some(0);
            return confirm_no_solution(solver, complete);
        } else if complete {
            let solver = solver.fastest(Task::List).unique(self.by_classes);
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

/// No boards are a claim that there is no solution. It is tested like any other.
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
