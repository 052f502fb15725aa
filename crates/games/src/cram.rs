//! Cram. The players take turns to lay a domino on two empty cells, either way
//! round. Whoever cannot, loses. It is Domineering made impartial.
//!
//! The second player wins `cram(4, 6)`, and any board with two even sides, by
//! answering each domino with its image under a half turn of the board.

use grundy_core::{Budget, Player, Result};
use grundy_search::{Atlas, Bounds, Judgement};

use crate::domineering::Domineering;
use crate::grid::{Bits, GridGame, Layout, Symmetry};
use crate::{Entry, cram_atlas, cram_order};

pub const ENTRY: Entry =
    Entry::on_grid::<Cram, _>("Lay a domino on two empty cells, either way round.", "cram(3, 4)")
        .with_rule_file(include_str!("../rules/cram.game"));

/// The one plane is the empty cells.
pub struct Cram;

impl GridGame<1> for Cram {
    const NAME: &'static str = "cram";
    const SYMMETRY: Symmetry = Symmetry::Square;
    const IS_IMPARTIAL: bool = true;

    #[inline]
    fn moves<B: Bits>(
        layout: &Layout<B>,
        planes: &[B; 1],
        _: Player,
        emit: &mut impl FnMut(&[B], [B; 1]) -> Result<()>,
    ) -> Result<()> {
        Player::BOTH.into_iter().try_for_each(|way| Domineering::moves(layout, planes, way, emit))
    }

    fn words(player: Player, cells: &[String]) -> String {
        Domineering::words(player, cells)
    }

    #[inline(always)]
    fn components<B: Bits>(layout: &Layout<B>, planes: &[B; 1], out: &mut Vec<[B; 1]>) {
        Domineering::components(layout, planes, out);
    }

    #[inline(always)]
    fn components_after<B: Bits>(
        layout: &Layout<B>,
        before: &[B; 1],
        planes: &[B; 1],
        out: &mut Vec<[B; 1]>,
    ) {
        Domineering::components_after(layout, before, planes, out);
    }

    #[inline]
    fn negative<B: Bits>(_: &Layout<B>, planes: &[B; 1]) -> Option<[B; 1]> {
        Some(*planes)
    }

    #[inline]
    fn size<B: Bits>(planes: &[B; 1]) -> Option<u32> {
        Domineering::size(planes)
    }

    #[inline(always)]
    fn judge<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1], _: Player) -> Judgement {
        let can_copy = empty.is_empty() || layout.has_half_turn_symmetry(empty);
        let bounds = if can_copy { Bounds::ZERO } else { Bounds::INFINITESIMAL };
        let promise = if empty.is_empty() { 0 } else { -cram_order::difficulty(layout, empty) };
        Judgement { bounds, promise }
    }

    fn atlas<B: Bits>(
        layout: &Layout<B>,
        board: (u32, u32),
        bytes: [usize; 2],
        budget: &Budget,
    ) -> Result<Option<Box<dyn Atlas>>> {
        cram_atlas::atlas(layout, board, bytes, budget)
    }

    #[inline(always)]
    fn ordered_options<B: Bits>(
        layout: &Layout<B>,
        &[empty]: &[B; 1],
        _: Player,
        out: &mut Vec<[B; 1]>,
    ) -> bool {
        cram_order::narrows_first(layout, empty, out);
        true
    }

    /// Two or three cells that are joined hold just one move.
    #[inline(always)]
    fn obvious_nimber<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1]) -> Option<u32> {
        if empty.count() <= 3 { Some(1) } else { layout.has_half_turn_symmetry(empty).then_some(0) }
    }
}
