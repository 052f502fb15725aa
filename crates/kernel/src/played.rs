//! A rule file that does not unroll to a few numbers, as theorems are about it.

use std::sync::Arc;

use grundy_core::Player;
use grundy_english::Form;
use grundy_expr::term::Term;
use grundy_rulebook::parameters::{Setting, unset};
use grundy_rulebook::{MoveLine, Parameter, Rulebook};

/// A theorem is for all values of the parameters that are unset.
#[derive(Clone, Debug)]
pub struct Played {
    pub book: Arc<Rulebook>,
    pub settings: Vec<Setting>,
    /// By the file's own line, or by the request.
    pub misere: bool,
    /// Whether each player may make the other's moves too.
    pub shares_moves: bool,
}

/// A claim about the starts, in the whole language.
#[derive(Clone, Debug)]
pub struct StartClaim {
    pub form: Form,
    /// As [`Rulebook::check_about`] leaves it.
    pub term: Term,
}

impl Played {
    pub fn is_impartial(&self) -> bool {
        if self.shares_moves { !self.book.has_partizan_goals() } else { self.book.is_impartial() }
    }

    pub fn lines_of(&self, player: Player) -> impl Iterator<Item = &MoveLine> {
        self.book.moves.iter().filter(move |line| self.shares_moves || line.is_for(player))
    }

    pub fn unset(&self) -> impl Iterator<Item = &Parameter> {
        unset(&self.book.parameters, &self.settings)
    }
}
