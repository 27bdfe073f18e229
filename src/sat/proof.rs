//! DRAT proofs that a formula has no model.

use std::io::Write;

use varisat::ProofFormat;

use super::{SatSolver, Varisat};
use crate::cnf::ClauseSink;
use crate::support::error::{Error, Result};
use crate::support::stop::Stop;

/// Refutes the formula that `load` gives, in one call to a fresh solver.
///
/// The proof cannot be written during enumeration: with DRAT on, varisat panics on a clause that
/// comes after a solve.
pub(crate) fn write_refutation(
    proof: impl Write,
    stop: &Stop,
    load: impl FnOnce(&mut dyn ClauseSink),
) -> Result {
    let mut solver = Varisat::with_proof(proof, ProofFormat::Drat, stop.clone());
    load(&mut solver);
    match solver.solve()? {
        None => solver.close_proof(),
        Some(_) => Err(Error::failed("a solution was missed, so there is no proof")),
    }
}
