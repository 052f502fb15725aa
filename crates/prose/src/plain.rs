//! Conditions as a person would put them. Each rewording says the same, given what is known.

use grundy_expr::{Comparison, Expr, Kind, Operator};
use grundy_prove::algebra::{Sum, balanced, disjuncts, distinct, simplify};
use grundy_prove::facts::ascending;

use crate::derive::{Facts, normal};

/// A longer condition is left as it is.
const MAX_SIZE: usize = 80;

pub(crate) fn plain(condition: &Expr, known: &[Expr]) -> Expr {
    match &condition.kind {
        _ if condition.size() > MAX_SIZE => condition.clone(),
        Kind::Or(items) => simplify(&Expr::any(items.iter().map(|item| plain(item, known)))),
        Kind::If(test, a, b) => {
            let under = |test: Expr, branch| plain(branch, &[known, &[test]].concat());
            Expr::if_else(plain(test, known), under((**test).clone(), a), under(test.negated(), b))
        }
        Kind::Bool(_) => condition.clone(),
        _ => conjunction(condition, known),
    }
}

fn conjunction(condition: &Expr, known: &[Expr]) -> Expr {
    let with = |more: &[Expr]| Facts::of(&[known, more].concat());
    let (before, after) = (with(&[]), with(std::slice::from_ref(condition)));
    if after.is_impossible() {
        return false.into();
    }
    if let Some(shorter) = factored(condition) {
        return plain(&shorter, known);
    }
    // Numbers and parities that it fixes are given outright.
    let mut fixed: Vec<(Expr, Expr)> = Vec::new();
    let mut rest = condition.clone();
    for term in fixable(condition) {
        let values = (0..=if term.as_name().is_some() { 3 } else { 1 }).map(Expr::from);
        let is_forced = |value: &Expr| match term.as_name() {
            Some(_) => after.shows(&term.clone().equals(value)),
            None => with(&[condition.clone(), term.clone().differs(value)]).is_impossible(),
        };
        let value = { values }.find(is_forced);
        if let Some(value) = value {
            rest.rewrite(&mut |node| {
                if *node == term {
                    *node = value.clone();
                }
            });
            fixed.push((term, value));
        }
    }
    let equations = fixed.iter().map(|(term, value)| term.clone().equals(value));
    let rest = if fixed.is_empty() { rest } else { simplify(&rest) };
    let others = rest.conjuncts().into_iter().map(|part| match part.kind {
        Kind::Or(_) | Kind::If(..) => plain(part, known),
        _ => gaps(part, &before)
            .or_else(|| tight(part, &before))
            .or_else(|| bounded(part, known))
            .unwrap_or(part.clone()),
    });
    let mut all = distinct(equations.chain(others).filter(|part| *part != true.into()));
    for at in (0..all.len()).rev() {
        let part = all.remove(at);
        if all.is_empty() || !Facts::of(&all).shows(&part) {
            all.insert(at, part);
        }
    }
    Expr::all(all)
}

/// `(a or b) and (a or c)` as `a or b and c`.
fn factored(condition: &Expr) -> Option<Expr> {
    let parts: Vec<Vec<&Expr>> = condition.conjuncts().into_iter().map(disjuncts).collect();
    let is_common = |way: &&&Expr| parts.len() > 1 && parts.iter().all(|part| part.contains(way));
    let common = *parts.first()?.iter().find(is_common)?;
    let rest = |part: &Vec<&Expr>| {
        Expr::any(part.iter().filter(|way| **way != common).map(|&way| way.clone()))
    };
    Some(common.clone().or(Expr::all(parts.iter().map(rest))))
}

/// A condition on one number that only says that it is small, or that it is not.
fn bounded(literal: &Expr, known: &[Expr]) -> Option<Expr> {
    let ([name], Kind::Compare(_, a, b)) = (&literal.free_names()[..], &literal.kind) else {
        return None;
    };
    (a.mentions(name) && b.mentions(name)).then_some(())?;
    let gives = |a: &Expr, b: &Expr| Facts::of(&[known, std::slice::from_ref(a)].concat()).shows(b);
    let mut bounds = (0..10)
        .flat_map(|most| [Expr::name(*name).at_most(most), Expr::name(*name).greater_than(most)]);
    bounds.find(|bound| gives(bound, literal) && gives(literal, bound))
}

/// An inequality that can only just hold, as an equation; or one without its `+ 1`.
fn tight(literal: &Expr, known: &Facts) -> Option<Expr> {
    let (low, is_strict, high) = ascending(literal)?;
    let low = low.clone() + i32::from(is_strict);
    if known.shows(&low.clone().at_least(high)) {
        return Some(balanced(Comparison::Equal, &low, high));
    }
    let ways = [
        balanced(Comparison::LessOrEqual, &low, high),
        balanced(Comparison::Less, &(low - 1), high),
    ];
    ways.into_iter().find(|way| way.size() < literal.size())
}

/// The names in a condition, and the parities that it compares with one another.
fn fixable(condition: &Expr) -> Vec<Expr> {
    let mut names = condition.free_names();
    names.sort_by_key(|name| {
        (name.len(), name.ends_with(|c: char| c.is_ascii_digit()).then_some(*name))
    });
    let mut terms: Vec<Expr> = names.into_iter().map(Expr::name).collect();
    let is_parity = |it: &Expr| matches!(&it.kind, Kind::Binary(Operator::Remainder, _, by) if **by == 2.into());
    for part in condition.conjuncts() {
        if let Kind::Compare(_, a, b) = &part.kind
            && is_parity(a)
            && is_parity(b)
        {
            terms.extend([(**a).clone(), (**b).clone()]);
        }
    }
    distinct(terms)
}

/// An equation of four names as two gaps that are never negative: `b − a = d − c`.
fn gaps(literal: &Expr, known: &Facts) -> Option<Expr> {
    let Kind::Compare(kind @ (Comparison::Equal | Comparison::NotEqual), a, b) =
        &normal(literal).kind
    else {
        return None;
    };
    let Sum { mut terms, constant } = Sum::of(&((**a).clone() - &**b));
    terms.sort_by_key(|(term, _)| term.to_string());
    let with = |sign: i32| {
        terms
            .iter()
            .filter(move |it| it.1 == sign.into() && it.0.as_name().is_some())
            .map(|it| &it.0)
    };
    let (plus, minus): (Vec<_>, Vec<_>) = (with(1).collect(), with(-1).collect());
    let ([p, q], [x, y], 4, true) = (&plus[..], &minus[..], terms.len(), constant == 0.into())
    else {
        return None;
    };
    // From p + q = x + y.
    let ways = [[x, p, q, y], [p, x, y, q], [y, p, q, x], [p, y, x, q]];
    let is_natural = |[a, b, c, d]: &[&&Expr; 4]| {
        known.shows(&(**a).clone().at_least(**b).and((**c).clone().at_least(**d)))
    };
    let [a, b, c, d] = ways.into_iter().find(is_natural)?;
    Some(Expr::compare(*kind, (*a).clone() - *b, (*c).clone() - *d))
}
