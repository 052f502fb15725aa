//! Small products and sums of two squares, which say a knight's move and other distances, as
//! the few cases that they allow. The decision procedure cannot multiply.

use grundy_expr::{Comparison, Expr, Function, Kind, Operator};

use super::terms::small;

const LARGEST: i64 = 50;

/// The same condition without its products, if it is of one of those two kinds.
pub(super) fn by_cases(condition: &Expr) -> Option<Expr> {
    let Kind::Compare(comparison, left, right) = &condition.kind else { return None };
    let bound = small(right).filter(|bound| (1..=LARGEST).contains(bound))?;
    let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    let abs = |it: &Expr| Expr::call(Function::Abs, [it.clone()]);
    // Beyond the pairs that are listed, the comparison comes out as it does for large numbers.
    let (a, b, least, value): (_, _, _, fn(i64, i64) -> i64) = match &left.kind {
        Kind::Binary(Operator::Add, a, b) => {
            (abs(root(a)?), abs(root(b)?), 0, |a, b| a * a + b * b)
        }
        Kind::Call(Function::Abs, inner) if is_equality => {
            let (a, b) = factors(&inner[0])?;
            (abs(a), abs(b), 0, |a, b| a * b)
        }
        _ if is_equality => {
            let (a, b) = factors(left)?;
            (a.clone(), b.clone(), -bound, |a, b| a * b)
        }
        _ => return None,
    };
    let usual = comparison.holds(&i64::MAX, &bound);
    let pairs = (least..=bound).flat_map(|x| (least..=bound).map(move |y| (x, y)));
    let unusual = pairs.filter(|&(x, y)| comparison.holds(&value(x, y), &bound) != usual);
    let unusual = Expr::any(unusual.map(|(x, y)| a.clone().equals(x).and(b.clone().equals(y))));
    Some(if usual { unusual.negated() } else { unusual })
}

/// Those of a product of two numbers that both vary.
fn factors(product: &Expr) -> Option<(&Expr, &Expr)> {
    let Kind::Binary(Operator::Multiply, a, b) = &product.kind else { return None };
    (a.as_number().is_none() && b.as_number().is_none()).then_some((a, b))
}

fn root(square: &Expr) -> Option<&Expr> {
    match &square.kind {
        Kind::Binary(Operator::Power, base, exponent) if **exponent == 2.into() => Some(base),
        _ => factors(square).filter(|(a, b)| a == b).map(|(a, _)| a),
    }
}

#[cfg(test)]
mod tests {
    use grundy_expr::{Env, Scope};

    use super::*;

    #[test]
    fn the_cases_say_what_the_condition_does() {
        let (mut rewritten, scope) = (0, Scope::new(["a", "b"]));
        for left in ["a * b", "abs(a * b)", "abs(a) * abs(b)", "a^2 + b * b", "a^2 + a * b"] {
            for right in ["== 2", "!= 4", "== 5", "< 5", "<= 1", "> 8", ">= 2", "== 0"] {
                let condition = Expr::parse_condition(&format!("{left} {right}"), &scope).unwrap();
                let Some(cases) = by_cases(&condition) else { continue };
                for (a, b) in (-12..12).flat_map(|a| (-12..12).map(move |b| (a, b))) {
                    let env = Env::of(&["a", "b"], &[a, b]);
                    assert_eq!(cases.holds(&env), condition.holds(&env), "{condition} at {a}, {b}");
                }
                rewritten += 1;
            }
        }
        assert_eq!(rewritten, 16);
    }
}
