//! Values of the form number + ups + nimber. Their sums, order and options
//! follow from formulas, so they may be of any size: the options of `*n` are
//! listed only when something needs them.

use std::ops::{Add, Neg};

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};
use smallvec::{SmallVec, smallvec};

use crate::arena::{Arena, Options};
use crate::value::PLACES;
use crate::{Dyadic, Value};

/// The most options of a nimber that are ever listed.
const MAX_LISTED: u32 = 1 << 16;

/// `number + ups·^ + *nimber`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NumberUpStar {
    pub number: Dyadic,
    pub ups: BigInt,
    pub nimber: BigUint,
}

impl NumberUpStar {
    pub fn is_number(&self) -> bool {
        self.ups.is_zero() && self.nimber.is_zero()
    }

    pub fn is_nimber(&self) -> bool {
        self.number.is_zero() && self.ups.is_zero()
    }

    /// The length of its longest numeral, in binary.
    pub(crate) fn bits(&self) -> u64 {
        self.number.bits().max(self.ups.bits()).max(self.nimber.bits())
    }

    /// Whether the ups and the nimber together are at least 0.
    pub(crate) fn is_at_least_its_number(&self) -> bool {
        self.is_number() || self.ups.is_positive() && !(self.ups.is_one() && self.nimber.is_one())
    }

    pub(crate) fn is_at_least_zero(&self) -> bool {
        if self.number.is_zero() {
            self.is_at_least_its_number()
        } else {
            !self.number.is_negative()
        }
    }

    fn packed(&self) -> Option<Value> {
        let (units, true) = self.number.to_units(PLACES)? else { return None };
        Value::packed(units, self.ups.to_i64()?, self.nimber.to_u32()?)
    }
}

impl From<Dyadic> for NumberUpStar {
    fn from(number: Dyadic) -> Self {
        Self { number, ..Self::default() }
    }
}

impl Neg for &NumberUpStar {
    type Output = NumberUpStar;

    fn neg(self) -> NumberUpStar {
        NumberUpStar { number: -&self.number, ups: -&self.ups, nimber: self.nimber.clone() }
    }
}

impl Add for &NumberUpStar {
    type Output = NumberUpStar;

    fn add(self, other: Self) -> NumberUpStar {
        NumberUpStar {
            number: &self.number + &other.number,
            ups: &self.ups + &other.ups,
            nimber: &self.nimber ^ &other.nimber,
        }
    }
}

impl Arena {
    #[inline]
    pub fn integer(&mut self, integer: i64) -> Value {
        let packed = Value::packed(integer.saturating_mul(1 << PLACES), 0, 0);
        packed.unwrap_or_else(|| self.number(Dyadic::from(integer)))
    }

    pub fn number(&mut self, number: impl Into<Dyadic>) -> Value {
        self.number_up_star(number.into().into())
    }

    /// `*size`: the value of a Nim pile.
    pub fn nimber(&mut self, size: impl Into<BigUint>) -> Value {
        self.number_up_star(NumberUpStar { nimber: size.into(), ..NumberUpStar::default() })
    }

    /// The value of an impartial game: the least nimber not among `options`.
    pub fn mex(&mut self, options: &[Value]) -> Value {
        let mut is_taken: SmallVec<[bool; 64]> = smallvec![false; options.len() + 1];
        for &option in options.iter().filter(|option| !option.is_form()) {
            if let Some(taken) = is_taken.get_mut(self.up_sign_and_nimber(option).1 as usize) {
                *taken = true;
            }
        }
        let least = is_taken.iter().take_while(|&&taken| taken).count();
        self.add_nimber(Value::ZERO, least as u32)
    }

    pub fn number_up_star(&mut self, parts: NumberUpStar) -> Value {
        if let Some(packed) = parts.packed() {
            return packed;
        }
        let negate = (&parts.number, &parts.ups) < (&Dyadic::ZERO, &BigInt::ZERO);
        self.intern_large(if negate { -&parts } else { parts }).negated_if(negate)
    }

    pub fn as_number_up_star(&self, value: Value) -> Option<NumberUpStar> {
        (!value.is_form()).then(|| self.parts(value))
    }

    pub fn as_number(&self, value: Value) -> Option<Dyadic> {
        self.is_number(value).then(|| self.parts(value).number)
    }

    pub fn as_integer(&self, value: Value) -> Option<BigInt> {
        self.as_number(value).filter(Dyadic::is_integer).map(|number| number.numerator())
    }

    /// The Grundy value: `n`, if the value is `*n`.
    pub fn as_nimber(&self, value: Value) -> Option<BigUint> {
        self.as_number_up_star(value).filter(NumberUpStar::is_nimber).map(|parts| parts.nimber)
    }

    #[inline]
    pub fn is_number(&self, value: Value) -> bool {
        if value.is_packed() {
            value.ups() == 0 && value.nimber() == 0
        } else {
            !value.is_form() && self.large(value).is_number()
        }
    }

    #[inline]
    pub fn is_integer(&self, value: Value) -> bool {
        if value.is_packed() {
            self.is_number(value) && value.units().trailing_zeros() >= PLACES
        } else {
            self.is_number(value) && self.large(value).number.is_integer()
        }
    }

    /// The parts of a value that is not a form.
    pub(crate) fn parts(&self, value: Value) -> NumberUpStar {
        if value.is_packed() {
            NumberUpStar {
                number: Dyadic::from_units(value.units(), PLACES),
                ups: value.ups().into(),
                nimber: value.nimber().into(),
            }
        } else if value.is_negated() {
            -self.large(value)
        } else {
            self.large(value).clone()
        }
    }

    /// Whether it is a number plus a nimber other than 0.
    pub(crate) fn is_number_star(&self, value: Value) -> bool {
        if value.is_packed() {
            value.ups() == 0 && value.nimber() != 0
        } else {
            !value.is_form() && self.large(value).ups.is_zero() && !self.is_number(value)
        }
    }

    /// The number in a value that is not a form.
    #[inline]
    pub(crate) fn number_part(&mut self, value: Value) -> Value {
        let packed = value.is_packed().then(|| Value::packed(value.units().into(), 0, 0));
        packed.flatten().unwrap_or_else(|| self.number(self.parts(value).number))
    }

    /// The sum of two values that are not forms.
    #[inline]
    pub(crate) fn add_parts(&mut self, a: Value, b: Value) -> Value {
        a.packed_sum(b).unwrap_or_else(|| self.number_up_star(&self.parts(a) + &self.parts(b)))
    }

    /// `number + *size`.
    #[inline]
    pub(crate) fn add_nimber(&mut self, number: Value, size: u32) -> Value {
        let nimber = Value::packed(0, 0, size).unwrap_or_else(|| self.nimber(size));
        self.add_parts(number, nimber)
    }

    /// The sign of the ups, and the nimber (saturated), of a value that is not a form.
    #[inline]
    pub(crate) fn up_sign_and_nimber(&self, value: Value) -> (i32, u32) {
        if value.is_packed() {
            return (value.ups().signum(), value.nimber());
        }
        let parts = self.parts(value);
        let sign = i32::from(parts.ups.is_positive()) - i32::from(parts.ups.is_negative());
        (sign, parts.nimber.to_u32().unwrap_or(u32::MAX))
    }

    /// Left's options in a value that is not a form.
    pub(crate) fn left_options_by_formula(&mut self, value: Value) -> Result<Options> {
        let number = self.number_part(value);
        let mut options = Options::new();
        match self.up_sign_and_nimber(value) {
            (0, 0) if value.is_packed() => {
                let units = value.units();
                let lower = units - (1 << units.trailing_zeros().min(PLACES));
                if units > 0 || !self.is_integer(value) {
                    let packed = Value::packed(lower.into(), 0, 0);
                    options.push(
                        packed.unwrap_or_else(|| self.number(Dyadic::from_units(lower, PLACES))),
                    );
                }
            }
            (0, 0) => {
                let number = self.parts(value).number;
                if !number.is_integer() || number > Dyadic::ZERO {
                    options.push(self.number(&number - &Dyadic::new(1, number.exponent())));
                }
            }
            (0, nimber) if nimber > MAX_LISTED => return Err(too_many_options()),
            (0, nimber) => {
                let cost =
                    if number.is_packed() { 1 } else { STEP + self.large(number).bits() / 8 };
                for size in 0..nimber {
                    spend(cost)?;
                    options.push(self.add_nimber(number, size));
                }
            }
            (1, _) => {
                options.push(number);
                if value == self.add_parts(number, Value::UP_STAR) {
                    options.push(self.add_nimber(number, 1));
                }
            }
            _ => options.push(self.add_parts(value, Value::UP_STAR)),
        }
        Ok(options)
    }

    /// The number-up-star whose canonical form has exactly these options, which
    /// are distinct. Numbers are not recognised here.
    pub(crate) fn recognise(&mut self, left: &[Value], right: &[Value]) -> Option<Value> {
        if left.iter().chain(right).any(|option| option.is_form()) {
            return None;
        }
        let number = self.number_part(*left.first()?);
        if left.iter().chain(right).any(|&option| self.number_part(option) != number) {
            return None;
        }
        let are_first_nimbers = |options: &[Value]| {
            let is_early = |(sign, nimber)| sign == 0 && (nimber as usize) < options.len();
            options.iter().all(|&option| is_early(self.up_sign_and_nimber(option)))
        };
        if are_first_nimbers(left) && are_first_nimbers(right) {
            return match (left.len(), right.len()) {
                (2, 1) => Some(self.add_parts(number, Value::UP_STAR)),
                (1, 2) => Some(self.add_parts(number, -Value::UP_STAR)),
                (size, other) if size == other => Some(self.add_nimber(number, size as u32)),
                _ => None,
            };
        }
        match (left, right) {
            (&[left], &[right]) if left == number && self.up_sign_and_nimber(right).0 >= 0 => {
                Some(self.add_parts(right, Value::UP_STAR))
            }
            (&[left], &[right]) if right == number && self.up_sign_and_nimber(left).0 <= 0 => {
                Some(self.add_parts(left, -Value::UP_STAR))
            }
            _ => None,
        }
    }
}

fn too_many_options() -> Error {
    Error::unsettled(format!("this needs every option of a nimber above *{MAX_LISTED}"))
}
