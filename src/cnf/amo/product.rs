//! The product encoding: lay the literals out in a grid. Each turns on its row and its column, and
//! at most one row and one column are on, by the same encoding.
//!
//! Chen, "A New SAT Encoding of the At-Most-One Constraint" (ModRef 2010).

use super::pairwise;
use crate::cnf::{Builder, ClauseSink, Lit};

/// Up to here, a grid has more clauses than the pairs have.
const LONGEST_PAIRWISE: usize = 6;

pub(super) fn encode(cnf: &mut Builder<'_, impl ClauseSink + ?Sized>, literals: &[Lit]) {
    if literals.len() <= LONGEST_PAIRWISE {
        return pairwise::encode(cnf, literals);
    }
    let width = (literals.len() - 1).isqrt() + 1;
    let rows = cnf.fresh(
        literals.len().div_ceil(width),
        "the queen is in row i of the grid",
    );
    let columns = cnf.fresh(width, "the queen is in column i of the grid");
    for (position, &literal) in literals.iter().enumerate() {
        cnf.add(&[-literal, rows[position / width]]);
        cnf.add(&[-literal, columns[position % width]]);
    }
    encode(cnf, &rows);
    encode(cnf, &columns);
}
