//! One sentence on how a theorem settles a position.

use grundy_core::text::list;
use grundy_core::{Outcome, Result};
use grundy_document::Document;
use grundy_expr::{Env, Expr, Kind};
use grundy_kernel::{Label, Solution};
use grundy_prove::Oracle;
use grundy_prove::algebra::distinct;
use num_bigint::BigInt;

use crate::notation::meanings;
use crate::words::{bare, math, say};

/// A longer formula is left for `grundy prove` to show.
const MAX_QUOTED_SIZE: usize = 30;

/// Why the position has its type or value, as plain text.
pub fn why(oracle: &Oracle, position: &[BigInt]) -> Result<String> {
    let (label, env) = (oracle.label(position)?, oracle.env(position));
    let is_short = oracle.theorem().solution().exprs().iter().all(|e| e.size() <= MAX_QUOTED_SIZE);
    let reason = match (oracle.theorem().solution(), oracle.integer(position)?) {
        (_, Some(value)) => format!(
            "a cake is worth a whole number of spare moves, Left's if it is positive; this \
                 one is worth {value}"
        ),
        (Solution::MisereNim, _) => format!(
            "misère Nim is lost when the xor of the piles is 0 and some pile has 2 or more, \
                 or when it is 1 and none has; here the xor is {}",
            position.iter().fold(BigInt::ZERO, |sum, pile| sum ^ pile)
        ),
        (Solution::Losing(losing), _) if is_short => {
            let verdict = if label.outcome() == Outcome::Previous { "so" } else { "not so" };
            match workings(losing, &env) {
                _ if *losing == true.into() => "every position is a P-position".to_owned(),
                _ if *losing == false.into() => "no position is a P-position".to_owned(),
                None => {
                    format!("a position is P exactly when {}, which is {verdict} here", say(losing))
                }
                Some(here) => {
                    format!("a position is P exactly when {}; here {here}", say(losing))
                }
            }
        }
        (Solution::Value(value), _) if is_short => {
            format!("the Grundy value is {}, which here is {label}", math(value))
        }
        (Solution::Table(table), _) => {
            let (entries, name) = match label {
                Label::Value(_) => ("values", "value"),
                Label::Type(_) => ("types", "type"),
            };
            format!(
                "from {} on the {entries} repeat with period {}, which gives the {name} {label}",
                table.preperiod, table.period
            )
        }
        _ => match label {
            Label::Value(value) => format!("the Grundy value is {value}"),
            Label::Type(outcome) => format!("the type is {outcome}"),
        },
    };
    let mut sentence = format!("By a theorem proved for every size, {reason}.");
    let quoted = oracle.theorem().solution().exprs().into_iter().filter(|_| is_short);
    let symbols = distinct(quoted.flat_map(meanings));
    if !symbols.is_empty() && !matches!(oracle.theorem().solution(), Solution::Wins { .. }) {
        sentence += &format!(" We write {}.", list(&symbols, "and"));
    }
    Ok(Document::default().paragraph(sentence).to_plain())
}

/// The values of the terms that `condition` compares, other than plain names.
fn workings(condition: &Expr, env: &Env) -> Option<String> {
    let mut terms = Vec::new();
    condition.visit(&mut |node| match &node.kind {
        Kind::Compare(_, a, b) => terms.extend([&**a, &**b]),
        Kind::In(member, _) => terms.push(member),
        _ => {}
    });
    terms.retain(|term| term.as_name().is_none() && !term.free_names().is_empty());
    let equation = |term: &Expr| Some(format!("${} = {}$", bare(term), term.evaluate(env).ok()?));
    let equations: Vec<String> = distinct(terms).into_iter().filter_map(equation).collect();
    (1..=3).contains(&equations.len()).then(|| list(&equations, "and"))
}
