//! What the operators and functions mean on integers of any size. Each
//! [spends](spend) what it costs, and none runs for long between two spendings.

use std::fmt::Display;

use grundy_core::effort::{self, spend};
use grundy_core::{Error, Result};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::Operator;

/// No number is longer than this: about 158,000 digits.
pub const MAX_BITS: u64 = 1 << 19;

/// Miller–Rabin with these bases is exact below 3.3 × 10^24
/// (Sorenson and Webster, 2017).
pub const PRIME_BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PRIME_TEST_EXACT_BELOW: u128 = 3_317_044_064_679_887_385_961_981;
const MAX_PRIME_TEST_BITS: u64 = 2048;

pub(crate) fn oversized() -> Error {
    Error::unsettled(format!("this number is too large: it has more than {MAX_BITS} binary digits"))
}

/// What it costs to copy `n`, or to add to it.
#[inline]
pub fn copying_cost(n: &BigInt) -> u64 {
    effort::STEP + n.bits() / 16
}

/// What it costs to multiply or divide numbers of these lengths in bits.
pub fn product_cost(a: u64, b: u64) -> u64 {
    let (short, long) = (a.min(b) / 64 + 1, a.max(b) / 64 + 1);
    long * short.min(12 * short.isqrt())
}

/// What it costs to read or write `n` in decimal.
pub fn numeral_cost(n: &BigInt) -> u64 {
    effort::STEP + 4 * product_cost(n.bits(), n.bits())
}

/// A number in decimal. Writing cannot fail, so once the work is stopped it gives `…`,
/// in an answer that is then discarded.
pub fn numeral(number: &impl Display) -> String {
    if spend(effort::STEP).is_err() {
        return "…".to_owned();
    }
    let text = number.to_string();
    let bits = text.len() as u64 * 10 / 3;
    spend(4 * product_cost(bits, bits)).map_or_else(|_| "…".to_owned(), |()| text)
}

pub fn apply(operator: Operator, a: &BigInt, b: &BigInt) -> Result<BigInt> {
    spend(match operator {
        Operator::Multiply => product_cost(a.bits(), b.bits()),
        Operator::Divide | Operator::Remainder => {
            4 * product_cost(a.bits().saturating_sub(b.bits()), b.bits())
        }
        _ => a.bits().max(b.bits()) / 64,
    })?;
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide | Operator::Remainder if b.is_zero() => {
            let what = if operator == Operator::Divide { "" } else { "a remainder of " };
            return Err(Error::bad_input(format!("{what}division by zero"))
                .with_help("rule this case out with a condition, such as `if k > 0`"));
        }
        Operator::Divide => a.div_floor(b),
        Operator::Remainder => a.mod_floor(&b.abs()),
        Operator::Power => power(a, b)?,
        Operator::Xor => a ^ b,
    };
    if result.bits() > MAX_BITS { Err(oversized()) } else { Ok(result) }
}

fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt> {
    if exponent.is_negative() {
        return Err(Error::bad_input(format!("the exponent {exponent} is negative"))
            .with_help("numbers are whole, so an exponent must be at least 0"));
    }
    if base.bits() <= 1 && !exponent.is_zero() {
        return Ok(if exponent.is_odd() { base.clone() } else { base.abs() });
    }
    let fits = |&exponent: &u32| base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS;
    let exponent = exponent.to_u32().filter(fits).ok_or_else(oversized)?;
    let bits = base.bits() * u64::from(exponent);
    spend(product_cost(bits / 2, bits))?;
    Ok(base.pow(exponent))
}

pub fn isqrt(n: &BigInt) -> Result<BigInt> {
    if n.is_negative() {
        return Err(Error::bad_input(format!("{n} has no square root"))
            .with_help("`isqrt` needs a number that is at least 0"));
    }
    spend(16 * product_cost(n.bits(), n.bits()))?;
    Ok(n.sqrt())
}

/// By Lehmer's method: a run of Euclid's steps is found on the leading digits alone.
pub fn gcd(a: &BigInt, b: &BigInt) -> Result<BigInt> {
    let (mut a, mut b) = (a.abs(), b.abs());
    if a < b {
        std::mem::swap(&mut a, &mut b);
    }
    while !b.is_zero() {
        if let Some(small) = a.to_u128().zip(b.to_u128()) {
            return Ok(small.0.gcd(&small.1).into());
        }
        spend(4 * copying_cost(&a))?;
        (a, b) = match leading_steps(a.magnitude(), b.magnitude()) {
            [_, 0, ..] => {
                let rest = apply(Operator::Remainder, &a, &b)?;
                (b, rest)
            }
            [p, q, r, s] => (&a * p + &b * q, a * r + b * s),
        };
    }
    Ok(a)
}

/// The matrix of those steps from `a ≥ b` whose quotients the leading digits settle.
fn leading_steps(a: &BigUint, b: &BigUint) -> [i64; 4] {
    let shift = a.bits().saturating_sub(61);
    let [mut a, mut b] = [a, b].map(|n| (n >> shift).to_i64().unwrap_or_default());
    let [mut p, mut q, mut r, mut s] = [1, 0, 0, 1];
    while b + r != 0 && b + s != 0 && (a + p) / (b + r) == (a + q) / (b + s) {
        let quotient = (a + p) / (b + r);
        [p, q, r, s] = [r, s, p - quotient * r, q - quotient * s];
        (a, b) = (b, a - quotient * b);
    }
    [p, q, r, s]
}

pub fn log(base: &BigInt, n: &BigInt) -> Result<BigInt> {
    if *base <= BigInt::one() || !n.is_positive() {
        return Err(Error::bad_input(format!("`log({base}, {n})` has no value"))
            .with_help("`log(base, n)` needs a base of at least 2, and n at least 1"));
    }
    spend(4 * product_cost(n.bits(), n.bits()))?;
    // Find the answer bit by bit, from base^1, base^2, base^4, …
    let squares: Vec<BigInt> =
        std::iter::successors(Some(base.clone()), |last| (last <= n).then(|| last * last))
            .collect();
    let (mut reached, mut exponent) = (BigInt::one(), 0_u64);
    for (bit, square) in squares.iter().enumerate().rev() {
        let next = &reached * square;
        if next <= *n {
            (reached, exponent) = (next, exponent | 1 << bit);
        }
    }
    Ok(exponent.into())
}

pub fn divides(divisor: &BigInt, n: &BigInt) -> Result<bool> {
    Ok(n.is_zero() || !divisor.is_zero() && apply(Operator::Remainder, n, divisor)?.is_zero())
}

/// The test of a congruence.
pub(crate) fn is_multiple_of_modulus(difference: &BigInt, modulus: &BigInt) -> Result<bool> {
    if modulus.is_zero() {
        return Err(Error::bad_input("the modulus of this congruence is zero")
            .with_help("rule this case out with a condition, such as `if k > 0`"));
    }
    divides(modulus, difference)
}

/// The decimal digits of `n`, as they are written.
pub(crate) fn all_digits(n: &BigInt) -> Result<Vec<BigInt>> {
    spend(numeral_cost(n))?;
    Ok(n.to_radix_be(10).1.into_iter().map(BigInt::from).collect())
}

/// The decimal digits of `n`, each once, in increasing order.
pub fn digits(n: &BigInt) -> Vec<BigInt> {
    let (_, all) = n.to_radix_le(10);
    (0..10_u8).filter(|digit| all.contains(digit)).map(BigInt::from).collect()
}

/// Exact: a large number that is only probably prime is a limit.
pub fn is_prime(n: &BigInt) -> Result<bool> {
    if *n <= BigInt::one() {
        return Ok(false);
    }
    if let Some(factor) = PRIME_BASES.into_iter().find(|&base| (n % base).is_zero()) {
        return Ok(*n == factor.into());
    }
    let before = n - 1_u32;
    let twos = before.trailing_zeros().unwrap_or(0);
    let is_witness = |base: u32| {
        let mut x = BigInt::from(base).modpow(&(&before >> twos), n);
        !x.is_one()
            && (0..twos).all(|_| {
                before != {
                    let square = &x * &x % n;
                    std::mem::replace(&mut x, square)
                }
            })
    };
    for base in PRIME_BASES.into_iter().filter(|_| n.bits() <= MAX_PRIME_TEST_BITS) {
        spend(n.bits() * (effort::STEP + 4 * product_cost(n.bits(), n.bits())))?;
        if is_witness(base) {
            return Ok(false);
        }
    }
    if *n < PRIME_TEST_EXACT_BELOW.into() {
        return Ok(true);
    }
    Err(Error::unsettled("this number is too large to be sure whether it is prime"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lehmers_gcd_agrees_with_the_binary_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pick = || {
            let is_sparse = random.u8(..4) == 0;
            let bytes: Vec<u8> = (0..random.usize(..60))
                .map(|_| if is_sparse { [0, 255][random.usize(..2)] } else { random.u8(..) })
                .collect();
            BigInt::from_signed_bytes_le(&bytes)
        };
        for _ in 0..3000 {
            let (shared, a, b) = (pick(), pick(), pick());
            for (a, b) in [(&a * &shared, &b * &shared), (a.clone(), &a + 1), (a, b)] {
                assert_eq!(gcd(&a, &b), Ok(a.gcd(&b)));
            }
        }
    }
}
