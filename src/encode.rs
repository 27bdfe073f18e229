//! The encoder: the rules of a puzzle, or of a cube of it, become CNF.
//!
//! Each free square has a cell variable, true if a queen stands there. They come first, row by
//! row, so on an empty board the square (r, c) is variable r·n + c + 1.

use crate::cnf::{Builder, ClauseSink, Encoding, Size};
use crate::cube::Cube;
use crate::rules::{Kind, Rules};

pub(crate) fn encode(
    cube: &Cube,
    encoding: Encoding,
    sink: &mut (impl ClauseSink + ?Sized),
) -> Size {
    let mut cnf = Builder::new(sink, cube.free.len());
    Rules::of(cube).iter().for_each(|rule| {
        cnf.explain(&rule);
        match rule.kind {
            // A row or a column.
            Kind::ExactlyOne => {
                cnf.add(rule.squares);
                cnf.at_most_one(rule.squares, encoding);
            }
            // A diagonal.
            Kind::AtMostOne => cnf.at_most_one(rule.squares, encoding),
            // Two squares that are a leap apart.
            Kind::NotBoth => cnf.add(&[-rule.squares[0], -rule.squares[1]]),
        }
    });
    cnf.size
}
