//! The DIMACS file that rivals read. It is written before their clock starts.

use std::fs::File;
use std::path::Path;

use crate::{Encoding, Formula};

use crate::lab::grid::Slot;
use crate::support::error::Result;
use crate::support::new_file::cannot_write;

#[derive(Clone, Copy)]
pub struct FormulaSize {
    pub variables: usize,
    pub clauses: u64,
    pub has_auxiliaries: bool,
}

/// Each run gets the file afresh, because a rival may have changed it.
pub fn write(path: &Path, slot: Slot<'_>) -> Result<FormulaSize> {
    let encoding = slot.contender.configuration.setting("encoding");
    let encoding = encoding.map_or(Ok(Encoding::Pairwise), str::parse)?;
    let plain = Formula::new(&slot.subject.load()?, encoding)?;
    // This also refuses a formula past the limit on clauses, which could fill the disk.
    let shuffled = plain.clone().shuffled(slot.trial.seed.unwrap_or(0))?;
    let formula = if slot.trial.seed.is_some() {
        &shuffled
    } else {
        &plain
    };
    (File::create(path).and_then(|file| formula.write_dimacs(file)))
        .map_err(|cause| cannot_write(path, cause))?;

    let mut clauses = 0;
    let variables = plain.for_each_clause(|_| clauses += 1);
    Ok(FormulaSize {
        variables,
        clauses,
        has_auxiliaries: variables > plain.cells().len(),
    })
}
