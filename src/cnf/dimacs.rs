//! Writes strict DIMACS, a clause at a time.

use std::fmt;
use std::io::{self, BufWriter, Write};

use itertools::Itertools;

use super::{ClauseSink, Lit, Size};

/// Stands for the empty clause, which some model counters ignore or crash on. One of them also
/// miscounts the shorter `1 0`, `-1 0`.
const CONTRADICTION: [&[Lit]; 3] = [&[1], &[2], &[-1, -2]];

/// Keeps the first write error for `finish`, and writes nothing after it.
pub(crate) struct DimacsWriter<Out: Write> {
    out: BufWriter<Out>,
    outcome: io::Result<()>,
    explains: bool,
    replaces_empty_clauses: bool,
}

impl<Out: Write> DimacsWriter<Out> {
    pub(crate) fn new(out: Out, explains: bool) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, out),
            outcome: Ok(()),
            explains,
            replaces_empty_clauses: false,
        }
    }

    pub(crate) fn comment(&mut self, text: fmt::Arguments<'_>) {
        self.write(|out| writeln!(out, "c {text}"));
    }

    /// Has model counters count on the first variables alone. They allow only one such line.
    pub(crate) fn show(&mut self, variables: usize) {
        self.comment(format_args!(
            "p show {}",
            (1..=variables).chain([0]).format(" ")
        ));
    }

    /// If any of the clauses are said to be `empty`, each of those becomes a [`CONTRADICTION`].
    pub(crate) fn header(&mut self, size: Size, empty: u64) {
        self.replaces_empty_clauses = empty > 0;
        let variables = size.variables.max(if empty > 0 { 2 } else { 0 });
        self.write(|out| writeln!(out, "p cnf {variables} {}", size.clauses + 2 * empty));
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.write(Write::flush);
        self.outcome
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Out>) -> io::Result<()>) {
        if self.outcome.is_ok() {
            self.outcome = write(&mut self.out);
        }
    }
}

impl<Out: Write> ClauseSink for DimacsWriter<Out> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if clause.is_empty() && self.replaces_empty_clauses {
            return CONTRADICTION.iter().for_each(|one| self.add_clause(one));
        }
        self.write(|out| {
            clause
                .iter()
                .try_for_each(|literal| write!(out, "{literal} "))?;
            out.write_all(b"0\n")
        });
    }

    fn explain(&mut self, meaning: &dyn fmt::Display) {
        if self.explains {
            self.comment(format_args!("{meaning}"));
        }
    }

    fn is_closed(&self) -> bool {
        self.outcome.is_err()
    }
}
