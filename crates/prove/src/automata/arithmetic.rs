//! Whether an automaton could be checked against a game's rules.

use grundy_expr::{Expr, Function, Kind, Operator, Range};
use grundy_kernel::bounds;
use grundy_kernel::conditions::names;
use grundy_rules::Rules;

use crate::hints;

/// A name with no more values than this is as good as a constant: its cases can be written out.
const FEW_VALUES: i64 = 64;

/// How hard the arithmetic of some rules is, the easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Arithmetic {
    Linear,
    /// With powers, logarithms and their kin, in a fixed base.
    Digits,
    /// With primes, divisors, squares or products of unknowns, which no automaton knows.
    Beyond,
}

impl Arithmetic {
    pub fn of(rules: &Rules) -> Self {
        let is_few = |bounds: &bounds::Bounds| bounds.high.is_some_and(|high| high <= FEW_VALUES);
        let bounded = names(rules).into_iter().zip(bounds::of(rules));
        let mut free: Vec<String> =
            bounded.filter(|(_, bounds)| !is_few(bounds)).map(|(name, _)| name).collect();
        let loops = || rules.moves.iter().flat_map(|line| &line.loops);
        for each in loops() {
            if each.range.children().into_iter().any(|end| varies(end, &free)) {
                free.push(each.name.clone());
            }
        }
        let mut hardest = loops().map(|each| Self::of_range(&each.range, &free)).max();
        for expr in hints::exprs(rules) {
            expr.visit(&mut |node| hardest = hardest.max(Some(Self::of_node(node, &free))));
        }
        hardest.unwrap_or(Self::Linear)
    }

    fn of_range(range: &Range, free: &[String]) -> Self {
        let is_listed = matches!(range, Range::Interval(..) | Range::Set(_));
        let varies = range.children().into_iter().any(|end| varies(end, free));
        if varies && !is_listed { Self::Beyond } else { Self::Linear }
    }

    fn of_node(node: &Expr, free: &[String]) -> Self {
        let varies = |expr: &Expr| varies(expr, free);
        match &node.kind {
            Kind::Binary(Operator::Multiply, a, b) if varies(a) && varies(b) => Self::Beyond,
            Kind::Binary(Operator::Divide | Operator::Remainder, _, by)
            | Kind::Congruent(_, _, by)
            | Kind::Divides(by, _)
                if varies(by) =>
            {
                Self::Beyond
            }
            Kind::Binary(Operator::Power, base, _) if varies(base) => Self::Beyond,
            Kind::Binary(Operator::Power, _, exponent) if varies(exponent) => Self::Digits,
            Kind::Call(function, items) if varies(node) => match function {
                Function::Min | Function::Max | Function::Abs | Function::Even | Function::Odd => {
                    Self::Linear
                }
                Function::Gcd if items.iter().any(|item| !varies(item)) => Self::Linear,
                Function::Gcd | Function::Isqrt | Function::Prime | Function::Square => {
                    Self::Beyond
                }
                _ if function.has_base() && varies(&items[0]) => Self::Beyond,
                _ => Self::Digits,
            },
            Kind::Computed(..) if varies(node) => Self::Beyond,
            Kind::In(_, range) => Self::of_range(range, free),
            _ => Self::Linear,
        }
    }
}

fn varies(expr: &Expr, free: &[String]) -> bool {
    free.iter().any(|name| expr.mentions(name))
}
