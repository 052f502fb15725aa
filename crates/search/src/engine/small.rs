//! The values of small components, worked out when they are first met.

use super::amount::Amount;
use super::ledger::{NUMBER_BITS, REST_BITS};
use super::stack::Component;
use super::team::lock;
use super::{Flow, Head, Signed, Worker};

const KNOWN: u64 = 1 << (REST_BITS + NUMBER_BITS);
/// A value is used far more often than its cost suggests, so it is kept longer.
const WORK_FACTOR: u64 = 16;

/// The facts of small components as moves leave them. Finding them here saves
/// making them canonical. Each overwrites another.
#[derive(Default)]
pub struct Recent {
    /// Each component's facts, and then its words.
    words: Vec<u64>,
    slots: u64,
}

impl Recent {
    const MAX_WORDS: usize = 1 << 17;

    #[inline]
    fn place(&self, component: &[u64]) -> usize {
        let mix = |state: u64, word: &u64| {
            (state.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (((component.iter().fold(0, mix) >> 32) * self.slots) >> 32) as usize
            * (component.len() + 1)
    }

    /// The usual lengths are compiled apart.
    #[inline(always)]
    fn get(&self, component: &[u64]) -> Option<u64> {
        match *component {
            [one] => self.find(&[one]),
            [one, other] => self.find(&[one, other]),
            _ => self.find(component),
        }
    }

    #[inline(always)]
    fn find(&self, component: &[u64]) -> Option<u64> {
        let (&facts, kept) = self.words[self.place(component)..].split_first()?;
        (facts != 0 && component.iter().zip(kept).all(|(word, kept)| word == kept)).then_some(facts)
    }

    fn set(&mut self, component: &[u64], facts: u64, table_limit: usize) {
        if self.slots == 0 {
            let slots = Self::MAX_WORDS.min(table_limit / 128).max(1).div_ceil(component.len() + 1);
            (self.words, self.slots) = (vec![0; slots * (component.len() + 1)], slots as u64);
        }
        let place = self.place(component);
        self.words[place] = facts;
        self.words[place + 1..][..component.len()].copy_from_slice(component);
    }
}

fn pack(amount: Amount) -> u64 {
    KNOWN | (amount.number as u64) << REST_BITS & (KNOWN - 1) | u64::from(amount.rest.0)
}

#[inline]
fn unpack(facts: u64) -> Amount {
    let number = (facts << KNOWN.leading_zeros() << 1) as i64 >> (64 - NUMBER_BITS);
    Amount { rest: Signed(facts as u32 % (1 << REST_BITS)), number }
}

impl Worker<'_> {
    /// The facts of a small part's words. Unless they are recent, `find` gets
    /// the part made canonical.
    #[inline]
    pub(super) fn recent_facts(
        &mut self,
        part: &Component,
        find: impl FnOnce(&mut Self, Component) -> Flow<u64>,
    ) -> Flow<u64> {
        let index = part.game.index();
        if let Some(facts) = self.local.recent[index].get(&self.local.stack.words[part.words()]) {
            return Ok(facts);
        }
        let (game, stack) = self.local.game(index);
        let height = stack.words.len();
        let canonical = game.orient(Component { game: Signed::new(index, false), ..*part }, stack);
        let facts = find(self, canonical)?;
        let words = &mut self.local.stack.words;
        words.truncate(height);
        self.local.recent[index].set(&words[part.words()], facts, self.shared.table_limit);
        Ok(facts)
    }

    /// Takes the small parts from `first` on off the stack, and adds them to `total`.
    #[inline]
    pub(super) fn absorb_small(&mut self, first: usize, mut total: Amount) -> Flow<Amount> {
        for at in (first..self.local.stack.parts.len()).rev() {
            if self.local.stack.parts[at].is_small {
                let part = self.local.stack.parts.swap_remove(at);
                let facts = self.recent_facts(&part, |this, part| this.value(part).map(pack))?;
                total = self.add(total, unpack(facts).negated_if(part.game.is_negated()))?;
            }
        }
        Ok(total)
    }

    /// The value of a position that need be neither connected nor canonical.
    #[inline]
    pub(super) fn value_of_slice(&mut self, slice: &Component) -> Flow<Amount> {
        let recent = &self.local.recent[slice.game.index()];
        let value = match recent.get(&self.local.stack.words[slice.words()]) {
            Some(facts) => unpack(facts),
            None => self.value_of_new_slice(slice)?,
        };
        Ok(value.negated_if(slice.game.is_negated()))
    }

    fn value_of_new_slice(&mut self, slice: &Component) -> Flow<Amount> {
        let index = slice.game.index();
        let (game, stack) = self.local.game(index);
        let (mark, list) = (stack.mark(), stack.new_list());
        game.list_words(list, &stack.words[slice.words()]);
        let plain = Component { game: Signed::new(index, false), ..*slice };
        let value = self.value_of_option(&plain, list, 0)?;
        self.local.stack.restore(mark);
        if value.number.abs() < 1 << (NUMBER_BITS - 1) {
            let words = &self.local.stack.words[slice.words()];
            self.local.recent[index].set(words, pack(value), self.shared.table_limit);
        }
        Ok(value)
    }

    /// The value of a canonical part.
    fn value(&mut self, part: Component) -> Flow<Amount> {
        let is_negated = part.game.is_negated();
        let part = Component { game: part.game.negated_if(is_negated), ..part };
        let key = self.local.stack.key_of_part(Head::VALUE, &part);
        let mut facts = self.recall(&key);
        if facts == 0 {
            let (before, height) = (self.positions, self.local.amounts.len());
            let value = self.level(|this| this.value_by_options(part));
            self.local.amounts.truncate(height);
            facts = pack(value?);
            self.remember(&key, (self.positions - before) * WORK_FACTOR, |_| facts);
        }
        Ok(unpack(facts).negated_if(is_negated))
    }

    fn value_by_options(&mut self, part: Component) -> Flow<Amount> {
        let first = self.local.amounts.len();
        self.push_option_values(part, false)?;
        let left = self.local.amounts.len() - first;
        self.push_option_values(part, true)?;
        Ok(lock(&self.shared.ledger).game(&self.local.amounts[first..], left, self.budget)?)
    }

    /// Right's options in G are the negatives of Left's in −G.
    fn push_option_values(&mut self, part: Component, for_right: bool) -> Flow<()> {
        let part =
            Component { game: Signed::new(part.game.index(), false).negated_if(for_right), ..part };
        let (list, count) = self.list_options(&part)?;
        for option in 0..count {
            let value = self.value_of_option(&part, list, option)?;
            self.local.amounts.push(value.negated_if(for_right));
        }
        Ok(())
    }

    fn value_of_option(&mut self, part: &Component, list: usize, option: usize) -> Flow<Amount> {
        let (mark, first) = (self.local.stack.mark(), self.local.stack.parts.len());
        self.split(part, list, option)?;
        let mut total = self.absorb_small(first, Amount::ZERO)?;
        // A slice may be large, and in some games a move leaves a larger component than it found.
        for at in first..self.local.stack.parts.len() {
            let value = self.value(self.local.stack.parts[at])?;
            total = self.add(total, value)?;
        }
        self.local.stack.restore(mark);
        Ok(total)
    }
}
