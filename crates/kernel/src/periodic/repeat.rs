//! A sequence that repeats from some place on.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub preperiod: usize,
    pub period: usize,
}

impl Repeat {
    /// How many entries it takes to give them all.
    pub fn end(self) -> usize {
        self.preperiod + self.period
    }

    /// The index below `end` that has the same entry as `at`.
    pub fn fold(self, at: usize) -> usize {
        if at < self.preperiod { at } else { self.preperiod + (at - self.preperiod) % self.period }
    }

    /// As [`Self::fold`], for an index of any size. `None` if it is negative.
    pub fn fold_large(self, at: &BigInt) -> Option<usize> {
        let late = at - self.preperiod;
        if late < BigInt::ZERO {
            at.to_usize()
        } else {
            (late % self.period + self.preperiod).to_usize()
        }
    }

    /// The least period and preperiod of a sequence that this one is known to
    /// describe, from its first `end` entries.
    #[must_use]
    pub fn least<T: PartialEq>(self, entries: &[T]) -> Self {
        let recurs = |at: usize, shift| entries[at] == entries[self.fold(at + shift)];
        let is_period = |&shift: &usize| {
            self.period.is_multiple_of(shift)
                && (self.preperiod..self.end()).all(|at| recurs(at, shift))
        };
        let period = (1..self.period).find(is_period).unwrap_or(self.period);
        let preperiod = (0..self.preperiod).rfind(|&at| !recurs(at, period)).map_or(0, |at| at + 1);
        Self { preperiod, period }
    }
}
