//! The choice of instructions when the program runs.

use pulp::Arch;

/// Runs `work` with the best that `arch` has. That holds only for what is inlined into it.
///
/// Without the bound `FnOnce` here, a closure would be called through a shim that is not inlined.
#[inline(always)]
pub fn with_best<T>(arch: Arch, work: impl FnOnce() -> T) -> T {
    arch.dispatch(work)
}
