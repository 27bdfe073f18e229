//! Checks the counter against published counts, and its kernels against plain backtracking.

use std::cell::Cell;

use super::interior::Prefix;
use super::*;
use crate::support::random::Random;

/// OEIS A000170.
const SOLUTIONS: [u128; 12] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680];

/// OEIS A002562, after the empty board.
const CLASSES: [u128; 14] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233];

/// Every kernel that this processor can run.
fn kernels() -> [Kernel; 2] {
    [portable::advance, fastest_kernel()]
}

fn part(counter: &PartCounter, index: u64) -> u128 {
    counter.count_part(index, &|| false).unwrap()
}

fn parts(counter: &PartCounter) -> Vec<u128> {
    (0..counter.parts())
        .map(|index| part(counter, index))
        .collect()
}

fn total(counter: &PartCounter) -> u128 {
    parts(counter).iter().sum()
}

/// Counts the ways to fill the `empty` rows, with no masks.
fn backtrack(size: usize, queens: &mut Vec<(usize, usize)>, empty: &[usize]) -> u128 {
    let Some((&row, below)) = empty.split_first() else {
        return 1;
    };
    let mut total = 0;
    for column in 0..size {
        if queens
            .iter()
            .all(|&(r, c)| c != column && r.abs_diff(row) != c.abs_diff(column))
        {
            queens.push((row, column));
            total += backtrack(size, queens, below);
            queens.pop();
        }
    }
    total
}

/// Counts the solutions that extend `start` by backtracking from its queens alone.
fn completions(size: usize, border: Border, start: &Prefix) -> u128 {
    let mut queens = border.queens(size).to_vec();
    let inner: Vec<usize> = (0..size)
        .filter(|&row| queens.iter().all(|queen| queen.0 != row))
        .collect();
    let (filled, empty) = inner.split_at(start.depth);
    for &row in filled {
        let column = usize::from(start.columns[row]);
        assert!(
            queens
                .iter()
                .all(|&(r, c)| c != column && r.abs_diff(row) != c.abs_diff(column))
        );
        queens.push((row, column));
    }
    backtrack(size, &mut queens, empty)
}

#[test]
fn counts_the_published_solutions_and_classes() {
    for (size, (&solutions, &classes)) in SOLUTIONS.iter().zip(&CLASSES).enumerate() {
        for (symmetry, kernel) in [true, false]
            .into_iter()
            .flat_map(|on| kernels().map(|k| (on, k)))
        {
            let count = |unique| {
                total(&PartCounter {
                    kernel,
                    ..PartCounter::new(size, symmetry, unique, 1)
                })
            };
            assert_eq!(
                (count(false), count(true)),
                (solutions, classes),
                "size {size}, {symmetry}"
            );
        }
    }
}

#[test]
fn counts_classes_on_boards_with_quarter_turn_solutions() {
    for size in [12, 13] {
        assert_eq!(total(&PartCounter::new(size, true, true, 1)), CLASSES[size]);
    }
}

#[test]
fn any_split_gives_the_same_total_and_the_kernels_agree_on_each_part() {
    for size in [0, 1, 3, 4, 5, 8, 9] {
        for (symmetry, unique) in [(true, false), (true, true), (false, false), (false, true)] {
            for halvings in [0, 1, 3] {
                let [portable, fastest] = kernels().map(|kernel| {
                    let split = Numbering { hands: 3, halvings };
                    parts(&PartCounter {
                        kernel,
                        split,
                        ..PartCounter::new(size, symmetry, unique, 1)
                    })
                });
                assert_eq!(portable, fastest);
                let expected = if unique {
                    CLASSES[size]
                } else {
                    SOLUTIONS[size]
                };
                assert_eq!(portable.iter().sum::<u128>(), expected);
            }
        }
    }
}

#[test]
fn a_deep_part_is_the_sum_of_its_halves() {
    let mut counter = PartCounter::new(19, true, false, 1);
    let hands = counter.borders.len() as u64;
    let mut count = |halvings, low_bits: u64| {
        counter.split = Numbering { hands, halvings };
        part(&counter, ((hands / 2) << halvings) | low_bits)
    };
    let whole = count(9, 77);
    assert!(whole > 0);
    assert_eq!(whole, count(10, 77) + count(10, 77 | (1 << 9)));
}

#[test]
fn kernels_match_backtracking_deep_in_wide_boards() {
    let mut random = Random::new(1);
    for (size, halvings) in [(19, 12), (27, 36), (32, 52)] {
        let borders = PartCounter::new(size, true, false, 1).borders;
        let split = Numbering { hands: 1, halvings };
        let mut solutions = 0;
        for _ in 0..4 {
            let border = borders[random.below(borders.len() as u64) as usize];
            let interior = Interior::new(size, border);
            let starts = split.starts_of(random.below(split.parts()), &interior);
            let expected = starts
                .iter()
                .map(|start| completions(size, border, start))
                .sum();
            for kernel in kernels() {
                let count = BatchSearch::new(size, kernel, &|| false).count(&interior, &starts);
                assert_eq!(count, Some(expected), "size {size}");
            }
            solutions += expected;
        }
        assert!(solutions > 0, "size {size} tested only dead ends");
    }
}

/// If this fails, stored checkpoints would be misread: see `SPLIT_NAME`.
#[test]
fn the_numbering_of_parts_is_pinned() {
    assert_eq!(SPLIT_NAME, "border-halving-1");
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
        let mut counter = PartCounter::new(size, symmetry, unique, min_parts);
        for kernel in kernels() {
            counter.kernel = kernel;
            assert_eq!(
                (counter.parts(), part(&counter, index)),
                (parts, count),
                "size {size}"
            );
        }
    }
}

#[test]
fn makes_as_many_parts_as_are_asked_for_within_limits() {
    for min_parts in [256, 512 * 64] {
        let parts = PartCounter::new(16, true, false, min_parts).parts();
        assert!((min_parts..2 * min_parts).contains(&parts));
    }
    for size in 0..=MAX_SIZE {
        for (borders, min_parts) in [(0, 0), (1, u64::MAX), (99_999, u64::MAX)] {
            let parts = Numbering::new(size, false, borders, min_parts).parts();
            assert!((1..=1 << 48).contains(&parts));
        }
    }
}

#[test]
fn most_parts_of_a_fine_split_hold_solutions() {
    let counts = parts(&PartCounter::new(12, true, false, u64::MAX));
    assert!(counts.iter().filter(|&&count| count > 0).count() > counts.len() / 2);
}

#[test]
fn an_index_past_the_last_part_counts_nothing() {
    let counter = PartCounter::new(10, true, false, 4);
    assert_eq!(part(&counter, counter.parts()), 0);
    assert_eq!(part(&counter, u64::MAX), 0);
}

#[test]
fn stops_in_the_middle_of_a_long_part() {
    // Without symmetry, `unique` takes the path that looks at whole solutions.
    for unique in [false, true] {
        let mut counter = PartCounter::new(22, false, unique, 1);
        counter.split.halvings = 0;
        let polls = Cell::new(0);
        assert_eq!(
            counter.count_part(0, &|| polls.replace(polls.get() + 1) == 1),
            None
        );
    }
}
