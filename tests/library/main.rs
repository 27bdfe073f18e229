//! Tests of the public library.

#[path = "../common/mod.rs"]
mod common;

mod checkpoints;
mod cross_checks;
mod estimates;
mod formulas;
mod lookahead;
mod own_parts;
mod published;
mod puzzle_files;
mod puzzles;
mod runs;
mod sequences;
mod shards;
