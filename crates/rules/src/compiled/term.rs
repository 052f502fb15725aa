//! Expressions over numbered slots of `i64`. A condition is 1 or 0, and `None`
//! means "ask the exact evaluator".

use grundy_expr::arithmetic::PRIME_BASES;
use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};
use num_bigint::Sign;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// Up to here, trial division is the quickest test of primes.
const MAX_TRIAL_DIVISION: i64 = 1 << 20;

/// Compiled code cannot be interrupted, so what costs more is left to the exact evaluator.
pub(super) const MAX_COST: u64 = 1 << 24;
/// The cost that counts as one of a meter's cheap steps.
pub(super) const COST_OF_A_STEP: u64 = 64;

#[derive(Clone, Debug)]
pub(super) enum Term {
    Constant(i64),
    Slot(usize),
    /// Something that only the exact evaluator can do.
    Beyond,
    Binary(Operator, Box<[Term; 2]>),
    Compare(Comparison, Box<[Term; 2]>),
    Divides(Box<[Term; 2]>),
    If(Box<[Term; 3]>),
    Call(Function, Vec<Term>),
    In(Box<Term>, Box<Members>),
    All(Vec<Term>),
    Any(Vec<Term>),
}

/// A compiled [`Range`].
#[derive(Clone, Debug)]
pub(super) enum Members {
    Interval(Term, Term),
    /// In increasing order.
    Constants(Vec<i64>),
    Set(Vec<Term>),
    Digits(Term),
    Divisors(Term),
}

impl Term {
    /// A whole condition, with its cost.
    pub fn bounded(expr: &Expr, names: &[String]) -> (Self, u64) {
        let term = Self::of(expr, names);
        let cost = term.cost();
        if cost > MAX_COST { (Self::Beyond, 1) } else { (term, cost) }
    }

    /// Each of `names` is read from the slot in the same place.
    pub fn of(expr: &Expr, names: &[String]) -> Self {
        let of = |expr: &Expr| Self::of(expr, names);
        let binary = |operator, a, b| Self::Binary(operator, Box::new([a, b]));
        let is_zero = |a| Self::Compare(Comparison::Equal, Box::new([a, Self::Constant(0)]));
        match &expr.kind {
            Kind::Number(number) => number.to_i64().map_or(Self::Beyond, Self::Constant),
            Kind::Bool(truth) => Self::Constant((*truth).into()),
            Kind::Name(name) => {
                names.iter().position(|known| known == name).map_or(Self::Beyond, Self::Slot)
            }
            Kind::Negate(a) => binary(Operator::Subtract, Self::Constant(0), of(a)),
            Kind::Binary(operator, a, b) => binary(*operator, of(a), of(b)),
            Kind::Compare(comparison, a, b) => Self::Compare(*comparison, Box::new([of(a), of(b)])),
            Kind::Divides(a, b) => Self::Divides(Box::new([of(a), of(b)])),
            Kind::Congruent(a, b, modulus) => {
                let difference = binary(Operator::Subtract, of(a), of(b));
                is_zero(binary(Operator::Remainder, difference, of(modulus)))
            }
            Kind::If(test, a, b) => Self::If(Box::new([of(test), of(a), of(b)])),
            Kind::Call(function, arguments) => {
                let matters = |argument: &&Expr| !is_out_of_reach(*function, argument);
                Self::Call(*function, arguments.iter().filter(matters).map(of).collect())
            }
            Kind::Computed(..) => Self::Beyond,
            Kind::In(a, range) => Self::In(Box::new(of(a)), Box::new(Members::of(range, names))),
            Kind::Not(a) => is_zero(of(a)),
            Kind::And(items) => Self::All(items.iter().map(of).collect()),
            Kind::Or(items) => Self::Any(items.iter().map(of).collect()),
        }
    }

    /// About how many operations working it out can take.
    pub fn cost(&self) -> u64 {
        1 + match self {
            Self::Constant(_) | Self::Slot(_) | Self::Beyond => 0,
            Self::Binary(_, pair) | Self::Compare(_, pair) | Self::Divides(pair) => cost(&**pair),
            Self::If(terms) => cost(&**terms),
            Self::Call(Function::Prime, terms) => MAX_TRIAL_DIVISION.isqrt() as u64 + cost(terms),
            Self::Call(Function::Fibonacci | Function::PowerOf | Function::Valuation, terms) => {
                64 + cost(terms)
            }
            Self::Call(Function::Gcd, terms) => 32 * terms.len() as u64 + cost(terms),
            Self::Call(_, terms) | Self::All(terms) | Self::Any(terms) => cost(terms),
            Self::In(member, members) => member.cost() + members.cost(),
        }
    }

    #[inline(always)]
    pub fn value(&self, slots: &[i64]) -> Option<i64> {
        match self {
            Self::Binary(Operator::Subtract, pair) => {
                pair[0].operand(slots)?.checked_sub(pair[1].operand(slots)?)
            }
            _ => self.operand(slots),
        }
    }

    #[inline]
    pub fn holds(&self, slots: &[i64]) -> Option<bool> {
        Some(self.operand(slots)? != 0)
    }

    /// Reads leaves without a call.
    #[inline(always)]
    fn operand(&self, slots: &[i64]) -> Option<i64> {
        match self {
            Self::Slot(slot) => Some(slots[*slot]),
            Self::Constant(number) => Some(*number),
            _ => self.compute(slots),
        }
    }

    fn compute(&self, slots: &[i64]) -> Option<i64> {
        let both = |[a, b]: &[Self; 2]| Some((a.operand(slots)?, b.operand(slots)?));
        let truth = match self {
            Self::Constant(_) | Self::Slot(_) => return self.operand(slots),
            Self::Beyond => return None,
            Self::Binary(operator, pair) => {
                let (a, b) = both(pair)?;
                return apply(*operator, a, b);
            }
            Self::Call(function, arguments) => return call(*function, arguments, slots),
            Self::If(terms) => {
                let [test, then, otherwise] = &**terms;
                return if test.holds(slots)? { then } else { otherwise }.operand(slots);
            }
            Self::Compare(comparison, pair) => {
                let (a, b) = both(pair)?;
                comparison.holds(&a, &b)
            }
            Self::Divides(pair) => match both(pair)? {
                (0, multiple) => multiple == 0,
                (divisor, multiple) => multiple.checked_rem(divisor)? == 0,
            },
            Self::In(member, members) => members.contain(member.operand(slots)?, slots)?,
            Self::All(items) => !any_is(false, items, slots)?,
            Self::Any(items) => any_is(true, items, slots)?,
        };
        Some(truth.into())
    }
}

pub(super) fn cost<'a>(terms: impl IntoIterator<Item = &'a Term>) -> u64 {
    terms.into_iter().map(Term::cost).sum()
}

/// Whether `argument` is a constant, like the second of `min(n, 10^30)`, that
/// any machine integer beats.
fn is_out_of_reach(function: Function, argument: &Expr) -> bool {
    let huge = argument.as_number().filter(|number| number.to_i64().is_none());
    matches!(
        (function, huge.map(|number| number.sign())),
        (Function::Min, Some(Sign::Plus)) | (Function::Max, Some(Sign::Minus))
    )
}

fn any_is(truth: bool, conditions: &[Term], slots: &[i64]) -> Option<bool> {
    for condition in conditions {
        if condition.holds(slots)? == truth {
            return Some(true);
        }
    }
    Some(false)
}

#[inline]
pub(super) fn apply(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide if b < 0 => a.checked_neg()?.checked_div_euclid(b.checked_neg()?),
        Operator::Divide if b == 2 => Some(a >> 1),
        Operator::Divide => a.checked_div_euclid(b),
        Operator::Remainder if b == 2 => Some(a & 1),
        Operator::Remainder => a.checked_rem_euclid(b),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        Operator::Xor => Some(a ^ b),
    }
}

pub(super) fn call(function: Function, arguments: &[Term], slots: &[i64]) -> Option<i64> {
    let (first, rest) = arguments.split_first()?;
    let first = first.value(slots)?;
    let mut rest = rest.iter().map(|argument| argument.value(slots));
    match function {
        Function::Min => rest.try_fold(first, |a, b| Some(a.min(b?))),
        Function::Max => rest.try_fold(first, |a, b| Some(a.max(b?))),
        Function::Gcd => {
            rest.try_fold(first.checked_abs()?, |a, b| Some(a.gcd(&b?.checked_abs()?)))
        }
        Function::Abs => first.checked_abs(),
        Function::Isqrt => first.checked_isqrt(),
        Function::Log => rest.next()??.checked_ilog(first).map(i64::from),
        Function::Even => Some(!first & 1),
        Function::Odd => Some(first & 1),
        Function::Prime => Some(is_prime(first).into()),
        Function::Square => Some((first >= 0 && first.isqrt().pow(2) == first).into()),
        Function::BitCount => Some(u64::try_from(first).ok()?.count_ones().into()),
        Function::Fibonacci => Some(is_fibonacci(first).into()),
        Function::PowerOf => Some((without_factor(first, rest.next()??)?.1 == 1).into()),
        Function::Valuation => Some(without_factor(first, rest.next()??)?.0),
    }
}

fn is_fibonacci(n: i64) -> bool {
    let pairs = std::iter::successors(Some((0_i128, 1)), |&(a, b)| Some((b, a + b)));
    pairs.map(|pair| pair.0).find(|&number| number >= n.into()) == Some(n.into())
}

/// How often `base` divides `n`, and what is left.
fn without_factor(base: i64, mut n: i64) -> Option<(i64, i64)> {
    let mut times = (base >= 2).then_some(0)?;
    while n != 0 && n % base == 0 {
        (n, times) = (n / base, times + 1);
    }
    Some((times, n))
}

/// The divisors of `number`, in rising order, if trial division is quick.
pub(super) fn divisors(number: i64) -> Option<Vec<i64>> {
    let number = number.checked_abs().filter(|number| number.isqrt() <= MAX_TRIAL_DIVISION)?;
    let mut all: Vec<i64> = (1..=number.isqrt()).filter(|small| number % small == 0).collect();
    for at in (0..all.len()).rev() {
        all.extend(Some(number / all[at]).filter(|large| *large != all[at]));
    }
    Some(all)
}

fn is_prime(n: i64) -> bool {
    if n > MAX_TRIAL_DIVISION {
        return is_large_prime(n as u64);
    }
    let mut odd_factors = (1..).map(|half| 2 * half + 1).take_while(|factor| factor * factor <= n);
    n == 2 || n > 2 && n % 2 == 1 && odd_factors.all(|factor| n % factor != 0)
}

/// Miller–Rabin, which is exact with these bases.
fn is_large_prime(n: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let passes = |base: u32| {
        let raise = |x, bit: u32| match (times(x, x), (n - 1) >> bit & 1) {
            (square, 0) => square,
            (square, _) => times(square, base.into()),
        };
        let first = (twos..=n.ilog2()).rev().fold(1, raise);
        let squares = std::iter::successors(Some(first), |&x| Some(times(x, x)));
        first == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    };
    PRIME_BASES.iter().all(|&base| !n.is_multiple_of(base.into()))
        && PRIME_BASES.into_iter().all(passes)
}

/// The decimal digits of `number`, from the last.
pub(super) fn digits(number: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(number), |rest| Some(rest / 10).filter(|&rest| rest != 0))
        .map(|rest| (rest % 10).abs())
}

impl Members {
    pub fn of(range: &Range, names: &[String]) -> Self {
        let of = |expr: &Expr| Term::of(expr, names);
        match range {
            Range::Interval(low, high) => Self::Interval(of(low), of(high)),
            Range::Digits(number) => Self::Digits(of(number)),
            Range::Divisors(number) => Self::Divisors(of(number)),
            Range::Named(..) | Range::Computed(..) => Self::Set(vec![Term::Beyond]),
            Range::Set(items) => {
                let constants = items.iter().map(|item| item.as_number()?.to_i64());
                let Some(mut constants) = constants.collect::<Option<Vec<i64>>>() else {
                    return Self::Set(items.iter().map(of).collect());
                };
                constants.sort_unstable();
                Self::Constants(constants)
            }
        }
    }

    pub fn cost(&self) -> u64 {
        match self {
            Self::Interval(low, high) => cost([low, high]),
            Self::Constants(_) => 8,
            Self::Set(items) => cost(items),
            Self::Digits(number) | Self::Divisors(number) => 16 + number.cost(),
        }
    }

    fn contain(&self, number: i64, slots: &[i64]) -> Option<bool> {
        Some(match self {
            Self::Interval(low, high) => (low.value(slots)?..=high.value(slots)?).contains(&number),
            Self::Constants(all) => all.binary_search(&number).is_ok(),
            Self::Set(items) => items
                .iter()
                .try_fold(false, |is_in, item| Some(is_in | (item.value(slots)? == number)))?,
            Self::Digits(of) => digits(of.value(slots)?).any(|digit| digit == number),
            Self::Divisors(of) => {
                let multiple = of.value(slots)?;
                number > 0 && multiple != 0 && multiple % number == 0
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use grundy_expr::{Env, Expr, Range, Scope};

    #[test]
    fn kinds_of_number_are_those_of_the_exact_evaluator() {
        let (names, scope) = (["n".to_owned()], Scope::new(["n"]));
        let numbers = (-40..1100).chain([i64::MIN, 1 << 62, 7_540_113_804_746_346_429, i64::MAX]);
        for text in [
            "square(n)",
            "fibonacci(n)",
            "power_of(2, n)",
            "power_of(n, 729)",
            "valuation(6, n)",
            "bit_count(n)",
            "n in divisors(-360)",
            "6 in divisors(n)",
        ] {
            let expr = Expr::parse(text, &scope).unwrap();
            let compiled = super::Term::of(&expr, &names);
            for n in numbers.clone() {
                let number = |value: Expr| Some(value).filter(|it| !it.is_condition());
                let exact = expr.worked_out(&Env::new().with("n", n)).ok();
                let exact = exact
                    .map(|it| number(it.clone()).unwrap_or(i64::from(it == true.into()).into()));
                assert_eq!(compiled.value(&[n]).map(Expr::from), exact, "{text} at {n}");
            }
        }
        for n in -40..1100 {
            let listed = super::divisors(n).unwrap().into_iter().map(Into::into).collect();
            assert_eq!(Range::Divisors(n.into()).members(&Env::new()), Ok(listed));
        }
    }

    #[test]
    fn primes_are_those_of_the_exact_evaluator() {
        // The last three pass Miller–Rabin for the first 4, 7 and 9 bases.
        let starts = [
            0,
            (1 << 20) - 100,
            i64::MAX - 200,
            3_215_031_751,
            341_550_071_728_321,
            3_825_123_056_546_413_051,
        ];
        for n in starts.into_iter().flat_map(|start| start..=start + 200) {
            assert_eq!(Ok(super::is_prime(n)), grundy_expr::arithmetic::is_prime(&n.into()), "{n}");
        }
    }
}
