//! Sets of cells as the bits of one integer: 64, 128 or, slowly, 4,096 of them.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

pub trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const WIDTH: u32;
    const NONE: Self;

    fn from_word(word: u64) -> Self;
    /// The 64 bits from bit `64 * index` on.
    fn word(self, index: u32) -> u64;
    /// Shifts by less than the width.
    fn raised(self, places: u32) -> Self;
    fn lowered(self, places: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn reversed(self) -> Self;
    fn count(self) -> u32;
    /// The lowest and the highest cell of a set that is not empty.
    fn first(self) -> u32;
    fn last(self) -> u32;

    #[inline]
    fn only(cell: u32) -> Self {
        Self::from_word(1).raised(cell)
    }

    /// The lowest `count` cells, for a count from 1.
    #[inline]
    fn lowest(count: u32) -> Self {
        (!Self::NONE).lowered(Self::WIDTH - count)
    }

    /// Raised by any number of places, with what leaves the top coming in below.
    #[inline]
    fn rotated(self, places: i32) -> Self {
        let within = |places: i32| places as u32 % Self::WIDTH;
        self.raised(within(places)) | self.lowered(within(places.wrapping_neg()))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    fn has(self, cell: u32) -> bool {
        self.meets(Self::only(cell))
    }

    #[inline]
    fn without_first(self) -> Self {
        self & self.plus(!Self::NONE)
    }

    /// The set of the lowest cell alone.
    #[inline]
    fn first_only(self) -> Self {
        self ^ self.without_first()
    }

    /// Each cell as a set of its own, from the lowest.
    #[inline]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let single = self.first_only();
            self = self ^ single;
            (!single.is_empty()).then_some(single)
        })
    }
}

macro_rules! machine_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const WIDTH: u32 = <$word>::BITS;
            const NONE: Self = 0;

            #[inline]
            fn from_word(word: u64) -> Self { word.into() }
            #[inline]
            fn word(self, index: u32) -> u64 { (self >> (64 * index)) as u64 }
            #[inline]
            fn raised(self, places: u32) -> Self { self << places }
            #[inline]
            fn lowered(self, places: u32) -> Self { self >> places }
            #[inline]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline]
            fn reversed(self) -> Self { self.reverse_bits() }
            #[inline]
            fn count(self) -> u32 { self.count_ones() }
            #[inline]
            fn first(self) -> u32 { self.trailing_zeros() }
            #[inline]
            fn last(self) -> u32 { Self::BITS - 1 - self.leading_zeros() }
        }
    )*};
}

machine_bits!(u64, u128);

/// `WORDS` words, the lowest first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Wide<WORDS> {
    /// Words at and above `index` as one number, with zeros past either end.
    fn pair(&self, index: isize) -> u128 {
        let word = |index: isize| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        word(index + 1) << 64 | word(index)
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const WIDTH: u32 = 64 * WORDS as u32;
    const NONE: Self = Self([0; WORDS]);

    fn from_word(word: u64) -> Self {
        let mut words = [0; WORDS];
        words[0] = word;
        Self(words)
    }

    fn word(self, index: u32) -> u64 {
        self.0[index as usize]
    }

    fn raised(self, places: u32) -> Self {
        let (words, bits) = ((places / 64) as isize, places % 64);
        Self(std::array::from_fn(|at| (self.pair(at as isize - words - 1) << bits >> 64) as u64))
    }

    fn lowered(self, places: u32) -> Self {
        let (words, bits) = ((places / 64) as isize, places % 64);
        Self(std::array::from_fn(|at| (self.pair(at as isize + words) >> bits) as u64))
    }

    fn plus(mut self, other: Self) -> Self {
        let mut carry = false;
        for (word, addend) in self.0.iter_mut().zip(other.0) {
            (*word, carry) = word.carrying_add(addend, carry);
        }
        self
    }

    fn reversed(self) -> Self {
        Self(std::array::from_fn(|at| self.0[WORDS - 1 - at].reverse_bits()))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn first(self) -> u32 {
        let at = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * at as u32 + self.0[at].first()
    }

    fn last(self) -> u32 {
        let at = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        64 * at as u32 + self.0[at].last()
    }
}

impl<const WORDS: usize> Ord for Wide<WORDS> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const WORDS: usize> PartialOrd for Wide<WORDS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $name for Wide<WORDS> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|at| self.0[at].$method(other.0[at])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_words_act_as_one_machine_integer() {
        let wide = |bits: u128| Wide([bits.word(0), bits.word(1)]);
        let mut random = fastrand::Rng::with_seed(1);
        for places in 0..128 {
            let (a, b) = (random.u128(..) >> places | 1 << random.u32(..128), random.u128(..));
            assert!(wide(b).raised(places) == wide(b << places));
            assert!(wide(b).lowered(places) == wide(b >> places));
            assert!(wide(a).plus(wide(b)) == wide(a.wrapping_add(b)));
            assert!(wide(a).reversed() == wide(a.reverse_bits()));
            assert_eq!((wide(a).first(), wide(a).last()), (a.first(), a.last()));
            assert_eq!(wide(a).cmp(&wide(b)), a.cmp(&b));
        }
    }
}
