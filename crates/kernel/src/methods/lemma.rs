//! Certificates that rest on an earlier theorem: that it is about the right game.

use grundy_expr::Expr;
use grundy_logic::Formula;
use grundy_rules::Rules;

use super::induction::plainly_ends;
use crate::conditions::{
    at, has_values, is_same_game, legal, names, position, some_move, speaks_of, total,
};
use crate::refusal::require;
use crate::{Checked, Decider, Piles, Refusal, Solution, Statement, Theorem};

const OTHER_GAME: &str = "the earlier theorem is about another game";

pub(super) fn verify_sum(rules: &Rules, statement: &Statement, pile: &Theorem) -> Checked {
    require(*pile.solution() == statement.solution, "the solution is not the pile's")?;
    require(is_same_game(pile.solved_rules(), rules), OTHER_GAME)?;
    require(statement.piles != Piles::One && rules.dimension() == 1, "a sum is of piles")?;
    require(
        pile.solution().gives_values() && has_values(rules)
            || *pile.solution() == Solution::MisereNim,
        "only Grundy values and misère Nim add up",
    )
}

pub(super) fn verify_lone_pile(
    (rules, solution): (&Rules, &Solution),
    (piles, given): (&Rules, Option<Solution>),
) -> Checked {
    require(is_same_game(piles, rules), OTHER_GAME)?;
    require(given.as_ref() == Some(solution), "the solution is not that of the piles")
}

pub(super) fn verify_corollary(
    rules: &Rules,
    statement: &Statement,
    basis: &Theorem,
    values: Option<&Theorem>,
    decider: &mut Decider,
) -> Checked {
    let solved = basis.solved_rules();
    require(*basis.solution() == statement.solution, "the solution is not the basis's")?;
    if let Some(values) = values {
        let pile = if statement.piles == Piles::One { solved } else { rules };
        require(is_same_game(values.solved_rules(), pile), OTHER_GAME)?;
        require(values.solution().gives_values(), "the theorem about values has none")?;
    }
    if basis.has_setting(rules, statement) {
        return Ok(());
    }
    require(basis.summed_piles() == Piles::One && basis.values().is_none(), OTHER_GAME)?;
    let is_one_game = match statement.piles {
        Piles::One => true,
        Piles::Count(_) => !rules.splits(),
        Piles::Any => false,
    };
    require(is_one_game, OTHER_GAME)?;
    let whole = &statement.piles.frame(rules)?;
    if is_same_game(solved, whole) {
        return Ok(());
    }
    let restriction = statement.restriction.as_ref().ok_or(Refusal::Unfit(OTHER_GAME))?;
    let within = narrowing(whole, solved, restriction).ok_or(Refusal::Unfit(OTHER_GAME))?;
    if within != *restriction {
        require(speaks_of(&within, &names(whole)) && !within.may_fail(), OTHER_GAME)?;
        decider.follows(&legal(whole).and(restriction.clone()), &within)?;
    }
    never_leaves(whole, &within, decider)
}

/// The condition by which `whole` is [`narrowed`] to `solved`, which is mostly `restriction`.
pub(crate) fn narrowing(whole: &Rules, solved: &Rules, restriction: &Expr) -> Option<Expr> {
    let own = whole.domain.iter().flat_map(Expr::conjuncts).count();
    let added = Expr::all(solved.domain.iter().flat_map(Expr::conjuncts).skip(own).cloned());
    [restriction.clone(), added].into_iter().find(|it| is_same_game(solved, &narrowed(whole, it)))
}

/// The game with only the positions within `restriction`.
pub fn narrowed(rules: &Rules, restriction: &Expr) -> Rules {
    Rules { domain: Some(legal(rules).and(restriction.clone())), ..rules.clone() }
}

/// That every move from within `restriction` stays within it, so that the narrowed
/// game is played just as the whole one is.
pub fn never_leaves(rules: &Rules, restriction: &Expr, decider: &mut Decider) -> Checked {
    let within = Formula::from(legal(rules).and(restriction.clone()));
    let outside = |part: &Vec<Expr>| at(rules, restriction, part).negated();
    let leaves = some_move(rules, None, |parts| Expr::any(parts.iter().map(outside)).into());
    match decider.valid(&within.clone().implies(!leaves)) {
        Err(Refusal::Undecided(_) | Refusal::Unconfirmed(_)) if plainly_ends(rules)? => {}
        decided => return decided,
    }
    // The moves are beyond the decision procedure, but each lowers the sum.
    let other: Vec<Expr> =
        (0..rules.dimension()).map(|index| Expr::name(format!("#other{index}"))).collect();
    let is_lower = total(other.clone()).less_than(total(position(rules)));
    let lower_is_within = Formula::from(is_lower.and(at(rules, &legal(rules), &other)))
        .implies(at(rules, restriction, &other));
    decider.valid(&within.implies(lower_is_within))
}
