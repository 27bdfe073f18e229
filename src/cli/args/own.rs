//! The options that bring a user's own clauses.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::streams::{self, say_safely};
use crate::format::user_cnf::{Numbering, read_user_cnf};
use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};
use crate::user_cnf::UserCnf;

pub const OWN: &str = "Your own DIMACS (square r,c is variable r*n + c + 1)";

#[derive(clap::Args)]
pub struct OwnArgs {
    /// Add these clauses to our formula
    #[arg(long, value_name = "FILE", help_heading = OWN)]
    pub clauses: Option<PathBuf>,

    /// Number the squares otherwise, by lines VARIABLE ROW COLUMN
    #[arg(long, value_name = "FILE", help_heading = OWN)]
    pub cells: Option<PathBuf>,
}

impl OwnArgs {
    /// The added clauses, if there are any.
    pub fn clauses(&self, puzzle: &Puzzle, quiet: bool) -> Result<Option<Arc<UserCnf>>> {
        match (&self.clauses, &self.cells) {
            (Some(path), _) => self
                .read(streams::open(path)?, path, puzzle, quiet)
                .map(Some),
            (None, Some(_)) => Err(Error::invalid(
                "--cells numbers a DIMACS file; name one too",
            )),
            (None, None) => Ok(None),
        }
    }

    /// A whole formula, which is in the file `path`.
    pub fn formula(
        &self,
        input: impl Read,
        path: &Path,
        puzzle: &Puzzle,
        quiet: bool,
    ) -> Result<Arc<UserCnf>> {
        if self.clauses.is_some() {
            return Err(Error::invalid(
                "--clauses adds to our formula; put them in your own",
            ));
        }
        self.read(input, path, puzzle, quiet)
    }

    fn read(
        &self,
        input: impl Read,
        path: &Path,
        puzzle: &Puzzle,
        quiet: bool,
    ) -> Result<Arc<UserCnf>> {
        let read_cells = |path: &Path| {
            let read = Numbering::read(streams::open(path)?, puzzle.size());
            read.map_err(|cause| cause.at(streams::name_of(path)))
        };
        let numbering = self.cells.as_deref().map(read_cells).transpose()?;
        let name = streams::name_of(path);
        let (cnf, remark) =
            read_user_cnf(input, puzzle, numbering).map_err(|cause| cause.at(&name))?;
        if let Some(remark) = remark.filter(|_| !quiet) {
            say_safely(&format!("{name}: {remark}"));
        }
        Ok(Arc::new(cnf))
    }
}
