//! The components met in one game, numbered in the order that they came, which
//! keeps neighbours in the game near each other in memory.
//!
//! Finding one costs more than making a move, so a small cache of positions as
//! they arise comes first.

use std::hash::{BuildHasher, Hash};

use grundy_core::{Budget, Error, Result};
use rustc_hash::FxBuildHasher;

use super::game::Sum;

const FIRST_SIZE: usize = 64;
const MAX_RECENT: usize = 1 << 12;

pub(super) struct Table<P> {
    components: Vec<P>,
    /// Where each component is, by its hash; probed linearly.
    slots: Vec<Slot>,
    /// Positions as moves leave them; each overwrites another.
    recent: Vec<Option<(P, Sum)>>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// One more than the component's number, or 0 if the slot is free.
    entry: u32,
}

#[inline]
pub(super) fn hash(position: &impl Hash) -> u32 {
    (FxBuildHasher.hash_one(position).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// Where `hash` belongs among `len` places.
#[inline]
fn home(hash: u32, len: usize) -> usize {
    ((u64::from(hash) * len as u64) >> 32) as usize
}

fn place(slots: &mut [Slot], slot: Slot) {
    let mut at = home(slot.hash, slots.len());
    while slots[at].entry != 0 {
        at = (at + 1) & (slots.len() - 1);
    }
    slots[at] = slot;
}

#[cold]
fn double(slots: &mut Vec<Slot>, budget: &Budget) -> Result<()> {
    if slots.len() >= 1 << 31 {
        return Err(Error::unsettled("this has more positions than can be numbered"));
    }
    let len = 2 * slots.len();
    if len > MAX_RECENT {
        budget.ensure_room(len.saturating_mul(size_of::<Slot>()))?;
    }
    let old = std::mem::replace(slots, vec![Slot::default(); len]);
    old.into_iter().filter(|slot| slot.entry != 0).for_each(|slot| place(slots, slot));
    Ok(())
}

impl<P: Clone + Eq + Hash> Table<P> {
    pub fn new() -> Self {
        let (slots, recent) = (vec![Slot::default(); FIRST_SIZE], vec![None; FIRST_SIZE]);
        Self { components: Vec::new(), slots, recent }
    }

    #[inline]
    pub fn component(&self, number: u32) -> &P {
        &self.components[number as usize]
    }

    #[inline]
    pub fn number(&self, component: &P, hash: u32) -> Option<u32> {
        let mut at = home(hash, self.slots.len());
        loop {
            let slot = self.slots[at];
            let number = slot.entry.checked_sub(1)?;
            if slot.hash == hash && self.component(number) == component {
                return Some(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Gives the next number to a new component.
    pub fn insert(&mut self, component: P, hash: u32, budget: &Budget) -> Result<u32> {
        if self.components.len() >= self.slots.len() / 4 * 3 {
            double(&mut self.slots, budget)?;
            if self.slots.len() <= MAX_RECENT {
                self.recent = vec![None; self.slots.len()];
            }
        }
        self.components.push(component);
        let entry = self.components.len() as u32;
        place(&mut self.slots, Slot { hash, entry });
        Ok(entry - 1)
    }

    #[inline]
    pub fn recall(&self, position: &P) -> Option<Sum> {
        let (known, sum) = self.recent[home(hash(position), self.recent.len())].as_ref()?;
        (known == position).then_some(*sum)
    }

    #[inline]
    pub fn remember(&mut self, position: &P, sum: Sum) {
        let at = home(hash(position), self.recent.len());
        self.recent[at] = Some((position.clone(), sum));
    }
}
