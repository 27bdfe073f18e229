//! Writes strict DIMACS, a clause at a time.

use std::fmt;
use std::io::{self, BufWriter, Write};

use itertools::Itertools;

use super::{ClauseSink, Lit, Size};

/// Keeps the first write error for `finish`, and writes nothing after it.
pub(crate) struct DimacsWriter<Out: Write> {
    out: BufWriter<Out>,
    outcome: io::Result<()>,
    explains: bool,
}

impl<Out: Write> DimacsWriter<Out> {
    pub(crate) fn new(out: Out, explains: bool) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, out),
            outcome: Ok(()),
            explains,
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

    pub(crate) fn header(&mut self, size: Size) {
        self.write(|out| writeln!(out, "p cnf {} {}", size.variables, size.clauses));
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
