//! Any program that follows the SAT competition's conventions: it takes the path of a DIMACS file,
//! and prints `s` and `v` lines. It is started afresh for each call, and none of it is trusted.

use std::io::{self, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::cnf::{ClauseSink, Cnf, DimacsWriter, Lit, index_of};
use crate::sat::{SatSolver, SolverOutput};
use crate::support::error::{Error, Result};
use crate::support::process::{self, Running};
use crate::support::stop::Stop;

/// Stands for the formula's path in an argument. Without it, the path is the last argument.
const PLACEHOLDER: &str = "{cnf}";
/// For what it prints besides a model.
const ROOM_FOR_COMMENTS: u64 = 1 << 26;

pub(super) struct External {
    words: Vec<String>,
    cnf: Cnf,
    stop: Stop,
}

impl External {
    pub(super) fn new(program: &str, arguments: &[String], stop: Stop) -> Self {
        let mut words = [&[program.to_owned()], arguments].concat();
        if !words.iter().any(|word| word.contains(PLACEHOLDER)) {
            words.push(PLACEHOLDER.to_owned());
        }
        Self {
            words,
            cnf: Cnf::new(0),
            stop,
        }
    }

    fn write_formula(&self) -> io::Result<NamedTempFile> {
        let file = tempfile::Builder::new()
            .prefix("nqueens-")
            .suffix(".cnf")
            .tempfile()?;
        let mut dimacs = DimacsWriter::new(file.as_file(), false);
        let empty = self.cnf.clauses().filter(|clause| clause.is_empty());
        dimacs.header(self.cnf.size(), empty.count() as u64);
        let clauses = self.cnf.clauses().take_while(|_| !self.stop.is_due());
        clauses.for_each(|clause| dimacs.add_clause(clause));
        dimacs.finish()?;
        Ok(file)
    }

    fn run(&self, formula: &Path) -> Result<Option<Vec<Lit>>> {
        let cannot_run = |cause| Error::io("run it", cause);
        let variables = self.cnf.variable_count();
        let mut output = tempfile::tempfile().map_err(cannot_run)?;
        let room = ROOM_FOR_COMMENTS + 16 * variables as u64;
        let exit = Running::start(&process::fill(
            &self.words,
            PLACEHOLDER,
            formula.as_os_str(),
        ))
        .and_then(|running| running.finish(&output, room, || self.stop.is_due()))
        .and_then(|exit| output.rewind().map(|()| exit))
        .map_err(cannot_run)?;
        self.stop.check()?;
        let mut models = SolverOutput::new(output, variables)?;
        let first = models.try_fold(None, |first, model| Ok(first.or(Some(model?))));
        let first = first.and_then(|first| models.claim.settle(&exit).map(|_| first));
        let first = first.map_err(|cause| cause + exit.details())?;
        first.iter().try_for_each(|model| self.check(model))?;
        Ok(first)
    }

    fn check(&self, model: &[Lit]) -> Result {
        let mut is_true = vec![false; self.cnf.variable_count()];
        model
            .iter()
            .for_each(|&variable| is_true[index_of(variable)] = true);
        let holds = |&literal: &Lit| is_true[index_of(literal)] == (literal > 0);
        match self
            .cnf
            .clauses()
            .position(|clause| !clause.iter().any(holds))
        {
            Some(index) => Err(Error::failed(format!(
                "its model breaks clause {}",
                index + 1
            ))),
            None => Ok(()),
        }
    }
}

impl ClauseSink for External {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.add_clause(clause);
    }

    fn is_closed(&self) -> bool {
        self.stop.is_due()
    }
}

impl SatSolver for External {
    fn solve(&mut self) -> Result<Option<Vec<Lit>>> {
        let formula = self
            .write_formula()
            .map_err(|cause| Error::io("write a temporary formula", cause))?;
        self.stop.check()?;
        self.run(formula.path())
            .map_err(|cause| match self.stop.check() {
                Err(stopped) => stopped,
                Ok(()) => cause.at(format_args!("solver '{}'", self.words[0])),
            })
    }
}
