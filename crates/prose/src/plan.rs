//! The strategy in words: its cases, and whether it is a mirror.

use grundy_document::Document;
use grundy_expr::Expr;
use grundy_kernel::Theorem;
use grundy_kernel::consequences::{Case, Duty, Mirror, Plan, When};
use grundy_prove::algebra::simplify;
use grundy_prove::strategy::fresh_name;
use grundy_rules::Rules;

use crate::moves::order;
use crate::notation::wanted_value;
use crate::steps::Task;
use crate::words::{capitalised, math};
use crate::writing::{Argument, Writer, Writing};

/// The theorem's cases for a duty, if it has any.
pub(crate) fn cases<'a>(theorem: &'a Theorem, duty: &Duty) -> Option<&'a [Case]> {
    theorem.plan(duty).map(|plan| &plan.cases[..])
}

/// The same case, with the name that the text has for the value that it is to reach.
pub(crate) fn as_named(rules: &Rules, case: &Case) -> Case {
    let (old, new) = ([fresh_name(rules, "v")], [Expr::name(wanted_value(rules))]);
    let mut case = case.clone();
    let test = match &mut case.when {
        When::If(test) => Some(test),
        When::Otherwise(known) => known.as_mut(),
        When::ItServes => None,
    };
    for expr in case.parts.iter_mut().flatten().chain(&mut case.choice.values).chain(test) {
        *expr = expr.substitute_all(&old, &new);
    }
    case
}

/// When a case is used.
pub(crate) struct Condition {
    /// What then holds, put plainly.
    pub test: Option<Expr>,
    /// What comes before its order: "if `a > b`, ".
    pub words: String,
}

/// The condition of each case, at a position where `from` holds.
pub(crate) fn conditions(writer: &Writer, from: &Expr, cases: &[Case]) -> Vec<Condition> {
    let mut known = vec![from.clone()];
    let condition = |case: &Case| {
        let test = match &case.when {
            When::If(test) | When::Otherwise(Some(test)) => {
                Some(writer.plain(&simplify(test), &known))
            }
            When::Otherwise(None) | When::ItServes => None,
        };
        let words = match (&case.when, test.as_ref().map(|test| writer.notation.say(test))) {
            (When::If(_), Some(test)) => format!("if {test}, "),
            (_, Some(known)) => format!("otherwise {known}: "),
            (When::Otherwise(_), None) if cases.len() > 1 => "otherwise, ".to_owned(),
            (_, None) => String::new(),
        };
        known.extend(test.as_ref().map(Expr::negated));
        Condition { test, words }
    };
    cases.iter().map(condition).collect()
}

/// As [`write`], but where the proof has cases of its own, it points to those.
pub(crate) fn write_for(
    writing: &mut Writing,
    writer: &Writer,
    (task, argument): (&Task, Option<&Argument>),
    start: &str,
    goal: &str,
) {
    let document = &mut writing.strategy;
    if argument.is_some_and(|it| it.has_own_moves || task.cases.is_none_or(Plan::is_by_trial)) {
        document.paragraph(format!(
            "From {start}, make the move that the proof gives for its case. This leaves {goal}."
        ));
        writing.points_to_proof = true;
    } else {
        write(document, writer, (&task.from, task.cases), start, goal);
    }
}

/// Writes how to move from `start` ("an N-position"), where `from` holds, to `goal`.
pub(crate) fn write(
    document: &mut Document,
    writer: &Writer,
    (from, cases): (&Expr, Option<&[Case]>),
    start: &str,
    goal: &str,
) {
    let rules = writer.checker.rules;
    let order =
        |case: &Case| order(rules, &case.choice.line(rules).parts, &case.parts, writer.notation);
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
        Some([only, rest @ ..]) if rest.iter().all(|case| order(case) == order(only)) => {
            document.paragraph(format!("From {start}, {}. This leaves {goal}.", order(only)))
        }
        Some(cases) if Plan::is_by_trial(cases) => document
            .paragraph(format!(
                "From {start}, one of these moves is legal and leaves {goal}. Test each against the theorem:"
            ))
            .cases(cases.iter().map(|case| capitalised(&order(case)) + ".")),
        Some(cases) => {
            let item = |(case, when): (&Case, Condition)| capitalised(&(when.words + &order(case))) + ".";
            let first = if cases.len() > 2 { ", by the first case that applies" } else { "" };
            document
                .paragraph(format!("From {start}, move to {goal}{first}:"))
                .cases(cases.iter().zip(conditions(writer, from, cases)).map(item))
        }
    };
}

pub(crate) fn mirror(writer: &Writer, mirror: &Mirror) -> String {
    let rules = writer.checker.rules;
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
            writer.notation.math(&mirror.term.clone().equals(image))
        )
    }
}
