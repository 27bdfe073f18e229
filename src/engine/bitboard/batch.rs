//! A depth-first search that moves a batch of partial boards at a time.
//!
//! Plain backtracking spends most of its time on mispredicted branches: whether a square is free
//! is close to a coin toss. Here each row has a stack of partial boards that wait for a queen in
//! it. A kernel gives the top batch one queen each, and writes out every result, but steps its
//! write position only past the live ones, so no branch depends on a board. Going down as soon as
//! the next row has a full batch keeps the stacks small enough for the processor's cache.

use super::interior::{Interior, Partial, Prefix, Row};

/// The most partial boards that a kernel advances in one call.
const BATCH: usize = 256;

/// A stack holds under one batch before it receives another. The rest is room for a kernel to
/// write a whole vector at the top.
const CAPACITY: usize = 2 * BATCH + 16;

/// About a millisecond of work.
const BATCHES_BETWEEN_POLLS: u32 = 1024;

/// Tries the next square of each of the `parents` from position `first` up. Parents with squares
/// left stay on their stack, and new boards that pass the lookahead are pushed on `children`.
pub(super) type Kernel = fn(parents: &mut Stack, first: usize, row: &Row, children: &mut Stack);

/// A stack of [`Partial`] boards, with an array for each field so that vectors can load them.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Stack {
    pub(super) open_columns: [u32; CAPACITY],
    pub(super) rightward: [u32; CAPACITY],
    pub(super) leftward: [u32; CAPACITY],
    pub(super) untried: [u32; CAPACITY],
    pub(super) len: usize,
}

impl Stack {
    const EMPTY: Self = Self {
        open_columns: [0; CAPACITY],
        rightward: [0; CAPACITY],
        leftward: [0; CAPACITY],
        untried: [0; CAPACITY],
        len: 0,
    };

    pub(super) fn get(&self, position: usize) -> Partial {
        Partial {
            open_columns: self.open_columns[position],
            rightward: self.rightward[position],
            leftward: self.leftward[position],
            untried: self.untried[position],
        }
    }

    pub(super) fn set(&mut self, position: usize, board: Partial) {
        self.open_columns[position] = board.open_columns;
        self.rightward[position] = board.rightward;
        self.leftward[position] = board.leftward;
        self.untried[position] = board.untried;
    }
}

/// The working memory of the search, reused from one border to the next.
pub(super) struct BatchSearch<'a> {
    /// A stack for each row of the interior.
    stacks: Vec<Stack>,
    kernel: Kernel,
    should_stop: &'a dyn Fn() -> bool,
    batches: u32,
}

impl<'a> BatchSearch<'a> {
    pub(super) fn new(size: usize, kernel: Kernel, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            stacks: vec![Stack::EMPTY; size],
            kernel,
            should_stop,
            batches: 0,
        }
    }

    /// Counts the solutions that extend `starts`. After `None`, the search must not be used again.
    pub(super) fn count(&mut self, interior: &Interior, starts: &[Prefix]) -> Option<u128> {
        let mut total = 0;
        for start in starts {
            if interior.is_filled(start) {
                total += 1;
            } else if start.partial.untried != 0 {
                let stack = &mut self.stacks[start.depth];
                stack.set(stack.len, start.partial);
                stack.len += 1;
                total += self.drain(&interior.rows, start.depth, BATCH)?;
            }
        }
        for depth in 0..interior.rows.len() {
            total += self.drain(&interior.rows, depth, 1)?;
        }
        Some(total)
    }

    /// Searches until fewer than `limit` boards wait at `depth`, and counts the solutions met.
    fn drain(&mut self, rows: &[Row], depth: usize, limit: usize) -> Option<u128> {
        if depth + 1 == rows.len() {
            // One column is left, and the lookahead has seen that its square is free.
            return Some(std::mem::take(&mut self.stacks[depth].len) as u128);
        }
        let mut total = 0;
        while self.stacks[depth].len >= limit {
            self.batches = (self.batches + 1) % BATCHES_BETWEEN_POLLS;
            if self.batches == 0 && (self.should_stop)() {
                return None;
            }
            let (above, below) = self.stacks.split_at_mut(depth + 1);
            let (parents, children) = (&mut above[depth], &mut below[0]);
            let first = parents.len.saturating_sub(BATCH);
            (self.kernel)(parents, first, &rows[depth], children);
            if children.len >= BATCH {
                total += self.drain(rows, depth + 1, BATCH)?;
            }
        }
        Some(total)
    }
}
