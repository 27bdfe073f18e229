//! Added clauses: the solutions that a half turn keeps (OEIS A032522), and a quarter turn (A033148).
//!
//! `cargo run --release --example turns`

use itertools::iproduct;
use nqueens::{Engine, Error, Puzzle, Solver};

/// A queen on a square brings one on the square to which this many quarter turns take it.
fn kept_by(quarter_turns: usize, size: i32) -> impl Iterator<Item = [i32; 2]> {
    let variable = move |(row, column): (i32, i32)| row * size + column + 1;
    iproduct!(0..size, 0..size).map(move |square| {
        let turn = |(row, column), _| (column, size - 1 - row);
        [
            -variable(square),
            variable((0..quarter_turns).fold(square, turn)),
        ]
    })
}

fn main() -> Result<(), Error> {
    println!(" n  half  quarter");
    for size in 1..=17 {
        let solver = Solver::new(Puzzle::new(size)).engine(Engine::Dpll);
        let count = |turns| solver.clone().clauses(kept_by(turns, size as i32)).count();
        println!("{size:2} {:5} {:8}", count(2)?, count(1)?);
    }
    Ok(())
}
