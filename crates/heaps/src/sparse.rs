//! What the values so far say about where to look. None of it can change an answer.
//!
//! In many games nearly every heap is *common*: its value has an odd number of ones
//! within some mask (or, in some, that parity alternates with the heap's size). Two
//! common heaps never xor to a common value. So the common values that a heap's moves
//! reach all come from the few *rare* heaps, and can be listed in full (Berlekamp,
//! Conway and Guy, "Winning Ways", chapter 4).

use crate::Code;

/// The method pays if at most one heap in this many is rare.
const RARITY: usize = 3;

/// A size and its value.
#[derive(Clone, Copy)]
pub struct Heap {
    pub size: u32,
    pub value: u16,
}

pub struct Sparse {
    mask: u16,
    /// 1 if the parity alternates with the size.
    alternates: usize,
    /// The amount that a move takes when it breaks a heap, if the parity alternates.
    taken: usize,
    /// In order of size.
    pub rare: Vec<Heap>,
}

impl Sparse {
    /// The mask with the fewest rare heaps, if they are few enough.
    pub fn find(code: &Code, values: &[u16], width: usize) -> Option<Self> {
        let breaks = code.amounts(2);
        let taken = *breaks.first()?;
        let mut counts = [vec![0i64; width], vec![0; width]];
        for (size, &value) in values.iter().enumerate().skip(1) {
            counts[(size ^ taken) & 1][usize::from(value)] += 1;
        }
        counts.iter_mut().for_each(|counts| walsh_transform(counts));
        let may_alternate = breaks.iter().all(|other| other % 2 == taken % 2);
        let choices = (0..=usize::from(may_alternate))
            .flat_map(|alternates| (0..width).map(move |mask| (alternates, mask)));
        // The rare heaps less the common ones.
        let excess = |&(alternates, mask): &(usize, usize)| {
            counts[0][mask] + [1, -1][alternates] * counts[1][mask]
        };
        let best = choices.min_by_key(excess)?;
        let rare = (values.len() as i64 - 1 + excess(&best)) as usize / 2;
        let mut sparse = Self { mask: best.1 as u16, alternates: best.0, taken, rare: Vec::new() };
        (rare * RARITY <= values.len()).then(|| {
            (1..values.len()).for_each(|size| sparse.note(size, values[size]));
            sparse
        })
    }

    /// Whether two heaps that add up to `total` can xor to `value` only if one is rare.
    #[inline(always)]
    pub fn needs_a_rare_heap(&self, value: u16, total: usize) -> bool {
        ((value & self.mask).count_ones() as usize ^ total & self.alternates) & 1 == 1
    }

    /// The mask, if its parity alone tells which values need a rare heap; else 0.
    pub fn steady_mask(&self) -> u16 {
        if self.alternates == 0 { self.mask } else { 0 }
    }

    #[inline(always)]
    pub fn note(&mut self, size: usize, value: u16) {
        if !self.needs_a_rare_heap(value, size ^ self.taken) {
            self.rare.push(Heap { size: size as u32, value });
        }
    }
}

/// Afterwards, entry `mask` is the count of the values with an even number of ones
/// within `mask`, less that of the others.
fn walsh_transform(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|power| 1 << power) {
        for block in counts.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}
