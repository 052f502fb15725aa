//! A theorem of whatever kind, for those who pass theorems on.

use grundy_rules::DrawingRules;

use crate::boards::BoardModel;
use crate::lists::ListGame;
use crate::misere::{MiserePiles, NimLikePiles};
use crate::pile_values::AnyPiles;
use crate::runs::Word;
use crate::{LibraryGame, Theorem};

#[derive(Clone, Debug)]
pub enum AnyTheorem {
    /// About a position of a few numbers.
    Numbers(Theorem),
    Library(Theorem<LibraryGame>),
    Draws(Theorem<DrawingRules>),
    PileValues(Theorem<AnyPiles>),
    Quotient(Theorem<MiserePiles>),
    LikeNim(Theorem<NimLikePiles>),
    Lists(Theorem<ListGame>),
    Boards(Theorem<BoardModel>),
    /// Every word is a sum of piles, whose values `pile` gives.
    Runs {
        runs: Theorem<Word>,
        pile: Theorem,
    },
    /// Every start is one pile, of which `pile` speaks.
    OneRun {
        runs: Theorem<Word>,
        pile: Theorem,
    },
}
