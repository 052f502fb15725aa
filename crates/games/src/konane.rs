//! Kōnane. A move jumps one of your stones over an opposing stone beside it,
//! into the empty cell beyond, and takes that stone. It may jump on, in the
//! same straight line only, and may stop after any jump. Whoever cannot move
//! loses.
//!
//! In `konane("XO.O.")` Left (`X`) may take one stone or both.

use grundy_core::{Player, Result};
use grundy_search::Temper;

use crate::Entry;
use crate::grid::{Bits, GridGame, Layout, Symmetry, own_first};

pub const ENTRY: Entry = Entry::on_grid::<Konane, _>(
    "Jump one of your stones over an opposing stone into an empty cell, and take it. \
     It may jump on in the same straight line.",
    "konane(\"XO.O|OXOX|.OXO\")",
);

/// The planes are the empty cells, Left's stones and Right's.
pub struct Konane;

impl GridGame<3> for Konane {
    const NAME: &'static str = "konane";
    const TEMPER: Temper = Temper::Cold;
    const TAKES: &'static str = "a picture of `.`, `X`, `O` and `#`";
    const FILL: &'static [char] = &[];
    const SYMMETRY: Symmetry = Symmetry::Square;

    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[empty, left, right]: &[B; 3],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 3]) -> Result<()>,
    ) -> Result<()> {
        let (own, other) = own_first(player, left, right);
        for direction in 0..4 {
            let can_be_taken = other & layout.step(empty, direction ^ 1);
            for from in (own & layout.step(can_be_taken, direction ^ 1)).singles() {
                let (mut to, mut taken) = (from, B::NONE);
                while layout.step(to, direction).meets(can_be_taken) {
                    let over = layout.step(to, direction);
                    (to, taken) = (layout.step(over, direction), taken | over);
                    let (left, right) = own_first(player, own ^ from ^ to, other ^ taken);
                    emit(&[from, to], [empty ^ from ^ to ^ taken, left, right])?;
                }
            }
        }
        Ok(())
    }

    fn words(_: Player, cells: &[String]) -> String {
        format!("jump from {} to {}", cells[0], cells[1])
    }

    fn components<B: Bits>(layout: &Layout<B>, planes: &[B; 3], out: &mut Vec<[B; 3]>) {
        let [empty, left, right] = *planes;
        let touching = left & layout.beside(right);
        let live = layout.pieces(empty | left | right).filter(|piece| piece.meets(touching));
        out.extend(live.map(|piece| planes.map(|set| set & piece)));
    }

    fn negative<B: Bits>(_: &Layout<B>, &[empty, left, right]: &[B; 3]) -> Option<[B; 3]> {
        Some([empty, right, left])
    }

    fn size<B: Bits>(&[_, left, right]: &[B; 3]) -> Option<u32> {
        Some((left | right).count())
    }
}
