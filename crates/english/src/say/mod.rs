//! Formulas in plain words, which the grammar reads back.

mod piles;

use grundy_core::text::list;
use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};

use crate::{Layout, Vocabulary};

pub(crate) fn value(value: &Expr, game: &Vocabulary) -> String {
    format!("the Grundy value is {}", by_cases(value, game))
}

fn by_cases(value: &Expr, game: &Vocabulary) -> String {
    let Kind::If(test, a, b) = &value.kind else { return number(value, game) };
    let otherwise = if matches!(b.kind, Kind::If(..)) { "" } else { " otherwise" };
    format!("{} if {}, and {}{otherwise}", number(a, game), clause(test, game), by_cases(b, game))
}

/// The words for a name that is not the writer's own.
fn noun(expr: &Expr, game: &Vocabulary) -> Option<String> {
    let old = |expr: &Expr| expr.as_name()?.strip_prefix(&game.old_prefix()).map(str::to_owned);
    match &expr.kind {
        Kind::Binary(Operator::Subtract, a, b)
            if old(a).is_some() && old(a).as_deref() == b.as_name() =>
        {
            Some(if game.pile().is_some() {
                "the number taken".into()
            } else {
                format!("the number taken from {b}")
            })
        }
        Kind::Binary(Operator::Add, log, one)
            if let Kind::Call(Function::Log, of) = &log.kind
                && (&of[0], &**one) == (&2.into(), &1.into()) =>
        {
            Some(format!("the number of binary digits of {}", of[1].as_name()?))
        }
        _ => piles::noun(expr, game),
    }
}

pub(crate) fn number(expr: &Expr, game: &Vocabulary) -> String {
    let mut shown = expr.clone();
    shown.rewrite(&mut |node| {
        if let Some(words) = noun(node, game) {
            *node = Expr::name(words);
        }
    });
    shown.rewrite(&mut |node| {
        if let Some(name) = node.as_name().and_then(|name| name.strip_prefix(&game.old_prefix())) {
            *node = Expr::name(format!("the old {name}"));
        }
        if matches!(node.kind, Kind::Call(Function::Log, _)) {
            *node = Expr::name(node.to_string());
        }
        // Books disagree on what `n − n mod 3` means.
        let is_inside = matches!(node.kind, Kind::Binary(..));
        for child in node.children_mut() {
            if is_inside && matches!(child.kind, Kind::Binary(Operator::Remainder, ..)) {
                *child = Expr::name(format!("({})", child.pretty()));
            }
        }
    });
    match &shown.kind {
        Kind::Binary(Operator::Xor, ..) => {
            let (mut all, mut rest) = (Vec::new(), &shown);
            while let Kind::Binary(Operator::Xor, earlier, last) = &rest.kind {
                all.insert(0, &**last);
                rest = earlier;
            }
            all.insert(0, rest);
            let names: Option<Vec<&str>> = all.into_iter().map(Expr::as_name).collect();
            names.map_or_else(
                || shown.pretty(),
                |names| format!("the nim-sum of {}", list(&names, "and")),
            )
        }
        Kind::If(..) => format!("({expr})"),
        _ => shown.pretty(),
    }
}

/// A number that stands alone, and not in a clause.
pub fn quantity(expr: &Expr, game: &Vocabulary) -> String {
    match &expr.kind {
        Kind::Binary(Operator::Remainder, of, by) => {
            format!("the remainder when {} is divided by {}", number(of, game), number(by, game))
        }
        _ => number(expr, game),
    }
}

pub fn clause(condition: &Expr, game: &Vocabulary) -> String {
    let joined = |items: &[Expr], word: &str| {
        let is_compound =
            |item: &Expr| matches!(item.kind, Kind::And(_) | Kind::Or(_) | Kind::If(..));
        let each = items.iter().map(|item| match is_compound(item) {
            true => format!("({})", clause(item, game)),
            false => clause(item, game),
        });
        each.collect::<Vec<_>>().join(word)
    };
    match &condition.kind {
        Kind::And(items) if !items.is_empty() => joined(items, " and "),
        Kind::Or(items) if !items.is_empty() => joined(items, " or "),
        Kind::Not(inner) => simple(inner, false, game)
            .unwrap_or_else(|| format!("it is not true that ({})", clause(inner, game))),
        _ => simple(condition, true, game).unwrap_or_else(|| condition.to_string()),
    }
}

/// A condition with one verb, or its negation.
fn simple(condition: &Expr, holds: bool, game: &Vocabulary) -> Option<String> {
    let say = |expr: &Expr| match (expr.as_name(), &game.layout) {
        (Some("cols"), Layout::Word) => "the length".to_owned(),
        (Some("rows"), Layout::Board { rows_first: Some(true) }) => "the number of rows".to_owned(),
        (Some("cols"), Layout::Board { rows_first: Some(true) }) => {
            "the number of columns".to_owned()
        }
        _ => number(expr, game),
    };
    let multiple = |by: &Expr| match by.kind {
        Kind::Binary(..) => format!("a multiple of ({})", say(by)),
        _ => format!("a multiple of {}", say(by)),
    };
    let is = |subject: &Expr, what: &str, holds: bool| {
        Some(format!("{} is {}{what}", say(subject), if holds { "" } else { "not " }))
    };
    let among = |subject: &Expr, choices: &[Expr], holds: bool| {
        let said = list(&choices.iter().map(say).collect::<Vec<_>>(), "or");
        match &subject.kind {
            _ if choices.is_empty() => None,
            Kind::Binary(Operator::Remainder, number, by) if choices == [0.into()] => {
                is(number, &multiple(by), holds)
            }
            Kind::Binary(Operator::Remainder, number, by)
                if choices.iter().all(|it| it.as_number().is_some()) =>
            {
                let leaves = if holds { "leaves" } else { "does not leave" };
                Some(format!(
                    "{} {leaves} remainder {said} when divided by {}",
                    say(number),
                    say(by)
                ))
            }
            _ if subject.as_name().is_some()
                && choices.len() == 1
                && choices[0].as_number().is_none() =>
            {
                is(subject, &format!("equal to {said}"), holds)
            }
            _ => is(subject, &said, holds),
        }
    };
    match &condition.kind {
        Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), a, b) => {
            let holds = holds == (*comparison == Comparison::Equal);
            match (&a.kind, &b.kind) {
                (Kind::Name(least), Kind::Name(most))
                    if let Some(words) = piles::alike(least, most, holds, game) =>
                {
                    Some(words)
                }
                (Kind::Name(name), Kind::Name(old))
                    if holds && *old == game.old_prefix() + name =>
                {
                    Some(format!("{name} stays the same"))
                }
                (
                    Kind::Binary(Operator::Remainder, a, by),
                    Kind::Binary(Operator::Remainder, b, same),
                ) if by == same && a.as_name().and(b.as_name()).is_some() => {
                    let which = if holds { "the same remainder" } else { "different remainders" };
                    Some(format!(
                        "{} and {} leave {which} when divided by {}",
                        say(a),
                        say(b),
                        say(by)
                    ))
                }
                _ => among(a, std::slice::from_ref(b), holds),
            }
        }
        Kind::Compare(comparison, a, b) => {
            let order = match if holds { *comparison } else { comparison.negated() } {
                Comparison::Less => "less than",
                Comparison::LessOrEqual => "at most",
                Comparison::Greater => "more than",
                _ => "at least",
            };
            is(a, &format!("{order} {}", say(b)), true)
        }
        Kind::In(member, range) => match &**range {
            Range::Set(choices) => among(member, choices, holds),
            range => is(member, &format!("in {range}"), holds),
        },
        Kind::Divides(by, number) => is(number, &multiple(by), holds),
        Kind::Congruent(a, b, by) => {
            is(a, &format!("congruent to {} modulo {}", say(b), say(by)), holds)
        }
        Kind::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Even | Function::Odd | Function::Prime, [only]) => {
                is(only, function.name(), holds)
            }
            (Function::Square, [only]) => is(only, "a perfect square", holds),
            (Function::Fibonacci, [only]) => is(only, "a Fibonacci number", holds),
            (
                Function::PowerOf,
                [
                    base,
                    Expr {
                        kind: Kind::Binary(sign @ (Operator::Add | Operator::Subtract), of, by),
                        ..
                    },
                ],
            ) if by.as_number().is_some() => {
                let way = if *sign == Operator::Add { "less" } else { "more" };
                is(of, &format!("{by} {way} than a power of {}", say(base)), holds)
            }
            (Function::PowerOf, [base, power]) => {
                is(power, &format!("a power of {}", say(base)), holds)
            }
            _ => None,
        },
        Kind::Name(text) => piles::quantified(text, holds, game),
        _ => None,
    }
}
