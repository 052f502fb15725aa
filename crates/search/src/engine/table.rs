//! What the search has learnt, shared by all threads.
//!
//! Entries lie one after another in a log, each with its whole key, so keys may
//! have any length and a collision of hashes is never a wrong answer. An index
//! finds them. The table doubles until its limit; after that, whenever it is
//! full, it drops the half of its entries that took the least work.
//!
//! ```text
//! slot:   | top of the hash: 32 | place in the log + 1: 32 |
//! entry:  | key's words: 10 | work: 6 | facts: 48 |, the key's head, its body
//! ```
//!
//! A thread leases room for several entries at once. What it leaves unused stays zero.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::fill_with_zeros;

const FACT_BITS: u32 = 48;
const FACTS: u64 = (1 << FACT_BITS) - 1;
const WORK_LEVELS: usize = 64;
const MAX_BODY: usize = (1 << 10) - 1;
const MAX_WORDS: usize = u32::MAX as usize - 1;
const FIRST_SLOTS: usize = 64;
const SHORTEST_ENTRY: usize = 3;
const LONGEST_LEASE: usize = 256;
const WORD: usize = size_of::<u64>();

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub head: u64,
    pub body: &'a [u64],
    pub hash: u64,
}

#[inline(always)]
pub fn hash(head: u64, body: &[u64]) -> u64 {
    let mix = |state: u64| {
        let product = u128::from(state) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let start = mix(head ^ 0x2545_f491_4f6c_dd1d);
    mix(match body {
        [word] => mix(start ^ word),
        _ => body.iter().fold(start, |state, word| mix(state ^ word)),
    })
}

/// An entry, taken out of the table.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Entry {
    pub head: u64,
    pub body: Vec<u64>,
    pub facts: u64,
    /// The logarithm of the number of positions that it took.
    pub work: u32,
}

/// There was no room for a new entry.
pub struct Full;

/// Room in the log that one thread has to itself, until the log is next packed.
#[derive(Default)]
pub struct Lease {
    place: usize,
    end: usize,
    entries: usize,
    packings: u64,
}

/// On a cache line of its own, as every thread writes it.
#[derive(Default)]
#[repr(align(128))]
struct Use(AtomicU64);

pub struct SharedTable {
    index: Vec<AtomicU64>,
    log: Vec<AtomicU64>,
    /// The number of entries that were leased, above the number of words.
    used: Use,
    packings: u64,
}

impl Default for SharedTable {
    fn default() -> Self {
        Self {
            index: zeros(FIRST_SLOTS),
            log: zeros(2 * FIRST_SLOTS),
            used: Use::default(),
            packings: 0,
        }
    }
}

fn zeros(count: usize) -> Vec<AtomicU64> {
    let mut words = Vec::with_capacity(count);
    fill_with_zeros(&mut words);
    words
}

fn header(body: usize, work: u32, facts: u64) -> u64 {
    ((body * WORK_LEVELS) as u64 | u64::from(work)) << FACT_BITS | facts & FACTS
}

fn work_of(header: u64) -> u32 {
    (header >> FACT_BITS) as u32 % WORK_LEVELS as u32
}

/// How many words the entry with this header takes.
fn length_of(header: u64) -> usize {
    2 + (header >> FACT_BITS) as usize / WORK_LEVELS
}

impl SharedTable {
    pub fn bytes(&self) -> usize {
        (self.index.len() + self.log.len()) * WORD
    }

    /// The number of entries, and of the words that they take.
    pub fn used(&self) -> (usize, usize) {
        let used = self.used.0.load(Relaxed);
        ((used >> 32) as usize, used as u32 as usize)
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.index.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.index.len() { 0 } else { slot + 1 }
    }

    /// Asks for the memory that a look-up will soon need.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch_index::prefetch_index(&self.index, self.home(hash));
    }

    /// Once that has come, asks for the entry that it most likely leads to.
    #[inline(always)]
    pub fn prefetch_entry(&self, hash: u64) {
        let pointer = self.index[self.home(hash)].load(Relaxed);
        let place = std::hint::select_unpredictable(pointer >> 32 == hash >> 32, pointer as u32, 0);
        prefetch_index::prefetch_index(&self.log, place as usize);
    }

    /// The header of `key`'s entry, or else the empty slot where it belongs.
    #[inline(always)]
    fn find(&self, key: Key) -> Result<&AtomicU64, usize> {
        let mut slot = self.home(key.hash);
        loop {
            let pointer = self.index[slot].load(Acquire);
            if pointer == 0 {
                return Err(slot);
            }
            if pointer >> 32 == key.hash >> 32
                && let [header, head, body @ ..] = &self.log[pointer as u32 as usize - 1..]
                && head.load(Relaxed) == key.head
                && length_of(header.load(Relaxed)) == 2 + key.body.len()
                && key.body.iter().zip(body).all(|(&word, kept)| word == kept.load(Relaxed))
            {
                return Ok(header);
            }
            slot = self.after(slot);
        }
    }

    /// What is known of `key`; 0 is nothing.
    #[inline(always)]
    pub fn facts(&self, key: Key) -> u64 {
        self.find(key).map_or(0, |header| header.load(Relaxed) & FACTS)
    }

    /// Replaces the facts of `key` by what `learn` makes of them. If two
    /// threads do so at once, one's news may be lost, but nothing false is kept.
    #[inline]
    pub fn update(
        &self,
        key: Key,
        work: u32,
        lease: &mut Lease,
        learn: impl Fn(u64) -> u64,
    ) -> Result<(), Full> {
        let (body, work) = (key.body.len(), work.min(WORK_LEVELS as u32 - 1));
        let mut slot = match self.find(key) {
            Ok(kept) => {
                let old = kept.load(Relaxed);
                kept.store(header(body, work.max(work_of(old)), learn(old & FACTS)), Relaxed);
                return Ok(());
            }
            Err(_) if !(1..=MAX_BODY).contains(&body) => return Ok(()),
            Err(slot) => slot,
        };
        if lease.place + 2 + body > lease.end || lease.packings != self.packings {
            *lease = self.renew(lease, 2 + body)?;
        }
        let place = lease.place;
        (lease.place, lease.entries) = (place + 2 + body, lease.entries - 1);
        self.log[place].store(header(body, work, learn(0)), Relaxed);
        self.log[place + 1].store(key.head, Relaxed);
        self.log[place + 2..].iter().zip(key.body).for_each(|(to, &word)| to.store(word, Relaxed));
        let pointer = key.hash >> 32 << 32 | (place as u64 + 1);
        while self.index[slot].compare_exchange(0, pointer, Release, Relaxed).is_err() {
            slot = self.after(slot);
        }
        Ok(())
    }

    /// How many words are leased for an entry of this length. A small table has none to spare.
    fn leased_for(&self, length: usize) -> usize {
        (self.index.len() >> 10).min(LONGEST_LEASE).max(length)
    }

    #[inline(never)]
    fn renew(&self, old: &Lease, length: usize) -> Result<Lease, Full> {
        let words = self.leased_for(length);
        let entries = 1 + (words - length) / SHORTEST_ENTRY;
        let unused = if old.packings == self.packings { old.entries } else { 0 };
        let reserved = self.used.0.fetch_update(Relaxed, Relaxed, |used| {
            let fits = used as u32 as usize + words <= self.log.len()
                && ((used >> 32) as usize) < self.max_entries();
            fits.then(|| used - ((unused as u64) << 32) + ((entries as u64) << 32) + words as u64)
        });
        let place = reserved.map_err(|_| Full)? as u32 as usize;
        Ok(Lease { place, end: place + words, entries, packings: self.packings })
    }

    fn max_entries(&self) -> usize {
        self.index.len() / 8 * 5
    }

    /// Makes room for an entry with `body` words, taking at most `spare` more
    /// bytes, unless another thread just has.
    pub fn make_room(&mut self, body: usize, spare: usize) {
        let (entries, words) = self.used();
        let mut spare = spare / WORD;
        if entries >= self.max_entries() {
            // The old index and the new one are held together, for a moment.
            let slots = (2 * self.index.len()).min(spare).min(MAX_WORDS);
            if slots < self.index.len() + self.index.len() / 4 {
                return self.drop_cheap_half();
            }
            spare -= slots - self.index.len();
            for pointer in std::mem::replace(&mut self.index, zeros(slots)) {
                self.point(pointer.into_inner());
            }
        }
        let needed = self.leased_for(2 + body);
        if words + needed > self.log.len() {
            let wanted = (self.log.len() / 4).max(1 << 12);
            let more = wanted.min(spare).min(MAX_WORDS - self.log.len());
            if more < needed || self.log.try_reserve_exact(more).is_err() {
                return self.drop_cheap_half();
            }
            fill_with_zeros(&mut self.log);
        }
    }

    fn point(&mut self, pointer: u64) {
        let mut slot = self.home(pointer);
        while pointer != 0 && *self.index[slot].get_mut() != 0 {
            slot = self.after(slot);
        }
        *self.index[slot].get_mut() |= pointer;
    }

    /// The place and header of each entry, the oldest first.
    fn headers(&self) -> impl Iterator<Item = (usize, u64)> {
        let (mut place, (_, end)) = (0, self.used());
        std::iter::from_fn(move || {
            let mut words = (place..end).map(|at| (at, self.log[at].load(Relaxed)));
            let entry = words.find(|&(_, word)| word != 0)?;
            place = entry.0 + length_of(entry.1);
            Some(entry)
        })
    }

    /// Given the headers in order, tells which are of the `count` entries that
    /// took the most work. Of equals, the newer are chosen.
    fn dearest(&self, count: usize) -> impl FnMut(u64) -> bool + use<> {
        let mut unwanted = [0; WORK_LEVELS];
        self.headers().for_each(|(_, header)| unwanted[work_of(header) as usize] += 1);
        unwanted.iter_mut().rev().fold(count, |room, level: &mut usize| {
            let chosen = room.min(*level);
            *level -= chosen;
            room - chosen
        });
        move |header| {
            let level = &mut unwanted[work_of(header) as usize];
            std::mem::replace(level, level.saturating_sub(1)) == 0
        }
    }

    fn drop_cheap_half(&mut self) {
        let (entries, end) = self.used();
        let mut is_kept = self.dearest(entries / 2);
        self.index.fill_with(AtomicU64::default);
        let (mut from, mut to, mut kept, mut words) = (0, 0, 0, Vec::new());
        while from < end {
            let header = *self.log[from].get_mut();
            let length = if header == 0 { 1 } else { length_of(header) };
            if header != 0 && is_kept(header) {
                words.clear();
                words.extend(self.log[from..from + length].iter().map(|word| word.load(Relaxed)));
                self.log[to..].iter().zip(&words).for_each(|(to, &word)| to.store(word, Relaxed));
                self.point(hash(words[1], &words[2..]) >> 32 << 32 | (to as u64 + 1));
                (to, kept) = (to + length, kept + 1);
            }
            from += length;
        }
        self.log[to..end].fill_with(AtomicU64::default);
        *self.used.0.get_mut() = kept << 32 | to as u64;
        self.packings += 1;
    }

    /// Copies of the `count` entries that took the most work.
    pub fn dearest_entries(&self, count: usize) -> impl Iterator<Item = Entry> {
        let mut is_kept = self.dearest(count);
        self.headers().filter(move |&(_, header)| is_kept(header)).map(|(place, header)| {
            let word = |at: usize| self.log[place + at].load(Relaxed);
            let body = (2..length_of(header)).map(word).collect();
            Entry { head: word(1), body, facts: header & FACTS, work: work_of(header) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(table: &mut SharedTable, key: Key, work: u32, facts: u64, spare: usize) {
        while table.update(key, work, &mut Lease::default(), |_| facts).is_err() {
            table.make_room(key.body.len(), spare);
        }
    }

    #[test]
    fn keys_with_one_hash_are_told_apart() {
        let mut table = SharedTable::default();
        let keys: [(u64, &[u64]); 4] = [(1, &[2]), (1, &[3]), (2, &[2]), (1, &[2, 0])];
        let keys = keys.map(|(head, body)| Key { head, body, hash: u64::MAX });
        (1..).zip(keys).for_each(|(facts, key)| put(&mut table, key, 0, facts, 0));
        assert_eq!(keys.map(|key| table.facts(key)), [1, 2, 3, 4]);
    }

    #[test]
    fn leases_lose_no_entry_and_outlive_no_packing() {
        let (mut table, mut leases) = (SharedTable::default(), <[Lease; 3]>::default());
        let body = |head: u64| vec![head; 1 + head as usize % 4];
        let facts = |table: &SharedTable, head| {
            table.facts(Key { head, body: &body(head), hash: hash(head, &body(head)) })
        };
        for head in 1..=90_000 {
            let key = Key { head, body: &body(head), hash: hash(head, &body(head)) };
            let (lease, work) = (&mut leases[head as usize % 3], u32::from(head % 16 == 0));
            while table.update(key, work, lease, |_| head).is_err() {
                table.make_room(key.body.len(), if head <= 30_000 { usize::MAX } else { 0 });
            }
            if head == 30_000 {
                assert!((1..=head).all(|head| facts(&table, head) == head));
                assert_eq!(table.dearest_entries(usize::MAX).count(), 30_000);
            }
        }
        assert!(table.packings > 0);
        assert!(
            (1..=90_000)
                .all(|head| facts(&table, head) == head
                    || head % 16 != 0 && facts(&table, head) == 0)
        );
    }

    #[test]
    fn a_full_table_keeps_the_dear_and_the_new() {
        for spare in [0, usize::MAX] {
            let mut table = SharedTable::default();
            let key = |head| Key { head, body: &[7], hash: hash(head, &[7]) };
            (1..=1000)
                .for_each(|head| put(&mut table, key(head), u32::from(head == 5), head, spare));
            let second = if spare == 0 { 0 } else { 2 };
            assert_eq!([2, 5, 1000].map(|head| table.facts(key(head))), [second, 5, 1000]);
        }
    }
}
