//! Gives a batch of partial boards one queen each, as many at a time as a vector has lanes.
//!
//! Rows are filled from the top, so a diagonal that has left the board never matters again, and
//! the diagonals in use fit one mask for each direction, shifted along as the search moves down.
//! Every new board is written whether it lives or not, and a dead one is overwritten by the next.
//! That costs a few stores, and saves a branch that the processor could not predict.

use pulp::{Scalar, Simd, bytemuck};

/// The most partial boards that a kernel advances in one call.
pub(super) const BATCH: usize = 256;

/// A stack holds under one batch before it receives another. The rest is room to write a whole
/// vector at the top.
const CAPACITY: usize = 2 * BATCH + 16;

/// How many rows ahead must each keep a free square for a partial board to be worth keeping.
pub(super) const LOOKAHEAD: usize = 3;

/// A partial board as its next row sees it: the open columns, the squares on rightward and on
/// leftward diagonals that are in use, and the free squares that the search has yet to try.
pub(super) type Partial<Mask> = [Mask; 4];

/// A row further down, as seen from the row being filled.
#[derive(Clone, Copy)]
pub(super) struct RowAhead {
    pub(super) distance: u32,
    /// The squares that the border leaves free. Its queens attack from below as well.
    pub(super) allowed: u32,
}

/// Partial boards, with an array for each mask so that vectors can load them.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Stack {
    pub(super) masks: Partial<[u32; CAPACITY]>,
    pub(super) len: usize,
}

impl Stack {
    pub(super) const EMPTY: Self = Self {
        masks: [[0; CAPACITY]; 4],
        len: 0,
    };
}

/// Tries the next square of the top batch of `parents`. Those with squares left stay on their
/// stack, and new boards that pass the lookahead are pushed on `children`.
pub(super) type Kernel =
    fn(parents: &mut Stack, ahead: &[RowAhead; LOOKAHEAD], children: &mut Stack);

pub(super) const PORTABLE: Kernel =
    |parents, ahead, children| advance(Scalar, parents, ahead, children);

/// The step that differs between processors.
pub(super) trait Compact: Simd {
    /// Stores from `position` up the boards whose lane of `life` is not zero, and counts them.
    /// It may overwrite a whole vector.
    fn store_live(
        self,
        boards: Partial<Self::u32s>,
        life: Self::u32s,
        stack: &mut Stack,
        position: usize,
    ) -> usize;
}

impl Compact for Scalar {
    #[inline(always)]
    fn store_live(self, board: Partial<u32>, life: u32, stack: &mut Stack, at: usize) -> usize {
        (0..4).for_each(|mask| stack.masks[mask][at] = board[mask]);
        usize::from(life != 0)
    }
}

/// A [`Kernel`]. It must be inlined to be compiled for the instructions of `S`.
#[inline(always)]
pub(super) fn advance<S: Compact>(
    simd: S,
    parents: &mut Stack,
    &ahead: &[RowAhead; LOOKAHEAD],
    children: &mut Stack,
) {
    let (first, end, lanes) = (parents.len.saturating_sub(BATCH), parents.len, S::U32_LANES);
    // Lanes past the top of the stack get no column and no square to try, so they die at once.
    parents.masks[0][end..end + lanes].fill(0);
    parents.masks[3][end..end + lanes].fill(0);

    let (mut parents_len, mut children_len) = (first, children.len);
    for position in (first..end).step_by(lanes) {
        let [columns, rightward, leftward, untried] = parents.masks.each_ref().map(|masks| {
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&masks[position..position + lanes]))
        });
        let rest = simd.and_u32s(untried, simd.sub_u32s(untried, simd.splat_u32s(1)));
        let queen = simd.xor_u32s(untried, rest);
        let placed = [
            simd.xor_u32s(columns, queen),
            simd.or_u32s(rightward, queen),
            simd.or_u32s(leftward, queen),
        ];
        let child = seen_from(simd, placed, ahead[0]);
        let mut life = child[3];
        for &row in &ahead[1..] {
            life = simd.min_u32s(life, seen_from(simd, placed, row)[3]);
        }
        children_len += simd.store_live(child, life, children, children_len);
        let parent = [columns, rightward, leftward, rest];
        parents_len += simd.store_live(parent, rest, parents, parents_len);
    }
    (parents.len, children.len) = (parents_len, children_len);
}

#[inline(always)]
fn seen_from<S: Simd>(
    simd: S,
    [columns, rightward, leftward]: [S::u32s; 3],
    row: RowAhead,
) -> Partial<S::u32s> {
    let rightward = simd.wrapping_dyn_shl_u32s(rightward, simd.splat_u32s(row.distance));
    let leftward = simd.wrapping_dyn_shr_u32s(leftward, simd.splat_u32s(row.distance));
    let safe = simd.not_u32s(simd.or_u32s(rightward, leftward));
    let allowed = simd.and_u32s(columns, simd.splat_u32s(row.allowed));
    [columns, rightward, leftward, simd.and_u32s(allowed, safe)]
}
