//! A position in the search, with its proof numbers.

use grundy_core::Player;

use super::board::Stones;
use super::inferior::Filled;
use super::library::Seen;
use super::proof::Proof;
use super::prospect::{Promise, Prospect, Tally};
use super::set::Set;

/// With less chance than this, a position is searched for a loss.
const LOOKS_LOST: f32 = 0.4;
/// How much each thread below a move there raises its price.
const CROWDING: f32 = 10.0;

/// A whole position, so that no two can be confused.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<const N: usize> {
    pub stones: Stones<N>,
    pub mover: Player,
}

pub(super) struct Node<const N: usize> {
    pub state: State<N>,
    /// How many positions were analysed by way of this one.
    pub work: u32,
}

pub(super) enum State<const N: usize> {
    Open(Box<Open<N>>),
    Solved(Proof<N>),
}

pub(super) struct Edge<const N: usize> {
    pub cell: u16,
    /// How many threads are at work below it.
    pub workers: u8,
    /// A factor on its price, for the guide's doubts about it.
    pub handicap: f32,
    /// From the child's numbers, when last seen.
    pub promise: Promise,
    /// Moves that are no better than this one. They wait until it is refuted,
    /// which as a rule refutes them too.
    pub dominated: Set<N>,
    /// The position after the move, once it has been tried.
    pub child: Option<Box<Filled<N>>>,
}

pub(super) struct Open<const N: usize> {
    /// The moves in every threat, best first.
    pub edges: Vec<Edge<N>>,
    pub threats: Vec<Set<N>>,
    /// The moves to work on now; never empty.
    pub live: Set<N>,
    /// Those of them that a loss would not need refuted. If one wins then so does another
    /// move, but that may be far harder to prove.
    spare: Set<N>,
    pub proofs_seen: Seen,
}

impl<const N: usize> Open<N> {
    pub fn new(edges: Vec<Edge<N>>, threats: Vec<Set<N>>, moves: Set<N>) -> Self {
        let mut open =
            Self { edges, threats, live: moves, spare: Set::EMPTY, proofs_seen: Seen::default() };
        open.narrow(moves);
        open
    }

    /// Goes on with `moves`, after new threats.
    pub fn narrow(&mut self, moves: Set<N>) {
        let shared = self.threats.iter().fold(Set::ALL, |shared, &threat| shared & threat);
        self.edges.retain(|edge| shared.contains(edge.cell.into()));
        self.live = moves;
        for edge in &self.edges {
            if self.live.contains(edge.cell.into()) {
                self.live -= edge.dominated;
            }
        }
        let edges = self.edges.iter().map(|edge| (Set::of(edge.cell.into()), edge.dominated));
        let (all, dominated) = edges
            .fold((Set::EMPTY, Set::EMPTY), |(all, worse), (cell, dominated)| {
                (all | cell, worse | dominated)
            });
        self.spare = all - moves - dominated;
        self.live |= self.spare;
    }

    fn edges_at(&self, cells: Set<N>) -> impl Iterator<Item = (usize, &Edge<N>)> {
        self.edges.iter().enumerate().filter(move |(_, edge)| cells.contains(edge.cell.into()))
    }

    fn tally(&self, cells: Set<N>) -> Tally {
        let promises =
            self.edges_at(cells).map(|(_, edge)| match self.spare.contains(edge.cell.into()) {
                true => edge.promise.without_duty(),
                false => edge.promise,
            });
        promises.fold(Tally::NONE, Tally::with)
    }

    pub fn prospect(&self) -> Prospect {
        self.tally(self.live).prospect()
    }

    /// The cheapest move, the others, and the price of the next.
    pub fn choose(&mut self, prospect: Prospect) -> (&mut Edge<N>, Tally, f32) {
        // Where all moves must be refuted, threads spread out.
        let (cells, crowding) = match prospect.chance() < LOOKS_LOST {
            true => (self.live - self.spare, CROWDING),
            false => (self.live, 0.0),
        };
        let (mut best, mut least, mut next) = (0, f32::INFINITY, f32::INFINITY);
        for (index, edge) in self.edges_at(cells) {
            let price = edge.promise.price * (1.0 + crowding * f32::from(edge.workers));
            next = next.min(price.max(least));
            if price < least {
                (best, least) = (index, price);
            }
        }
        let others = self.tally(self.live - Set::of(self.edges[best].cell.into()));
        (&mut self.edges[best], others, next)
    }

    /// Counts every move as tried.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.edges.capacity() * (size_of::<Edge<N>>() + size_of::<Filled<N>>())
            + self.threats.capacity() * size_of::<Set<N>>()
    }
}
