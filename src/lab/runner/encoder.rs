//! Runs users' encoders, off the clock. All contenders get the same formula of a puzzle.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Runner;
use super::inputs::{self, FORMULA, Given};
use crate::Puzzle;
use crate::cnf::{ClauseSink, Cnf, DimacsWriter, Lit, Shuffle};
use crate::format::user_cnf::read_user_cnf;
use crate::lab::grid::Slot;
use crate::lab::program::{Input, Program};
use crate::lab::results::{Instance, Limits};
use crate::lab::stopwatch::{Meanwhile, TOO_MUCH_OUTPUT};
use crate::support::error::{Error, Result};
use crate::support::new_file::cannot_write;
use crate::user_cnf::UserCnf;

/// An encoder may take this long, however short the runs are.
const LEAST_TIME_LIMIT: f64 = 600.0;

/// A formula, and the file as its encoder printed it.
pub struct Encoded {
    pub path: PathBuf,
    formula: UserCnf,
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

pub fn read(path: &Path, puzzle: &Puzzle) -> Result<UserCnf> {
    let file = File::open(path).map_err(|cause| Error::io("read the formula", cause))?;
    Ok(read_user_cnf(file, puzzle, None)?.0)
}

impl Encoded {
    /// Writes it for a rival, with the puzzle's queens and blocked squares as unit clauses.
    pub fn give(self: Rc<Self>, puzzle: Puzzle, seed: Option<u64>, folder: &Path) -> Result<Given> {
        let (formula, path) = (&self.formula, folder.join(FORMULA));
        let cells = formula.squares.len();
        let mut cnf = Cnf::new(cells + formula.auxiliaries());
        formula.cnf.send_to(&mut cnf);
        for queen in puzzle.queens() {
            cnf.add_clause(formula.variable_of(queen).as_slice());
        }
        for variable in formula.blocked_in(&puzzle) {
            cnf.add_clause(&[-variable]);
        }
        let write = |file| {
            let mut dimacs = DimacsWriter::new(file, false);
            dimacs.show(cells);
            dimacs.header(cnf.size());
            match seed {
                Some(seed) => drop(Shuffle::send(&cnf, seed, cells, &mut dimacs)),
                None => cnf.send_to(&mut dimacs),
            }
            dimacs.finish()
        };
        (File::create(&path).and_then(write)).map_err(|cause| cannot_write(&path, cause))?;
        Ok(Given {
            variables: cnf.size().variables,
            clauses: cnf.size().clauses,
            has_auxiliaries: formula.auxiliaries() > 0,
            decode: Box::new(move |model: &[Lit]| {
                let board = puzzle.board_of(&self.formula.queens_of(model));
                board.map_err(Error::wrong_model)
            }),
        })
    }
}
