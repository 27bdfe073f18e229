//! Reads the models in a SAT solver's output.
//!
//! It takes the competition's `s` and `v` lines, with any number of models as picosat and clasp
//! print them, and MiniSat's result file. Output without a clear verdict is an error, so that a
//! crash never reads as "no solution".

use std::io::Read;

use super::Claim;
use crate::cnf::{Lit, index_of};
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, excerpt};

/// MiniSat prints statistics with no `c` before them. Far more such lines than that is garbage.
const MAX_STRAY_LINES: usize = 10_000;

/// Yields the true variables of each model, in increasing order.
pub(crate) struct SolverOutput<'a> {
    lines: Lines<'a>,
    variables: usize,
    /// The rest of a line on which a model ended.
    unread: std::vec::IntoIter<Lit>,
    line_number: usize,
    pub(crate) claim: Claim,
    models: u128,
    /// MiniSat's result file has its literals on a line without `v`.
    bare_literals_follow: bool,
    stray_lines: usize,
    first_stray: String,
    ended: bool,
}

impl<'a> SolverOutput<'a> {
    /// A variable above `variables` is an error.
    pub(crate) fn new(input: impl Read + 'a, variables: usize) -> Result<Self> {
        Ok(Self {
            lines: Lines::new(input).map_err(|cause| Error::io("read the output", cause))?,
            variables,
            unread: Vec::new().into_iter(),
            line_number: 0,
            claim: Claim::default(),
            models: 0,
            bare_literals_follow: false,
            stray_lines: 0,
            first_stray: String::new(),
            ended: false,
        })
    }

    fn next_model(&mut self) -> Result<Option<Vec<Lit>>> {
        let mut model: Vec<Lit> = Vec::new();
        loop {
            match self.unread.next() {
                Some(0) => break,
                Some(literal) => model.push(literal),
                None if self.read_line()? => {}
                None if model.is_empty() => return self.check_ending().map(|()| None),
                None => return Err(self.refusal("the output ends in the middle of a model")),
            }
        }
        model.sort_unstable_by_key(|&literal| index_of(literal));
        model.dedup();
        if let Some(pair) = model.windows(2).find(|pair| pair[0] == -pair[1]) {
            return Err(self.refusal(format!("variable {} is both true and false", pair[0].abs())));
        }
        model.retain(|&literal| literal > 0);
        self.models += 1;
        Ok(Some(model))
    }

    /// False at the end of the output.
    fn read_line(&mut self) -> Result<bool> {
        let Some(line) = self.lines.next() else {
            return Ok(false);
        };
        let (number, line) = line.map_err(|cause| Error::io("read the output", cause))?;
        self.line_number = number;
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word {
            "v" => self.take_literals(rest)?,
            _ if self.bare_literals_follow && word.parse::<i64>().is_ok() => {
                self.take_literals(line)?;
            }
            _ if self.claim.read(line).map_err(|cause| self.refusal(cause))? => {
                self.bare_literals_follow |= line == "SAT";
            }
            _ => {
                if self.stray_lines == 0 {
                    self.first_stray = format!("; line {number} is {}", excerpt(line));
                }
                self.stray_lines += 1;
                if self.stray_lines > MAX_STRAY_LINES {
                    return Err(self.refusal("this is not the output of a SAT solver"));
                }
            }
        }
        Ok(true)
    }

    fn take_literals(&mut self, text: &str) -> Result {
        let literals = text
            .split_whitespace()
            .map(|word| match word.parse::<Lit>() {
                Ok(literal) if literal.unsigned_abs() as usize <= self.variables => Ok(literal),
                _ => Err(self.refusal(format!("{} is no literal of the formula", excerpt(word)))),
            });
        self.unread = literals.collect::<Result<Vec<Lit>>>()?.into_iter();
        Ok(())
    }

    fn check_ending(&self) -> Result {
        let cause = match (self.claim.verdict()?, self.models) {
            (Some(true), 0) => "the output says satisfiable, and holds no model \
                (minisat writes it to a second file, and `clasp -q` hides it)"
                .into(),
            (Some(false), 1..) => "the output says unsatisfiable, and holds a model".into(),
            // picosat's count is its only verdict, so it must be that of the models.
            (Some(_), models) => match self.claim.count.filter(|&count| count != models) {
                Some(count) if self.claim.is_satisfiable.is_none() => {
                    format!("the output says {count} solutions, and holds {models}")
                }
                _ => return Ok(()),
            },
            (None, _) => format!(
                "the output has no verdict such as `s SATISFIABLE`{}",
                self.first_stray
            ),
        };
        Err(Error::failed(cause))
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Error {
        Error::failed(format!("line {}: {cause}", self.line_number))
    }
}

impl Iterator for SolverOutput<'_> {
    type Item = Result<Vec<Lit>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let model = self.next_model().transpose();
        self.ended = !matches!(model, Some(Ok(_)));
        model
    }
}
