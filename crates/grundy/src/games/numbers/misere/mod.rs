//! What settles many misère piles of one impartial game: its quotient, or its values if it plays
//! like Nim.

mod moves;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, Error, Result};
use grundy_kernel::Theorem;
use grundy_kernel::misere::{Element, MiserePiles, suits};
use grundy_prove::{Oracle, misere};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub(super) use self::moves::finding;
use super::RuleGame;
use crate::analysis::Tables;

/// So few chips in piles that split are left to search, …
const FEW_CHIPS: u64 = 24;
/// … and so are piles that do not split, with so few smaller positions.
const FEW_POSITIONS: u64 = 1 << 20;
const PROOF: Duration = Duration::from_secs(6);

#[derive(Clone)]
pub(super) enum Theory {
    Quotient(Theorem<MiserePiles>),
    /// It has the values of normal play.
    LikeNim(Arc<Oracle>),
}

/// All that a theory asks of some piles: a quotient their product, and Nim the rest.
#[derive(Clone, Default)]
pub(super) struct Total {
    pub product: Element,
    pub xor: BigInt,
    /// Whether some pile has a value of 2 or more.
    pub has_large: bool,
}

#[derive(Default)]
struct Known {
    theory: Option<Theory>,
    /// The least pile for which one was sought in vain.
    too_large: Option<BigInt>,
}

impl Theory {
    /// One that covers every position of no more and no larger piles than these, unless search
    /// is quick.
    pub fn of(
        game: &Arc<RuleGame>,
        piles: &[BigInt],
        tables: &mut Tables,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let rules = game.game.rules();
        let is_easy = || match rules.splits() {
            true => piles.iter().sum::<BigInt>() <= FEW_CHIPS.into(),
            false => {
                let sizes = piles.iter().map(|pile| pile.to_u64().unwrap_or(u64::MAX));
                let below = sizes.fold(1, |all: u64, it| all.saturating_mul(it.saturating_add(1)));
                piles.len() == 1 || below <= FEW_POSITIONS
            }
        };
        let is_due = crate::engine::IS_WHOLE && suits(rules) && !is_easy();
        let Some(largest) = piles.iter().max().filter(|_| is_due) else { return Ok(None) };
        let known = tables.of::<HashMap<Arc<RuleGame>, Known>>().entry(game.clone()).or_default();
        let covering = |known: &Known| known.theory.clone().filter(|it| it.covers(largest));
        if covering(known).is_none() && known.too_large.as_ref().is_none_or(|it| largest < it) {
            let time = budget.time_left().map_or(PROOF, |left| PROOF.min(left / 2));
            let found = Self::seek(game, largest, &budget.clone().with_time(time));
            super::knowledge::stop_if_spent(budget)?;
            // A fault of the rules at some pile need not touch these.
            known.theory = found.ok().flatten().or(known.theory.take());
            if covering(known).is_none() {
                known.too_large = Some(largest.clone());
            }
        }
        Ok(covering(known))
    }

    fn seek(game: &RuleGame, largest: &BigInt, budget: &Budget) -> Result<Option<Self>> {
        let rules = game.game.rules();
        if Oracle::of_misere_nim(rules, budget)?.is_some() {
            return Ok(None);
        }
        if let Some(theorem) = misere::by_values(rules, budget)? {
            let values = Oracle::new(theorem.certificate().clone(), &[])?;
            return Ok(Some(Self::LikeNim(Arc::new(values))));
        }
        let theorem = match largest.to_usize().filter(|&it| it <= misere::MOST_PILES) {
            Some(largest) => misere::quotient(rules, Some(largest), budget)?.map(|it| it.theorem),
            None => misere::periodic_quotient(rules, budget)?,
        };
        Ok(theorem.map(Self::Quotient))
    }

    fn covers(&self, pile: &BigInt) -> bool {
        let Self::Quotient(theorem) = self else { return true };
        theorem.statement().repeat.is_some() || *pile < theorem.statement().elements.len().into()
    }

    pub fn join(&self, a: &Total, b: &Total) -> Total {
        let product = match self {
            Self::Quotient(theorem) => theorem.statement().monoid.times(a.product, b.product),
            Self::LikeNim(_) => 0,
        };
        Total { product, xor: &a.xor ^ &b.xor, has_large: a.has_large || b.has_large }
    }

    /// The total of `rest` and of legal `piles`.
    pub fn with(&self, rest: &Total, piles: &[BigInt]) -> Result<Total> {
        piles.iter().try_fold(rest.clone(), |total, pile| {
            let own = match self {
                Self::Quotient(theorem) => {
                    let product = theorem.statement().element(pile);
                    product.map(|product| Total { product, ..Total::default() })
                }
                Self::LikeNim(values) => {
                    let value = values.grundy(std::slice::from_ref(pile))?;
                    value.map(|xor| Total { product: 0, has_large: xor.bits() > 1, xor })
                }
            };
            let own =
                own.ok_or_else(|| Error::unsettled("the theorem does not cover this pile"))?;
            Ok(self.join(&total, &own))
        })
    }

    pub fn is_p(&self, total: &Total) -> bool {
        match self {
            Self::Quotient(theorem) => theorem.statement().monoid.is_p(total.product),
            Self::LikeNim(_) => total.xor == u8::from(!total.has_large).into(),
        }
    }
}
