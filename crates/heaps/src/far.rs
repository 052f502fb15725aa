//! What a block of totals reaches by the pairs that need none of the block's own values:
//! those in which neither heap is smaller than a block.
//!
//! One such heap leaves consecutive rests, whose values are read together. Every rare
//! heap is tried, for the values that need one. For the others, the smallest heaps are
//! tried, and as many of them as spare more work than they cost.

use pulp::Arch;

use crate::Code;
use crate::fold::Fold;
use crate::sparse::{Heap, Sparse};
use crate::vector::{self, BLOCK};

/// Larger heaps are tried one total at a time, so that few values are held twice.
const MOST_SPAN: usize = if cfg!(test) { 300 } else { 1 << 21 };
/// Trying a heap one total at a time, for all words, is worth trying it for this many.
const WORDS_PER_SINGLE: u64 = if cfg!(test) { 4 } else { 40 };
/// Trying a heap on a block, for one word, is worth looking at this many single pairs, …
const PAIRS_PER_HEAP: usize = 20;
/// … and starting to look, this many.
const PAIRS_PER_START: usize = 768;
/// Threads share a block's words, if so many heaps are tried for them all.
const LEAST_SHARED: u64 = if cfg!(test) { 2000 } else { 200_000 };

/// The work on the values whose [names](Fold) are in one run of 32.
struct Word {
    index: usize,
    /// Whether some of them need a rare heap.
    needs_rare: bool,
    /// How many of the smallest heaps are tried.
    depth: usize,
    /// What looking for the values that those missed has cost since the last block.
    missed: usize,
    lanes: [u32; BLOCK],
}

pub struct Far {
    arch: Arch,
    fold: Fold,
    words: Vec<Word>,
    /// The renamed values of the heaps from `base` on.
    rests: Vec<u32>,
    base: usize,
    /// The rare heaps, and the heaps from a block's size on, with renamed values.
    rare: Vec<Heap>,
    small: Vec<Heap>,
}

impl Far {
    /// For the values below `64 * width`.
    pub fn new(arch: Arch, sparse: Option<&Sparse>, width: usize) -> Self {
        let fold = Fold::new(sparse.map_or(0, Sparse::steady_mask));
        let word =
            |index| Word { index, needs_rare: false, depth: 0, missed: 0, lanes: [0; BLOCK] };
        let mut words: Vec<Word> = (0..2 * width).map(word).collect();
        for value in (0..64 * width).map(|value| value as u16) {
            words[usize::from(fold.name(value) / 32)].needs_rare |= sparse.is_some_and(|sparse| {
                sparse.needs_a_rare_heap(value, 0) || sparse.needs_a_rare_heap(value, 1)
            });
        }
        Self { arch, fold, words, rests: Vec::new(), base: 0, rare: Vec::new(), small: Vec::new() }
    }

    /// Starts with as many small heaps as `other` tries.
    pub fn learn_from(&mut self, other: &Self) {
        for word in &mut self.words {
            let Word { depth, missed, .. } = other.words[word.index.min(other.words.len() - 1)];
            (word.depth, word.missed) = (depth, missed);
        }
    }

    /// About the least heap that has not been tried for `value`.
    #[inline(always)]
    pub fn untried(&self, value: u16) -> usize {
        BLOCK + self.words.get(usize::from(self.fold.name(value) / 32)).map_or(0, |word| word.depth)
    }

    /// Notes that `value` was missed, and then found after so many more `pairs` of each
    /// of so many `totals`.
    #[inline(always)]
    pub fn note_miss(&mut self, value: u16, pairs: usize, totals: usize) {
        if let Some(word) = self.words.get_mut(usize::from(self.fold.name(value) / 32)) {
            // Trying a few more heaps would not have spared a much longer look.
            let cost = (PAIRS_PER_START + pairs.min(4 * word.depth)).saturating_mul(totals);
            word.missed = word.missed.saturating_add(cost);
        }
    }

    /// Fills `sets[word][lane]` with values from `64 * word` on that breaking the total
    /// `values.len() + lane` reaches.
    pub fn mark(
        &mut self,
        code: &Code,
        values: &[u16],
        sparse: Option<&Sparse>,
        sets: &mut [[u64; BLOCK]],
        threads: usize,
    ) {
        let (first, all_rare) = (values.len(), sparse.map_or(&[][..], |sparse| &sparse.rare));
        // No total is twice one of these heaps.
        let most_depth = (first / 2).min(MOST_SPAN) - BLOCK;
        for word in &mut self.words {
            // A moving average, which settles where the two kinds of work balance.
            let worth = std::mem::take(&mut word.missed) / PAIRS_PER_HEAP;
            word.depth = ((15 * word.depth + worth) / 16).min(2 * word.depth + 16).min(most_depth);
        }
        let depth = self.words.iter().map(|word| word.depth).max().unwrap_or(0);
        let heaps = |word: &Word| word.depth + usize::from(word.needs_rare) * all_rare.len();
        let steps: u64 = self.words.iter().map(|word| heaps(word) as u64).sum();
        let has_lanes = !matches!(self.arch, Arch::Scalar)
            && steps <= WORDS_PER_SINGLE * (depth + all_rare.len()) as u64;
        let below = |size: usize| all_rare.partition_point(|heap| (heap.size as usize) < size);
        let (near, known) = (below(BLOCK), below(first));
        let spanned = if has_lanes { below(first.min(MOST_SPAN)) } else { near };
        if has_lanes {
            self.rename(values, &all_rare[near..spanned], depth);
            self.mark_words(if steps < LEAST_SHARED { 1 } else { threads });
            self.unfold(sets);
        } else {
            sets.fill([0; BLOCK]);
            (BLOCK..BLOCK + depth).for_each(|size| mark_singly(sets, values, size));
        }
        all_rare[spanned..known]
            .iter()
            .for_each(|heap| mark_singly(sets, values, heap.size as usize));
        // Equal heaps may not be left, and give only 0. An even total needs no rare heap for 0.
        if code.is_unequal && below(first / 2) < below(first / 2 + BLOCK) {
            sets[0].iter_mut().skip(first % 2).step_by(2).for_each(|set| *set &= !1);
        }
    }

    /// Brings the renamed values up to date, for `rare` and `depth` small heaps.
    fn rename(&mut self, values: &[u16], rare: &[Heap], depth: usize) {
        let fold = self.fold;
        let heap = |size: usize| Heap { size: size as u32, value: fold.name(values[size]) };
        self.rare.extend(rare[self.rare.len()..].iter().map(|rare| heap(rare.size as usize)));
        self.small.extend((BLOCK + self.small.len()..BLOCK + depth).map(heap));
        let span = rare.last().map_or(0, |heap| heap.size as usize).max(BLOCK + self.small.len());
        let least = values.len() - span;
        if least < self.base || least > self.base + self.rests.len() {
            self.rests.clear();
            self.base = least.saturating_sub(span / 4);
        } else if least - self.base > span + MOST_SPAN / 256 {
            self.rests.drain(..least - self.base);
            self.base = least;
        }
        let new = &values[self.base + self.rests.len()..];
        vector::dispatch(
            self.arch,
            #[inline(always)]
            || {
                let known = self.rests.len();
                self.rests.resize(known + new.len(), 0);
                for (name, &value) in self.rests[known..].iter_mut().zip(new) {
                    *name = fold.name(value).into();
                }
            },
        );
    }

    fn mark_words(&mut self, threads: usize) {
        let Self { arch, words, rests, rare, small, .. } = self;
        let heaps =
            |word: &Word| [if word.needs_rare { &rare[..] } else { &[] }, &small[..word.depth]];
        let work = &|words: &mut [Word]| {
            for word in words {
                word.lanes = [0; BLOCK];
                for heaps in heaps(word).into_iter().filter(|heaps| !heaps.is_empty()) {
                    vector::mark(*arch, &mut word.lanes, rests, heaps, word.index);
                }
            }
        };
        if threads == 1 {
            return work(words);
        }
        let share = words.len().div_ceil(threads);
        let (own, others) = words.split_at_mut(share);
        std::thread::scope(|scope| {
            for words in others.chunks_mut(share) {
                scope.spawn(move || work(words));
            }
            work(own);
        });
    }

    fn unfold(&self, sets: &mut [[u64; BLOCK]]) {
        vector::dispatch(
            self.arch,
            #[inline(always)]
            || {
                for (sets, [even, odd]) in sets.iter_mut().zip(self.words.as_chunks().0) {
                    let unfold = self.fold.unfolder(even.index / 2);
                    for (lane, set) in sets.iter_mut().enumerate() {
                        *set = unfold(even.lanes[lane], odd.lanes[lane]);
                    }
                }
            },
        );
    }
}

fn mark_singly(sets: &mut [[u64; BLOCK]], values: &[u16], size: usize) {
    for (lane, rest) in values[values.len() - size..][..BLOCK].iter().enumerate() {
        let value = usize::from(rest ^ values[size]);
        if let Some(sets) = sets.get_mut(value / 64) {
            sets[lane] |= 1 << (value % 64);
        }
    }
}
