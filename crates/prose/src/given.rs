//! The verdict on a strategy that the user gave.

use grundy_document::Document;
use grundy_kernel::Theorem;
use grundy_kernel::consequences::Step;
use grundy_prove::{Attempt, Fault, Flaw, Question};
use serde_json::json;

use crate::report::{Report, Standing};
use crate::statement::denied_setting;
use crate::statement::{display, setting};
use crate::words::{leaves, n_position};

fn typed(question: &Question) -> Option<String> {
    question.strategy.as_ref().map(|strategy| format!("`{}`", strategy.formal))
}

fn show(question: &Question) -> Document {
    let is_target = question.strategy.as_ref().is_some_and(|strategy| !strategy.is_english);
    let (from, to) = (n_position(question.rules.misere), if is_target { ", move to" } else { "" });
    let mut shown = Document::default();
    shown.paragraph(format!("From an {from}{to}:")).display(typed(question));
    shown
}

/// Adds what the theorem says of a given strategy, if anything.
pub(crate) fn sound(report: &mut Report, question: &Question, theorem: &Theorem) {
    if theorem.statement().given_strategy.is_none() {
        return;
    }
    let misere = theorem.game().misere;
    report.strategy = show(question);
    let start = match (theorem.restriction(), misere) {
        (None, _) => n_position(misere),
        (Some(_), false) => "N-position that the theorem speaks of",
        (Some(_), true) => "N-position that the theorem speaks of and that has a move",
    };
    // Play may go on to sums, or to positions outside the restriction, where it gives no move.
    let is_whole = !theorem.game().splits() && theorem.states_all_solved();
    report.statement.paragraph(match is_whole {
        true => "The given strategy wins from every N-position.".to_owned(),
        false => {
            format!("The given strategy makes a winning move from every {start}.")
        }
    });
    let onward = match is_whole {
        true => {
            " By the theorem, the opponent must then move to an N-position again, and so on until play ends."
        }
        false => "",
    };
    let mut cases = question.strategy.iter().flat_map(|strategy| &strategy.meaning.cases);
    let serves = match cases.any(|case| matches!(case.1, Step::Any(_))) {
        true => "it allows some legal move, and every move that it allows",
        false => "its move is legal and",
    };
    let checked = report.rests_on.computed(&format!(
        "the program's check of the given strategy, for all numbers: from every {start} {serves} \
         leaves a P-position"
    ));
    report.proof.step("The given strategy.", checked + onward);
    report.in_mathematics = None;
}

pub(crate) fn conjectured(question: &Question, attempt: &Attempt) -> Report {
    let mut report = Report::attempted(Standing::Conjectured, question, attempt);
    let setting = setting(question);
    report
        .statement
        .paragraph(format!("{setting}, the strategy below seems to win from every N-position."));
    if !attempt.claims.is_empty() {
        display(
            report.statement.paragraph("No fault was found in the claim either:"),
            question,
            &attempt.claims,
        );
    }
    report.strategy = show(question);
    report.proof.paragraph(format!(
        "Search found no fault in any position with no number above {}. What blocked a proof: {}.",
        attempt.checked_to, attempt.obstacle
    ));
    report
}

pub(crate) fn flawed(question: &Question, flaw: &Flaw) -> Report {
    let mut report = Report::new(Standing::Refuted, "a counterexample");
    let at = report.fails_at(question, &flaw.at);
    report
        .statement
        .paragraph(match denied_setting(question) {
            (setting, Some(values)) => {
                format!("{setting}, this strategy was judged {values}, and fails for at least one:")
            }
            (setting, None) => format!("{setting}, this strategy does not always win:"),
        })
        .display(typed(question))
        .paragraph(format!("The least N-position where it fails is {at}."));
    let (kind, to, fault) = match (&flaw.fault, &flaw.reply) {
        (Fault::NoCase, _) => {
            ("no_case", None, "There no case of the strategy applies.".to_owned())
        }
        (Fault::NoMove, _) => {
            ("no_move", None, "There no legal move does what the strategy asks.".to_owned())
        }
        (Fault::Illegal(to), _) => (
            "illegal",
            Some(to),
            format!(
                "There the strategy says to move to {}, which is not a legal move.",
                leaves(to)
            ),
        ),
        (Fault::Loses(to), Some(reply)) => (
            "loses",
            Some(to),
            format!(
                "There the strategy moves to {}, an N-position: the opponent replies with {}, a P-position, and wins.",
                leaves(to),
                leaves(reply)
            ),
        ),
        (Fault::Loses(to), None) => (
            "loses",
            Some(to),
            format!("There the strategy moves to {}, from which the opponent wins.", leaves(to)),
        ),
    };
    let texts = |part: &Vec<_>| part.iter().map(grundy_expr::BigInt::to_string).collect::<Vec<_>>();
    let to = to.map(|to| to.iter().map(texts).collect::<Vec<_>>());
    report.fault = Some(json!({ "move": kind, "to": to }));
    let better =
        flaw.better.as_ref().map(|better| format!(" Moving to {} would have won.", leaves(better)));
    report.proof.paragraph(fault + &better.unwrap_or_default());
    report
}
