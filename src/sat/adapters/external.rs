//! Any program that follows the SAT competition's conventions: it takes the path of a DIMACS file,
//! and prints `s` and `v` lines. It is started afresh for each call, and none of it is trusted.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::cnf::{ClauseSink, Cnf, DimacsWriter, Lit, index_of};
use crate::sat::{SatSolver, SolverOutput};
use crate::support::error::{Error, Result};
use crate::support::process::Supervised;
use crate::support::stop::Stop;
use crate::support::text::{Lines, excerpt};

/// Stands for the formula's path in an argument. Without it, the path is the last argument.
const PLACEHOLDER: &str = "{cnf}";

pub(super) struct External {
    program: String,
    arguments: Vec<String>,
    cnf: Cnf,
    stop: Stop,
}

impl External {
    pub(super) fn new(program: &str, arguments: &[String], stop: Stop) -> Self {
        let mut arguments = arguments.to_vec();
        if !arguments
            .iter()
            .any(|argument| argument.contains(PLACEHOLDER))
        {
            arguments.push(PLACEHOLDER.to_owned());
        }
        Self {
            program: program.to_owned(),
            arguments,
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
        dimacs.header(self.cnf.size());
        let clauses = self.cnf.clauses().take_while(|_| !self.stop.is_due());
        clauses.for_each(|clause| dimacs.add_clause(clause));
        dimacs.finish()?;
        Ok(file)
    }

    fn run(&self, formula: &Path) -> Result<Option<Vec<Lit>>> {
        let cannot_run = |cause| Error::io("run it", cause);
        let complaints = tempfile::tempfile().map_err(cannot_run)?;
        let path = formula.to_string_lossy();
        let mut command = Command::new(&self.program);
        command.args(
            self.arguments
                .iter()
                .map(|argument| argument.replace(PLACEHOLDER, &path)),
        );
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        command.stderr(complaints.try_clone().map_err(cannot_run)?);
        let mut process = Supervised::spawn(&mut command).map_err(cannot_run)?;

        let stdout = process
            .child
            .stdout
            .take()
            .ok_or_else(|| Error::failed("it has no output"))?;
        let variables = self.cnf.variable_count();
        let read_answer = move || {
            let mut models = SolverOutput::new(stdout, variables)?;
            models.try_fold(None, |first, model| Ok(first.or(Some(model?))))
        };
        let reader = thread::Builder::new()
            .spawn(read_answer)
            .map_err(cannot_run)?;
        let status = self.wait_for(|| process.child.try_wait())?;
        // Anything that the solver started may still hold its output open.
        drop(process);
        self.wait_for(|| Ok(reader.is_finished().then_some(())))?;
        let answer = reader
            .join()
            .map_err(|_| Error::failed("its output could not be read"))?;
        judge(status, answer).map_err(|cause| with_last_complaint(cause, complaints))
    }

    fn wait_for<T>(&self, mut poll: impl FnMut() -> io::Result<Option<T>>) -> Result<T> {
        let mut pause = Duration::from_micros(50);
        loop {
            self.stop.check()?;
            if let Some(value) = poll().map_err(|cause| Error::io("wait for it", cause))? {
                return Ok(value);
            }
            thread::sleep(pause);
            pause = (pause * 5 / 4).min(Duration::from_millis(10));
        }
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

/// The conventions: 10 is satisfiable and 20 is not. clasp adds them up, and some solvers say 0.
fn judge(status: ExitStatus, answer: Result<Option<Vec<Lit>>>) -> Result<Option<Vec<Lit>>> {
    match (answer, status.code()) {
        (Ok(Some(model)), Some(0 | 10 | 30)) => Ok(Some(model)),
        (Ok(None), Some(0 | 20)) => Ok(None),
        (Ok(_), _) => Err(Error::failed(format!(
            "its answer does not fit its end ({status})"
        ))),
        (Err(cause), _) => Err(Error::failed(format!("{cause} ({status})"))),
    }
}

fn with_last_complaint(cause: Error, mut complaints: File) -> Error {
    let lines = complaints.rewind().and_then(|()| Lines::new(complaints));
    let written = lines.into_iter().flatten().map_while(io::Result::ok);
    match written.filter(|(_, line)| !line.trim().is_empty()).last() {
        Some((_, line)) => Error::failed(format!("{cause}; it said {}", excerpt(&line))),
        None => cause,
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
        let checked = self.run(formula.path()).and_then(|answer| {
            answer
                .as_deref()
                .map_or(Ok(()), |model| self.check(model))?;
            Ok(answer)
        });
        checked.map_err(|cause| match self.stop.check() {
            Err(stopped) => stopped,
            Ok(()) => cause.at(format_args!("solver '{}'", self.program)),
        })
    }
}
