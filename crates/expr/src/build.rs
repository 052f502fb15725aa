//! Building expressions in code: `(Expr::name("n") % 3).equals(0)`.

use std::ops;

use grundy_core::Span;
use num_bigint::BigInt;

use crate::{Comparison, Expr, Function, Kind, Operator, Range};

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl From<bool> for Expr {
    fn from(truth: bool) -> Self {
        Kind::Bool(truth).into()
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Expr {
            fn from(number: $number) -> Self {
                Self::number(number)
            }
        }
    )*};
}
from_numbers!(i32, i64, u32, u64, usize, BigInt);

macro_rules! operators {
    ($($trait:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<Expr>> ops::$trait<T> for Expr {
            type Output = Expr;
            fn $method(self, right: T) -> Expr {
                Expr::binary(Operator::$operator, self, right)
            }
        }
    )*};
}
operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);
operators!(Rem rem Remainder, BitXor bitxor Xor);

impl ops::Neg for Expr {
    type Output = Expr;
    fn neg(self) -> Expr {
        match self.kind {
            Kind::Number(number) => Self::number(-number).at(self.span),
            _ => Kind::Negate(Box::new(self)).into(),
        }
    }
}

/// Wraps in `not`; [`Expr::negated`] pushes it inwards.
impl ops::Not for Expr {
    type Output = Expr;
    fn not(self) -> Expr {
        Kind::Not(Box::new(self)).into()
    }
}

macro_rules! comparisons {
    ($($method:ident $comparison:ident),*) => {$(
        #[must_use]
        pub fn $method(self, right: impl Into<Expr>) -> Self {
            Self::compare(Comparison::$comparison, self, right)
        }
    )*};
}

fn boxed(expr: impl Into<Expr>) -> Box<Expr> {
    Box::new(expr.into())
}

impl Expr {
    pub fn number(number: impl Into<BigInt>) -> Self {
        Kind::Number(number.into()).into()
    }

    pub fn name(name: impl Into<String>) -> Self {
        Kind::Name(name.into()).into()
    }

    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    pub fn binary(operator: Operator, left: impl Into<Expr>, right: impl Into<Expr>) -> Self {
        Kind::Binary(operator, boxed(left), boxed(right)).into()
    }

    pub fn compare(comparison: Comparison, left: impl Into<Expr>, right: impl Into<Expr>) -> Self {
        Kind::Compare(comparison, boxed(left), boxed(right)).into()
    }

    comparisons!(equals Equal, differs NotEqual, less_than Less, at_most LessOrEqual);
    comparisons!(greater_than Greater, at_least GreaterOrEqual);

    #[must_use]
    pub fn pow(self, exponent: impl Into<Expr>) -> Self {
        Self::binary(Operator::Power, self, exponent)
    }

    pub fn call(function: Function, arguments: impl IntoIterator<Item = Expr>) -> Self {
        Kind::Call(function, arguments.into_iter().collect()).into()
    }

    pub fn if_else(condition: Expr, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Self {
        Kind::If(boxed(condition), boxed(then), boxed(otherwise)).into()
    }

    #[must_use]
    pub fn within(self, range: Range) -> Self {
        Kind::In(boxed(self), Box::new(range)).into()
    }

    #[must_use]
    pub fn divides(self, multiple: impl Into<Expr>) -> Self {
        Kind::Divides(boxed(self), boxed(multiple)).into()
    }

    #[must_use]
    pub fn congruent(self, other: impl Into<Expr>, modulus: impl Into<Expr>) -> Self {
        Kind::Congruent(boxed(self), boxed(other), boxed(modulus)).into()
    }

    /// Joins by `and`, flattening and leaving out `true`.
    pub fn all(conditions: impl IntoIterator<Item = Expr>) -> Self {
        Self::join(conditions, true)
    }

    /// Joins by `or`, flattening and leaving out `false`.
    pub fn any(conditions: impl IntoIterator<Item = Expr>) -> Self {
        Self::join(conditions, false)
    }

    #[must_use]
    pub fn and(self, other: Expr) -> Self {
        Self::all([self, other])
    }

    #[must_use]
    pub fn or(self, other: Expr) -> Self {
        Self::any([self, other])
    }

    fn join(conditions: impl IntoIterator<Item = Expr>, is_and: bool) -> Self {
        let mut items = Vec::new();
        for condition in conditions {
            match condition.kind {
                Kind::Bool(truth) if truth == is_and => {}
                // Adding to a long list must not copy it.
                Kind::And(inner) if is_and && items.is_empty() => items = inner,
                Kind::Or(inner) if !is_and && items.is_empty() => items = inner,
                Kind::And(inner) if is_and => items.extend(inner),
                Kind::Or(inner) if !is_and => items.extend(inner),
                _ => items.push(condition),
            }
        }
        match &items[..] {
            [] => is_and.into(),
            [_] => items.remove(0),
            [first, .., last] => {
                let span = first.span.to(last.span);
                Self { kind: if is_and { Kind::And(items) } else { Kind::Or(items) }, span }
            }
        }
    }

    /// The opposite condition, as a person would write it: `a >= b` for `a < b`.
    #[must_use]
    pub fn negated(&self) -> Self {
        let opposite = match &self.kind {
            Kind::Bool(truth) => (!truth).into(),
            Kind::Not(inner) => (**inner).clone(),
            Kind::Compare(comparison, a, b) => Self::compare(comparison.negated(), &**a, &**b),
            Kind::And(items) => Self::any(items.iter().map(Self::negated)),
            Kind::Or(items) => Self::all(items.iter().map(Self::negated)),
            Kind::Call(Function::Even, items) => Self::call(Function::Odd, items.clone()),
            Kind::Call(Function::Odd, items) => Self::call(Function::Even, items.clone()),
            Kind::If(test, a, b) => Self::if_else((**test).clone(), a.negated(), b.negated()),
            _ => !self.clone(),
        };
        opposite.at(self.span)
    }
}
