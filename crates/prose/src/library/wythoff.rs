//! The argument by Beatty's sequences, for rules that are Wythoff's under any names.

use grundy_core::Player;
use grundy_expr::{Comparison, Expr, Function, Kind};
use grundy_kernel::conditions::{can_reach, names, position};
use grundy_logic::Formula;

use crate::automaton::keeps_number_or_difference;
use crate::ending::play_ends;
use crate::notation::letter_besides;
use crate::writing::{Writer, Writing};

/// Whether `losing` says, word for word, that the smaller number is `⌊dφ⌋`.
pub(crate) fn is_pairs(losing: &Expr, here: &[Expr]) -> bool {
    let (Kind::Compare(Comparison::Equal, left, right), [a, b]) = (&losing.kind, here) else {
        return false;
    };
    let orders = || [[a, b], [b, a]].into_iter();
    [[left, right], [right, left]].into_iter().any(|[least, golden]| {
        let is_gap = |[a, b]: [&Expr; 2]| {
            golden.golden_multiplier() == Some(&Expr::call(Function::Abs, [a.clone() - b]))
        };
        orders().any(|both| **least == Expr::call(Function::Min, both.map(Expr::clone)))
            && orders().any(is_gap)
    })
}

/// The proof that the P-positions are `losing`, if they and the moves are Wythoff's.
pub(crate) fn write(writer: &Writer, losing: &Expr) -> Option<Writing> {
    let (rules, here) = (writer.checker.rules, position(writer.checker.rules));
    let is_plain = rules.moves.len() == 3
        && rules.domain.is_none()
        && rules.ends_when.is_none()
        && !rules.misere;
    (is_plain && is_pairs(losing, &here) && keeps_number_or_difference(rules)).then_some(())?;
    let (amount, none) = (Expr::name("#amount"), Expr::from(0));
    let is_allowed = |taken: [&Expr; 2]| {
        let to: Vec<Expr> =
            here.iter().zip(taken).map(|(pile, taken)| pile.clone() - taken).collect();
        let fits = Expr::all(to.iter().map(|pile| pile.clone().at_least(0)))
            .and(amount.clone().at_least(1));
        writer.checker.always(Formula::from(fits).implies(can_reach(
            rules,
            Player::Left,
            &here,
            &[to],
        )))
    };
    [[&amount, &none], [&none, &amount], [&amount, &amount]]
        .into_iter()
        .all(is_allowed)
        .then_some(())?;
    let (a, b, mut writing) = (&rules.position[0], &rules.position[1], Writing::default());
    let [k, d, x] = ["kij", "dew", "xyz"].map(|letters| writer.notation.fresh(letters));
    let [lower, upper] = ["LAF", "UBG"].map(|letters| letter_besides(letters, &names(rules)));
    writing.proof.paragraph(format!(
        "A move takes any amount from one number, or the same from both. Write ${lower}({k}) = ⌊{k}φ⌋$ \
         and ${upper}({k}) = {lower}({k}) + {k} = ⌊{k}φ²⌋$. The condition says that ${a}$ and ${b}$ are such \
         a pair, in either order."
    ));
    play_ends(writer, &[here[0].clone() + &here[1]], &mut writing);
    writing
        .proof
        .step("Each number is in just one pair.", format!(
            "Among the ${k} ≥ 1$, there are $⌊({x} + 1)/φ⌋$ with ${lower}({k}) ≤ {x}$, and \
             $⌊({x} + 1)/φ²⌋$ with ${upper}({k}) ≤ {x}$. As $1/φ + 1/φ² = 1$ and $φ$ is irrational, \
             these counts add up to ${x}$. So each ${x} ≥ 1$ adds exactly one to them, and 0 is \
             only in the pair $(0, 0)$."
        ))
        .step("Every move from a P-position leads to an N-position.", format!(
            "A move from a pair keeps one of its numbers, or their difference ${k}$. Either \
             belongs to no other pair, so the move leaves no pair. By induction the opponent has \
             an N-position. This covers $(0, 0)$ too, which has no move."
        ))
        .step("From every N-position some move leads to a P-position.", format!(
            "By symmetry let ${a} ≤ {b}$, and write ${d} = {b} − {a}$. Suppose that ${a} ≠ {lower}({d})$."
        ))
        .cases([
            format!("If ${a} > {lower}({d})$, take ${a} − {lower}({d})$ from both, which leaves ${lower}({d})$ and ${upper}({d})$."),
            format!("If ${a} = {lower}({k})$ with ${k} < {d}$, lower ${b}$ to ${upper}({k}) = {a} + {k}$, which is less than ${b}$."),
            format!("Otherwise ${a} = {upper}({k})$ for some ${k} ≥ 1$. Lower ${b}$ to ${lower}({k})$, which is less than ${a}$."),
        ])
        .paragraph("Each leaves a pair, so by induction the opponent has a P-position.");
    Some(writing)
}
