//! Chess notation at any size: squares such as `b4`, and positions in FEN, such as `1Q2/3Q/Q3/2Q1`.

use crate::support::text::{counted, excerpt};

#[cfg(feature = "cli")]
pub(crate) fn is_name(word: &str) -> bool {
    rank_and_column(word).is_some()
}

/// The square of this name, if the board has it. a1 is the bottom left.
#[cfg(feature = "cli")]
pub(crate) fn square(name: &str, size: usize) -> Option<crate::Square> {
    let (rank, column) = rank_and_column(name)?;
    let row = size.checked_sub(rank)?;
    (row.max(column) < size).then_some(crate::Square::new(row, column))
}

/// The piece may come first, as in `Qb4`.
#[cfg(feature = "cli")]
fn rank_and_column(name: &str) -> Option<(usize, usize)> {
    let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
    match name[1..].trim().parse() {
        Ok(rank) => Some((rank, usize::from(letter.to_ascii_lowercase() - b'a'))),
        Err(_) => rank_and_column(
            name.strip_prefix('Q')
                .filter(|rest| !rest.starts_with('Q'))?,
        ),
    }
}

/// Whether the word is meant as a position, unlike a date or a path.
pub(super) fn is_fen(word: &str) -> bool {
    let count = |wanted: fn(char) -> bool| word.matches(wanted).count();
    let (slashes, letters) = (count(|mark| mark == '/'), count(char::is_alphabetic));
    let is_mostly_queens = 2 * count(|mark| "Qq".contains(mark)) > letters;
    (slashes > 0 && is_mostly_queens)
        || (slashes > 2 && count(char::is_numeric) >= letters.max(slashes))
}

/// The columns of the queens in each row.
pub(super) fn fen_rows(position: &str) -> Result<Vec<Vec<usize>>, String> {
    let size = position.split('/').count();
    let row = |rank: &str| {
        let (mut queens, mut width, mut gap) = (Vec::new(), 0_usize, 0_usize);
        for mark in rank.chars() {
            if let Some(digit) = mark.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            width = width.saturating_add(std::mem::take(&mut gap));
            match mark {
                'Q' | 'q' => queens.push(width),
                '.' => {}
                _ => {
                    return Err(format!(
                        "the row {} holds {mark:?}, which is no queen",
                        excerpt(rank)
                    ));
                }
            }
            width = width.saturating_add(1);
        }
        check_width(rank, width.saturating_add(gap), size).map(|()| queens)
    };
    position.split('/').map(row).collect()
}

pub(super) fn check_width(row: &str, width: usize, size: usize) -> Result<(), String> {
    if width == size {
        return Ok(());
    }
    let (squares, rows) = (counted(width, "square"), counted(size, "row"));
    Err(format!(
        "the row {} has {squares}, on a board of {rows}",
        excerpt(row)
    ))
}
