//! The moves from the root to the position that a thread is at.
//!
//! Each step remembers the other moves' numbers. So news from the end is carried to
//! the root without the table, and the thread goes back only as far as it must.

use super::inferior::Filled;
use super::node::Key;
use super::prospect::{Prospect, Tally};

/// A move that is being searched.
pub(super) struct Step<const N: usize> {
    pub from: Key<N>,
    pub cell: u16,
    pub child: Filled<N>,
    pub handicap: f32,
    /// The other moves, when this one was chosen.
    pub others: Tally,
    /// Beyond this, one of them is better.
    pub highest_price: f32,
    /// How many positions the thread had analysed by then.
    pub analysed_before: u64,
}

impl<const N: usize> Step<N> {
    pub fn to(&self) -> Key<N> {
        Key { stones: self.child.stones, mover: self.from.mover.opponent() }
    }
}

/// The first step that is too dear, given the prospect at the path's end.
pub(super) fn first_dear_step<const N: usize>(
    path: &[Step<N>],
    mut prospect: Prospect,
) -> Option<usize> {
    let mut first = None;
    for (depth, step) in path.iter().enumerate().rev() {
        let promise = prospect.promise(step.handicap);
        if promise.price > step.highest_price {
            first = Some(depth);
        }
        prospect = step.others.with(promise).prospect();
    }
    first
}
