//! The sentences that a student's steps come to, and their formulas.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_expr::defined::{defined, given};
use grundy_kernel::conditions::{at, can_move, legal, some_move};
use grundy_logic::Formula;
use grundy_rules::Rules;

/// About every legal position where `given` holds. All of it must have a value there.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    pub given: Expr,
    /// Whether it is only about the positions that have a move.
    pub is_in_play: bool,
    pub scope: Scope,
    /// For a move, it may use the [`new_names`] too.
    pub wanted: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Position,
    EveryMove,
    SomeMove,
}

/// Those of the position that a move leaves. No user can write them.
pub(crate) fn new_names(rules: &Rules) -> Vec<String> {
    (0..rules.dimension()).map(|place| format!("#new{place}")).collect()
}

pub(crate) fn new_position(rules: &Rules) -> Vec<Expr> {
    new_names(rules).into_iter().map(Expr::name).collect()
}

/// `expr`, said of the position that a move leaves.
pub(crate) fn after(rules: &Rules, expr: &Expr) -> Expr {
    at(rules, expr, &new_position(rules))
}

impl Demand {
    pub fn position(given: &Expr, wanted: Expr) -> Self {
        Self { given: given.clone(), is_in_play: false, scope: Scope::Position, wanted }
    }

    pub fn every_move(given: &Expr, wanted: Expr) -> Self {
        Self { scope: Scope::EveryMove, ..Self::position(given, wanted) }
    }

    pub fn some_move(given: &Expr, wanted: Expr) -> Self {
        Self { scope: Scope::SomeMove, ..Self::position(given, wanted) }
    }

    #[must_use]
    pub fn in_play(self) -> Self {
        Self { is_in_play: true, ..self }
    }

    /// That `wanted` has a value, and is true.
    pub fn met(&self) -> Expr {
        defined(&self.wanted).and(self.wanted.clone())
    }

    pub fn formula(&self, rules: &Rules) -> Formula {
        let new = new_names(rules);
        let a_move = |test: Expr| {
            some_move(rules, Some(Player::Left), |parts| {
                test.substitute_all(&new, &parts[0]).into()
            })
        };
        let body = match self.scope {
            Scope::Position => Formula::from(given(&self.given, self.met())),
            Scope::EveryMove => Formula::from(&self.given).implies(!a_move(!self.met())),
            Scope::SomeMove => Formula::from(&self.given).implies(a_move(self.met())),
        };
        let mut among = Formula::from(legal(rules));
        if self.is_in_play {
            among = among.and(can_move(rules, Player::Left));
        }
        among.implies(body.and(defined(&self.given)))
    }
}
