//! Any number of piles, where the theorem of Sprague and Grundy does not settle them: by
//! partizan values, or else as one list, which the prover of lists takes up.

use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, ErrorKind, Result};
use grundy_expr::{Expr, Value};
use grundy_prose::{Report, Status};
use grundy_prove::{DEFAULT_TIME_LIMIT, PILES};
use grundy_rulebook::Rulebook;
use grundy_rulebook::parameters::call_text;
use grundy_rules::Rules;

use super::rulebook;
use crate::family::Twist;
use crate::subject::Subject;
use crate::{Engine, Request};

const TIME_FOR_VALUES: Duration = Duration::from_secs(2);
/// There is an answer already, which must not wait long.
const TIME_FOR_BETTER: Duration = Duration::from_secs(5);

/// The verdict on any number of piles of partizan `rules`.
pub(super) fn partizan(
    engine: &mut Engine,
    rules: &Rules,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    if let Some(report) = by_values(rules, request, budget)? {
        return Ok(report);
    }
    report(engine, rules, request, budget)
}

/// `unsettled` is the verdict on any number of piles of impartial `rules`. Only a theorem takes
/// its place.
pub(super) fn or_better(
    unsettled: Report,
    engine: &mut Engine,
    rules: &Rules,
    request: &Request,
    budget: &Budget,
) -> Report {
    let is_open = matches!(unsettled.status(), Status::Conjectured | Status::Unknown);
    let is_of_types = rules.misere || request.claim.is_some();
    if !is_open || !is_of_types || request.strategy.is_some() || request.condition.is_some() {
        return unsettled;
    }
    let better = report(engine, rules, request, &budget.clone().with_time(TIME_FOR_BETTER)).ok();
    better.filter(|it| it.status() == Status::Proved).unwrap_or(unsettled)
}

/// A given claim must be one of the theorem's own.
fn by_values(rules: &Rules, request: &Request, budget: &Budget) -> Result<Option<Report>> {
    let has_set = rules.parameters.iter().any(|it| it.is_set);
    if rules.misere || has_set || request.strategy.is_some() || request.condition.is_some() {
        return Ok(None);
    }
    let time = TIME_FOR_VALUES.min(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT) / 4);
    let slice = &budget.clone().with_time(time);
    let theorem = match slice.watch(|| grundy_prove::pile_values::find(rules, slice)) {
        Err(limit) if limit.is_limit() && limit.kind() != ErrorKind::Cancelled => None,
        found => found?,
    };
    let report = theorem.map(|theorem| Report::of_pile_values(&theorem, budget));
    Ok(report.filter(|report| is_among(request, report)))
}

/// Whether each claim of the request, if it has any, is one of the report's own.
pub(super) fn is_among(request: &Request, report: &Report) -> bool {
    let tight = |text: &str| text.split_whitespace().collect::<String>();
    let mut given = request.claim.iter().flat_map(|text| text.split(';'));
    given.all(|it| report.claims().iter().any(|own| tight(own) == tight(it)))
}

fn report(
    engine: &mut Engine,
    rules: &Rules,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    let text = rule_file(rules);
    let Some(book) = with_definitions(&text, rules, request) else {
        return Ok(Report::unknown(&format!(
            "No theorem was found for any number of piles of `{}`: its rules could not be restated \
             for a list called `{PILES}`.",
            rules.title()
        )));
    };
    let settings = rules.bound.iter().filter(|it| matches!(it.1, Value::Number(_))).cloned();
    let restated = (Arc::new(book.clone()), settings.collect());
    let subject = Subject {
        name: rules.name.clone(),
        arguments: Vec::new(),
        family: crate::games::of_rulebook(book)?,
        rules: None,
        book: Some(restated.clone()),
        twist: Twist { is_negated: false, is_made_impartial: false, misere: rules.misere },
    };
    let request = &Request { piles: None, ..request.clone() };
    let mut report =
        rulebook::report(engine, (&subject, &restated), request, Duration::ZERO, budget)?;
    let lines = text.lines().skip(1).map(|line| format!("`{line}`"));
    report
        .statement
        .paragraph(format!(
            "Here the piles of `{}` are taken as one list, with these rules:",
            rules.title()
        ))
        .display(lines);
    Ok(report)
}

/// The `let` lines come last, where they serve claims and hide nothing from the moves. From the
/// first that is about a single pile they are left out, and then no claim may use their names.
fn with_definitions(text: &str, rules: &Rules, request: &Request) -> Option<Rulebook> {
    let mut book = Rulebook::parse(text, None).ok()?;
    for own in &rules.definitions {
        let arguments: String =
            own.arguments.iter().map(|it| format!("({})", it.join(", "))).collect();
        let longer = format!("{}\nlet {}{arguments} = {}", book.text, own.name, own.body.in_full());
        let Ok(longer) = Rulebook::parse(&longer, None) else { break };
        book = longer;
    }
    let left_out = &rules.definitions[book.definitions.len()..];
    let typed = request.claim.iter().chain(&request.condition);
    let mut words = typed.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let is_lost =
        |word: &str| left_out.iter().any(|it| it.name.to_lowercase() == word.to_lowercase());
    (!words.any(is_lost)).then_some(book)
}

/// The same game on a list of piles. A move is made in any one of them.
fn rule_file(rules: &Rules) -> String {
    let numbers = rules.bound.iter().filter(|it| matches!(it.1, Value::Number(_))).map(|it| &it.0);
    let parameters = rules.parameters.iter().map(|it| &it.name).chain(numbers);
    let n = &rules.position[0];
    let mut lines = vec![
        format!("game {}", call_text(&rules.name, parameters.cloned())),
        format!("position {{{PILES}}}"),
    ];
    lines.extend(rules.domain.iter().flat_map(Expr::conjuncts).map(
        |demand| match demand.mentions(n) {
            true => format!("where all(({demand}) for {n} in {PILES})"),
            false => format!("where {demand}"),
        },
    ));
    for line in &rules.moves {
        let mut line = line.clone();
        let demands = rules.ends_when.iter().map(Expr::negated).chain(line.guard.take());
        line.guard = Some(Expr::all(demands)).filter(|guard| *guard != true.into());
        let left: Vec<String> =
            line.parts.iter().flatten().map(|pile| format!("{pile}, ")).collect();
        lines.push(line.written_as(&format!("{{{n}, ...}} -> {{{}...}}", left.concat())));
    }
    lines.join("\n")
}
