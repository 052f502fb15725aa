//! One way to write each kind of condition, so that lemmas need know only that.

use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};
use grundy_kernel::conditions::is_natural;
use grundy_prove::algebra::{Sum, difference, simplify};
use grundy_prove::facts::{as_comparisons, ascending};

use super::numeral;

/// With `not` pushed inwards, and ranges and bounds by `min` or `max` as comparisons.
pub(crate) fn normal(condition: &Expr) -> Expr {
    let mut plain = as_comparisons(condition);
    // That a difference is not negative says that the amount fits.
    plain.rewrite(&mut |node| {
        if let Kind::Compare(Comparison::GreaterOrEqual, left, zero) = &node.kind
            && let Kind::Binary(Operator::Subtract, pile, amount) = &left.kind
            && **zero == 0.into()
            && amount.as_number().is_none()
        {
            *node = (**amount).clone().at_most(&**pile);
        }
    });
    let mut plain = simplify(&plain);
    plain.rewrite(&mut |node| *node = opened(node));
    simplify(&plain)
}

fn opened(node: &Expr) -> Expr {
    if let Kind::Compare(kind @ (Comparison::Equal | Comparison::NotEqual), a, b) = &node.kind
        && let Some(bounds) = extreme(a, b).or_else(|| extreme(b, a))
    {
        return if *kind == Comparison::Equal { bounds } else { bounds.negated() };
    }
    let Kind::In(member, range) = &node.kind else { return bound(node).unwrap_or(node.clone()) };
    let member = || (**member).clone();
    match &**range {
        Range::Interval(low, high) => {
            opened(&member().at_least(low)).and(opened(&member().at_most(high)))
        }
        Range::Divisors(whole) => {
            let divides = as_comparisons(&member().divides(whole));
            Expr::all([divides, member().at_least(1), whole.clone().at_least(1)])
        }
        Range::Set(items) if items.len() == 1 => member().equals(&items[0]),
        _ => node.clone(),
    }
}

/// That a `min` or a `max` is one of its items, or 0, said of the items.
fn extreme(term: &Expr, value: &Expr) -> Option<Expr> {
    let Kind::Call(function @ (Function::Min | Function::Max), items) = &term.kind else {
        return None;
    };
    let (is_least, others) =
        (*function == Function::Min, items.iter().filter(|item| *item != value).cloned());
    if items.contains(value) {
        return Some(Expr::all(others.map(|item| {
            if is_least { value.clone().at_most(item) } else { item.at_most(value) }
        })));
    }
    let are_zero = others.map(|item| item.equals(0));
    (*value == 0.into() && items.iter().all(is_natural))
        .then(|| if is_least { Expr::any(are_zero) } else { Expr::all(are_zero) })
}

/// An inequality, said of what is inside one of its sides.
fn bound(inequality: &Expr) -> Option<Expr> {
    let (low, is_strict, high) = ascending(inequality)?;
    let below = |low: &Expr, high: &Expr| {
        let (a, b) = (low.clone(), high.clone());
        opened(&match (low.as_number(), is_strict) {
            (Some(_), true) => b.greater_than(a),
            (Some(_), false) => b.at_least(a),
            (None, true) => a.less_than(b),
            (None, false) => a.at_most(b),
        })
    };
    let signed = |size: &Expr| [size.clone(), difference(&0.into(), size)];
    let least = numeral(low).map(|low| low + i128::from(is_strict));
    Some(match (&low.kind, &high.kind, least) {
        (_, Kind::Call(Function::Min, all), _) => Expr::all(all.iter().map(|it| below(low, it))),
        (Kind::Call(Function::Max, all), ..) => Expr::all(all.iter().map(|it| below(it, high))),
        (_, Kind::Call(Function::Max, all), _) => Expr::any(all.iter().map(|it| below(low, it))),
        (Kind::Call(Function::Min, all), ..) => Expr::any(all.iter().map(|it| below(it, high))),
        (Kind::Call(Function::Abs, of), ..) => Expr::all(signed(&of[0]).map(|it| below(&it, high))),
        (_, Kind::Call(Function::Abs, of), _) => {
            Expr::any(signed(&of[0]).map(|it| below(low, &it)))
        }
        (_, Kind::Binary(Operator::Divide, x, by), _) if numeral(by) > Some(0) => {
            let least = simplify(&(low.clone() + i32::from(is_strict)));
            let multiple = Sum::of(&((**by).clone() * least)).to_expr();
            opened(&if multiple.as_number().is_some() {
                (**x).clone().at_least(multiple)
            } else {
                multiple.at_most(&**x)
            })
        }
        (_, Kind::Call(Function::Log | Function::Isqrt, _), Some(..=0)) => true.into(),
        (_, Kind::Call(Function::Log, of), Some(least @ ..=20)) => {
            opened(&of[1].clone().at_least(simplify(&of[0].clone().pow(Expr::number(least)))))
        }
        (_, Kind::Call(Function::Isqrt, of), Some(least)) => {
            opened(&of[0].clone().at_least(Expr::number(least * least)))
        }
        _ => return None,
    })
}
