//! A misère game that is played as in normal play, until only piles of value 0 and 1 would be left.

use grundy_core::text::list;
use grundy_core::{Budget, Player};
use grundy_document::Document;
use grundy_expr::Expr;
use grundy_kernel::conditions::{at, legal, names, position};
use grundy_kernel::misere::{MiserePiles, NimLikePiles};
use grundy_kernel::{AnyTheorem, Piles, Solution, Theorem};
use grundy_prove::PILES;
use grundy_prove::algebra::simplify;
use grundy_prove::strategy::Checker;
use num_bigint::BigInt;

use super::monoid;
use crate::ending::stuck;
use crate::moves::Move;
use crate::notation::Notation;
use crate::report::{Report, WRITING_TIME};
use crate::steps::{self, Task};
use crate::writing::{Step, Writer, Writing};
use crate::{automaton, claims, periodic, proved, statement};

pub(super) const RULE: &str = "a position is a P-position exactly when some pile has a value of 2 \
    or more and the xor of the values is 0, or no pile has and the xor is 1. The values are those \
    of normal play.";

const SMALL_PILES: &str = "Small piles.";

impl Report {
    /// `quotient` is of the same piles, and is only given in JSON. The claim is about `piles`.
    pub fn of_like_nim(
        theorem: &Theorem<NimLikePiles>,
        quotient: Option<&Theorem<MiserePiles>>,
        piles: Piles,
        budget: &Budget,
    ) -> Self {
        let mut report = Self::checked(AnyTheorem::LikeNim(theorem.clone()), super::LIKE_NIM);
        let opening = statement::in_words(&theorem.game().0, Piles::Any, None, true);
        report.claims.extend(claim(theorem, piles));
        let mut writing;
        (report.statement, writing) = stated(theorem, &opening, &report.claims, budget);
        writing.proof.finish();
        (report.strategy, report.proof, report.rests_on) =
            (writing.strategy, writing.proof, writing.rests_on);
        if let Solution::Automaton { automaton, output } = theorem.certificate().solution() {
            report.machine = Some((automaton.clone(), *output));
        }
        report.quotient = quotient.map(|it| monoid::json(it.statement()));
        report
    }
}

/// For a theorem about one pile, whose moves leave several.
pub(crate) fn lone_like_nim(theorem: &Theorem<NimLikePiles>, budget: &Budget) -> Writing {
    let opening = "A move may leave several piles. In misère play";
    let (mut rule, mut writing) = stated(theorem, opening, &[], budget);
    rule.append(&writing.strategy);
    writing.proof.step("One pile.", "It is a P-position exactly when its value is 1.");
    Writing { strategy: rule, ..writing }
}

/// If the value has a formula, whose names do not hide that of the list.
fn claim(theorem: &Theorem<NimLikePiles>, piles: Piles) -> Option<String> {
    let (rules, value) = (&theorem.game().0, claims::pile_value(theorem.certificate())?);
    let each = match piles {
        Piles::Count(_) => {
            let sizes = position(&piles.frame(rules).ok()?).into_iter();
            format!(
                "[{}]",
                Vec::from_iter(sizes.map(|it| at(rules, &value, &[it]).to_string())).join(", ")
            )
        }
        _ if names(rules).iter().any(|name| name.eq_ignore_ascii_case(PILES)) => return None,
        _ => format!("{value} for {} in {PILES}", rules.position[0]),
    };
    Some(format!("P iff xor({each}) == (if max({each}) <= 1 then 1 else 0)"))
}

/// The rule with its `claims`, and its strategy and proof.
fn stated(
    theorem: &Theorem<NimLikePiles>,
    opening: &str,
    claims: &[String],
    budget: &Budget,
) -> (Document, Writing) {
    let (rules, values, mut rule) = (&theorem.game().0, theorem.certificate(), Document::default());
    let checker = &Checker::new(values.solved_rules(), &budget.clone().with_time(WRITING_TIME));
    let (n, notation) = (&rules.position[0], &proved::notation(checker, values, &rules.position));
    let formula = claims::pile_value(values).or(values.solution().exprs().pop().cloned());
    match (&formula, values.solution()) {
        (Some(value), _) => {
            let value = statement::value_in_words(value, notation);
            rule.paragraph(format!("{opening}, {RULE} A pile of ${n}$ has the value {value}."));
        }
        (_, Solution::Table(table)) => {
            periodic::state(rule.paragraph(format!("{opening}, {RULE} They are these:")), n, table);
        }
        (_, Solution::Automaton { automaton, output }) => {
            rule.paragraph(format!("{opening}, {RULE} A finite automaton gives them."));
            automaton::state(&mut rule, values, automaton, *output);
        }
        // Nothing else gives values.
        _ => {}
    }
    claims.iter().for_each(|claim| _ = rule.display([format!("`{claim}`")]));
    statement::add_domain(&mut rule, values);

    let writer = &Writer { checker, notation };
    let pile = proved::of_one_pile(writer, values);
    let mut writing = Writing { rests_on: pile.rests_on, ..Writing::default() };
    writing.proof.paragraph("First, the value of one pile in normal play.").append(&pile.proof);
    write(&mut writing, (notation, rules.splits()), |writing| {
        match formula.filter(|_| !rules.splits()).zip(stuck(writer, Player::Left)) {
            Some((value, stuck)) => from_zero_to_one(writer, &simplify(&value), &stuck, writing),
            None => {
                let checked = writing.rests_on.decided("the piles' moves are as said here");
                provisos(writing, rules.splits(), &checked);
            }
        }
    });
    notation.define(&mut rule);
    (rule, writing)
}

/// The only proviso of a game that does not split, with its reason.
fn from_zero_to_one(writer: &Writer, value: &Expr, stuck: &Expr, writing: &mut Writing) {
    let from = writer.plain(&simplify(&value.clone().equals(0)).and(stuck.negated()), &[]);
    if writer
        .checker
        .always(Expr::all([legal(writer.checker.rules), from.clone()]).negated().into())
    {
        writing.proof.step(SMALL_PILES, "No pile of value 0 has a move.");
        return;
    }
    let opening = &format!(
        "Every pile of value 0 that has a move has one to the value 1. For suppose that {}.",
        writer.notation.say(&from)
    );
    let aim = &|made: &Move| made.value_after(value).equals(1);
    let task = Task { player: Player::Left, from, subject: value, aim, cases: None };
    let shows = "some move then leaves the value 1";
    let step = Step { lead: SMALL_PILES, opening, shows, closing: "" };
    writing.step(&step, steps::this_move(writer, &task));
}

/// What Bouton's argument needs, with `checked` for its reason.
pub(super) fn provisos(writing: &mut Writing, splits: bool, checked: &str) {
    let of_splits = match splits {
        true => {
            " A move from a small pile to the value 0 or 1 leaves no large pile. A large pile has \
             moves to both those values that leave no large pile, or to neither."
        }
        false => "",
    };
    writing.proof.step(
        SMALL_PILES,
        format!(
            "Every pile of value 0 that has a move has one to the value 1.{of_splits} {checked}"
        ),
    );
}

/// The strategy, and Bouton's argument.
pub(super) fn write(
    writing: &mut Writing,
    (notation, splits): (&Notation, bool),
    provisos: impl FnOnce(&mut Writing),
) {
    let [s, g] = ["sSX", "uU"].map(|letters| notation.fresh(letters));
    writing
        .strategy
        .paragraph(
            "Play as in normal play, until only piles of value 0 and 1 would be left. Whenever that \
             would happen, or has, move instead so as to leave only such piles, with an odd number \
             of them of value 1.",
        )
        .paragraph(format!(
            "In normal play, let ${s}$ be the xor of the values. Choose a pile whose value ${g}$ has \
             a 1 at the highest binary 1 of ${s}$, and move in it to the value ${g} ⊕ {s}$."
        ));
    let (made_large, with_large) = match splits {
        false => (
            "A move that makes a pile large",
            format!(
                "If just one pile is large, it can be moved to the value 0 or to 1, and one of the \
                 two leaves no large pile and ${s} = 1$. If several are large, the move of normal \
                 play leaves ${s} = 0$, and a large pile remains."
            ),
        ),
        true => (
            "A move that leaves a large pile goes to a value of 2 or more, so it",
            format!(
                "Otherwise the move of normal play leaves ${s} = 0$, which wins if a large pile \
                 remains. If none would, it was made in the only large pile, and another move there \
                 leaves no large pile and ${s} = 1$."
            ),
        ),
    };
    writing.proof.paragraph(format!(
        "In misère play, call a pile small if its value is 0 or 1, and else large. Let ${s}$ be the \
         xor of the values. We argue as Bouton did for Nim, by induction on the length of play."
    ));
    provisos(writing);
    writing
        .proof
        .step(
            "Base case.",
            "If no pile has a move, the player to move has won. Every value is 0, so the theorem agrees.",
        )
        .step(
            "Every move from a P-position leads to an N-position.",
            format!(
                "Every move changes ${s}$. Suppose that no pile is large, and ${s} = 1$. \
                 {made_large} leaves ${s} ≥ 2$. Any other leaves ${s} = 0$ and no large pile. \
                 Suppose instead that some pile is large, and ${s} = 0$. Then at least two are, so \
                 a large pile remains, with ${s} ≠ 0$."
            ),
        )
        .step(
            "From every N-position that has a move, some move leads to a P-position.",
            format!(
                "If no pile is large, then ${s} = 0$. Move in any pile that has a move, from the \
                 value 1 to 0 or from 0 to 1: that leaves ${s} = 1$. {with_large}"
            ),
        );
}

/// Why piles have their type. `each` has their values, unless they are many.
pub fn why_like_nim(each: &[BigInt], xor: &BigInt, has_large: bool) -> String {
    let each: Vec<String> = each.iter().map(BigInt::to_string).collect();
    let shown =
        if each.len() > 1 { format!(": here {}", list(&each, "and")) } else { String::new() };
    let (piles, losing) =
        if has_large { ("Some value is 2 or more", 0) } else { ("Every value is 0 or 1", 1) };
    format!(
        "By a theorem proved for every size, this game is played like misère Nim, with the piles' \
         values in normal play{shown}. {piles}, so the player to move loses exactly when the xor of \
         the values is {losing}. It is {xor}."
    )
}
