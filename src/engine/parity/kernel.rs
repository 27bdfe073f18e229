//! The steps that need vector instructions, in a portable form and for AVX2 and AVX-512.

use std::array;

pub const LANES: usize = 16;
pub const LANE_BITS: usize = 32;

/// Slot `s` of a vector is bit `s / LANES` of lane `s % LANES`.
pub const SLOTS: usize = LANE_BITS * LANES;

pub type Vector = [u32; LANES];

/// The steps are plain loops, which the compiler vectorises. A kernel replaces those it does better.
pub trait Kernel: Copy {
    /// Runs `work`, compiled for this kernel's instructions. All of it must be `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn and(self, left: Vector, right: Vector) -> Vector {
        array::from_fn(|lane| left[lane] & right[lane])
    }

    /// Adds the number of ones in each lane of `bits` to the same lane of `sums`.
    #[inline(always)]
    fn add_ones(self, sums: Vector, bits: Vector) -> Vector {
        array::from_fn(|lane| sums[lane] + bits[lane].count_ones())
    }

    /// A bit for each *busy* lane, which is one that is not zero.
    #[inline(always)]
    fn busy(self, bits: Vector) -> u16 {
        (0..LANES).fold(0, |busy, lane| busy | (u16::from(bits[lane] != 0) << lane))
    }

    /// Copies the busy lanes of `bits` and their `tags` to the start of `into`, and counts them.
    #[inline(always)]
    fn pack(self, bits: Vector, tags: Vector, into: [&mut Vector; 2]) -> usize {
        let (mut busy, mut len) = (self.busy(bits), 0);
        while busy != 0 {
            let lane = busy.trailing_zeros() as usize;
            (into[0][len], into[1][len]) = (bits[lane], tags[lane]);
            busy &= busy - 1;
            len += 1;
        }
        len
    }
}

impl Kernel for pulp::Scalar {}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    pub use pulp::x86::V3 as Avx2;

    use super::{Kernel, Vector};
    use crate::support::vectors::LIVE_LANES;

    impl Kernel for Avx2 {
        fn run<T>(self, work: impl FnOnce() -> T) -> T {
            self.vectorize(work)
        }

        #[inline(always)]
        fn and(self, left: Vector, right: Vector) -> Vector {
            let ([a, b], [c, d]) = (cast(left), cast(right));
            cast([self.and_u32x8(a, c), self.and_u32x8(b, d)])
        }

        #[inline(always)]
        fn busy(self, bits: Vector) -> u16 {
            let ([low, high], zero) = (cast(bits), self.splat_u32x8(0));
            let [low, high] = [self.cmp_eq_u32x8(low, zero), self.cmp_eq_u32x8(high, zero)];
            let high = self.avx._mm256_movemask_ps(cast(high)) << 8;
            !(self.avx._mm256_movemask_ps(cast(low)) | high) as u16
        }

        #[inline(always)]
        fn pack(self, bits: Vector, tags: Vector, into: [&mut Vector; 2]) -> usize {
            let busy = self.busy(bits).to_le_bytes();
            let orders = busy.map(|half| cast(LIVE_LANES[usize::from(!half)]));
            let middle = busy[0].count_ones() as usize;
            for (lanes, into) in [bits, tags].into_iter().zip(into) {
                let halves: [__m256i; 2] = cast(lanes);
                for (half, start) in [(0, 0), (1, middle)] {
                    let packed = self
                        .avx2
                        ._mm256_permutevar8x32_epi32(halves[half], orders[half]);
                    into[start..start + 8].copy_from_slice(&cast::<_, [u32; 8]>(packed));
                }
            }
            middle + busy[1].count_ones() as usize
        }
    }

    /// Exists only if the processor has the instructions.
    #[derive(Clone, Copy)]
    pub struct Avx512(());

    impl Avx512 {
        pub fn try_new() -> Option<Self> {
            let has_all = is_x86_feature_detected!("avx512vpopcntdq") && Avx2::is_available();
            has_all.then_some(Self(()))
        }
    }

    impl Kernel for Avx512 {
        fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx512vpopcntdq,bmi1,popcnt")]
            fn compiled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `self` shows that the processor has these instructions.
            unsafe { compiled(work) }
        }

        #[inline(always)]
        fn and(self, left: Vector, right: Vector) -> Vector {
            // SAFETY: as in `run`.
            cast(unsafe { _mm512_and_si512(cast(left), cast(right)) })
        }

        #[inline(always)]
        fn add_ones(self, sums: Vector, bits: Vector) -> Vector {
            // SAFETY: as in `run`.
            cast(unsafe { _mm512_add_epi32(cast(sums), _mm512_popcnt_epi32(cast(bits))) })
        }

        #[inline(always)]
        fn busy(self, bits: Vector) -> u16 {
            // SAFETY: as in `run`.
            unsafe { _mm512_test_epi32_mask(cast(bits), cast(bits)) }
        }

        #[inline(always)]
        fn pack(self, bits: Vector, tags: Vector, into: [&mut Vector; 2]) -> usize {
            let busy = self.busy(bits);
            // SAFETY: as in `run`.
            unsafe {
                *into[0] = cast(_mm512_maskz_compress_epi32(busy, cast(bits)));
                *into[1] = cast(_mm512_maskz_compress_epi32(busy, cast(tags)));
            }
            busy.count_ones() as usize
        }
    }
}
