//! The ladder: its rungs are true up to some height, and a literal is true just when its rung is
//! the highest true one. With no true rung, no literal is true.
//!
//! Gent and Nightingale, "A New Encoding of AllDifferent into SAT" (ModRef 2004). Theirs says
//! "exactly one"; ours has one more rung, to allow none.

use crate::cnf::{Builder, ClauseSink, Lit};

pub(super) fn encode(cnf: &mut Builder<'_, impl ClauseSink + ?Sized>, literals: &[Lit]) {
    let rungs = cnf.fresh(literals.len(), "the queen is on the i-th square or later");
    for (height, (&literal, &rung)) in literals.iter().zip(&rungs).enumerate() {
        cnf.add(&[-literal, rung]);
        match rungs.get(height + 1) {
            Some(&above) => {
                cnf.add(&[-above, rung]);
                cnf.add(&[-literal, -above]);
                cnf.add(&[-rung, above, literal]);
            }
            None => cnf.add(&[-rung, literal]),
        }
    }
}
