//! The sequential counter: `seen[i]` must be true once one of the literals up to `i` is.
//!
//! Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (CP 2005).

use crate::cnf::{Builder, ClauseSink, Lit};

pub(super) fn encode(cnf: &mut Builder<'_, impl ClauseSink + ?Sized>, literals: &[Lit]) {
    let seen = cnf.fresh(
        literals.len() - 1,
        "the queen is on the i-th square or earlier",
    );
    for (position, &literal) in literals.iter().enumerate() {
        let before = position.checked_sub(1).map(|previous| seen[previous]);
        if let Some(&here) = seen.get(position) {
            cnf.add(&[-literal, here]);
            if let Some(before) = before {
                cnf.add(&[-before, here]);
            }
        }
        if let Some(before) = before {
            cnf.add(&[-literal, -before]);
        }
    }
}
