//! Writes comparisons as a person would, and says how long a formula feels.

use grundy_expr::{Comparison, Expr, Function, Kind, Operator};
use num_traits::Signed;

/// A longer formula is no disguise of a short one.
const LONGEST_TRICK: usize = 24;

/// The length of a formula, with a surcharge on what is hard to read.
pub fn cost(expr: &Expr) -> usize {
    let mut total = 0;
    expr.visit(&mut |node| {
        total += match &node.kind {
            Kind::And(_) | Kind::Or(_) => 1,
            // A xor of like terms is a nim-sum; of unlike ones, a trick.
            Kind::Binary(Operator::Xor, a, b)
                if is_remainder(a) != is_remainder(b) && !is_xor(a) =>
            {
                14
            }
            Kind::Binary(Operator::Xor | Operator::Divide, ..) => 5,
            Kind::Compare(_, a, b)
                if is_xor(a) != is_xor(b)
                    && [a, b].iter().all(|side| side.as_number().is_none()) =>
            {
                10
            }
            Kind::Compare(_, a, b)
                if is_xor(a) && b.as_number().is_some_and(|bound| bound.is_positive()) =>
            {
                12
            }
            Kind::Binary(Operator::Remainder, a, _) if is_xor(a) || hides_a_case(node) => 14,
            // `a % 2 > b % 2` is a trick for `odd(a) and even(b)`.
            Kind::Compare(comparison, a, b)
                if is_parity(a)
                    && is_parity(b)
                    && !matches!(comparison, Comparison::Equal | Comparison::NotEqual) =>
            {
                16
            }
            Kind::Call(function, items)
                if !function.is_condition() && items.iter().all(is_remainder) =>
            {
                9
            }
            // `max(n, 1)` hides the case of 0.
            Kind::Call(Function::Log, items)
                if matches!(items[1].kind, Kind::Call(Function::Max, _)) =>
            {
                6
            }
            Kind::Binary(Operator::Multiply, ..) | Kind::Call(..) | Kind::Not(_) => 3,
            _ => 2,
        }
    });
    total
}

/// `term + offset`, without a zero or a negative number.
pub fn shifted(term: Expr, offset: i64) -> Expr {
    match (term.as_number(), offset) {
        (Some(number), _) => Expr::number(number + offset),
        (None, 0) => term,
        (None, 1..) => term + offset,
        (None, _) => term - -offset,
    }
}

/// `term` compared with `bound`: `a > b` for `a - b >= 1`.
pub fn compare(term: &Expr, comparison: Comparison, bound: i64) -> Expr {
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let (comparison, bound) = match (comparison, bound) {
        (Less, 1) | (LessOrEqual, 0) if is_remainder(term) => (Equal, 0),
        (Greater, 0) | (GreaterOrEqual, 1) if is_remainder(term) => (NotEqual, 0),
        other => other,
    };
    let is_zero_test = bound == 0 && matches!(comparison, Equal | NotEqual);
    match &term.kind {
        Kind::Binary(Operator::Subtract, a, b) => match (comparison, bound) {
            (LessOrEqual, -1) => Expr::compare(Less, &**a, &**b),
            (GreaterOrEqual, 1) => Expr::compare(Greater, &**a, &**b),
            (_, 0..) => Expr::compare(comparison, &**a, shifted((**b).clone(), bound)),
            _ => Expr::compare(comparison.flipped(), &**b, shifted((**a).clone(), -bound)),
        },
        Kind::Binary(Operator::Xor, a, b) if is_zero_test && !is_xor(a) && !is_xor(b) => {
            Expr::compare(comparison, &**a, &**b)
        }
        Kind::Binary(Operator::Remainder, inner, modulus) if is_zero_test => match &inner.kind {
            Kind::Binary(Operator::Subtract, a, b) => {
                Expr::compare(comparison, (**a).clone() % &**modulus, (**b).clone() % &**modulus)
            }
            Kind::Call(Function::Abs, items) => {
                compare(&(items[0].clone() % &**modulus), comparison, 0)
            }
            _ => Expr::compare(comparison, term, bound),
        },
        _ => Expr::compare(comparison, term, bound),
    }
}

fn is_remainder(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Binary(Operator::Remainder, ..))
}

fn is_parity(expr: &Expr) -> bool {
    matches!(&expr.kind, Kind::Binary(Operator::Remainder, _, by) if **by == 2.into())
}

/// As `(goal - min(n, goal)) % (k + 1)` hides that `n` may be past the goal.
fn hides_a_case(node: &Expr) -> bool {
    matches!(&node.kind, Kind::Binary(Operator::Remainder, distance, by) if by.as_number().is_none()
        && matches!(&distance.kind, Kind::Binary(Operator::Subtract, a, b)
            if [a, b].iter().any(|end| matches!(end.kind, Kind::Call(Function::Min | Function::Max, _)))))
}

/// Whether it hides a case, or sets a number's bits against its own, as `n xor (n + 1) > n` does
/// for a power of 2.
pub fn is_trick(formula: &Expr) -> bool {
    let mut is_trick = false;
    formula.visit(&mut |test| {
        is_trick |= hides_a_case(test);
        if matches!(test.kind, Kind::Compare(..)) {
            let (mut has_xor, mut uses) = (false, 0);
            test.visit(&mut |node| {
                has_xor |= is_xor(node);
                uses += usize::from(node.as_name().is_some());
            });
            let names = test.free_names().len();
            is_trick |= has_xor && names <= 2 && uses > names && !has_remainder(test);
        }
    });
    is_trick && formula.size() <= LONGEST_TRICK
}

fn has_remainder(expr: &Expr) -> bool {
    is_remainder(expr) || expr.children().into_iter().any(has_remainder)
}

/// A sum of multiples, without a factor of 0 or 1.
pub fn linear<'a>(terms: impl IntoIterator<Item = (i64, &'a Expr)>) -> Expr {
    let multiple = |(times, term): (i64, &Expr)| match times {
        0 => None,
        1 => Some(term.clone()),
        _ => Some(Expr::from(times) * term),
    };
    terms.into_iter().filter_map(multiple).reduce(|sum, term| sum + term).unwrap_or(0.into())
}

pub fn is_xor(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Binary(Operator::Xor, ..))
}

/// `min` or `max` of several terms, as one call.
pub fn extreme(function: Function, terms: impl IntoIterator<Item = Expr>) -> Expr {
    let flatten = |term: Expr| match term.kind {
        Kind::Call(inner, items) if inner == function => items,
        _ => vec![term],
    };
    Expr::call(function, terms.into_iter().flat_map(flatten))
}

/// Works out the arithmetic on numerals that substituting leaves behind.
pub fn tidy(mut expr: Expr) -> Expr {
    expr.rewrite(&mut |node| {
        if let Kind::If(test, then, otherwise) = &node.kind
            && let Ok(holds) = test.holds(&Default::default())
        {
            *node = (**if holds { then } else { otherwise }).clone();
        }
        let Kind::Binary(operator, a, b) = &node.kind else { return };
        if a.as_number().is_some() && b.as_number().is_some() && *operator != Operator::Power {
            if let Ok(number) = node.evaluate(&Default::default()) {
                *node = Expr::number(number);
            }
        } else if *operator == Operator::Add
            && let Some(number) = b.as_number().filter(|number| number.is_negative())
        {
            *node = (**a).clone() - -number;
        }
    });
    expr
}
