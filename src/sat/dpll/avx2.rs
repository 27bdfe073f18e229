//! Lane operations in AVX2, sixteen lanes to an instruction.

use pulp::cast;
use pulp::x86::V3;

use super::lanes::{Simd, Vector};

impl Simd for V3 {
    #[inline(always)]
    fn and(self, left: Vector, right: Vector) -> Vector {
        cast(self.and_u16x16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn min(self, left: Vector, right: Vector) -> Vector {
        cast(self.min_u16x16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn without_lowest(self, vector: Vector) -> Vector {
        let less = self.wrapping_sub_u16x16(cast(vector), self.splat_u16x16(1));
        self.and(vector, cast(less))
    }

    #[inline(always)]
    fn has_zero(self, vector: Vector) -> bool {
        let zeros = self.cmp_eq_u16x16(cast(vector), self.splat_u16x16(0));
        self.avx2._mm256_movemask_epi8(cast(zeros)) != 0
    }

    #[inline(always)]
    fn zeros(self, low: Vector, high: Vector) -> u32 {
        let Self { avx, avx2, .. } = self;
        let low = avx2._mm256_cmpeq_epi16(cast(low), avx._mm256_setzero_si256());
        let high = avx2._mm256_cmpeq_epi16(cast(high), avx._mm256_setzero_si256());
        let bytes = avx2._mm256_packs_epi16(low, high);
        // Narrowing to bytes interleaves the halves of its inputs, so swap the middle two.
        avx2._mm256_movemask_epi8(avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(bytes)) as u32
    }
}
