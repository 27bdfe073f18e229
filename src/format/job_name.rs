//! Says how the count in a stored file differs from another, in terms of the settings to change.

use std::iter::zip;

use crate::support::error::Error;
use crate::support::setting::Setting;

/// Adds what sets the job name `stored` apart from `other`, such as "size 12 and `unique`".
pub(crate) fn add_difference(error: Error, stored: &str, other: &str) -> Error {
    let differing = zip(stored.split(' '), other.split(' ')).filter(|(left, right)| left != right);
    // The number of parts follows from the other fields, but for the choice of `sat` or `dpll`.
    let mut fields = differing.filter(|(field, _)| !field.starts_with("parts="));
    let Some((first, _)) = fields.next() else {
        // `sat` cuts a count into more parts than `dpll` does.
        let is_sat = parts(stored) > parts(other);
        return error + Setting::Engine + if is_sat { " sat" } else { " dpll" };
    };
    fields.fold(add(error, first), |error, (next, _)| {
        add(error + " and ", next)
    })
}

fn parts(name: &str) -> Option<u64> {
    name.split(' ')
        .find_map(|field| field.strip_prefix("parts=")?.parse().ok())
}

fn add(error: Error, field: &str) -> Error {
    match field.split_once('=').unwrap_or_default() {
        ("size", size) => error + "size " + size,
        ("constraints", _) => error + "other queens, blocks, diagonals, regions or clauses",
        ("unique", "true") => error + Setting::Unique,
        ("unique", "false") => error + "no " + Setting::Unique,
        ("symmetry", "true") => error + Setting::Symmetry + " on",
        ("symmetry", "false") => error + Setting::Symmetry + " off",
        ("split", "border-halving-1") => error + Setting::Engine + " bitboard",
        ("split", "parity-blocks-1") => error + Setting::Engine + " parity",
        ("split", cubes) if cubes.starts_with("cubes-1:") => {
            let split = cubes.trim_start_matches("cubes-1:");
            error + Setting::Engine + " sat or dpll with " + Setting::Split + " " + split
        }
        ("variant", variant) => error + Setting::Variant + " " + variant,
        ("shard", shard) => error + Setting::Shard + " " + shard,
        _ => error + field,
    }
}
