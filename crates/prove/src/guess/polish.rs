//! Rewords a formula that fits as a person would say it.

use grundy_expr::{Comparison, Env, Expr, Function, Kind, Operator, Range};
use num_traits::{Signed, ToPrimitive};

use super::phrase::{compare, linear};
use super::runs::describe;
use super::sample::Sample;
use crate::algebra::{Sum, distinct, simplify};

/// A longer formula is a list of cases, which no wording makes short.
const LONGEST_POLISHED: usize = 120;

pub fn polished(formula: Expr, sample: &Sample) -> Expr {
    if formula.size() > LONGEST_POLISHED {
        return formula;
    }
    let mut better = without_guards(small_cases_first(formula.clone()), sample);
    let is_lone_parity = matches!(&better.kind, Kind::Compare(_, a, _) if a.size() == 3);
    better.rewrite(&mut |node| {
        let reworded = with_known_numbers(node)
            .or_else(|| as_parity(node).filter(|_| !is_lone_parity))
            .or_else(|| of_natural_gap(node, sample))
            .or_else(|| as_members(node))
            .or_else(|| without_quotient(node))
            .or_else(|| as_distance(node, sample))
            .or_else(|| as_equal_gaps(node, sample))
            .or_else(|| in_order_of_names(node, sample))
            .or_else(|| positive_case_first(node));
        if let Some(reworded) = reworded {
            *node = reworded;
        }
    });
    if better == formula || sample.fits(&better) { better } else { formula }
}

/// `n == 0 or odd(log(2, n))`: the cases that a function of digits does not cover come before it.
fn small_cases_first(mut formula: Expr) -> Expr {
    fn reads_digits(expr: &Expr) -> bool {
        matches!(expr.kind, Kind::Call(function, _) if function.has_base())
            || expr.children().into_iter().any(reads_digits)
    }
    formula.rewrite(&mut |node| {
        if let Kind::And(items) | Kind::Or(items) = &mut node.kind {
            items.sort_by_key(reads_digits);
        }
    });
    formula
}

/// `x` for `max(x, 1)`, wherever the formula then still fits.
fn without_guards(mut formula: Expr, sample: &Sample) -> Expr {
    let mut guarded = Vec::new();
    formula.visit(&mut |node| {
        if let Kind::Call(Function::Max, items) = &node.kind
            && let [rest @ .., last] = &items[..]
            && *last == 1.into()
        {
            let bare = if let [only] = rest {
                only.clone()
            } else {
                Expr::call(Function::Max, rest.to_vec())
            };
            guarded.push((node.clone(), bare));
        }
    });
    for (guard, bare) in distinct(guarded) {
        let mut plain = formula.clone();
        plain.rewrite(&mut |node| {
            if *node == guard {
                *node = bare.clone();
            }
        });
        if sample.fits(&plain) {
            formula = plain;
        }
    }
    formula
}

/// `a == 1 and b == 0` for `a == 1 and a > b`.
fn with_known_numbers(node: &Expr) -> Option<Expr> {
    let Kind::And(tests) = &node.kind else { return None };
    let (known, name, number) = tests.iter().find_map(|test| match &test.kind {
        Kind::Compare(Comparison::Equal, name, number) if number.as_number().is_some() => {
            Some((test, name.as_name()?, &**number))
        }
        _ => None,
    })?;
    let reworded = |test: &Expr| {
        let Kind::Compare(comparison, a, b) = &test.kind else { return None };
        let gap = ((**a).clone() - &**b).substitute_all(&[name], std::slice::from_ref(number));
        let Sum { terms, constant } = Sum::of(&simplify(&gap));
        let ([(other, times)], constant) = (&terms[..], constant.to_i64()?) else { return None };
        let (comparison, bound) = match times.to_i64()? {
            1 => (*comparison, -constant),
            -1 => (comparison.flipped(), constant),
            _ => return None,
        };
        let test = compare(other, comparison, bound);
        Some(as_members(&test).unwrap_or(test))
    };
    let others = tests.iter().filter(|test| *test != known);
    others.clone().any(|test| test.mentions(name)).then(|| {
        let others = others.map(|test| {
            test.mentions(name).then(|| reworded(test)).flatten().unwrap_or(test.clone())
        });
        Expr::all([known.clone()].into_iter().chain(others))
    })
}

/// `odd(n)` for `n % 2 == 1`.
fn as_parity(node: &Expr) -> Option<Expr> {
    let Kind::Compare(comparison, residue, bound) = &node.kind else { return None };
    let Kind::Binary(Operator::Remainder, number, modulus) = &residue.kind else { return None };
    let bound = bound.as_number().filter(|_| **modulus == 2.into())?.to_i64()?;
    let function = match [0, 1].map(|residue| comparison.holds(&residue, &bound)) {
        [true, false] => Function::Even,
        [false, true] => Function::Odd,
        _ => return None,
    };
    Some(Expr::call(function, [(**number).clone()]))
}

/// `n == 0` for `n < 1`, and `n % 5 in {0, 2}` for `n % 5 not in {1, 3, 4}`.
fn as_members(node: &Expr) -> Option<Expr> {
    if let Kind::Compare(comparison, number, bound) = &node.kind {
        let is_zero = [(Comparison::Less, 1.into()), (Comparison::LessOrEqual, 0.into())]
            .contains(&(*comparison, (**bound).clone()));
        return (is_zero && number.as_name().is_some()).then(|| (**number).clone().equals(0));
    }
    let Kind::Not(inner) = &node.kind else { return None };
    let Kind::In(residue, range) = &inner.kind else { return None };
    let (Kind::Binary(Operator::Remainder, _, modulus), Range::Set(members)) =
        (&residue.kind, &**range)
    else {
        return None;
    };
    let modulus = modulus.as_number()?.to_usize().filter(|&all| all <= 2 * members.len())?;
    let others: Vec<Expr> =
        (0..modulus).map(Expr::from).filter(|it| !members.contains(it)).collect();
    Some(match &others[..] {
        [only] => (**residue).clone().equals(only),
        _ => (**residue).clone().within(Range::Set(others)),
    })
}

/// `n < 2 * k` for `n / k <= 1`.
fn without_quotient(node: &Expr) -> Option<Expr> {
    let Kind::Compare(comparison, quotient, bound) = &node.kind else { return None };
    let Kind::Binary(Operator::Divide, number, by) = &quotient.kind else { return None };
    let bound = bound.as_number().filter(|_| by.as_number().is_none())?.to_i64()?;
    let below = |times: i64| (**number).clone().less_than(linear([(times, &**by)]));
    let is_leading_digit = matches!(by.kind, Kind::Binary(Operator::Power, ..));
    Some(match comparison {
        Comparison::Less => below(bound),
        Comparison::LessOrEqual => below(bound + 1),
        Comparison::Greater => below(bound + 1).negated(),
        Comparison::GreaterOrEqual => below(bound).negated(),
        Comparison::Equal if bound == 0 => below(1),
        Comparison::Equal if is_leading_digit => below(bound).negated().and(below(bound + 1)),
        _ => return None,
    })
}

/// `(goal - n) % m == 0` for `n % m == goal % m`, where the goal is a parameter.
fn as_distance(node: &Expr, sample: &Sample) -> Option<Expr> {
    let Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), a, b) = &node.kind
    else {
        return None;
    };
    let (Kind::Binary(Operator::Remainder, a, modulus), Kind::Binary(Operator::Remainder, b, same)) =
        (&a.kind, &b.kind)
    else {
        return None;
    };
    let (goal, number) =
        [(a, b), (b, a)].into_iter().find(|(goal, _)| sample.parameters().contains(goal))?;
    let distance = natural_gap(number, goal, sample)?;
    (modulus == same).then(|| Expr::compare(*comparison, distance % &**modulus, 0))
}

/// `(goal - n) % 7 in {2, 3}` for `(n - goal) % 7 in {4, 5}`, where `n` is never past the goal.
fn of_natural_gap(node: &Expr, sample: &Sample) -> Option<Expr> {
    let residue = match &node.kind {
        Kind::Compare(_, residue, _) | Kind::In(residue, _) => residue,
        _ => return None,
    };
    let Kind::Binary(Operator::Remainder, gap, by) = &residue.kind else { return None };
    let Kind::Binary(Operator::Subtract, a, b) = &gap.kind else { return None };
    let modulus = by.as_number()?.to_i64()?;
    let natural = natural_gap(b, a, sample).filter(|natural| *natural != **gap)?;
    let mut sides = [Vec::new(), Vec::new()];
    for remainder in 0..modulus {
        let mut test = node.clone();
        *test.children_mut()[0] = (-remainder).rem_euclid(modulus).into();
        sides[usize::from(test.holds(&Env::new()).ok()?)].push(remainder);
    }
    Some(describe(&(natural % modulus), &sides[1], &sides[0]))
}

/// `b - a == d - c` for `a - c == b - d`, where the numbers are in order.
fn as_equal_gaps(node: &Expr, sample: &Sample) -> Option<Expr> {
    let Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), left, right) =
        &node.kind
    else {
        return None;
    };
    let sum = Sum::of(&((**left).clone() - &**right));
    let times = |number: &Expr| sum.terms.iter().find(|(term, _)| term == number).map(|it| &it.1);
    let numbers: Vec<Expr> =
        sample.numbers().into_iter().filter(|it| times(it).is_some()).collect();
    let [a, b, c, d] = &numbers[..] else { return None };
    let (first, second) = (natural_gap(a, b, sample)?, natural_gap(c, d, sample)?);
    let sign = times(a)?.signum() * Sum::of(&first).terms.iter().find(|it| it.0 == *a)?.1.signum();
    let rest = Sum::of(&(Expr::from(sign) * (first.clone() - &second) - sum.to_expr()));
    (rest.to_expr() == 0.into()).then(|| Expr::compare(*comparison, first, second))
}

/// `y - x` or `x - y`, whichever is never negative.
fn natural_gap(x: &Expr, y: &Expr, sample: &Sample) -> Option<Expr> {
    let is_natural =
        |gap: &Expr| sample.points.column(gap).is_ok_and(|all| all.iter().all(|&it| it >= 0));
    [y.clone() - x, x.clone() - y].into_iter().find(is_natural)
}

/// `a % 5 == b % 7` for `b % 7 == a % 5`, which the order of the hints would decide.
fn in_order_of_names(node: &Expr, sample: &Sample) -> Option<Expr> {
    let Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), a, b) = &node.kind
    else {
        return None;
    };
    let first = |side: &Expr| sample.points.axes.iter().position(|axis| side.mentions(&axis.name));
    (a.size() == b.size() && first(a)? > first(b)?).then(|| Expr::compare(*comparison, &**b, &**a))
}

/// `if k == 0 then a else b` for `if k != 0 then b else a`.
fn positive_case_first(node: &Expr) -> Option<Expr> {
    let Kind::If(test, then, otherwise) = &node.kind else { return None };
    let is_negative = matches!(test.kind, Kind::Not(_) | Kind::Compare(Comparison::NotEqual, ..));
    (is_negative && !matches!(otherwise.kind, Kind::If(..)))
        .then(|| Expr::if_else(test.negated(), &**otherwise, &**then))
}
