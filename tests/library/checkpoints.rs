//! Whatever happens to a checkpoint, the result is the right count or a refusal.

use std::fs;
use std::path::Path;

use nqueens::{Engine, ErrorKind, Puzzle, Solver, Split};
use tempfile::NamedTempFile;

use crate::common::mangle::{mangled, rounds};

/// Half-finished counts of size 11, as version 1 wrote them.
const SAMPLES: [(Engine, &[u8]); 3] = [
    (
        Engine::Bitboard,
        include_bytes!("../samples/checkpoint-1-bitboard.txt"),
    ),
    (
        Engine::Dpll,
        include_bytes!("../samples/checkpoint-1-dpll.txt"),
    ),
    (
        Engine::Sat,
        include_bytes!("../samples/checkpoint-1-sat.txt"),
    ),
];
const COUNT: u128 = 2_680;

fn solver(engine: Engine, path: &Path) -> Solver {
    Solver::new(Puzzle::new(11)).engine(engine).checkpoint(path)
}

/// Whether the file was accepted.
#[track_caller]
fn resume(engine: Engine, bytes: &[u8]) -> bool {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let outcome = solver(engine, file.path()).count();
    match &outcome {
        Ok(count) => {
            assert_eq!(*count, COUNT, "{}", bytes.escape_ascii());
            assert_eq!(solver(engine, file.path()).count().unwrap(), COUNT);
        }
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::InvalidInput);
            assert_eq!(fs::read(&file).unwrap(), bytes);
        }
    }
    outcome.is_ok()
}

#[test]
fn version_1_resumes_also_after_a_trip_through_windows() {
    for (engine, sample) in SAMPLES {
        assert!(resume(engine, sample));
        let text = String::from_utf8_lossy(sample).replace('\n', "\r\n");
        assert!(resume(engine, format!("\u{feff}{text}").as_bytes()));
    }
}

#[test]
fn finished_work_is_not_done_again() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, SAMPLES[2].1).unwrap();
    let models = |solver: Solver| {
        solver
            .count_with_stats()
            .1
            .counter(nqueens::Counter::Models)
    };
    let whole = models(Solver::new(Puzzle::new(11)));
    assert!(models(solver(Engine::Sat, file.path())) < whole);
    assert_eq!(models(solver(Engine::Sat, file.path())), None);
}

#[test]
fn a_checkpoint_cut_at_any_length_resumes() {
    let (engine, sample) = SAMPLES[0];
    for length in 0..sample.len() {
        assert!(resume(engine, &sample[..length]), "cut at {length}");
    }
}

#[test]
fn a_flipped_bit_is_refused_unless_it_only_tears_the_last_line() {
    let (engine, sample) = SAMPLES[0];
    for (position, bit) in itertools::iproduct!(0..sample.len(), 0..8) {
        let mut bytes = sample.to_vec();
        bytes[position] ^= 1 << bit;
        assert_eq!(
            resume(engine, &bytes),
            position + 1 == sample.len(),
            "byte {position}"
        );
    }
}

#[test]
fn any_bytes_give_the_right_count_or_a_refusal() {
    let samples = SAMPLES.map(|(_, sample)| sample);
    let accepted =
        (0..rounds(1_000)).filter(|&seed| resume(Engine::Bitboard, &mangled(&samples, seed)));
    assert!(accepted.count() > 0);
}

#[test]
fn another_count_is_refused_and_leaves_the_file_alone() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, SAMPLES[2].1).unwrap();
    let same = solver(Engine::Sat, file.path());
    let blocked = Puzzle::new(11)
        .with_blocked(nqueens::Square::new(0, 0))
        .unwrap();
    let cubes = "`engine` sat or dpll with `split` auto";
    let others = [
        (
            Solver::new(Puzzle::new(12)).checkpoint(file.path()),
            "size 11",
        ),
        (Solver::new(blocked).checkpoint(file.path()), "other queens"),
        (same.clone().engine(Engine::Bitboard), cubes),
        (same.clone().split(Split::Queens(2)), cubes),
        (same.clone().symmetry(false), "`symmetry` on"),
        (same.clone().shard("0/2".parse().unwrap()), "`shard` 0/1"),
        (same.unique(true), "no `unique`"),
    ];
    for (other, stored) in others {
        let refusal = other.count().unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("another count, with {stored}")),
            "{refusal}"
        );
        assert_eq!(fs::read(&file).unwrap(), SAMPLES[2].1);
    }
}

#[test]
fn an_overgrown_checkpoint_is_refused_as_too_large_and_left_alone() {
    let (engine, sample) = SAMPLES[0];
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, sample).unwrap();
    let length = (1 << 30) + 1;
    file.as_file().set_len(length).unwrap();
    let refusal = solver(engine, file.path()).count().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::LimitExceeded);
    assert!(refusal.to_string().contains("1 GiB"), "{refusal}");
    assert_eq!(fs::metadata(&file).unwrap().len(), length);
}
