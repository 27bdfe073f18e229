//! Formulas in conjunctive normal form. Nothing here knows of chess.

mod amo;
mod dimacs;
mod shuffle;

use std::fmt;
use std::time::Duration;

pub use amo::Encoding;
pub(crate) use dimacs::DimacsWriter;
pub(crate) use shuffle::Shuffle;

use crate::support::stats::{Counter, Stats};

/// A literal as DIMACS writes it: variable `v`, counted from 1, is `v`, and its negation is `-v`.
pub(crate) type Lit = i32;

/// Where the literal's variable stands in a list of variables.
pub(crate) fn index_of(literal: Lit) -> usize {
    literal.unsigned_abs() as usize - 1
}

/// Takes clauses as they are made, so that a formula need never be held twice.
pub(crate) trait ClauseSink {
    fn add_clause(&mut self, clause: &[Lit]);

    /// Says what the next clauses mean.
    fn explain(&mut self, _meaning: &dyn fmt::Display) {}

    /// Whether more clauses would be wasted, because the sink failed, is full or must stop.
    fn is_closed(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) variables: usize,
    pub(crate) clauses: u64,
}

impl Size {
    /// Counts a formula that took this long to make and load.
    pub(crate) fn record(self, time: Duration, stats: &mut Stats) {
        stats.encode_time += time;
        stats.add(Counter::Cubes, 1);
        stats.add(Counter::Variables, self.variables as u64);
        stats.add(Counter::Clauses, self.clauses);
    }
}

/// Sends clauses to a sink, and hands out auxiliary variables.
pub(crate) struct Builder<'a, Sink: ?Sized> {
    sink: &'a mut Sink,
    pub(crate) size: Size,
}

impl<'a, Sink: ClauseSink + ?Sized> Builder<'a, Sink> {
    /// The first `variables` are already taken.
    pub(crate) fn new(sink: &'a mut Sink, variables: usize) -> Self {
        Self {
            sink,
            size: Size {
                variables,
                clauses: 0,
            },
        }
    }

    pub(crate) fn add(&mut self, clause: &[Lit]) {
        self.size.clauses += 1;
        self.sink.add_clause(clause);
    }

    pub(crate) fn explain(&mut self, meaning: &dyn fmt::Display) {
        self.sink.explain(meaning);
    }

    fn fresh(&mut self, count: usize) -> Vec<Lit> {
        let first = self.size.variables + 1;
        self.size.variables += count;
        (first..first + count)
            .map(|variable| variable as Lit)
            .collect()
    }
}

/// Discards clauses, to measure a formula.
pub(crate) struct Discard<IsEnough> {
    clauses: u64,
    is_enough: IsEnough,
}

impl<IsEnough: Fn(u64) -> bool> Discard<IsEnough> {
    /// `is_enough` is asked about the number of clauses so far.
    pub(crate) fn until(is_enough: IsEnough) -> Self {
        Self {
            clauses: 0,
            is_enough,
        }
    }
}

impl<IsEnough: Fn(u64) -> bool> ClauseSink for Discard<IsEnough> {
    fn add_clause(&mut self, _: &[Lit]) {
        self.clauses += 1;
    }

    fn is_closed(&self) -> bool {
        (self.is_enough)(self.clauses)
    }
}

/// A formula held in memory.
#[derive(Clone, Debug)]
pub(crate) struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    /// Clause `i` is `literals[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl Cnf {
    /// Clauses may bring more variables.
    pub(crate) fn new(variables: usize) -> Self {
        Self {
            variables,
            literals: Vec::new(),
            bounds: vec![0],
        }
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.variables
    }

    pub(crate) fn size(&self) -> Size {
        Size {
            variables: self.variables,
            clauses: self.clauses().len() as u64,
        }
    }

    pub(crate) fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        self.bounds
            .windows(2)
            .map(|bounds| &self.literals[bounds[0]..bounds[1]])
    }
}

impl ClauseSink for Cnf {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        for &literal in clause {
            self.variables = self.variables.max(index_of(literal) + 1);
            self.literals.push(literal);
        }
        self.bounds.push(self.literals.len());
    }
}
