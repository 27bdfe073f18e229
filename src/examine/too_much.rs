//! Does a model break a rule? Each way to break one is a *suspect*: a few literals on squares.
//! Unit propagation refutes nearly all of them, and a solver is asked about the rest.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::Examiner;
use crate::cnf::{Lit, Propagator, index_of};
use crate::cube::Direction::{self, Column, Region, Row};
use crate::cube::Leaps;
use crate::puzzle::{Fault, Puzzle, Square};
use crate::support::error::Result;
use crate::user_cnf::UserCnf;

/// How two queens attack: along a line of this direction, or else by a leap.
type Way = Option<Direction>;

/// A plain formula's variables, by the lines on which their squares lie.
struct Lines<'a> {
    puzzle: &'a Puzzle,
    formula: &'a UserCnf,
    by_direction: Vec<(Direction, Vec<Vec<Lit>>)>,
}

impl Examiner {
    /// The queens of a model that is no solution, and why it is none. With `is_told`, the formula is
    /// told of the fixed queens and blocked squares, as it is in a run.
    pub(crate) fn wrong_model(
        &mut self,
        puzzle: &Puzzle,
        is_told: bool,
    ) -> Result<Option<(Vec<Square>, Fault)>> {
        puzzle.check_variant()?;
        let formula = Arc::clone(&self.plain);
        let blocked = formula.cells().filter(|&(at, _)| puzzle.is_blocked(at));
        // A fixed queen with no variable is missing from every model.
        let constraints = (blocked.map(|(_, cell)| Some(-cell[0])))
            .chain(puzzle.queens().map(|queen| formula.variable_of(queen)));
        let (mut told, mut suspects) = (Vec::new(), Vec::new());
        for constraint in constraints {
            match constraint {
                _ if !is_told => suspects.push(Vec::from_iter(constraint.map(|one| -one))),
                Some(literal) => told.push(literal),
                None => return Ok(None),
            }
        }
        let (lines, mut known) = (Lines::of(puzzle, &formula), formula.propagator());
        known.assume(told.iter().copied());

        let (mut empty, mut crowded) = (lines.maybe_empty(&mut known), Vec::new());
        for queen in 1..=formula.squares.len() as Lit {
            self.stop.check()?;
            known.supposing([queen], |known| {
                let ways = lines
                    .ways()
                    .filter(|&way| !lines.spared(queen, way, known).is_empty());
                crowded.extend(ways.map(|way| (way, queen)));
            });
        }

        // With a queen in each row and no two in a column, there is exactly one in each of both, and
        // likewise the other way round. A formula need state only one of these pairs, and to prove
        // the other from it is a pigeonhole problem. So ask about the pair that it seems to state.
        let doubts = |filled: Direction, crossing: Direction| {
            let empty = empty.iter().filter(|line| line.0 == filled);
            let crowded = crowded.iter().filter(|line| line.0 == Some(crossing));
            (empty.count(), crowded.count())
        };
        let filled =
            self.coded_lines()
                .unwrap_or(match doubts(Column, Row) < doubts(Row, Column) {
                    true => Column,
                    false => Row,
                });
        // Likewise, there are as many regions as queens, so no region has two if each has one.
        let are_regions_filled = doubts(Region, Region).0 == 0;
        empty.retain(|line| line.0 == filled);
        crowded.retain(|&(way, _)| {
            way != Some(filled) && !(way == Some(Region) && are_regions_filled)
        });

        suspects.retain(|suspect| known.supposing(suspect.clone(), |_| ()).is_some());
        let pairs = crowded.into_iter().flat_map(|(way, queen)| {
            let spared = known.supposing([queen], |known| lines.spared(queen, way, known));
            iproduct!([queen], spared.unwrap_or_default()).map(|(one, other)| vec![one, other])
        });
        for suspect in (empty.into_iter().map(|line| line.1))
            .chain(pairs)
            .chain(suspects)
        {
            if let Some(model) = self.model(&[&told[..], &suspect].concat())? {
                let queens = model
                    .iter()
                    .filter_map(|&one| formula.squares.get(index_of(one)));
                let queens = queens.copied().sorted().collect_vec();
                let fault = puzzle
                    .board_of(&queens)
                    .expect_err("each suspect breaks a rule");
                return Ok(Some((queens, fault)));
            }
        }
        Ok(None)
    }
}

impl<'a> Lines<'a> {
    fn of(puzzle: &'a Puzzle, formula: &'a UserCnf) -> Self {
        let lines_in = |&direction: &Direction| {
            let mut lines = vec![Vec::new(); 2 * puzzle.size()];
            for (variable, &square) in (1..).zip(&formula.squares) {
                lines[direction.line_through(square, puzzle)].push(variable);
            }
            (direction, lines)
        };
        Self {
            puzzle,
            formula,
            by_direction: Direction::all_of(puzzle).iter().map(lines_in).collect(),
        }
    }

    fn ways(&self) -> impl Iterator<Item = Way> {
        (self.by_direction.iter().map(|lines| Some(lines.0))).chain([None])
    }

    /// "No queen here", for each line that needs one, unless propagation refutes it.
    fn maybe_empty(&self, known: &mut Propagator<'_>) -> Vec<(Direction, Vec<Lit>)> {
        let needy = self
            .by_direction
            .iter()
            .filter(|lines| lines.0.needs_a_queen());
        iproduct!(needy, 0..self.puzzle.size())
            .map(|((direction, lines), line)| (*direction, lines[line].iter().map(|one| -one)))
            .filter(|(_, none)| known.supposing(none.clone(), |_| ()).is_some())
            .map(|(direction, none)| (direction, none.collect()))
            .collect()
    }

    /// The later squares that the queen attacks in this way, but that are not known to be empty.
    fn spared(&self, queen: Lit, way: Way, known: &Propagator<'_>) -> Vec<Lit> {
        let square = self.formula.squares[index_of(queen)];
        let is_spared = |&other: &Lit| other > queen && known.value(other) != Some(false);
        match self.by_direction.iter().find(|lines| Some(lines.0) == way) {
            Some((direction, lines)) => {
                let line = &lines[direction.line_through(square, self.puzzle)];
                line.iter().copied().filter(is_spared).collect()
            }
            None => (Leaps::of(self.puzzle).from(square))
                .filter_map(|target| self.formula.variable_of(target))
                .filter(is_spared)
                .collect(),
        }
    }
}
