//! What a cake is worth, and the cuts that keep most of it.

use grundy_core::{Budget, Result};
use num_bigint::BigInt;
use num_traits::One;

/// A cake as one player sees it. Both sides are at least 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cake {
    /// The side that this player splits.
    pub own: BigInt,
    /// The side that the opponent splits.
    pub other: BigInt,
}

impl Cake {
    /// The number of spare moves that it gives this player.
    pub fn value(&self) -> BigInt {
        let scale = self.own.bits().min(self.other.bits()) - 1;
        (&self.own >> scale) - (&self.other >> scale)
    }

    fn piece(&self, own: BigInt) -> Self {
        Self { own, other: self.other.clone() }
    }

    /// What the two pieces are worth when `width` is cut off.
    pub fn value_after(&self, width: &BigInt) -> BigInt {
        self.piece(width.clone()).value() + self.piece(&self.own - width).value()
    }

    /// The least width above this piece's at which its value may change.
    fn next_step(&self) -> BigInt {
        let scale = self.own.bits().min(self.other.bits()) - 1;
        ((&self.own >> scale) + 1) << scale
    }

    /// Up to `wanted` widths, none above half, whose cutting off leaves a value
    /// of at least `least`; the narrowest first.
    pub fn cuts(&self, least: &BigInt, wanted: usize, budget: &Budget) -> Result<Vec<BigInt>> {
        let (mut found, mut width, mut meter) = (Vec::new(), BigInt::one(), budget.meter());
        // Every cut loses a move at least.
        while *least < self.value() && &width * 2 <= self.own && found.len() < wanted {
            meter.tick()?;
            if self.value_after(&width) >= *least {
                found.push(width.clone());
                width += 1;
            } else {
                // Until the narrow piece gains, the wide one can only lose.
                width = self.piece(width).next_step();
            }
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The formula is the value if, for each player, no cut keeps the value and
    /// a positive one can be lowered by exactly 1.
    #[test]
    fn the_formula_obeys_the_simplicity_rule_and_no_cut_is_skipped() {
        for (own, other) in (1..40).flat_map(|own| (1..40).map(move |other| (own, other))) {
            let cake = Cake { own: own.into(), other: other.into() };
            let widths = || (1..=own / 2).map(BigInt::from);
            let best = widths().map(|width| cake.value_after(&width)).max();
            assert!(best < Some(cake.value()));
            assert!(cake.value() <= 0.into() || best == Some(cake.value() - 1));
            for least in (-20..20).map(BigInt::from) {
                let plain: Vec<_> =
                    widths().filter(|width| cake.value_after(width) >= least).collect();
                assert_eq!(cake.cuts(&least, usize::MAX, &Budget::default()), Ok(plain));
            }
        }
    }
}
