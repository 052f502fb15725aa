//! A short list of sets, none within another, that is searched without branches.

use super::processor::{Block, Processor};
use super::set::Set;

/// Room for `B` blocks of eight sets. A choice of lanes is a mask of bits.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const N: usize, const B: usize> {
    blocks: [Block<N>; B],
    /// The cells that are in every set.
    pub shared: Set<N>,
    pub used: u32,
}

impl<const N: usize, const B: usize> Lanes<N, B> {
    pub const EMPTY: Self = Self { blocks: [[[[0; 8]; 2]; N]; B], shared: Set::ALL, used: 0 };

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.shared, self.used) = (Set::ALL, 0);
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.used.count_ones()
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Set<N> {
        let mut set = Set::EMPTY;
        for (word, [low, high]) in set.0.iter_mut().zip(&self.blocks[lane / 8 % B]) {
            *word = u64::from(low[lane % 8]) | u64::from(high[lane % 8]) << 32;
        }
        set
    }

    #[inline(always)]
    pub fn sets(&self, chosen: u32) -> impl Iterator<Item = Set<N>> {
        each_lane(chosen).map(|lane| self.get(lane))
    }

    /// The lanes whose sets agree with `wanted` on `cells`.
    #[inline(always)]
    fn agreeing(&self, cpu: Processor, wanted: Set<N>, cells: Set<N>) -> u32 {
        let mut chosen = 0;
        for (index, block) in self.blocks.iter().enumerate() {
            let Some(bits) = cpu.agreeing(block, wanted, cells) else {
                return self.agreeing_one_by_one(wanted, cells);
            };
            chosen |= bits << (8 * index);
        }
        chosen & self.used
    }

    fn agreeing_one_by_one(&self, wanted: Set<N>, cells: Set<N>) -> u32 {
        let agrees = |lane| self.get(lane) & cells == wanted & cells;
        each_lane(self.used).fold(0, |chosen, lane| chosen | u32::from(agrees(lane)) << lane)
    }

    #[inline(always)]
    pub fn avoiding(&self, cpu: Processor, cells: Set<N>) -> u32 {
        self.agreeing(cpu, Set::EMPTY, cells)
    }

    /// Whether one of the sets is within `cells`.
    #[inline(always)]
    pub fn covers(&self, cpu: Processor, cells: Set<N>) -> bool {
        self.avoiding(cpu, Set::ALL - cells) != 0
    }

    /// Whether `set` is worth keeping. Once there are `enough`, it must avoid a
    /// cell that all the others need.
    #[inline(always)]
    pub fn wants(&self, cpu: Processor, set: Set<N>, enough: u32) -> bool {
        !self.covers(cpu, set) & ((self.len() < enough) | !self.shared.is_within(set))
    }

    /// Drops the sets that contain `set`.
    #[inline(always)]
    pub fn drop_around(&mut self, cpu: Processor, set: Set<N>) {
        let dropped = self.agreeing(cpu, Set::ALL, set);
        if dropped != 0 {
            self.used &= !dropped;
            self.shared = self.sets(self.used).fold(Set::ALL, |shared, set| shared & set);
        }
    }

    /// Adds a set in place of those that contain it. Returns its lane, if there is room.
    #[inline(always)]
    pub fn insert(&mut self, cpu: Processor, set: Set<N>) -> Option<usize> {
        self.used &= !self.agreeing(cpu, Set::ALL, set);
        let lane = self.used.trailing_ones() as usize;
        for (word, [low, high]) in set.0.into_iter().zip(self.blocks.get_mut(lane / 8)?) {
            (low[lane % 8], high[lane % 8]) = (word as u32, (word >> 32) as u32);
        }
        self.used |= 1 << lane;
        self.shared &= set;
        Some(lane)
    }
}

#[inline(always)]
pub(super) fn each_lane(mut chosen: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (chosen != 0).then_some(chosen.trailing_zeros() as usize)?;
        chosen &= chosen - 1;
        Some(lane)
    })
}
