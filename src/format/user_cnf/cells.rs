//! Lines `LITERAL… ROW COLUMN`: a queen stands on that square when all those literals hold.

use std::collections::HashSet;
use std::io::Read;

use itertools::Itertools;

use crate::cnf::{Lit, MAX_VARIABLES};
use crate::puzzle::{Puzzle, Square};
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, excerpt};
use crate::user_cnf::Numbering;

/// Which literals of your formula put a queen on which square.
#[derive(Clone, Debug)]
pub struct Cells(pub(super) Numbering);

/// The lines as they were written. Only all of them together tell whether they count from 0.
#[derive(Default)]
pub(super) struct Entries(Vec<Entry>);

struct Entry {
    line: usize,
    literals: Vec<Lit>,
    square: Square,
}

/// Where the literals, the row and the column stand on a line.
type Order = [usize; 3];
pub(super) const USUAL_ORDER: Order = [0, 1, 2];

impl Cells {
    /// Reads lines `LITERAL… ROW COLUMN`, or the comments `c cell LITERAL… ROW COLUMN` of a formula.
    /// A queen stands on the square when all the literals of its line hold.
    ///
    /// Rows and columns count from 0 if one is 0, and from 1 if one is the size. Otherwise they
    /// count as [`Puzzle::one_based`] says.
    ///
    /// ```
    /// use nqueens::{Cells, Puzzle, Solver, UserFormula};
    ///
    /// let puzzle = Puzzle::new(1);
    /// let cells = Cells::read("7 -8 0 0".as_bytes(), &puzzle)?;
    /// let formula = UserFormula::read("7 0 -8 0".as_bytes(), &puzzle, Some(cells))?;
    /// assert_eq!(Solver::new(puzzle).formula(formula).count()?, 1);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn read(input: impl Read, puzzle: &Puzzle) -> Result<Self> {
        let unreadable = |cause| Error::invalid(format!("cannot read the cells: {cause}"));
        let (mut entries, mut order, mut is_formula) = (Entries::default(), USUAL_ORDER, false);
        for line in Lines::new(input).map_err(unreadable)? {
            let (number, line) = line.map_err(unreadable)?;
            let words = words_of(&line);
            let is_data = words
                .first()
                .is_some_and(|word| word.parse::<f64>().is_ok());
            is_formula |= matches!(words[..], ["p", "cnf", ..]);
            let read = match words[..] {
                ["c", "cell", ref rest @ ..] => {
                    is_formula = true;
                    entries.add_comment(number, rest, puzzle)
                }
                _ if is_formula => Ok(()),
                _ if !is_data && entries.0.is_empty() => {
                    order_in(&line).map(|named| order = named.unwrap_or(order))
                }
                [] | ["c", ..] => Ok(()),
                _ => entries.add(number, &words, order, puzzle),
            };
            read.map_err(|cause| cause.at(format_args!("line {number}")))?;
        }
        let missing = || Error::invalid("there is no line LITERAL... ROW COLUMN here");
        entries.numbering(puzzle)?.map(Self).ok_or_else(missing)
    }

    /// The board of a model, which is its true variables in order. A fixed queen needs no cell.
    #[cfg(feature = "cli")]
    pub(crate) fn decode(&self, puzzle: &Puzzle, model: &[Lit]) -> Result<crate::Board> {
        let cells = (self.0.iter()).filter(|(_, cell)| crate::user_cnf::holds(cell, model));
        let fixed = puzzle.queens().filter(|queen| !self.0.contains_key(queen));
        let queens = cells.map(|(&at, _)| at).chain(fixed).sorted().collect_vec();
        puzzle.board_of(&queens).map_err(Error::wrong_model)
    }
}

pub(super) fn words_of(line: &str) -> Vec<&str> {
    let text = line.split('#').next().unwrap_or_default();
    let words = text.split(|next: char| next.is_whitespace() || ",;\"".contains(next));
    words.filter(|word| !word.is_empty()).collect()
}

/// The order that a heading of three names gives, even in a comment.
fn order_in(heading: &str) -> Result<Option<Order>> {
    let lower = heading.to_lowercase();
    let uncommented = lower.trim().trim_start_matches('#');
    let (["c", first, second, third] | [first, second, third]) = words_of(uncommented)[..] else {
        return Ok(None);
    };
    let find = |name: &str, letters: [&str; 2]| {
        let is_it = |word: &&str| word.starts_with(name) || letters.contains(word);
        [first, second, third].iter().rposition(is_it)
    };
    match (find("row", ["r", "i"]), find("col", ["c", "j"])) {
        (Some(row), Some(column)) => Ok(Some([3 - row - column, row, column])),
        _ if uncommented != lower.trim() || lower.starts_with("c ") => Ok(None),
        _ => Err(Error::invalid(format!(
            "the heading {} does not say which is the row and which the column; name them so, or \
             put # before a title",
            excerpt(heading)
        ))),
    }
}

impl Entries {
    /// The words after `c cell`. Without a number first they are prose.
    pub(super) fn add_comment(&mut self, line: usize, words: &[&str], puzzle: &Puzzle) -> Result {
        match words.first().map(|word| word.parse::<i64>()) {
            Some(Ok(_)) => self.add(line, words, USUAL_ORDER, puzzle),
            _ => Ok(()),
        }
    }

    pub(super) fn add(
        &mut self,
        line: usize,
        words: &[&str],
        order: Order,
        puzzle: &Puzzle,
    ) -> Result {
        if self.0.len() > puzzle.size().saturating_mul(puzzle.size()) {
            return Err(Error::invalid("there are more cells than squares"));
        }
        let parse = || {
            let spare = words.len().checked_sub(3)?;
            let index = |at: usize| {
                words[if at < order[0] { at } else { at + spare }]
                    .parse()
                    .ok()
            };
            let literals = words[order[0]..=order[0] + spare]
                .iter()
                .map(|word| word.parse().ok());
            Some(Entry {
                line,
                literals: literals.collect::<Option<_>>()?,
                square: Square::new(index(order[1])?, index(order[2])?),
            })
        };
        let wrong = || format!("{} is not LITERAL... ROW COLUMN", excerpt(&words.join(" ")));
        self.0.push(parse().ok_or_else(|| Error::invalid(wrong()))?);
        Ok(())
    }

    /// Nothing, if there are no lines.
    pub(super) fn numbering(self, puzzle: &Puzzle) -> Result<Option<Numbering>> {
        let indices = self
            .0
            .iter()
            .flat_map(|one| [one.square.row, one.square.column]);
        let base = match indices.minmax().into_option() {
            None => return Ok(None),
            Some((0, _)) => 0,
            Some((_, most)) if most >= puzzle.size() => 1,
            Some(_) => puzzle.base(),
        };
        self.counted_from(base, puzzle.size()).map(Some)
    }

    pub(super) fn counted_from(self, base: usize, size: usize) -> Result<Numbering> {
        let (mut numbering, mut cells) = (Numbering::new(), HashSet::new());
        for Entry {
            line,
            literals,
            square,
        } in self.0
        {
            let at = Square::new(square.row - base, square.column - base);
            let is_unfit =
                |one: &&Lit| !(1..=MAX_VARIABLES).contains(&(one.unsigned_abs() as usize));
            let cause = if let Some(literal) = literals.iter().find(is_unfit) {
                format!("variables are from 1 to {MAX_VARIABLES}, not {literal}")
            } else if at.row.max(at.column) >= size {
                format!("square {square} is off a board of size {size}; squares count from {base}")
            } else if !cells.insert(literals.iter().copied().sorted().collect_vec()) {
                format!(
                    "another square has the cell {}",
                    excerpt(&literals.iter().join(" "))
                )
            } else if numbering.insert(at, literals).is_some() {
                format!("square {square} already has a cell")
            } else {
                continue;
            };
            return Err(Error::invalid(cause).at(format_args!("line {line}")));
        }
        Ok(numbering)
    }
}
