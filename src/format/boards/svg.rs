//! A board, or a contact sheet of boards, as a picture. One unit is one square.

use std::io::{self, Write};

use itertools::iproduct;

use crate::puzzle::{Board, Puzzle, Square};

/// Past these, viewers choke and no queen can be seen.
pub const MAX_SIZE: usize = 3_000;
pub const MAX_BOARDS: usize = 1_000;

const SHAPES: &str = r##"<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f3ead7"/><path d="M1 0h1v1H0v1h1z" fill="#cdb891"/></pattern>
<path id="queen" d="M.22 .84h.56v-.09H.22zM.24 .7h.52L.9 .27L.66 .49L.5 .14L.34 .49L.1 .27z"/>
<g id="fixed"><rect width="1" height="1" fill="#0072b2"/><use href="#queen" fill="#fff"/></g>
<g id="blocked"><rect width="1" height="1" fill="#555" opacity=".35"/>
<path d="M.28 .28l.44 .44m0 -.44l-.44 .44" stroke="#8a2f00" stroke-width=".08"/></g>"##;

pub fn write(out: &mut impl Write, puzzle: &Puzzle, boards: &[Board]) -> io::Result<()> {
    let size = puzzle.size();
    let across = boards.len().saturating_sub(1).isqrt() + 1;
    let gap = size / 12 + 1;
    let extent = |count: usize| count * (size + gap) + gap;
    let (width, height) = (extent(across), extent(boards.len().div_ceil(across)));
    let pixels = (1200.0 / width as f64).min(48.0);
    let (wide, high) = (width as f64 * pixels, height as f64 * pixels);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{wide:.0}" height="{high:.0}">
<title>{size} queens; fixed queens are on blue, blocked squares are crossed</title>
<defs>
{SHAPES}"#
    )?;
    write_puzzle(out, puzzle)?;
    writeln!(
        out,
        "</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>"
    )?;

    for (index, board) in boards.iter().enumerate() {
        let (left, top) = (extent(index % across), extent(index / across));
        writeln!(
            out,
            r##"<g transform="translate({left} {top})" fill="#1a1a1a"><use href="#puzzle"/>"##
        )?;
        for queen in board.queens().filter(|&queen| !puzzle.has_queen(queen)) {
            place(out, "queen", queen)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// What all boards of the sheet share.
fn write_puzzle(out: &mut impl Write, puzzle: &Puzzle) -> io::Result<()> {
    let size = puzzle.size();
    let frame = r##"fill="url(#squares)" stroke="#555" stroke-width=".05""##;
    writeln!(
        out,
        r#"<g id="puzzle"><rect width="{size}" height="{size}" {frame}/>"#
    )?;
    let squares = iproduct!(0..size, 0..size).map(|(row, column)| Square::new(row, column));
    for square in squares.filter(|&square| puzzle.is_blocked(square)) {
        place(out, "blocked", square)?;
    }
    puzzle
        .queens()
        .try_for_each(|queen| place(out, "fixed", queen))?;
    writeln!(out, "</g>")
}

fn place(out: &mut impl Write, shape: &str, square: Square) -> io::Result<()> {
    let Square { row, column } = square;
    writeln!(out, r##"<use href="#{shape}" x="{column}" y="{row}"/>"##)
}
