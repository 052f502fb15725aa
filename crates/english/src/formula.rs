//! Formulas as the text that a meaning is, and as the tree that is printed and put in words.

use grundy_core::{Error, Result};
use grundy_expr::term::{Op, Term, Type};
use grundy_expr::{Comparison, Env, Expr, Function, Kind, Operator, Parser, Range, Scope};

use crate::Vocabulary;
use crate::actions::{LETTER, closed};

/// The words of `text`, and what is between them. A letter that is no name is not a word.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == LETTER || c == '⟦';
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let piece;
        (piece, rest) =
            rest.split_at(rest.find(|c| in_word(c) != in_word(first)).unwrap_or(rest.len()));
        Some((piece, first.is_alphabetic() || first == '_'))
    })
}

pub(crate) fn names_in(text: &str) -> Vec<&str> {
    pieces(text).filter(|piece| piece.1).map(|piece| piece.0).collect()
}

pub(crate) fn with_names(text: &str, new: &dyn Fn(&str) -> Option<String>) -> String {
    let each = |(piece, is_word): (&str, bool)| {
        is_word.then(|| new(piece)).flatten().unwrap_or_else(|| piece.to_owned())
    };
    pieces(text).map(each).collect()
}

/// The value of a formula with no names, if it is of a modest size.
pub(crate) fn constant(text: &str) -> Option<i64> {
    let is_modest = text.len() < 60 && !text.contains('^') && !text.contains("**");
    (is_modest && text.is_ascii() && names_in(text).is_empty()).then_some(())?;
    let value = Expr::parse_number(text, &Scope::default()).ok()?.evaluate(&Env::new()).ok()?;
    i64::try_from(value).ok().filter(|value| value.unsigned_abs() < 1 << 48)
}

pub(crate) fn is_plain_sum(text: &str) -> bool {
    constant(text).is_some() && text.contains(['+', '-'])
}

pub(crate) fn shape_of(text: &str) -> Option<Expr> {
    let term = Parser::new(text).last(Parser::expression).ok()?;
    Some(shape(&term, text, &|name| name.to_owned()))
}

/// An unchecked term as an [`Expr`], with the text of a list or a pattern in place of a name.
pub(crate) fn shape(term: &Term, source: &str, spelling: &dyn Fn(&str) -> String) -> Expr {
    let all =
        |terms: &[Term]| terms.iter().map(|it| shape(it, source, spelling)).collect::<Vec<_>>();
    let part = |at: usize| shape(&term.parts[at], source, spelling);
    let text = |term: &Term| match term.to_string() {
        cut if cut.contains('…') => source[term.span.start..term.span.end].to_owned(),
        printed => printed,
    };
    match &term.op {
        Op::Name(name) => Expr::name(spelling(name)),
        Op::Number(number) => number.clone().into(),
        Op::Bool(truth) => (*truth).into(),
        Op::Negate => -part(0),
        Op::Binary(operator) => Expr::binary(*operator, part(0), part(1)),
        Op::If => Expr::if_else(part(0), part(1), part(2)),
        Op::Compare(comparison) => Expr::compare(*comparison, part(0), part(1)),
        Op::Divides => part(0).divides(part(1)),
        Op::Congruent => part(0).congruent(part(1), part(2)),
        Op::Not => !part(0),
        Op::And => Kind::And(all(&term.parts)).into(),
        Op::Or => Kind::Or(all(&term.parts)).into(),
        Op::In => part(0).within(match &term.parts[1] {
            Term { op: Op::Set, parts, .. }
                if parts.iter().all(|it| !matches!(it.op, Op::Spread)) =>
            {
                Range::Set(all(parts))
            }
            range => Range::named(text(range)),
        }),
        Op::Call(name, _)
            if let Some(function) = Function::ALL.into_iter().find(|it| it.name() == name)
                && term.parts.iter().all(|it| !matches!(it.op, Op::Each(_) | Op::Interval)) =>
        {
            Expr::call(function, all(&term.parts))
        }
        _ => Expr::name(text(term)),
    }
}

/// A finished meaning, as the shortest formula that says it in the same way.
pub(crate) fn finished(meaning: &str, wanted: Type, game: &Vocabulary) -> Result<Expr> {
    let twice = || {
        Error::bad_input("one letter stands for two things here")
            .with_help("give each its own letter, or say it with remainders")
    };
    let mut text = closed(meaning).ok_or_else(twice)?;
    while let Some((start, end)) = text.find('⟦').zip(text.find('⟧')).filter(|it| it.0 < it.1) {
        text.replace_range(start..end + '⟧'.len_utf8(), "");
    }
    if let Some((_, rest)) = text.split_once(LETTER) {
        let names: Vec<_> = game.scope.numbers.iter().map(|name| format!("`{name}`")).collect();
        let help = match names.is_empty() {
            true => "say what it stands for in words".to_owned(),
            false => format!("this game has {}", grundy_core::text::list(&names, "and")),
        };
        return Err(Error::bad_input(format!("unknown name `{}`", &rest[..1])).with_help(help));
    }
    let mut parser = Parser::new(&text);
    parser.definitions = &game.scope.definitions;
    let term = parser.last(Parser::expression)?;
    (game.check)(term.clone(), wanted)?;
    Ok(tidied(shape(&term, &text, &|name| game.name(name).unwrap_or(name).to_owned())))
}

pub(crate) fn tidied(mut expr: Expr) -> Expr {
    expr.rewrite(&mut |node| {
        if let Some(better) = better(node) {
            *node = better;
        }
    });
    expr
}

fn better(expr: &Expr) -> Option<Expr> {
    let number = |expr: &Expr| expr.as_number().and_then(|number| i64::try_from(number).ok());
    Some(match &expr.kind {
        Kind::Not(inner) => inner.negated(),
        Kind::And(items) if items.contains(&false.into()) => false.into(),
        Kind::Or(items) if items.contains(&true.into()) => true.into(),
        Kind::And(items) => Expr::all(items.iter().cloned()),
        Kind::Or(items) => gathered(Expr::any(items.iter().cloned())),
        Kind::Compare(Comparison::Equal, a, b) if a == b && a.as_name().is_some() => true.into(),
        // The decision procedure has remainders, but no gcd.
        Kind::Compare(Comparison::Equal, gcd, one)
            if let (Kind::Call(Function::Gcd, both), Some(1)) = (&gcd.kind, number(one))
                && let [own, other] = &both[..]
                && let Some(other @ 2..=1000) = number(other) =>
        {
            let is_prime = |by: &i64| (2..*by).all(|factor| by % factor != 0);
            let factors = (2..=other).filter(|by| other % by == 0).filter(is_prime);
            Expr::all(factors.map(|by| (own.clone() % by).equals(0).negated()))
        }
        Kind::Binary(Operator::Subtract, a, b) if let Some(below @ -1000..0) = number(b) => {
            (**a).clone() + -below
        }
        Kind::Binary(Operator::Multiply, a, b) => number(a)?.checked_mul(number(b)?)?.into(),
        // A remainder by a parameter is decided only of a linear term.
        Kind::Divides(by, multiple)
            if let (None, Kind::Call(Function::Abs, inside)) = (number(by), &multiple.kind) =>
        {
            tidied((**by).clone().divides(inside.first()?))
        }
        Kind::Divides(by, multiple) => match (number(by), &by.kind, &multiple.kind) {
            (
                Some(by @ 1..),
                _,
                Kind::Binary(sign @ (Operator::Add | Operator::Subtract), rest, shift),
            ) if let Some(shift) = number(shift) => {
                let left = shift.rem_euclid(by);
                let left = if *sign == Operator::Add { (by - left) % by } else { left };
                ((**rest).clone() % by).equals(left)
            }
            (Some(1..), ..) => ((**multiple).clone() % &**by).equals(0),
            (_, Kind::Binary(Operator::Add, name, more), _)
                if name.as_name().is_some() && number(more) > Some(0) =>
            {
                ((**multiple).clone() % &**by).equals(0)
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// `n == 1 or n == 2` as `n in {1, 2}`.
fn gathered(any: Expr) -> Expr {
    let Kind::Or(items) = &any.kind else { return any };
    let choices = |item: &Expr| match &item.kind {
        Kind::Compare(Comparison::Equal, a, b) if b.as_number().is_some() => {
            Some(((**a).clone(), vec![(**b).clone()]))
        }
        Kind::In(a, range) if let Range::Set(all) = &**range => Some(((**a).clone(), all.clone())),
        _ => None,
    };
    let mut kept: Vec<Expr> = Vec::new();
    for item in items {
        match kept.last().and_then(choices).zip(choices(item)) {
            Some(((a, early), (b, late))) if a == b => {
                kept.pop();
                kept.push(a.within(Range::Set([early, late].concat())));
            }
            _ => kept.push(item.clone()),
        }
    }
    Expr::any(kept)
}
