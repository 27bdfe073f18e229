//! The encoder: a puzzle, or a cube of it, becomes CNF.
//!
//! Each free square has a cell variable, true if a queen stands there. They come first, row by
//! row, so on an empty board the square (r, c) is variable r·n + c + 1.

use crate::cnf::{Builder, ClauseSink, Discard, Encoding, Lit, Size};
use crate::cube::{Cube, Direction};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

/// A solver needs about 100 bytes for each clause, so this is some 5 GB.
pub(crate) const MAX_CLAUSES_IN_MEMORY: u64 = 50_000_000;
const CLAUSES_MEASURED_IN_A_BLINK: u64 = 1_000_000;

pub(crate) fn encode(
    cube: &Cube,
    encoding: Encoding,
    sink: &mut (impl ClauseSink + ?Sized),
) -> Size {
    let mut cnf = Builder::new(sink, cube.free.len());
    if cube.contradictory {
        cnf.sink
            .explain(format_args!("the fixed queens break a rule"));
        cnf.add(&[]);
    }

    let open_lines = [
        ("row", Direction::Row, &cube.open_rows),
        ("column", Direction::Column, &cube.open_columns),
    ];
    for (name, direction, open) in open_lines {
        let lines = Lines::new(cube, direction);
        for &line in open {
            if cnf.sink.is_closed() {
                return cnf.size;
            }
            cnf.sink
                .explain(format_args!("exactly one queen in {name} {line}"));
            cnf.add(lines.cells(line));
            cnf.at_most_one(lines.cells(line), encoding);
        }
    }

    for (name, direction) in [
        ("rising", Direction::Rising),
        ("falling", Direction::Falling),
    ] {
        let lines = Lines::new(cube, direction);
        for line in (0..cube.geometry.line_limit()).filter(|&line| lines.cells(line).len() > 1) {
            if cnf.sink.is_closed() {
                return cnf.size;
            }
            cnf.sink
                .explain(format_args!("at most one queen on {name} diagonal {line}"));
            cnf.at_most_one(lines.cells(line), encoding);
        }
    }

    forbid_leaps(cube, &mut cnf);
    cnf.size
}

/// Only superqueens leap.
fn forbid_leaps(cube: &Cube, cnf: &mut Builder<'_, impl ClauseSink + ?Sized>) {
    for (cell, &square) in (1..).zip(&cube.free) {
        let targets = cube.geometry.leaps(square);
        for target in targets.filter(|&target| target > square) {
            if let Ok(index) = cube.free.binary_search(&target) {
                cnf.sink.explain(format_args!(
                    "{square} and {target} are a knight's move apart"
                ));
                cnf.add(&[-cell, -(index as Lit + 1)]);
            }
        }
    }
}

/// The size of the formula, unless it is too large to hold in memory.
pub(crate) fn size_in_memory(cube: &Cube, encoding: Encoding, stop: &Stop) -> Result<Size> {
    // A small formula is measured even if time is up, so that a checkpoint still gets its file.
    let is_stopped = |clauses: u64| clauses > CLAUSES_MEASURED_IN_A_BLINK && stop.is_due();
    let mut measure =
        Discard::until(|clauses| clauses > MAX_CLAUSES_IN_MEMORY || is_stopped(clauses));
    let size = encode(cube, encoding, &mut measure);
    if size.clauses > MAX_CLAUSES_IN_MEMORY {
        return Err(Error::limit(format!(
            "the {encoding} formula for {} queens is past the limit of {MAX_CLAUSES_IN_MEMORY} \
             clauses; ",
            cube.queens_left()
        )) + Setting::Encoding
            + " product is the smallest");
    }
    if is_stopped(size.clauses) {
        return Err(stop.error());
    }
    Ok(size)
}

/// The cell variables, grouped by their line in one direction.
struct Lines {
    cells: Vec<Lit>,
    starts: Vec<usize>,
}

impl Lines {
    /// A counting sort: each line's bound begins at its end, and moves to its start as it fills.
    fn new(cube: &Cube, direction: Direction) -> Self {
        let mut starts = cube.free_per_line(direction);
        starts.push(0);
        for line in 1..starts.len() {
            starts[line] += starts[line - 1];
        }
        let mut cells = vec![0; cube.free.len()];
        for (index, &square) in cube.free.iter().enumerate().rev() {
            let start = &mut starts[cube.geometry.line(direction, square)];
            *start -= 1;
            cells[*start] = index as Lit + 1;
        }
        Self { cells, starts }
    }

    fn cells(&self, line: usize) -> &[Lit] {
        &self.cells[self.starts[line]..self.starts[line + 1]]
    }
}
