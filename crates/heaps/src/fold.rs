//! A renaming of values that keeps xor, and parts each 64 of them into two words of 32:
//! those of even parity within a mask, and those of odd. So the work on the values that
//! need a rare heap is not spent on the others.

#[derive(Clone, Copy)]
pub struct Fold {
    mask: u16,
    /// What bit 5 adds to the bits below it, as it gives its place to the parity. The
    /// parity of `32 | carry` is odd, so no value but 0 is renamed 0.
    carry: u16,
    /// Which of the values below 64 have odd parity.
    odd: u64,
}

impl Fold {
    /// With a mask that is even on every value below 64, nothing is renamed.
    pub fn new(mask: u16) -> Self {
        let mask = if mask.is_multiple_of(64) { 32 } else { mask };
        let carry = if mask & 32 == 0 { 1 << mask.trailing_zeros() } else { 0 };
        let odd = (0..64).map(|value| u64::from(parity(value & mask)) << value).sum();
        Self { mask, carry, odd }
    }

    #[inline(always)]
    pub fn name(self, value: u16) -> u16 {
        (value & !32) ^ ((value >> 5 & 1) * self.carry) | parity(value & self.mask) << 5
    }

    /// The set of the values from `64 * word` on, from the two sets of their names.
    #[inline(always)]
    pub fn unfolder(self, word: usize) -> impl Fn(u32, u32) -> u64 {
        let is_odd = if parity((64 * word) as u16 & self.mask) == 1 { !self.odd } else { self.odd };
        // The places that do not have the carry's bit.
        let (carry, low) = (self.carry, u32::MAX / ((1 << self.carry) + 1));
        let spread = move |names: u32| {
            let swapped = (names & low) << carry | names >> carry & low;
            u64::from(names) | u64::from(if carry == 0 { names } else { swapped }) << 32
        };
        move |even, odd| spread(even) & !is_odd | spread(odd) & is_odd
    }
}

#[inline(always)]
fn parity(bits: u16) -> u16 {
    bits.count_ones() as u16 & 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_xor_and_unfolds_to_its_value() {
        for (mask, value) in (0..256).flat_map(|mask| (0..256).map(move |value| (mask, value))) {
            let fold = Fold::new(mask);
            let (name, mut words) = (fold.name(value), [0; 2]);
            assert_eq!(name ^ fold.name(0xB5), fold.name(value ^ 0xB5));
            words[usize::from(name / 32 % 2)] = 1 << (name % 32);
            let set = fold.unfolder(usize::from(name / 64))(words[0], words[1]);
            assert_eq!((name / 64, set), (value / 64, 1 << (value % 64)), "mask {mask}");
        }
    }
}
