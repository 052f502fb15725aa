//! Grundy values: the least number that is not the value of an option.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::ops::Range;

use super::reader::{Next, Read, Reader};
use super::search::RunLabelling;
use super::table::Labels;
use crate::compiled::Run;

/// A shorter run is quicker to read than to keep in a [`Window`].
const MIN_WINDOW: usize = 48;

/// A Grundy value plus 1, so that "unknown" takes no more room in a table.
#[derive(Clone, Copy)]
pub(super) struct Nimber(NonZeroU32);

impl Nimber {
    #[inline]
    pub fn get(self) -> u32 {
        self.0.get() - 1
    }
}

#[derive(Default)]
pub(super) struct Mex {
    /// A value is among the options if its entry here is `stamp`. The length is
    /// a power of two above every value so far, and so above any xor of them.
    seen: Vec<u64>,
    stamp: u64,
    window: Window,
}

impl RunLabelling for Mex {
    type Label = Nimber;

    #[inline]
    fn label(&mut self, reader: &mut Reader<Nimber>) -> Read<Nimber> {
        self.stamp += 1;
        let (seen, stamp) = (&mut self.seen[..], self.stamp);
        let mut has_window = false;
        for (index, run) in reader.runs() {
            if !has_window
                && let Some(piles) = adjacent_piles(&run).filter(|_| reader.reads_every_move())
                && self.window.slide(piles, reader)
            {
                has_window = true;
                continue;
            }
            reader.read((index, run), |parts| {
                seen[parts.iter().fold(0, |sum, part| sum ^ part.get()) as usize] = stamp;
                Ok(Next::More)
            })?;
        }
        let is_unseen = |&value: &u32| seen.get(value as usize) != Some(&stamp);
        let mex =
            if has_window { self.window.absent().find(is_unseen) } else { (0..).find(is_unseen) };
        let mex = mex.expect("a position has finitely many options");
        if mex as usize >= self.seen.len() {
            self.seen.resize((mex as usize + 1).next_power_of_two(), 0);
        }
        Ok(Nimber(NonZeroU32::MIN.saturating_add(mex)))
    }
}

/// The piles that a run leaves, if they are many and follow one another.
#[inline]
fn adjacent_piles(run: &Run) -> Option<Range<i64>> {
    let count = i64::try_from(run.count).ok().filter(|_| run.count >= MIN_WINDOW)?;
    match (run.first, run.step) {
        (&[first], [1]) => Some(first..first.checked_add(count)?),
        (&[first], [-1]) => Some(first - (count - 1)..first.checked_add(1)?),
        _ => None,
    }
}

/// The values of a stretch of piles. The next position's stretch is nearly the
/// same, so a game like Nim costs one step a position and not one a move.
#[derive(Default)]
struct Window {
    piles: Range<i64>,
    /// How many of them have each value.
    counts: Vec<u32>,
    /// The values whose count is 0.
    gaps: BTreeSet<u32>,
}

impl Window {
    /// Moves to `piles`, unless one of them has no value yet.
    fn slide(&mut self, piles: Range<i64>, reader: &mut Reader<Nimber>) -> bool {
        let table: &Labels<Nimber> = reader.table;
        let value = |pile: i64| table.get(&[pile]).map(Nimber::get);
        let is_known = |pile: i64| value(pile).is_some();
        if !is_known(piles.end - 1) || !without(&piles, &self.piles).all(is_known) {
            return false;
        }
        for value in without(&piles, &self.piles).filter_map(value) {
            if value as usize >= self.counts.len() {
                self.gaps.extend(self.counts.len() as u32..value);
                self.counts.resize(value as usize + 1, 0);
            } else if self.counts[value as usize] == 0 {
                self.gaps.remove(&value);
            }
            self.counts[value as usize] += 1;
            reader.steps += 1;
        }
        for value in without(&self.piles, &piles).filter_map(value) {
            self.counts[value as usize] -= 1;
            if self.counts[value as usize] == 0 {
                self.gaps.insert(value);
            }
        }
        self.piles = piles;
        true
    }

    /// The values that none of the piles has, in increasing order.
    fn absent(&self) -> impl Iterator<Item = u32> {
        self.gaps.iter().copied().chain(self.counts.len() as u32..)
    }
}

/// The members of `a` that are not in `b`.
fn without(a: &Range<i64>, b: &Range<i64>) -> impl Iterator<Item = i64> + use<> {
    (a.start..a.end.min(b.start)).chain(a.start.max(b.end)..a.end)
}
