//! Counting the followers of number-up-stars without listing them.
//!
//! They lie in runs: the integers from 0 outwards, the nimbers on a number, and the
//! multiples of `^*` on a number and a nimber. Of each run only the length is kept.

use grundy_core::Result;
use grundy_core::effort::{STEP, spend};
use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Dyadic, NumberUpStar};

#[derive(PartialEq, Eq, Hash)]
enum Run {
    /// 1, 2, 3, … or their negatives.
    Integers(Sign),
    /// `x + *`, `x + *2`, …
    Nimbers(Dyadic),
    /// `x + *n + ^*`, `x + *n + 2·^*`, … or the same with downs.
    Ups(Dyadic, BigUint, Sign),
}

#[derive(Default)]
pub(crate) struct Runs {
    lengths: FxHashMap<Run, BigUint>,
    fractions: FxHashSet<Dyadic>,
}

impl Runs {
    /// Adds a value and all its followers.
    pub fn add(&mut self, NumberUpStar { number, ups, nimber }: NumberUpStar) -> Result<()> {
        let mut last = nimber;
        if !ups.is_zero() {
            last ^= BigUint::from(ups.bit(0));
            self.extend(Run::Ups(number.clone(), last.clone(), ups.sign()), ups.into_parts().1);
            // `^*` has the option `*` too.
            last = last.max(BigUint::one());
        }
        self.extend(Run::Nimbers(number.clone()), last);
        let mut pending = vec![number];
        while let Some(number) = pending.pop() {
            let numerator = number.numerator();
            spend(STEP + (numerator.bits() + u64::from(number.exponent())) / 8)?;
            if number.is_integer() {
                self.extend(Run::Integers(numerator.sign()), numerator.into_parts().1);
            } else if self.fractions.insert(number.clone()) {
                let beside =
                    |side: i8| Dyadic::new(&numerator + BigInt::from(side), number.exponent());
                pending.extend([-1, 1].map(beside));
            }
        }
        Ok(())
    }

    fn extend(&mut self, run: Run, length: BigUint) {
        let known = self.lengths.entry(run).or_default();
        *known = length.max(std::mem::take(known));
    }

    /// With 0, which follows every game.
    pub fn count(&self) -> BigUint {
        self.lengths.values().sum::<BigUint>() + self.fractions.len() + 1_u8
    }
}
