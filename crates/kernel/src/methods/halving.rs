//! Who wins a game whose moves leave sums, without its values. In normal play, a
//! P-position changes no sum's type, and neither do two equal parts: the second player
//! copies each move in the twin.

use grundy_expr::Expr;
use grundy_expr::defined::defined;
use grundy_logic::Formula;
use grundy_rules::Rules;

use super::induction::play_ends;
use crate::conditions::{at, has_values, legal, same_parts, some_move};
use crate::refusal::require;
use crate::{Checked, Decider, Refusal, Solution};

/// More parts than this pair off in too many ways to write out.
const MOST_PARTS: usize = 4;

pub(super) fn verify(
    rules: &Rules,
    solution: &Solution,
    measure: &[Expr],
    decider: &mut Decider,
) -> Checked {
    let Solution::Losing(losing) = solution else {
        return Err(Refusal::Unfit("halving proves which positions are P"));
    };
    require(may_apply(rules), "parts cancel only in impartial games, in normal play")?;
    play_ends(rules, measure, decider)?;
    decider.all_valid(&conditions(rules, losing))
}

pub fn may_apply(rules: &Rules) -> bool {
    has_values(rules) && rules.moves.iter().all(|line| line.parts.len() <= MOST_PARTS)
}

/// If play ends, these are enough to make `losing` the P-positions. It may be right
/// without them.
pub fn conditions(rules: &Rules, losing: &Expr) -> Vec<Formula> {
    let escapes = some_move(rules, None, |parts| (!is_won(rules, losing, parts)).into());
    let wins = some_move(rules, None, |parts| is_lost(rules, losing, parts).into());
    [
        defined(losing).into(),
        Formula::from(losing).implies(!escapes),
        Formula::from(losing).or(wins),
    ]
    .map(|condition| Formula::from(legal(rules)).implies(condition))
    .into()
}

/// That each part is a P-position, or one of two twins.
pub fn is_lost(rules: &Rules, losing: &Expr, parts: &[Vec<Expr>]) -> Expr {
    let Some((first, rest)) = parts.split_first() else { return true.into() };
    let with_twin = (0..rest.len()).map(|twin| {
        same_parts(&parts[..1], &rest[twin..=twin]).and(is_lost(
            rules,
            losing,
            &without(rest, twin),
        ))
    });
    Expr::any(with_twin.chain([at(rules, losing, first).and(is_lost(rules, losing, rest))]))
}

/// That one part is an N-position, and the others cancel.
fn is_won(rules: &Rules, losing: &Expr, parts: &[Vec<Expr>]) -> Expr {
    Expr::any(parts.iter().enumerate().map(|(index, part)| {
        at(rules, losing, part).negated().and(is_lost(rules, losing, &without(parts, index)))
    }))
}

fn without(parts: &[Vec<Expr>], index: usize) -> Vec<Vec<Expr>> {
    [&parts[..index], &parts[index + 1..]].concat()
}
