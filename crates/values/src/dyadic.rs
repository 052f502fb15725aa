//! Fractions whose denominator is a power of two, of any size. These are the
//! numbers among short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

use grundy_expr::arithmetic::numeral;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

/// Binary places of a number that fits a machine word.
const PLACES: u32 = 24;

/// An exact fraction whose denominator is a power of two.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dyadic(Digits);

/// A number is `Small` whenever it can be, so each has one representation.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Digits {
    Small(i64),
    /// The numerator and the denominator's exponent, in lowest terms.
    Big(Box<(BigInt, u32)>),
}

impl Dyadic {
    pub const ZERO: Self = Self(Digits::Small(0));
    pub const ONE: Self = Self(Digits::Small(1 << PLACES));

    /// `numerator / 2^exponent`.
    pub fn new(numerator: impl Into<BigInt>, exponent: u32) -> Self {
        let numerator = numerator.into();
        let Some(zeros) = numerator.trailing_zeros() else { return Self::ZERO };
        let common = zeros.min(exponent.into()) as u32;
        let (numerator, exponent) = (numerator >> common, exponent - common);
        let small = PLACES
            .checked_sub(exponent)
            .and_then(|shift| numerator.to_i64()?.checked_mul(1 << shift));
        Self(small.map_or_else(|| Digits::Big(Box::new((numerator, exponent))), Digits::Small))
    }

    /// `units / 2^places`, without allocating.
    pub(crate) fn from_units(units: i32, places: u32) -> Self {
        Self(Digits::Small(i64::from(units) << (PLACES - places)))
    }

    /// The floor of `self * 2^places` and whether that is exact, unless it is huge.
    pub(crate) fn to_units(&self, places: u32) -> Option<(i64, bool)> {
        match &self.0 {
            Digits::Small(units) => {
                let shift = PLACES - places;
                Some((units >> shift, units.trailing_zeros() >= shift))
            }
            Digits::Big(big) => Some((((&big.0 << places) >> big.1).to_i64()?, big.1 <= places)),
        }
    }

    /// The numerator, in lowest terms.
    pub fn numerator(&self) -> BigInt {
        match &self.0 {
            Digits::Small(units) => (units >> (PLACES - self.exponent())).into(),
            Digits::Big(big) => big.0.clone(),
        }
    }

    /// The power of two that is the denominator, in lowest terms.
    pub fn exponent(&self) -> u32 {
        match &self.0 {
            Digits::Small(units) => PLACES.saturating_sub(units.trailing_zeros()),
            Digits::Big(big) => big.1,
        }
    }

    /// The length in binary of the numerator or the denominator, whichever is longer.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Digits::Small(_) => 64,
            Digits::Big(big) => big.0.bits().max(big.1.into()),
        }
    }

    pub fn is_integer(&self) -> bool {
        self.exponent() == 0
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub fn is_negative(&self) -> bool {
        *self < Self::ZERO
    }

    pub fn floor(&self) -> BigInt {
        self.numerator() >> self.exponent()
    }

    #[must_use]
    pub fn half(&self) -> Self {
        match self.0 {
            Digits::Small(units) if units % 2 == 0 => Self(Digits::Small(units / 2)),
            _ => Self::new(self.numerator(), self.exponent() + 1),
        }
    }

    /// About `self / other`, however large or fine they are; for drawing.
    pub fn ratio(&self, other: &Self) -> f64 {
        let exponent = self.exponent().max(other.exponent());
        let (above, below) = (self.scaled(exponent), other.scaled(exponent));
        let dropped = above.bits().max(below.bits()).saturating_sub(64);
        let near = |whole: BigInt| (whole >> dropped).to_f64().unwrap_or_default();
        near(above) / near(below)
    }

    /// `self * 2^exponent`, for an exponent that makes it whole.
    pub(crate) fn scaled(&self, exponent: u32) -> BigInt {
        self.numerator() << (exponent - self.exponent())
    }
}

/// The simplest number from `low` to `high`, both included; `None` is no bound.
/// All three count in units of `2^-places`.
pub(crate) fn simplest_between<T>(low: Option<T>, high: Option<T>, places: u32) -> Option<T>
where
    T: Signed + Ord + Clone + Shl<u32, Output = T> + Shr<u32, Output = T>,
{
    match (low, high) {
        (Some(low), high) if low.is_positive() => (0..=places)
            .rev()
            .map(|shift| (((low.clone() - T::one()) >> shift) + T::one()) << shift)
            .find(|candidate| high.as_ref().is_none_or(|high| candidate <= high)),
        (low, Some(high)) if high.is_negative() => {
            simplest_between(Some(-high), low.map(T::neg), places).map(T::neg)
        }
        _ => Some(T::zero()),
    }
}

impl Default for Dyadic {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Self {
        let small = integer.checked_mul(1 << PLACES);
        small.map_or_else(|| Self::new(integer, 0), |units| Self(Digits::Small(units)))
    }
}

impl From<BigInt> for Dyadic {
    fn from(integer: BigInt) -> Self {
        Self::new(integer, 0)
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Digits::Small(a), Digits::Small(b)) = (&self.0, &other.0) {
            return a.cmp(b);
        }
        let exponent = self.exponent().max(other.exponent());
        self.scaled(exponent).cmp(&other.scaled(exponent))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        if let (Digits::Small(a), Digits::Small(b)) = (&self.0, &other.0)
            && let Some(sum) = a.checked_add(*b)
        {
            return Dyadic(Digits::Small(sum));
        }
        let exponent = self.exponent().max(other.exponent());
        Dyadic::new(self.scaled(exponent) + other.scaled(exponent), exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        match self.0 {
            Digits::Small(units) if units != i64::MIN => Dyadic(Digits::Small(-units)),
            _ => Dyadic::new(-self.numerator(), self.exponent()),
        }
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self.add(&other.neg())
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: Self) -> Dyadic {
        Dyadic::new(self.numerator() * other.numerator(), self.exponent().add(other.exponent()))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => f.write_str(&numeral(&self.numerator())),
            exponent => write!(
                f,
                "{}/{}",
                numeral(&self.numerator()),
                numeral(&(BigInt::one() << exponent))
            ),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_and_big_numbers_share_one_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pick = || {
            let numerator = i128::from(random.i64(..) >> random.u32(0..64));
            let exponent = random.u32(0..40);
            (Dyadic::new(numerator, exponent), numerator << (40 - exponent))
        };
        for _ in 0..5000 {
            let ((a, plain_a), (b, plain_b)) = (pick(), pick());
            assert_eq!(&a + &b, Dyadic::new(plain_a + plain_b, 40));
            assert_eq!(&a - &b, Dyadic::new(plain_a - plain_b, 40));
            assert_eq!(a.half(), Dyadic::new(plain_a, 41));
            assert_eq!(a.cmp(&b), plain_a.cmp(&plain_b));
            assert_eq!(a.floor(), (plain_a >> 40).into());
        }
    }

    #[test]
    fn the_simplest_number_is_the_nearest_integer_or_the_coarsest_fraction() {
        assert_eq!(simplest_between(Some(-3), Some(50), 3), Some(0));
        assert_eq!(simplest_between(Some(9), None, 3), Some(16));
        assert_eq!(simplest_between(Some(-15), Some(-13), 3), Some(-14));
        assert_eq!(simplest_between(Some(1), Some(0), 3), None);
    }
}
