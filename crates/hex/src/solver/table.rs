//! The table of positions, in shards that threads lock one at a time. A shard
//! grows as needed, and when its share of memory is full, it forgets the half
//! that took the least work.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::node::{Key, Node, State};

const SHARDS: usize = 128;
/// With less, a search would forget what it is about to need.
const LEAST_BYTES: usize = 4 << 20;

pub(super) struct ProofTable<const N: usize> {
    shards: Vec<Mutex<Shard<N>>>,
    shard_bytes: usize,
}

#[derive(Default)]
#[repr(align(64))]
struct Shard<const N: usize> {
    nodes: FxHashMap<Key<N>, Node<N>>,
    bytes: usize,
}

fn lock<const N: usize>(shard: &Mutex<Shard<N>>) -> MutexGuard<'_, Shard<N>> {
    shard.lock().expect("no thread panics with a lock")
}

impl<const N: usize> ProofTable<N> {
    pub fn new() -> Self {
        let shards = std::iter::repeat_with(Mutex::default).take(SHARDS).collect();
        Self { shards, shard_bytes: LEAST_BYTES / SHARDS }
    }

    /// Lets the table grow by `bytes` from what it holds now.
    pub fn allow(&mut self, bytes: usize) {
        let held: usize = self.shards.iter().map(|shard| lock(shard).bytes).sum();
        self.shard_bytes = held.saturating_add(bytes).max(LEAST_BYTES) / SHARDS;
    }

    /// Lets `change` work on the position's node. `new` becomes that node if there
    /// is none; another thread may have added one since it was missed.
    pub fn with<T>(
        &self,
        key: Key<N>,
        new: Option<Node<N>>,
        change: impl FnOnce(&mut Node<N>) -> T,
    ) -> Option<T> {
        // The map itself uses the lowest and the highest bits.
        let mut shard = lock(&self.shards[(FxBuildHasher.hash_one(key) >> 24) as usize % SHARDS]);
        if new.is_some() && shard.bytes > self.shard_bytes {
            shard.forget_half();
        }
        let Shard { nodes, bytes } = &mut *shard;
        let node = match new {
            Some(new) => nodes.entry(key).or_insert_with(|| {
                *bytes += bytes_of(&new);
                new
            }),
            None => nodes.get_mut(&key)?,
        };
        *bytes -= bytes_of(node);
        let result = change(node);
        *bytes += bytes_of(node);
        Some(result)
    }

    #[cfg(any(test, feature = "fitting"))]
    pub fn keys(&self) -> Vec<Key<N>> {
        self.shards
            .iter()
            .flat_map(|shard| Vec::from_iter(lock(shard).nodes.keys().copied()))
            .collect()
    }
}

impl<const N: usize> Shard<N> {
    /// Forgets the cheaper nodes, but none that a thread is working below.
    fn forget_half(&mut self) {
        let class = |node: &Node<N>| node.work.max(1).ilog2() as usize;
        let mut quotas = [0; u32::BITS as usize];
        self.nodes.values().for_each(|node| quotas[class(node)] += 1);
        let mut wanted = self.nodes.len() / 2;
        for quota in &mut quotas {
            *quota = wanted.min(*quota);
            wanted -= *quota;
        }
        self.nodes.retain(|_, node| {
            let is_busy = matches!(&node.state, State::Open(open)
                if open.edges.iter().any(|edge| edge.workers > 0));
            let is_kept = is_busy || quotas[class(node)] == 0;
            if !is_kept {
                quotas[class(node)] -= 1;
                self.bytes -= bytes_of(node);
            }
            is_kept
        });
    }
}

/// Counts the map at its worst: half empty, and growing.
fn bytes_of<const N: usize>(node: &Node<N>) -> usize {
    let own = 3 * size_of::<(Key<N>, Node<N>)>();
    match &node.state {
        State::Open(open) => own + open.bytes(),
        State::Solved(_) => own,
    }
}
