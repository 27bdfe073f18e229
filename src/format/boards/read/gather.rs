//! Collects rows, columns and squares into boards, numbered as in the file.

use itertools::Itertools;

use super::unreadable;
use crate::support::error::{Error, Result};
use crate::support::text::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Grid,
    /// Chess names, or a model.
    Squares,
    Columns,
    Pairs,
}

pub(super) struct Row {
    pub line: usize,
    /// Grows with each line and bracket. A grid ends where this grows most.
    pub position: usize,
    pub symbols: String,
    pub flaw: Option<String>,
}

/// A line, and the columns of the board that starts there, or why it is not one queen to a row.
pub(super) type Find = (usize, Shape, Result<Vec<i32>, String>);

#[derive(Default)]
pub(super) struct Gatherer {
    pub size: usize,
    pub finds: Vec<Find>,
    /// The first board that has one row or queen too many or too few, and so may be misread.
    pub doubt: Option<Error>,
    /// Each with its line.
    pub totals: Vec<(usize, usize)>,
    pub lone_numbers: Vec<(usize, usize)>,
    pub brackets: usize,
    rows: Vec<Row>,
}

impl Gatherer {
    pub fn row(&mut self, line: usize, symbols: String, flaw: Option<String>) -> Result {
        let position = line + self.brackets;
        self.rows.push(Row {
            line,
            position,
            symbols,
            flaw,
        });
        if self.rows.len() <= self.size {
            return Ok(());
        }
        let steps = self
            .rows
            .windows(2)
            .map(|it| it[0].position.abs_diff(it[1].position));
        self.grid(steps.position_max().unwrap_or_default() + 1)
    }

    /// A list is the columns of a board, or a row of a matrix.
    pub fn list(&mut self, line: usize, list: Vec<i32>) -> Result {
        if self.size > 2 && list.len() == self.size && list.iter().all(|&it| it == 0 || it == 1) {
            return self.row(line, list.iter().join(""), None);
        }
        self.end_grid()?;
        if self.fits(line, Shape::Columns, list.len(), "row")? {
            self.finds.push((line, Shape::Columns, Ok(list)));
        }
        Ok(())
    }

    /// The rows of pairs may count from 0 or from 1, whatever the columns do.
    pub fn squares(&mut self, line: usize, shape: Shape, mut squares: Vec<[i32; 2]>) -> Result {
        if self.fits(line, shape, squares.len(), "queen")? {
            squares.sort_unstable();
            let (rows, columns): (Vec<_>, _) = squares.into_iter().map(<(_, _)>::from).unzip();
            let base = i32::from(shape == Shape::Pairs && !rows.contains(&0));
            let columns = match (base..).zip(&rows).all(|(wanted, &row)| wanted == row) {
                true => Ok(columns),
                false if rows.iter().all_unique() => Err("a queen is off the board".into()),
                false => Err("two of its queens share a row".into()),
            };
            self.finds.push((line, shape, columns));
        }
        Ok(())
    }

    pub fn end_grid(&mut self) -> Result {
        self.grid(self.rows.len())
    }

    /// Makes a grid of the first `height` rows.
    fn grid(&mut self, height: usize) -> Result {
        let rows = self.rows.drain(..height).collect_vec();
        let Some(Row { line, symbols, .. }) = rows.first() else {
            return Ok(());
        };
        // By itself, `0 0 0 0` is a bad list of columns.
        if height == 1 && symbols.bytes().all(|mark| mark.is_ascii_digit()) {
            let columns = symbols.bytes().map(|digit| i32::from(digit - b'0'));
            self.finds
                .push((*line, Shape::Columns, Ok(columns.collect())));
            return Ok(());
        }
        let mut widths = rows.iter().map(|row| row.symbols.chars().count());
        let width = widths
            .find(|&width| width != self.size)
            .unwrap_or(self.size);
        if self.fits(*line, Shape::Grid, width, "column")?
            && self.fits(*line, Shape::Grid, height, "row")?
        {
            let queen = queen_of(&rows);
            let columns = rows.iter().map(|row| row.column_of(queen)).collect();
            self.finds.push((*line, Shape::Grid, columns));
        }
        Ok(())
    }

    /// Whether a board has n of something. One more or less is damage, and the rest is unknown.
    fn fits(&mut self, line: usize, shape: Shape, count: usize, noun: &str) -> Result<bool> {
        if count != self.size {
            let cause = format!("it has {}, not {}", counted(count, noun), self.size);
            if count.abs_diff(self.size) > 1 {
                return Err(unreadable(line, cause));
            }
            self.doubt.get_or_insert_with(|| unreadable(line, &cause));
            self.finds.push((line, shape, Err(cause)));
        }
        Ok(count == self.size)
    }
}

impl Row {
    fn column_of(&self, queen: char) -> Result<i32, String> {
        let queens = || self.symbols.chars().positions(|mark| mark == queen);
        match (&self.flaw, queens().exactly_one()) {
            (None, Ok(column)) => Ok(column as i32),
            (Some(flaw), _) => Err(flaw.clone()),
            _ => Err(format!(
                "a row in line {} has {} queens",
                self.line,
                queens().count()
            )),
        }
    }
}

/// `Q` or `1` if the grid has one, or else the symbol that stands once in the most rows.
fn queen_of(rows: &[Row]) -> char {
    let is_drawn = |mark: &char| rows.iter().any(|row| row.symbols.contains(*mark));
    ['Q', '1'].into_iter().find(is_drawn).unwrap_or_else(|| {
        let counts = rows.iter().flat_map(|row| row.symbols.chars().counts());
        let once = counts
            .filter(|&(_, count)| count == 1)
            .counts_by(|(mark, _)| mark);
        let best = once.into_iter().max_by_key(|&(mark, rows)| (rows, mark));
        best.map_or('Q', |(mark, _)| mark)
    })
}
