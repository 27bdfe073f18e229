use std::cell::Cell;
use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::*;
use crate::puzzle::Diagonal;

fn solve(size: usize, seed: u64) -> Option<Vec<u32>> {
    place_queens(&Puzzle::new(size), seed, &|| Ok(())).unwrap()
}

fn assert_solves(size: usize, seed: u64) {
    let columns = solve(size, seed).expect("a solution");
    assert!(columns.iter().copied().sorted().eq(0..size as u32));
    for slope in [-1, 1] {
        let diagonal = |(row, &column): (i64, _)| i64::from(column) + slope * row;
        assert!(
            (0..).zip(&columns).map(diagonal).all_unique(),
            "{size}, {seed}"
        );
    }
}

#[test]
fn solves_small_boards_with_any_seed() {
    for size in [0, 1].into_iter().chain(4..=20) {
        (0..50).for_each(|seed| assert_solves(size, seed));
    }
}

#[test]
fn solves_boards_around_the_sizes_of_a_run_and_of_the_pool() {
    for size in [RUN_LENGTH, POOL_SIZE, 10 * POOL_SIZE] {
        (size - 1..=size + 1).for_each(|size| assert_solves(size, 1));
    }
}

#[test]
fn gives_up_where_there_is_no_solution() {
    assert_eq!((solve(2, 1), solve(3, 1)), (None, None));
}

#[test]
fn completes_boards_round_fixed_queens_and_forbidden_squares() {
    let mut random = Random::new(1);
    for (size, fixed_in_ten) in iproduct!([8, 200, 2 * POOL_SIZE], [0, 1, 5, 10]) {
        let planted = Board::new(solve(size, 7).unwrap());
        let mut puzzle = Puzzle::new(size);
        for queen in planted.queens() {
            let other = Square::new(queen.row, pick(&mut random, size));
            if pick(&mut random, 10) < fixed_in_ten {
                puzzle = puzzle.with_queen(queen).unwrap();
            } else if other != queen {
                puzzle = puzzle.with_blocked(other).unwrap();
            }
        }
        let used: HashSet<usize> = planted.queens().map(|at| at.row + at.column).collect();
        for sum in (0..2 * size - 1).filter(|sum| sum % 10 == 0 && !used.contains(sum)) {
            puzzle = puzzle.with_excluded(Diagonal::Sum(sum)).unwrap();
        }
        let columns = place_queens(&puzzle, 1, &|| Ok(())).unwrap();
        assert_eq!(puzzle.check(&Board::new(columns.unwrap())), Ok(()));
    }
}

#[test]
fn gives_up_on_fixed_queens_that_allow_no_solution() {
    for second in [(0, 5), (5, 0), (5, 5), (1, 2)] {
        let corner = Puzzle::new(8).with_queen(Square::new(0, 0)).unwrap();
        let puzzle = corner.with_queen(Square::new(second.0, second.1)).unwrap();
        assert_eq!(place_queens(&puzzle, 1, &|| Ok(())).unwrap(), None);
    }
}

#[test]
fn the_seed_decides_the_solution() {
    assert_eq!(solve(100, 1), solve(100, 1));
    assert_ne!(solve(100, 1), solve(100, 2));
}

#[test]
fn stops_at_whichever_poll_says_so() {
    let size = 4 * STEPS_BETWEEN_POLLS;
    let polls = Cell::new(0);
    let stop_at = |last| {
        polls.set(0);
        place_queens(
            &Puzzle::new(size),
            1,
            &|| match polls.replace(polls.get() + 1) == last {
                true => Err(Error::failed("stopped")),
                false => Ok(()),
            },
        )
    };
    assert!(stop_at(usize::MAX).unwrap().is_some() && polls.get() >= 4);
    assert!((0..polls.get()).all(|last| stop_at(last).is_err()));
}
