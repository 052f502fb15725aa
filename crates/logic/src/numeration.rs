//! Ways of writing a natural number as digits.
//!
//! The places are worth U(0) = 1, U(1), U(2), …, where U(n) = a·U(n−1) +
//! b·U(n−2), and digits are chosen greedily from the left. Base k has a = k and
//! b = 0; Fibonacci's numeration has a = b = 1; and b = ±1 gives the Ostrowski
//! numerations of quadratic irrationals. The recurrence's smaller root is always
//! less than 1 in size, which is what lets a finite automaton add.

use std::fmt;

use grundy_core::Result;
use grundy_core::effort::spend;
use grundy_expr::arithmetic::{copying_cost, numeral_cost};
use grundy_expr::{Expr, Function, Kind};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// Automata in a larger base are too slow to be chosen unasked.
const LARGEST_SUITED: u8 = 16;

/// The values of the places in which numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeration {
    a: u8,
    b: i8,
}

impl Numeration {
    pub const BINARY: Self = Self { a: 2, b: 0 };
    /// Places 1, 2, 3, 5, 8, …, with no two 1s in a row.
    pub const FIBONACCI: Self = Self { a: 1, b: 1 };

    /// # Panics
    /// If `base` is less than 2.
    pub fn base(base: u8) -> Self {
        assert!(base >= 2, "a base is at least 2");
        Self { a: base, b: 0 }
    }

    /// Places with U(n) = a·U(n−1) + b·U(n−2), if automata can add in them.
    pub fn recurrence(a: u8, b: i8) -> Option<Self> {
        let sound = match b {
            1.. => b.unsigned_abs() <= a && a < u8::MAX,
            _ => b.unsigned_abs() + 2 <= a,
        };
        sound.then_some(Self { a, b })
    }

    /// The one whose digits the first function of digits in `expr` looks at.
    pub fn suiting(expr: &Expr) -> Option<Self> {
        let own = match &expr.kind {
            Kind::Call(function, items) if function.has_base() => {
                let base = items[0].as_number().and_then(BigInt::to_u8);
                base.filter(|base| (2..=LARGEST_SUITED).contains(base)).map(Self::base)
            }
            Kind::Call(Function::BitCount, _) => Some(Self::BINARY),
            Kind::Call(Function::Fibonacci, _) => Some(Self::FIBONACCI),
            Kind::Call(Function::Isqrt, items) => {
                let mut has_five = false;
                items[0].visit(&mut |node| {
                    has_five |= node.as_number().is_some_and(|it| (it % 5u8).is_zero())
                });
                has_five.then_some(Self::FIBONACCI)
            }
            _ => None,
        };
        own.or_else(|| expr.children().into_iter().find_map(Self::suiting))
    }

    /// The a and b of the recurrence.
    pub fn coefficients(self) -> (i64, i64) {
        (self.a.into(), self.b.into())
    }

    /// The base, if the places are its powers.
    pub fn as_base(self) -> Option<u8> {
        (self.b == 0).then_some(self.a)
    }

    /// How many different digits there are. This is also U(1).
    pub fn radix(self) -> usize {
        usize::from(self.a) + usize::from(self.b > 0)
    }

    /// Reads one digit of a numeral, from the left. `tight` says that the digits
    /// so far restrict the next one. Gives its new value, or `None` if no
    /// numeral continues in this way.
    pub fn follow(self, tight: bool, digit: usize) -> Option<bool> {
        let (a, b) = self.coefficients();
        let digit = digit as i64;
        match (b, tight) {
            (0, _) => Some(false),
            (1.., false) => Some(digit == a),
            (1.., true) => (digit < b).then_some(false),
            (_, false) => Some(digit == a - 1),
            (_, true) => (digit < a + b).then_some(digit == a + b - 1),
        }
    }

    /// U(0), U(1), U(2), …
    pub fn places(self) -> impl Iterator<Item = BigInt> {
        let first = (BigInt::from(1), BigInt::from(self.radix()));
        std::iter::successors(Some(first), move |(low, high)| {
            Some((high.clone(), high * self.a + low * self.b))
        })
        .map(|(place, _)| place)
    }

    /// The numeral of a natural number, most significant digit first. Zero has
    /// no digits.
    pub fn digits(self, number: &BigInt) -> Result<Vec<u8>> {
        if !number.is_positive() {
            return Ok(Vec::new());
        }
        if let Some(base) = self.as_base() {
            spend(numeral_cost(number))?;
            return Ok(number.magnitude().to_radix_be(base.into()));
        }
        // Only two places are held at a time, and the recurrence is run back.
        let (mut place, mut next) = (BigInt::from(1), BigInt::from(self.radix()));
        let mut length = 1;
        while next <= *number {
            spend(2 * copying_cost(&next))?;
            (place, next) = (next.clone(), next * self.a + place * self.b);
            length += 1;
        }
        let mut rest = number.clone();
        let mut digits = Vec::with_capacity(length);
        for _ in 0..length {
            spend(4 * copying_cost(&next))?;
            let (digit, remainder) = rest.div_rem(&place);
            digits.push(digit.to_u8().expect("a greedy digit is below the radix"));
            rest = remainder;
            (place, next) = ((next - &place * self.a) / self.b, place);
        }
        Ok(digits)
    }

    /// The number that these digits stand for.
    pub fn value(self, digits: &[u8]) -> Result<BigInt> {
        if let Some(base) = self.as_base()
            && let Some(number) = BigInt::from_radix_be(Sign::Plus, digits, base.into())
        {
            return spend(numeral_cost(&number)).map(|()| number);
        }
        let terms = digits.iter().rev().zip(self.places());
        terms.map(|(&digit, place)| spend(4 * copying_cost(&place)).map(|()| place * digit)).sum()
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_base() {
            Some(base) => write!(f, "base {base}"),
            None if *self == Self::FIBONACCI => f.write_str("Fibonacci numeration"),
            None => {
                f.write_str("the numeration with places ")?;
                self.places().take(4).try_for_each(|place| write!(f, "{place}, "))?;
                f.write_str("...")
            }
        }
    }
}
