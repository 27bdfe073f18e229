//! The engine that finds one solution by random swaps.

use std::collections::HashSet;
use std::time::Duration;

use itertools::iproduct;
use nqueens::{Board, Diagonal, Engine, Error, ErrorKind, Puzzle, Solver, Square};

fn solve(puzzle: &Puzzle, seed: u64) -> Result<Board, Error> {
    let solver = Solver::new(puzzle.clone()).engine(Engine::LocalSearch);
    Ok(solver.seed(seed).solve()?.expect("it never says none"))
}

fn assert_solves(puzzle: &Puzzle, seed: u64) {
    assert_eq!(puzzle.check(&solve(puzzle, seed).unwrap()), Ok(()));
}

#[test]
fn it_solves_small_boards_with_any_seed() {
    for (size, seed) in iproduct!([0, 1].into_iter().chain(4..=20), 0..50) {
        assert_solves(&Puzzle::new(size), seed);
    }
}

#[test]
fn it_solves_boards_around_the_sizes_of_a_run_and_of_the_pool() {
    for size in [32, 4_096, 40_960] {
        (size - 1..=size + 1).for_each(|size| assert_solves(&Puzzle::new(size), 1));
    }
}

#[test]
fn it_completes_boards_round_fixed_queens_and_forbidden_squares() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, fixed_in_ten) in iproduct!([8, 200, 8_192], [0, 1, 5, 10]) {
        let mut puzzle = Puzzle::new(size);
        let planted = solve(&puzzle, 7).unwrap();
        for queen in planted.queens() {
            let other = Square::new(queen.row(), random.usize(..size));
            if random.usize(..10) < fixed_in_ten {
                puzzle = puzzle.with_queen(queen).unwrap();
            } else if other != queen {
                puzzle = puzzle.with_blocked(other).unwrap();
            }
        }
        let used: HashSet<usize> = planted.queens().map(|at| at.row() + at.column()).collect();
        for sum in (0..2 * size - 1).filter(|sum| sum % 10 == 0 && !used.contains(sum)) {
            puzzle = puzzle.with_excluded(Diagonal::Sum(sum)).unwrap();
        }
        assert_solves(&puzzle, 1);
    }
}

#[test]
fn it_gives_up_and_never_claims_that_there_is_no_solution() {
    let corner = Puzzle::new(8).with_queen(Square::new(0, 0)).unwrap();
    let hopeless = [(0, 5), (5, 0), (5, 5), (1, 2)]
        .map(|(row, column)| corner.clone().with_queen(Square::new(row, column)).unwrap());
    for puzzle in hopeless.into_iter().chain([2, 3].map(Puzzle::new)) {
        let failure = solve(&puzzle, 1).unwrap_err();
        assert_eq!(failure.kind(), ErrorKind::SolverFailed);
    }
}

#[test]
fn the_seed_decides_the_solution() {
    let board = |seed| solve(&Puzzle::new(100), seed).unwrap();
    assert_eq!(board(1), board(1));
    assert_ne!(board(1), board(2));
}

#[test]
fn it_stops_at_the_time_limit() {
    let solver = Solver::new(Puzzle::new(100_000_000)).engine(Engine::LocalSearch);
    let stopped = solver.time_limit(Duration::from_millis(50)).solve();
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::TimedOut);
}
