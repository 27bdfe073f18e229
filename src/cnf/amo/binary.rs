//! The binary (or bitwise) encoding: each literal writes its own number on shared bits, and the
//! bits cannot hold two numbers.
//!
//! Frisch, Peugniez, Doggett and Nightingale, "Solving Non-Boolean Satisfiability Problems with
//! Stochastic Local Search: A Comparison of Encodings" (Journal of Automated Reasoning, 2005).

use crate::cnf::{Builder, ClauseSink, Lit};

pub(super) fn encode(cnf: &mut Builder<'_, impl ClauseSink + ?Sized>, literals: &[Lit]) {
    at_most_one_group(cnf, literals, 1);
}

/// All true literals are in the same group of `group_size` neighbours.
pub(super) fn at_most_one_group(
    cnf: &mut Builder<'_, impl ClauseSink + ?Sized>,
    literals: &[Lit],
    group_size: usize,
) {
    let groups = literals.len().div_ceil(group_size);
    let bits = cnf.fresh(
        groups.next_power_of_two().ilog2() as usize,
        "bits of the queen's place, lowest first",
    );
    for (position, &literal) in literals.iter().enumerate() {
        let number = position / group_size;
        for (place, &bit) in bits.iter().enumerate() {
            cnf.add(&[-literal, if number >> place & 1 == 1 { bit } else { -bit }]);
        }
    }
}
