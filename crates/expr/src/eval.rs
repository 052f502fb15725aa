//! The exact evaluator.

use std::fmt;
use std::sync::Arc;

use grundy_core::effort::{self, spend};
use grundy_core::{Error, Result, Span};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use crate::arithmetic::{self, apply, copying_cost, numeral_cost};
use crate::term::Datum;
use crate::{Expr, Function, Kind, Range, factors};

const MAX_LISTED_MEMBERS: u32 = 100_000;

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Number(BigInt),
    /// In increasing order, each member once: see [`Value::set`].
    Set(Arc<[BigInt]>),
}

impl Value {
    pub fn set(members: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        Self::Set(sorted(members.into_iter().map(Into::into).collect()).into())
    }
}

impl<T: Into<BigInt>> From<T> for Value {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&arithmetic::numeral(number)),
            Self::Set(members) => {
                f.write_str("{")?;
                for (at, member) in members.iter().enumerate() {
                    write!(
                        f,
                        "{}{}",
                        if at == 0 { "" } else { ", " },
                        arithmetic::numeral(member)
                    )?;
                }
                f.write_str("}")
            }
        }
    }
}

/// The values of names.
#[derive(Clone, Debug, Default)]
pub struct Env(Vec<(String, Value)>);

impl Env {
    pub fn new() -> Self {
        Self::default()
    }

    /// Each of `names` has the number in the same place.
    pub fn of(names: &[impl AsRef<str>], numbers: &[impl Clone + Into<BigInt>]) -> Self {
        let pairs = names.iter().zip(numbers);
        Self(
            pairs
                .map(|(name, number)| (name.as_ref().to_owned(), number.clone().into().into()))
                .collect(),
        )
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }
}

fn sorted(mut members: Vec<BigInt>) -> Vec<BigInt> {
    members.sort_unstable();
    members.dedup();
    members
}

fn has_no(what: &str, subject: impl fmt::Display) -> Error {
    Error::bad_input(format!("`{subject}` has no value as {what}"))
}

impl Expr {
    /// The value of a number. An error points at the part that failed.
    pub fn evaluate(&self, env: &Env) -> Result<BigInt> {
        let number = self.compute(env).map_err(|error| blamed(error, self.span))?;
        spend(copying_cost(&number)).map(|()| number)
    }

    /// Whether a condition is true.
    pub fn holds(&self, env: &Env) -> Result<bool> {
        spend(effort::STEP)?;
        self.decide(env).map_err(|error| blamed(error, self.span))
    }

    fn compute(&self, env: &Env) -> Result<BigInt> {
        match &self.kind {
            Kind::Number(number) => Ok(number.clone()),
            Kind::Name(name) => match env.get(name) {
                Some(Value::Number(number)) => Ok(number.clone()),
                _ => Err(has_no("a number", self)),
            },
            Kind::Negate(a) => Ok(-a.evaluate(env)?),
            Kind::Binary(operator, a, b) => apply(*operator, &a.evaluate(env)?, &b.evaluate(env)?),
            Kind::If(test, a, b) => if test.holds(env)? { a } else { b }.evaluate(env),
            Kind::Call(function, arguments) if !function.is_condition() => {
                function.apply(&evaluate_all(arguments, env)?)
            }
            Kind::Computed(computation, inputs) if !computation.is_condition() => {
                Ok(computation.value(evaluate_all(inputs, env)?, env)?.number().big())
            }
            _ => Err(has_no("a number", self)),
        }
    }

    fn decide(&self, env: &Env) -> Result<bool> {
        Ok(match &self.kind {
            Kind::Bool(truth) => *truth,
            Kind::Compare(comparison, a, b) => {
                comparison.holds(&a.evaluate(env)?, &b.evaluate(env)?)
            }
            Kind::In(member, range) => range.contains(&member.evaluate(env)?, env)?,
            Kind::Divides(a, b) => arithmetic::divides(&a.evaluate(env)?, &b.evaluate(env)?)?,
            Kind::Congruent(a, b, modulus) => {
                let difference = a.evaluate(env)? - b.evaluate(env)?;
                arithmetic::is_multiple_of_modulus(&difference, &modulus.evaluate(env)?)?
            }
            Kind::Not(a) => !a.holds(env)?,
            Kind::And(items) => !any_is(false, items, env)?,
            Kind::Or(items) => any_is(true, items, env)?,
            Kind::If(test, a, b) => if test.holds(env)? { a } else { b }.holds(env)?,
            Kind::Call(function, arguments) if function.is_condition() => {
                function.test(&evaluate_all(arguments, env)?)?
            }
            Kind::Computed(computation, inputs) if computation.is_condition() => {
                computation.value(evaluate_all(inputs, env)?, env)? == Datum::Truth(true)
            }
            _ => return Err(has_no("a condition", self)),
        })
    }
}

#[cold]
pub(crate) fn blamed(error: Error, span: Span) -> Error {
    if error.is_in_the_input() { error.at(span) } else { error }
}

impl Function {
    /// The value of one that gives a number.
    pub fn apply(self, numbers: &[BigInt]) -> Result<BigInt> {
        match (self, numbers) {
            (Self::Min, [a, rest @ ..]) => Ok(rest.iter().fold(a, Ord::min).clone()),
            (Self::Max, [a, rest @ ..]) => Ok(rest.iter().fold(a, Ord::max).clone()),
            (Self::Gcd, all) => all.iter().try_fold(BigInt::ZERO, |a, b| arithmetic::gcd(&a, b)),
            (Self::Abs, [n]) => Ok(n.abs()),
            (Self::Isqrt, [n]) => arithmetic::isqrt(n),
            (Self::Log, [base, n]) => arithmetic::log(base, n),
            (Self::Valuation, [base, n]) => Ok(factors::without_factor(self, base, n)?.0.into()),
            (Self::BitCount, [n]) => factors::bit_count(n),
            _ => Err(has_no("a number", self.name())),
        }
    }

    /// The value of one that is a condition.
    pub fn test(self, numbers: &[BigInt]) -> Result<bool> {
        match (self, numbers) {
            (Self::Even, [n]) => Ok(n.is_even()),
            (Self::Odd, [n]) => Ok(n.is_odd()),
            (Self::Prime, [n]) => arithmetic::is_prime(n),
            (Self::Square, [n]) => factors::is_square(n),
            (Self::Fibonacci, [n]) => factors::is_fibonacci(n),
            (Self::PowerOf, [base, n]) => Ok(factors::without_factor(self, base, n)?.1 == 1.into()),
            _ => Err(has_no("a condition", self.name())),
        }
    }
}

pub(crate) fn evaluate_all(numbers: &[Expr], env: &Env) -> Result<Vec<BigInt>> {
    numbers.iter().map(|number| number.evaluate(env)).collect()
}

fn any_is(truth: bool, conditions: &[Expr], env: &Env) -> Result<bool> {
    for condition in conditions {
        if condition.holds(env)? == truth {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Range {
    pub fn contains(&self, number: &BigInt, env: &Env) -> Result<bool> {
        match self {
            Self::Interval(low, high) => {
                Ok((low.evaluate(env)?..=high.evaluate(env)?).contains(number))
            }
            Self::Set(items) => {
                spend(items.len() as u64 * 4)?;
                items.iter().try_fold(false, |is_in, item| match item.as_number() {
                    Some(member) => Ok(is_in || member == number),
                    None => Ok(item.evaluate(env)? == *number || is_in),
                })
            }
            Self::Divisors(multiple) => factors::is_divisor(number, &multiple.evaluate(env)?),
            _ => Ok(self.members(env)?.contains(number)),
        }
    }

    /// Each member once, in increasing order. A long interval is a limit.
    pub fn members(&self, env: &Env) -> Result<Vec<BigInt>> {
        match self {
            Self::Interval(low, high) => {
                let (low, high) = (low.evaluate(env)?, high.evaluate(env)?);
                if &high - &low >= MAX_LISTED_MEMBERS.into() {
                    let message = format!("a set can have at most {MAX_LISTED_MEMBERS} members");
                    return Err(Error::unsettled(message));
                }
                let upwards = std::iter::successors(Some(low), |last| Some(last + 1));
                let members = upwards.take_while(|member| *member <= high);
                members.map(|member| spend(copying_cost(&member)).map(|()| member)).collect()
            }
            Self::Set(items) => evaluate_all(items, env).map(sorted),
            Self::Named(name, spot) => match env.get(name) {
                Some(Value::Set(members)) => {
                    spend(members.iter().map(copying_cost).sum()).map(|()| members.to_vec())
                }
                _ => Err(has_no("a set", name).at(spot.0)),
            },
            Self::Digits(number) => {
                let number = number.evaluate(env)?;
                spend(numeral_cost(&number)).map(|()| arithmetic::digits(&number))
            }
            Self::Divisors(number) => factors::divisors(&number.evaluate(env)?)
                .map_err(|error| blamed(error, number.span)),
            Self::Computed(computation, inputs) => {
                let list = computation.value(evaluate_all(inputs, env)?, env)?;
                Ok(sorted(list.members().iter().map(|member| member.number().big()).collect()))
            }
        }
    }
}
