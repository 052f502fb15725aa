//! The mex of each heap in turn, for games whose moves leave at most two heaps.
//!
//! Breaking a `total` reaches a set of values that several heaps share, one for each
//! amount that a breaking move may take. Most of that set is [marked ahead](Far). A mex
//! then looks for each missing value in turn: among the pairs with a heap smaller than a
//! block, and then, unless only a rare heap could give it, among all the others.

use grundy_core::Result;
use pulp::Arch;

use crate::Code;
use crate::far::Far;
use crate::plain::narrow;
use crate::sparse::Sparse;
use crate::vector::{self, BLOCK};

/// Up to so many moves that break off a small rare heap are quicker to mark than to look for.
const MOST_SHORT_BREAKS: usize = 24;

pub struct Sieve {
    code: Code,
    /// The moves that are marked for each heap: how much smaller its rest is, and the value
    /// of what is broken off. They are those that leave one heap, …
    short_moves: Vec<(usize, u16)>,
    /// … and perhaps all that break off a rare heap smaller than a block.
    has_short_breaks: bool,
    /// The amounts that leave two heaps.
    breaks: Vec<usize>,
    /// Every value is below 64 times this.
    width: usize,
    arch: Arch,
    sparse: Option<Sparse>,
    far: Far,
    /// The values of the heaps from a block's size down to 1.
    near: [u16; BLOCK],
    /// For each of the last `blocks` blocks, a power of two, `width` words of each total's set.
    sets: Vec<[u64; BLOCK]>,
    blocks: usize,
    /// The first total that has no set yet.
    unmarked: usize,
    /// With so many rare heaps, what is rare should be judged afresh.
    most_rare: usize,
}

impl Sieve {
    /// The heaps below this are not for a sieve.
    pub fn first_heap(code: &Code) -> usize {
        3 * BLOCK + code.most_taken()
    }

    pub fn new(arch: Arch, code: &Code, values: &[u16]) -> Self {
        let width = usize::from(values.iter().copied().max().unwrap_or(0)) / 64 + 1;
        let sparse = Sparse::find(code, values, (64 * width).next_power_of_two());
        let blocks = (code.most_taken() / BLOCK + 2).next_power_of_two();
        let rare = sparse.as_ref().map_or(values.len(), |sparse| sparse.rare.len());
        let (breaks, mut short_moves) = (code.amounts(2), Vec::new());
        let small = sparse.iter().flat_map(|sparse| &sparse.rare);
        for heap in small.take_while(|heap| (heap.size as usize) < BLOCK) {
            short_moves.extend(breaks.iter().map(|taken| (taken + heap.size as usize, heap.value)));
        }
        let has_short_breaks = short_moves.len() * width <= MOST_SHORT_BREAKS;
        short_moves.retain(|_| has_short_breaks);
        short_moves.extend(code.amounts(1).into_iter().map(|taken| (taken, 0)));
        Self {
            code: code.clone(),
            short_moves,
            has_short_breaks,
            breaks,
            width,
            arch,
            far: Far::new(arch, sparse.as_ref(), width),
            sparse,
            near: std::array::from_fn(|lane| values[BLOCK - lane]),
            sets: vec![[0; BLOCK]; blocks * width],
            blocks,
            unmarked: (values.len() - code.most_taken()) / BLOCK * BLOCK,
            most_rare: rare + rare / 4 + 8,
        }
    }

    pub fn rare_count(&self, values: &[u16]) -> usize {
        self.sparse.as_ref().map_or(values.len(), |sparse| sparse.rare.len())
    }

    /// Adds values up to `end`, or fewer.
    pub fn run(&mut self, values: &mut Vec<u16>, end: usize, threads: usize) -> Result<()> {
        if !self.add_values(values, end, threads)? {
            let old = std::mem::replace(self, Self::new(self.arch, &self.code, values));
            self.far.learn_from(&old.far);
        }
        Ok(())
    }

    /// Gives whether this sieve is fit for more.
    fn add_values(&mut self, values: &mut Vec<u16>, end: usize, threads: usize) -> Result<bool> {
        vector::dispatch(
            self.arch,
            #[inline(always)]
            || {
                for size in values.len()..end {
                    while self.breaks.first().is_some_and(|taken| size - taken >= self.unmarked) {
                        self.mark_block(values, threads);
                    }
                    let Some(value) = self.mex(values) else {
                        values.push(narrow(self.great_mex(values), size)?);
                        return Ok(false);
                    };
                    values.push(value);
                    if let Some(sparse) = &mut self.sparse {
                        sparse.note(size, value);
                    }
                }
                Ok(self.rare_count(values) < self.most_rare)
            },
        )
    }

    fn mark_block(&mut self, values: &[u16], threads: usize) {
        let start = self.block_of(self.unmarked);
        let (values, sets) = (&values[..self.unmarked], &mut self.sets[start..][..self.width]);
        self.far.mark(&self.code, values, self.sparse.as_ref(), sets, threads);
        self.unmarked += BLOCK;
    }

    #[inline(always)]
    fn block_of(&self, total: usize) -> usize {
        ((total / BLOCK) & (self.blocks - 1)) * self.width
    }

    /// The next heap's value, if it is within the width.
    #[inline(always)]
    fn mex(&mut self, values: &[u16]) -> Option<u16> {
        let size = values.len();
        // Then each pair with a rare heap is either marked ahead or a short move.
        let is_rare_marked = self.has_short_breaks
            && self
                .sparse
                .as_ref()
                .and_then(|sparse| sparse.rare.last())
                .is_some_and(|heap| heap.size as usize + BLOCK + self.code.most_taken() < size);
        for word in 0..self.width {
            let mut reached = 0;
            for &(drop, broken_off) in &self.short_moves {
                let value = u32::from(values[size - drop] ^ broken_off);
                reached |= 1u64.unbounded_shl(value ^ (64 * word as u32));
            }
            for taken in &self.breaks {
                let total = size - taken;
                reached |= self.sets[self.block_of(total) + word][total % BLOCK];
            }
            while reached != u64::MAX {
                let value = (64 * word) as u16 + reached.trailing_ones() as u16;
                let is_found = match self.needs_a_rare_heap(value, size) {
                    true => !is_rare_marked && self.is_near(values, value),
                    false => self.is_near(values, value) || self.is_far(values, value),
                };
                if !is_found {
                    return Some(value);
                }
                reached |= reached + 1;
            }
        }
        None
    }

    /// The next heap's value, if it reaches all those within the width.
    #[cold]
    fn great_mex(&mut self, values: &[u16]) -> usize {
        // A move that leaves one heap stays within the width.
        let mut value = 64 * self.width;
        while u16::try_from(value)
            .is_ok_and(|it| self.is_near(values, it) || self.is_far(values, it))
        {
            value += 1;
        }
        value
    }

    /// If the parity alternates, all the totals of one heap have the same.
    #[inline(always)]
    fn needs_a_rare_heap(&self, value: u16, size: usize) -> bool {
        match (&self.sparse, self.breaks.first()) {
            (Some(sparse), Some(taken)) => sparse.needs_a_rare_heap(value, size - taken),
            _ => false,
        }
    }

    /// Whether the next heap reaches `value` by a pair with a heap no larger than a block.
    /// Every pair with a heap that was too new to be marked is such a one.
    #[inline(always)]
    fn is_near(&self, values: &[u16], value: u16) -> bool {
        let mut is_found = false;
        for taken in &self.breaks {
            let total = values.len() - taken;
            let rests = values[..total].last_chunk().expect("a total is more than two blocks");
            is_found |= vector::has_xor(&self.near, rests, value);
        }
        is_found
    }

    /// Whether it does by any other pair. Its totals take turns, as one may have none.
    #[inline(never)]
    fn is_far(&mut self, values: &[u16], value: u16) -> bool {
        let (size, untried) = (values.len(), self.far.untried(value));
        let further = std::iter::successors(Some(untried..2 * untried + 1024), |sizes| {
            (sizes.end <= size / 2).then(|| sizes.end..sizes.end.saturating_mul(4))
        });
        for sizes in further.chain(std::iter::once(BLOCK..untried)) {
            for total in self.breaks.iter().map(|taken| size - taken) {
                let (start, end) = (sizes.start, sizes.end.min(self.code.half(total) + 1));
                if start >= end {
                    continue;
                }
                let (low, high) = (&values[start..end], &values[total + 1 - end..=total - start]);
                if let Some(pairs) = vector::find(self.arch, low, high, value) {
                    self.far.note_miss(
                        value,
                        start.saturating_sub(untried) + pairs,
                        self.breaks.len(),
                    );
                    let (block, word) = (self.block_of(total), usize::from(value / 64));
                    if word < self.width {
                        self.sets[block + word][total % BLOCK] |= 1 << (value % 64);
                    }
                    return true;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;

    use super::*;
    use crate::plain::Plain;

    /// The limits in [`Far`] are low here, so that small games pass them all.
    #[test]
    fn every_way_of_marking_agrees_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        let named = [&[0, 6][..], &[0, 0, 0, 7], &[0, 1, 0, 6], &[0, 1, 2, 7], &[4], &[0, 3, 5, 4]];
        for round in 0..100 {
            let length = if round % 10 == 9 { 90 } else { random.usize(1..7) };
            let mut digits: Vec<u8> = (0..=length).map(|_| random.u8(..8)).collect();
            digits[0] &= 4;
            let code = Code::new(named.get(round / 2).map_or(digits, |digits| digits.to_vec()));
            let code = if round % 2 == 0 { code.unequal() } else { code };
            let (mut expected, mut plain) = (vec![0], Plain::default());
            while expected.len() < if round < 12 { 5000 } else { 1000 } {
                expected.push(plain.next(&code, &expected, &Budget::default()).unwrap());
            }
            for (arch, threads) in [(Arch::new(), 1), (Arch::new(), 3), (Arch::Scalar, 1)] {
                let mut values = expected[..Sieve::first_heap(&code)].to_vec();
                let mut sieve = Sieve::new(arch, &code, &values);
                while values.len() < expected.len() {
                    let end = expected.len().min(values.len() + random.usize(1..300));
                    sieve.run(&mut values, end, threads).unwrap();
                }
                assert!(values == expected, "{code}, by {arch:?}");
            }
        }
    }
}
