//! Sets of cells as bits, in as many words as the board needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// Cells numbered row by row, in `N` words. `-` is set difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set<const N: usize>(pub [u64; N]);

impl<const N: usize> Set<N> {
    pub const EMPTY: Self = Self([0; N]);
    /// Every bit, whether or not the board has such a cell.
    pub const ALL: Self = Self([u64::MAX; N]);

    #[inline(always)]
    pub fn of(cell: usize) -> Self {
        let mut words = [0; N];
        words[Self::word(cell)] = 1 << (cell % 64);
        Self(words)
    }

    #[inline(always)]
    fn word(cell: usize) -> usize {
        debug_assert!(cell < 64 * N);
        if N == 1 { 0 } else { cell / 64 }
    }

    #[inline(always)]
    pub fn contains(self, cell: usize) -> bool {
        self.0[Self::word(cell)] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let index = (0..N).find(|&index| self.0[index] != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    /// Takes out the first cell.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let cell = self.first()?;
        let word = &mut self.0[Self::word(cell)];
        *word &= *word - 1;
        Some(cell)
    }

    #[inline(always)]
    pub fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for cell in self.cells() {
            kept.0[Self::word(cell)] |= u64::from(keep(cell)) << (cell % 64);
        }
        kept
    }

    /// The union of `table[cell]` over the cells of this set.
    #[inline(always)]
    pub fn gather(self, table: &[Self]) -> Self {
        self.cells().fold(Self::EMPTY, |union, cell| union | table[cell])
    }
}

impl<const N: usize> Default for Set<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::of(cell))
    }
}

macro_rules! word_by_word {
    ($Trait:ident $method:ident $Assign:ident $assign:ident |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $Trait for Set<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let mut words = [0; N];
                for index in 0..N {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    words[index] = $word;
                }
                Self(words)
            }
        }

        impl<const N: usize> $Assign for Set<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $Trait::$method(*self, other);
            }
        }
    };
}

word_by_word!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
word_by_word!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
word_by_word!(Sub sub SubAssign sub_assign |a, b| a & !b);
