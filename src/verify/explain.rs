//! Says whether a puzzle has no solution, one or several, and why it has none.
//!
//! The cause is found by deletion: a constraint goes if the rest still leave no solution.

use itertools::{Itertools, chain};

use crate::cnf::{ClauseSink, Encoding, Lit};
use crate::cube::{Cube, Direction, Line};
use crate::encode::encode;
use crate::engine::Task;
use crate::lookahead::shortage;
use crate::puzzle::{Board, Diagonal, Fault, Puzzle, Square};
use crate::rules::Rules;
use crate::run::Solver;
use crate::sat::{SatSolver, Varisat};
use crate::support::error::{Error, Result};
use crate::support::stop::Stop;

pub(crate) enum Explanation {
    /// The only solution, or two of several.
    Boards(Vec<Board>),
    Conflict(Box<Conflict>),
}

pub(crate) struct Conflict {
    pub reason: Option<Reason>,
    /// The puzzle with only the constraints that it takes to leave no solution.
    pub core: Puzzle,
    /// The regions whose rule it takes.
    pub regions: Vec<usize>,
    /// Why the deletion stopped early, so that more might go.
    pub unfinished: Option<Error>,
}

/// What a person can see without a search.
pub(crate) enum Reason {
    Queens(Fault),
    /// Lines that each need a queen, and the fewer lines that hold their free squares.
    Shortage(Vec<Line>, Vec<Line>),
}

#[derive(Clone, Copy)]
enum Constraint {
    Queen(Square),
    Blocked(Square),
    Excluded(Diagonal),
}

impl Solver {
    pub(crate) fn explain(&self) -> Result<Explanation> {
        let (puzzle, stop) = (&self.puzzle, self.options.stop());
        let reason = plain_reason(puzzle)?;
        if reason.is_none() {
            let guesses = (0..2).map_while(|seed| self.guess(seed, &stop));
            if let Some(two) = guesses.dedup().collect_array::<2>() {
                return Ok(Explanation::Boards(two.into()));
            }
            let solutions = self
                .clone()
                .fastest(Task::Solve)
                .start(Task::List, &stop.fork())?;
            let boards: Vec<Board> = solutions.take(2).try_collect()?;
            if !boards.is_empty() {
                return Ok(Explanation::Boards(boards));
            }
        }

        let mut kept = chain!(
            puzzle.blocked().map(Constraint::Blocked),
            puzzle.excluded().unique().map(Constraint::Excluded),
            puzzle.queens().map(Constraint::Queen),
        )
        .collect_vec();
        let mut regions = (0..puzzle.region_labels().len()).collect_vec();
        let bare = puzzle.without_constraints();
        let only = |kept: &[Constraint]| kept.iter().try_fold(bare.clone(), constrain);
        let mut delete_all = || {
            // This needs no search, and keeps the drawing close to the reason.
            if reason.is_some() {
                delete(&mut kept, &stop, |rest| {
                    Ok(matches!(plain_reason(&only(rest)?), Ok(Some(_))))
                })?;
            }
            delete(&mut kept, &stop, |rest| {
                Ok(!Self::new(only(rest)?).has_solution(&stop)?)
            })?;
            delete_regions(&only(&kept)?, &mut regions, &stop)
        };
        let unfinished = delete_all().err();
        let core = only(&kept)?;
        Ok(Explanation::Conflict(Box::new(Conflict {
            reason,
            core,
            regions,
            unfinished,
        })))
    }
}

/// Drops whatever can go while the rest `fails`: many items at a time at first, and at last singly.
fn delete<T: Copy>(kept: &mut Vec<T>, stop: &Stop, fails: impl Fn(&[T]) -> Result<bool>) -> Result {
    let mut step = kept.len();
    while step > 0 {
        let mut start = 0;
        while start < kept.len() {
            stop.check()?;
            let end = kept.len().min(start + step);
            let rest = [&kept[..start], &kept[end..]].concat();
            if fails(&rest)? {
                *kept = rest;
            } else {
                start = end;
            }
        }
        step = if step > 1 { step.div_ceil(4) } else { 0 };
    }
    Ok(())
}

fn constrain(puzzle: Puzzle, constraint: &Constraint) -> Result<Puzzle> {
    match *constraint {
        Constraint::Queen(square) => puzzle.with_queen(square),
        Constraint::Blocked(square) => puzzle.with_blocked(square),
        Constraint::Excluded(diagonal) => puzzle.with_excluded(diagonal),
    }
}

/// No engine can waive a region, so this asks a SAT solver, with the constraints as unit clauses.
fn delete_regions(core: &Puzzle, regions: &mut Vec<usize>, stop: &Stop) -> Result {
    if regions.is_empty() {
        return Ok(());
    }
    // A pigeonhole would take the solver long, and already names the regions that matter.
    if let Some(reason) = plain_reason(core)? {
        let lines = match reason {
            Reason::Shortage(needy, shared) => [needy, shared].concat(),
            Reason::Queens(_) => Vec::new(),
        };
        let named = lines
            .iter()
            .filter(|line| line.direction == Direction::Region);
        let taken = core.queens().filter_map(|queen| core.region(queen));
        *regions = named
            .map(|line| line.number)
            .chain(taken)
            .sorted()
            .dedup()
            .collect();
    }
    let whole = Cube::whole(&core.without_constraints())?;
    delete(regions, stop, |rest| {
        let (mut cube, mut solver) = (whole.clone(), Varisat::new(stop.clone()));
        cube.open.retain(|&index| {
            let line = whole.frame.lines[index];
            line.direction != Direction::Region || rest.contains(&line.number)
        });
        encode(&cube, &Encoding::Pairwise.into(), &mut solver);
        for (variable, &square) in (1 as Lit..).zip(&whole.frame.squares) {
            if core.has_queen(square) {
                solver.add_clause(&[variable]);
            }
            if core.is_blocked(square) {
                solver.add_clause(&[-variable]);
            }
        }
        Ok(solver.solve()?.is_none())
    })
}

pub(super) fn plain_reason(puzzle: &Puzzle) -> Result<Option<Reason>> {
    if let Some(fault) = puzzle.contradiction() {
        return Ok(Some(Reason::Queens(fault)));
    }
    let cube = Cube::whole(puzzle)?;
    let (lines, free) = (&cube.frame.lines, cube.free_per_line());
    if let Some(&empty) = cube.open.iter().find(|&&line| free[line] == 0) {
        return Ok(Some(Reason::Shortage(vec![lines[empty]], Vec::new())));
    }
    // If 7 of 8 rows share 6 columns, it is plainer to say that the other 2 columns share 1 row.
    let others = |some: &[Line]| {
        let open = cube.open.iter().map(|&line| lines[line]);
        open.filter(|line| line.direction == some[0].direction && !some.contains(line))
            .collect_vec()
    };
    Ok(
        shortage(&Rules::of(&cube)).map(|found| match others(&found.shared) {
            needy if needy.len() < found.needy.len() => {
                Reason::Shortage(needy, others(&found.needy))
            }
            _ => Reason::Shortage(found.needy, found.shared),
        }),
    )
}
