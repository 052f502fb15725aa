//! Where an expression has a value.

use num_traits::{Signed, Zero};

use crate::{Expr, Function, Kind, Operator, Range};

/// That evaluating `expr` does not fail; plain `true` if it never can.
pub fn defined(expr: &Expr) -> Expr {
    let own = match &expr.kind {
        Kind::And(items) => return in_turn(items, true),
        Kind::Or(items) => return in_turn(items, false),
        Kind::If(test, then, otherwise) => {
            let branches =
                given(test, defined(then)).and(given(&test.negated(), defined(otherwise)));
            return defined(test).and(branches);
        }
        Kind::Binary(Operator::Divide | Operator::Remainder, _, by) | Kind::Congruent(_, _, by) => {
            match by.as_number() {
                Some(number) => (!number.is_zero()).into(),
                None => (**by).clone().differs(0),
            }
        }
        Kind::Binary(Operator::Power, _, exponent) => match exponent.as_number() {
            Some(number) => (!number.is_negative()).into(),
            None => (**exponent).clone().at_least(0),
        },
        Kind::Call(Function::Isqrt | Function::BitCount, items) => items[0].clone().at_least(0),
        Kind::Call(Function::PowerOf | Function::Valuation, items) => match items[0].as_number() {
            Some(base) => (*base >= 2.into()).into(),
            None => items[0].clone().at_least(2),
        },
        Kind::Computed(computation, _) if computation.may_fail() => is_evaluated(expr),
        Kind::In(_, range) if matches!(&**range, Range::Computed(it, _) if it.may_fail()) => {
            is_evaluated(expr)
        }
        Kind::Call(Function::Log, items) => {
            items[0].clone().at_least(2).and(items[1].clone().at_least(1))
        }
        _ => true.into(),
    };
    Expr::all(expr.children().into_iter().map(defined).chain([own]))
}

/// True wherever `expr` has a value. The decision procedure refuses a computation, so it
/// never takes this for granted.
fn is_evaluated(expr: &Expr) -> Expr {
    if expr.is_condition() { expr.clone().or(!expr.clone()) } else { expr.clone().equals(expr) }
}

/// Each condition is reached only if those before it came out as `goes_on`.
fn in_turn(conditions: &[Expr], goes_on: bool) -> Expr {
    let demand = |(index, condition): (usize, &Expr)| {
        let demand = defined(condition);
        if is_trivial(&demand) {
            return demand;
        }
        let before = conditions[..index].iter();
        given(
            &Expr::all(before.map(|other| if goes_on { other.clone() } else { other.negated() })),
            demand,
        )
    };
    Expr::all(conditions.iter().enumerate().map(demand))
}

/// That `demand` is met wherever `hypothesis` holds.
pub fn given(hypothesis: &Expr, demand: Expr) -> Expr {
    if is_trivial(&demand) { demand } else { hypothesis.negated().or(demand) }
}

pub fn is_trivial(condition: &Expr) -> bool {
    condition.kind == Kind::Bool(true)
}

impl Range {
    /// That listing its members does not fail.
    pub fn defined(&self) -> Expr {
        defined(&Expr::from(0).within(self.clone()))
    }

    pub fn may_fail(&self) -> bool {
        !is_trivial(&self.defined())
    }
}

impl Expr {
    /// Whether its shape leaves room for an error, as by a division by zero.
    pub fn may_fail(&self) -> bool {
        !is_trivial(&defined(self))
    }

    /// Whether `part` is worked out whenever this is.
    pub(crate) fn always_needs(&self, part: &Self) -> bool {
        let is_lazy = matches!(self.kind, Kind::And(_) | Kind::Or(_) | Kind::If(..));
        let mut needed = self.children().into_iter().take(if is_lazy { 1 } else { usize::MAX });
        self == part || needed.any(|child| child.always_needs(part))
    }
}
