//! Words for formulas about all the piles. One about a list is known by its text.

use grundy_expr::term::Op;
use grundy_expr::{Expr, Function, Kind, Operator, Parser};

use super::clause;
use crate::formula::{names_in, shape, tidied};
use crate::{Layout, Vocabulary};

/// The function, the member's name and the formula of `f(FORMULA for x in piles)`.
fn over_list(text: &str, game: &Vocabulary) -> Option<(String, String, Expr)> {
    let term = Parser::new(text).last(Parser::expression).ok()?;
    let (Op::Call(function, _), [each]) = (&term.op, &term.parts[..]) else { return None };
    let (Op::Each(names), [list, filter, formula]) = (&each.op, &each.parts[..]) else {
        return None;
    };
    let is_plain =
        game.layout == Layout::List(list.to_string()) && matches!(filter.op, Op::Bool(true));
    is_plain.then(|| {
        (function.to_string(), names[0].to_string(), tidied(shape(formula, text, &str::to_owned)))
    })
}

/// What `test` says of `name`: "is even".
fn said_of(name: &str, test: &Expr, game: &Vocabulary) -> Option<String> {
    let rest = clause(test, game).strip_prefix(&format!("{name} "))?.to_owned();
    (rest.starts_with(char::is_alphabetic)
        && !rest.starts_with("mod ")
        && !names_in(&rest).contains(&name))
    .then_some(rest)
}

fn number_that(rest: &str) -> Option<String> {
    let verbs = [("is ", "are "), ("leaves ", "leave "), ("does ", "do ")];
    verbs.iter().find_map(|(one, many)| {
        Some(format!("the number of piles that {many}{}", rest.strip_prefix(one)?))
    })
}

/// What `sum` counts, if it adds 1 for each of `piles` of which one thing is true.
fn counted(mut sum: &Expr, piles: &[String], game: &Vocabulary) -> Option<String> {
    let mut said = Vec::new();
    for (at, pile) in piles.iter().enumerate().rev() {
        let mut term = sum;
        if at > 0 {
            let Kind::Binary(Operator::Add, earlier, last) = &sum.kind else { return None };
            (sum, term) = (earlier, last);
        }
        let Kind::If(test, yes, no) = &term.kind else { return None };
        said.push(said_of(pile, test, game).filter(|_| **yes == 1.into() && **no == 0.into())?);
    }
    said.dedup();
    said.pop().filter(|_| said.is_empty())
}

pub(super) fn noun(expr: &Expr, game: &Vocabulary) -> Option<String> {
    let words = match (&expr.kind, &game.layout) {
        (Kind::Name(_) | Kind::Call(..), Layout::List(list)) => {
            let text = expr.to_string();
            if let Some((function, name, test)) = over_list(&text, game) {
                return number_that(&said_of(&name, &test, game).filter(|_| function == "count")?);
            }
            match text.strip_suffix(&format!("({list})"))? {
                "xor" => "the nim-sum of the piles",
                "sum" => "the sum of the piles",
                "len" => "the number of piles",
                "max" => "the largest pile",
                "min" => "the smallest pile",
                _ => return None,
            }
        }
        (Kind::Binary(Operator::Add, ..), Layout::Piles(piles)) if piles.len() > 1 => {
            return number_that(&counted(expr, piles, game)?);
        }
        (Kind::Call(function @ (Function::Max | Function::Min), all), layout) => {
            let own = if let Layout::Piles(piles) = layout { piles } else { &game.numbers };
            all.iter()
                .map(Expr::as_name)
                .eq(own.iter().map(|it| Some(it.as_str())))
                .then_some(())?;
            match (layout, own.len(), *function == Function::Max) {
                (_, ..2, _) => return None,
                (Layout::Board { .. }, _, true) => "the longer side",
                (Layout::Board { .. }, _, false) => "the shorter side",
                (_, 2, true) => "the larger pile",
                (_, 2, false) => "the smaller pile",
                (.., true) => "the largest pile",
                (.., false) => "the smallest pile",
            }
        }
        _ => return None,
    };
    Some(words.to_owned())
}

/// `all(even(x) for x in piles)` as "each pile is even".
pub(super) fn quantified(text: &str, holds: bool, game: &Vocabulary) -> Option<String> {
    let (function, name, test) = over_list(text, game)?;
    let subject = match (function.as_str(), holds) {
        ("all", true) | ("any", false) => "each pile",
        ("any", true) | ("all", false) => "at least one pile",
        _ => return None,
    };
    let test = if holds { test } else { tidied(!test) };
    Some(format!("{subject} {}", said_of(&name, &test, game)?))
}

/// That the `least` and the `most` of the piles, or of their remainders, are equal.
pub(super) fn alike(least: &str, most: &str, holds: bool, game: &Vocabulary) -> Option<String> {
    (least.strip_prefix("min(")? == most.strip_prefix("max(")?).then_some(())?;
    let (_, name, formula) = over_list(least, game)?;
    match &formula.kind {
        Kind::Name(own) if *own == name => {
            Some(format!("the piles are {}all equal", if holds { "" } else { "not " }))
        }
        Kind::Binary(Operator::Remainder, of, by)
            if of.as_name() == Some(&name) && !by.mentions(&name) =>
        {
            let all = if holds { "all" } else { "do not all" };
            Some(format!(
                "the piles {all} leave the same remainder when divided by {}",
                by.pretty()
            ))
        }
        _ => None,
    }
}
