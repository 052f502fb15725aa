//! Counting and finding bits by the processor's own instructions, and working on many at
//! once. Not every x86-64 processor has them, so busy code is compiled twice.

/// Runs `work`, and whatever is inlined into it, with the best instructions at hand.
/// Only as an `FnOnce` is a closure called directly, and so inlined where they may be used.
#[inline(always)]
pub fn fast<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(work);
    }
    work()
}
