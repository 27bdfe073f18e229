//! A user's DIMACS file, and which of its literals stand for which squares.

mod cells;
mod recognise;

use std::io::Read;
use std::sync::Arc;

use itertools::Itertools;

pub use cells::Cells;

use crate::cnf::{ClauseSink, Lit, read_dimacs};
use crate::puzzle::Puzzle;
use crate::support::error::{Error, Result};
use crate::support::text::excerpt;
use crate::user_cnf::{UserCnf, UserFormula, whole_board};
use cells::{Entries, USUAL_ORDER, words_of};

impl UserFormula {
    /// Reads DIMACS. The squares are numbered by the first of these that is there: `cells`, comments
    /// `c cell LITERAL… ROW COLUMN`, the comments of [`Formula::write_dimacs`](crate::Formula::write_dimacs),
    /// or a common numbering that fits the clauses. It fails if there is none.
    ///
    /// ```
    /// use nqueens::{Encoding, Formula, Puzzle, UserFormula};
    ///
    /// let (puzzle, mut dimacs) = (Puzzle::new(5), String::new());
    /// Formula::new(&puzzle, Encoding::Pairwise)?.for_each_clause(|clause| {
    ///     dimacs.extend(clause.iter().map(|literal| format!("{} ", 2 * literal)));
    ///     dimacs += "0\n";
    /// });
    /// let formula = UserFormula::read(dimacs.as_bytes(), &puzzle, None)?;
    /// assert!(formula.remarks()[0].contains("10*r + 2*c + 2"));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn read(dimacs: impl Read, puzzle: &Puzzle, cells: Option<Cells>) -> Result<Self> {
        Ok(Self(Arc::new(UserCnf::read(dimacs, puzzle, cells, true)?)))
    }

    /// What a person should know of how the file was read, such as the numbering that was found.
    pub fn remarks(&self) -> &[String] {
        &self.0.remarks
    }
}

/// What the comments of a formula say of its squares.
#[derive(Default)]
struct Legend {
    cells: Entries,
    /// The rest is what `encode` writes.
    is_ours: bool,
    is_whole_board: bool,
    free: Entries,
    fixed: Entries,
}

impl Legend {
    fn read(&mut self, line: usize, comment: &str, puzzle: &Puzzle) -> Result {
        match words_of(comment)[..] {
            ["cell", ref rest @ ..] => self.cells.add_comment(line, rest, puzzle)?,
            ["n-queens:", "size", stated, _, _, "encoding"] => {
                self.is_ours = true;
                if stated != puzzle.size().to_string() {
                    let (stated, size) = (excerpt(stated), puzzle.size());
                    let cause = format!("the formula is for size {stated}, not {size}");
                    return Err(Error::invalid(cause));
                }
            }
            _ if !self.is_ours => {}
            ["square", "r", "c", ..] => self.is_whole_board = true,
            ["variable", variable, "is", "square", row, column] => {
                (self.free).add(line, &[variable, row, column], USUAL_ORDER, puzzle)?;
            }
            // Her variable does not matter, but each queen must have another.
            ["queen", row, column, "is", "fixed"] => {
                (self.fixed).add(line, &[&line.to_string(), row, column], USUAL_ORDER, puzzle)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl UserCnf {
    /// Clauses that are not `is_whole` are added to ours, and so are too few to show their numbering.
    pub(crate) fn read(
        input: impl Read,
        puzzle: &Puzzle,
        cells: Option<Cells>,
        is_whole: bool,
    ) -> Result<Self> {
        let (size, mut legend) = (puzzle.size(), Legend::default());
        let (mut cnf, mut remarks) =
            read_dimacs(input, |line, text| legend.read(line, text, puzzle))?;
        let mut fixed = puzzle.queens().collect_vec();
        let mut numbering = match (cells, legend.cells.numbering(puzzle)?) {
            (Some(Cells(numbering)), _) | (None, Some(numbering)) => numbering,
            _ if legend.is_ours && !legend.is_whole_board => {
                fixed = legend.fixed.counted_from(0, size)?.into_keys().collect();
                legend.free.counted_from(0, size)?
            }
            _ if legend.is_ours || !is_whole => whole_board(size)?,
            _ => {
                let (numbering, remark) = recognise::numbering(&cnf, puzzle)?;
                remarks.extend(remark);
                numbering
            }
        };
        // A formula for what is left to place has no variable for a fixed queen, so she gets one.
        let variables = numbering.values().flatten().map(|literal| literal.abs());
        let mut last = variables.fold(cnf.variable_count() as Lit, Lit::max);
        for queen in fixed {
            numbering.entry(queen).or_insert_with(|| {
                last += 1;
                cnf.add_clause(&[last]);
                vec![last]
            });
        }
        let mut read = Self::new(cnf, numbering);
        (read.whole_for, read.remarks) = (is_whole.then_some(size), remarks);
        Ok(read)
    }
}
