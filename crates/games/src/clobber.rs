//! Clobber. A move takes one of your stones onto an opposing stone that shares
//! a side with it, and that stone leaves the board. Whoever cannot move loses.
//!
//! `clobber("XXO")` is ↑: Left (`X`) wins at once, while Right's move leaves
//! `XO`, and a reply. `clobber(4, 5)` is a checkerboard with `X` at the top left.

use std::cmp::Ordering;

use grundy_core::{Player, Result};
use grundy_search::{Bounds, Judgement};

use crate::Entry;
use crate::grid::{Bits, GridGame, Layout, Symmetry, own_first};

pub const ENTRY: Entry = Entry::on_grid::<Clobber, _>(
    "Move one of your stones onto an opposing stone beside it, which is taken.",
    "clobber(\"XOX|OXO\")",
);

/// The planes are Left's stones and Right's. No stone moves to an empty cell,
/// so a wall is the same as one.
pub struct Clobber;

impl GridGame<2> for Clobber {
    const NAME: &'static str = "clobber";
    const TAKES: &'static str =
        "the rows and columns of a checkerboard, or a picture of `.`, `X`, `O` and `#`";
    const FILL: &'static [char] = &['X', 'O'];
    const SYMMETRY: Symmetry = Symmetry::Square;
    const SMALL_SIZE: u32 = 6;

    #[inline]
    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[left, right]: &[B; 2],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 2]) -> Result<()>,
    ) -> Result<()> {
        let (own, other) = own_first(player, left, right);
        for direction in 0..4 {
            for to in (layout.step(own, direction) & other).singles() {
                let from = layout.step(to, direction ^ 1);
                emit(&[from, to], own_first(player, own ^ from ^ to, other ^ to).into())?;
            }
        }
        Ok(())
    }

    fn words(_: Player, cells: &[String]) -> String {
        format!("move {} onto {}", cells[0], cells[1])
    }

    #[inline]
    fn components<B: Bits>(layout: &Layout<B>, &[left, right]: &[B; 2], out: &mut Vec<[B; 2]>) {
        let stones = left | right;
        for piece in layout.pieces(stones & layout.beside(stones)) {
            if piece.meets(left) && piece.meets(right) {
                out.push([piece & left, piece & right]);
            }
        }
    }

    #[inline]
    fn negative<B: Bits>(_: &Layout<B>, &[left, right]: &[B; 2]) -> Option<[B; 2]> {
        Some([right, left])
    }

    #[inline]
    fn leaning<B: Bits>(_: &Layout<B>, &[left, right]: &[B; 2]) -> Ordering {
        left.count().cmp(&right.count())
    }

    #[inline]
    fn size<B: Bits>(&[left, right]: &[B; 2]) -> Option<u32> {
        Some((left | right).count())
    }

    #[inline]
    fn judge<B: Bits>(layout: &Layout<B>, &[left, right]: &[B; 2], mover: Player) -> Judgement {
        let (own, other) = own_first(mover, left, right);
        let count = |cells: B| cells.count() as i32;
        let (own_front, other_front) = (own & layout.beside(other), other & layout.beside(own));
        let backed = |front: B, stones: B| count(front & layout.beside(stones));
        let reserve = |front: B, stones: B| count(stones & !front & layout.beside(front));
        let moves: i32 = (0..4).map(|direction| count(layout.step(own, direction) & other)).sum();
        let promise = 128 * (count(own_front) - count(other_front))
            + 32 * (backed(own_front, own) - backed(other_front, other))
            + 16 * (reserve(own_front, own) - reserve(other_front, other))
            - 128 * moves;
        Judgement { bounds: Bounds::INFINITESIMAL, promise }
    }
}
