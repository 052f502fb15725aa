//! Bounds for Domineering, by counting moves (after Nathan Bullock's thesis,
//! "Domineering: Solving Large Combinatorial Search Spaces").
//!
//! If Left, moving second, can be sure of `a` moves while Right gets at most
//! `b`, then G ≥ a − b. Left reserves disjoint areas of three kinds:
//!
//! - a *safe* domino, on cells that Right can never cover, is one move;
//! - a *sheltered* 2 × 2 square has one column against a wall. Laying the other
//!   column makes that one safe, so Left gets two moves from every two squares;
//! - of *exposed* dominoes Left gets one in two if they stand alone, and one in
//!   three where a move of Right's could spoil two at once.
//!
//! Every cell that Left so covers is one fewer for Right.

use grundy_core::Player;
use grundy_search::{Bounds, Judgement};

use crate::grid::{Bits, Layout, own_first};

/// By the possible and the safe moves alone. Finer guesses order the moves worse.
#[inline(always)]
pub fn glance<B: Bits>(layout: &Layout<B>, empty: B, mover: Player) -> Judgement {
    let (left, right) = (Side::<B, true> { layout }, Side::<B, false> { layout });
    let (left, right) = (left.possible_and_safe(empty), right.possible_and_safe(empty));
    let (own, other) = own_first(mover, left, right);
    let promise = Judgement::MOVE / 2 * (own.0 + own.1 - other.0 - other.1);
    Judgement { bounds: Bounds::between(left.1 - right.0, left.0 - right.1), promise }
}

#[inline(always)]
pub fn judge<B: Bits>(layout: &Layout<B>, empty: B, mover: Player) -> Judgement {
    let left = Side::<B, true> { layout }.counts(empty);
    let right = Side::<B, false> { layout }.counts(empty);
    let lower = left.sure - left.opponent_at_most.min(right.possible);
    let upper = right.opponent_at_most.min(left.possible) - right.sure;
    let (own, other) = own_first(mover, left, right);
    // The weights were tuned on boards from 6 × 6 to 7 × 8.
    let promise = 64 * (own.possible - other.possible)
        + 64 * (own.safe - other.safe)
        + 50 * (own.sure - other.sure)
        + 4 * (other.opponent_cells - own.opponent_cells)
        + 8 * (own.places - other.places)
        + 6 * (own.squares - other.squares);
    Judgement { bounds: Bounds::between(lower, upper), promise }
}

/// One player's moves, counted in several ways.
struct Counts {
    /// If the opponent never moved.
    possible: i32,
    safe: i32,
    /// Whatever the opponent, who starts, does.
    sure: i32,
    /// The opponent's moves, when this player makes the sure ones.
    opponent_at_most: i32,
    opponent_cells: i32,
    places: i32,
    squares: i32,
}

/// The board as one player sees it. A domino is known by its first cell.
struct Side<'a, B, const VERTICAL: bool> {
    layout: &'a Layout<B>,
}

impl<B: Bits, const VERTICAL: bool> Side<'_, B, VERTICAL> {
    #[inline(always)]
    fn possible_and_safe(&self, empty: B) -> (i32, i32) {
        let count = |cells: B| self.disjoint(cells).count() as i32;
        (count(empty), count(empty & !self.across(empty)))
    }

    #[inline(always)]
    fn counts(&self, empty: B) -> Counts {
        let count = |cells: B| cells.count() as i32;
        let contested = empty & self.across(empty);
        let safe = self.disjoint(empty & !contested);
        let mut free = empty & !self.cover(safe);

        let (mut inner, mut outer) = self.sheltered(empty, free);
        let squares = count(inner);
        if squares % 2 == 1 {
            let spare = inner.first_only();
            inner = inner ^ spare;
            outer = outer & !self.across(spare);
        }
        let inner_cells = self.cover(inner);
        free = free & !inner_cells & !self.cover(outer);

        let exposed = self.disjoint(free);
        let crowded = exposed & self.touching(self.across(self.cover(exposed) | inner_cells));
        let alone = exposed & !crowded;
        let (crowded_count, alone_count) = (count(crowded), count(alone));
        let leftover = i32::from(crowded_count % 3 != 0 && alone_count % 2 != 0);
        let taken = crowded_count / 3 + alone_count / 2 + leftover;

        // Each exposed domino has a contested cell, and these have two.
        let full = self.layout.dominoes(contested, VERTICAL);
        let (full_crowded, full_alone) = (count(full & crowded), count(full & alone));
        let halves = crowded_count + alone_count - full_crowded - full_alone;
        let full_taken = (full_crowded / 3 + full_alone / 2).max(taken - halves);
        let sheltered = squares & !1;
        let opponent_cells = count(contested) - 2 * sheltered - taken - full_taken;
        Counts {
            possible: count(self.disjoint(empty)),
            safe: count(safe),
            sure: count(safe) + sheltered + taken,
            opponent_at_most: opponent_cells / 2,
            opponent_cells,
            places: count(self.layout.dominoes(empty, VERTICAL)),
            squares,
        }
    }

    /// The inner and the outer dominoes of disjoint sheltered squares in
    /// `free`, no two of which one move of the opponent's can spoil.
    #[inline(always)]
    fn sheltered(&self, empty: B, mut free: B) -> (B, B) {
        let (mut inner, mut outer) = (B::NONE, B::NONE);
        let directions = if VERTICAL { [3, 2] } else { [1, 0] };
        for inwards in directions {
            let walled = free & !self.layout.step(empty, inwards);
            let clear = free & !self.across(self.cover(inner));
            let fitting =
                self.layout.dominoes(walled & self.layout.step(clear, inwards ^ 1), VERTICAL);
            let walls = self.layout.disjoint(fitting, VERTICAL);
            let insides = self.layout.step(walls, inwards);
            (inner, outer) = (inner | insides, outer | walls);
            free = free & !self.cover(walls | insides);
        }
        (inner, outer)
    }

    #[inline(always)]
    fn disjoint(&self, cells: B) -> B {
        self.layout.disjoint(self.layout.dominoes(cells, VERTICAL), VERTICAL)
    }

    /// Both cells of each domino.
    #[inline(always)]
    fn cover(&self, dominoes: B) -> B {
        dominoes | if VERTICAL { self.layout.south(dominoes) } else { self.layout.east(dominoes) }
    }

    /// The dominoes that would cover one of `cells`.
    #[inline(always)]
    fn touching(&self, cells: B) -> B {
        cells | if VERTICAL { self.layout.north(cells) } else { self.layout.west(cells) }
    }

    /// The neighbours in the opponent's direction.
    #[inline(always)]
    fn across(&self, cells: B) -> B {
        let (one, other) = if VERTICAL { (2, 3) } else { (0, 1) };
        self.layout.step(cells, one) | self.layout.step(cells, other)
    }
}
