//! A misère game that is played as in normal play, until only piles of value 0 and 1 would be left.

use grundy_core::Budget;
use grundy_kernel::misere::{MiserePiles, NimLikePiles};
use grundy_kernel::{AnyTheorem, Piles, Solution, Theorem};
use grundy_prove::PILES;
use grundy_prove::strategy::Checker;
use num_bigint::BigInt;

use super::monoid;
use crate::report::{Report, WRITING_TIME};
use crate::writing::{Writer, Writing};
use crate::{automaton, claims, periodic, proved, statement};

pub(super) const RULE: &str = "a position is a P-position exactly when some pile has a value of 2 \
    or more and the xor of the values is 0, or no pile has and the xor is 1. The values are those \
    of normal play.";

impl Report {
    /// `quotient` is of the same piles, and is only given in JSON.
    pub fn of_like_nim(
        theorem: &Theorem<NimLikePiles>,
        quotient: Option<&Theorem<MiserePiles>>,
        budget: &Budget,
    ) -> Self {
        let (rules, values) = (&theorem.game().0, theorem.certificate());
        let (n, method) = (&rules.position[0], "the values of normal play, and Bouton's argument");
        let mut report = Self::checked(AnyTheorem::LikeNim(theorem.clone()), method);
        let checker = Checker::new(values.solved_rules(), &budget.clone().with_time(WRITING_TIME));
        let notation = proved::notation(&checker, values, &rules.position);
        let opening = format!("{}, {RULE}", statement::in_words(rules, Piles::Any, None, true));
        let document = &mut report.statement;
        match (claims::pile_value(values), values.solution()) {
            (Some(value), _) => {
                let [most, xor] =
                    ["max", "xor"].map(|it| format!("{it}({value} for {n} in {PILES})"));
                let claim = format!("P iff {xor} == (if {most} <= 1 then 1 else 0)");
                let value = notation.in_full(&value);
                document.paragraph(format!("{opening} A pile of ${n}$ has the value {value}:"));
                document.display([format!("`{claim}`")]);
                report.claims = vec![claim];
            }
            (_, Solution::Table(table)) => {
                document.paragraph(format!("{opening} One pile has these values:"));
                periodic::state(document, n, table);
            }
            (_, Solution::Automaton { automaton, output }) => {
                document.paragraph(format!("{opening} A finite automaton gives them."));
                automaton::state(document, values, automaton, *output);
                report.machine = Some((automaton.clone(), *output));
            }
            (_, other) => {
                let value = notation.in_full(other.exprs()[0]);
                document.paragraph(format!("{opening} A pile of ${n}$ has the value {value}."));
            }
        }
        statement::add_domain(&mut report.statement, values);

        let pile = proved::of_one_pile(&Writer { checker: &checker, notation: &notation }, values);
        let mut writing = Writing { rests_on: pile.rests_on, ..Writing::default() };
        writing.proof.paragraph("First, the value of one pile in normal play.").append(&pile.proof);
        let facts = if rules.splits() { "these facts hold" } else { "this is so" };
        let checked = writing.rests_on.decided(&format!("{facts} of every pile's moves"));
        write(&mut writing, rules.splits(), &checked);
        writing.proof.finish();
        notation.define(&mut report.statement);
        (report.strategy, report.proof, report.rests_on) =
            (writing.strategy, writing.proof, writing.rests_on);
        report.quotient = quotient.map(|it| monoid::json(it.statement()));
        report
    }
}

/// The strategy, and Bouton's argument. `checked` says why the provisos hold.
pub(super) fn write(writing: &mut Writing, splits: bool, checked: &str) {
    writing
        .strategy
        .paragraph(
            "Play as in normal play, until only piles of value 0 and 1 would be left. From then on, \
             leave an odd number of piles of value 1.",
        )
        .paragraph(
            "In normal play, let $s$ be the xor of the values. Choose a pile whose value $g$ has a \
             1 at the highest binary 1 of $s$, and move in it to the value $g ⊕ s$.",
        );
    let (provisos, keeps, can_choose) = match splits {
        false => (
            "",
            "A move to a large pile leaves $s ≥ 2$.",
            "If just one pile is large, it can be moved to the value 0 or to 1, and one of the two \
             leaves no large pile and $s = 1$. If several are large, the move of normal play leaves \
             $s = 0$, and a large pile remains.",
        ),
        true => (
            " A move from a small pile to the value 0 or 1 leaves no large pile. A large pile has \
             moves to both those values that leave no large pile, or to neither.",
            "A move that leaves a large pile goes to a value of 2 or more, so it leaves $s ≥ 2$.",
            "Otherwise the move of normal play leaves $s = 0$, which wins if a large pile remains. \
             If none would, it was made in the only large pile, and another move there leaves no \
             large pile and $s = 1$.",
        ),
    };
    writing
        .proof
        .paragraph(
            "In misère play, call a pile small if its value is 0 or 1, and else large. Let $s$ be \
             the xor of the values. We argue as Bouton did for Nim, by induction on the length of play.",
        )
        .step(
            "Small piles.",
            format!("Every pile of value 0 that has a move has one to the value 1.{provisos} {checked}"),
        )
        .step(
            "Base case.",
            "If no pile has a move, the player to move has won. Every value is 0, so the theorem agrees.",
        )
        .step(
            "Every move from a P-position leads to an N-position.",
            format!(
                "Every move changes $s$. Suppose that no pile is large, and $s = 1$. {keeps} Any \
                 other leaves $s = 0$ and no large pile. Suppose instead that some pile is large, \
                 and $s = 0$. Then at least two are, so a large pile remains, with $s ≠ 0$."
            ),
        )
        .step(
            "From every N-position that has a move, some move leads to a P-position.",
            format!(
                "If no pile is large, then $s = 0$. Move in any pile that has a move, from the \
                 value 1 to 0 or from 0 to 1: that leaves $s = 1$. {can_choose}"
            ),
        );
}

/// Why piles have their type, from the xor of their values and whether one is 2 or more.
pub fn why_like_nim(xor: &BigInt, has_large: bool) -> String {
    let (piles, losing) = match has_large {
        true => ("some pile has a value of 2 or more", 0),
        false => ("every pile has the value 0 or 1", 1),
    };
    format!(
        "By a theorem proved for every size, this game is played like misère Nim, with the values \
         of normal play. Here {piles}, so the player to move loses exactly when their xor is \
         {losing}. It is {xor}."
    )
}
