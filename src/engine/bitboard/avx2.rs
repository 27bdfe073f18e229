//! The kernel for eight boards at a time.
//!
//! AVX2 cannot store only some lanes side by side, so a table gives, for each set of dead lanes,
//! the permutation that moves the live ones to the front.

use pulp::x86::V3;
use pulp::{cast, u32x8};

use super::kernel::{Compact, Kernel, Partial, Stack, advance};

const LANES: usize = 8;

/// For each bit set of dead lanes, the numbers of the other lanes.
static LIVE_LANES: [[u32; LANES]; 1 << LANES] = {
    let mut table = [[0; LANES]; 1 << LANES];
    let mut dead = 0;
    while dead < table.len() {
        let (mut live, mut position) = (!(dead as u8), 0);
        while live != 0 {
            table[dead][position] = live.trailing_zeros();
            live &= live - 1;
            position += 1;
        }
        dead += 1;
    }
    table
};

/// The vector kernel, if this processor can run it.
pub(super) fn kernel() -> Option<Kernel> {
    V3::is_available().then_some(|parents, ahead, children| {
        let avx2 = V3::try_new().expect("the processor had AVX2 a moment ago");
        avx2.vectorize(
            #[inline(always)]
            || advance(avx2, parents, ahead, children),
        );
    })
}

impl Compact for V3 {
    #[inline(always)]
    fn store_live(
        self,
        boards: Partial<u32x8>,
        life: u32x8,
        stack: &mut Stack,
        at: usize,
    ) -> usize {
        let dead = self.cmp_eq_u32x8(life, self.splat_u32x8(0));
        let dead = self.avx._mm256_movemask_ps(cast(dead)) as u8;
        let order = cast(LIVE_LANES[usize::from(dead)]);
        for (masks, vector) in stack.masks.iter_mut().zip(boards) {
            let live = self.avx2._mm256_permutevar8x32_epi32(cast(vector), order);
            masks[at..at + LANES].copy_from_slice(&cast::<_, [u32; LANES]>(live));
        }
        dead.count_zeros() as usize
    }
}
