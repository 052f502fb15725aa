//! Expressions, conditions, positions and moves as marked text.

use std::fmt::Display;

use grundy_core::text::list;
use grundy_expr::{Comparison, Expr, Function, Kind, Operator};
use grundy_prove::algebra::{difference, distinct};
use grundy_prove::facts::ascending;
use grundy_rules::Rules;

/// Ends any step that the text does not justify.
pub(crate) const DECIDED: &str =
    "This step rests on the decision procedure, which checked it for all numbers.";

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
        _ => math(condition),
    }
}

/// Conditions joined by "and", with two bounds on one number as a chain.
pub(crate) fn say_all(conditions: &[Expr]) -> String {
    let mut rest = distinct(conditions);
    let mut clauses = Vec::new();
    while !rest.is_empty() {
        let first = rest.remove(0);
        let chained = rest.iter().enumerate().find_map(|(index, other)| {
            Some((index, chain(first, other).or_else(|| chain(other, first))?))
        });
        clauses.push(match chained {
            Some((index, chain)) => {
                rest.remove(index);
                chain
            }
            None if matches!(first.kind, Kind::Or(_) | Kind::If(..)) && conditions.len() > 1 => {
                format!("({})", say(first))
            }
            None => say(first),
        });
    }
    list(&clauses, "and")
}

fn chain(lower: &Expr, upper: &Expr) -> Option<String> {
    let ((low, is_above, middle), (same, is_below, high)) = (ascending(lower)?, ascending(upper)?);
    let sign = |is_strict| if is_strict { "<" } else { "≤" };
    (middle == same && middle.as_number().is_none()).then(|| {
        format!(
            "${} {} {} {} {}$",
            bare(low),
            sign(is_above),
            bare(middle),
            sign(is_below),
            bare(high)
        )
    })
}

/// A move as an order: "take `a − b` from `a`". `written` is what its line of
/// the rules leaves, which tells taking from setting.
pub(crate) fn order(rules: &Rules, written: &[Vec<Expr>], parts: &[Vec<Expr>]) -> String {
    let go_to = || format!("move to {}", leaves(parts));
    let ([written], [part]) = (written, parts) else { return go_to() };
    let mut changes = Vec::new();
    for ((name, written), new) in rules.position.iter().zip(written).zip(part) {
        let old = Expr::name(name);
        let of = |word| {
            if rules.dimension() > 1 { format!(" {word} {}", math(&old)) } else { String::new() }
        };
        match &written.kind {
            _ if *new == old => {}
            Kind::Binary(Operator::Subtract, from, _) if **from == old && *new == 0.into() => {
                changes.push(format!("take all of {}", math(&old)));
            }
            Kind::Binary(Operator::Subtract, from, _) if **from == old => {
                changes.push(format!("take {}{}", math(&difference(&old, new)), of("from")));
            }
            Kind::Binary(Operator::Add, to, _) if **to == old => {
                changes.push(format!("add {}{}", math(&difference(new, &old)), of("to")));
            }
            _ => return go_to(),
        }
    }
    if changes.is_empty() { go_to() } else { list(&changes, "and") }
}

/// Under misère a position with no move is N, and no strategy is asked for one there.
pub(crate) fn n_position(misere: bool) -> &'static str {
    if misere { "N-position that has a move" } else { "N-position" }
}
