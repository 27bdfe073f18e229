//! Puts rows and squares together into boards.

use std::mem::{Discriminant, discriminant, take};

use super::convention::Convention;
use super::piece::Piece;
use super::shape::digits;
use crate::puzzle::Board;
use crate::support::error::Result;

/// One board of a file, or why those lines are no board.
pub struct Entry {
    pub line: usize,
    /// The number of the first row and column, as far as the file has shown it.
    pub base: usize,
    pub board: Result<Board>,
}

#[derive(Default)]
pub(super) struct Gatherer {
    size: usize,
    pub convention: Convention,
    /// Rows or pairs with their lines, before and after the last pause.
    earlier: Vec<(usize, Piece)>,
    paragraph: Vec<(usize, Piece)>,
    last: Option<(Discriminant<Piece>, Option<Board>)>,
    pub entries: Vec<Entry>,
    pub count: usize,
    /// Whether anything came close enough to a board for a diagnosis to be believed.
    pub is_understood: bool,
}

impl Gatherer {
    pub fn new(size: usize, one_based: bool) -> Self {
        let mut gatherer = Self::default();
        (gatherer.size, gatherer.convention) = (size, Convention::new(size, one_based));
        gatherer
    }

    pub fn add(&mut self, line: usize, piece: Piece) {
        let pending = self.paragraph.last().or(self.earlier.last());
        if pending.is_some_and(|(_, part)| discriminant(part) != discriminant(&piece)) {
            self.end_board();
        }
        match piece {
            Piece::Row(_) | Piece::Pair(_) => self.paragraph.push((line, piece)),
            _ => self.emit(line, piece),
        }
    }

    /// Blank lines may be missing or stray, and one short board must not spoil the rest, so a
    /// paragraph joins the parts before it only if together they fit one board.
    pub fn end_line(&mut self, is_pause: bool) {
        let had_several = matches!(self.paragraph[..], [.., (one, _), (other, _)] if one == other);
        if is_pause || had_several || self.paragraph.len() >= self.size {
            if self.earlier.len() + self.paragraph.len() > self.size {
                self.emit_earlier();
            }
            self.earlier.append(&mut self.paragraph);
            if self.earlier.len() >= self.size {
                self.emit_earlier();
            }
        }
    }

    pub fn end_board(&mut self) {
        self.end_line(true);
        self.emit_earlier();
    }

    /// Takes back `0 1 2 3`, which above numbered rows is their heading.
    pub fn drop_heading(&mut self) {
        let ascends = |board: &Board| board.size() > 1 && board.columns().eq(0..self.size);
        let list = discriminant(&Piece::Columns(Vec::new()));
        if matches!(&self.last, Some((shape, Some(board))) if *shape == list && ascends(board)) {
            self.entries.pop();
            (self.count, self.last) = (self.count - 1, None);
        }
    }

    /// Among boards of another shape, `Nodes: 2057` is no string of digits.
    pub fn may_hold_digits(&self) -> bool {
        let digits = discriminant(&Piece::Digits(Vec::new()));
        self.last.as_ref().is_none_or(|(shape, _)| *shape == digits)
    }

    fn emit_earlier(&mut self) {
        let (mut rows, mut pairs, mut start) = (Vec::new(), Vec::new(), None);
        for (line, part) in take(&mut self.earlier) {
            start = start.or(Some(line));
            match part {
                Piece::Row(row) => rows.push(row),
                Piece::Pair(pair) => pairs.push(pair),
                _ => {}
            }
        }
        let Some(line) = start else { return };
        // By itself, `0 0 0 0` or `0 1` is a bad list of columns.
        let piece = match (&rows[..], &pairs[..]) {
            ([row], _) if row.len() == self.size => {
                digits(row).map_or(Piece::Grid(rows), Piece::Columns)
            }
            (_, [pair]) if self.size != 1 => Piece::Columns(pair.to_vec()),
            (_, []) => Piece::Grid(rows),
            _ => Piece::Pairs(pairs),
        };
        self.emit(line, piece);
    }

    fn emit(&mut self, line: usize, piece: Piece) {
        let shape = discriminant(&piece);
        let (board, length) = self.convention.board(piece);
        self.is_understood |= length.abs_diff(self.size) <= 1 || (board.is_ok() && length > 1);
        // Some programs print each board as a list, and then draw it.
        let shown = (shape, board.as_ref().ok().cloned());
        let is_shown_again =
            |last: &mut (_, _)| last.0 != shape && last.1 == shown.1 && board.is_ok();
        if self.last.take_if(is_shown_again).is_none() {
            self.last = Some(shown);
            self.count += 1;
            let base = self.convention.base.unwrap_or(0);
            self.entries.push(Entry { line, base, board });
        }
    }
}
