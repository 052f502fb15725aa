//! The verdict on a strategy that the user gave.

use grundy_document::Document;
use grundy_expr::Strategy;
use grundy_kernel::Theorem;
use grundy_prove::{Attempt, Flaw, Question};

use crate::report::{Report, Standing};
use crate::statement::{display, setting};
use crate::words::{leaves, n_position};

fn show(strategy: Option<&Strategy>, misere: bool) -> Document {
    let mut shown = Document::default();
    shown
        .paragraph(format!("From an {}, move to:", n_position(misere)))
        .display(strategy.map(|strategy| format!("`{strategy}`")));
    shown
}

/// Adds what the theorem says of a given strategy, if anything.
pub(crate) fn sound(report: &mut Report, question: &Question, theorem: &Theorem) {
    if theorem.statement().given_strategy.is_none() {
        return;
    }
    let misere = theorem.game().misere;
    report.strategy = show(question.typed_strategy.as_ref(), misere);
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
    report.proof.step(
        "The given strategy.",
        format!(
            "The program checked, for all numbers, that from every {start} its move is \
             legal and leaves a P-position.{onward}"
        ),
    );
}

pub(crate) fn conjectured(question: &Question, attempt: &Attempt) -> Report {
    let mut report = Report::attempted(Standing::Conjectured, attempt);
    let setting = setting(question);
    report
        .statement
        .paragraph(format!("{setting}, the strategy below seems to win from every N-position."));
    if !attempt.claims.is_empty() {
        display(
            report.statement.paragraph("No fault was found in the claim either:"),
            &attempt.claims,
        );
    }
    report.strategy = show(question.typed_strategy.as_ref(), question.rules.misere);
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
        .paragraph(format!("{}, this strategy does not always win:", setting(question)))
        .display(question.typed_strategy.iter().map(|strategy| format!("`{strategy}`")))
        .paragraph(format!("The least N-position where it fails is {at}."));
    let to = leaves(&flaw.to);
    let fault = match (&flaw.reply, flaw.is_legal) {
        (_, false) => {
            format!("There the strategy says to move to {to}, which is not a legal move.")
        }
        (Some(reply), _) => format!(
            "There the strategy moves to {to}, an N-position: the opponent replies with {}, a P-position, and wins.",
            leaves(reply)
        ),
        (None, _) => format!("There the strategy moves to {to}, from which the opponent wins."),
    };
    let better =
        flaw.better.as_ref().map(|better| format!(" Moving to {} would have won.", leaves(better)));
    report.proof.paragraph(fault + &better.unwrap_or_default());
    report
}
