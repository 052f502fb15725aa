//! What a theorem states, and how its claims follow from what is proved.

use grundy_core::Outcome;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_english::Form;
use grundy_expr::{Claim, Expr};
use grundy_kernel::{Piles, Solution, Theorem};
use grundy_prove::{OneWay, Question};
use grundy_rules::Rules;

use crate::words::{math, position, say};
use crate::{automaton, periodic, unrolled};

/// A longer condition is only shown in the claim language.
const MAX_SPOKEN_SIZE: usize = 24;

/// "In `take` with 2 piles, for every `limit`": the game, and what varies.
pub(crate) fn setting(question: &Question) -> String {
    in_words(&question.rules, question.piles, question.given_restriction(), true)
}

/// The same for a refutation, with "for all values of `limit`" apart, since the fault
/// may be at only some.
pub(crate) fn denied_setting(question: &Question) -> (String, Option<String>) {
    let rules = &question.rules;
    let values = parameters(rules).map(|names| format!("for all values of {names}"));
    (in_words(rules, question.piles, question.given_restriction(), false), values)
}

fn parameters(rules: &Rules) -> Option<String> {
    let names: Vec<_> = rules.parameters.iter().map(|each| format!("${}$", each.name)).collect();
    (!names.is_empty()).then(|| list(&names, "and"))
}

/// The same, as the kernel has checked it.
pub(crate) fn proved_setting(theorem: &Theorem) -> String {
    in_words(theorem.game(), theorem.statement().piles, theorem.restriction(), true)
}

fn in_words(rules: &Rules, piles: Piles, restriction: Option<&Expr>, is_of_all: bool) -> String {
    let unrolling = rules.unrolling.as_deref();
    let misere = unrolling.map_or(rules.misere, |unrolling| unrolling.misere);
    let mut words = format!("In {}`{}`", if misere { "misère " } else { "" }, rules.title());
    words.extend(unrolling.map(|it| unrolled::start(&it.lists_at_start)));
    match piles {
        Piles::One => {}
        Piles::Count(count) => words += &format!(" with {count} piles"),
        Piles::Any => words += " with any number of piles",
    }
    words.extend(parameters(rules).filter(|_| is_of_all).map(|it| format!(", for every {it}")));
    let shown = match unrolling {
        Some(unrolling) => restriction.and_then(|it| unrolled::without_hidden(it, unrolling)),
        None => restriction.cloned(),
    };
    if let Some(restriction) = shown {
        words += &format!(", among the positions where {}", say(&restriction));
    }
    words
}

pub(crate) fn display(document: &mut Document, question: &Question, claims: &[Claim]) {
    if !claims.is_empty() {
        document.display(claims.iter().map(|claim| format!("`{}`", question.shown(claim))));
    }
}

/// What a claim of one direction states.
fn one_way(statement: &mut Document, question: &Question, claim: &OneWay, theorem: &Theorem) {
    let is = if matches!(claim.form, Form::If(_)) { "is" } else { "is not" };
    let (says, rest) = match &claim.condition {
        always if *always == true.into() => ("every position".to_owned(), ""),
        short if short.size() <= MAX_SPOKEN_SIZE => (
            format!("a position where {}", say(short)),
            "The claim says nothing of the other positions.",
        ),
        _ => (
            "a position with this condition".to_owned(),
            "The claim says nothing of the other positions.",
        ),
    };
    let of_type = claim.form.of_type().unwrap_or_default();
    statement.paragraph(format!("{}, {says} {is} of type {of_type}:", setting(question)));
    display(statement, question, theorem.claims());
    if !rest.is_empty() {
        statement.paragraph(rest);
    }
}

/// Says whether it has shown the solution's table.
pub(crate) fn write(statement: &mut Document, question: &Question, theorem: &Theorem) -> bool {
    if let Some(claim) = &question.one_way {
        one_way(statement, question, claim, theorem);
        return false;
    }
    let here: Vec<Expr> = question.position.iter().map(Expr::name).collect();
    let here = position(&here);
    let spoken = |condition: &Expr| match condition {
        _ if *condition == true.into() => "always".to_owned(),
        _ if *condition == false.into() => "in no case".to_owned(),
        _ if condition.size() <= MAX_SPOKEN_SIZE => format!("exactly when {}", say(condition)),
        _ => "exactly when this condition holds".to_owned(),
    };
    let says = match (theorem.claims().first(), theorem.solution()) {
        (_, Solution::MisereNim) if theorem.summed_piles() != Piles::One => {
            "a position is a P-position exactly when some pile has 2 or more and the xor of the \
             piles is 0, or no pile has and the xor is 1".to_owned()
        }
        (None | Some(Claim::Value(_)), _) if theorem.summed_piles() != Piles::One => {
            "a position is a P-position exactly when the xor of its piles' values is 0. One pile has these values".to_owned()
        }
        (Some(Claim::Type(..)), _) if !theorem.solved_rules().is_impartial() => {
            format!("the type of {here} is as follows (L: Left wins, R: Right wins, N: the next player wins, P: the previous player wins)")
        }
        (Some(Claim::Type(Outcome::Previous, losing)), _) if *losing == false.into() => format!("the player to move from {here} always wins"),
        (Some(Claim::Type(Outcome::Previous, losing)), _) => format!("the player to move from {here} loses {}", spoken(losing)),
        (Some(Claim::Type(_, winning)), _) => format!("the player to move from {here} wins {}", spoken(winning)),
        (Some(Claim::Value(value)), _) if value.size() <= MAX_SPOKEN_SIZE => format!("{here} has the Grundy value {}", math(value)),
        (Some(Claim::Value(_)), _) => format!("{here} has this Grundy value"),
        (None, Solution::Table(table)) => format!("the {} are these", periodic::entries_name(table)),
        (None, _) => "a finite automaton says who wins".to_owned(),
    };
    let has_more = !theorem.claims().is_empty() || matches!(theorem.solution(), Solution::Table(_));
    statement.paragraph(format!(
        "{}, {says}{}",
        proved_setting(theorem),
        if has_more { ":" } else { "." }
    ));
    display(statement, question, theorem.claims());
    if let Solution::Automaton { automaton, output } = theorem.solution() {
        if !theorem.claims().is_empty() {
            statement.paragraph("This follows from an automaton that settles every position.");
        }
        if let Some(rule) = &theorem.statement().digit_rule {
            statement.paragraph(automaton::in_words(rule, automaton.numeration()));
        }
        automaton::state(statement, theorem, automaton, *output);
    }
    if let Solution::Table(table) = theorem.solution()
        && question.claim.is_none()
        && (theorem.claims().is_empty()
            || periodic::entries_name(table) == "values"
                && !theorem.claims().iter().any(|claim| matches!(claim, Claim::Value(_))))
    {
        periodic::state(statement, &theorem.solved_rules().position[0], table);
        return true;
    }
    false
}

/// Puts `proof`, which is of `stronger`, between sentences that tie it to the claims.
pub(crate) fn prove_more(stronger: &Claim, theorem: &Theorem, proof: Document) -> Document {
    let mut whole = Document::default();
    whole
        .paragraph("We first prove, for every position:")
        .display([format!("`{stronger}`")])
        .append(&proof);
    if !theorem.claims().is_empty() {
        let place = if theorem.restriction().is_some() {
            " at the positions that it speaks of"
        } else {
            ""
        };
        whole.step(
            "The claim.",
            format!(
                "The decision procedure checked that the claim as stated follows from this{place}."
            ),
        );
    }
    whole
}

pub(crate) fn follow_from_table(proof: &mut Document, theorem: &Theorem) {
    if !theorem.claims().is_empty() {
        proof.step("The formula.", "The program checked that the claim as stated agrees with this repeating table at every size.");
    }
}
