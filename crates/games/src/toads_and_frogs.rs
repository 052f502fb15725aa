//! Toads and Frogs. Left's toads (`T`) move right along a strip, and Right's
//! frogs (`F`) move left. An animal steps to the next cell if that is empty, or
//! hops over one animal of the other kind into an empty cell. Nothing is
//! captured. Whoever cannot move loses.
//!
//! `toads-and-frogs("T.F")` is ∗: whoever starts, wins.

use grundy_core::{Player, Result};
use grundy_search::{Bounds, Judgement, Temper};

use crate::Entry;
use crate::grid::{Bits, GridGame, Layout, Letters, grow, own_first};

pub const ENTRY: Entry = Entry::on_grid::<ToadsAndFrogs, _>(
    "Left's toads go right and Right's frogs go left: a step to an empty cell, \
     or a hop over one animal of the other kind.",
    "toads-and-frogs(\"TT..FF\")",
);

/// The planes are the empty cells, the toads and the frogs. Several rows are
/// several strips.
pub struct ToadsAndFrogs;

impl GridGame<3> for ToadsAndFrogs {
    const NAME: &'static str = "toads-and-frogs";
    const TAKES: &'static str = "a strip of `T`, `F` and `.`";
    const FILL: &'static [char] = &[];
    const LETTERS: Letters = Letters {
        pieces: Some(('T', 'F')),
        known: &[('.', "empty"), ('T', "a toad"), ('F', "a frog"), ('#', "blocked")],
    };
    const TEMPER: Temper = Temper::Cold;

    #[inline]
    fn moves<B: Bits>(
        layout: &Layout<B>,
        &[empty, toads, frogs]: &[B; 3],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; 3]) -> Result<()>,
    ) -> Result<()> {
        let (own, other) = own_first(player, toads, frogs);
        let ahead =
            |cell| if player == Player::Left { layout.east(cell) } else { layout.west(cell) };
        for from in own.singles() {
            let next = ahead(from);
            let to = empty & (next | ahead(next & other));
            if !to.is_empty() {
                let (toads, frogs) = own_first(player, own ^ from ^ to, other);
                emit(&[from, to], [empty ^ from ^ to, toads, frogs])?;
            }
        }
        Ok(())
    }

    fn words(player: Player, cells: &[String]) -> String {
        let (animal, _) = own_first(player, "toad", "frog");
        format!("move the {animal} from {} to {}", cells[0], cells[1])
    }

    /// Animals that can never move are walls, and so are cells that none can
    /// come to.
    #[inline(always)]
    fn components<B: Bits>(layout: &Layout<B>, planes: &[B; 3], out: &mut Vec<[B; 3]>) {
        let [empty, toads, frogs] = *planes;
        let may_empty = grow(empty, |cells| {
            let (before, after) = (layout.west(cells), layout.east(cells));
            (toads & (before | layout.west(frogs & before)))
                | (frogs & (after | layout.east(toads & after)))
        });
        // A carry runs east along a whole strip at once.
        let links = may_empty & layout.west(may_empty);
        let strips = crate::grid::pieces(may_empty, |first, _| links.plus(first) ^ links);
        for strip in strips.filter(|strip| strip.meets(toads | frogs)) {
            let mut cells = strip;
            if !strip.meets(frogs) {
                cells = cells & !(strip & toads).first_only().plus(!B::NONE);
            } else if !strip.meets(toads) {
                cells = cells & B::lowest((strip & frogs).last() + 1);
            }
            out.push(planes.map(|set| set & cells));
        }
    }

    #[inline]
    fn negative<B: Bits>(layout: &Layout<B>, &[empty, toads, frogs]: &[B; 3]) -> Option<[B; 3]> {
        Some(layout.half_turned([empty, frogs, toads]))
    }

    /// An animal with no other ahead is worth its steps to the end, where it
    /// is a wall (Erickson's Terminal Toads Theorem).
    #[inline]
    fn take_free_moves<B: Bits>([empty, toads, frogs]: &mut [B; 3]) -> i32 {
        let mut free = 0;
        while !toads.is_empty() && toads.has((*toads | *frogs).last()) {
            let (from, end) = (toads.last(), (*empty | *toads).last());
            free += (end - from) as i32;
            *toads = *toads ^ B::only(from);
            *empty = *empty ^ B::only(from) ^ B::only(end);
        }
        while frogs.meets((*toads | *frogs).first_only()) {
            let (from, end) = (frogs.first(), (*empty | *frogs).first());
            free -= (from - end) as i32;
            *frogs = frogs.without_first();
            *empty = *empty ^ B::only(from) ^ B::only(end);
        }
        free
    }

    #[inline]
    fn size<B: Bits>(&[empty, toads, frogs]: &[B; 3]) -> Option<u32> {
        Some((empty | toads | frogs).count())
    }

    /// The weights were fitted to the number of positions searched on two dozen strips.
    #[inline(always)]
    fn judge<B: Bits>(
        layout: &Layout<B>,
        &[empty, toads, frogs]: &[B; 3],
        mover: Player,
    ) -> Judgement {
        let (own, other) =
            own_first(mover, [empty, toads, frogs], layout.half_turned([empty, frogs, toads]));
        let (own, other) = (Outlook::of(own), Outlook::of(other));
        let promise = 85 * own.steps + 65 * own.hops + 30 * own.room_to_first
            - 70 * own.facing_pairs
            - 44 * own.crowding
            - 120 * other.steps
            - 30 * other.hops
            - 165 * other.room
            + 10 * other.room_past_pair
            + 66 * other.facing_leader
            + 80 * other.facing_free_pairs
            - 35 * (own.room_of_second + other.room_of_second);
        Judgement { bounds: Bounds::UNKNOWN, promise: promise.clamp(-1 << 20, 1 << 20) as i32 }
    }
}

/// What lies ahead of the toads. A toad's room is the empty cells that it has yet to pass.
#[derive(Default)]
struct Outlook {
    steps: i64,
    hops: i64,
    /// Toads stopped by two frogs.
    facing_pairs: i64,
    /// Pairs of frogs, at most a cell apart, with two empty cells behind them.
    facing_free_pairs: i64,
    /// The frogs that the first toad has yet to pass.
    facing_leader: i64,
    room: i64,
    room_of_second: i64,
    /// Each toad's room before the first frog, and beyond the first two side by side.
    room_to_first: i64,
    room_past_pair: i64,
    /// Each toad's room, times the frogs that it has yet to pass.
    crowding: i64,
}

impl Outlook {
    #[inline(always)]
    fn of<B: Bits>([empty, toads, frogs]: [B; 3]) -> Self {
        let count = |cells: B| i64::from(cells.count());
        let before = |cells: B| cells.first_only().plus(!B::NONE);
        let (pairs, gaps) = (frogs & frogs.lowered(1), empty & empty.lowered(1));
        let split_pairs = frogs & empty.lowered(1) & frogs.lowered(2);
        let mut outlook = Self {
            steps: count(toads & empty.lowered(1)),
            hops: count(toads & frogs.lowered(1) & empty.lowered(2)),
            facing_pairs: count(toads & pairs.lowered(1)),
            facing_free_pairs: count((pairs & gaps.lowered(2)) | (split_pairs & gaps.lowered(3))),
            ..Self::default()
        };
        let mut last_room = 0;
        for toad in toads.singles() {
            let ahead = !toad.plus(!B::NONE);
            let (room, facing) = (count(empty & ahead), count(frogs & ahead));
            outlook.room += room;
            outlook.crowding += room * facing;
            outlook.room_to_first += facing.min(1) * count(empty & ahead & before(frogs & ahead));
            outlook.room_past_pair += count(empty & !before(pairs & ahead));
            (outlook.facing_leader, outlook.room_of_second, last_room) = (facing, last_room, room);
        }
        outlook
    }
}
