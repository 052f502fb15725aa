//! Arguments that name no move: strategy stealing, and a symmetry that exchanges the players.

use grundy_expr::Expr;
use grundy_kernel::boards::{BoardModel, Fairness, Filling, Types};

use super::{described, letter, when};
use crate::report::Report;

pub(super) fn outcome(types: Types) -> &'static str {
    match types.has("D") {
        true => "each player does at least as well moving first as moving second",
        false => "a player who wins moving second also wins moving first",
    }
}

pub(super) fn write(report: &mut Report, filling: Filling, sizes: &Expr, model: &BoardModel) {
    let [left, right] = filling.stones.map(|it| letter(model, it));
    let checked = report.rests_on.decided(
        "a move fills any one empty cell, a goal looks only for its owner's stones and is not met \
         at the start, and a full board has a fixed result",
    );
    report
        .proof
        .step(
            "The kind of game.",
            format!(
                "{}, a move is to fill any empty cell, Left with {left} and Right with {right}. \
                 Each goal asks for stones of its owner, and for nothing that another stone could \
                 spoil. Play ends, since the board fills. {checked}",
                when(sizes)
            ),
        )
        .step(
            "An extra stone never hurts.",
            "Suppose that you have a strategy, and are given one more stone on the board. Pretend \
             that it is not there, and follow the strategy. If it asks for that very cell, count \
             the stone as played, and put a new extra stone on any empty cell. Your opponent has \
             no stone in the real game that is not in the pretended one, and you have all of \
             yours. So you reach a goal no later, and your opponent no sooner: you do at least as \
             well.",
        )
        .step(
            "The stealing.",
            "Take a player's best strategy for moving second. Moving first, that player can put a \
             stone anywhere, and then follow that strategy with one extra stone. So moving first \
             is never worse than moving second. In particular, the start is not P: if each player \
             won moving second, then each would also win moving first, and both would win the same \
             game.",
        );
}

pub(super) fn write_fairness(
    report: &mut Report,
    fairness: &Fairness,
    sizes: &Expr,
    model: &BoardModel,
) {
    let goals =
        if model.ends().is_empty() { "" } else { ", and each player's goals to the other's" };
    let checked = report.rests_on.decided(&format!(
        "this map keeps the start, and takes each player's moves to the other's{goals}"
    ));
    report.proof.step(
        "Neither player is favoured.",
        format!(
            "{}, consider {}. It takes the start to itself, and each player's moves to the \
             other's{goals}. So it turns any play in which Left starts into one in which Right \
             starts, with the roles exchanged. Whoever starts therefore fares the same, and the \
             start is neither L nor R. {checked}",
            when(sizes),
            described(fairness.symmetry, model)
        ),
    );
}
