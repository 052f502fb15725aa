//! The values known of one game.
//!
//! One entry serves a component, its symmetric images and their negatives.
//! Entries lie in the order they were made, which keeps neighbours in the game
//! near each other in memory. Finding one costs more than making a move, so a
//! small cache of positions as they arise comes first.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use grundy_core::{Budget, Error, Result};
use grundy_values::Value;
use rustc_hash::FxBuildHasher;

use crate::Ruleset;

const FIRST_SIZE: usize = 64;
const MAX_RECENT: usize = 1 << 12;

pub(super) struct ValueTable<R: Ruleset> {
    pub rules: Arc<R>,
    /// Whether the game is played as `impartial(G)`.
    pub shares_moves: bool,
    entries: Vec<(R::Position, Value)>,
    /// Where each entry is, by its hash; probed linearly.
    slots: Vec<Slot>,
    /// Positions as moves leave them; each overwrites another.
    recent: Vec<Option<(R::Position, Value)>>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// The entry's number from 1, or 0 if the slot is free.
    entry: u32,
}

/// The image under which a component is filed.
pub(super) struct Key<P> {
    pub image: P,
    /// Whether the image is that of the component's negative.
    pub is_negated: bool,
    hash: u32,
}

impl<P: Hash> Key<P> {
    #[inline]
    pub fn of<R: Ruleset<Position = P>>(component: P, rules: &R) -> Self {
        let key = |position, is_negated| {
            let image = rules.canonical(position);
            Self { hash: hash(&image), image, is_negated }
        };
        let negative = rules.negative(&component).map(|negative| key(negative, true));
        let plain = key(component, false);
        // The high bits pick the slot, so choosing by them would crowd the low slots.
        match negative {
            Some(negative) if negative.hash.rotate_right(6) < plain.hash.rotate_right(6) => {
                negative
            }
            _ => plain,
        }
    }
}

#[inline]
fn hash(position: &impl Hash) -> u32 {
    (FxBuildHasher.hash_one(position).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// Where `hash` belongs among `len` places.
#[inline]
fn home(hash: u32, len: usize) -> usize {
    ((u64::from(hash) * len as u64) >> 32) as usize
}

impl<R: Ruleset> ValueTable<R> {
    pub fn new(rules: Arc<R>, shares_moves: bool) -> Self {
        let (slots, recent) = (vec![Slot::default(); FIRST_SIZE], vec![None; FIRST_SIZE]);
        Self { rules, shares_moves, entries: Vec::new(), slots, recent }
    }

    /// How many components are filed.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The value of the key's image.
    #[inline]
    pub fn get(&self, key: &Key<R::Position>) -> Option<Value> {
        let mut at = home(key.hash, self.slots.len());
        loop {
            let Slot { hash, entry } = self.slots[at];
            let entry = entry.checked_sub(1)? as usize;
            if hash == key.hash && self.entries[entry].0 == key.image {
                return Some(self.entries[entry].1);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    pub fn insert(&mut self, key: Key<R::Position>, value: Value, budget: &Budget) -> Result<()> {
        if self.entries.len() >= self.slots.len() / 4 * 3 {
            self.grow(budget)?;
        }
        self.entries.push((key.image, value));
        self.place(Slot { hash: key.hash, entry: self.entries.len() as u32 });
        Ok(())
    }

    fn place(&mut self, slot: Slot) {
        let mut at = home(slot.hash, self.slots.len());
        while self.slots[at].entry != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        if self.slots.len() >= 1 << 31 {
            return Err(Error::unsettled("this has more positions than can be numbered"));
        }
        let len = 2 * self.slots.len();
        if len <= MAX_RECENT {
            self.recent = vec![None; len];
        } else {
            budget.ensure_room(len.saturating_mul(size_of::<Slot>()))?;
        }
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); len]);
        old.into_iter().filter(|slot| slot.entry != 0).for_each(|slot| self.place(slot));
        Ok(())
    }

    #[inline]
    pub fn recall(&self, position: &R::Position) -> Option<Value> {
        let (known, value) = self.recent[home(hash(position), self.recent.len())].as_ref()?;
        (known == position).then_some(*value)
    }

    #[inline]
    pub fn remember(&mut self, position: &R::Position, value: Value) {
        let at = home(hash(position), self.recent.len());
        self.recent[at] = Some((position.clone(), value));
    }
}
