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

#[inline(always)]
fn push_contested<B: Bits>(
    pieces: impl Iterator<Item = B>,
    [left, right]: [B; 2],
    out: &mut Vec<[B; 2]>,
) {
    for piece in pieces {
        if piece.meets(left) && piece.meets(right) {
            out.push([piece & left, piece & right]);
        }
    }
}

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

    #[inline(always)]
    fn components<B: Bits>(layout: &Layout<B>, &[left, right]: &[B; 2], out: &mut Vec<[B; 2]>) {
        let stones = left | right;
        push_contested(layout.pieces(stones & layout.beside(stones)), [left, right], out);
    }

    #[inline(always)]
    fn components_after<B: Bits>(
        layout: &Layout<B>,
        before: &[B; 2],
        &[left, right]: &[B; 2],
        out: &mut Vec<[B; 2]>,
    ) {
        let stones = left | right;
        push_contested(
            layout.pieces_left(before[0] | before[1], stones & layout.beside(stones)),
            [left, right],
            out,
        );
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

    #[inline(always)]
    fn judge<B: Bits>(layout: &Layout<B>, &[left, right]: &[B; 2], mover: Player) -> Judgement {
        let (own, other) = own_first(mover, left, right);
        let count = |cells: B| cells.count() as i32;
        let (by_own, by_other) = (layout.beside(own), layout.beside(other));
        let (own_front, other_front) = (own & by_other, other & by_own);
        let links = |one: B, two: B| count(layout.north(one) & two) + count(layout.west(one) & two);
        let (stones, moves) = (own | other, links(own, other) + links(other, own));
        let ends = stones & layout.beside_one(stones);
        let promise = 84 * count(own_front) - 108 * count(other_front)
            + 16 * count(own_front & by_own)
            - 20 * count(other_front & by_other)
            - 32 * count(other & !other_front & layout.beside(other_front))
            - 28 * count(ends & own)
            + 90 * count(ends & other_front)
            + 28 * count(ends & other & !other_front)
            - 20 * count(own)
            - 48 * count(other)
            - 140 * moves
            - 27 * links(stones, stones);
        Judgement { bounds: Bounds::INFINITESIMAL, promise }
    }
}
