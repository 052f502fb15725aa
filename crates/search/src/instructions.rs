//! Counting and finding bits by the processor's own instructions, and working on many at
//! once. Not every processor has them, so busy code is compiled twice.

use crate::Ruleset;

/// Runs `work`, and whatever is inlined into it, with the best instructions at hand.
/// Only as an `FnOnce` is a closure called directly, and so inlined where they may be used.
#[inline(always)]
pub fn fast<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// The same, if the methods of `R` gain by it.
#[inline(always)]
pub(crate) fn fast_for<R: Ruleset, T>(work: impl FnOnce() -> T) -> T {
    if R::IS_BITWISE { fast(work) } else { work() }
}
