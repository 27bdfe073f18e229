//! Reads DIMACS as people write it.

use std::io::Read;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use itertools::Itertools;

use super::{ClauseSink, Cnf, Lit, MAX_CLAUSES_IN_MEMORY, MAX_VARIABLES};
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, counted, excerpt};

/// They take 1 GB.
const MAX_LITERALS: usize = 250_000_000;

#[derive(Default)]
struct Reader {
    cnf: Cnf,
    clause: Vec<Lit>,
    /// The numbers of variables and of clauses.
    header: Option<(u64, u64)>,
}

/// The formula, and a remark if its header miscounts. `on_comment` gets the number of each
/// line that starts with `c`, and the text after that.
pub(crate) fn read_dimacs(
    input: impl Read,
    mut on_comment: impl FnMut(usize, &str) -> Result,
) -> Result<(Cnf, Vec<String>)> {
    let unreadable = |cause| Error::invalid(format!("cannot read the formula: {cause}"));
    let (mut reader, mut last_line) = (Reader::default(), 1);
    for line in Lines::new(input).map_err(unreadable)? {
        let (number, line) = line.map_err(unreadable)?;
        let text = line.trim();
        let read = match text.as_bytes() {
            // SATLIB ends its files with this, and then a 0 that is no clause.
            b"%" => break,
            [b'c' | b'C', ..] => on_comment(number, text[1..].trim_start()),
            [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => Ok(()),
            [b'p' | b'P', ..] => reader.read_header(text),
            _ => {
                last_line = number;
                reader.read_literals(text)
            }
        };
        read.map_err(|cause| cause.at(format_args!("line {number}")))?;
    }
    (reader.finish()).map_err(|cause| cause.at(format_args!("line {last_line}")))
}

impl Reader {
    fn read_header(&mut self, text: &str) -> Result {
        if self.header.is_some() {
            return Err(Error::invalid("a second header; a file holds one formula"));
        }
        let words = text.to_lowercase();
        self.header = match words.split_whitespace().next_array() {
            Some(["p", "cnf", variables, clauses]) => {
                variables.parse().ok().zip(clauses.parse().ok())
            }
            _ => None,
        };
        let wrong = || {
            format!(
                "{} is no header; write `p cnf VARIABLES CLAUSES`",
                excerpt(text)
            )
        };
        self.header.map(drop).ok_or_else(|| Error::invalid(wrong()))
    }

    fn read_literals(&mut self, text: &str) -> Result {
        for word in text.split_whitespace() {
            match word.parse::<Lit>() {
                Ok(0) => self.end_clause()?,
                Ok(literal) if literal.unsigned_abs() <= MAX_VARIABLES as u32 => {
                    self.clause.push(literal);
                }
                Err(_) if matches!(word, "c" | "#" | "//") => break,
                Err(cause) if !matches!(cause.kind(), PosOverflow | NegOverflow) => {
                    let word = excerpt(word);
                    let cause = format!("{word} is no literal; a comment starts with `c`");
                    return Err(Error::invalid(cause));
                }
                _ => {
                    let cause = format!("variable {word} is past the limit of {MAX_VARIABLES}");
                    return Err(Error::limit(cause));
                }
            }
            if self.cnf.literals.len() + self.clause.len() > MAX_LITERALS {
                let cause = format!("the formula is past the limit of {MAX_LITERALS} literals");
                return Err(Error::limit(cause));
            }
        }
        Ok(())
    }

    fn end_clause(&mut self) -> Result {
        if self.cnf.size().clauses == MAX_CLAUSES_IN_MEMORY {
            let cause = format!("the formula is past the limit of {MAX_CLAUSES_IN_MEMORY} clauses");
            return Err(Error::limit(cause));
        }
        self.cnf.add_clause(&self.clause);
        self.clause.clear();
        Ok(())
    }

    fn finish(mut self) -> Result<(Cnf, Vec<String>)> {
        let lacks_last_zero = !self.clause.is_empty();
        if lacks_last_zero {
            self.end_clause()?;
        }
        let (used, found) = (self.cnf.variable_count() as u64, self.cnf.size().clauses);
        let remark = match self.header {
            None if found == 0 => return Err(Error::invalid("there is no formula here")),
            Some((_, clauses)) if found < clauses && (lacks_last_zero || found == 0) => {
                return Err(Error::invalid(format!(
                    "the file is cut off after {found} of {clauses} clauses, or they do not end in 0"
                )));
            }
            Some((_, clauses)) if found > clauses && self.cnf.clauses().any(<[Lit]>::is_empty) => {
                Some(
                    "some clauses are empty; 0 ends a clause, so variables count from 1".to_owned(),
                )
            }
            Some((variables, clauses)) if found != clauses || used > variables => Some(format!(
                "the header says `p cnf {variables} {clauses}`, but the file has {}, and variables \
                 up to {used}",
                counted(found, "clause")
            )),
            _ => None,
        };
        Ok((self.cnf, Vec::from_iter(remark)))
    }
}
