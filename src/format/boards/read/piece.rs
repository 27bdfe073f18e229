//! What a stretch of text can be.

pub(super) enum Piece {
    /// A title, a label or a separator.
    Text,
    /// A line of one number, too short for a board.
    Number,
    /// One character for each square.
    Row(String),
    Pair([usize; 2]),
    Grid(Vec<String>),
    Columns(Vec<usize>),
    Digits(Vec<usize>),
    Pairs(Vec<[usize; 2]>),
    /// Rows and columns, from 0.
    ChessNames(Vec<[usize; 2]>),
    Fen(String),
    /// Why this is no board, and the size that it seems to have.
    Damaged(String, usize),
}
