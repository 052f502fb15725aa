//! Conditions taken apart, and put in one form.

use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};
use num_traits::Signed;

use crate::algebra::{Sum, simplify};

/// The separate things that a condition says, without those that are true of
/// all natural numbers on their face.
pub fn facts(condition: &Expr) -> Vec<Expr> {
    let mut found = Vec::new();
    for conjunct in condition.conjuncts() {
        match &conjunct.kind {
            Kind::In(member, range) if let Range::Interval(low, high) = &**range => {
                found.extend([(**member).clone().at_least(low), (**member).clone().at_most(high)]);
            }
            _ => found.push(conjunct.clone()),
        }
    }
    let upright = |fact: Expr| match &fact.kind {
        Kind::Compare(comparison, a, b) if a.as_number().is_some() => {
            Expr::compare(comparison.flipped(), &**b, &**a)
        }
        _ => fact,
    };
    let mut kept: Vec<Expr> = Vec::new();
    for fact in found.iter().map(simplify).map(upright).filter(|fact| !is_plain(fact)) {
        let is_repeat = |old: &Expr| {
            *old == fact || ascending(old).is_some_and(|old| Some(old) == ascending(&fact))
        };
        if !kept.iter().any(is_repeat) {
            kept.push(fact);
        }
    }
    kept
}

fn is_plain(fact: &Expr) -> bool {
    let Some((low, is_strict, high)) = ascending(fact) else { return *fact == true.into() };
    let gap = Sum::of(&(high.clone() - low - i32::from(is_strict)));
    let is_natural =
        |term: &Expr| matches!(term.kind, Kind::Name(_) | Kind::Binary(Operator::Remainder, ..));
    !gap.constant.is_negative()
        && gap.terms.iter().all(|(term, times)| times.is_positive() && is_natural(term))
}

/// An inequality as its smaller side, whether it is strict, and its larger.
pub fn ascending(fact: &Expr) -> Option<(&Expr, bool, &Expr)> {
    let Kind::Compare(comparison, a, b) = &fact.kind else { return None };
    match comparison {
        Comparison::Less => Some((a, true, b)),
        Comparison::LessOrEqual => Some((a, false, b)),
        Comparison::Greater => Some((b, true, a)),
        Comparison::GreaterOrEqual => Some((b, false, a)),
        Comparison::Equal | Comparison::NotEqual => None,
    }
}

/// The same condition, with every way of speaking of remainders as one.
pub fn as_comparisons(condition: &Expr) -> Expr {
    let mut plain = condition.clone();
    plain.rewrite(&mut |node| {
        *node = match &node.kind {
            Kind::Divides(modulus, number)
                if modulus.as_number().is_some_and(|m| *m > 0.into()) =>
            {
                ((**number).clone() % &**modulus).equals(0)
            }
            Kind::Congruent(a, b, modulus) => simplify(&((**a).clone() % &**modulus))
                .equals(simplify(&((**b).clone() % &**modulus))),
            Kind::Call(Function::Even, items) => (items[0].clone() % 2).equals(0),
            Kind::Call(Function::Odd, items) => (items[0].clone() % 2).equals(1),
            Kind::Not(inner) if matches!(inner.kind, Kind::Compare(..)) => inner.negated(),
            _ => return,
        };
    });
    plain
}
