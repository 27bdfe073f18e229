//! Is a solution ruled out? This shows that none is, without listing them.
//!
//! The user's variables are of two kinds. An *input* is a square, or a variable whose value we fix
//! for each solution, such as a bit of a row's queen. The others are auxiliary. Clauses that share
//! auxiliary variables form a *group*, and a solution is allowed if each group can be satisfied.
//!
//! A clause on inputs alone is harmless if our own formula implies it, and most are a plain attack.
//! For a group, a solver finds values of the auxiliary variables. These serve every solution but
//! those that break a clause which is left, so each such clause is a case to try next. A group on
//! one line has a case for each queen on it.

use std::collections::HashSet;
use std::mem::replace;

use itertools::Itertools;

use super::Examiner;
use crate::cnf::{Builder, ClauseSink, Cnf, Encoding, Lit, Occurrences, Propagator, index_of};
use crate::cube::{Cube, Direction};
use crate::decode::decode;
use crate::encode::encode;
use crate::formula::clauses_in_memory;
use crate::puzzle::{Board, Puzzle};
use crate::rules::Rules;
use crate::sat::Varisat;
use crate::support::error::Result;

/// A group on more squares than this many lines hold is wide, and may fall apart if more variables
/// become inputs. One queen attacks four lines.
const MOST_LINES_OF_A_GROUP: usize = 4;
/// The cases that a group may have, for each square of the longest line. With more, a group on the
/// whole board wastes longer before solutions are listed. With fewer, one on a few lines is given up.
const CASES_PER_SQUARE: usize = 32;

pub(crate) enum Finding {
    RuledOut(Board),
    AllAllowed,
    /// Only a list of the solutions can tell.
    Unsettled,
}

/// The user's clauses. They share the cube's cell variables with ours, and no others.
struct Theirs<'a> {
    cnf: &'a Cnf,
    occurrences: &'a Occurrences,
    is_input: Vec<bool>,
}

struct Search<'a> {
    examiner: &'a mut Examiner,
    cube: &'a Cube,
    /// Our formula, and the values of the inputs in each solution.
    ours: &'a Cnf,
    finder: Option<Varisat<'static>>,
    longest_line: usize,
    is_settled: bool,
}

struct Group<'a> {
    clauses: &'a [&'a [Lit]],
    is_input: &'a [bool],
    /// The solver knows `variables[i]` as `i + 1`.
    variables: Vec<Lit>,
    solver: Varisat<'static>,
    cases_left: usize,
}

impl Examiner {
    pub(crate) fn lost_solution(&mut self, puzzle: &Puzzle) -> Result<Finding> {
        let (cube, recipe) = (Cube::whole(puzzle)?, Encoding::Auto.into());
        clauses_in_memory(&cube, &recipe)?;
        let mut ours = Cnf::new(cube.free.len());
        let taken = encode(&cube, &recipe, &mut ours).variables;
        let mut cnf = Cnf::new(taken);
        self.plain.add_to(&cube, &mut Builder::new(&mut cnf, taken));
        let mut theirs = Theirs {
            cnf: &cnf,
            occurrences: &Occurrences::in_formula(&cnf),
            is_input: (0..cnf.variable_count())
                .map(|index| index < taken)
                .collect(),
        };
        self.fix_inputs(&cube, &mut theirs, &mut ours, taken as Lit)?;

        let occurrences = Occurrences::in_formula(&ours);
        let mut known = Propagator::new(&ours, &occurrences);
        let mut search = Search {
            examiner: self,
            cube: &cube,
            ours: &ours,
            finder: None,
            longest_line: cube.longest_line(),
            is_settled: true,
        };
        for group in theirs.groups() {
            if let Some(board) = search.try_group(&group, &theirs.is_input, &mut known)? {
                return Ok(Finding::RuledOut(board));
            }
        }
        Ok(match search.is_settled {
            true => Finding::AllAllowed,
            false => Finding::Unsettled,
        })
    }

    /// Makes inputs of the variables that are forced, or that the queen of one line decides, and adds
    /// their values to our formula. Their own variables are numbered after the `taken` ones.
    ///
    /// A poor choice of values cannot make a wrong formula pass. It only leaves a right one unsettled.
    fn fix_inputs(
        &self,
        cube: &Cube,
        theirs: &mut Theirs<'_>,
        ours: &mut Cnf,
        taken: Lit,
    ) -> Result {
        let mut known = Propagator::new(theirs.cnf, theirs.occurrences);
        for &literal in &known.trail {
            if !replace(&mut theirs.is_input[index_of(literal)], true) {
                ours.add_clause(&[literal]);
            }
        }
        let is_wide = |group: Vec<&[Lit]>| {
            let variables = group.into_iter().flatten().map(|one| one.abs());
            let squares = variables
                .filter(|&variable| variable <= taken)
                .sorted()
                .dedup();
            squares.count() > MOST_LINES_OF_A_GROUP * cube.queens_left()
        };
        if self.written.is_plain && !theirs.groups().any(is_wide) {
            return Ok(());
        }
        let direction = self.coded_lines().unwrap_or(Direction::Row);
        for rule in Rules::of(cube).iter() {
            if rule.line.is_none_or(|line| line.direction != direction) {
                continue;
            }
            self.stop.check()?;
            let (line, start) = (rule.squares, known.trail.len());
            let forced_by = |&queen: &Lit| {
                let alone = line
                    .iter()
                    .map(|&one| if one == queen { one } else { -one });
                known.supposing(alone, |known| {
                    HashSet::from_iter(known.trail[start..].to_vec())
                })
            };
            let forced: Vec<Option<HashSet<Lit>>> = line.iter().map(forced_by).collect();
            let counts = forced.iter().flatten().flatten().counts_by(|one| one.abs());
            let possible = forced.iter().flatten().count();
            let decided = counts.into_iter().filter(|&(_, count)| count == possible);
            // A short code leaves some bits of its line open. Those are taken to be false.
            let cells = rule
                .indices()
                .filter_map(|at| self.written.cell_of(cube.square(at)));
            let bits = cells.flatten().filter(|_| !self.written.is_plain);
            let variables = (decided.map(|(one, _)| one)).chain(bits.map(|one| taken + one.abs()));
            for variable in variables
                .filter(|&one| index_of(one) < theirs.cnf.variable_count())
                .sorted()
            {
                if replace(&mut theirs.is_input[index_of(variable)], true) {
                    continue;
                }
                for (&queen, forced) in line.iter().zip(&forced) {
                    let is_true = forced.as_ref().is_some_and(|all| all.contains(&variable));
                    ours.add_clause(&[-queen, if is_true { variable } else { -variable }]);
                }
            }
        }
        Ok(())
    }
}

impl<'a> Theirs<'a> {
    /// A clause on inputs alone is a group by itself.
    fn groups(&self) -> impl Iterator<Item = Vec<&'a [Lit]>> {
        let (cnf, mut is_met) = (self.cnf, self.is_input.clone());
        let mut is_taken = vec![false; cnf.clauses().len()];
        (0..is_taken.len()).filter_map(move |first| {
            let (mut group, mut waiting) = (Vec::new(), vec![first as u32]);
            while let Some(number) = waiting.pop() {
                if !replace(&mut is_taken[number as usize], true) {
                    group.push(cnf.clause(number as usize));
                    for &literal in cnf.clause(number as usize) {
                        if !replace(&mut is_met[index_of(literal)], true) {
                            waiting.extend(self.occurrences.of(literal));
                            waiting.extend(self.occurrences.of(-literal));
                        }
                    }
                }
            }
            (!group.is_empty()).then_some(group)
        })
    }
}

impl Search<'_> {
    /// A solution that the group rules out.
    fn try_group(
        &mut self,
        clauses: &[&[Lit]],
        is_input: &[bool],
        known: &mut Propagator<'_>,
    ) -> Result<Option<Board>> {
        self.examiner.stop.check()?;
        let cell = |literal: Lit| {
            self.cube
                .free
                .get(index_of(literal))
                .filter(|_| literal < 0)
        };
        let is_attack =
            |clause: &[Lit]| match clause.iter().filter_map(|&one| cell(one)).next_array() {
                Some([&one, &other]) => one != other && self.cube.frame.attacks(one, other),
                None => false,
            };
        let found = match *clauses {
            [clause] if is_attack(clause) => None,
            [clause] if clause.iter().all(|&literal| is_input[index_of(literal)]) => known
                .supposing(clause.iter().map(|one| -one), |known| {
                    self.lost_where(known)
                }),
            _ => {
                let variables = clauses.iter().copied().flatten().map(|one| one.abs());
                let mut group = Group {
                    clauses,
                    is_input,
                    variables: variables.sorted().dedup().collect(),
                    solver: Varisat::new(self.examiner.stop.clone()),
                    cases_left: CASES_PER_SQUARE * self.longest_line.max(1),
                };
                for clause in clauses {
                    let local = clause.iter().map(|&one| group.local(one)).collect_vec();
                    group.solver.add_clause(&local);
                }
                known.supposing([], |known| self.try_case(&mut group, known, 0))
            }
        };
        found.unwrap_or(Ok(None))
    }

    /// A solution that agrees with what is `known`, and that the group rules out.
    fn try_case(
        &mut self,
        group: &mut Group<'_>,
        known: &mut Propagator<'_>,
        depth: usize,
    ) -> Result<Option<Board>> {
        if group.cases_left == 0 || depth > 2 * self.longest_line {
            self.is_settled = false;
            return Ok(None);
        }
        group.cases_left -= 1;
        let Some(left) = group.clauses_left(known)? else {
            return self.lost_where(known);
        };
        for clause in left {
            let broken = clause.iter().map(|one| -one);
            let found = known.supposing(broken, |known| self.try_case(group, known, depth + 1));
            if let Some(board) = found.transpose()?.flatten() {
                return Ok(Some(board));
            }
            // Later cases need not cover this one's solutions again.
            if clause.len() == 1 && !known.assume(clause) {
                break;
            }
        }
        Ok(None)
    }

    /// Asks our formula for a solution that agrees with what is `known`, which breaks a group.
    fn lost_where(&mut self, known: &Propagator<'_>) -> Result<Option<Board>> {
        let load = || Varisat::loaded(self.ours, &self.examiner.stop);
        let model = (self.finder.get_or_insert_with(load)).solve_assuming(&known.trail)?;
        let Some(board) = model.map(|model| decode(self.cube, &model)) else {
            return Ok(None);
        };
        // Other values of the inputs than ours may let it in.
        let is_allowed = self.examiner.allows(&board)?;
        self.is_settled &= !is_allowed;
        Ok((!is_allowed).then_some(board))
    }
}

impl Group<'_> {
    fn local(&self, literal: Lit) -> Lit {
        self.variables.partition_point(|&one| one <= literal.abs()) as Lit * literal.signum()
    }

    /// The clauses on inputs that some values of the auxiliary variables leave, shortest first.
    /// Nothing, if no values satisfy the group along with what is `known`.
    fn clauses_left(&mut self, known: &Propagator<'_>) -> Result<Option<Vec<Vec<Lit>>>> {
        let is_input = |literal: &Lit| self.is_input[index_of(*literal)];
        let inputs = (1..).zip(&self.variables).filter(|(_, one)| is_input(one));
        let assumed = inputs
            .filter_map(|(local, &input)| Some(if known.value(input)? { local } else { -local }));
        let Some(mut model) = self.solver.solve_assuming(&assumed.collect_vec())? else {
            return Ok(None);
        };
        model.sort_unstable();
        let holds = |&literal: &Lit| match is_input(&literal) {
            true => known.value(literal) == Some(true),
            false => model.binary_search(&self.local(literal).abs()).is_ok() == (literal > 0),
        };
        let open = self.clauses.iter().filter(|one| !one.iter().any(holds));
        let left = open.map(|clause| clause.iter().copied().filter(is_input).collect_vec());
        Ok(Some(left.sorted_by_key(Vec::len).collect()))
    }
}
