//! Divisors, powers and other kinds of number, exactly and for any size.

use grundy_core::effort::{STEP, ensure_room, spend};
use grundy_core::{Error, Result};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::arithmetic::{apply, copying_cost, divides, is_prime, isqrt, product_cost};
use crate::{Function, Operator};

/// Factors are sought up to this, which is enough for any number below 10^14.
const LARGEST_TRIED: u32 = 10_000_000;
const MOST_DIVISORS: usize = 1 << 20;

pub(crate) fn is_square(n: &BigInt) -> Result<bool> {
    Ok(!n.is_negative() && isqrt(n)?.pow(2) == *n)
}

/// By Gessel's test.
pub(crate) fn is_fibonacci(n: &BigInt) -> Result<bool> {
    spend(product_cost(n.bits(), n.bits()))?;
    let five_squares = n * n * 5;
    Ok(!n.is_negative() && (is_square(&(&five_squares + 4))? || is_square(&(five_squares - 4))?))
}

pub(crate) fn bit_count(n: &BigInt) -> Result<BigInt> {
    if n.is_negative() {
        return Err(Error::bad_input(format!("`bit_count({n})` has no value"))
            .with_help("`bit_count` needs a number that is at least 0"));
    }
    Ok(n.magnitude().count_ones().into())
}

/// How often `base` divides `n`, and what is left. For 0, both are 0.
pub(crate) fn without_factor(asking: Function, base: &BigInt, n: &BigInt) -> Result<(u64, BigInt)> {
    if *base <= BigInt::one() {
        let name = asking.name();
        return Err(Error::bad_input(format!("`{name}` cannot have the base {base}"))
            .with_help(format!("`{name}(base, n)` needs a base of at least 2")));
    }
    // By base, base^2, base^4, … and back down, as the count may be in the thousands.
    let (mut powers, mut rest, mut times) = (vec![base.clone()], n.clone(), 0);
    while let Some(power) = powers.last().filter(|_| !rest.is_zero()) {
        if !divides(power, &rest)? {
            powers.pop();
            continue;
        }
        rest = apply(Operator::Divide, &rest, power)?;
        times += 1 << (powers.len() - 1);
        if 2 * power.bits() <= rest.bits() {
            powers.push(apply(Operator::Multiply, power, power)?);
        }
    }
    Ok((times, rest))
}

pub(crate) fn is_divisor(divisor: &BigInt, n: &BigInt) -> Result<bool> {
    Ok(divisor.is_positive() && !n.is_zero() && divides(divisor, n)?)
}

/// The positive ones, in rising order; none for 0.
pub(crate) fn divisors(n: &BigInt) -> Result<Vec<BigInt>> {
    if n.is_zero() {
        return Ok(Vec::new());
    }
    let (mut all, mut rest) = (vec![BigInt::one()], n.abs());
    while !rest.is_one() {
        let (prime, times);
        prime = least_factor(&rest)?;
        (times, rest) = without_factor(Function::Valuation, &prime, &rest)?;
        let before = all.len();
        if before.saturating_mul(times as usize + 1) > MOST_DIVISORS {
            return Err(Error::unsettled(format!(
                "this number has more than {MOST_DIVISORS} divisors"
            )));
        }
        if before as u64 * times * n.bits() > 1 << 23 {
            ensure_room(
                (before as u64 * times * (n.bits() / 8 + 64)).try_into().unwrap_or(usize::MAX),
            )?;
        }
        for at in 0..before * times as usize {
            spend(copying_cost(n))?;
            all.push(&all[at] * &prime);
        }
    }
    all.sort_unstable();
    Ok(all)
}

fn least_factor(n: &BigInt) -> Result<BigInt> {
    let last = u32::try_from(isqrt(n)?).unwrap_or(u32::MAX);
    if last > 1 << 10 && is_prime(n) == Ok(true) {
        return Ok(n.clone());
    }
    let small = u64::try_from(n).ok();
    for tried in (2..=last.min(2)).chain((3..=last.min(LARGEST_TRIED)).step_by(2)) {
        spend(if small.is_some() { 8 } else { STEP + copying_cost(n) })?;
        if small.map_or_else(|| (n % tried).is_zero(), |small| small.is_multiple_of(tried.into())) {
            return Ok(tried.into());
        }
    }
    if last > LARGEST_TRIED {
        return Err(Error::unsettled("this number's factors are too large to find"));
    }
    Ok(n.clone())
}
