//! `prove`: a theorem for every size, or a verdict on a claim or a strategy.

use std::time::Duration;

use grundy_core::{Budget, Error, Result};
use grundy_expr::Expr;
use grundy_prove::{Question, Report, Solution, Theorem, automata, library};
use grundy_rules::{MoveRule, Rules};

use super::WIDTH;
use crate::answer::Written;
use crate::family::LibraryGame;
use crate::subject::Subject;
use crate::{Answer, Engine, Format, Piles, Request, Status};

/// Simplifying a formula is not cut short by the time limit, so its size is bounded.
const LARGEST_RULES: usize = 10_000;
const EXPORT_TIME: Duration = Duration::from_secs(30);

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
    if request.checkpoint.is_some() {
        let code = if let Some(rules) = &subject.rules {
            grundy_prove::heap_code(rules, budget)?
        } else {
            None
        };
        if !code.is_some_and(|code| code.is_octal()) {
            return Err(Error::bad_input(
                "`prove` keeps a checkpoint only while it looks for the period of an octal game",
            )
            .with_help(
                "leave out --checkpoint; `chart --values` keeps one for any take-and-break game",
            ));
        }
    }
    let report = match &subject.rules {
        Some(rules) if size(rules) > LARGEST_RULES => Report::unknown(&format!(
            "The prover takes rules of at most {LARGEST_RULES} terms; `solve` and `chart` take these."
        )),
        Some(rules) => {
            let question = question(rules.clone(), request)?;
            match &request.strategy {
                Some(strategy) => Report::judge(&question, strategy, budget)?,
                None => Report::prove(&question, budget)?,
            }
        }
        _ => from_library(&subject, request)?,
    };
    let document = report.document();
    let mut written = Written::new(document.to_terminal(WIDTH), &report.to_json())
        .with(Format::Html, document.to_html())
        .with(Format::Latex, document.to_latex());
    if let Some(Theorem { solution: Solution::Automaton { automaton, output }, rules, .. }) =
        report.theorem.as_deref()
    {
        let parameters = rules.parameters.iter().map(|parameter| parameter.name.clone());
        let names: Vec<String> = rules.position.iter().cloned().chain(parameters).collect();
        written = written
            .with(Format::Walnut, automata::walnut(automaton, *output))
            .with(Format::Dot, automata::dot(automaton, *output))
            .with_scene(automata::scene(automaton, *output, &names));
    }
    if request.wants(Format::Lean) && report.status == grundy_prove::Status::Proved {
        written = match (report.theorem.as_deref(), subject.family.theorem()) {
            (Some(theorem), _) => written.with_attempt(
                Format::Lean,
                grundy_lean::export(theorem, &budget.clone().with_time(EXPORT_TIME)),
            ),
            (None, Some(LibraryGame::Hex)) => written.with(Format::Lean, grundy_lean::hex()),
            (None, _) => written.with(Format::Lean, grundy_lean::chomp()),
        };
    } else if request.wants(Format::Lean) {
        let why = format!(
            "there is no theorem to write for Lean: the status is `{}`",
            report.status.word()
        );
        written = written.with_attempt(Format::Lean, Err(Error::unsettled(why)));
    }
    let status = match report.status {
        grundy_prove::Status::Proved => Status::Answered,
        grundy_prove::Status::Refuted => Status::Refuted,
        _ => Status::Unsettled,
    };
    let summary =
        std::iter::once(report.status.word()).chain(report.claims.iter().map(String::as_str));
    Ok(Answer::new(summary.collect::<Vec<_>>().join("\t"), written).with_status(status))
}

fn size(rules: &Rules) -> usize {
    let moves = rules.moves.iter().flat_map(MoveRule::exprs);
    moves.chain(&rules.domain).chain(&rules.ends_when).map(Expr::size).sum()
}

fn question(rules: Rules, request: &Request) -> Result<Question> {
    let mut question = Question::new(rules).with_piles(match request.piles {
        None => grundy_prove::Piles::One,
        Some(Piles::Count(count)) => grundy_prove::Piles::Count(count),
        Some(Piles::Any) => grundy_prove::Piles::Any,
    })?;
    question.checkpoint.clone_from(&request.checkpoint);
    if let Some(condition) = &request.condition {
        question = question.with_restriction(condition)?;
    }
    match &request.claim {
        Some(claim) => question.with_claim(claim),
        None => Ok(question),
    }
}

/// Hex and Chomp are built in, so their theorems are about those very rules.
fn from_library(subject: &Subject, request: &Request) -> Result<Report> {
    let name = &subject.name;
    if request.piles.is_some()
        || request.condition.is_some()
        || request.claim.is_some()
        || request.strategy.is_some()
    {
        return Err(Error::bad_input(format!(
            "--piles, --where, --claim and --strategy are for rule files, and {name} is not one"
        ))
        .with_help("leave them out"));
    }
    let mut report = match subject.family.theorem() {
        _ if request.misere || subject.twist.is_made_impartial => None,
        Some(LibraryGame::Hex) => Some(library::hex::report()),
        Some(LibraryGame::Chomp) => Some(library::chomp::report()),
        _ => None,
    };
    Ok(report.take().unwrap_or_else(|| {
        let play = if request.misere { " in misère play" } else { "" };
        Report::unknown(&format!(
            "No theorem for every size is known for {name}{play}. The prover works from rule files, \
             and this game is not one; `solve` and `chart` answer its positions by search."
        ))
    }))
}
