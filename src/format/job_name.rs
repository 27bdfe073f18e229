//! Says how the count in a stored file differs from another, in terms of the options to change.

use std::iter::zip;

use itertools::Itertools;

/// What sets the job name `stored` apart from `other`, such as "size 12 and --unique".
pub(crate) fn difference(stored: &str, other: &str) -> String {
    let differing = zip(stored.split(' '), other.split(' ')).filter(|(left, right)| left != right);
    let fields = differing.map(|(field, _)| field);
    // The number of parts follows from the rest.
    let options = fields.filter(|field| !field.starts_with("parts="));
    match options.map(as_option).join(" and ") {
        options if options.is_empty() => format!("the job name '{stored}'"),
        options => options,
    }
}

fn as_option(field: &str) -> String {
    match field.split_once('=').unwrap_or_default() {
        ("size", size) => format!("size {size}"),
        ("constraints", _) => "other queens, blocked squares or diagonals".to_owned(),
        ("unique", "true") => "--unique".to_owned(),
        ("unique", "false") => "no --unique".to_owned(),
        ("symmetry", "true") => "--symmetry on".to_owned(),
        ("symmetry", "false") => "--symmetry off".to_owned(),
        ("split", "border-halving-1") => "--engine bitboard".to_owned(),
        (option @ ("variant" | "shard"), value) => format!("--{option} {value}"),
        _ => match field.strip_prefix("split=cubes-1:") {
            Some(split) => format!("--engine sat or dpll with --split {split}"),
            None => field.to_owned(),
        },
    }
}
