//! Linear forms. Whatever is not a sum or a constant multiple, such as `n / 2`,
//! counts as one unknown, an atom.

use grundy_core::effort::{STEP, spend};
use grundy_expr::arithmetic::{MAX_BITS, product_cost};
use grundy_expr::{Comparison, Env, Expr, Function, Kind, Operator, Range};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// Eliminating an unknown makes no more inequalities than this.
const MAX_INEQUALITIES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Linear {
    /// Atoms, with coefficients that are not 0.
    pub terms: Vec<(Expr, BigInt)>,
    pub constant: BigInt,
}

impl Linear {
    pub fn of(expr: &Expr) -> Self {
        let constant = |constant| Self { terms: Vec::new(), constant };
        match &expr.kind {
            Kind::Number(number) => return constant(number.clone()),
            Kind::Negate(a) => return Self::default().plus(&Self::of(a), -1),
            Kind::Binary(Operator::Add, a, b) => return Self::of(a).plus(&Self::of(b), 1),
            Kind::Binary(Operator::Subtract, a, b) => return Self::of(a).plus(&Self::of(b), -1),
            Kind::Binary(Operator::Multiply, a, b) => {
                let (a, b) = (Self::of(a), Self::of(b));
                let (factor, other) = if a.terms.is_empty() { (a, b) } else { (b, a) };
                if factor.terms.is_empty() && other.can_scale(&factor.constant) {
                    return Self::default().plus(&other, factor.constant);
                }
            }
            _ => {}
        }
        let atom = |_| Self { terms: vec![(expr.clone(), BigInt::one())], constant: BigInt::ZERO };
        expr.evaluate(&Env::new()).map_or_else(atom, constant)
    }

    /// `a - b - gap`.
    pub fn difference(a: &Expr, b: &Expr, gap: i32) -> Self {
        let mut difference = Self::of(a).plus(&Self::of(b), -1);
        difference.constant -= gap;
        difference
    }

    /// `self + factor * other`.
    pub fn plus(mut self, other: &Self, factor: impl Into<BigInt>) -> Self {
        let factor = factor.into();
        self.constant += &other.constant * &factor;
        for (atom, coefficient) in &other.terms {
            match self.terms.iter_mut().find(|(known, _)| known == atom) {
                Some((_, sum)) => *sum += coefficient * &factor,
                None => self.terms.push((atom.clone(), coefficient * &factor)),
            }
        }
        self.terms.retain(|(_, coefficient)| !coefficient.is_zero());
        self
    }

    /// Spends what multiplying by `factor` costs, and says whether the limits allow it.
    fn can_scale(&self, factor: &BigInt) -> bool {
        let mut numbers = self.terms.iter().map(|(_, number)| number).chain([&self.constant]);
        numbers.all(|number| {
            number.bits() + factor.bits() <= 2 * MAX_BITS
                && spend(4 * STEP + product_cost(number.bits(), factor.bits())).is_ok()
        })
    }

    pub fn coefficient(&self, atom: &Expr) -> BigInt {
        self.terms.iter().find(|(known, _)| known == atom).map_or(BigInt::ZERO, |(_, c)| c.clone())
    }

    /// How much it grows when `name` grows by 1, if that is a constant.
    pub fn slope(&self, name: &str) -> Option<BigInt> {
        let is_buried = |(atom, _): &(Expr, _)| atom.as_name().is_none() && atom.mentions(name);
        (!self.terms.iter().any(is_buried)).then(|| self.coefficient(&Expr::name(name)))
    }

    pub fn to_expr(&self) -> Expr {
        let term = |(atom, coefficient): &(Expr, BigInt)| {
            if coefficient.is_one() { atom.clone() } else { Expr::from(coefficient.clone()) * atom }
        };
        let constant = (!self.constant.is_zero()).then(|| self.constant.clone().into());
        balanced_sum(&self.terms.iter().map(term).chain(constant).collect::<Vec<_>>())
    }
}

fn balanced_sum(terms: &[Expr]) -> Expr {
    match terms {
        [] => 0.into(),
        [only] => only.clone(),
        _ => balanced_sum(&terms[..terms.len() / 2]) + balanced_sum(&terms[terms.len() / 2..]),
    }
}

/// Whether evaluating `expr` might be bad input, such as a division by zero.
pub(crate) fn may_fail(expr: &Expr) -> bool {
    let unless = |expr: &Expr, is_safe: fn(&BigInt) -> bool| !expr.as_number().is_some_and(is_safe);
    let fails_here = match &expr.kind {
        Kind::Binary(Operator::Divide | Operator::Remainder, _, by) | Kind::Congruent(_, _, by) => {
            unless(by, |divisor| !divisor.is_zero())
        }
        Kind::Binary(Operator::Power, _, exponent) => {
            unless(exponent, |power| !power.is_negative())
        }
        Kind::Call(Function::Isqrt | Function::Log | Function::BitCount, _) => true,
        Kind::Computed(computation, _) => computation.may_fail(),
        Kind::Call(Function::PowerOf | Function::Valuation, items) => {
            unless(&items[0], |base| *base > BigInt::one())
        }
        Kind::In(_, range) => listing_may_fail(range),
        _ => false,
    };
    fails_here || expr.children().into_iter().any(may_fail)
}

/// Whether listing `range` might be bad input, though the numbers in it have values.
pub(crate) fn listing_may_fail(range: &Range) -> bool {
    matches!(range, Range::Computed(computation, _) if computation.may_fail())
}

/// The conjuncts of `condition` that come before any that may fail.
pub(crate) fn safe_conjuncts(condition: &Expr) -> impl Iterator<Item = &Expr> {
    condition.conjuncts().into_iter().take_while(|conjunct| !may_fail(conjunct))
}

/// Forms that are at least 0 exactly where `condition` holds, if it is that simple.
pub(crate) fn inequalities(condition: &Expr) -> Option<Vec<Linear>> {
    match &condition.kind {
        Kind::Compare(comparison, a, b) => match comparison {
            Comparison::GreaterOrEqual => Some(at_least(a, b, 0)),
            Comparison::Greater => Some(at_least(a, b, 1)),
            Comparison::LessOrEqual => Some(at_least(b, a, 0)),
            Comparison::Less => Some(at_least(b, a, 1)),
            Comparison::Equal => Some([at_least(a, b, 0), at_least(b, a, 0)].concat()),
            Comparison::NotEqual => None,
        },
        Kind::Not(inner) if matches!(inner.kind, Kind::Compare(..)) => {
            inequalities(&inner.negated())
        }
        Kind::In(member, range) => match &**range {
            Range::Interval(low, high) => {
                Some([at_least(member, low, 0), at_least(high, member, 0)].concat())
            }
            _ => None,
        },
        _ => None,
    }
}

/// The forms that say `a >= b + gap`; `min(x, y) >= b` is two.
pub(crate) fn at_least(a: &Expr, b: &Expr, gap: i32) -> Vec<Linear> {
    match (&a.kind, &b.kind) {
        (Kind::Call(Function::Min, all), _) => {
            all.iter().flat_map(|a| at_least(a, b, gap)).collect()
        }
        (_, Kind::Call(Function::Max, all)) if all.len() <= 8 => {
            all.iter().map(|b| Linear::difference(a, b, gap)).collect()
        }
        _ => vec![Linear::difference(a, b, gap)],
    }
}

/// Consequences of `forms >= 0` without `atom` (Fourier–Motzkin elimination).
pub(crate) fn eliminate(forms: &[Linear], atom: &Expr) -> Vec<Linear> {
    let with_sign = |wanted: fn(&BigInt) -> bool| {
        forms.iter().map(|form| (form, form.coefficient(atom))).filter(move |(_, c)| wanted(c))
    };
    let combined = with_sign(Signed::is_positive).flat_map(|(lower, up)| {
        with_sign(Signed::is_negative).filter_map(move |(upper, down)| {
            (lower.can_scale(&down) && upper.can_scale(&up))
                .then(|| Linear::default().plus(lower, -down).plus(upper, up.clone()))
        })
    });
    let mut kept: Vec<Linear> = Vec::new();
    let all = with_sign(Zero::is_zero).map(|(form, _)| form.clone()).chain(combined);
    for form in all.take(4 * MAX_INEQUALITIES) {
        let says_something = !form.terms.is_empty() || form.constant.is_negative();
        if says_something && kept.len() < MAX_INEQUALITIES && !kept.contains(&form) {
            kept.push(form);
        }
    }
    kept
}

/// Whether `forms >= 0` can be shown to have no solution.
pub(crate) fn is_contradictory(mut forms: Vec<Linear>) -> bool {
    for _ in 0..16 {
        if forms.iter().any(|form| form.terms.is_empty() && form.constant.is_negative()) {
            return true;
        }
        let Some((atom, _)) = forms.iter().find_map(|form| form.terms.last().cloned()) else {
            break;
        };
        forms = eliminate(&forms, &atom);
    }
    false
}
