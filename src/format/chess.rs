//! Chess notation at any size: squares such as `b4`, and positions in FEN, such as `1Q2/3Q/Q3/2Q1`.

use crate::puzzle::Square;
use crate::support::text::{counted, excerpt};

#[cfg(feature = "cli")]
pub(crate) fn is_name(word: &str) -> bool {
    rank_and_column(word).is_some()
}

/// The square of this name, if the board has it. a1 is the bottom left.
#[cfg(feature = "cli")]
pub(crate) fn square(name: &str, size: usize) -> Option<Square> {
    let (rank, column) = rank_and_column(name)?;
    let row = size.checked_sub(rank)?;
    (row.max(column) < size).then_some(Square::new(row, column))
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

/// The queens of a position. It must have `size` rows of `size` squares.
pub(super) fn fen_queens(position: &str, size: usize) -> Result<Vec<Square>, String> {
    let (height, mut queens) = (position.split('/').count(), Vec::new());
    if height != size {
        return Err(format!("the position has {height} rows, not {size}"));
    }
    for (row, rank) in position.split('/').enumerate() {
        let (mut width, shown) = (0_usize, excerpt(rank));
        for part in rank.split_inclusive(|mark: char| !mark.is_ascii_digit()) {
            let mark = part.trim_start_matches(|mark: char| mark.is_ascii_digit());
            let gap: u32 = format!("0{}", &part[..part.len() - mark.len()])
                .parse()
                .unwrap_or(u32::MAX);
            width += gap as usize;
            match mark {
                "Q" | "q" => queens.push(Square::new(row, width)),
                "." | "" => {}
                _ => return Err(format!("the row {shown} holds {mark:?}, which is no queen")),
            }
            width += mark.len();
        }
        if width != size {
            let squares = counted(width, "square");
            return Err(format!("the row {shown} has {squares}, not {size}"));
        }
    }
    Ok(queens)
}
