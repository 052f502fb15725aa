//! Stops: the numbers that play ends on when each player tries for the best one.
//!
//! A game lies between its right stop and its left stop, so stops settle most
//! comparisons, and they say whether a list of options makes a number. Each
//! form keeps its stops in two machine words; they are worked out exactly only
//! when they do not fit those.

use std::cmp::Ordering;
use std::ops::Neg;

use grundy_core::{Budget, Player, Result, deeper};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::dyadic::simplest_between;
use crate::value::PLACES;
use crate::{Arena, Dyadic, Value};

/// A game's stops, on a scale of quarters of `2^-PLACES`.
///
/// A stop `x` that is a whole number of units is at `4x` if the game is
/// comparable with it; otherwise `high` is at `4x + 1` and `low` at `4x - 1`.
/// A stop that is too fine or too large is somewhere about a mark `4x + 2`.
/// Both marks grow with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) low: i32,
    pub(crate) high: i32,
}

const MAX_UNITS: i64 = 1 << 27;

#[inline]
fn is_exact(mark: i32) -> bool {
    mark & 3 != 2
}

impl Bounds {
    /// Whether the game is at most `other`'s, if the stops can tell.
    #[inline]
    pub(crate) fn decide_le(self, other: Self) -> Option<bool> {
        if self.high > other.high || self.low > other.low {
            Some(false)
        } else {
            self.is_below(other.low).then_some(true)
        }
    }

    /// Whether the game is surely at most every game whose `low` is this.
    #[inline]
    pub(crate) fn is_below(self, low: i32) -> bool {
        self.high < low + i32::from(is_exact(low))
    }

    /// `Greater` if the stops favour Left, `Less` if they favour Right.
    #[inline]
    pub(crate) fn leaning(self) -> Ordering {
        self.high.cmp(&-self.low)
    }

    /// The bounds of a game that is not a number, from the greatest `low` of
    /// Left's options and the least `high` of Right's.
    #[inline]
    pub(crate) fn of_options(best_left: i32, best_right: i32) -> Self {
        Self {
            low: best_right - i32::from(is_exact(best_right)),
            high: best_left + i32::from(is_exact(best_left)),
        }
    }
}

impl Neg for Bounds {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

/// A right stop, and whether the game is at least that number.
type Floor = (Dyadic, bool);

impl Arena {
    /// Where play stops when `first` moves first: the left or right stop.
    pub fn stop(&mut self, value: Value, first: Player, budget: &Budget) -> Result<Dyadic> {
        let is_left = first == Player::Left;
        let (stop, _) = self.floor(value.negated_if(is_left), &mut FxHashMap::default(), budget)?;
        Ok(if is_left { -&stop } else { stop })
    }

    /// The whole moves from the right stop to the left one. It is quick, and only a
    /// hint where a stop is very fine or very large.
    #[inline]
    pub fn spread(&self, value: Value) -> u32 {
        let Bounds { low, high } = self.bounds(value);
        high.abs_diff(low) >> (PLACES + 2)
    }

    #[inline]
    pub(crate) fn bounds(&self, value: Value) -> Bounds {
        if value.is_packed() {
            let (mark, ups, nimber) = (value.units() * 4, value.ups(), value.nimber());
            let needed = if nimber == 1 { 2 } else { i32::from(nimber != 0) };
            Bounds { low: mark - i32::from(ups < needed), high: mark + i32::from(-ups < needed) }
        } else if value.is_form() {
            let bounds = self.forms[value.index()].bounds;
            if value.is_negated() { -bounds } else { bounds }
        } else {
            self.bounds_of_large(value)
        }
    }

    #[cold]
    fn bounds_of_large(&self, value: Value) -> Bounds {
        let parts = self.large(value);
        let bounds = match parts.number.to_units(PLACES).filter(|(units, _)| *units < MAX_UNITS) {
            Some((units, true)) => Bounds {
                low: units as i32 * 4 - i32::from(!parts.is_at_least_its_number()),
                high: units as i32 * 4 + i32::from(!(-parts).is_at_least_its_number()),
            },
            // What is stored is never a negative number.
            inexact => {
                let mark = inexact.map_or(MAX_UNITS, |(units, _)| units) as i32 * 4 + 2;
                Bounds { low: mark, high: mark }
            }
        };
        if value.is_negated() { -bounds } else { bounds }
    }

    /// The greatest `low` among `left`, and the least `high` among `right`.
    #[inline]
    pub(crate) fn best_marks(&self, left: &[Value], right: &[Value]) -> [Option<i32>; 2] {
        [
            left.iter().map(|&option| self.bounds(option).low).max(),
            right.iter().map(|&option| self.bounds(option).high).min(),
        ]
    }

    /// The bounds of a game that is not a number.
    pub(crate) fn bounds_of_form(&self, left: &[Value], right: &[Value]) -> Bounds {
        let [best_left, best_right] = self.best_marks(left, right).map(Option::unwrap_or_default);
        Bounds::of_options(best_left, best_right)
    }

    /// The simplicity rule: the simplest number that no option of Left is at
    /// least, and no option of Right at most. If there is one, the game is it.
    #[inline]
    pub(crate) fn fitting_number(
        &mut self,
        [left, right]: [&[Value]; 2],
        [best_left, best_right]: [Option<i32>; 2],
        budget: &Budget,
    ) -> Result<Option<Value>> {
        if best_left.zip(best_right).is_some_and(|(left, right)| left > right) {
            return Ok(None);
        }
        if !(best_left.is_none_or(is_exact) && best_right.is_none_or(is_exact)) {
            return self.fitting_number_exactly(left, right, budget);
        }
        let (low, high) = (best_left.map(|mark| mark + 1), best_right.map(|mark| mark - 1));
        Ok(simplest_between(low, high, PLACES + 2).map(|mark| {
            let packed = Value::packed((mark / 4).into(), 0, 0).filter(|_| mark % 4 == 0);
            packed.unwrap_or_else(|| self.number(Dyadic::from_units(mark, PLACES + 2)))
        }))
    }

    #[cold]
    fn fitting_number_exactly(
        &mut self,
        left: &[Value],
        right: &[Value],
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let memo = &mut FxHashMap::default();
        let mirrored: Vec<Value> = right.iter().map(|&option| -option).collect();
        let low = self.best_floor(left, memo, budget)?;
        let high = self.best_floor(&mirrored, memo, budget)?;
        let places =
            low.iter().chain(&high).map(|(stop, _)| stop.exponent()).max().unwrap_or(0) + 1;
        let first_above =
            |(stop, is_reached): Floor| stop.scaled(places) + BigInt::from(is_reached);
        let fitting =
            simplest_between(low.map(first_above), high.map(|high| -first_above(high)), places);
        Ok(fitting.map(|units| self.number(Dyadic::new(units, places))))
    }

    fn best_floor(
        &mut self,
        options: &[Value],
        memo: &mut FxHashMap<Value, Floor>,
        budget: &Budget,
    ) -> Result<Option<Floor>> {
        options.iter().try_fold(None, |best: Option<Floor>, &option| {
            Ok(best.max(Some(self.floor(option, memo, budget)?)))
        })
    }

    fn floor(
        &mut self,
        value: Value,
        memo: &mut FxHashMap<Value, Floor>,
        budget: &Budget,
    ) -> Result<Floor> {
        let low = self.bounds(value).low;
        if is_exact(low) {
            return Ok((Dyadic::from_units((low + 1) >> 2, PLACES), low & 3 == 0));
        }
        if let Some(parts) = self.as_number_up_star(value) {
            let is_reached = parts.is_at_least_its_number();
            return Ok((parts.number, is_reached));
        }
        if let Some(floor) = memo.get(&value) {
            return Ok(floor.clone());
        }
        self.tick(budget)?;
        let mirrored = self.list_options(-value, Player::Left)?;
        let (stop, is_reached) =
            deeper(|| self.best_floor(&mirrored, memo, budget))?.unwrap_or_default();
        Ok(memo.entry(value).or_insert((-&stop, !is_reached)).clone())
    }
}
