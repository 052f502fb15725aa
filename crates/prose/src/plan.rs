//! The strategy in words: its cases, and whether it is a mirror.

use grundy_document::Document;
use grundy_expr::Expr;
use grundy_kernel::Theorem;
use grundy_kernel::consequences::{Case, Duty, Mirror, Plan, When};
use grundy_prove::strategy::Checker;
use grundy_rules::Rules;

use crate::words::{capitalised, math, order, say};

/// The theorem's cases for a duty, if it has any.
pub(crate) fn cases<'a>(theorem: &'a Theorem, duty: &Duty) -> Option<&'a [Case]> {
    theorem.plan(duty).map(|plan| &plan.cases[..])
}

/// An order, after the condition under which it is given.
pub(crate) fn with_condition(when: &When, cases: usize, order: &str) -> String {
    match when {
        When::If(test) => format!("if {}, {order}", say(test)),
        When::Otherwise(Some(known)) => format!("otherwise {}: {order}", say(known)),
        When::Otherwise(None) if cases > 1 => format!("otherwise, {order}"),
        When::Otherwise(None) | When::ItServes => order.to_owned(),
    }
}

/// Writes how to move from `start` ("an N-position") to `goal`.
pub(crate) fn write(
    document: &mut Document,
    checker: &Checker,
    cases: Option<&[Case]>,
    start: &str,
    goal: &str,
) {
    let rules = checker.rules;
    let order = |case: &Case| order(rules, &case.choice.line(rules).parts, &case.parts);
    match cases {
        None => {
            document.paragraph(format!(
                "From {start}, move to {goal}. No short list of cases was found for this move: \
                 test each move against the theorem."
            ));
            match rules.is_for_proof_only {
                true => document,
                false => document.tip("`grundy solve` does so for positions of any size."),
            }
        }
        Some([]) => document.paragraph(format!("There is never a move to make from {start}.")),
        Some([only]) => {
            document.paragraph(format!("From {start}, {}. This leaves {goal}.", order(only)))
        }
        Some(cases) if Plan::is_by_trial(cases) => document
            .paragraph(format!(
                "From {start}, one of these moves is legal and leaves {goal}, as the decision \
                 procedure checked. Test each against the theorem:"
            ))
            .cases(cases.iter().map(|case| capitalised(&order(case)) + ".")),
        Some(cases) => {
            let item = |case: &Case| {
                capitalised(&with_condition(&case.when, cases.len(), &order(case))) + "."
            };
            let first = if cases.len() > 2 { ", by the first case that applies" } else { "" };
            document
                .paragraph(format!("From {start}, move to {goal}{first}:"))
                .cases(cases.iter().map(item))
        }
    };
}

pub(crate) fn mirror(rules: &Rules, mirror: &Mirror) -> String {
    let [a, b] = [0, 1].map(|index| Expr::name(&rules.position[index]));
    let image = mirror.term.substitute_all(&rules.position, &[b.clone(), a.clone()]);
    let (a, b) = (math(&a), math(&b));
    if mirror.is_copying {
        format!(
            "This is a mirror strategy: once {a} and {b} are equal, whatever your opponent does \
             to one of them, do to the other."
        )
    } else {
        format!(
            "This is a mirror strategy: the rules treat {a} and {b} alike, and each of your moves \
             restores the symmetry {}.",
            math(&mirror.term.clone().equals(image))
        )
    }
}
