//! The value of a sum's small parts, as a number and the rest. The number is
//! kept apart because more is never worse: one entry of the table answers for
//! all the numbers that a position may be added to.

use std::ops::Neg;
use std::sync::Arc;

use grundy_core::Result;
use rustc_hash::FxHashMap;

use super::ledger::Facts;
use super::team::lock;
use super::{Signed, Worker};
use crate::{Bounds, Judgement};

/// An amount's number counts in steps of 2⁻¹⁰.
pub const PLACES: u32 = 10;
pub const ONE: i64 = 1 << PLACES;
/// A thread forgets its sums when it has this many.
const MAX_SUMS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Amount {
    /// A game of the ledger.
    pub rest: Signed,
    pub number: i64,
}

impl Amount {
    pub const ZERO: Self = Self { rest: Signed::new(0, true), number: 0 };

    /// The greatest number that is at most so many steps of [`Bounds`].
    #[inline]
    pub fn at_most(steps: i64) -> Self {
        Self::ZERO.plus(steps.div_euclid(Bounds::UNIT / ONE))
    }

    #[inline]
    pub fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    #[inline]
    pub fn plus(self, number: i64) -> Self {
        Self { number: self.number + number, ..self }
    }

    /// After Left's move in the number, if there is one.
    pub fn with_number_moved(self) -> Option<Self> {
        let step = 1 << self.number.trailing_zeros().min(PLACES);
        (step < ONE || self.number > 0).then(|| self.plus(-step))
    }
}

impl Neg for Amount {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { rest: -self.rest, number: -self.number }
    }
}

/// What one thread has copied from the ledger, so that it seldom waits for it.
#[derive(Default)]
pub struct Copied {
    facts: Vec<Facts>,
    options: Vec<Option<Arc<[Amount]>>>,
    sums: FxHashMap<(Signed, Signed), Amount>,
}

impl Worker<'_> {
    #[inline]
    pub(super) fn facts(&mut self, rest: Signed) -> Facts {
        self.local.copied.facts.get(rest.side()).copied().unwrap_or_else(|| self.copy_facts(rest))
    }

    #[cold]
    fn copy_facts(&mut self, rest: Signed) -> Facts {
        let Copied { facts, options, .. } = &mut self.local.copied;
        facts.extend_from_slice(&lock(&self.shared.ledger).facts()[facts.len()..]);
        options.resize(facts.len(), None);
        facts[rest.side()]
    }

    /// The number that, added to any other number, lets Left win moving first
    /// just when `amount` would.
    #[inline]
    pub(super) fn lead(&mut self, amount: Amount) -> Bounds {
        let lead = self.facts(amount.rest).lead + amount.number * (Bounds::UNIT / ONE);
        Bounds::in_steps(lead, lead)
    }

    /// A guess at what `amount` is worth to Left, who has just moved.
    #[inline]
    pub(super) fn promise(&mut self, amount: Amount) -> i32 {
        let number = amount.number * i64::from(Judgement::MOVE) / ONE;
        self.facts(amount.rest).promise.wrapping_add(number as i32)
    }

    /// Left's options in `rest`.
    #[inline]
    pub(super) fn options(&mut self, rest: Signed) -> Result<&[Amount]> {
        self.facts(rest);
        Ok(match &mut self.local.copied.options[rest.side()] {
            Some(options) => options,
            none => none.insert(lock(&self.shared.ledger).options(rest, self.budget)?.into()),
        })
    }

    #[inline]
    pub(super) fn add(&mut self, one: Amount, other: Amount) -> Result<Amount> {
        let pair = (one.rest.min(other.rest), one.rest.max(other.rest));
        if pair.0 == Amount::ZERO.rest {
            return Ok(Amount { rest: pair.1, number: one.number + other.number });
        }
        let sums = &mut self.local.copied.sums;
        let sum = match sums.get(&pair) {
            Some(&sum) => sum,
            None => {
                if sums.len() >= MAX_SUMS {
                    sums.clear();
                }
                *sums.entry(pair).or_insert(lock(&self.shared.ledger).add(pair, self.budget)?)
            }
        };
        Ok(sum.plus(one.number + other.number))
    }
}
