//! The latest proofs, which are lent to other positions, and are precedents there.

use grundy_core::Player;

use super::board::{Board, Stones};
use super::guide::Precedents;
use super::node::Key;
use super::processor::accelerated;
use super::proof::{Proof, add_threat};
use super::set::Set;

/// For each player. Every new position is tried against them all, so more cost
/// more than they save.
const SHELF_SIZE: u64 = 4096;
/// So many are tried without a branch.
const BATCH: usize = 32;

/// A new proof, as one thread tells it to the libraries of all.
#[derive(Clone, Copy)]
pub(super) struct Entry<const N: usize> {
    key: Key<N>,
    proof: Proof<N>,
    /// The stones that the proof uses.
    stones: Set<N>,
    /// The move that led to the position, if it is to be a precedent.
    last_move: Option<u16>,
}

impl<const N: usize> Entry<N> {
    pub fn new(board: &Board<N>, key: Key<N>, proof: Proof<N>, last_move: Option<u16>) -> Self {
        let (winner, stones) = (proof.winner, key.stones);
        let worst = stones.with(winner.opponent(), board.all - stones[winner] - proof.carrier);
        Self { key, proof, stones: board.without_dead_stones(worst, winner)[winner], last_move }
    }
}

/// How many of each player's proofs were tried on a position.
pub(super) type Seen = [u64; 2];

#[derive(Clone, Default)]
pub(super) struct Library<const N: usize> {
    shelves: [Shelf<N>; 2],
    pub precedents: Precedents<N>,
}

#[derive(Clone, Default)]
struct Shelf<const N: usize> {
    batches: Vec<Batch<N>>,
    /// How many proofs were ever added. The oldest are overwritten.
    count: u64,
}

#[derive(Clone)]
struct Batch<const N: usize> {
    stones: [Set<N>; BATCH],
    carriers: [Set<N>; BATCH],
    keys: [Option<u16>; BATCH],
}

impl<const N: usize> Library<N> {
    pub fn add(&mut self, Entry { key, proof, stones, last_move }: Entry<N>) {
        if let Some(last_move) = last_move {
            self.precedents.add(key, last_move, proof);
        }
        let shelf = &mut self.shelves[proof.winner as usize];
        let slot = (shelf.count % SHELF_SIZE) as usize;
        if slot / BATCH == shelf.batches.len() {
            // A vacant place asks for a stone on every cell, which no open position has.
            let vacant = [Set::ALL; BATCH];
            shelf.batches.push(Batch { stones: vacant, carriers: vacant, keys: [None; BATCH] });
        }
        let (batch, place) = (&mut shelf.batches[slot / BATCH], slot % BATCH);
        (batch.stones[place], batch.carriers[place]) = (stones, proof.carrier);
        batch.keys[place] = proof.key;
        shelf.count += 1;
    }

    /// Tries the proofs that are not yet `seen`. Fails with one that settles the
    /// position; else adds to `threats`, and says whether any was new.
    pub fn lend(
        &self,
        key: Key<N>,
        seen: &mut Seen,
        threats: &mut Vec<Set<N>>,
    ) -> Result<bool, Proof<N>> {
        let (mut best, mut has_news) = (None::<Proof<N>>, false);
        for ((winner, shelf), seen) in Player::BOTH.into_iter().zip(&self.shelves).zip(seen) {
            if *seen >= shelf.count {
                continue;
            }
            shelf.lend(winner, key.stones, std::mem::replace(seen, shelf.count), &mut |proof| {
                if winner != key.mover && proof.key.is_some() {
                    has_news |= add_threat(threats, proof.carrier);
                } else if best.is_none_or(|best| proof.carrier.len() < best.carrier.len()) {
                    best = Some(proof);
                }
            });
        }
        best.map_or(Ok(has_news), Err)
    }
}

impl<const N: usize> Shelf<N> {
    fn lend(&self, winner: Player, stones: Stones<N>, seen: u64, take: &mut dyn FnMut(Proof<N>)) {
        let (own, other) = (stones[winner], stones[winner.opponent()]);
        let holds = |batch: &Batch<N>, place: usize| {
            ((batch.stones[place] - own) | (batch.carriers[place] & other)).is_empty()
        };
        let (first, end) = (seen / BATCH as u64, self.count.div_ceil(BATCH as u64));
        let (earlier, later) = self.batches.split_at((first % self.batches.len() as u64) as usize);
        let unseen = (end - first).min(self.batches.len() as u64) as usize;
        accelerated::<N, _>(
            #[inline(always)]
            |_| {
                for batch in later.iter().chain(earlier).take(unseen) {
                    let mut any = false;
                    for place in 0..BATCH {
                        any |= holds(batch, place);
                    }
                    if any {
                        for place in (0..BATCH).filter(|&place| holds(batch, place)) {
                            let key = batch.keys[place].filter(|&key| !own.contains(key.into()));
                            take(Proof { winner, carrier: batch.carriers[place] - own, key });
                        }
                    }
                }
            },
        );
    }
}
