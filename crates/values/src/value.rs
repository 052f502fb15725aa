//! The 32-bit id of a canonical form.
//!
//! Most values met in play are a small number, plus a few ups, plus a small
//! nimber. Those are packed into the id itself, and are added and compared
//! without touching memory. Any other id is an index into the arena with a
//! sign, so a game and its negative are stored once.
//!
//! ```text
//! packed:  | number: 20 | ups: 6 | nimber: 5 | 0 |
//! stored:  | index: 28 | large | own negative | negated | 1 |
//! ```

use std::ops::Neg;

/// A short game up to equality. It has meaning only in the [`Arena`] that made
/// it. Ids are ordered for sorting alone: games are ordered by [`Arena::le`].
///
/// [`Arena`]: crate::Arena
/// [`Arena::le`]: crate::Arena::le
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

/// Binary places of a packed number.
pub(crate) const PLACES: u32 = 10;
pub(crate) const MAX_INDEX: usize = (1 << 28) - 1;
const MAX_UNITS: i64 = (1 << 19) - 1;
const MAX_UPS: i64 = 31;
const MAX_NIMBER: u32 = 31;

const STORED: u32 = 1;
const NEGATED: u32 = 2;
const OWN_NEGATIVE: u32 = 4;
const LARGE: u32 = 8;
const NIMBER_FIELD: u32 = MAX_NIMBER << 1;

impl Value {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << (12 + PLACES));
    /// `* = {0|0}`.
    pub const STAR: Self = Self(1 << 1);
    /// `^ = {0|*}`.
    pub const UP: Self = Self(1 << 6);
    /// `^* = {0,*|0}`.
    pub const UP_STAR: Self = Self(Self::UP.0 | Self::STAR.0);

    /// `units / 2^PLACES + ups·^ + *nimber`, if that fits.
    #[inline]
    pub(crate) fn packed(units: i64, ups: i64, nimber: u32) -> Option<Self> {
        let fits = (-MAX_UNITS..=MAX_UNITS).contains(&units)
            && (-MAX_UPS..=MAX_UPS).contains(&ups)
            && nimber <= MAX_NIMBER;
        fits.then(|| Self((((units << 6) + ups) << 6) as u32 | nimber << 1))
    }

    /// The id of the game stored at `index` of the forms, or of the large
    /// number-up-stars.
    pub(crate) fn stored(index: usize, is_large: bool, is_own_negative: bool) -> Self {
        let large = if is_large { LARGE } else { 0 };
        let own_negative = if is_own_negative { OWN_NEGATIVE } else { 0 };
        Self((index as u32) << 4 | large | own_negative | STORED)
    }

    #[inline]
    pub(crate) fn is_packed(self) -> bool {
        self.0 & STORED == 0
    }

    /// Whether it is stored by its options: it is not a number-up-star.
    #[inline]
    pub fn is_form(self) -> bool {
        self.0 & (STORED | LARGE) == STORED
    }

    /// Whether it is the negative of what is stored at its index.
    #[inline]
    pub(crate) fn is_negated(self) -> bool {
        self.0 & NEGATED != 0
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0 >> 4) as usize
    }

    #[inline]
    pub(crate) fn units(self) -> i32 {
        (self.rank() + 32) >> 6
    }

    #[inline]
    pub(crate) fn ups(self) -> i32 {
        (self.0 << 20) as i32 >> 26
    }

    #[inline]
    pub(crate) fn nimber(self) -> u32 {
        (self.0 & NIMBER_FIELD) >> 1
    }

    /// The number and the ups as one integer. Different numbers are at least
    /// 2 apart, whatever their ups.
    #[inline]
    fn rank(self) -> i32 {
        self.0 as i32 >> 6
    }

    /// `self <= other`, for packed values.
    #[inline]
    pub(crate) fn packed_le(self, other: Self) -> bool {
        let nimber = self.nimber() ^ other.nimber();
        match other.rank() - self.rank() {
            0 => nimber == 0,
            1 => nimber != 1,
            gap => gap > 0,
        }
    }

    /// The sum, if both values and the result are packed.
    #[inline]
    pub(crate) fn packed_sum(self, other: Self) -> Option<Self> {
        if !(self.is_packed() && other.is_packed()) {
            return None;
        }
        let (units, ups) = (self.units() + other.units(), self.ups() + other.ups());
        Self::packed(units.into(), ups.into(), self.nimber() ^ other.nimber())
    }

    /// The negative if `negate` is set, else itself.
    #[inline]
    #[must_use]
    pub fn negated_if(self, negate: bool) -> Self {
        let packed = (self.0 & !NIMBER_FIELD).wrapping_neg() | self.0 & NIMBER_FIELD;
        let stored = self.0 ^ (!self.0 >> 1 & NEGATED);
        let negative = if self.is_packed() { packed } else { stored };
        Self(if negate { negative } else { self.0 })
    }

    /// The id as a number, for tables that pack it.
    #[inline]
    pub fn to_bits(self) -> u32 {
        self.0
    }
}

impl Neg for Value {
    type Output = Self;

    /// The game with the players exchanged.
    #[inline]
    fn neg(self) -> Self {
        self.negated_if(true)
    }
}
