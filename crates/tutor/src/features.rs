//! What a claim and its cases tell positions apart by.

use std::cmp::Ordering;

use grundy_expr::{Env, Expr, Kind, Operator};
use grundy_kernel::conditions::position;
use grundy_prove::algebra::distinct;
use grundy_prove::facts::as_comparisons;
use grundy_rules::Rules;

const MOST_ATOMS: usize = 24;

/// Every remainder that `condition` speaks of, however it is worded.
pub(crate) fn remainders(condition: &Expr) -> Vec<Expr> {
    let mut found = Vec::new();
    as_comparisons(condition).visit(&mut |node| {
        if matches!(node.kind, Kind::Binary(Operator::Remainder, ..)) {
            found.push(node.clone());
        }
    });
    distinct(found)
}

/// Short conditions that hold in `env`, in the terms that `subjects` use, the plainest first.
pub(crate) fn true_at(rules: &Rules, subjects: &[&Expr], env: &Env) -> Vec<Expr> {
    let has_its_value = |term: Expr| Some(term.clone().equals(term.evaluate(env).ok()?));
    let in_order = |(a, b): (Expr, Expr)| {
        Some(match a.evaluate(env).ok()?.cmp(&b.evaluate(env).ok()?) {
            Ordering::Less => a.less_than(b),
            Ordering::Equal => a.equals(b),
            Ordering::Greater => a.greater_than(b),
        })
    };
    let mut sides = Vec::new();
    for subject in subjects {
        as_comparisons(subject).visit(&mut |node| {
            // A remainder is better told by its own value.
            if let Kind::Compare(_, a, b) = &node.kind
                && !(matches!(a.kind, Kind::Binary(Operator::Remainder, ..))
                    && b.as_number().is_some())
            {
                sides.push(((**a).clone(), (**b).clone()));
            }
        });
    }
    let remainders = subjects.iter().flat_map(|subject| remainders(subject));
    let atoms = remainders.filter_map(has_its_value).chain(sides.into_iter().filter_map(in_order));
    let mut atoms = distinct(atoms.chain(position(rules).into_iter().filter_map(has_its_value)));
    atoms.truncate(MOST_ATOMS);
    atoms
}
