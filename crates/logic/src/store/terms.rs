//! Building terms. What is linear stays linear, and the rest becomes a part.

use grundy_expr::{Function, Operator, arithmetic};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Interval, Linear, Part, PartId, Prop, Store, Traits};
use crate::Undecided;
use crate::dfa::Var;

/// An awkward operation is split into cases if an argument has so few values.
const FEW_ARGUMENTS: usize = 40;
/// A power up to this one is a product.
const MOST_FACTORS: u32 = 4;

/// A function of two integers. Those of one ignore the second, and conditions
/// give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Product,
    Quotient,
    Remainder,
    Xor,
    Power,
    Gcd,
    Isqrt,
    Log,
    HasDigit,
    /// `prime`, `square`, `fibonacci`, `power_of`, `valuation` or `bit_count`.
    Call(Function),
    /// For a number and the numeration's base: the place of its first digit, and of its last
    /// one other than 0. Both are 1 if the number is not positive.
    HighestPlace,
    LowestPlace,
    /// ⌊aφ⌋, in Fibonacci's numeration; 0 if a is negative.
    TimesPhi,
}

impl Operation {
    /// `None` where there is no value, or none within the limits.
    pub fn apply(self, a: &BigInt, b: &BigInt) -> Option<BigInt> {
        let operator = match self {
            Self::Quotient | Self::Remainder if b.is_zero() => return Some(BigInt::ZERO),
            Self::Isqrt | Self::Call(Function::BitCount) | Self::TimesPhi if a.is_negative() => {
                return Some(BigInt::ZERO);
            }
            Self::Power if b.is_negative() => return Some(BigInt::ZERO),
            Self::Log if !b.is_positive() => return Some(BigInt::ZERO),
            Self::HighestPlace | Self::LowestPlace if !a.is_positive() => {
                return Some(BigInt::one());
            }
            Self::HighestPlace => return Self::Power.apply(b, &Self::Log.apply(b, a)?),
            Self::LowestPlace => {
                return Self::Power.apply(b, &Self::Call(Function::Valuation).apply(b, a)?);
            }
            Self::TimesPhi => return Some((a + Self::Isqrt.apply(&(a * a * 5), b)?) / 2),
            Self::Product => Operator::Multiply,
            Self::Quotient => Operator::Divide,
            Self::Remainder => Operator::Remainder,
            Self::Xor => Operator::Xor,
            Self::Power => Operator::Power,
            Self::Gcd => return arithmetic::gcd(a, b).ok(),
            Self::Isqrt => return arithmetic::isqrt(a).ok(),
            Self::Log => return arithmetic::log(a, b).ok(),
            Self::Call(function) => {
                let both = [a.clone(), b.clone()];
                let numbers = &both[..1 + usize::from(function.has_base())];
                return match function.is_condition() {
                    true => function.test(numbers).ok().map(BigInt::from),
                    false => function.apply(numbers).ok(),
                };
            }
            Self::HasDigit => return Some(arithmetic::digits(a).contains(b).into()),
        };
        arithmetic::apply(operator, a, b).ok()
    }
}

impl Store {
    pub fn var(&mut self, var: Var) -> PartId {
        self.intern_part(Part::Var(var))
    }

    pub fn as_var(&self, part: PartId) -> Option<Var> {
        if let Part::Var(var) = **self.part(part) { Some(var) } else { None }
    }

    /// The factor of each variable, if the term has no other parts.
    pub fn factors(&self, term: &Linear) -> Option<Vec<(Var, BigInt)>> {
        term.parts
            .iter()
            .map(|(part, factor)| Some((self.as_var(*part)?, factor.clone())))
            .collect()
    }

    pub(super) fn is_plain(&self, term: &Linear) -> bool {
        term.parts.iter().all(|(part, _)| self.as_var(*part).is_some())
    }

    /// The dividend and the modulus, if this is a sum of variables modulo a constant.
    pub fn residue<'a>(&self, part: &'a Part) -> Option<(&'a Linear, &'a BigInt)> {
        match part {
            Part::Apply(Operation::Remainder, a, b) if self.is_plain(a) => {
                Some((a, b.as_number()?))
            }
            _ => None,
        }
    }

    pub fn outside(&self, operation: Operation) -> Undecided {
        Undecided::Outside(match operation {
            Operation::Product => "it multiplies two numbers that both vary".into(),
            Operation::Quotient => "it divides by a number that varies".into(),
            Operation::Remainder => "it takes a remainder by a number that varies".into(),
            Operation::Xor => {
                format!("it uses `xor`, which is not a matter of {}", self.numeration)
            }
            Operation::Power => "it has a power that varies".into(),
            Operation::Gcd => "it uses `gcd`".into(),
            Operation::Isqrt => "it takes a square root".into(),
            Operation::Log => "it takes a logarithm".into(),
            Operation::Call(Function::Prime) => "it asks which numbers are prime".into(),
            Operation::Call(function) => format!("it uses `{}`", function.name()),
            Operation::HasDigit => "it uses decimal digits".into(),
            Operation::HighestPlace | Operation::LowestPlace | Operation::TimesPhi => {
                "a number is too large".into()
            }
        })
    }

    pub(super) fn is_awkward(&self, operation: Operation, a: &Linear, b: &Linear) -> bool {
        match operation {
            _ if a.parts.is_empty() && b.parts.is_empty() => true,
            Operation::Quotient | Operation::Remainder => b.as_number().is_none(),
            Operation::HighestPlace | Operation::LowestPlace | Operation::TimesPhi => false,
            Operation::Xor => !matches!(self.numeration.as_base(), Some(2 | 4 | 8 | 16)),
            _ => true,
        }
    }

    pub(super) fn range(&self, term: &Linear) -> Interval {
        let each = term.parts.iter().map(|(part, factor)| self.part_range(*part).times(factor));
        each.fold(Interval::point(&term.constant), Interval::plus)
    }

    pub(super) fn range_of_operation(
        &self,
        operation: Operation,
        a: &Linear,
        b: &Linear,
    ) -> Interval {
        let (first, second) = (self.range(a), self.range(b));
        let natural = first.is_natural() && second.is_natural();
        match operation {
            Operation::Remainder => {
                let high = second.hull(second.negated()).high.map(|high| (high - 1).max(0));
                Interval { low: Some(0), high }
            }
            Operation::Quotient if natural => {
                let least = second.low.map_or(1, |low| low.max(1));
                Interval { low: Some(0), high: first.high.map(|high| high / least) }
            }
            Operation::Xor if natural => {
                let ones = |high: i64| (high as u64 + 1).next_power_of_two() - 1;
                Interval {
                    low: Some(0),
                    high: first.hull(second).high.and_then(|high| ones(high).to_i64()),
                }
            }
            Operation::Product if natural || a == b => Interval::NATURAL,
            Operation::Power if first.is_natural() => Interval::NATURAL,
            Operation::Gcd | Operation::Isqrt | Operation::Log | Operation::TimesPhi => {
                Interval::NATURAL
            }
            Operation::HighestPlace | Operation::LowestPlace => {
                Interval { low: Some(1), high: None }
            }
            Operation::Call(function) if !function.is_condition() => Interval::NATURAL,
            Operation::Call(_) | Operation::HasDigit => Interval { low: Some(0), high: Some(1) },
            _ => Interval::ALL,
        }
    }

    fn intern_part(&mut self, part: Part) -> PartId {
        if let Some(known) = self.parts.find(&part) {
            return PartId(known);
        }
        let facts = match &part {
            Part::Var(var) => {
                let vars = [*var].into_iter().collect();
                (Traits { vars, aperiodic: true, ..Traits::default() }, Interval::NATURAL)
            }
            Part::Apply(operation, a, b) => {
                let mut traits = self.term_traits([a, b]);
                traits.awkward |= self.is_awkward(*operation, a, b);
                traits.aperiodic &= self.residue(&part).is_none();
                (traits, self.range_of_operation(*operation, a, b))
            }
            Part::Choice(condition, a, b) => {
                let mut traits = self.term_traits([a, b]);
                traits.absorb(self.traits(*condition));
                (traits, self.range(a).hull(self.range(b)))
            }
        };
        PartId(self.parts.add(part, facts))
    }

    pub(super) fn choice(&mut self, condition: Prop, then: Linear, otherwise: Linear) -> Linear {
        if condition.is_negated() {
            return self.choice(!condition, otherwise, then);
        }
        if condition == Prop::TRUE || then == otherwise {
            return then;
        }
        self.intern_part(Part::Choice(condition, then, otherwise)).into()
    }

    pub(super) fn absolute(&mut self, term: Linear) -> Linear {
        let (is_natural, opposite) = (self.at_most(&Linear::default(), &term), term.times(-1));
        self.choice(is_natural, term, opposite)
    }

    pub(super) fn apply(&mut self, operation: Operation, a: Linear, b: Linear) -> Linear {
        match (operation, a.as_number(), b.as_number()) {
            (_, Some(a), Some(b)) => {
                if let Some(value) = operation.apply(a, b) {
                    return Linear::number(value);
                }
            }
            (Operation::Product, Some(factor), _) => return b.times(factor.clone()),
            (Operation::Product, _, Some(factor)) => return a.times(factor.clone()),
            (Operation::Quotient | Operation::Remainder, _, Some(zero)) if zero.is_zero() => {
                return b;
            }
            (Operation::Quotient, _, Some(divisor)) => return self.quotient(a, divisor),
            (Operation::Remainder, _, Some(modulus)) => return self.remainder(&a, &modulus.abs()),
            (Operation::Xor, Some(zero), _) if zero.is_zero() => return b,
            (Operation::Xor, _, Some(zero)) if zero.is_zero() => return a,
            (Operation::Xor, ..) if a == b => return Linear::default(),
            (Operation::Power, _, Some(times))
                if let Some(times @ ..=MOST_FACTORS) = times.to_u32() =>
            {
                let multiply = |power, _| self.apply(Operation::Product, a.clone(), power);
                return (0..times).fold(Linear::number(1), multiply);
            }
            _ => {}
        }
        // A remainder within a remainder by the same number makes no difference.
        if operation == Operation::Remainder
            && let Some(plainer) = self.without_remainder(&a, &b)
        {
            return self.apply(operation, plainer, b);
        }
        if self.is_awkward(operation, &a, &b)
            && let Some(cases) = self.by_cases(operation, &a, &b)
        {
            return cases;
        }
        if operation == Operation::Product && !a.parts.is_empty() && !b.parts.is_empty() {
            let ((first, a), (second, b)) = (a.factored(), b.factored());
            let (a, b) = if a <= b { (a, b) } else { (b, a) };
            return Linear::from(self.intern_part(Part::Apply(operation, a, b)))
                .times(first * second);
        }
        self.intern_part(Part::Apply(operation, a, b)).into()
    }

    fn without_remainder(&self, term: &Linear, modulus: &Linear) -> Option<Linear> {
        term.parts.iter().find_map(|(part, factor)| match &**self.part(*part) {
            Part::Apply(Operation::Remainder, dividend, by) if by == modulus => {
                Some(term.plus(&dividend.minus(&(*part).into()).times(factor.clone())))
            }
            _ => None,
        })
    }

    /// An awkward operation as a choice among the few values of an argument.
    fn by_cases(&mut self, operation: Operation, a: &Linear, b: &Linear) -> Option<Linear> {
        let few = |term: &Linear| {
            self.range(term).members(FEW_ARGUMENTS).filter(|_| !term.parts.is_empty())
        };
        let (is_second, values) =
            few(b).map(|values| (true, values)).or_else(|| Some((false, few(a)?)))?;
        let mut cases = None;
        for value in values.into_iter().map(Linear::number) {
            let applies = self.equal(if is_second { b } else { a }, &value);
            let (a, b) = if is_second { (a.clone(), value) } else { (value, b.clone()) };
            let result = self.apply(operation, a, b);
            cases = Some(match cases {
                Some(others) => self.choice(applies, result, others),
                None => result,
            });
        }
        cases
    }

    fn quotient(&mut self, dividend: Linear, divisor: &BigInt) -> Linear {
        if divisor.is_negative() {
            return self.quotient(dividend.times(-1), &-divisor);
        }
        let (whole, rest) = dividend.constant.div_mod_floor(divisor);
        let (mut outside, mut inside) = (Linear::number(whole), Linear::number(rest));
        for (part, factor) in dividend.parts {
            if factor.is_multiple_of(divisor) {
                outside.add_part(part, factor / divisor);
            } else {
                inside.add_part(part, factor);
            }
        }
        if !inside.parts.is_empty() {
            let part = Part::Apply(Operation::Quotient, inside, Linear::number(divisor.clone()));
            outside.add_part(self.intern_part(part), BigInt::one());
        }
        outside
    }

    pub(super) fn remainder(&mut self, dividend: &Linear, modulus: &BigInt) -> Linear {
        let mut whole = Linear::number(dividend.constant.clone());
        for (part, factor) in &dividend.parts {
            match &**self.part(*part) {
                Part::Apply(Operation::Remainder, inner, larger)
                    if larger.as_number().is_some_and(|larger| larger.is_multiple_of(modulus)) =>
                {
                    whole.add_multiple(inner, factor);
                }
                _ => whole.add_part(*part, factor.clone()),
            }
        }
        let mut reduced = Linear::number(whole.constant.mod_floor(modulus));
        for (part, factor) in whole.parts {
            let factor = factor.mod_floor(modulus);
            reduced.add_part(part, if &factor * 2 > *modulus { factor - modulus } else { factor });
        }
        let range = self.range(&reduced);
        if reduced.parts.is_empty()
            || range.is_natural() && range.at_most(&(modulus - 1)) == Some(true)
        {
            return reduced;
        }
        self.intern_part(Part::Apply(
            Operation::Remainder,
            reduced,
            Linear::number(modulus.clone()),
        ))
        .into()
    }
}
