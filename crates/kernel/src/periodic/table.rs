//! The types or values of a one-number game that repeat for ever.

use std::collections::BTreeSet;

use grundy_core::Player;
use grundy_expr::{Claim, Expr, Range};
use grundy_rules::Rules;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::Repeat;
use super::drift::Drift;
use crate::points::{Axis, Points};
use crate::{Label, Solution, Target};

/// How many entries may be written out, counted once for each different one.
const LONGEST_WRITTEN: usize = 1 << 18;
/// How many nodes of a formula may be evaluated, over all positions.
const MOST_WORK: usize = 1 << 28;
const LONGEST_COMPARED: usize = 1 << 21;

/// For `n >= preperiod`, the entry of `n + period` is that of `n`. Both are least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepeatingTable {
    pub preperiod: usize,
    pub period: usize,
    /// For `n` below `preperiod + period`; `None` where `n` is not a position.
    pub entries: Vec<Option<Label>>,
}

impl RepeatingTable {
    pub fn gives_values(&self) -> bool {
        self.entries.iter().flatten().any(|label| label.value().is_some())
    }

    /// Whether the positions end, so that all that repeats is their absence.
    pub fn is_finite(&self) -> bool {
        self.entries[self.preperiod..].iter().all(Option::is_none)
    }

    /// `None` if `n` is not a position.
    pub fn at(&self, n: &BigInt) -> Option<Label> {
        self.entries[self.repeat().fold_large(n)?].clone()
    }

    /// The same as a formula, entry by entry. `None` if it is too long.
    pub(crate) fn written_out(&self, rules: &Rules) -> Option<Solution> {
        let n = &Expr::name(&rules.position[0]);
        let labels = || self.entries.iter().flatten();
        let values: BTreeSet<&BigInt> = labels().filter_map(Label::value).collect();
        if self.entries.len() * values.len().max(2) > LONGEST_WRITTEN {
            return None;
        }
        let wins = |player| self.condition(n, |label| label.outcome().first_wins(player));
        let or_value = |rest: Expr, &value: &&BigInt| {
            Expr::if_else(
                self.condition(n, |label| label.value() == Some(value)),
                value.clone(),
                rest,
            )
        };
        Some(match self.gives_values() {
            true => Solution::Value(
                values.iter().filter(|value| !value.is_zero()).fold(0.into(), or_value),
            ),
            false if rules.is_impartial() => Solution::Losing(wins(Player::Left).negated()),
            false => Solution::Wins { left: wins(Player::Left), right: wins(Player::Right) },
        })
    }

    /// That the entry of `n` passes `test`.
    fn condition(&self, n: &Expr, test: impl Fn(&Label) -> bool) -> Expr {
        let row: Vec<bool> =
            self.entries.iter().map(|entry| entry.as_ref().is_some_and(&test)).collect();
        let Repeat { preperiod, period } = self.repeat().least(&row);
        let set = |places: std::ops::Range<usize>, modulus: usize| {
            Range::Set(places.filter(|&at| row[at]).map(|at| (at % modulus).into()).collect())
        };
        let early = n.clone().within(set(0..preperiod, usize::MAX));
        let late = (n.clone() % period).within(set(preperiod..preperiod + period, period));
        early.or(n.clone().at_least(preperiod).and(late))
    }

    /// The least position that satisfies `given` and not `claim`, if there is
    /// one. The outer `None` is for a claim that is not seen to repeat soon.
    pub(crate) fn refutation(
        &self,
        name: &str,
        given: &Expr,
        claim: &Claim,
    ) -> Option<Option<usize>> {
        self.first_difference(name, given, claim.expr(), |label| match claim {
            Claim::Type(outcome, _) => Some((label.outcome() == *outcome).into()),
            Claim::Value(_) => label.value()?.to_i64(),
        })
    }

    /// How many positions settle whether `expr` agrees with it, if they are not too many.
    /// Once both have started to repeat, each round differs from the last by a
    /// fixed amount, so two rounds in agreement settle all.
    pub fn positions_to_compare(&self, name: &str, given: &Expr, expr: &Expr) -> Option<usize> {
        let (drift, _) = Drift::of(expr, name)?.align(Drift::of(given, name)?)?;
        let round = drift.period.checked_mul(self.period / self.period.gcd(&drift.period))?;
        let rounds = if drift.rise.is_zero() { 1 } else { 2 };
        let length =
            drift.from.to_usize()?.max(self.preperiod).checked_add(round.checked_mul(rounds)?)?;
        (length <= LONGEST_COMPARED && length * Points::work(expr) <= MOST_WORK).then_some(length)
    }

    fn first_difference(
        &self,
        name: &str,
        given: &Expr,
        expr: &Expr,
        expected: impl Fn(&Label) -> Option<i64>,
    ) -> Option<Option<usize>> {
        let length = self.positions_to_compare(name, given, expr)?;
        let axis = Axis {
            name: name.to_owned(),
            is_parameter: false,
            low: 0,
            high: length as i64 - 1,
            is_open: true,
        };
        let all = Points::filling(vec![axis]);
        let entry = |n: usize| self.entries[self.repeat().fold(n)].as_ref();
        let legal = all.select(&(0..length).filter(|&n| entry(n).is_some()).collect::<Vec<_>>());
        let points = legal.select(&legal.satisfying(given).ok()?);
        for (&n, found) in points.columns[0].iter().zip(points.column(expr).ok()?) {
            if found != expected(entry(n as usize)?)? {
                return Some(Some(n as usize));
            }
        }
        Some(None)
    }

    pub fn repeat(&self) -> Repeat {
        Repeat { preperiod: self.preperiod, period: self.period }
    }

    /// The least table for `codes`, which are known to go on as `repeat` says.
    pub fn least(codes: &[Option<i64>], repeat: Repeat, target: Target) -> Self {
        let least = repeat.least(codes);
        let entries = codes[..least.end()].iter().map(|code| code.map(|code| target.label(code)));
        Self { preperiod: least.preperiod, period: least.period, entries: entries.collect() }
    }
}
