//! What a theorem states.

use grundy_core::Outcome;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_english::Form;
use grundy_expr::{Claim, Expr, Kind};
use grundy_kernel::conditions::{legal, names};
use grundy_kernel::{Piles, Solution, Theorem};
use grundy_prove::algebra::simplify;
use grundy_prove::{OneWay, Question};
use grundy_rules::Rules;

use crate::library::wythoff;
use crate::notation::{Notation, letter_besides};
use crate::plain::plain;
use crate::steps::alternatives;
use crate::words::{position, say, say_all};
use crate::writing::Writer;
use crate::{automaton, periodic, unrolled};

/// A longer formula is given by the names of its quantities, then by cases, and then only
/// in the claim language.
const MAX_UNNAMED_SIZE: usize = 16;
const MAX_SPOKEN_SIZE: usize = 24;
pub(crate) const MAX_WRITTEN_SIZE: usize = 400;
/// A longer `where` is left to the rules.
const MAX_DOMAIN_SIZE: usize = 40;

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

/// What the rules' `where` asks of the position, or else of the parameters alone, if it is short.
pub(crate) fn demands(rules: &Rules, is_of_position: bool) -> Option<String> {
    let domain = rules.domain.as_ref().filter(|_| rules.unrolling.is_none())?;
    let is_due = |part: &&Expr| {
        !part.free_names().is_empty()
            && rules.position.iter().any(|name| part.mentions(name)) == is_of_position
    };
    let parts: Vec<Expr> = domain.conjuncts().into_iter().filter(is_due).cloned().collect();
    let is_short = parts.iter().map(Expr::size).sum::<usize>() <= MAX_DOMAIN_SIZE
        && parts.iter().all(|part| Notation::default().is_legible(part));
    (is_short && !parts.is_empty()).then(|| say_all(&parts))
}

/// Whether the words are like "`k ≥ 1`", where `name` is "`k`".
fn is_bound_on(name: &str, words: &str) -> bool {
    let rest = words.strip_prefix(name.trim_end_matches('$')).unwrap_or_default();
    [" ≥ ", " > "].iter().any(|sign| rest.starts_with(sign)) && rest.matches('$').count() == 1
}

/// Says which positions there are, since the proof relies on that.
pub(crate) fn add_domain(statement: &mut Document, theorem: &Theorem) {
    if let Some(demands) = demands(theorem.game(), true) {
        let whole = if theorem.statement().piles == Piles::One { "position" } else { "pile" };
        statement.paragraph(format!("By the rules, in every {whole} {demands}."));
    }
}

pub(crate) fn in_words(
    rules: &Rules,
    piles: Piles,
    restriction: Option<&Expr>,
    is_of_all: bool,
) -> String {
    let unrolling = rules.unrolling.as_deref();
    let misere = unrolling.map_or(rules.misere, |unrolling| unrolling.misere);
    let mut words = format!("In {}`{}`", if misere { "misère " } else { "" }, rules.title());
    words.extend(unrolling.map(|it| unrolled::start(&it.lists_at_start)));
    match piles {
        Piles::One => {}
        Piles::Count(count) => words += &format!(" with {count} piles"),
        Piles::Any => words += " with any number of piles",
    }
    if let Some(names) = parameters(rules).filter(|_| is_of_all) {
        words += &match demands(rules, false) {
            None => format!(", for every {names}"),
            Some(bound) if is_bound_on(&names, &bound) => format!(", for every {bound}"),
            Some(demands) => format!(", for every {names} such that {demands}"),
        };
    }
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

/// Whether the statement shows the solution's table.
pub(crate) fn states_table(question: &Question, theorem: &Theorem) -> bool {
    let has_value = theorem.claims().iter().any(|claim| matches!(claim, Claim::Value(_)));
    matches!(theorem.solution(), Solution::Table(table) if question.claim.is_none()
        && (theorem.claims().is_empty() || periodic::entries_name(table) == "values" && !has_value))
}

/// When a condition holds, and the cases in which it goes on if it is long.
pub(crate) fn spoken(condition: &Expr, writer: &Writer, known: &[Expr]) -> (String, Vec<String>) {
    let notation = writer.notation;
    let plainly = |condition: &Expr| plain(condition, known);
    let each = |all: Vec<Expr>| all.iter().map(|it| notation.say(&plainly(it)) + ".").collect();
    let (ways, parts) = (alternatives(condition), condition.conjuncts());
    let is_nested = parts.len() > 2 && parts.iter().any(|part| alternatives(part).len() > 1);
    match condition {
        _ if *condition == true.into() => ("always".to_owned(), Vec::new()),
        _ if *condition == false.into() => ("in no case".to_owned(), Vec::new()),
        _ if condition.size() > MAX_WRITTEN_SIZE => {
            ("exactly when this condition holds".to_owned(), Vec::new())
        }
        _ if notation.size(condition) <= MAX_SPOKEN_SIZE
            && !is_nested
            && !matches!(condition.kind, Kind::If(..))
            || ways.len() + parts.len() == 2 =>
        {
            let words = match condition.size() <= MAX_UNNAMED_SIZE {
                true => notation.say_in_full(&plainly(condition)),
                false => notation.say(&plainly(&simplify(condition))),
            };
            (format!("exactly when {words}"), Vec::new())
        }
        _ if ways.len() > 1 => {
            ("exactly when one of these holds".to_owned(), each(alternatives(&simplify(condition))))
        }
        _ => (
            "exactly when all of these hold".to_owned(),
            each(parts.into_iter().map(simplify).collect()),
        ),
    }
}

/// A long value, or one by cases, goes by its name.
pub(crate) fn value_in_words(value: &Expr, notation: &Notation) -> String {
    match value.size() <= MAX_UNNAMED_SIZE && !matches!(value.kind, Kind::If(..)) {
        true => notation.in_full(value),
        false => notation.math(&simplify(value)),
    }
}

/// The theorem, with its claims in the claim language too if it `shows_claims`.
pub(crate) fn write(
    writer: &Writer,
    question: &Question,
    theorem: &Theorem,
    shows_claims: bool,
) -> Document {
    let mut statement = Document::default();
    if let Some(claim) = &question.one_way {
        one_way(&mut statement, question, claim, theorem);
        return statement;
    }
    let here = position(&question.position.iter().map(Expr::name).collect::<Vec<_>>());
    let known = [legal(&question.stated_rules())];
    let value = |value: &Expr| value_in_words(value, writer.notation);
    let (is_sum, is_impartial) =
        (theorem.summed_piles() != Piles::One, theorem.solved_rules().is_impartial());
    let alone = |words: String| (words, Vec::new());
    let (says, cases) = match (theorem.claims().first(), theorem.solution()) {
        (_, Solution::MisereNim) if is_sum => alone(
            "a position is a P-position exactly when some pile has 2 or more and the xor of the \
             piles is 0, or no pile has and the xor is 1"
                .to_owned(),
        ),
        (first @ (None | Some(Claim::Value(_))), _) if is_sum => alone(format!(
            "a position is a P-position exactly when the xor of its piles' values is 0. {}",
            match first {
                Some(claim) if theorem.summed_piles() == Piles::Any =>
                    format!("A pile of {here} has the value {}", value(claim.expr())),
                Some(claim) => format!("That xor is {}", value(claim.expr())),
                None => "One pile has these values".to_owned(),
            }
        )),
        (Some(Claim::Type(..)), _) if !is_impartial => {
            let of_type = |claim: &Claim| match claim {
                Claim::Type(outcome, condition) if !shows_claims => {
                    let when = match condition.kind {
                        Kind::Bool(_) => spoken(condition, writer, &known).0,
                        _ => format!("exactly when {}", writer.notation.say(condition)),
                    };
                    Some(format!("{outcome} {when}."))
                }
                _ => None,
            };
            (
                format!(
                    "the type of {here} is as follows (L: Left wins, R: Right wins, N: the next player wins, P: the previous player wins)"
                ),
                theorem.claims().iter().filter_map(of_type).collect(),
            )
        }
        (Some(Claim::Type(Outcome::Previous, losing)), _) if *losing == false.into() => {
            alone(format!("the player to move from {here} always wins"))
        }
        (Some(Claim::Type(outcome, condition)), _) => {
            let (words, cases) = spoken(condition, writer, &known);
            let fares = if *outcome == Outcome::Previous { "loses" } else { "wins" };
            match simplify(condition) == true.into() {
                true => alone(format!("the player to move from {here} always {fares}")),
                false => (format!("the player to move from {here} {fares} {words}"), cases),
            }
        }
        (Some(Claim::Value(own)), _) => {
            alone(format!("{here} has the Grundy value {}", value(own)))
        }
        (None, Solution::Table(table)) => {
            alone(format!("the {} are these", periodic::entries_name(table)))
        }
        (None, _) => alone("a finite automaton says who wins".to_owned()),
    };
    let shows_claims =
        shows_claims || theorem.claims().iter().any(|it| it.expr().size() > MAX_WRITTEN_SIZE);
    let goes_on = match theorem.claims() {
        [] => matches!(theorem.solution(), Solution::Table(_)),
        _ => shows_claims || !cases.is_empty(),
    };
    statement.paragraph(format!(
        "{}, {says}{}",
        proved_setting(theorem),
        if goes_on { ":" } else { "." }
    ));
    statement.cases(cases);
    if shows_claims {
        display(&mut statement, question, theorem.claims());
    }
    if let Some(Claim::Type(Outcome::Previous, losing)) = theorem.claims().first()
        && wythoff::is_pairs(losing, &question.position.iter().map(Expr::name).collect::<Vec<_>>())
    {
        let k = letter_besides("kij", &[&question.position[..], &names(theorem.game())].concat());
        statement.paragraph(format!(
            "That is, the two numbers are $⌊{k}φ⌋$ and $⌊{k}φ⌋ + {k}$ in either order, for some \
             ${k} ≥ 0$: $(0, 0)$, $(1, 2)$, $(3, 5)$, $(4, 7)$, $(6, 10)$, and so on."
        ));
    }
    for claim in theorem.claims().iter().skip(1) {
        let Claim::Value(own) = claim else { continue };
        if !shows_claims || own.size() > MAX_UNNAMED_SIZE || matches!(own.kind, Kind::If(..)) {
            statement.paragraph(format!("The Grundy value of {here} is {}.", value(own)));
        }
    }
    match theorem.solution() {
        Solution::Automaton { automaton, output } if theorem.claims().is_empty() => {
            automaton::state(&mut statement, theorem, automaton, *output);
        }
        Solution::Table(table) if states_table(question, theorem) => {
            periodic::state(&mut statement, &theorem.solved_rules().position[0], table);
        }
        _ => {}
    }
    statement
}
