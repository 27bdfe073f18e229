//! Settles what holds for a whole file: where its numbers start, and what its totals should be.

use std::mem::take;

use super::gather::{Find, Gatherer, Shape};
use super::unreadable;
use crate::puzzle::{Board, Puzzle};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

/// The boards of a file, from [`Puzzle::read_boards`].
#[derive(Clone, Debug)]
pub struct Listing {
    boards: Vec<(usize, Result<Board>)>,
    /// The number of the file's first column.
    pub(crate) base: usize,
    /// The line and the value of a stated total that is not the number of boards.
    pub(crate) other_total: Option<(usize, usize)>,
}

impl Listing {
    /// Each board with the line on which it starts. An error says why those queens are not one to
    /// a row. [`Puzzle::check`] tells whether a board is a solution.
    pub fn boards(&self) -> &[(usize, Result<Board>)] {
        &self.boards
    }

    pub(super) fn new(mut found: Gatherer, puzzle: &Puzzle) -> Result<Self> {
        found.finds.sort_by_key(|&(line, ..)| line);
        let base = puzzle.base().max(base_of(&found.finds));
        let (mut boards, mut shapes) = (Vec::new(), Vec::new());
        for (line, shape, columns) in take(&mut found.finds) {
            let base = if shape.is_numbered() { base } else { 0 };
            let board = columns
                .map_err(Error::invalid)
                .and_then(|it| board(it, base, puzzle));
            // Some programs print each board in several shapes, such as a list and a drawing.
            let is_last =
                matches!((boards.last(), &board), (Some((_, Ok(one))), Ok(it)) if one == it);
            if shapes.contains(&shape) || !is_last {
                shapes.clear();
                boards.push((line, board));
            }
            shapes.push(shape);
        }
        let mut whole = boards.iter().flat_map(|(_, board)| board);
        if let Some(doubt) = found
            .doubt
            .filter(|_| whole.all(|it| puzzle.check(it).is_err()))
        {
            return Err(doubt);
        }

        // A number may count the boards so far, with or without the next one, or all of them.
        let is_other = |&(line, number): &(usize, usize)| {
            let before = boards.partition_point(|&(start, _)| start < line);
            ![before, boards.len().min(before + 1), boards.len()].contains(&number)
        };
        found
            .lone_numbers
            .retain(|lone| lone.1 != found.size && is_other(lone));
        if let Some((line, number)) = found.lone_numbers.iter().find(|it| it.1 < found.size) {
            let cause = format!("{number} is neither a board nor their total");
            return Err(unreadable(*line, cause));
        }
        let other_total = found
            .totals
            .into_iter()
            .chain(found.lone_numbers)
            .find(is_other);
        Ok(Self {
            boards,
            base,
            other_total,
        })
    }
}

fn board(columns: Vec<i32>, base: usize, puzzle: &Puzzle) -> Result<Board> {
    let (size, index) = (puzzle.size(), |column: i32| (column - base as i32) as u32);
    let Some(column) = columns.iter().find(|&&at| index(at) as usize >= size) else {
        return Ok(Board::new(columns.into_iter().map(index).collect()));
    };
    let off = Error::invalid(format!("column {column} is off a board of {size} rows; "));
    Err(match (base, puzzle.base()) {
        (0, _) => off + "columns count from 0, or from 1 with " + Setting::OneBased,
        (_, 1) => off + "columns count from 1, or from 0 without " + Setting::OneBased,
        _ => off + "this file counts from 1",
    })
}

/// The first list of n different columns tells, as it holds either 0 or n.
fn base_of(finds: &[Find]) -> usize {
    let numbered = finds.iter().filter(|(_, shape, _)| shape.is_numbered());
    let mut lists = numbered.flat_map(|(.., columns)| columns);
    let base =
        |list: &Vec<i32>| usize::from(!list.contains(&0) && list.contains(&(list.len() as i32)));
    let is_permutation = |list: &&Vec<i32>| {
        let (mut unseen, base) = (vec![true; list.len()], base(list));
        let mut indices = list.iter().map(|&at| (at as usize).wrapping_sub(base));
        indices.all(|index| unseen.get_mut(index).is_some_and(take))
    };
    lists
        .clone()
        .find(is_permutation)
        .or(lists.next())
        .map_or(0, base)
}

impl Shape {
    fn is_numbered(self) -> bool {
        matches!(self, Self::Columns | Self::Pairs)
    }
}
