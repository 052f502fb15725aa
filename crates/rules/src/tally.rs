//! The Grundy values of a stretch of piles that slides along.

/// Enough for a bit for each `u32`.
const LEVELS: usize = 6;

/// A set of values, with repeats.
#[derive(Default)]
pub(crate) struct Tally {
    counts: Vec<u32>,
    /// A bit for each value that is present, and then for each full word of the level below.
    levels: [Vec<u64>; LEVELS],
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, value: u32) {
        let mut place = value as usize;
        if place >= self.counts.len() {
            self.grow(place);
        }
        self.counts[place] += 1;
        for level in &mut self.levels {
            level[place / 64] |= 1 << (place % 64);
            if level[place / 64] != u64::MAX || self.counts[value as usize] > 1 {
                return;
            }
            place /= 64;
        }
    }

    #[cold]
    fn grow(&mut self, value: usize) {
        let mut length = value + 1 + value.min(1 << 12);
        self.counts.resize(length, 0);
        for level in &mut self.levels {
            length = length.div_ceil(64);
            level.resize(length, 0);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, value: u32) {
        let mut place = value as usize;
        self.counts[place] -= 1;
        let is_gone = self.counts[place] == 0;
        for level in &mut self.levels {
            let was_full = level[place / 64] == u64::MAX;
            level[place / 64] &= !(u64::from(is_gone) << (place % 64));
            if !(was_full && is_gone) {
                return;
            }
            place /= 64;
        }
    }

    /// The least value from `from` on that is absent.
    #[inline(always)]
    pub fn absent_from(&self, from: u32) -> u32 {
        let word = |level: usize, index: usize| self.levels[level].get(index).map_or(0, |&it| it);
        let (mut level, mut place) = (0, from as usize);
        let mut place = loop {
            let passed = word(level, place / 64) | ((1 << (place % 64)) - 1);
            if passed != u64::MAX {
                break place / 64 * 64 + passed.trailing_ones() as usize;
            }
            (level, place) = (level + 1, place / 64 + 1);
        };
        for level in (0..level).rev() {
            place = 64 * place + word(level, place).trailing_ones() as usize;
        }
        place as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_absent_value_is_found_across_levels() {
        let (mut tally, mut random) = (Tally::default(), fastrand::Rng::with_seed(1));
        let mut counts = vec![1; 9000];
        (0..9000).for_each(|value| tally.add(value));
        for _ in 0..3000 {
            let [gone, more, from] = [(); 3].map(|()| random.u32(..9000));
            tally.remove(gone);
            counts[gone as usize] -= 1;
            let absent = (from..9000).find(|&value| counts[value as usize] == 0);
            assert_eq!(tally.absent_from(from), absent.unwrap_or(9000));
            for value in [gone, more] {
                tally.add(value);
                counts[value as usize] += 1;
            }
        }
    }
}
