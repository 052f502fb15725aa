//! That a game of two numbers is won by keeping them alike.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_logic::Formula;

use super::is_losing;
use crate::conditions::{at, can_reach, legal, position, some_move};
use crate::refusal::require;
use crate::{Checked, Decider, Theorem};

/// The rules treat the two numbers alike, and the P-positions are those at which
/// `term` is the same as with the numbers exchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mirror {
    pub term: Expr,
    /// From equal numbers, a move changes only one, and can be copied in the other.
    pub is_copying: bool,
}

impl Mirror {
    pub(super) fn verify(&self, draft: &Theorem, decider: &mut Decider) -> Checked {
        let rules = &draft.played_rules()?;
        require(rules.dimension() == 2 && !draft.game().splits(), "a mirror needs two numbers")?;
        let here = position(rules);
        let (a, b) = (&here[0], &here[1]);
        let swapped = [b.clone(), a.clone()];
        is_losing(draft, &self.term.clone().equals(at(rules, &self.term, &swapped)), decider)?;
        let mut always =
            |holds: Formula| decider.valid(&Formula::from(legal(rules)).implies(holds));
        let reaches = |from: &[Expr], to: [&Expr; 2]| {
            can_reach(rules, Player::Left, from, &[to.map(Expr::clone).to_vec()])
        };
        let [x, y] = &["#x", "#y"].map(Expr::name);
        let has_image = reaches(&here, [x, y]).implies(reaches(&swapped, [y, x]));
        always(Formula::from(at(rules, &legal(rules), &swapped)).and(has_image))?;
        if !self.is_copying {
            return Ok(());
        }
        require(self.term.as_name().is_some(), "copying keeps the numbers themselves equal")?;
        let changes_both = some_move(rules, None, |parts| {
            parts[0][0].clone().differs(a).and(parts[0][1].clone().differs(b)).into()
        });
        let can_copy = reaches(&here, [x, b]).implies(reaches(&[x.clone(), b.clone()], [x, x]));
        always(Formula::from(a.clone().equals(b)).implies(can_copy.and(!changes_both)))
    }
}
