//! Aloof. Place a stone on an empty cell that touches none of your opponent's.

use grundy_core::{Player, Result};

use crate::Entry;
use crate::grid::{Bits, GridGame, Layout, own_first};

pub const ENTRY: Entry =
    Entry::on_grid::<Aloof, _>("Place a stone beside none of your opponent's.", "aloof(2, 3)");

/// The three planes are the empty cells, Left's stones and Right's.
pub struct Aloof;

impl GridGame<3> for Aloof {
    const NAME: &'static str = "aloof";

    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[empty, left, right]: &[B; 3],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 3]) -> Result<()>,
    ) -> Result<()> {
        let (own, other) = own_first(player, left, right);
        (empty & !layout.beside(other)).singles().try_for_each(|cell| {
            let (left, right) = own_first(player, own | cell, other);
            emit(&[cell], [empty ^ cell, left, right])
        })
    }
}
