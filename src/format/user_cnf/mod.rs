//! A user's DIMACS file, and which of its variables stand for which squares.

use std::collections::HashSet;
use std::io::Read;

use itertools::Itertools;

use crate::cnf::{ClauseSink, Lit, MAX_VARIABLES, read_dimacs};
use crate::puzzle::{Puzzle, Square};
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, excerpt};
use crate::user_cnf::{Cells, UserCnf, whole_board};

/// Variables and their squares, with none of either twice.
#[derive(Default)]
pub(crate) struct Numbering {
    cells: Cells,
    variables: HashSet<Lit>,
}

impl Numbering {
    /// Reads lines `VARIABLE ROW COLUMN`. They count from 1 if they reach the size and have no 0.
    pub(crate) fn read(input: impl Read, size: usize) -> Result<Self> {
        let unreadable = |cause| Error::invalid(format!("cannot read the cells: {cause}"));
        let on_line = |number: usize| move |cause: Error| cause.at(format_args!("line {number}"));
        let mut entries = Vec::new();
        for line in Lines::new(input).map_err(unreadable)? {
            let (number, line) = line.map_err(unreadable)?;
            let text = line.split('#').next().unwrap_or_default().trim();
            let is_heading = entries.is_empty() && !text.starts_with(char::is_numeric);
            if !(is_heading || text.is_empty() || text.starts_with("c ")) {
                entries.push((number, numbers(text).map_err(on_line(number))?));
            }
            // One of them is sure to be refused.
            if entries.len() > size.saturating_mul(size) {
                break;
            }
        }
        let places = entries
            .iter()
            .flat_map(|&(_, [_, row, column])| [row, column]);
        let Some((least, most)) = places.minmax().into_option() else {
            return Err(Error::invalid("there is no line VARIABLE ROW COLUMN here"));
        };
        let (mut numbering, base) = (Self::default(), usize::from(least > 0 && most >= size));
        for (number, entry) in entries {
            numbering.add(entry, size, base).map_err(on_line(number))?;
        }
        Ok(numbering)
    }

    fn add(&mut self, [variable, row, column]: [usize; 3], size: usize, base: usize) -> Result {
        let square = Square::new(row.wrapping_sub(base), column.wrapping_sub(base));
        let cause = if !(1..=MAX_VARIABLES).contains(&variable) {
            format!("variables are from 1 to {MAX_VARIABLES}, not {variable}")
        } else if square.row.max(square.column) >= size {
            format!(
                "square {row},{column} is off a board of size {size}; squares count from {base}"
            )
        } else if !self.variables.insert(variable as Lit) {
            format!("variable {variable} already has a square")
        } else if self.cells.insert(square, variable as Lit).is_some() {
            format!("square {row},{column} already has a variable")
        } else {
            return Ok(());
        };
        Err(Error::invalid(cause))
    }
}

fn numbers(text: &str) -> Result<[usize; 3]> {
    let words = text.split(|next: char| next.is_whitespace() || ",;".contains(next));
    match words
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect_array()
    {
        Some([Ok(variable), Ok(row), Ok(column)]) => Ok([variable, row, column]),
        _ => Err(Error::invalid(format!(
            "{} is not VARIABLE ROW COLUMN",
            excerpt(text)
        ))),
    }
}

/// What the comments of `encode` say.
#[derive(Default)]
struct Legend {
    is_ours: bool,
    is_whole_board: bool,
    numbering: Numbering,
    fixed: Vec<Square>,
}

impl Legend {
    fn read(&mut self, comment: &str, size: usize) -> Result {
        let words = comment.split_whitespace().take(6).collect_vec();
        match words[..] {
            ["n-queens:", "size", stated, _, _, "encoding"] => {
                self.is_ours = true;
                if stated != format!("{size},") {
                    let stated = excerpt(stated.trim_end_matches(','));
                    return Err(Error::invalid(format!(
                        "the formula is for size {stated}, not {size}"
                    )));
                }
            }
            _ if !self.is_ours => {}
            ["square", "r,c", ..] => self.is_whole_board = true,
            ["variable", variable, "is", "square", square] => {
                self.numbering
                    .add(numbers(&format!("{variable} {square}"))?, size, 0)?;
            }
            ["queen", square, "is", "fixed"] => {
                let mut lone = Numbering::default();
                lone.add(numbers(&format!("1 {square}"))?, size, 0)?;
                self.fixed.extend(lone.cells.into_keys());
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a file that starts so is DIMACS.
pub(crate) fn looks_like_dimacs(start: &[u8]) -> bool {
    let mut lines = Lines::new(start)
        .into_iter()
        .flatten()
        .map_while(Result::ok);
    let first = lines
        .find(|(_, line)| !line.trim().is_empty())
        .unwrap_or_default()
        .1;
    matches!(
        first.split_whitespace().collect_vec()[..],
        ["c", ..] | ["p", "cnf", ..]
    )
}

/// The clauses, and a remark if there is one to make.
pub(crate) fn read_user_cnf(
    input: impl Read,
    puzzle: &Puzzle,
    numbering: Option<Numbering>,
) -> Result<(UserCnf, Option<String>)> {
    let mut legend = Legend::default();
    let (mut cnf, remark) = read_dimacs(input, |comment| legend.read(comment, puzzle.size()))?;
    let (mut cells, fixed) = match numbering {
        Some(numbering) => (numbering.cells, puzzle.queens().collect()),
        None if legend.is_ours && !legend.is_whole_board => (legend.numbering.cells, legend.fixed),
        None => (whole_board(puzzle.size())?, Vec::new()),
    };
    // A formula for what is left to place has no variable for a fixed queen, so she gets one.
    let mut last = cells
        .values()
        .copied()
        .fold(cnf.variable_count() as Lit, Lit::max);
    for queen in fixed {
        cells.entry(queen).or_insert_with(|| {
            last += 1;
            cnf.add_clause(&[last]);
            last
        });
    }
    Ok((UserCnf::new(cnf, cells), remark))
}
