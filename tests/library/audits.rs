//! Users' formulas of every style: running them, auditing them, and finding their numbering.

use std::time::Duration;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use nqueens::{Board, Encoding, ErrorKind, Formula, Puzzle, Solver, Split, Square, UserFormula};
use varisat::{ExtendFormula, Lit};

use crate::common::mangle::rounds;
use crate::encodings::{STYLES, Written, log, order, ours, pairwise};
use crate::puzzles::{random_regions, reference, sorted_boards};

fn read(dimacs: &str, puzzle: &Puzzle) -> Result<UserFormula, nqueens::Error> {
    UserFormula::read(dimacs.as_bytes(), puzzle, None)
}

/// Whether the formula allows too much, and too little.
fn audit(dimacs: &str, puzzle: &Puzzle) -> [bool; 2] {
    // The limit only keeps a list that would never end from hanging the tests.
    let solver = Solver::new(puzzle.clone()).time_limit(Duration::from_secs(600));
    let formula = read(dimacs, puzzle).unwrap();
    [Solver::allows_too_much, Solver::allows_too_little]
        .map(|ask| ask(&solver, &formula).unwrap().is_some())
}

/// By trying each solution: those that are allowed, and whether any other model is left, without
/// and with the puzzle's constraints.
fn by_listing(formula: &Written, puzzle: &Puzzle, solutions: &[Board]) -> (Vec<Board>, [bool; 2]) {
    let convert = |literals: &[i32]| {
        literals
            .iter()
            .map(|&one| Lit::from_dimacs(one as isize))
            .collect_vec()
    };
    let (mut solver, size) = (varisat::Solver::new(), puzzle.size());
    let queen = |at: Square| formula.variables + 1 + (at.row() * size + at.column()) as i32;
    let squares = iproduct!(0..size, 0..size).map(|(row, column)| Square::new(row, column));
    let mut clauses = formula.clauses.clone();
    for (at, cell) in squares.clone().zip(&formula.cells) {
        clauses.extend(cell.iter().map(|&literal| vec![-queen(at), literal]));
        clauses.push(cell.iter().map(|one| -one).chain([queen(at)]).collect());
    }
    clauses
        .iter()
        .for_each(|clause| solver.add_clause(&convert(clause)));
    let mut allowed = Vec::new();
    for board in solutions {
        let sign = |at| if board.queens().contains(&at) { 1 } else { -1 };
        let placement = convert(&squares.clone().map(|at| queen(at) * sign(at)).collect_vec());
        solver.assume(&placement);
        allowed.extend(solver.solve().unwrap().then(|| board.clone()));
        solver.add_clause(&placement.iter().map(|&one| !one).collect_vec());
    }
    let blocked = puzzle.blocked().map(|at| -queen(at));
    let constraints = puzzle.queens().map(queen).chain(blocked).collect_vec();
    let has_others = [&[], &constraints[..]].map(|assumed| {
        solver.assume(&convert(assumed));
        solver.solve().unwrap()
    });
    (allowed, has_others)
}

fn mutate(formula: &mut Written, random: &mut Rng) {
    let (at, variables) = (random.usize(..formula.clauses.len()), formula.variables);
    let literal = |random: &mut Rng| random.i32(1..=variables) * [1, -1][random.usize(..2)];
    let cell = |random: &mut Rng| random.choice(&formula.cells).unwrap().clone();
    let place = random.usize(..formula.clauses[at].len());
    match random.u8(..9) {
        0 => formula
            .clauses
            .push((0..random.u8(1..=3)).map(|_| literal(random)).collect()),
        1 => {
            let both = [cell(random), cell(random)].concat();
            formula.clauses.push(both.iter().map(|one| -one).collect());
        }
        2 => formula.clauses[at][place] *= -1,
        3 => formula.clauses[at][place] = literal(random),
        4 => formula.clauses[at].push(literal(random)),
        5 if formula.clauses[at].len() > 1 => drop(formula.clauses[at].remove(place)),
        6 => formula.clauses.push(formula.clauses[at].clone()),
        _ => drop(formula.clauses.swap_remove(at)),
    }
}

/// A formula of any style for a small puzzle, which may state the puzzle's constraints or not.
fn random_case(random: &mut Rng) -> (Puzzle, Written) {
    let size = random.usize(4..=7);
    let mut formula = match STYLES.get(random.usize(..STYLES.len() + 7)) {
        Some(style) => style(size),
        None => ours(size, *random.choice(Encoding::ALL).unwrap()),
    };
    let mut puzzle = Puzzle::new(size);
    if random.u8(..8) == 0 {
        puzzle = puzzle.with_regions(random_regions(size, random)).unwrap();
        formula = Written {
            clauses: Vec::new(),
            ..pairwise(size)
        };
        let ours = Formula::new(&puzzle, *random.choice(Encoding::ALL).unwrap()).unwrap();
        formula.variables = ours.for_each_clause(|one| formula.clauses.push(one.to_vec())) as i32;
    }
    for _ in 0..random.usize(..6).saturating_sub(3) {
        let (at, is_stated) = (random.usize(..size * size), random.u8(..4) > 0);
        let (square, cell) = (Square::new(at / size, at % size), formula.cells[at].clone());
        let clauses = if random.bool() {
            puzzle = puzzle.with_queen(square).unwrap();
            cell.iter().map(|&literal| vec![literal]).collect()
        } else {
            puzzle = puzzle.with_blocked(square).unwrap();
            vec![cell.iter().map(|literal| -literal).collect()]
        };
        formula
            .clauses
            .extend(clauses.into_iter().filter(|_| is_stated));
    }
    (0..random.usize(..4)).for_each(|_| mutate(&mut formula, random));
    (puzzle, formula)
}

#[test]
fn audits_and_runs_of_mutated_formulas_agree_with_trying_each_solution() {
    let compare = |seed: u64| {
        let random = &mut Rng::with_seed(seed);
        let (puzzle, formula) = random_case(random);
        let (dimacs, solutions) = (formula.with_cells(), reference(&puzzle, false));
        let (allowed, [too_much, is_refused]) = by_listing(&formula, &puzzle, &solutions);
        let verdict = audit(&dimacs, &puzzle);
        assert_eq!(verdict, [too_much, allowed != solutions], "seed {seed}");

        let split = random
            .choice([Split::Auto, Split::Off, Split::Queens(2)])
            .unwrap();
        let solver = Solver::new(puzzle.clone()).formula(read(&dimacs, &puzzle).unwrap());
        let solver = solver.split(split).seed(seed).threads(1);
        match is_refused {
            true => assert_eq!(
                solver.count().unwrap_err().kind(),
                ErrorKind::SolverFailed,
                "seed {seed}"
            ),
            false => assert_eq!(sorted_boards(&solver), allowed, "seed {seed}"),
        }
        verdict
    };
    assert_eq!((0..rounds(300)).map(compare).unique().count(), 4);
}

#[test]
fn right_formulas_pass_where_their_solutions_are_far_too_many_to_list() {
    // The counter over the whole board is the one style that needs a list.
    let styles = STYLES
        .iter()
        .take(4)
        .chain(&STYLES[5..])
        .map(|style| style(18));
    for formula in styles.chain(Encoding::ALL.iter().map(|&encoding| ours(18, encoding))) {
        assert_eq!(audit(&formula.with_cells(), &Puzzle::new(18)), [false; 2]);
    }
}

#[test]
fn a_wrong_clause_is_named_as_it_was_written() {
    for mut formula in [ours(20, Encoding::Sequential), log(12), order(12)] {
        let puzzle = Puzzle::new(formula.size);
        let both = [&formula.cells[3][..], &formula.cells[formula.size + 7]].concat();
        let clause = both.iter().map(|literal| -literal).collect_vec();
        let named = format!("the clause `{} 0` rules out", clause.iter().join(" "));
        formula.clauses.push(clause);
        let formula = read(&formula.with_cells(), &puzzle).unwrap();
        let evidence = Solver::new(puzzle).allows_too_little(&formula);
        let evidence = evidence.unwrap().unwrap();
        assert!(evidence.to_string().starts_with(&named), "{evidence}");
        assert!(evidence.queens().contains(&Square::new(1, 7)));
    }
}

#[test]
fn the_solver_gets_the_clauses_of_a_log_encoding_and_no_others() {
    let (puzzle, written) = (Puzzle::new(6), log(6));
    let solver = Solver::new(puzzle.clone()).formula(read(&written.with_cells(), &puzzle).unwrap());
    let (count, stats) = solver.split(Split::Off).count_with_stats();
    assert_eq!(count.unwrap(), 4);
    assert_eq!(stats.counter(nqueens::Counter::Variables), Some(18));
    assert_eq!(
        stats.counter(nqueens::Counter::Clauses),
        Some(written.clauses.len() as u64)
    );
}

type Renumbering = fn(i32) -> i32;

/// New names for the variables of a board of size 8, with what the remark says of them.
const LAYOUTS: [(Renumbering, &str); 6] = [
    (|old| old + 1, "8*r + c + 2"),
    (|old| old + 64, "8*r + c + 65"),
    (|old| 2 * old - 1, "16*r + 2*c + 1"),
    (|old| old + 10 + 2 * ((old - 1) / 8), "10*r + c + 11"),
    (|old| old * old, "positive clauses"),
    (|old| old + 8, "8*r + c + 9"),
];

#[test]
fn a_numbering_is_found_and_a_bug_under_it_is_shown() {
    let puzzle = Puzzle::new(8);
    let formulas = [pairwise(8), ours(8, Encoding::Sequential)];
    for (formula, (name, remark)) in iproduct!(formulas, LAYOUTS) {
        let mut formula = formula.renamed(name);
        let found = read(&formula.bare(), &puzzle).unwrap();
        assert!(found.remarks()[0].contains(remark), "{:?}", found.remarks());
        assert_eq!(audit(&formula.bare(), &puzzle), [false; 2]);
        formula.clauses.push(vec![-name(1), -name(13)]);
        assert_eq!(audit(&formula.bare(), &puzzle), [false, true]);
    }
    let mut lacks_a_row = pairwise(8).renamed(LAYOUTS[3].0);
    lacks_a_row.clauses.remove(3);
    assert_eq!(audit(&lacks_a_row.bare(), &puzzle), [true, false]);
}

/// Each row is followed by a variable that is always false, and the first column's attacks need a
/// solver. So the numbering that is off by one fits better, as it does with some of PySAT's encodings.
#[test]
fn a_numbering_under_which_the_formula_is_right_beats_one_that_fits_better() {
    let (puzzle, mut formula) = (Puzzle::new(8), pairwise(8));
    let mut other_halves = Vec::new();
    for (either, clause) in (100..).zip(&mut formula.clauses[8..]) {
        if clause.iter().any(|literal| -literal % 8 == 1) {
            other_halves.push([&clause[..], &[-either]].concat());
            clause.push(either);
        }
    }
    formula.clauses.extend(other_halves);
    let mut formula = formula.renamed(|old| old + (old - 1) / 8);
    formula.clauses.extend((1..=8).map(|row| vec![-9 * row]));
    assert_eq!(audit(&formula.bare(), &puzzle), [false; 2]);
}

#[test]
fn a_formula_serves_only_the_puzzle_that_it_was_read_for() {
    let formula = read(&pairwise(6).bare(), &Puzzle::new(6)).unwrap();
    let other = Puzzle::new(6).with_queen(Square::new(0, 1)).unwrap();
    let refusal = Solver::new(other).formula(formula).count().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_formula_of_the_free_squares_alone_is_recognised() {
    let puzzle = Puzzle::new(9).with_queen(Square::new(2, 5)).unwrap();
    for &encoding in Encoding::ALL {
        let mut written = Written {
            clauses: Vec::new(),
            ..pairwise(9)
        };
        (Formula::new(&puzzle, encoding).unwrap())
            .for_each_clause(|one| written.clauses.push(one.to_vec()));
        let solver = Solver::new(puzzle.clone()).formula(read(&written.bare(), &puzzle).unwrap());
        assert_eq!(sorted_boards(&solver), reference(&puzzle, false));
    }
}

#[test]
fn a_numbering_that_cannot_be_told_gets_no_verdict() {
    let refusal =
        |formula: &Written, puzzle: &Puzzle| read(&formula.bare(), puzzle).unwrap_err().to_string();
    let mixed_columns = |old: i32| (old - 1) / 8 * 8 + (old - 1) % 8 * 3 % 8 + 1;
    let mut mixed = pairwise(8).renamed(mixed_columns);
    mixed.clauses.iter_mut().for_each(|clause| clause.sort());
    // Two neighbouring columns have changed places, which spoils only a few attacks.
    let swapped = |old: i32| old + [0, 0, 0, 1, -1, 0, 0, 0][old as usize % 8];
    let mut nearly = pairwise(8).renamed(|old| swapped(old) + 100);
    nearly.clauses.iter_mut().for_each(|clause| clause.sort());
    for formula in [log(8), order(8), mixed, nearly] {
        assert!(refusal(&formula, &Puzzle::new(8)).contains("`c cell LITERAL"));
    }
    assert!(refusal(&pairwise(8), &Puzzle::new(6)).contains("for size 8, not 6"));
    assert!(refusal(&pairwise(8), &Puzzle::new(9)).contains("for size 8, not 9"));

    // Rows and columns differ here. That matters only if the formula treats them differently too.
    let puzzle = Puzzle::new(8).with_queen(Square::new(0, 1)).unwrap();
    let with_unit = |literal: i32, offset: i32| {
        let mut formula = pairwise(8);
        formula.clauses.push(vec![literal]);
        formula.renamed(|old| old + offset)
    };
    for formula in [pairwise(8).renamed(|old| old + 5), with_unit(2, 5)] {
        let solver = Solver::new(puzzle.clone()).formula(read(&formula.bare(), &puzzle).unwrap());
        assert_eq!(solver.count().unwrap(), 8);
    }
    // 58 is the fixed queen if the rows count from the bottom, and 7 if the columns do from the right.
    for (literal, offset) in [(9, 0), (9, 5), (-20, 5), (58, 0), (7, 0)] {
        assert!(refusal(&with_unit(literal, offset), &puzzle).contains("which way round"));
    }
}
