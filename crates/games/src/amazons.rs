//! Amazons. A move slides one of your amazons like a chess queen; from where
//! she lands, she then shoots an arrow, which also flies like a queen. The cell
//! that it hits is blocked (`#`) for good. Nothing passes through an amazon or
//! a blocked cell. Whoever cannot move loses.
//!
//! `amazons("X..")` is 2: alone in her room, Left's amazon has two moves.

use std::cmp::Ordering;

use grundy_core::{Player, Result};
use grundy_search::{Bounds, Judgement, Temper};

use crate::Entry;
use crate::grid::{Bits, GridGame, Layout, Symmetry};
use crate::grid::{grow, own_first, pieces};

pub const ENTRY: Entry = Entry::on_grid::<Amazons, _>(
    "Move one of your amazons like a chess queen. From there she shoots an arrow, \
     also like a queen, which blocks the cell that it hits.",
    "amazons(\"X..|..O\")",
);

/// The planes are the empty cells, Left's amazons and Right's.
pub struct Amazons;

impl GridGame<3> for Amazons {
    const NAME: &'static str = "amazons";
    const TEMPER: Temper = Temper::Hot;
    const TAKES: &'static str = "a picture of `.`, `X`, `O` and `#`";
    const FILL: &'static [char] = &[];
    const SYMMETRY: Symmetry = Symmetry::Square;
    const SMALL_SIZE: u32 = 4;

    #[inline]
    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[empty, left, right]: &[B; 3],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 3]) -> Result<()>,
    ) -> Result<()> {
        let (own, other) = own_first(player, left, right);
        for from in own.singles() {
            for to in in_sight(layout, from, empty).singles() {
                let empty = empty ^ from ^ to;
                let (left, right) = own_first(player, own ^ from ^ to, other);
                for arrow in in_sight(layout, to, empty).singles() {
                    emit(&[from, to, arrow], [empty ^ arrow, left, right])?;
                }
            }
        }
        Ok(())
    }

    fn words(_: Player, cells: &[String]) -> String {
        format!("move {} to {} and shoot at {}", cells[0], cells[1], cells[2])
    }

    #[inline]
    fn components<B: Bits>(layout: &Layout<B>, planes: &[B; 3], out: &mut Vec<[B; 3]>) {
        let [empty, left, right] = *planes;
        let open = empty | left | right;
        let rooms = pieces(left | right, |amazon, _| room(layout, amazon, open));
        out.extend(rooms.filter(|room| room.meets(empty)).map(|room| planes.map(|set| set & room)));
    }

    #[inline]
    fn negative<B: Bits>(_: &Layout<B>, &[empty, left, right]: &[B; 3]) -> Option<[B; 3]> {
        Some([empty, right, left])
    }

    #[inline]
    fn leaning<B: Bits>(layout: &Layout<B>, &[empty, left, right]: &[B; 3]) -> Ordering {
        let freedom = |amazons: B| (amazons.count(), (layout.around(amazons) & empty).count());
        freedom(left).cmp(&freedom(right))
    }

    #[inline]
    fn size<B: Bits>(&[empty, left, right]: &[B; 3]) -> Option<u32> {
        Some((empty | left | right).count())
    }

    /// An amazon who steps and shoots back where she stood never opens a way.
    /// So a player who moves only so, and only where the other cannot come,
    /// leaves the other at most one move for each cell now within reach.
    #[inline(always)]
    fn judge<B: Bits>(layout: &Layout<B>, planes: &[B; 3], mover: Player) -> Judgement {
        let [empty, left, right] = *planes;
        let count = |cells: B| cells.count() as i32;
        let (own, other) = own_first(mover, left, right);
        let own_reach = room(layout, own, empty) & empty;
        let other_reach = room(layout, other, empty) & empty;
        let lower = steps(layout, own, own_reach & !other_reach) - count(other_reach);
        let upper = count(own_reach) - steps(layout, other, other_reach & !own_reach);
        let bounds = Bounds::between(lower, upper);
        let (own_sight, other_sight) =
            (in_sight(layout, own, empty), in_sight(layout, other, empty));
        let (own_near, other_near) = (layout.around(own) & empty, layout.around(other) & empty);
        let free = |amazons: B| count(amazons & layout.around(empty));
        let promise = 8 * (count(own_reach) - count(other_reach))
            - 12 * count(own_sight)
            - 32 * count(other_sight)
            + 32 * count(own_near)
            - 96 * count(other_near)
            + 192 * (free(own) - free(other));
        Judgement { bounds: if mover == Player::Left { bounds } else { -bounds }, promise }
    }
}

/// The empty cells that a queen's move takes one of `from` to.
#[inline]
fn in_sight<B: Bits>(layout: &Layout<B>, from: B, empty: B) -> B {
    let (mut seen, mut fronts) = (B::NONE, [from; 8]);
    loop {
        let mut reached = B::NONE;
        for (direction, front) in fronts.iter_mut().enumerate() {
            *front = layout.step(*front, direction) & empty;
            reached = reached | *front;
        }
        if reached.is_empty() {
            return seen;
        }
        seen = seen | reached;
    }
}

/// `from`, and the cells of `open` that a king could walk to.
#[inline]
fn room<B: Bits>(layout: &Layout<B>, from: B, open: B) -> B {
    grow(from, |cells| layout.around(cells) & open)
}

/// How many steps `amazons` take through `cells` if each takes the first that
/// she can, and none comes back.
#[inline]
fn steps<B: Bits>(layout: &Layout<B>, amazons: B, cells: B) -> i32 {
    let mut left = cells;
    for mut amazon in (amazons & layout.around(cells)).singles() {
        while !amazon.is_empty() {
            amazon = (layout.around(amazon) & left).first_only();
            left = left ^ amazon;
        }
    }
    (cells ^ left).count() as i32
}
