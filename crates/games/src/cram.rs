//! Cram. The players take turns to lay a domino on two empty cells, either way
//! round. Whoever cannot, loses. It is Domineering made impartial.
//!
//! The second player wins `cram(4, 6)`, and any board with two even sides, by
//! answering each domino with its image under a half turn of the board.

use grundy_core::{Player, Result};
use grundy_search::{Bounds, Judgement};

use crate::Entry;
use crate::domineering::Domineering;
use crate::grid::{Bits, GridGame, Layout, Symmetry};

pub const ENTRY: Entry =
    Entry::on_grid::<Cram, _>("Lay a domino on two empty cells, either way round.", "cram(3, 4)")
        .with_rule_file(include_str!("../rules/cram.game"));

/// The one plane is the empty cells.
pub struct Cram;

impl GridGame<1> for Cram {
    const NAME: &'static str = "cram";
    const SYMMETRY: Symmetry = Symmetry::Square;
    const SMALL_SIZE: u32 = 12;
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

    #[inline]
    fn components<B: Bits>(layout: &Layout<B>, planes: &[B; 1], out: &mut Vec<[B; 1]>) {
        Domineering::components(layout, planes, out);
    }

    #[inline]
    fn negative<B: Bits>(_: &Layout<B>, planes: &[B; 1]) -> Option<[B; 1]> {
        Some(*planes)
    }

    #[inline]
    fn size<B: Bits>(planes: &[B; 1]) -> Option<u32> {
        Domineering::size(planes)
    }

    #[inline]
    fn judge<B: Bits>(layout: &Layout<B>, &[empty]: &[B; 1], _: Player) -> Judgement {
        let can_copy = empty.is_empty() || layout.has_half_turn_symmetry(empty);
        let bounds = if can_copy { Bounds::ZERO } else { Bounds::INFINITESIMAL };
        let places = layout.dominoes(empty, true).count() + layout.dominoes(empty, false).count();
        Judgement { bounds, promise: -(places as i32) * 22 }
    }
}
