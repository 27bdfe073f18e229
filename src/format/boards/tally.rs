//! Judges the boards of a file as they are read.

use std::collections::HashMap;

use super::entry::Entry;
use crate::puzzle::{Board, Fault, Puzzle};

#[derive(Default)]
pub struct Tally {
    /// The number of each valid board in the file.
    pub valid: HashMap<Board, usize>,
    pub invalid: usize,
    pub repeated: usize,
}

impl Tally {
    pub fn boards(&self) -> usize {
        self.valid.len() + self.invalid + self.repeated
    }

    /// Counts the entry, and says what is wrong with it, if anything.
    pub fn judge(
        &mut self,
        entry: Entry,
        puzzle: &Puzzle,
        describe: impl Fn(Fault) -> String,
    ) -> Option<String> {
        let number = self.boards() + 1;
        let solution = |board| puzzle.check(&board).map(|()| board).map_err(describe);
        let first = |board| *self.valid.entry(board).or_insert(number);
        let (count, fault) = match entry.board.and_then(solution).map(first) {
            Ok(first) if first == number => return None,
            Ok(first) => (
                &mut self.repeated,
                format!("repeated: it is board {first} again"),
            ),
            Err(cause) => (&mut self.invalid, format!("invalid: {cause}")),
        };
        *count += 1;
        Some(format!("board {number} (line {}) is {fault}", entry.line))
    }
}
