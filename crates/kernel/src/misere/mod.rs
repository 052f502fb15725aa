//! Any number of piles in misère play: by a quotient (Plambeck and Siegel), or by the values of
//! normal play where the game plays like Nim.

pub mod like_nim;
mod monoid;
mod outcomes;
mod quotient;

use grundy_core::Budget;
use grundy_rules::{CompiledGame, Rules};
use num_traits::ToPrimitive;

pub use self::like_nim::NimLikePiles;
pub use self::monoid::{Element, Monoid, Word};
pub use self::quotient::{MiserePiles, Quotient, Recurrence};
use crate::{Checked, Refusal};

/// What each move from a pile leaves, or `None` if there is no such pile.
pub type Options = Option<Vec<Vec<usize>>>;

/// Whether the rules are about one pile, impartial and misère.
pub fn suits(rules: &Rules) -> bool {
    rules.misere && rules.dimension() == 1 && rules.is_impartial()
}

/// The same moves in normal play.
pub fn in_normal_play(rules: &Rules) -> Rules {
    Rules { misere: false, ..rules.clone() }
}

/// Each option once, with its piles in rising order. They must be smaller than `pile`.
pub fn options(game: &CompiledGame, pile: usize, budget: &Budget) -> Checked<Options> {
    let position = [pile.into()];
    if !game.is_legal(&position)? {
        return Ok(None);
    }
    let mut options = Vec::new();
    for made in game.moves(&position, None, budget) {
        let smaller = made?.parts.into_iter().map(|it| it[0].to_usize().filter(|&it| it < pile));
        let mut left = smaller
            .collect::<Option<Vec<_>>>()
            .ok_or(Refusal::Unfit("a move leaves a pile that is no smaller"))?;
        left.sort_unstable();
        options.push(left);
    }
    options.sort_unstable();
    options.dedup();
    Ok(Some(options))
}
