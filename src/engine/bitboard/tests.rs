//! Checks the counter against published counts, and its kernels against plain backtracking.

use std::cell::Cell;

use itertools::iproduct;

use super::numbering::Prefix;
use super::*;
use crate::support::random::Random;

/// OEIS A000170.
const SOLUTIONS: [u128; 12] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680];

/// OEIS A002562, after the empty board.
const CLASSES: [u128; 14] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233];

const NARROW: &[(usize, u32)] = &[(13, 0), (17, 10), (18, 11)];
const WIDE: &[(usize, u32)] = &[(19, 12), (27, 36), (32, 46)];

fn part(numbering: &Numbering, index: u64) -> u128 {
    count_fastest(numbering, index, &|| false).unwrap()
}

fn parts(numbering: &Numbering) -> impl Iterator<Item = u128> {
    (0..numbering.parts()).map(|index| part(numbering, index))
}

/// Counts the ways to fill the `empty` rows, with no masks.
fn backtrack(size: usize, queens: &mut Vec<(usize, usize)>, empty: &[usize]) -> u128 {
    let Some((&row, below)) = empty.split_first() else {
        return 1;
    };
    let mut total = 0;
    for column in 0..size {
        if (queens.iter()).all(|&(r, c)| c != column && r.abs_diff(row) != c.abs_diff(column)) {
            queens.push((row, column));
            total += backtrack(size, queens, below);
            queens.pop();
        }
    }
    total
}

/// Counts the solutions that extend `start` by backtracking from its queens alone.
fn completions(size: usize, start: &Prefix) -> u128 {
    let empty: Vec<usize> = start.open_rows().collect();
    let mut queens = Vec::new();
    for row in (0..size).filter(|row| !empty.contains(row)) {
        let column = usize::from(start.columns[row]);
        let spares = |&(r, c): &(usize, usize)| c != column && row - r != c.abs_diff(column);
        assert!(queens.iter().all(spares));
        queens.push((row, column));
    }
    backtrack(size, &mut queens, &empty)
}

/// Checks some parts of each size, which is halved so often.
fn matches_backtracking(kernel: impl Kernel, sizes: &[(usize, u32)]) {
    let mut random = Random::new(1);
    for &(size, halvings) in sizes {
        let mut numbering = Numbering::new(size, true, false, 1);
        numbering.halvings = halvings;
        let mut solutions = 0;
        for _ in 0..4 {
            let index = random.below(numbering.parts());
            let expected = numbering.count(index, &|| false, |_, starts| {
                Some(starts.iter().map(|start| completions(size, start)).sum())
            });
            assert_eq!(count_part(&numbering, index, kernel, &|| false), expected);
            solutions += expected.unwrap();
        }
        assert!(solutions > 0, "size {size} tested only dead ends");
    }
}

#[test]
fn the_portable_kernel_matches_backtracking() {
    matches_backtracking(pulp::Scalar, &[NARROW, WIDE].concat());
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs a processor with AVX2"]
fn the_avx2_kernels_match_backtracking() {
    let simd = pulp::x86::V3::try_new().expect("this processor has no AVX2");
    matches_backtracking(avx2::Avx2::<16>(simd), NARROW);
    matches_backtracking(avx2::Avx2::<32>(simd), WIDE);
}

#[test]
fn any_split_counts_the_published_solutions_and_classes() {
    for (size, symmetry, unique) in iproduct!(0..SOLUTIONS.len(), [true, false], [true, false]) {
        let expected = if unique {
            CLASSES[size]
        } else {
            SOLUTIONS[size]
        };
        let mut numbering = Numbering::new(size, symmetry, unique, 1);
        assert_eq!(parts(&numbering).sum::<u128>(), expected, "size {size}");
        for halvings in [0, 1, 3].into_iter().filter(|_| size < 10) {
            (numbering.hands, numbering.halvings) = (3, halvings);
            assert_eq!(parts(&numbering).sum::<u128>(), expected, "size {size}");
        }
    }
}

#[test]
fn counts_classes_on_boards_with_quarter_turn_solutions() {
    for size in [12, 13] {
        let numbering = Numbering::new(size, true, true, 1);
        assert_eq!(parts(&numbering).sum::<u128>(), CLASSES[size]);
    }
}

#[test]
fn a_deep_part_is_the_sum_of_its_halves() {
    let mut numbering = Numbering::new(19, true, false, 1);
    let mut count = |halvings, low_bits: u64| {
        numbering.halvings = halvings;
        part(&numbering, ((numbering.hands / 2) << halvings) | low_bits)
    };
    let whole = count(9, 77);
    assert!(whole > 0);
    assert_eq!(whole, count(10, 77) + count(10, 77 | (1 << 9)));
}

/// If this fails, stored checkpoints would be misread: see `numbering`.
#[test]
fn the_numbering_of_parts_is_pinned() {
    assert_eq!(numbering::NAME, "border-halving-1");
    // Size, symmetry, unique, least parts; then parts, an index, and its count.
    let pins = [
        ((12, true, false, 64), (64, 27, 352)),
        ((12, false, true, 256), (256, 108, 5)),
        ((16, true, false, 32_768), (51_296, 21_984, 168)),
        ((16, false, false, 512_000), (814_016, 348_864, 3)),
        ((19, true, true, 512_000), (951_296, 407_697, 402)),
        (
            (27, true, false, 256),
            (647_667_646_464, 277_571_848_482, 166_688),
        ),
    ];
    for ((size, symmetry, unique, min_parts), (parts, index, count)) in pins {
        let numbering = Numbering::new(size, symmetry, unique, min_parts);
        assert_eq!((numbering.parts(), part(&numbering, index)), (parts, count));
    }
}

#[test]
fn makes_as_many_parts_as_are_asked_for_within_limits() {
    for min_parts in [256, 512 * 64] {
        let parts = Numbering::new(16, true, false, min_parts).parts();
        assert!((min_parts..2 * min_parts).contains(&parts));
    }
    for (size, min_parts) in iproduct!([0, 1, 2, 3, 4, 16, MAX_SIZE], [0, u64::MAX]) {
        let parts = Numbering::new(size, false, false, min_parts).parts();
        assert!((1..=1 << 48).contains(&parts));
    }
}

#[test]
fn most_parts_of_a_fine_split_hold_solutions() {
    let numbering = Numbering::new(12, true, false, u64::MAX);
    assert!(parts(&numbering).filter(|&count| count > 0).count() as u64 > numbering.parts() / 2);
}

#[test]
fn an_index_past_the_last_part_counts_nothing() {
    let numbering = Numbering::new(10, true, false, 4);
    assert_eq!(part(&numbering, numbering.parts()), 0);
    assert_eq!(part(&numbering, u64::MAX), 0);
}

#[test]
fn stops_in_the_middle_of_a_long_part() {
    // Without symmetry, `unique` takes the path that looks at whole solutions.
    for unique in [false, true] {
        let mut numbering = Numbering::new(22, false, unique, 1);
        numbering.halvings = 0;
        let polls = Cell::new(0);
        let should_stop = || polls.replace(polls.get() + 1) == 1;
        assert_eq!(count_fastest(&numbering, 0, &should_stop), None);
    }
}
