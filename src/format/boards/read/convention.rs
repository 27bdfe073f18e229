//! Makes boards of grids and lists, by conventions that hold for the whole file.

use std::mem::take;

use itertools::Itertools;

use super::drawing::{QUEENS, census};
use super::piece::Piece;
use crate::format::chess::{check_width, fen_rows};
use crate::puzzle::Board;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::text::{counted, excerpt};

#[derive(Default)]
pub(super) struct Convention {
    size: usize,
    one_based: bool,
    /// The first list of n different columns settles this, as it holds either 0 or n.
    pub base: Option<usize>,
    queen: Option<char>,
}

impl Convention {
    pub fn new(size: usize, one_based: bool) -> Self {
        Self {
            size,
            one_based,
            base: one_based.then_some(1),
            queen: None,
        }
    }

    /// The board, and the size that it seems to have.
    pub fn board(&mut self, piece: Piece) -> (Result<Board>, usize) {
        let (board, size) = match piece {
            Piece::Columns(list) | Piece::Digits(list) => return (self.columns(&list), list.len()),
            Piece::Grid(rows) if rows[0].chars().count() == self.size => {
                (self.grid(&rows), self.size)
            }
            Piece::Grid(rows) => (self.grid(&rows), rows.len()),
            Piece::Pairs(pairs) => {
                let base = self.base_of(&pairs.iter().map(|[_, column]| *column).collect_vec());
                (self.squares(&pairs, base), pairs.len())
            }
            Piece::ChessNames(squares) => (self.squares(&squares, 0), squares.len()),
            Piece::Fen(position) => (from_fen(&position), self.size),
            Piece::Damaged(cause, size) => (Err(cause), size),
            _ => (Err("it is only a part of a board".to_owned()), 0),
        };
        (board.map_err(Error::failed), size)
    }

    fn base_of(&mut self, columns: &[usize]) -> usize {
        let size = columns.len();
        if let Some(base) = self.base {
            return base;
        }
        let base = usize::from(!columns.contains(&0) && columns.contains(&size));
        let mut unseen = vec![true; size];
        let is_new = |column: &usize| unseen.get_mut(column.wrapping_sub(base)).is_some_and(take);
        if size == self.size && columns.iter().all(is_new) {
            self.base = Some(base);
        }
        base
    }

    fn columns(&mut self, columns: &[usize]) -> Result<Board> {
        let (size, base) = (columns.len(), self.base_of(columns));
        let Some(column) = columns
            .iter()
            .find(|column| !(base..size + base).contains(column))
        else {
            return Board::from_columns(columns.iter().map(|column| column - base));
        };
        let rows = counted(size, "row");
        let off = Error::failed(format!("column {column} is off a board of {rows}; "));
        Err(match (size, base) {
            (1, _) if *column > 1 => off + "if this is a count, compare it with `nqueens count`",
            _ if size != self.size && *column < self.size + base => {
                Error::failed(format!("it has {rows}, not {}", self.size))
            }
            (_, 0) => off + "columns count from 0, or from 1 with " + Setting::OneBased,
            _ if self.one_based => {
                off + "columns count from 1, or from 0 without " + Setting::OneBased
            }
            _ => off + "this file counts from 1",
        })
    }

    fn squares(&self, squares: &[[usize; 2]], base: usize) -> Result<Board, String> {
        let is_off = |number: &usize| !(base..self.size + base).contains(number);
        if squares.len() != self.size {
            return Err(format!(
                "it has {}, not {}",
                counted(squares.len(), "queen"),
                self.size
            ));
        }
        if let Some([row, column]) = squares.iter().find(|square| square.iter().any(is_off)) {
            return Err(format!(
                "square {row},{column} is off a board that counts from {base}"
            ));
        }
        if !squares.iter().map(|[row, _]| row).all_unique() {
            return Err("two of its queens share a row".to_owned());
        }
        let columns = squares.iter().sorted().map(|[_, column]| column - base);
        Ok(Board::new(columns.map(|column| column as u32).collect()))
    }

    /// The queen is the rarer symbol, unless a queen is drawn or an earlier board has shown one.
    fn grid(&mut self, rows: &[String]) -> Result<Board, String> {
        let symbols = census(&rows.concat())
            .into_iter()
            .map(|(symbol, _)| symbol)
            .collect_vec();
        let drawn = symbols.iter().find(|symbol| QUEENS.contains(symbol));
        let queen = drawn
            .copied()
            .or(self.queen)
            .or(symbols.get(1).copied())
            .unwrap_or('Q');
        // Beside real queens, crosses are blocked squares, and the board may be chequered.
        let is_extra = |mark: char| drawn.is_some() && "Xx■⬛▓".contains(mark);
        let empty = symbols
            .iter()
            .find(|&&symbol| symbol != queen && !is_extra(symbol));
        let is_stray = |mark: &char| *mark != queen && Some(mark) != empty && !is_extra(*mark);
        let column = |row: &String| {
            if let Some(stray) = row.chars().find(is_stray) {
                return Err(format!(
                    "the row {} holds {stray:?}, a third symbol",
                    excerpt(row)
                ));
            }
            check_width(row, row.chars().count(), rows.len())?;
            only_queen(
                row,
                &row.chars().positions(|mark| mark == queen).collect_vec(),
            )
        };
        let board = Board::new(rows.iter().map(column).try_collect()?);
        self.queen = Some(queen);
        Ok(board)
    }
}

fn from_fen(position: &str) -> Result<Board, String> {
    let rows = position.split('/').zip(fen_rows(position)?);
    let columns = rows.map(|(row, queens)| only_queen(row, &queens));
    Ok(Board::new(columns.try_collect()?))
}

fn only_queen(row: &str, queens: &[usize]) -> Result<u32, String> {
    match *queens {
        [column] => Ok(column as u32),
        _ => Err(format!(
            "the row {} has {} queens",
            excerpt(row),
            queens.len()
        )),
    }
}
