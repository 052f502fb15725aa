//! Expressions, conditions, positions and moves as marked text.

use std::fmt::Display;

use grundy_core::text::list;
use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};
use grundy_prove::algebra::distinct;
use grundy_prove::facts::ascending;

/// An expression without its marks. A remainder inside a sum gets brackets,
/// since books disagree on what `n − n mod 3` means.
pub(crate) fn bare(expr: &Expr) -> String {
    let mut shown = expr.clone();
    shown.rewrite(&mut |node| {
        if matches!(node.kind, Kind::Binary(..) | Kind::Negate(_)) {
            for child in node.children_mut() {
                if let Kind::Binary(Operator::Remainder, ..) = child.kind {
                    *child = Expr::name(format!("({})", child.pretty()));
                }
            }
        }
    });
    shown.pretty()
}

pub(crate) fn math(expr: &Expr) -> String {
    format!("${}$", bare(expr))
}

/// `3`, or `(3, 4)`.
pub(crate) fn tuple(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}

pub(crate) fn position(numbers: &[Expr]) -> String {
    format!("${}$", tuple(numbers.iter().map(bare)))
}

/// What a move leaves: one position, or several side by side.
pub(crate) fn leaves<T: Clone + Into<Expr>>(parts: &[Vec<T>]) -> String {
    let part = |part: &Vec<T>| position(&part.iter().cloned().map(Into::into).collect::<Vec<_>>());
    list(&parts.iter().map(part).collect::<Vec<_>>(), "and")
}

/// "`a = 1` and `b = 2`", as mathematics.
pub(crate) fn assignment(at: &[(String, impl Display)]) -> String {
    list(&at.iter().map(|(name, number)| format!("${name} = {number}$")).collect::<Vec<_>>(), "and")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A condition as a clause: "`n` is a multiple of 3".
pub(crate) fn say(condition: &Expr) -> String {
    let is_two = |modulus: &Expr| *modulus == 2.into();
    let multiple = |number: &Expr, modulus: &Expr, is_one: bool| match (is_two(modulus), is_one) {
        (true, _) => format!("{} is {}", math(number), if is_one { "even" } else { "odd" }),
        (false, true) => format!("{} is a multiple of {}", math(number), math(modulus)),
        (false, false) => format!("{} is not a multiple of {}", math(number), math(modulus)),
    };
    match &condition.kind {
        Kind::Or(items) if !items.is_empty() => {
            let is_nested = items.iter().any(|item| matches!(item.kind, Kind::And(_)));
            items.iter().map(say).collect::<Vec<_>>().join(if is_nested { ", or " } else { " or " })
        }
        Kind::And(items) if !items.is_empty() => say_all(items),
        Kind::Divides(divisor, number) if divisor.as_name().is_some() => {
            format!("{} divides {}", math(divisor), math(number))
        }
        Kind::Divides(modulus, number) => multiple(number, modulus, true),
        Kind::Not(inner) if let Kind::Divides(modulus, number) = &inner.kind => {
            multiple(number, modulus, false)
        }
        Kind::Call(function @ (Function::Even | Function::Odd), items) => {
            multiple(&items[0], &2.into(), *function == Function::Even)
        }
        Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), a, b)
            if let Kind::Binary(Operator::Remainder, number, modulus) = &a.kind
                && (**b == 0.into() || is_two(modulus) && **b == 1.into()) =>
        {
            multiple(number, modulus, (*comparison == Comparison::Equal) == (**b == 0.into()))
        }
        Kind::Compare(comparison, a, b) if a.as_number().is_some() && b.as_number().is_none() => {
            say(&Expr::compare(comparison.flipped(), &**b, &**a))
        }
        Kind::If(test, a, b) => format!("{} if {}, and otherwise {}", say(a), say(test), say(b)),
        Kind::Not(inner) if let Some(words) = predicate(inner, false) => words,
        _ => predicate(condition, true).unwrap_or_else(|| math(condition)),
    }
}

/// A condition that has words and no symbol, or its opposite.
fn predicate(condition: &Expr, holds: bool) -> Option<String> {
    let (number, what) = match &condition.kind {
        Kind::Call(function, items) if function.has_base() => {
            (&items[1], format!("{} {}", function.predicate(), math(&items[0])))
        }
        Kind::Call(function, items) => (&items[0], function.predicate().to_owned()),
        Kind::In(member, range) => match &**range {
            Range::Digits(number) => (&**member, format!("a digit of {}", math(number))),
            Range::Divisors(number) => (&**member, format!("a divisor of {}", math(number))),
            _ => return None,
        },
        _ => return None,
    };
    Some(format!("{} is {}{what}", math(number), if holds { "" } else { "not " }))
}

/// Conditions joined by "and", with comparisons that share a side as a chain.
pub(crate) fn say_all(conditions: &[Expr]) -> String {
    let mut rest = distinct(conditions);
    let mut clauses = Vec::new();
    while !rest.is_empty() {
        let first = rest.remove(0);
        clauses.push(match chain(first, &mut rest) {
            Some(chain) => chain,
            None if matches!(first.kind, Kind::Or(_) | Kind::If(..)) && conditions.len() > 1 => {
                format!("({})", say(first))
            }
            None => say(first),
        });
    }
    list(&clauses, "and")
}

/// A smaller or equal side, a sign, and the other side.
fn link(condition: &Expr) -> Option<(&Expr, &'static str, &Expr)> {
    match &condition.kind {
        Kind::Compare(Comparison::Equal, a, b) if say(condition) == math(condition) => {
            Some((a, "=", b))
        }
        _ => ascending(condition)
            .map(|(low, is_strict, high)| (low, if is_strict { "<" } else { "≤" }, high)),
    }
}

/// `first`, with those of `rest` that go on from either of its ends.
fn chain(first: &Expr, rest: &mut Vec<&Expr>) -> Option<String> {
    let (mut low, sign, mut high) = link(first)?;
    let (mut text, count) = (format!("{} {sign} {}", bare(low), bare(high)), rest.len());
    while let Some((at, (a, own, b))) = rest.iter().enumerate().find_map(|(at, &other)| {
        let (a, own, b) = link(other).filter(|it| (it.1 == "=") == (sign == "="))?;
        let joins = |x: &Expr, y: &Expr| x == y && x.as_number().is_none();
        (joins(high, a) || joins(b, low)).then_some((at, (a, own, b)))
    }) {
        rest.remove(at);
        match high == a && a.as_number().is_none() {
            true => (text, high) = (format!("{text} {own} {}", bare(b)), b),
            false => (text, low) = (format!("{} {own} {text}", bare(a)), a),
        }
    }
    (rest.len() < count).then(|| format!("${text}$"))
}

/// Under misère a position with no move is N, and no strategy is asked for one there.
pub(crate) fn n_position(misere: bool) -> &'static str {
    if misere { "N-position that has a move" } else { "N-position" }
}
