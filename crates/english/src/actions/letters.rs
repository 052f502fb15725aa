//! Letters that stand for some number: `3k + 1`, `(k, k + 1)`, "an m by n board".

use grundy_expr::{Expr, Kind, Operator};

use super::{LETTER, chain, members, or};
use crate::Vocabulary;
use crate::formula::{constant, names_in, shape_of};

/// Marks positions that are given in the game's own names.
pub(super) const NAMED: &str = "⟦⟧";
/// The letter, while its formula is taken apart.
const UNKNOWN: &str = "unknown_letter";

/// Each note in `text`: its letter, and perhaps its value.
pub(super) fn notes(text: &str) -> Vec<(&str, Option<&str>)> {
    let insides = text.split('⟦').skip(1).filter_map(|rest| Some(rest.split_once('⟧')?.0));
    let notes = insides.map(|it| it.split_once('=').map_or((it, None), |(a, b)| (a, Some(b))));
    notes.filter(|note| !note.0.is_empty()).collect()
}

/// With the letters that it defines replaced by their values. `None` if one has two meanings.
pub(crate) fn closed(text: &str) -> Option<String> {
    let (notes, mut closed) = (notes(text), text.to_owned());
    for (letter, value) in notes.iter().filter_map(|(letter, value)| Some((letter, (*value)?))) {
        if notes.iter().filter(|other| other.0 == *letter).count() > 1 {
            return None;
        }
        closed = closed.replace(&format!("⟦{letter}={value}⟧"), &format!("⟦{letter}⟧"));
        closed = closed.replace(&format!("{LETTER}{letter}"), value);
    }
    Some(closed)
}

/// `expr` as a multiple of `base`, and the rest.
fn linear(expr: &Expr, base: &Expr) -> Option<(Expr, Expr)> {
    if expr == base {
        return Some((1.into(), 0.into()));
    }
    if !expr.mentions(UNKNOWN) {
        return Some((0.into(), expr.clone()));
    }
    let Kind::Binary(operator, a, b) = &expr.kind else { return None };
    let ((p, q), (r, s)) = (linear(a, base)?, linear(b, base)?);
    match operator {
        Operator::Add => Some((p + r, q + s)),
        Operator::Subtract => Some((p - r, q - s)),
        Operator::Multiply if !a.mentions(UNKNOWN) => Some((r * &**a, s * &**a)),
        Operator::Multiply if !b.mentions(UNKNOWN) => Some((p * &**b, q * &**b)),
        _ => None,
    }
}

/// Without its sums with 0, and its products with 0 and 1.
fn text_of(mut expr: Expr) -> String {
    expr.rewrite(&mut |node| {
        let Kind::Binary(operator, a, b) = &node.kind else { return };
        let is = |side: &Expr, number: i32| *side == number.into();
        *node = match (operator, constant(&node.to_string())) {
            (_, Some(number)) => number.into(),
            (Operator::Multiply, _) if is(a, 0) => 0.into(),
            (Operator::Multiply, _) if is(a, 1) => (**b).clone(),
            (Operator::Add, _) if is(a, 0) => (**b).clone(),
            (Operator::Add | Operator::Subtract, _) if is(b, 0) => (**a).clone(),
            _ => return,
        };
    });
    format!("({expr})")
}

/// Where `letter` starts, by the first of `ranges` that is its own. `None` if it has no start.
fn least(letter: &str, ranges: &str) -> Option<i64> {
    let all = members(ranges).into_iter();
    let mut all = all.filter_map(|range| range.trim_start_matches(LETTER).split_once('='));
    all.find(|it| it.0 == letter).map_or(Some(0), |it| it.1.parse().ok())
}

/// `ranges`, unless the one that is stated with `pattern` is of a letter that is not in it.
pub(super) fn ranges_of<'a>(pattern: &str, ranges: &'a str) -> Option<&'a str> {
    let stated = ranges.split_once('=').filter(|it| it.0.starts_with(LETTER));
    stated.is_none_or(|it| pattern.contains(it.0)).then_some(ranges)
}

/// That `number` is `pattern` for some value of its one letter, within `ranges`.
pub(super) fn form(number: &str, pattern: &str, ranges: &str, may_be_bare: bool) -> Option<String> {
    let letter = &pattern.split_once(LETTER)?.1[..1];
    let expr = shape_of(&pattern.replace(&format!("{LETTER}{letter}"), UNKNOWN))?;
    let (unknown, least) = (Expr::name(UNKNOWN), least(letter, ranges));
    let mut base = unknown.clone();
    expr.visit(&mut |node| {
        if matches!(node.kind, Kind::Binary(Operator::Power, ..)) && node.mentions(UNKNOWN) {
            base = node.clone();
        }
    });
    let (factor, rest) = linear(&expr, &base)?;
    let (factor, rest) = (text_of(factor), text_of(rest));
    let (by, added) = (constant(&factor), constant(&rest));
    let less = if added == Some(0) { number.to_owned() } else { format!("({number} - {rest})") };
    if let Kind::Binary(_, root, exponent) = &base.kind {
        let (test, first) = match (constant(&root.to_string()), u32::try_from(least.unwrap_or(0))) {
            (Some(root @ 2..), Ok(least)) if **exponent == unknown => {
                (format!("power_of({root}, {less})"), root.checked_pow(least)?)
            }
            (_, Ok(least)) if **root == unknown && **exponent == 2.into() => {
                (format!("square({less})"), i64::from(least).checked_pow(2)?)
            }
            _ => return None,
        };
        let from = if least > Some(0) { format!(" and {less} >= {first}") } else { String::new() };
        return (by == Some(1)).then(|| format!("({test}{from}⟦{letter}⟧)"));
    }
    let value = if by == Some(1) { less.clone() } else { format!("({less} / {factor})") };
    let mut tests = Vec::new();
    match (by, added) {
        (Some(..=0), _) => return None,
        (Some(1), Some(0)) if !may_be_bare => return None,
        (Some(by), Some(added)) => {
            let rest = added.rem_euclid(by);
            tests.push(if by == 1 { "true".into() } else { format!("{number} % {by} == {rest}") });
            if let Some(least) = least {
                let first = by.checked_mul(least)?.checked_add(added)?;
                tests.extend((first > rest).then(|| format!("{number} >= {first}")));
            }
        }
        _ => {
            tests.push(format!("{factor} divides {less}"));
            let bound = least.filter(|least| (*least, added) != (0, Some(0)));
            tests.extend(bound.map(|least| match least {
                0 => format!("{number} >= {rest}"),
                _ => format!("{less} >= {least} * {factor}"),
            }));
        }
    }
    Some(format!("({}⟦{letter}={value}⟧)", tests.join(" and ")))
}

/// That the position is `tuple`.
fn position(tuple: &str, ranges: &str, game: &Vocabulary) -> Option<String> {
    let (patterns, mut tests) = (members(tuple), Vec::<String>::new());
    let stays = |name: &str| {
        game.numbers.iter().zip(&patterns).all(|(own, pattern)| own != name || *pattern == name)
    };
    // In a game of (a, b), "(b, a)" gives the names new meanings.
    (patterns.len() == game.numbers.len() && names_in(tuple).into_iter().all(stays))
        .then_some(())?;
    for (name, pattern) in game.numbers.iter().zip(&patterns) {
        let (earlier, mut pattern) = (tests.concat(), (*pattern).to_owned());
        for (letter, value) in notes(&earlier) {
            let own = format!("{LETTER}{letter}");
            if pattern.contains(&own) {
                pattern = pattern.replace(&own, value?);
            }
        }
        tests.push(match pattern.contains(LETTER) {
            true => form(name, &pattern, ranges, true)?,
            false => format!("{name} == {pattern}"),
        });
    }
    let is_named = names_in(tuple).iter().any(|name| game.numbers.iter().any(|own| own == name));
    Some(chain("and", tests) + if is_named { NAMED } else { "" })
}

/// That the position is one of `tuples`.
pub(super) fn positions(tuples: &str, ranges: &str, game: &Vocabulary) -> Option<String> {
    let each = tuples.split('¶').map(|tuple| position(tuple, ranges, game));
    match &each.collect::<Option<Vec<_>>>()?[..] {
        [only] => Some(only.clone()),
        all => or(all.iter().map(String::as_str)),
    }
}

/// `number` in the game's names, if `tuple` has a letter of its own for each of them.
pub(super) fn in_names(tuple: &str, number: &str, game: &Vocabulary) -> Option<String> {
    let (letters, mut number) = (members(tuple), number.to_owned());
    (letters.len() == game.numbers.len()).then_some(())?;
    for (at, (letter, name)) in letters.iter().zip(&game.numbers).enumerate() {
        let is_letter = letter.strip_prefix(LETTER).is_some_and(|it| it.len() == 1);
        (letter == name || is_letter && !letters[..at].contains(letter)).then_some(())?;
        number = number.replace(letter, name);
    }
    Some(number)
}
