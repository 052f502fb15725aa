//! The statement, strategy and proof of a theorem about a rule file.

use grundy_core::{Budget, Outcome};
use grundy_document::Document;
use grundy_expr::{Claim, Expr};
use grundy_kernel::conditions::has_values;
use grundy_kernel::{Certificate, Piles, Solution, Theorem};
use grundy_prove::Question;
use grundy_prove::strategy::{Checker, stated_losing, value_to_prove};

use crate::induction::{self, Writing};
use crate::library::cutcake;
use crate::report::{Report, Standing};
use crate::{automaton, given, halves, periodic, piles, statement};

pub(crate) fn report(question: &Question, theorem: &Theorem, budget: &Budget) -> Report {
    let mut report = Report::new(Standing::Proved(theorem.clone()), &method_name(theorem));
    let rules = theorem.solved_rules();
    let states_table = statement::write(&mut report.statement, question, theorem);
    if let Certificate::CutCake { left_cuts } = theorem.argument() {
        cutcake::write(&mut report, rules, *left_cuts);
        return report;
    }
    let checker = Checker::new(rules, budget);
    let is_searched = is_searched(theorem);
    let mut writing = match (theorem.solution(), theorem.summed_piles()) {
        (Solution::MisereNim, _) => piles::misere_nim(),
        (_, Piles::One) if rules.splits() && !has_values(rules) => without_strategy(),
        (_, Piles::One) => of_one_position(&checker, theorem, states_table),
        _ if is_searched => {
            piles::sprague_grundy(searched(of_values(&checker, theorem, true)), theorem)
        }
        _ => piles::two_directly(&checker, theorem)
            .unwrap_or_else(|| piles::sprague_grundy(of_values(&checker, theorem, true), theorem)),
    };
    if is_searched && theorem.summed_piles() == Piles::One {
        writing = searched(writing);
    }
    writing.proof.finish();
    (report.strategy, report.proof) = (writing.strategy, writing.proof);
    given::sound(&mut report, question, theorem);
    report
}

/// A window that recurs only because the positions end is a search of them all.
fn is_searched(theorem: &Theorem) -> bool {
    matches!(theorem.argument(), Certificate::Search { .. })
        || matches!(theorem.solution(), Solution::Table(table) if table.is_finite())
}

/// The same strategy, with a finite search for its proof.
fn searched(writing: Writing) -> Writing {
    let mut proof = Document::default();
    proof.paragraph(
        "There are only finitely many positions. The program searched them all, working back \
         from those with no move, and the theorem holds of each.",
    );
    Writing { proof, ..writing }
}

/// Where moves leave sums, and there are no values to add up.
fn without_strategy() -> Writing {
    let mut writing = Writing::default();
    writing.strategy.paragraph(
        "The theorem names no move. It gives the type of a lone position, but a move may leave \
         several, whose types do not tell who wins their sum.",
    );
    writing.strategy.tip("`grundy solve` finds a winning move by search.");
    writing
}

fn method_name(theorem: &Theorem) -> String {
    let own = match theorem.argument() {
        Certificate::Induction { .. } | Certificate::Instance { .. } => "induction",
        Certificate::Halving { .. } => "induction, with a mirror strategy",
        Certificate::Window(_) if !is_searched(theorem) => "a repeated window",
        Certificate::GuySmith(_) => "the Guy-Smith periodicity theorem",
        Certificate::Window(_) | Certificate::Search { .. } => "search of every position",
        Certificate::Bouton => return "Bouton's theorem".to_owned(),
        Certificate::CutCake { .. } => "the value of Cut-Cake",
        Certificate::Sum { .. } | Certificate::Corollary { .. } => "an earlier theorem",
    };
    if theorem.summed_piles() == Piles::One {
        own.to_owned()
    } else {
        format!("{own} and Sprague-Grundy")
    }
}

/// The theorem about a lone position, and how its claims follow.
fn of_one_position(checker: &Checker, theorem: &Theorem, states_table: bool) -> Writing {
    let states_values =
        states_table || theorem.claims().iter().any(|claim| matches!(claim, Claim::Value(_)));
    let by_types = stated_losing(checker, theorem)
        .and_then(|losing| of_stated_types(checker, theorem, &losing));
    let mut writing = match (by_types, theorem.solution()) {
        (Some(writing), _) => writing,
        (None, Solution::Losing(losing)) => {
            let writing = induction::of_types(checker, theorem, losing, &theorem.measure());
            let stronger = Claim::Type(Outcome::Previous, losing.clone());
            Writing { proof: statement::prove_more(&stronger, theorem, writing.proof), ..writing }
        }
        (None, Solution::Wins { left, right }) => {
            induction::of_partizan_types(checker, theorem, [left, right])
        }
        (None, solution) => {
            let mut writing = of_values(checker, theorem, true);
            if let Solution::Value(value) = solution {
                writing.strategy = induction::strategy_by_values(checker, theorem, value);
            }
            return writing;
        }
    };
    if states_values && !writing.covers_values {
        writing.proof.append(&of_values(checker, theorem, false).proof);
    }
    writing
}

/// A proof that the P-positions are `losing`, if one about types alone will do.
fn of_stated_types(checker: &Checker, theorem: &Theorem, losing: &Expr) -> Option<Writing> {
    if theorem.solved_rules().splits() {
        return halves::by_mirroring(checker, theorem);
    }
    let mut writing = induction::of_types(checker, theorem, losing, &theorem.measure());
    if writing.leans && matches!(theorem.solution(), Solution::Table(_)) {
        writing.proof = of_values(checker, theorem, true).proof;
        writing.covers_values = theorem.values().is_none();
    }
    Some(writing)
}

/// The proof of a table or of a formula for values. It `stands_alone` unless
/// it follows a proof that has shown that play ends.
fn of_values(checker: &Checker, theorem: &Theorem, stands_alone: bool) -> Writing {
    let pile = theorem.values().filter(|_| !stands_alone).unwrap_or(theorem);
    match pile.solution() {
        Solution::Table(table) => {
            let mut writing = periodic::of_table(pile, table);
            if stands_alone {
                statement::follow_from_table(&mut writing.proof, theorem);
            }
            writing
        }
        Solution::Value(own) => {
            let value = value_to_prove(checker, theorem).unwrap_or(own.clone());
            let mut writing = induction::of_values(checker, theorem, &value, stands_alone);
            if !theorem.claims().contains(&Claim::Value(value)) && stands_alone {
                writing.proof =
                    statement::prove_more(&Claim::Value(own.clone()), theorem, writing.proof);
            }
            writing
        }
        Solution::Automaton { output, .. } => {
            let mut writing = automaton::of_automaton(checker, pile, *output);
            if !pile.claims().is_empty() {
                writing.proof.step("The claim.", "The decision procedure checked that the claim as stated agrees with the automaton.");
            }
            writing
        }
        _ => Writing::default(),
    }
}
