//! The `parity` engine: its counts, and the numbering of its parts.

use std::fs;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use nqueens::{Engine, ErrorKind, Puzzle, Shard, Solver};
use tempfile::NamedTempFile;

/// OEIS A000170 (OEIS Foundation, CC BY-SA 4.0), from size 0.
#[rustfmt::skip]
const SOLUTIONS: [u128; 21] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104, 666_090_624, 4_968_057_848, 39_029_188_884,
];

fn parity(size: usize) -> Solver {
    Solver::new(Puzzle::new(size)).engine(Engine::Parity)
}

fn shard_counts(solver: &Solver, count: u64) -> Vec<u128> {
    let shard = |index| solver.clone().shard(Shard::new(index, count).unwrap());
    Vec::from_iter((0..count).map(|index| shard(index).count().unwrap()))
}

#[test]
fn every_size_to_17_has_its_published_count() {
    let counts = (0..=17).map(|size| parity(size).count().unwrap());
    assert_eq!(counts.collect_vec(), SOLUTIONS[..=17]);
}

#[test]
#[ignore = "takes half a minute"]
fn the_sizes_18_to_20_have_their_published_counts() {
    let counts = (18..=20).map(|size| parity(size).count().unwrap());
    assert_eq!(counts.collect_vec(), SOLUTIONS[18..]);
}

#[test]
fn shards_add_up_with_and_without_symmetry() {
    for (size, count, symmetry) in iproduct!(0..=14, [3, 40], [true, false]) {
        let counts = shard_counts(&parity(size).symmetry(symmetry), count);
        assert_eq!(counts.iter().sum::<u128>(), SOLUTIONS[size], "size {size}");
    }
}

/// Stored shards and checkpoints rely on this. A new numbering needs a new name beside the old one.
#[test]
fn the_numbering_never_changes() {
    let line = |(size, symmetry)| {
        let solver = parity(size).symmetry(symmetry);
        let counts = (size <= 15).then(|| shard_counts(&solver, 3));
        format!("{} {counts:?}\n", solver.job_name().unwrap())
    };
    let jobs = (14..=28).map(|size| (size, true)).chain([(14, false)]);
    let lines: String = jobs.map(line).collect();
    assert_eq!(lines, include_str!("../samples/parity-jobs.txt"));
}

#[test]
fn a_stored_checkpoint_resumes() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, include_str!("../samples/checkpoint-1-parity.txt")).unwrap();
    let solver = parity(15).checkpoint(file.path());
    let refusal = solver.clone().engine(Engine::Bitboard).count().unwrap_err();
    assert!(refusal.to_string().contains("`engine` parity"), "{refusal}");
    assert_eq!(solver.count().unwrap(), SOLUTIONS[15]);
}

#[test]
fn the_largest_size_stops_at_its_time_limit() {
    let solver = parity(28).threads(1).time_limit(Duration::from_millis(100));
    assert_eq!(solver.count().unwrap_err().kind(), ErrorKind::TimedOut);
}
