//! How messages name squares. The puzzle carries this, so that every message agrees.

use super::{Puzzle, Square};

#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Naming {
    base: usize,
    /// The squares that the user gave by a chess name.
    typed: Vec<(Square, String)>,
}

/// Other names make no other puzzle.
impl PartialEq for Naming {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Puzzle {
    /// Has messages count rows and columns from 1. A [`Square`] still counts from 0.
    ///
    /// ```
    /// use nqueens::{Board, Puzzle};
    ///
    /// let fault = Puzzle::new(2).one_based(true).check(&Board::from_columns([0, 1])?);
    /// assert!(fault.unwrap_err().to_string().contains("1,1 and 2,2"));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    #[must_use]
    pub fn one_based(mut self, from_one: bool) -> Self {
        self.naming.base = usize::from(from_one);
        self
    }

    pub(crate) fn add_name(&mut self, square: Square, name: &str) {
        self.naming.typed.push((square, name.to_owned()));
    }

    /// The number of the first row and column, for the user.
    pub(crate) fn base(&self) -> usize {
        self.naming.base
    }

    /// The square as the user typed it, or else as `ROW,COLUMN` in the user's numbering.
    pub(crate) fn name(&self, square: Square) -> String {
        match self.naming.typed.iter().find(|(named, _)| *named == square) {
            Some((_, name)) => name.clone(),
            None => Square::new(square.row + self.base(), square.column + self.base()).to_string(),
        }
    }
}
