//! The steps that need vector instructions, in a portable form and for AVX2 and AVX-512.

use std::array;

pub const LANES: usize = 16;

/// Slot `s` of a vector is bit `s / LANES` of lane `s % LANES`.
pub const SLOTS: usize = 32 * LANES;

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
            (busy, len) = (busy & (busy - 1), len + 1);
        }
        len
    }

    /// Adds up a count for the lowest bit of each busy lane. A tag is the lane that its bits came
    /// from, plus a multiple of [`LANES`]. That multiple and the place of the slot give the count.
    #[inline(always)]
    fn look_up(self, bits: Vector, tags: Vector, places: &[u32; SLOTS], counts: &[u32]) -> u32 {
        let mut sum = 0;
        for lane in (0..LANES).filter(|&lane| bits[lane] != 0) {
            let (bit, tag) = (bits[lane].trailing_zeros() as usize, tags[lane] as usize);
            sum += counts[places[bit * LANES + tag % LANES] as usize + tag / LANES * LANES];
        }
        sum
    }
}

impl Kernel for pulp::Scalar {}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    pub use pulp::x86::V3 as Avx2;

    use super::{Kernel, LANES, SLOTS, Vector};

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

        #[inline(always)]
        fn look_up(self, bits: Vector, tags: Vector, places: &[u32; SLOTS], counts: &[u32]) -> u32 {
            let (busy, [bits, tags]) = (self.busy(bits), cast([bits, tags]));
            let len = counts.len().min(1 << 31) as u32;
            let [zero, ones, low, len] = cast([[0; LANES], [!0; LANES], [15; LANES], [len; LANES]]);
            // SAFETY: as in `run`. A busy lane has under 32 trailing zeros, so its slot is within
            // `places`. The assertion keeps the second load within `counts`.
            unsafe {
                let trailing = _mm512_andnot_si512(bits, _mm512_add_epi32(bits, ones));
                let slots = _mm512_slli_epi32::<4>(_mm512_popcnt_epi32(trailing));
                let slots = _mm512_or_si512(slots, _mm512_and_si512(tags, low));
                let at =
                    _mm512_mask_i32gather_epi32::<4>(zero, busy, slots, places.as_ptr().cast());
                let at = _mm512_add_epi32(at, _mm512_andnot_si512(low, tags));
                assert!(_mm512_mask_cmpge_epu32_mask(busy, at, len) == 0);
                let all = _mm512_mask_i32gather_epi32::<4>(zero, busy, at, counts.as_ptr().cast());
                _mm512_reduce_add_epi32(all) as u32
            }
        }
    }
}
