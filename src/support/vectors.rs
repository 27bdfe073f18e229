//! Compiling code for the vector instructions that a processor turns out to have.

/// Runs `work`, compiled for the instructions of `simd`. All of it must be `#[inline(always)]`.
///
/// The bound is what matters here. Handed straight to pulp, a closure that could be called twice is
/// called through a shim, and is thirty times slower if the compiler does not inline that.
#[inline(always)]
pub(crate) fn compiled_for<T>(simd: impl pulp::Simd, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// The same, for the best instructions at hand.
#[inline(always)]
pub(crate) fn compiled_for_best<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
