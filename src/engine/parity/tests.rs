//! Checks the kernels against each other, and the search against plain backtracking.

use super::numbering::Set;
use super::*;

fn agrees_with_the_portable_kernel(other: impl Fn(&Part, &Stop) -> Result<u128>) {
    for numbering in (0..=15).map(|size| Numbering::new(size, true)) {
        for part in (0..numbering.parts).map(|part| numbering.part(part)) {
            let expected = count(pulp::Scalar, &part, &Stop::default()).unwrap();
            assert_eq!(other(&part, &Stop::default()).unwrap(), expected);
        }
    }
}

#[test]
fn the_fastest_kernel_agrees_with_the_portable_one() {
    agrees_with_the_portable_kernel(count_fastest);
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs a processor with AVX2"]
fn the_avx2_kernel_agrees_with_the_portable_one() {
    let kernel = kernel::x86::Avx2::try_new().expect("this processor has no AVX2");
    agrees_with_the_portable_kernel(|part, stop| count(kernel, part, stop));
}

/// Tallies by their columns the ways to put a queen on one of the `squares` of each row.
fn backtrack(squares: &[(usize, u64)], [columns, sums, differences]: [u64; 3], tally: &mut [u32]) {
    let [(row, allowed), below @ ..] = squares else {
        return tally[columns as usize] += 1;
    };
    let mut free = allowed & !(columns | (sums >> row) | (differences >> (32 - row)));
    while free != 0 {
        let queen = 1 << free.trailing_zeros();
        free ^= queen;
        let differences = differences | (queen << (32 - row));
        let used = [columns | queen, sums | (queen << row), differences];
        backtrack(below, used, tally);
    }
}

#[test]
#[ignore = "takes some seconds"]
fn single_sets_of_rows_on_large_boards_match_backtracking() {
    // The even and the odd rows of the white queens.
    let samples = [
        [0xa65_u32, 0x4d2],
        [0x9b6, 0x5a9],
        [0x6c9, 0xb34],
        [0x4a9, 0x952],
    ];
    for (size, halves) in [23, 23, 24, 24].into_iter().zip(samples) {
        let [white, black] = [0, 1].map(|colour| {
            let rows =
                (0..size).filter(|row| (halves[row % 2] >> (row / 2)) as usize & 1 != colour);
            let squares = |row| (row, (0x5555_5555_u64 << ((row + colour) % 2)) % (1 << size));
            let mut tally = vec![0; 1 << size];
            backtrack(&Vec::from_iter(rows.map(squares)), [0; 3], &mut tally);
            tally
        });
        let terms = white.iter().zip(black.iter().rev());
        let expected: u128 = terms.map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();

        let set = |lines| Set { lines, weight: 1 };
        let columns = [0, 1].map(|odd| {
            let all = 0_u32..1 << ((size + 1 - odd) / 2);
            all.filter(|lines| lines.count_ones() == halves[odd].count_ones())
                .map(set)
                .collect()
        });
        let rows = halves.map(|lines| vec![set(lines)]);
        let part = Part {
            size,
            rows,
            columns,
        };
        let found = count_fastest(&part, &Stop::default());
        assert!(expected > 0);
        assert_eq!(found.unwrap(), expected, "{halves:x?}");
    }
}
