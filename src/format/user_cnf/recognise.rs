//! Finds how a formula numbers its squares, where nothing says so.
//!
//! A numbering is judged by unit propagation. Under the right one, a queen empties the squares that
//! she attacks and no others. A bug spoils only a little of that, so a formula with a bug is still
//! recognised, and its bug can be shown.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::cnf::{ClauseSink, Cnf, Lit, Occurrences, Propagator, index_of};
use crate::cube::Cube;
use crate::examine::{Examiner, Finding};
use crate::puzzle::{Group, Puzzle, Square};
use crate::support::error::{Error, Result};
use crate::support::stop::Stop;
use crate::user_cnf::{Numbering, UserCnf, numbered, whole_board};

/// How many queens are tried under each numbering. More take longer, and tell no more.
const PROBES: usize = 100;
/// A formula has a few layouts that nearly fit. The cap is for a file that is made to have many.
const MOST_LAYOUTS: usize = 100;
/// The first square is looked for among this many variables for each square. That allows for the
/// auxiliary variables of the usual encodings to come first.
const VARIABLES_PER_SQUARE: usize = 8;
/// A smaller board has so many attacks that any clique of variables would pass for it.
const LEAST_OTHER_SIZE: usize = 4;

const SAY_HOW: &str = "say which literals put a queen on each square, with comments \
    `c cell LITERAL... ROW COLUMN`";

/// The variable of each free square of a cube, and how to tell the user of it.
type Candidate<'a> = (&'a Cube, Vec<Lit>, String);

/// Of the pairs of a queen and another square: how many are attacks that the formula refutes,
/// attacks that it does not, and no attacks that it refutes all the same.
#[derive(Clone, Copy, Default)]
struct Fit {
    hits: usize,
    misses: usize,
    strays: usize,
}

impl Fit {
    /// Columns in a wrong order stray about half as often as they hit. Rows alone hit over a quarter.
    fn is_fair(self) -> bool {
        self.hits > 0 && 3 * self.strays <= self.hits && 3 * self.hits >= self.misses
    }

    /// The 10 keeps a handful of pairs that fit by chance from beating a whole board.
    fn quality(self) -> f64 {
        (self.hits as f64 - self.strays as f64) / (self.hits + self.misses + 10) as f64
    }
}

struct Prober<'a> {
    /// Of the formula without its positive clauses. With them, one queen would bring others.
    known: Propagator<'a>,
    /// The user's number for each variable of that, in order.
    names: &'a [Lit],
    positive: Vec<&'a [Lit]>,
}

/// Adds a remark if it is not our own numbering.
pub(super) fn numbering(
    cnf: &Cnf,
    puzzle: &Puzzle,
    remarks: &mut Vec<String>,
) -> Result<Numbering> {
    let size = puzzle.size();
    let usual = whole_board(size)?;
    let is_positive = |clause: &[Lit]| clause.len() > 1 && clause.iter().all(|&one| one > 0);
    let mut rest = Cnf::default();
    (cnf.clauses().filter(|one| !is_positive(one))).for_each(|clause| rest.add_clause(clause));
    let names = rest.renumber(Vec::new());
    let occurrences = Occurrences::in_formula(&rest);
    let mut prober = Prober {
        known: Propagator::new(&rest, &occurrences),
        names: &names,
        positive: cnf.clauses().filter(|one| is_positive(one)).collect(),
    };
    // A formula with no model has none under any numbering.
    let is_false = |clause: &&[Lit]| clause.iter().all(|&one| prober.value(one) == Some(false));
    if size < 2 || prober.known.is_refuted || prober.positive.iter().any(is_false) {
        return Ok(usual);
    }

    let (empty, reduced) = (
        Cube::whole(&puzzle.without_constraints())?,
        Cube::whole(puzzle)?,
    );
    let (cube, variables, how) = prober.best(puzzle, &empty, &reduced)?;
    let found = numbered(cube.frame.squares.clone(), variables.clone());
    // Only the transposition leaves a corner where it is.
    let is_symmetric = Group::kept_by(puzzle)
        .fixing(Square::new(0, 0), size)
        .order()
        > 1;
    if !is_symmetric && cube.free.len() == size * size && !prober.states(puzzle, cube, &variables) {
        let transposed = Square::all(size).map(|at| variables[at.column * size + at.row]);
        if prober.states(puzzle, cube, &transposed.collect_vec())
            || (found != usual && !allows_every_solution(cnf, &found, puzzle)?)
        {
            return Err(Error::invalid(format!(
                "the clauses do not tell rows from columns, which differ in this puzzle; {SAY_HOW}"
            )));
        }
    }
    remarks.extend((found != usual).then_some(how));
    Ok(found)
}

/// If it holds for the board without its constraints, the formula is as good transposed.
fn allows_every_solution(cnf: &Cnf, numbering: &Numbering, puzzle: &Puzzle) -> Result<bool> {
    let (formula, board) = (
        UserCnf::new(cnf.clone(), numbering.clone()),
        puzzle.without_constraints(),
    );
    let finding =
        Examiner::new(&Arc::new(formula), &board, &Stop::default())?.lost_solution(&board)?;
    Ok(!puzzle.has_regions() && matches!(finding, Finding::AllAllowed))
}

impl Prober<'_> {
    fn best<'a>(
        &mut self,
        puzzle: &Puzzle,
        empty: &'a Cube,
        reduced: &'a Cube,
    ) -> Result<Candidate<'a>> {
        let size = puzzle.size();
        let in_order = |cube: &Cube| Vec::from_iter(1..=cube.free.len() as Lit);
        let ours = (empty, in_order(empty), String::new());
        let fit = self.fit(puzzle, empty, &ours.1);
        let is_open = |row: &[Lit]| row.iter().any(|&one| self.value(one) != Some(false));
        if (fit.misses == 0 || (fit.strays == 0 && fit.is_fair()))
            && ours.1.chunks(size).all(is_open)
        {
            return Ok(ours);
        }
        self.refuse_other_size(size)?;

        // Some encodings refute no attack by propagation. Our rows are then the only sign.
        let rows = self.rows(size);
        let is_ours_likely = 3 * fit.strays <= fit.hits && rows.contains(&ours.1);
        let by_rows = format!("its positive clauses of {size} literals are taken as the rows");
        let by_free = "its first variables are taken as the free squares, row by row".to_owned();
        let mut candidates = vec![ours.clone()];
        candidates.extend(self.layouts(empty));
        candidates.extend(rows.into_iter().map(|rows| (empty, rows, by_rows.clone())));
        candidates.push((reduced, in_order(reduced), by_free));
        let judged = candidates
            .into_iter()
            .map(|one| (self.fit(puzzle, one.0, &one.1), one));
        let fair = judged.filter(|(fit, _)| fit.is_fair());
        let best = fair.min_by(|one, other| other.0.quality().total_cmp(&one.0.quality()));
        let none = || Error::invalid(format!("no known numbering of the squares fits; {SAY_HOW}"));
        (best
            .map(|(_, best)| best)
            .or(is_ours_likely.then_some(ours)))
        .ok_or_else(none)
    }

    fn refuse_other_size(&mut self, size: usize) -> Result {
        let lengths = self.positive.iter().counts_by(|clause| clause.len());
        let commonest = lengths
            .into_iter()
            .max_by_key(|&(length, count)| (count, length));
        let other = commonest.map_or(size, |(length, _)| length);
        for rows in self
            .rows(other)
            .iter()
            .filter(|_| other != size && other >= LEAST_OTHER_SIZE)
        {
            let puzzle = Puzzle::new(other);
            if self.fit(&puzzle, &Cube::whole(&puzzle)?, rows).is_fair() {
                return Err(Error::invalid(format!(
                    "the formula is for size {other}, not {size}"
                )));
            }
        }
        Ok(())
    }

    /// The first positive clauses of this length that share no variable, as written and sorted.
    fn rows(&self, size: usize) -> Vec<Vec<Lit>> {
        let (mut seen, mut rows) = (HashSet::new(), Vec::new());
        for &clause in self.positive.iter().filter(|clause| clause.len() == size) {
            if rows.len() < size
                && clause.iter().all_unique()
                && !clause.iter().any(|one| seen.contains(one))
            {
                seen.extend(clause.iter().copied());
                rows.push(clause);
            }
        }
        let sorted = rows
            .iter()
            .map(|row| row.iter().copied().sorted().collect_vec());
        let both = [rows.concat(), sorted.sorted().concat()]
            .into_iter()
            .dedup();
        both.filter(|_| rows.len() == size).collect()
    }

    /// Numberings `base + down·row + across·column`. A queen on the first square empties a run of
    /// equal steps along her row, her column and her diagonal, and any two of those tell the third.
    fn layouts<'a>(&mut self, board: &'a Cube) -> Vec<Candidate<'a>> {
        let (names, size) = (self.names, board.frame.size as i64);
        let mut layouts = Vec::new();
        for (variable, &base) in (1..)
            .zip(names)
            .take(VARIABLES_PER_SQUARE * board.free.len())
        {
            let (base, start) = (i64::from(base), self.known.trail.len());
            let emptied = self.known.supposing([variable], |known| {
                let falsified = known.trail[start..].iter().filter(|&&one| one < 0);
                let distances = falsified.map(|&one| i64::from(names[index_of(one)]) - base);
                distances
                    .filter(|&distance| distance > 0)
                    .sorted()
                    .collect_vec()
            });
            let emptied = emptied.unwrap_or_default();
            // One gap in a run is put down to a bug.
            let is_run = |&&step: &&i64| {
                let mut gaps =
                    (1..size).filter(|times| emptied.binary_search(&(times * step)).is_err());
                gaps.nth(1).is_none()
            };
            let steps = emptied.iter().filter(is_run).take(5).collect_vec();
            for [&short, &long] in steps.into_iter().array_combinations() {
                for (across, down) in [(short, long), (long - short, short), (short, long - short)]
                {
                    let last = base + (down + across) * (size - 1);
                    if down >= across * size && last <= i64::from(names[names.len() - 1]) {
                        layouts.push((base, down, across));
                    }
                }
            }
        }
        let candidate = |(base, down, across): (i64, i64, i64)| {
            let variables = iproduct!(0..size, 0..size)
                .map(|(row, column)| (base + down * row + across * column) as Lit);
            let how = format!("square r,c is taken as variable {down}*r + {across}*c + {base}");
            (
                board,
                variables.collect(),
                how.replace(" 1*c", " c") + ", with r and c from 0",
            )
        };
        layouts
            .into_iter()
            .unique()
            .take(MOST_LAYOUTS)
            .map(candidate)
            .collect()
    }

    fn fit(&mut self, puzzle: &Puzzle, cube: &Cube, variables: &[Lit]) -> Fit {
        let open = (0..variables.len())
            .filter(|&cell| !self.bars(puzzle, cube.square(cell), variables[cell]));
        let open = open
            .map(|cell| (cell, self.variable(variables[cell])))
            .collect_vec();
        let mut fit = Fit::default();
        for &(queen, variable) in open.iter().step_by(open.len() / PROBES + 1) {
            self.known.supposing(variable, |known| {
                for &(cell, variable) in open.iter().filter(|(cell, _)| *cell != queen) {
                    let is_emptied = variable.is_some_and(|one| known.value(one) == Some(false));
                    match (cube.frame.attacks(queen, cell), is_emptied) {
                        (true, true) => fit.hits += 1,
                        (true, false) => fit.misses += 1,
                        (false, true) => fit.strays += 1,
                        (false, false) => {}
                    }
                }
            });
        }
        fit
    }

    /// Whether the formula itself has the puzzle's fixed queens, blocked squares and regions.
    fn states(&mut self, puzzle: &Puzzle, board: &Cube, variables: &[Lit]) -> bool {
        let is_stated = |(&square, &name): (&Square, &Lit)| match puzzle.has_queen(square) {
            true => self.value(name) == Some(true),
            false => !puzzle.is_blocked(square) || self.bars(puzzle, square, name),
        };
        board.frame.squares.iter().zip(variables).all(is_stated)
            && (!puzzle.has_regions() || self.fit(puzzle, board, variables).strays == 0)
    }

    /// Whether the formula keeps queens off the square, or leaves it out because it is blocked.
    fn bars(&self, puzzle: &Puzzle, square: Square, name: Lit) -> bool {
        self.value(name) == Some(false)
            || (self.variable(name).is_none() && puzzle.is_blocked(square))
    }

    fn variable(&self, name: Lit) -> Option<Lit> {
        Some(self.names.binary_search(&name).ok()? as Lit + 1)
    }

    fn value(&self, name: Lit) -> Option<bool> {
        self.known.value(self.variable(name)?)
    }
}
