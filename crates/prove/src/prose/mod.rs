//! Verdicts as text that a person can read and check.
//!
//! A proof is put together from the shape of the theorem and of the moves,
//! never from a game's name. Each reason is put to the decision procedure
//! before it is printed, and a step for which no short reason is found says
//! that it rests on the procedure.

pub(crate) mod algebra;
mod automaton;
mod doubt;
mod halves;
mod induction;
mod judgement;
mod periodic;
mod piles;
mod plan;
mod reasons;
mod remainders;
mod statement;
mod steps;
pub(crate) mod words;

use std::time::Duration;

use grundy_core::{Budget, Outcome, Player};
use grundy_expr::{Claim, Expr};

use self::induction::Writing;
pub(crate) use self::judgement::judge_strategy;
use crate::answer::sentences;
use crate::library::cutcake;
use crate::report::{Report, Status};
use crate::strategy::Checker;
use crate::{Method, Piles, Question, Solution, Theorem, Verdict};
pub use grundy_document::{Block, Document, Run, Text};

/// Past this, the remaining steps are left to rest on the decision procedure.
const WRITING_TIME: Duration = Duration::from_secs(3);

pub(crate) fn write_up(question: &Question, verdict: &Verdict, budget: &Budget) -> Report {
    let budget = budget.clone().with_time(WRITING_TIME);
    match verdict {
        Verdict::Proved(theorem) => proved(question, theorem, &budget),
        Verdict::Refuted(counterexample) => doubt::refuted(question, counterexample, &budget),
        Verdict::Conjectured(attempt) => doubt::unsettled(question, attempt, Status::Conjectured),
        Verdict::Unknown(attempt) => doubt::unsettled(question, attempt, Status::Unknown),
    }
}

fn proved(question: &Question, theorem: &Theorem, budget: &Budget) -> Report {
    let mut report = Report::new(Status::Proved, &method_name(theorem));
    report.claims = theorem.claims.iter().map(Claim::to_string).collect();
    report.theorem = Some(Box::new(theorem.clone()));
    if let Solution::Automaton { automaton, .. } = &theorem.solution {
        report.automaton = Some((**automaton).clone());
    }
    report.period = theorem.period.clone();
    report.checked_to = Some(theorem.checked_to).filter(|&bound| bound > 0);
    let checker = Checker::new(&theorem.rules, theorem.solution.numeration(), budget).hasty();
    statement::write(&mut report.statement, question, theorem, &checker);
    if let Method::CutCake { left_cuts } = theorem.method {
        cutcake::write(&mut report, &theorem.rules, left_cuts);
        return report;
    }
    let mut writing = match (&theorem.solution, theorem.piles) {
        (Solution::MisereNim, _) => piles::misere_nim(),
        (_, Piles::One) => of_one_position(&checker, theorem),
        _ => piles::two_directly(question, theorem, budget)
            .unwrap_or_else(|| piles::sprague_grundy(of_values(&checker, theorem, true), theorem)),
    };
    if theorem.method == Method::Search && theorem.piles == Piles::One {
        writing.proof = Document::default();
        writing.proof.paragraph(
            "The rules allow only finitely many positions. The program searched them all, \
             working back from those with no move, and the theorem holds of each.",
        );
    }
    writing.proof.finish();
    (report.strategy, report.proof) = (writing.strategy, writing.proof);
    report
}

fn method_name(theorem: &Theorem) -> String {
    let own = match theorem.method {
        Method::Induction => "induction",
        Method::Window { .. } => "a repeated window",
        Method::GuySmith { .. } => "the Guy-Smith periodicity theorem",
        Method::Search => "search of every position",
        Method::Bouton => return "Bouton's theorem".to_owned(),
        Method::CutCake { .. } => "the value of Cut-Cake",
    };
    if theorem.piles == Piles::One { own.to_owned() } else { format!("{own} and Sprague-Grundy") }
}

/// The theorem about a lone position, and how its claims follow.
fn of_one_position(checker: &Checker, theorem: &Theorem) -> Writing {
    let states_values = theorem.claims.iter().any(|claim| matches!(claim, Claim::Value(_)));
    let by_types = stated_losing(checker, theorem)
        .and_then(|losing| of_stated_types(checker, theorem, &losing));
    let mut writing = match (by_types, &theorem.solution) {
        (Some(writing), _) => writing,
        (None, Solution::Losing(losing)) => {
            let writing = induction::of_types(checker, losing, &theorem.measure);
            let stronger = Claim::Type(Outcome::Previous, losing.clone());
            Writing { proof: statement::prove_more(&stronger, theorem, writing.proof), ..writing }
        }
        (None, Solution::Wins { left, right }) => {
            induction::of_partizan_types(checker, [left, right], &theorem.measure)
        }
        (None, solution) => {
            let mut writing = of_values(checker, theorem, true);
            if let Solution::Value(value) = solution {
                writing.strategy = induction::strategy_by_values(checker, value);
            }
            return writing;
        }
    };
    if states_values && !writing.covers_values {
        writing
            .proof
            .append(&of_values(checker, theorem.values.as_deref().unwrap_or(theorem), false).proof);
    }
    writing
}

/// A proof that the P-positions are `losing`, if one about types alone will do.
fn of_stated_types(checker: &Checker, theorem: &Theorem, losing: &Expr) -> Option<Writing> {
    if theorem.rules.splits() {
        return halves::by_mirroring(checker, losing, &theorem.measure);
    }
    let mut writing = induction::of_types(checker, losing, &theorem.measure);
    if writing.leans && matches!(theorem.solution, Solution::Table(_)) {
        writing.proof = of_values(checker, theorem, true).proof;
        writing.covers_values = theorem.values.is_none();
    }
    Some(writing)
}

/// The proof of a table or of a formula for values. It `stands_alone` unless
/// it follows a proof that has shown that play ends.
fn of_values(checker: &Checker, theorem: &Theorem, stands_alone: bool) -> Writing {
    match &theorem.solution {
        Solution::Table(table) => {
            let mut writing = periodic::of_table(theorem, table);
            statement::follow_from_table(&mut writing.proof, theorem);
            writing
        }
        Solution::Value(own) => {
            let is_same = |stated: &&Expr| {
                *stated == own || checker.always((*stated).clone().equals(own).into())
            };
            let values = theorem.claims.iter().filter(|claim| matches!(claim, Claim::Value(_)));
            let stated = values.map(Claim::expr).find(is_same);
            let mut writing = induction::of_values(
                checker,
                stated.unwrap_or(own),
                stands_alone.then_some(&theorem.measure),
            );
            if stated.is_none() && stands_alone {
                writing.proof =
                    statement::prove_more(&Claim::Value(own.clone()), theorem, writing.proof);
            }
            writing
        }
        Solution::Automaton { output, .. } => {
            let mut writing = automaton::of_automaton(checker, theorem, *output);
            if !theorem.claims.is_empty() {
                writing.proof.step("The claim.", "The decision procedure checked that the claim as stated agrees with the automaton.");
            }
            writing
        }
        _ => Writing::default(),
    }
}

/// The P-positions as the first claim has them, if it describes them all.
fn stated_losing(checker: &Checker, theorem: &Theorem) -> Option<Expr> {
    let rules = &theorem.rules;
    if !rules.is_impartial() {
        return None;
    }
    let stated = statement::losing_of(theorem.claims.first()?)?;
    let here: Vec<Expr> = rules.position.iter().map(Expr::name).collect();
    let is_own = matches!(&theorem.solution, Solution::Losing(losing) if *losing == stated);
    (is_own || checker.always(sentences::loses(theorem, Player::Left, &[here])?.iff(&stated)))
        .then_some(stated)
}
