//! Counts against the On-Line Encyclopedia of Integer Sequences (OEIS Foundation, CC BY-SA 4.0).

use itertools::{Itertools, iproduct};
use nqueens::{Engine, Puzzle, Solver, Square, Variant};

const A000170: [u128; 15] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596,
];
const A002562: [u128; 14] = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];
const A051906: [u128; 13] = [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524];
const A051223: [u128; 13] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876];
const A051224: [u128; 13] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6, 22, 239];

#[track_caller]
fn assert_counts(first_size: usize, terms: &[u128], solver: impl Fn(Puzzle) -> Solver) {
    let sizes = first_size..first_size + terms.len();
    let counts = sizes.map(|size| solver(Puzzle::new(size)).count().unwrap());
    assert_eq!(counts.collect_vec(), terms);
}

#[test]
fn varisat_counts_all_solutions_and_their_classes() {
    assert_counts(0, &A000170[..=12], Solver::new);
    assert_counts(1, &A002562[..12], |puzzle| Solver::new(puzzle).unique(true));
}

#[test]
fn the_fast_engines_count_further() {
    for (engine, symmetry) in iproduct!([Engine::Dpll, Engine::Bitboard], [true, false]) {
        let solver = |puzzle| Solver::new(puzzle).engine(engine).symmetry(symmetry);
        assert_counts(0, &A000170[..=13 + usize::from(symmetry)], solver);
        assert_counts(1, &A002562[..13], |puzzle| solver(puzzle).unique(true));
    }
}

#[test]
fn variants_have_their_published_counts() {
    for engine in [Engine::Sat, Engine::Dpll] {
        let of = |variant| {
            move |puzzle: Puzzle| Solver::new(puzzle.with_variant(variant)).engine(engine)
        };
        assert_counts(1, &A051906, of(Variant::Toroidal));
        assert_counts(1, &A051223, of(Variant::Superqueens));
        assert_counts(1, &A051224, |puzzle| {
            of(Variant::Superqueens)(puzzle).unique(true)
        });
    }
}

#[test]
fn counts_by_the_first_queen_are_a059963() {
    let rows: [&[u128]; 3] = [
        &[4, 8, 16, 18, 18, 16, 8, 4],
        &[28, 30, 47, 44, 54, 44, 47, 30, 28],
        &[64, 48, 65, 93, 92, 92, 93, 65, 48, 64],
    ];
    for row in rows {
        let puzzle = |column| Puzzle::new(row.len()).with_queen(Square::new(0, column));
        let counts = (0..row.len()).map(|column| Solver::new(puzzle(column).unwrap()).count());
        assert_eq!(counts.flatten().collect_vec(), row);
    }
}

#[test]
fn the_first_sorted_boards_are_a141843() {
    let rows: [&[usize]; 4] = [
        &[2, 4, 1, 3],
        &[1, 5, 8, 6, 3, 7, 2, 4],
        &[1, 3, 6, 8, 10, 5, 9, 2, 4, 7],
        &[1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4],
    ];
    for row in rows {
        let solver = Solver::new(Puzzle::new(row.len())).sorted(true);
        let first = solver.solutions().unwrap().next().unwrap().unwrap();
        assert_eq!(first.columns().map(|column| column + 1).collect_vec(), row);
    }
}
