//! Says how the count in a stored file differs from another, in terms of the settings to change.

use std::iter::zip;

use crate::support::error::Error;
use crate::support::setting::Setting;

/// Adds what sets the job name `stored` apart from `other`, such as "size 12 and `unique`".
pub(crate) fn add_difference(error: Error, stored: &str, other: &str) -> Error {
    let differing = zip(stored.split(' '), other.split(' ')).filter(|(left, right)| left != right);
    let fields = differing.map(|(field, _)| field);
    // The number of parts follows from the rest, and from the engine, which has no field.
    let mut settings = fields.filter(|field| !field.starts_with("parts="));
    match (settings.next(), parts(stored).zip(parts(other))) {
        (Some(first), _) => {
            settings.fold(add(error, first), |error, next| add(error + " and ", next))
        }
        (None, Some((stored_parts, other_parts)))
            if stored_parts != other_parts && stored.contains("split=cubes-1:") =>
        {
            error
                + Setting::Engine
                + if stored_parts < other_parts {
                    " dpll"
                } else {
                    " sat"
                }
        }
        _ => error + format!("the job name '{stored}'"),
    }
}

/// `sat` cuts a count into more parts than `dpll` does.
fn parts(name: &str) -> Option<u64> {
    name.split(' ')
        .find_map(|field| field.strip_prefix("parts=")?.parse().ok())
}

fn add(error: Error, field: &str) -> Error {
    match field.split_once('=').unwrap_or_default() {
        ("size", size) => error + "size " + size,
        ("constraints", _) => {
            error + "other queens, blocked squares, diagonals, regions or clauses"
        }
        ("unique", "true") => error + Setting::Unique,
        ("unique", "false") => error + "no " + Setting::Unique,
        ("symmetry", "true") => error + Setting::Symmetry + " on",
        ("symmetry", "false") => error + Setting::Symmetry + " off",
        ("split", "border-halving-1") => error + Setting::Engine + " bitboard",
        ("split", "parity-blocks-1") => error + Setting::Engine + " parity",
        ("variant", variant) => error + Setting::Variant + " " + variant,
        ("shard", shard) => error + Setting::Shard + " " + shard,
        _ => match field.strip_prefix("split=cubes-1:") {
            Some(split) => {
                error + Setting::Engine + " sat or dpll with " + Setting::Split + " " + split
            }
            None => error + field,
        },
    }
}
