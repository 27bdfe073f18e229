//! Reads DIMACS as people write it.

use std::io::Read;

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
    /// The first line that ends in the middle of a clause.
    first_open_line: Option<usize>,
}

/// The formula, and a remark if its header miscounts. `on_comment` gets the number of each
/// line that starts with `c`, and the text after that.
pub(crate) fn read_dimacs(
    input: impl Read,
    mut on_comment: impl FnMut(usize, &str) -> Result,
) -> Result<(Cnf, Vec<String>)> {
    let unreadable = |cause| Error::invalid(format!("cannot read the formula: {cause}"));
    let (mut reader, mut last_line, mut has_ended) = (Reader::default(), 1, false);
    for line in Lines::new(input).map_err(unreadable)? {
        let (number, line) = line.map_err(unreadable)?;
        let text = line.trim();
        // SATLIB ends its files with this, and then a 0 that is no clause.
        has_ended |= text == "%";
        let read = match text.as_bytes() {
            b"%" | b"0" if has_ended => Ok(()),
            [b'c' | b'C' | b'p' | b'P', b'0'..=b'9', .., b' ', b'0'] => reader.read_literals(text),
            [b'c' | b'C', ..] => on_comment(number, text[1..].trim_start()),
            [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => Ok(()),
            [b'p' | b'P', ..] => reader.read_header(text),
            _ if has_ended => Err(Error::invalid(
                "this comes after the % that ends the formula",
            )),
            _ => {
                if !reader.clause.is_empty() {
                    reader.first_open_line.get_or_insert(last_line);
                }
                last_line = number;
                reader.read_literals(text)
            }
        };
        read.map_err(|cause| cause.at(format_args!("line {number}")))?;
    }
    reader.finish(last_line)
}

impl Reader {
    fn read_header(&mut self, text: &str) -> Result {
        if self.header.is_some() {
            return Err(Error::invalid("a second header; a file holds one formula"));
        }
        if let Some(["p", "cnf", variables, clauses]) =
            text.to_lowercase().split_whitespace().next_array()
        {
            self.header = variables.parse().ok().zip(clauses.parse().ok());
        }
        let wrong = || excerpt(text) + " is no header; write `p cnf VARIABLES CLAUSES`";
        self.header.map(drop).ok_or_else(|| Error::invalid(wrong()))
    }

    fn read_literals(&mut self, text: &str) -> Result {
        for word in text.split_whitespace() {
            match word.parse::<Lit>() {
                Ok(0) if self.clause.is_empty() && text != "0" => {
                    let cause = "a clause is empty; 0 ends a clause, so variables count from 1";
                    return Err(Error::invalid(cause));
                }
                Ok(0) => self.end_clause()?,
                Ok(literal) if literal.unsigned_abs() <= MAX_VARIABLES as u32 => {
                    self.clause.push(literal);
                }
                Err(_) if matches!(word, "c" | "#" | "//") => break,
                _ => return Err(no_literal(word)),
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

    fn finish(mut self, last_line: usize) -> Result<(Cnf, Vec<String>)> {
        let lacks_last_zero = !self.clause.is_empty();
        if lacks_last_zero {
            self.end_clause()?;
        }
        let (used, found) = (self.cnf.variable_count() as u64, self.cnf.size().clauses);
        let (variables, clauses) = self.header.unwrap_or((used, found));
        // A clause may go on over several lines, unless there is a sign that a 0 was forgotten.
        let lacks_zeros = found < clauses || (lacks_last_zero && self.header.is_none());
        let cause = if let Some(line) = self.first_open_line.filter(|_| lacks_zeros) {
            format!("line {line}: each clause must end in 0")
        } else if found < clauses && (lacks_last_zero || found == 0) {
            format!("line {last_line}: the file is cut off after {found} of {clauses} clauses")
        } else if found > clauses && self.cnf.clauses().any(<[Lit]>::is_empty) {
            "a 0 by itself is an empty clause, which the header does not count".to_owned()
        } else if found == 0 && self.header.is_none() {
            "there is no formula here".to_owned()
        } else {
            let remark = format!(
                "the header says `p cnf {variables} {clauses}`, but the file has {}, and variables \
                 up to {used}",
                counted(found, "clause")
            );
            let is_miscounted = found != clauses || used > variables;
            return Ok((self.cnf, Vec::from_iter(is_miscounted.then_some(remark))));
        };
        Err(Error::invalid(cause))
    }
}

fn no_literal(word: &str) -> Error {
    let (shown, number) = (excerpt(word), word.parse::<i128>());
    let wrapped = [32, 64].into_iter().find_map(|bits| {
        let negative = number.clone().ok()?.checked_sub(1 << bits)?;
        (-(MAX_VARIABLES as i128)..0)
            .contains(&negative)
            .then_some(negative)
    });
    let name = word.trim_start_matches(['-', '~', '!', '¬']);
    let is_name = name.starts_with(char::is_alphabetic) && name.contains(char::is_numeric);
    match wrapped {
        Some(negative) => Error::invalid(format!(
            "{word} is {negative} printed as an unsigned number"
        )),
        None if number.is_ok() => Error::limit(format!(
            "variable {word} is past the limit of {MAX_VARIABLES}"
        )),
        None if is_name => Error::invalid(format!(
            "{shown} is a name, but DIMACS numbers its variables from 1"
        )),
        None => Error::invalid(format!("{shown} is no literal; a comment starts with `c`")),
    }
}
