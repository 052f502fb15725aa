//! The theorem of Guy and Smith (1956): if no move takes more than `t` or leaves
//! more than two heaps, and `G(n + p) = G(n)` for all `n` with
//! `1 ≤ n₀ ≤ n < 2n₀ + p + t`, then that holds for all `n ≥ n₀`.

use memchr::memmem::{self, FinderRev};

/// From `preperiod` on, the values repeat with `period`. Both are least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub preperiod: usize,
    pub period: usize,
    /// The theorem needed the values of the heaps below this.
    pub checked_below: usize,
}

/// The period, if `values` are enough to prove it.
pub fn proved(values: &[u16], most_taken: usize) -> Option<Period> {
    // If they are, the second half is the same as it was one period earlier.
    let (bytes, start) = (bytemuck::cast_slice::<_, u8>(values), values.len() / 2);
    // Most often, even the last few values are new, and that is far quicker to see.
    let last = &bytes[bytes.len().saturating_sub(256).max(2 * start)..];
    memmem::find(&bytes[..bytes.len().checked_sub(2)?], last)?;
    let finder = FinderRev::new(&bytes[2 * start..]);
    let mut found = finder.rfind(&bytes[..bytes.len() - 2])?;
    while found % 2 == 1 {
        found = finder.rfind(&bytes[..found + finder.needle().len() - 1])?;
    }
    let period = start - found / 2;
    let preperiod =
        (0..values.len() - period).rfind(|&n| values[n] != values[n + period]).map_or(0, |n| n + 1);
    let checked_below = 2 * (preperiod.max(1) + period) + most_taken;
    (checked_below <= values.len()).then_some(Period { preperiod, period, checked_below })
}
