//! Counts symmetry classes by looking at whole solutions.
//!
//! When several images of a solution are searched, one must be chosen to count for the class: the
//! least. Boards are compared by the rank of their border first, so the least image always lies in
//! the border that represents its class. With symmetry on, only the few borders that a rotation
//! maps to themselves come here, and plain backtracking is fast enough for those.

use super::border::{Border, SYMMETRIES};
use super::prefix::{MAX_SIZE, Prefix};

/// About a millisecond of work.
const BOARDS_BETWEEN_POLLS: u32 = 1 << 15;

/// Counts the solutions that extend `starts` and are the least of their images.
pub fn count(size: usize, mut starts: Vec<Prefix>, should_stop: &dyn Fn() -> bool) -> Option<u128> {
    let (mut total, mut visited) = (0, 0);
    while let Some(board) = starts.pop() {
        visited = (visited + 1) % BOARDS_BETWEEN_POLLS;
        if visited == 0 && should_stop() {
            return None;
        }
        if board.is_solution() {
            total += u128::from(is_least_image(board.columns, size));
        } else {
            starts.extend(board.children());
        }
    }
    Some(total)
}

fn is_least_image(solution: [u8; MAX_SIZE], size: usize) -> bool {
    let key = |columns: [u8; MAX_SIZE]| (Border::of(&columns[..size]).rank(size), columns);
    let own_key = key(solution);
    let mut image = solution;
    (1..SYMMETRIES).all(|step| {
        // Two reflections whose axes meet at 45 degrees, taken in turn, reach every image.
        if step % 2 == 0 {
            image = transpose(&image[..size]);
        } else {
            image[..size].reverse();
        }
        own_key <= key(image)
    })
}

fn transpose(columns: &[u8]) -> [u8; MAX_SIZE] {
    let mut rows = [0; MAX_SIZE];
    for (row, &column) in columns.iter().enumerate() {
        rows[usize::from(column)] = row as u8;
    }
    rows
}
