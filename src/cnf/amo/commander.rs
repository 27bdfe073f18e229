//! The commander encoding: pairwise within groups of three. A group's commander is true just when
//! one of its members is, and at most one commander is true, by the same encoding.
//!
//! Klieber and Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects" (CFV 2007).

use super::pairwise;
use crate::cnf::{Builder, ClauseSink, Lit};

const GROUP_SIZE: usize = 3;

pub(super) fn encode(cnf: &mut Builder<'_, impl ClauseSink + ?Sized>, literals: &[Lit]) {
    if literals.len() <= GROUP_SIZE {
        return pairwise::encode(cnf, literals);
    }
    let commanders = cnf.fresh(
        literals.len().div_ceil(GROUP_SIZE),
        "the i-th group of three has the queen",
    );
    for (group, &commander) in literals.chunks(GROUP_SIZE).zip(&commanders) {
        pairwise::encode(cnf, group);
        for &member in group {
            cnf.add(&[-member, commander]);
        }
        cnf.add(&[&[-commander], group].concat());
    }
    encode(cnf, &commanders);
}
