//! Chess positions of any size in Forsyth-Edwards notation (FEN), such as `1Q2/3Q/Q3/2Q1`.

use crate::puzzle::Square;
use crate::support::text::{counted, excerpt};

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
            let digits = &part[..part.len() - mark.len()];
            width += format!("0{digits}").parse().unwrap_or(u32::MAX) as usize;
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
