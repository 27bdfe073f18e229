//! Makes the formula of a run and writes it, before the clock starts.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use super::Runner;
use crate::lab::grid::Slot;
use crate::lab::program::{Program, SEED};
use crate::lab::results::{Instance, Limits};
use crate::lab::stopwatch::Meanwhile;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::new_file::cannot_write;
use crate::support::stop::Stop;
use crate::{Encoding, Formula, Puzzle, UserFormula};

/// An encoder may take this many seconds however short the runs are, and so may its audit.
const LEAST_TIME_LIMIT: f64 = 600.0;

/// An encoder's formula, or a model of it that breaks the rules.
type Audited = Result<UserFormula, Error>;
/// What an encoder last made, and for which puzzle and seed.
pub type Latest = ((Instance, u64), Result<Audited>);

impl Runner<'_> {
    /// All contenders get the same formula of a puzzle, so its encoder runs once.
    pub(super) fn encoded(
        &mut self,
        encoder: &Program,
        slot: Slot<'_>,
        puzzle: &Puzzle,
        meanwhile: Meanwhile<'_>,
    ) -> Result<Audited> {
        let seed = slot.trial.seed.filter(|_| encoder.takes(SEED)).unwrap_or(0);
        let (name, key) = (&encoder.name, (slot.subject.instance.clone(), seed));
        if self.latest.get(name).is_none_or(|latest| latest.0 != key) {
            let made = self.encode(encoder, puzzle, seed, meanwhile);
            let made = made.map_err(|cause| cause.at(format_args!("encoder {name}")));
            self.latest.insert(name.clone(), (key, made));
        }
        self.latest[name].1.clone()
    }

    fn encode(
        &mut self,
        encoder: &Program,
        puzzle: &Puzzle,
        seed: u64,
        meanwhile: Meanwhile<'_>,
    ) -> Result<Audited> {
        let mut words = encoder.words(puzzle, seed, &self.stopwatch.folder)?;
        if encoder.name.parse::<Encoding>().is_ok() {
            words[0] = self.this_program.clone();
        }
        let (seconds, bytes) = (self.plan.limits.seconds.max(LEAST_TIME_LIMIT), None);
        let limits = Limits { seconds, bytes };
        let (exit, output) = self.stopwatch.measure(&words, limits, meanwhile)?;
        if exit.code != Some(0) || exit.is_cut_off {
            return Err(Error::failed("it failed") + exit.details());
        }
        let formula = UserFormula::read(output, puzzle, None)?;
        let stop = Stop::new(Duration::try_from_secs_f64(seconds).ok(), None);
        match formula.check(puzzle, &stop) {
            Ok(()) => Ok(Ok(formula)),
            Err(flaw) if flaw.kind() == ErrorKind::SolverFailed => Ok(Err(flaw)),
            Err(cause) => Err(Error::failed("its formula could not be audited: ") + cause),
        }
    }
}

pub fn write(plain: &Formula, seed: Option<u64>, path: &Path) -> Result {
    // This also refuses a formula past the limit on clauses, which could fill the disk.
    let shuffled = plain.clone().shuffled(seed.unwrap_or(0))?;
    let formula = seed.map_or(plain, |_| &shuffled);
    (File::create(path).and_then(|file| formula.write_dimacs(file)))
        .map_err(|cause| cannot_write(path, cause))
}
