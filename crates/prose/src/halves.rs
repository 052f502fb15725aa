//! Games that are won by splitting a pile into equal halves, and mirroring.

use grundy_expr::Expr;
use grundy_kernel::Theorem;
use grundy_kernel::consequences::Duty;
use grundy_prove::strategy::Checker;

use crate::induction::{Writing, play_ends};
use crate::words::math;
use crate::{plan, steps};

/// The proof that the empty pile is the only P-position, if the theorem has a plan
/// that empties or halves every other.
pub(crate) fn by_mirroring(checker: &Checker, theorem: &Theorem) -> Option<Writing> {
    let (cases, measure) = (
        plan::cases(theorem, &Duty::halving(&Expr::name(&checker.rules.position[0]).equals(0)))?,
        &theorem.measure(),
    );
    let pile = Expr::name(&checker.rules.position[0]);
    let is_empty = pile.clone().equals(0);
    let mut writing = Writing::default();
    let goal = "two equal piles, or nothing";
    plan::write(&mut writing.strategy, checker, Some(cases), "a pile that is not empty", goal);
    writing
        .strategy
        .paragraph("Then mirror: whatever your opponent does in one pile, do in its twin.");
    writing
        .proof
        .step("Play ends.", play_ends(checker, measure))
        .step("Base case.", format!("If {}, there is no move, so it is a P-position.", math(&is_empty)))
        .step(
            "Piles that come in equal pairs are a P-position.",
            "Whatever the first player does in one pile, the second can do in its twin, and the \
             piles come in equal pairs again. So the second player always has a reply, and moves last.",
        );
    writing.step(
        &steps::legal_moves(checker, cases),
        "From every other pile this move leads to a P-position.",
        &format!("Suppose that {}.", math(&pile.greater_than(0))),
        &format!("This leaves {goal}, which is a P-position. So the pile is an N-position."),
    );
    Some(writing)
}
