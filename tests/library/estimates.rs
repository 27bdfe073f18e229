//! Estimates, samples and counts by square. Published terms are from the OEIS (CC BY-SA 4.0).

use fastrand::Rng;
use itertools::Itertools;
use nqueens::{Diagonal, Engine, Puzzle, Sampling, Solver, Square, Variant};

use crate::puzzles::random_regions;

fn constrained(kind: u64, random: &mut Rng) -> Puzzle {
    let size = [12, 12, 12, 13, 13, 9][kind as usize];
    let mut square = || Square::new(random.usize(..size), random.usize(..size));
    let puzzle = Puzzle::new(size).with_blocked(square()).unwrap();
    match kind {
        0 => puzzle.with_queen(square()),
        1 => (0..25).try_fold(puzzle, |puzzle, _| puzzle.with_blocked(square())),
        2 => (0..3).try_fold(puzzle, |puzzle, _| {
            puzzle.with_excluded(Diagonal::Sum(2 * square().row()))
        }),
        3 => Ok(puzzle.with_variant(Variant::Toroidal)),
        4 => Ok(puzzle.with_variant(Variant::Superqueens)),
        _ => puzzle.with_regions(random_regions(size, random)),
    }
    .unwrap()
}

#[test]
fn the_margin_covers_the_exact_count_and_is_as_small_as_was_asked() {
    let mut random = Rng::with_seed(1);
    let puzzles = (0..).map(|seed| (seed, constrained(seed % 6, &mut random)));
    let counted = puzzles.map(|(seed, puzzle)| {
        let solver = Solver::new(puzzle).engine(Engine::Dpll).threads(1);
        (
            solver.count().unwrap() as f64,
            solver.seed(seed).precision(0.1),
        )
    });
    // Unlike `estimate`, this never turns to counting.
    let estimates = counted.filter(|(count, _)| *count > 0.0).take(200);
    let covered = estimates.filter(|(count, solver)| {
        let (estimate, _) = solver.estimate_by_square().unwrap();
        assert!(
            estimate.count_margin() <= 0.1 * estimate.count(),
            "{estimate:?}"
        );
        (estimate.count() - count).abs() <= estimate.count_margin()
    });
    assert!((180..200).contains(&covered.count()));
}

#[test]
fn estimates_agree_with_the_last_published_terms() {
    for (variant, size, unique, published) in [
        (Variant::Standard, 27, false, 234_907_967_154_122_528.0), // A000170
        (Variant::Standard, 27, true, 29_363_495_934_315_694.0),   // A002562
        (Variant::Toroidal, 31, false, 13_404_947_681_712.0),      // A051906
        (Variant::Superqueens, 26, false, 286_022_102_245_804.0),  // A051223
    ] {
        let solver = Solver::new(Puzzle::new(size).with_variant(variant)).engine(Engine::Dpll);
        // On a torus few dives meet a solution.
        let precision = if variant == Variant::Toroidal {
            0.3
        } else {
            0.05
        };
        let estimate = solver
            .unique(unique)
            .precision(precision)
            .estimate()
            .unwrap();
        assert!(
            (estimate.count() / published - 1.0_f64).abs() < 1.5 * precision,
            "{variant}: {estimate:?}"
        );
    }
}

#[test]
fn an_estimate_depends_on_its_seed_and_not_on_the_threads() {
    let solver = Solver::new(Puzzle::new(40)).precision(0.1);
    let log = |seed, threads| {
        solver
            .clone()
            .seed(seed)
            .threads(threads)
            .estimate()
            .unwrap()
            .log_count()
    };
    assert_eq!(log(1, 1), log(1, 3));
    assert_ne!(log(1, 1), log(2, 1));
}

#[test]
fn the_top_row_is_a059963_and_estimated_shares_are_near_the_true_ones() {
    let solver = Solver::new(Puzzle::new(11)).engine(Engine::Dpll);
    let counts = solver.count_by_square().unwrap();
    assert_eq!(
        counts[0],
        [96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96]
    );
    let (_, shares) = solver.precision(0.01).estimate_by_square().unwrap();
    for (&count, share) in counts.concat().iter().zip_eq(shares.concat()) {
        assert!(
            (share - count as f64 / 2_680.0).abs() < 0.015,
            "{count}: {share}"
        );
    }
}

#[test]
fn a_sample_is_exact_where_that_is_cheap_and_its_boards_are_solutions() {
    let torus = |size| Puzzle::new(size).with_variant(Variant::Toroidal);
    let fixed = Puzzle::new(30).with_queen(Square::new(3, 4)).unwrap();
    for (puzzle, is_exact) in [(Puzzle::new(0), true), (torus(11), true), (fixed, false)] {
        let sample = |threads| {
            Solver::new(puzzle.clone())
                .threads(threads)
                .sample(20, Sampling::Auto)
                .unwrap()
        };
        let (one, three) = (sample(1), sample(3));
        assert_eq!(
            (one.boards().len(), one.effective_pool().is_none()),
            (20, is_exact)
        );
        assert!(one.boards() == three.boards() && (is_exact || one.boards().iter().all_unique()));
        one.boards()
            .iter()
            .for_each(|board| puzzle.check(board).unwrap());
    }
    for &method in Sampling::ALL {
        assert_eq!(
            Solver::new(torus(8)).sample(5, method).unwrap().boards(),
            []
        );
    }
}
