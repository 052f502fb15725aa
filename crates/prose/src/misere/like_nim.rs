//! A misère game that is played as in normal play, until only piles of value 0 and 1 would be left.

use grundy_core::{Budget, Player};
use grundy_expr::Expr;
use grundy_kernel::conditions::legal;
use grundy_kernel::misere::{MiserePiles, NimLikePiles};
use grundy_kernel::{AnyTheorem, Piles, Solution, Theorem};
use grundy_prove::PILES;
use grundy_prove::algebra::simplify;
use grundy_prove::strategy::Checker;
use num_bigint::BigInt;

use super::monoid;
use crate::ending::stuck;
use crate::moves::Move;
use crate::report::{Report, WRITING_TIME};
use crate::steps::{self, Task};
use crate::writing::{Step, Writer, Writing};
use crate::{automaton, claims, periodic, proved, statement};

pub(super) const RULE: &str = "a position is a P-position exactly when some pile has a value of 2 \
    or more and the xor of the values is 0, or no pile has and the xor is 1. The values are those \
    of normal play.";

const SMALL_PILES: &str = "Small piles.";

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
                let value = statement::value_in_words(&value, &notation);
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
                let value = statement::value_in_words(other.exprs()[0], &notation);
                document.paragraph(format!("{opening} A pile of ${n}$ has the value {value}."));
            }
        }
        statement::add_domain(&mut report.statement, values);

        let writer = &Writer { checker: &checker, notation: &notation };
        let pile = proved::of_one_pile(writer, values);
        let mut writing = Writing { rests_on: pile.rests_on, ..Writing::default() };
        writing.proof.paragraph("First, the value of one pile in normal play.").append(&pile.proof);
        write(&mut writing, rules.splits(), |writing| match claims::pile_value(values) {
            Some(value)
                if !rules.splits()
                    && let Some(stuck) = stuck(writer, Player::Left) =>
            {
                from_zero_to_one(writer, &simplify(&value), &stuck, writing);
            }
            _ => {
                let checked = writing.rests_on.decided("the piles' moves are as said here");
                provisos(writing, rules.splits(), &checked);
            }
        });
        writing.proof.finish();
        notation.define(&mut report.statement);
        (report.strategy, report.proof, report.rests_on) =
            (writing.strategy, writing.proof, writing.rests_on);
        report.quotient = quotient.map(|it| monoid::json(it.statement()));
        report
    }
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
pub(super) fn write(writing: &mut Writing, splits: bool, provisos: impl FnOnce(&mut Writing)) {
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
    let (keeps, can_choose) = match splits {
        false => (
            "A move that makes a pile large leaves $s ≥ 2$.",
            "If just one pile is large, it can be moved to the value 0 or to 1, and one of the two \
             leaves no large pile and $s = 1$. If several are large, the move of normal play leaves \
             $s = 0$, and a large pile remains.",
        ),
        true => (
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
        );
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
