//! Whether a given move is legal, without listing the others. "Leaves these
//! numbers" joins each line's condition, and narrowing does the rest.

use std::collections::BTreeSet;

use grundy_core::{Budget, Player, Result};
use grundy_expr::Expr;
use num_bigint::BigInt;

use crate::linear::may_fail;
use crate::{CompiledGame, MoveRule, Rules};

/// More parts than this are matched by listing moves, not by trying each order.
const MAX_ORDERED_PARTS: usize = 4;

impl CompiledGame {
    /// Whether `player` has a move from `from` that leaves `parts`, in any order.
    /// With linear rules it is quick at any size.
    pub fn can_move(
        &self,
        from: &[BigInt],
        player: Player,
        parts: &[Vec<BigInt>],
        budget: &Budget,
    ) -> Result<bool> {
        let rules = self.rules();
        let fitting = rules.moves.iter().filter(|rule| rule.parts.len() == parts.len());
        let moves = if parts.len() > MAX_ORDERED_PARTS {
            fitting.cloned().collect()
        } else {
            let orders = orders(parts);
            fitting.flat_map(|rule| orders.iter().map(|order| leaving(rule, order))).collect()
        };
        let wanted = sorted(parts.to_vec());
        for made in Self::new(Rules { moves, ..rules.clone() })?.moves(from, Some(player), budget) {
            if sorted(made?.parts) == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn sorted(mut parts: Vec<Vec<BigInt>>) -> Vec<Vec<BigInt>> {
    parts.sort_unstable();
    parts
}

/// The numbers of `parts`, for each order of the parts.
fn orders(parts: &[Vec<BigInt>]) -> BTreeSet<Vec<BigInt>> {
    if parts.is_empty() {
        return BTreeSet::from([Vec::new()]);
    }
    let starting_with = |at: usize| {
        let rest = orders(&[&parts[..at], &parts[at + 1..]].concat());
        rest.into_iter().map(move |rest| [&parts[at][..], &rest].concat())
    };
    (0..parts.len()).flat_map(starting_with).collect()
}

/// `rule`, allowed only where it leaves `numbers`.
fn leaving(rule: &MoveRule, numbers: &[BigInt]) -> MoveRule {
    let pairs = rule.parts.iter().flatten().zip(numbers);
    let equations = pairs.map(|(expr, number)| expr.clone().equals(number.clone()));
    // What may fail stays behind the condition that guards it.
    let (risky, safe): (Vec<Expr>, Vec<Expr>) = equations.partition(may_fail);
    let guard = Expr::all(safe.into_iter().chain(rule.guard.clone()).chain(risky));
    MoveRule { guard: Some(guard), ..rule.clone() }
}
