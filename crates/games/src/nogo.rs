//! NoGo. The players take turns to place a stone, as in Go, but no move may
//! capture: every block of like stones must keep a liberty, an empty cell
//! beside it. Whoever cannot move loses.
//!
//! The first player wins `nogo(1, 2)`, as the last cell is then a liberty that
//! nobody may fill. `nogo("X..|.O.")` is a game under way.

use std::cmp::Ordering;

use grundy_core::{Player, Result};
use grundy_search::{Bounds, Judgement};

use crate::Entry;
use crate::grid::{Bits, GridGame, Layout, Marks, Start, Symmetry};
use crate::grid::{grow, own_first, pieces};

pub const ENTRY: Entry = Entry::on_grid::<NoGo, _>(
    "NoGo: place a stone, as in Go, so that every block of stones keeps a liberty.",
    "nogo(2, 3)",
);

/// The planes are the cells where Left may play, those where Right may, Left's
/// stones, Right's, and the lasting cells. A cell once barred to a player stays
/// so. An empty cell lasts if it is barred to both; in a component, a stone
/// lasts if its block had such a liberty.
pub struct NoGo;

impl GridGame<5> for NoGo {
    const NAME: &'static str = "nogo";
    const SYMMETRY: Symmetry = Symmetry::Square;
    const SMALL_SIZE: u32 = 2;

    fn start<B: Bits>(layout: &Layout<B>, Marks { empty, left, right }: Marks<B>) -> Start<B, 5> {
        let mut blocks = layout.pieces(left).chain(layout.pieces(right));
        match blocks.find(|&block| !layout.beside(block).meets(empty)) {
            Some(block) => Err((block, "this stone's block has no liberty, which NoGo forbids")),
            None => Ok(barred(layout, [empty, empty, left, right, B::NONE])),
        }
    }

    fn marks<B: Bits>(planes: &[B; 5], _: B) -> Marks<B> {
        Marks { empty: empty(planes), left: planes[2], right: planes[3] }
    }

    #[inline]
    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[left_may, right_may, left, right, lasting]: &[B; 5],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 5]) -> Result<()>,
    ) -> Result<()> {
        own_first(player, left_may, right_may).0.singles().try_for_each(|cell| {
            let (new_left, new_right) = own_first(player, cell, B::NONE);
            let placed =
                [left_may & !cell, right_may & !cell, left | new_left, right | new_right, lasting];
            emit(&[cell], barred(layout, placed))
        })
    }

    fn words(player: Player, cells: &[String]) -> String {
        format!("place {} on {}", own_first(player, 'X', 'O').0, cells[0])
    }

    /// Open cells depend on each other if they are neighbours, or liberties of
    /// one block that could run out. Of a block that cannot, only the stones
    /// that could be joined are kept; one with a single liberty is a wall.
    #[inline]
    fn components<B: Bits>(layout: &Layout<B>, planes: &[B; 5], out: &mut Vec<[B; 5]>) {
        let [left_may, right_may, left, right, lasting] = *planes;
        let (open, closed) = (left_may | right_may, lasting & !left & !right);
        let anchors = lasting | layout.beside(closed);
        let sort = |stones: B| {
            let safe = layout.flood(stones & anchors, stones);
            let binding = layout
                .pieces(stones & !safe)
                .filter(|&block| !(layout.beside(block) & open).without_first().is_empty());
            (safe, binding.fold(B::NONE, |all, block| all | block))
        };
        let ((safe_left, left), (safe_right, right)) = (sort(left), sort(right));
        let joined = |cells: B| {
            (layout.beside(cells & !right) & (open | left))
                | (layout.beside(cells & !left) & (open | right))
        };
        for region in pieces(open, |seed, _| grow(seed, joined)) {
            let (left_may, right_may) = (left_may & region, right_may & region);
            let safe_left = safe_left & layout.beside(left_may);
            let safe_right = safe_right & layout.beside(right_may);
            let lasting = safe_left | safe_right | (closed & layout.beside(open & region));
            let (left, right) = ((left & region) | safe_left, (right & region) | safe_right);
            out.push([left_may, right_may, left, right, lasting]);
        }
    }

    #[inline]
    fn negative<B: Bits>(_: &Layout<B>, planes: &[B; 5]) -> Option<[B; 5]> {
        let [left_may, right_may, left, right, lasting] = *planes;
        Some([right_may, left_may, right, left, lasting])
    }

    #[inline]
    fn leaning<B: Bits>(
        _: &Layout<B>,
        &[left_may, right_may, left, right, _]: &[B; 5],
    ) -> Ordering {
        (left_may.count(), left.count()).cmp(&(right_may.count(), right.count()))
    }

    #[inline]
    fn size<B: Bits>(planes: &[B; 5]) -> Option<u32> {
        Some((planes[0] | planes[1]).count())
    }

    /// A player has at most one move for each open cell, and is sure of those
    /// in the eyes of a group of blocks, but for the last one.
    #[inline(always)]
    fn judge<B: Bits>(layout: &Layout<B>, planes: &[B; 5], mover: Player) -> Judgement {
        let [left_may, right_may, left, right, lasting] = *planes;
        let count = |cells: B| cells.count() as i32;
        let near_empty = layout.beside(empty(planes));
        let sure = |own_may: B, other_may: B, own: B, other: B| {
            let eyes = own_may & !other_may & !near_empty & !layout.beside(other);
            let groups = pieces(eyes, |eye, _| layout.flood(eye, own | eyes));
            count(eyes) - groups.filter(|group| !group.meets(lasting)).count() as i32
        };
        let lower = sure(left_may, right_may, left, right) - count(right_may);
        let upper = count(left_may) - sure(right_may, left_may, right, left);
        let (own_may, other_may) = own_first(mover, left_may, right_may);
        let (own, other) = own_first(mover, left, right);
        let half_eyes = |stones: B, other: B| {
            let empty = empty(planes);
            let (a, b, c, d) =
                (layout.north(empty), layout.south(empty), layout.west(empty), layout.east(empty));
            let two = (a & b) | (c & d) | ((a | b) & (c | d));
            count(own_may & other_may & !two & layout.beside(stones) & !layout.beside(other))
        };
        let open = own_may | other_may;
        let promise = 10 * count(own_may) - 86 * count(other_may) + 32 * half_eyes(own, other)
            - 32 * half_eyes(other, own)
            + 22 * (count(open & layout.beside(own)) - count(open & layout.beside(other)))
            - 4 * count(open & near_empty);
        Judgement { bounds: Bounds::between(lower, upper), promise }
    }
}

#[inline]
fn empty<B: Bits>(&[left_may, right_may, left, right, lasting]: &[B; 5]) -> B {
    left_may | right_may | (lasting & !left & !right)
}

/// Bars the cells where a stone would take a block's last liberty.
#[inline]
fn barred<B: Bits>(layout: &Layout<B>, planes: [B; 5]) -> [B; 5] {
    let [left_may, right_may, left, right, lasting] = planes;
    let empty = empty(&planes);
    // The liberties of blocks that have others, and those that are the last.
    let liberties = |stones: B| {
        layout.pieces(stones).fold((B::NONE, B::NONE), |(spare, last), block| {
            let liberties = layout.beside(block) & empty;
            if block.meets(lasting) || !liberties.without_first().is_empty() {
                (spare | liberties, last)
            } else {
                (spare, last | liberties)
            }
        })
    };
    let ((left_spare, left_last), (right_spare, right_last)) = (liberties(left), liberties(right));
    let breathing = layout.beside(empty);
    let left_may = left_may & (breathing | left_spare) & !right_last;
    let right_may = right_may & (breathing | right_spare) & !left_last;
    [left_may, right_may, left, right, lasting | (empty & !left_may & !right_may)]
}
