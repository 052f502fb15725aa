//! Domineering. The players take turns to lay a domino on two empty cells:
//! Left lays vertically, and Right horizontally. Whoever cannot, loses.
//!
//! `domineering(2, 2)` is ±1: whoever starts leaves a place for one more domino
//! of their own, and none for the other's. A picture has `.` for an empty cell
//! and `#` for a covered one, as in `domineering("..#|...")`.

use std::cmp::Ordering;

use grundy_core::{Player, Result};
use grundy_search::{Judgement, Slice};

use crate::grid::{Bits, GridGame, Layout, Symmetry};
use crate::{Entry, domino_counts, domino_slices};

pub const ENTRY: Entry = Entry::on_grid::<Domineering, _>(
    "Lay a domino on two empty cells: Left vertically, Right horizontally.",
    "domineering(4, 4)",
)
.with_rule_file(include_str!("../rules/domineering.game"));

/// The one plane is the empty cells.
pub struct Domineering;

impl GridGame<1> for Domineering {
    const NAME: &'static str = "domineering";
    const SYMMETRY: Symmetry = Symmetry::Mirrors;
    const SMALL_SIZE: u32 = 12;
    const TRUSTS_GLANCE: bool = true;
    const HAS_SLICES: bool = true;

    #[inline]
    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[empty]: &[B; 1],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 1]) -> Result<()>,
    ) -> Result<()> {
        let vertical = player == Player::Left;
        layout.dominoes(empty, vertical).singles().try_for_each(|first| {
            let second = if vertical { layout.south(first) } else { layout.east(first) };
            emit(&[first, second], [empty ^ first ^ second])
        })
    }

    fn words(_: Player, cells: &[String]) -> String {
        format!("lay a domino on {}", cells.join(" and "))
    }

    #[inline(always)]
    fn ordered_options<B: Bits>(
        layout: &Layout<B>,
        &[empty]: &[B; 1],
        player: Player,
        out: &mut Vec<[B; 1]>,
    ) -> bool {
        domino_slices::outermost_first(layout, empty, player, out);
        true
    }

    #[inline(always)]
    fn components<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1], out: &mut Vec<[B; 1]>) {
        for piece in layout.pieces(empty & layout.beside(empty)) {
            out.push([piece]);
        }
    }

    #[inline(always)]
    fn components_after<B: Bits>(
        layout: &Layout<B>,
        &[before]: &[B; 1],
        &[empty]: &[B; 1],
        out: &mut Vec<[B; 1]>,
    ) {
        for piece in layout.pieces_left(before, empty & layout.beside(empty)) {
            out.push([piece]);
        }
    }

    #[inline]
    fn negative<B: Bits>(layout: &Layout<B>, planes: &[B; 1]) -> Option<[B; 1]> {
        layout.transposed(planes)
    }

    #[inline]
    fn leaning<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1]) -> Ordering {
        layout.dominoes(empty, true).count().cmp(&layout.dominoes(empty, false).count())
    }

    #[inline]
    fn size<B: Bits>(&[empty]: &[B; 1]) -> Option<u32> {
        Some(empty.count())
    }

    #[inline(always)]
    fn judge<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1], mover: Player) -> Judgement {
        domino_counts::judge(layout, empty, mover)
    }

    #[inline(always)]
    fn glance<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1], mover: Player) -> Judgement {
        domino_counts::glance(layout, empty, mover)
    }

    #[inline(always)]
    fn slices<B: Bits>(
        layout: &Layout<B>,
        &[empty]: &[B; 1],
        player: Player,
        allowance: u32,
        out: &mut Vec<Slice<[B; 1]>>,
    ) -> usize {
        domino_slices::slices(layout, empty, player, allowance, out)
    }
}
