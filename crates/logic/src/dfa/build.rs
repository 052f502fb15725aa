//! Making an automaton: explore the states that can be reached, then merge those
//! that no word tells apart. Every construction goes through here, so this is
//! where the limits on time and memory are kept.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use grundy_core::{Budget, Error, Meter, Result};
use rustc_hash::FxHashMap;

use super::{ACCEPT, Dfa, REJECT, Var};
use crate::Numeration;

/// Tables smaller than this grow without asking the budget.
const SMALL_TABLE: usize = 1 << 12;
const MAX_NODES: usize = 1 << 30;

/// Where a construction goes next.
pub(super) enum Transition<K> {
    Reject,
    Accept,
    To(K),
}

/// Makes automata in one numeration, within one budget.
pub(crate) struct Workshop {
    pub numeration: Numeration,
    pub meter: Meter,
}

/// One layer while it is explored.
struct Frontier<K> {
    index: FxHashMap<K, u32>,
    /// The nodes that have no edges yet, in order.
    pending: Vec<K>,
}

impl<K: Clone + Eq + Hash> Frontier<K> {
    #[inline]
    fn node(&mut self, step: Transition<K>, radix: usize, budget: &Budget) -> Result<u32> {
        let key = match step {
            Transition::Reject => return Ok(REJECT),
            Transition::Accept => return Ok(ACCEPT),
            Transition::To(key) => key,
        };
        let count = self.index.len();
        if count >= SMALL_TABLE && count == self.index.capacity() {
            if count >= MAX_NODES {
                return Err(Error::unsettled("an automaton grew past a billion states"));
            }
            budget.ensure_room(count.saturating_mul(3 * (size_of::<(K, u32)>() + 4 * radix)))?;
            budget.report(|| format!("building an automaton: {count} states"));
        }
        Ok(match self.index.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(fresh) => {
                self.pending.push(fresh.key().clone());
                *fresh.insert(count as u32 + 2)
            }
        })
    }
}

impl Workshop {
    pub fn new(numeration: Numeration, budget: &Budget) -> Self {
        Self { numeration, meter: budget.meter() }
    }

    /// The minimal automaton whose states behave like the keys `K`, where
    /// `step(layer, key, digit)` reads one digit.
    pub(super) fn explore<K: Clone + Eq + Hash>(
        &mut self,
        tracks: Vec<Var>,
        start: K,
        mut step: impl FnMut(usize, &K, usize) -> Transition<K>,
        mut accepts: impl FnMut(&K) -> Result<bool>,
    ) -> Result<Dfa> {
        if tracks.is_empty() {
            return accepts(&start).map(Dfa::constant);
        }
        let radix = self.numeration.radix();
        let sinks: Vec<u32> = [REJECT, ACCEPT].iter().flat_map(|&sink| vec![sink; radix]).collect();
        let mut layers = vec![sinks; tracks.len()];
        let mut accepting = vec![false, true];
        let mut frontiers: Vec<_> = (tracks.iter())
            .map(|_| Frontier { index: FxHashMap::default(), pending: Vec::new() })
            .collect();
        let start = frontiers[0].node(Transition::To(start), radix, self.meter.budget())?;
        let (mut layer, mut batch) = (0, Vec::new());
        while !frontiers[layer].pending.is_empty() {
            std::mem::swap(&mut batch, &mut frontiers[layer].pending);
            let following = (layer + 1) % tracks.len();
            for key in batch.drain(..) {
                self.meter.tick()?;
                if layer == 0 {
                    accepting.push(accepts(&key)?);
                }
                for digit in 0..radix {
                    let to = step(layer, &key, digit);
                    layers[layer].push(frontiers[following].node(
                        to,
                        radix,
                        self.meter.budget(),
                    )?);
                }
            }
            layer = following;
        }
        drop(frontiers);
        self.minimise(Dfa { radix, tracks, layers, accepting, start })
    }

    /// Moore's refinement. A round looks one column further ahead, and numerals
    /// that tell states apart are short, so there are few rounds.
    fn minimise(&mut self, mut dfa: Dfa) -> Result<Dfa> {
        if dfa.size() >= SMALL_TABLE << 4 {
            self.meter.budget().ensure_room(dfa.size().saturating_mul(16))?;
        }
        let depth = dfa.layers.len();
        let mut classes = vec![Vec::new(); depth];
        classes[0] = dfa.accepting.iter().map(|&accepts| u32::from(accepts)).collect();
        let mut sorter = Sorter::default();
        let mut count = 2;
        loop {
            let before = count;
            for layer in (0..depth).rev() {
                let following = &classes[(layer + 1) % depth];
                sorter.rows.clear();
                sorter.rows.extend(dfa.layers[layer].iter().map(|&to| following[to as usize]));
                let flags = if layer == 0 { &dfa.accepting[..] } else { &[] };
                count = sorter.sort(dfa.radix, flags, &mut classes[layer], &mut self.meter)?;
            }
            if count == before {
                break;
            }
        }
        dfa.start = classes[0][dfa.start as usize];
        if dfa.start <= ACCEPT {
            return Ok(Dfa::constant(dfa.start == ACCEPT));
        }
        let mut accepting = Vec::new();
        for layer in 0..depth {
            let following = &classes[(layer + 1) % depth];
            let mut edges = Vec::new();
            for (node, &class) in classes[layer].iter().enumerate() {
                if class as usize * dfa.radix == edges.len() {
                    let targets = dfa.edges(layer, node as u32).iter();
                    edges.extend(targets.map(|&to| following[to as usize]));
                    if layer == 0 {
                        accepting.push(dfa.accepting[node]);
                    }
                }
            }
            dfa.layers[layer] = edges;
        }
        Ok(Dfa { accepting, ..dfa })
    }
}

/// Gives equal rows equal numbers. It is a hash table of row indices, which
/// spares the innermost loop of all a key for each row.
#[derive(Default)]
struct Sorter {
    rows: Vec<u32>,
    slots: Vec<u32>,
}

impl Sorter {
    /// Numbers the classes in the order of their first rows, and counts them.
    /// Rows with different `flags`, if there are any, differ.
    fn sort(
        &mut self,
        width: usize,
        flags: &[bool],
        classes: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<u32> {
        const FREE: u32 = u32::MAX;
        const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
        let capacity = (2 * self.rows.len() / width).next_power_of_two();
        self.slots.clear();
        self.slots.resize(capacity, FREE);
        classes.clear();
        let mut count = 0;
        for (at, row) in self.rows.chunks_exact(width).enumerate() {
            if at % 16 == 0 {
                meter.tick()?;
            }
            let mix = |hash: u64, &to| (hash.rotate_left(26) ^ u64::from(to)).wrapping_mul(MIXER);
            let mut slot = (row.iter().fold(0, mix) >> (64 - capacity.ilog2())) as usize;
            let class = loop {
                if self.slots[slot] == FREE {
                    self.slots[slot] = at as u32;
                    count += 1;
                    break count - 1;
                }
                let other = self.slots[slot] as usize;
                let same_row = row.iter().zip(&self.rows[other * width..]).all(|(a, b)| a == b);
                if same_row && flags.get(at) == flags.get(other) {
                    break classes[other];
                }
                slot = (slot + 1) & (capacity - 1);
            };
            classes.push(class);
        }
        Ok(count)
    }
}
