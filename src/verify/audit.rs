//! Audits a user's formula: are its models, on the squares, exactly the solutions of the puzzle?

use itertools::{Either, Itertools};

use crate::cnf::Lit;
use crate::cube::{Cube, Direction};
use crate::engine::Task;
use crate::puzzle::{Board, Fault, Puzzle, Square};
use crate::rules::{Rule, Rules};
use crate::run::Solver;
use crate::sat::Varisat;
use crate::support::error::Result;
use crate::support::stop::Stop;
use crate::user_cnf::UserCnf;

pub(crate) struct Audit<'a> {
    /// Has the puzzle and the limits.
    ours: &'a Solver,
    formula: &'a UserCnf,
    theirs: Varisat<'a>,
    stop: Stop,
}

/// A way to break the rules: no queen on some line of this direction, or two.
#[derive(Clone, Copy)]
enum Breach {
    None(Direction),
    Two(Direction),
}

impl<'a> Audit<'a> {
    pub(crate) fn new(ours: &'a Solver, formula: &'a UserCnf) -> Self {
        let stop = ours.options.stop();
        let mut theirs = Varisat::new(stop.clone());
        formula.cnf.send_to(&mut theirs);
        Self {
            ours,
            formula,
            theirs,
            stop,
        }
    }

    /// The queens of a model that breaks a rule, and which rule.
    ///
    /// With a queen in each row and no two in a column, there is exactly one in each of both, and
    /// likewise the other way round. A formula need state only one of these pairs, and proving the
    /// other from it is a pigeonhole problem. So we ask about the pair that propagation bears out.
    pub(crate) fn too_much(&mut self) -> Result<Option<(Vec<Square>, Fault)>> {
        use Direction::{Column, Falling, Region, Rising, Row};
        let (puzzle, formula, stop) = (&self.ours.puzzle, self.formula, &self.stop);
        let empty_board = Cube::whole(&puzzle.without_constraints())?;
        let rules = Rules::of(&empty_board);
        let suspects_in = |rule| suspects_of_two(formula, &empty_board, rule, stop);
        let suspects = |breach: Breach| {
            let (Breach::None(wanted) | Breach::Two(wanted)) = breach;
            let is_wanted =
                move |rule: &Rule<'_>| rule.line.is_some_and(|line| line.direction == wanted);
            let (lines, empty_board) = (rules.iter().filter(is_wanted), &empty_board);
            lines.flat_map(move |rule| match breach {
                Breach::None(_) => Either::Left(suspect_of_none(formula, empty_board, rule)),
                Breach::Two(_) => Either::Right(suspects_in(rule)),
            })
        };
        let is_clear =
            |breaches: &[Breach]| breaches.iter().all(|&one| suspects(one).next().is_none());
        let either = |usual: &'static [Breach], other| if is_clear(other) { &[] } else { usual };
        let breaches = [
            either(
                &[Breach::None(Row), Breach::Two(Column)],
                &[Breach::None(Column), Breach::Two(Row)],
            ),
            either(&[Breach::Two(Region)], &[Breach::None(Region)]),
            &[Breach::Two(Rising), Breach::Two(Falling)],
        ];
        let leaps = rules.iter().filter(|rule| rule.line.is_none());
        let absent = |queen| formula.variable_of(queen).map(|variable| -variable);
        let all = (breaches.concat().into_iter().flat_map(suspects))
            .chain(leaps.flat_map(suspects_in))
            .chain(formula.blocked_in(puzzle).map(|variable| vec![variable]))
            .chain(puzzle.queens().map(|queen| Vec::from_iter(absent(queen))));
        for assumed in all {
            if let Some(model) = self.theirs.solve_assuming(&assumed)? {
                return Ok(evidence(puzzle, formula, &model));
            }
        }
        stop.check().map(|()| None)
    }

    /// A solution that the formula rules out. Each one is tried, so a right formula takes as long
    /// as listing them.
    pub(crate) fn too_little(&mut self) -> Result<Option<Board>> {
        let solver = self.ours.clone().fastest(Task::List);
        for board in solver.start(Task::List, &self.stop)? {
            let board = board?;
            let has_variables = board
                .queens()
                .all(|at| self.formula.variable_of(at).is_some());
            if !has_variables || !self.allows(&board)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    /// The formula may have variables of its own, so it takes a solver to tell.
    pub(super) fn allows(&mut self, board: &Board) -> Result<bool> {
        let sign = |at| if board.has_queen(at) { 1 } else { -1 };
        let squares = (1..).zip(&self.formula.squares);
        let assumed = squares
            .map(|(variable, &at)| variable * sign(at))
            .collect_vec();
        Ok(self.theirs.solve_assuming(&assumed)?.is_some())
    }
}

fn variables(formula: &UserCnf, cube: &Cube, rule: Rule<'_>) -> Vec<Lit> {
    let squares = rule.indices().map(|index| cube.square(index));
    squares.filter_map(|at| formula.variable_of(at)).collect()
}

/// "No queen in this group", unless propagation refutes it.
fn suspect_of_none(
    formula: &UserCnf,
    cube: &Cube,
    rule: Rule<'_>,
) -> std::option::IntoIter<Vec<Lit>> {
    let none = variables(formula, cube, rule)
        .into_iter()
        .map(|variable| -variable);
    (Some(none.collect_vec()).filter(|none| formula.propagate(none).is_some())).into_iter()
}

/// Each "these two queens in this group" that propagation from the first does not refute.
fn suspects_of_two<'a>(
    formula: &'a UserCnf,
    cube: &Cube,
    rule: Rule<'_>,
    stop: &'a Stop,
) -> impl Iterator<Item = Vec<Lit>> + use<'a> {
    let group = variables(formula, cube, rule);
    let firsts = (0..group.len()).take_while(|_| !stop.is_due());
    firsts.flat_map(move |first| {
        let values = formula.propagate(&[group[first]]);
        let is_possible = |&&other: &&Lit| {
            values
                .as_ref()
                .is_some_and(|one| one.of(other) != Some(false))
        };
        let others = group[first + 1..].iter().filter(is_possible);
        others.map(|&other| vec![group[first], other]).collect_vec()
    })
}

fn evidence(puzzle: &Puzzle, formula: &UserCnf, model: &[Lit]) -> Option<(Vec<Square>, Fault)> {
    let queens = formula.queens_of(model);
    let reason = puzzle.board_of(&queens).err()?;
    Some((queens, reason))
}
