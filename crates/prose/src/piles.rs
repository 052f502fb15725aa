//! Many piles: the xor argument of Sprague and Grundy, and Bouton's for misère Nim.

use grundy_expr::Expr;
use grundy_kernel::{Solution, Theorem};
use grundy_prove::strategy::{Checker, stated_losing};
use grundy_rules::Rules;

use crate::moves::is_plain_range;
use crate::notation::wanted_value;
use crate::writing::{Writer, Writing};
use crate::{claims, induction};

/// A proof about two piles that needs no values, if its text shows every step.
pub(crate) fn two_directly(pile: &Writer, theorem: &Theorem) -> Option<Writing> {
    let (losing, rules) = (stated_losing(pile.checker, theorem)?, theorem.played_rules().ok()?);
    let [first, second] = [0, 1].map(|index| {
        theorem.measure()[0]
            .substitute_all(&pile.checker.rules.position, &[Expr::name(&rules.position[index])])
    });
    let writer = Writer { checker: &Checker::new(&rules, &pile.checker.budget), ..*pile };
    Some(induction::of_types(&writer, theorem, &losing, &[first + second]))
        .filter(Writing::is_shown)
}

/// From what is written about the values of one pile, the same for a row of them.
pub(crate) fn sprague_grundy(writer: &Writer, pile: Writing, theorem: &Theorem) -> Writing {
    let rules = theorem.solved_rules();
    let [s, g] = ["sSX", "uU"].map(|letters| writer.notation.fresh(letters));
    let v = wanted_value(rules);
    let is_size = matches!(theorem.solution(), Solution::Value(value) if *value == Expr::name(&rules.position[0]));
    let value = if is_size { "value, which is its size" } else { "value" };
    let mut writing = Writing { rests_on: pile.rests_on, ..Writing::default() };
    writing.strategy.paragraph(format!(
        "Write each pile's {value}{} in binary, and let ${s}$ be their xor (add without \
         carrying). If ${s} = 0$, no move wins. Otherwise choose a pile whose value ${g}$ has a 1 \
         at the highest 1 of ${s}$, and move in it to the value ${v} = {g} ⊕ {s}$.",
        if is_size { "," } else { "" }
    ));
    if !matches!(theorem.solution(), Solution::Table(_)) {
        writing.strategy.append(&pile.strategy);
    }
    let parts =
        if rules.splits() { " (the xor of the values of the parts that it leaves)" } else { "" };
    writing
        .proof
        .paragraph("First, one pile.")
        .append(&pile.proof)
        .paragraph(format!(
            "Now, all the piles. Let ${s}$ be the xor of their values. Play ends in each pile, so \
             it ends in all, and we can argue by induction on the length of play."
        ))
        .step("Base case.", format!("If no pile has a move, every value is 0. So ${s} = 0$, and the player to move has lost."))
        .step("Every move from a P-position leads to an N-position.", format!(
            "Suppose that ${s} = 0$. A move is made in one pile, and changes its value ${g}$ to \
             some ${v} ≠ {g}${parts}. The new xor is ${s} ⊕ {g} ⊕ {v} = {g} ⊕ {v}$, which is not 0."
        ))
        .step("From every N-position this move leads to a P-position.", format!(
            "Suppose that ${s} ≠ 0$, and look at its highest binary digit that is 1. An odd number \
             of the values have a 1 there, so some pile's value ${g}$ has. Then ${v} = {g} ⊕ {s}$ \
             agrees with ${g}$ above that digit and has a 0 in it, so ${v} < {g}$, and some move in \
             that pile reaches the value ${v}$. The new xor is ${s} ⊕ {g} ⊕ {v} = 0$."
        ));
    claims::of_sum(writer, theorem, &s, &mut writing);
    writing
}

pub(crate) fn misere_nim(rules: &Rules) -> Writing {
    let mut writing = Writing::default();
    let gap = match matches!(&rules.moves[..], [only] if is_plain_range(only)) {
        true => String::new(),
        false => writing.rests_on.decided("the rules allow just the moves of Nim"),
    };
    writing.strategy.paragraph("Call a pile large if it has 2 or more. From an N-position that has a move:").cases([
        "If no pile is large, take a pile of 1.",
        "If one pile is large, lower it to 0 or 1, so as to leave an odd number of piles of 1.",
        "Otherwise play as in normal Nim: let $s$ be the xor of the piles, choose a pile $g$ that \
         has a 1 at the highest binary 1 of $s$, and lower it to $g ⊕ s$.",
    ]);
    writing
        .proof
        .paragraph(format!(
            "The rules are Nim's: a move lowers one pile by any amount. {gap} The argument is \
             Bouton's. Let $s$ be the xor of the piles."
        ))
        .step("Play ends.", "Every move lowers the total, so we can argue by induction on it.")
        .step(
            "Base case.",
            "If every pile is empty, the player to move has won under misère. No pile is large \
             and $s = 0$, so the theorem agrees.",
        )
        .step(
            "Every move from a P-position leads to an N-position.",
            "If no pile is large and $s = 1$, a move takes a pile of 1, and leaves $s = 0$ with no \
             large pile. If some pile is large and $s = 0$, then at least two are, since the \
             highest digit of one must cancel. A move changes one pile, so it leaves a large pile \
             and $s ≠ 0$.",
        )
        .step(
            "From every N-position that has a move, this move leads to a P-position.",
            "If no pile is large and $s = 0$, taking a pile of 1 leaves $s = 1$. If exactly one is \
             large, it can be lowered to 0 or to 1, and one of the two leaves $s = 1$. If two or \
             more are large and $s ≠ 0$, some pile $g$ has a 1 at the highest 1 of $s$, and then \
             $g ⊕ s < g$. Lowering it to $g ⊕ s$ leaves $s = 0$, and a large pile remains.",
        );
    writing
}
