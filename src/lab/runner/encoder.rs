//! Runs users' encoders, off the clock. All contenders get the same formula of a puzzle.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Runner;
use super::inputs::{self, Given};
use crate::lab::grid::Slot;
use crate::lab::program::{Input, Program};
use crate::lab::results::{Instance, Limits};
use crate::lab::stopwatch::{Meanwhile, TOO_MUCH_OUTPUT};
use crate::support::error::{Error, Result};
use crate::support::new_file::cannot_write;
use crate::{Formula, Puzzle, UserFormula};

/// An encoder may take this long, however short the runs are.
const LEAST_TIME_LIMIT: f64 = 600.0;

/// A formula, and the file as its encoder printed it.
pub struct Encoded {
    pub path: PathBuf,
    formula: UserFormula,
}

/// What an encoder last made: for which puzzle and seed, and with what result.
pub type Latest = (Instance, Option<u64>, Result<Rc<Encoded>>);

impl Runner<'_> {
    pub(super) fn encode(
        &mut self,
        encoder: &Program,
        slot: Slot<'_>,
        puzzle: &Puzzle,
        meanwhile: Meanwhile<'_>,
    ) -> Result<Rc<Encoded>> {
        let (instance, name) = (&slot.subject.instance, &encoder.name);
        let seed = slot.trial.seed.filter(|_| encoder.takes(Input::Seed));
        let latest = self.encoded.get(name);
        if let Some((.., encoded)) = latest.filter(|one| (&one.0, one.1) == (instance, seed)) {
            return encoded.clone();
        }
        let number = self
            .encoded
            .get_index_of(name)
            .unwrap_or(self.encoded.len());
        let path = self.stopwatch.folder.join(format!("encoded-{number}.cnf"));
        let limits = Limits {
            seconds: self.plan.limits.seconds.max(LEAST_TIME_LIMIT),
            bytes: None,
        };
        let words = inputs::command(encoder, puzzle, seed, &self.stopwatch.folder)?;
        let exit = self.stopwatch.measure(&words, limits, meanwhile)?;
        fs::rename(self.stopwatch.output(), &path).map_err(|cause| cannot_write(&path, cause))?;
        let encoded = match exit.code {
            _ if exit.is_cut_off => Err(Error::failed(TOO_MUCH_OUTPUT)),
            Some(0) => read(&path, puzzle).map(|formula| Rc::new(Encoded { path, formula })),
            _ => Err(Error::failed("it failed") + exit.details()),
        };
        let encoded = encoded.map_err(|cause| cause.at(format_args!("encoder {name}")));
        (self.encoded).insert(name.clone(), (instance.clone(), seed, encoded.clone()));
        encoded
    }
}

pub fn read(path: &Path, puzzle: &Puzzle) -> Result<UserFormula> {
    let file = File::open(path).map_err(|cause| Error::io("read the formula", cause))?;
    UserFormula::read(file, puzzle, None)
}

impl Encoded {
    /// Writes it for a rival, with the puzzle's queens and blocked squares as unit clauses.
    pub fn give(self: Rc<Self>, puzzle: Puzzle, seed: Option<u64>, folder: &Path) -> Result<Given> {
        inputs::give(Formula::theirs(&self.formula, &puzzle)?, seed, folder)
    }
}
