//! Sets of lines, for all four ways that a line can run at once.

use std::ops::{BitAnd, BitOr, Not};

use grundy_games::Bits;

pub const WAYS: usize = 4;

/// For each way, the lowest bits of some lines. The first way is upright. Every operation is
/// written for all four alike, so that it can be one vector instruction.
#[derive(Clone, Copy)]
pub struct Ways<B>(pub [B; WAYS]);

impl<B: Bits> Ways<B> {
    #[inline(always)]
    pub fn all(bits: B) -> Self {
        Self([bits; WAYS])
    }

    #[inline(always)]
    fn each(way: impl Fn(usize) -> B) -> Self {
        Self([way(0), way(1), way(2), way(3)])
    }

    #[inline(always)]
    pub fn raised(self, places: [u32; WAYS]) -> Self {
        Self::each(|way| self.0[way].raised(places[way]))
    }

    #[inline(always)]
    pub fn lowered(self, places: [u32; WAYS]) -> Self {
        Self::each(|way| self.0[way].lowered(places[way]))
    }

    #[inline(always)]
    pub fn union(self) -> B {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.union().is_empty()
    }

    /// Their number, with one weight for the upright and one for the rest.
    #[inline(always)]
    pub fn weighed(self, [upright, across]: [i32; 2]) -> i32 {
        let count = |way: usize| self.0[way].count() as i32;
        upright * count(0) + across * (count(1) + count(2) + count(3))
    }

    /// One of the lines alone, if there are any.
    #[inline(always)]
    pub fn first_only(self) -> Option<Self> {
        let first = self.0.iter().position(|lines| !lines.is_empty())?;
        Some(Self::each(|way| if way == first { self.0[way].first_only() } else { B::NONE }))
    }
}

impl<B: Bits> BitAnd for Ways<B> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::each(|way| self.0[way] & other.0[way])
    }
}

impl<B: Bits> BitOr for Ways<B> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::each(|way| self.0[way] | other.0[way])
    }
}

impl<B: Bits> Not for Ways<B> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::each(|way| !self.0[way])
    }
}
