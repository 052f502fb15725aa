//! Games that are played in misère as Nim is.
//!
//! Call a pile *small* if its Grundy value is 0 or 1, and a position small if all its piles are.
//! The P-positions are the small ones whose values have the xor 1, and the others with the xor 0,
//! provided that:
//!
//! 1. a pile of value 0 that has a move has one to the value 1;
//! 2. a move from a small pile to the value 0 or 1 leaves only small piles;
//! 3. any other pile has moves to small positions of both values, or of neither.
//!
//! The last two always hold if no move splits a pile. That they suffice is Bouton's argument.

use grundy_core::Player;
use grundy_expr::{Expr, Kind, Operator};
use grundy_logic::Formula;
use grundy_rules::Rules;

use super::{Options, in_normal_play, suits};
use crate::conditions::{
    Candidate, Valuation, at, can_move, is_natural, is_same_game, legal, position, some_move,
};
use crate::refusal::require;
use crate::theorem::sealed;
use crate::{Checkable, Checked, Decider, Piles, Refusal, Solution, Theorem};

/// Any number of piles of these rules, which are misère.
#[derive(Clone, Debug)]
pub struct NimLikePiles(pub Rules);

impl Theorem<NimLikePiles> {
    /// The P-positions of one pile, if its value is a formula.
    pub fn lone_pile(&self) -> Option<Solution> {
        let Solution::Value(value) = self.certificate().solution() else { return None };
        Some(Solution::Losing(value.clone().equals(1)))
    }
}

impl sealed::Sealed for NimLikePiles {}

impl Checkable for NimLikePiles {
    type Statement = ();
    /// About one pile, or any number, in normal play. Its claim, if it has one, gives the values.
    type Certificate = Theorem;

    fn verify(draft: &Theorem<Self>, decider: &mut Decider) -> Checked {
        let (rules, values) = (&draft.game().0, draft.certificate());
        let normal = &in_normal_play(rules);
        let is_of_all =
            !matches!(values.statement().piles, Piles::Count(_)) && values.restriction().is_none();
        require(
            suits(rules) && is_of_all && is_same_game(values.solved_rules(), normal),
            "the values are not those of these piles",
        )?;
        let Some(Candidate::Value(valuation)) = values.solution().candidate(normal) else {
            return Err(Refusal::Unfit("the values have no short description"));
        };
        decider.all_valid(&conditions(rules, &valuation))
    }
}

/// That `low <= term < high`, without the quotients that no procedure could decide.
fn lies_between(term: &Expr, low: Expr, high: Expr) -> Expr {
    let keeps_order = |by: &Expr| match &by.kind {
        Kind::Binary(Operator::Power, base, _) => is_natural(base),
        _ => is_natural(by),
    };
    match &term.kind {
        Kind::Binary(Operator::Divide, top, by) if keeps_order(by) => {
            lies_between(top, low * &**by, high * &**by)
        }
        _ => low.at_most(term).and(term.clone().less_than(high)),
    }
}

/// The provisos, as far as they can fail.
fn conditions(rules: &Rules, valuation: &Valuation) -> Vec<Formula> {
    let has = |parts: &[Vec<Expr>], value: i32| match (valuation, parts) {
        (Valuation::Term(term), [pile]) => {
            lies_between(&at(rules, term, pile), value.into(), (value + 1).into()).into()
        }
        _ => valuation.is(rules, parts, &value.into()),
    };
    let is_small = |parts: &[Vec<Expr>]| {
        Formula::all(parts.chunks(1).map(|pile| has(pile, 0).or(has(pile, 1))))
    };
    let here = &[position(rules)];
    let is_due = has(here, 0).and(can_move(rules, Player::Left));
    let mut conditions = vec![is_due.implies(some_move(rules, None, |parts| has(parts, 1)))];
    if rules.splits() {
        let hides = |value| some_move(rules, None, |to| has(to, value).and(!is_small(to)));
        let leaves = |value| some_move(rules, None, |to| has(to, value).and(is_small(to)));
        conditions.push(has(here, 0).implies(!hides(1)));
        conditions.push(has(here, 1).implies(!hides(0)));
        conditions.push(is_small(here).or(leaves(0).iff(leaves(1))));
    }
    conditions.into_iter().map(|it| Formula::from(legal(rules)).implies(it)).collect()
}

/// The Grundy values of the first piles, from their options, if they meet the provisos.
pub fn values(piles: &[Options]) -> Option<Vec<Option<usize>>> {
    let mut values: Vec<Option<usize>> = Vec::new();
    for options in piles {
        let Some(options) = options else {
            values.push(None);
            continue;
        };
        let value_and_smallness = |left: &Vec<usize>| {
            let each = left.iter().flat_map(|&pile| values[pile]);
            each.fold((0, true), |(xor, is_small), value| (xor ^ value, is_small && value <= 1))
        };
        let mut reached: Vec<(usize, bool)> = options.iter().map(value_and_smallness).collect();
        reached.sort_unstable();
        let value = reached.iter().fold(0, |least, it| least + usize::from(it.0 == least));
        let holds = match value {
            0 | 1 => {
                !reached.contains(&(1 - value, false))
                    && (options.is_empty() || reached.contains(&(1 - value, true)))
            }
            _ => reached.contains(&(0, true)) == reached.contains(&(1, true)),
        };
        if !holds {
            return None;
        }
        values.push(Some(value));
    }
    Some(values)
}
