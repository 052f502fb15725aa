//! Cut-Cake, in which Left cuts a cake one way and Right the other. That the rules
//! are these is decided; the value of a [`Cake`](super::Cake) is cited.

use grundy_core::{Outcome, Player};
use grundy_expr::{Expr, Function};
use grundy_logic::Formula;
use grundy_rules::Rules;

use super::induction::rules_are_defined;
use crate::conditions::{can_reach, legal, position};
use crate::refusal::require;
use crate::{Checked, Decider, Refusal, Solution};

pub(super) fn verify(
    rules: &Rules,
    stated: &Solution,
    left_cuts: usize,
    decider: &mut Decider,
) -> Checked {
    require(may_apply(rules) && left_cuts < 2, "these are not the rules of Cut-Cake")?;
    require(*stated == solution(rules, left_cuts), "this is not who wins Cut-Cake")?;
    let sides = position(rules);
    let is_cake = Expr::all(sides.iter().map(|side| side.clone().at_least(1)));
    decider.valid(&Formula::from(legal(rules)).iff(is_cake))?;
    rules_are_defined(rules, decider)?;
    let pieces = [["#a", "#b"], ["#c", "#d"]].map(|piece| piece.map(Expr::name).to_vec());
    for (player, side) in Player::BOTH.into_iter().zip([left_cuts, 1 - left_cuts]) {
        let fits = |piece: &Vec<Expr>| {
            piece[side].clone().at_least(1).and(piece[1 - side].clone().equals(&sides[1 - side]))
        };
        let adds_up = (pieces[0][side].clone() + &pieces[1][side]).equals(&sides[side]);
        let is_cut = Formula::from(Expr::all(pieces.iter().map(fits)).and(adds_up));
        let is_move = can_reach(rules, player, &sides, &pieces);
        decider.valid(&Formula::from(legal(rules)).implies(is_cut.iff(is_move)))?;
    }
    Ok(())
}

/// Whether the rules have the shape of Cut-Cake's.
pub fn may_apply(rules: &Rules) -> bool {
    rules.dimension() == 2
        && !rules.misere
        && rules.parameters.is_empty()
        && rules.moves.iter().all(|line| line.parts.len() == 2)
}

/// A player wins if their own side has more binary digits.
pub fn solution(rules: &Rules, left_cuts: usize) -> Solution {
    let [own, other] = [left_cuts, 1 - left_cuts].map(|side| size(&position(rules)[side]));
    Solution::Wins { left: own.clone().greater_than(&other), right: own.less_than(other) }
}

pub fn size(side: &Expr) -> Expr {
    Expr::call(Function::Log, [2.into(), side.clone()])
}

/// That where `given` holds, the type is `outcome` exactly if `claimed` holds.
pub(crate) fn compare(
    rules: &Rules,
    left_cuts: usize,
    given: &Expr,
    (outcome, claimed): (Outcome, &Expr),
    decider: &mut Decider,
) -> Checked {
    let sides = position(rules);
    let agrees = |is_longer: &dyn Fn(&Expr, &Expr) -> Expr| {
        let fares_so = |(player, own): (Player, usize)| {
            let wins = is_longer(&sides[own], &sides[1 - own]);
            if outcome.first_wins(player) { wins } else { !wins }
        };
        let known =
            Expr::all(Player::BOTH.into_iter().zip([left_cuts, 1 - left_cuts]).map(fares_so));
        given.negated().or(Expr::if_else(claimed.clone(), &known, known.negated()))
    };
    // With each logarithm as an unknown, the question may be linear.
    let mut by_sizes = agrees(&|a, b| size(a).greater_than(size(b)));
    by_sizes.rewrite(&mut |node| {
        if let Some(side) = sides.iter().find(|&side| *node == size(side)) {
            *node = Expr::name(format!("#{side}"));
        }
    });
    if let settled @ (Ok(()) | Err(Refusal::Stopped(_))) = decider.valid(&by_sizes.into()) {
        return settled;
    }
    // A number has more binary digits than a smaller one if their xor is above that one.
    decider.valid(
        &agrees(&|a, b| a.clone().greater_than(b).and((a.clone() ^ b).greater_than(b))).into(),
    )
}
