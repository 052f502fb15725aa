//! Grundy values: the least number that is not the value of an option.

use std::num::NonZeroU32;
use std::ops::Range;

use super::reader::{Next, Read, Reader};
use super::search::RunLabelling;
use super::table::Labels;
use crate::compiled::Run;
use crate::tally::Tally;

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
    tally: Tally,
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
            self.tally.add(value);
            reader.steps += 1;
        }
        without(&self.piles, &piles).filter_map(value).for_each(|value| self.tally.remove(value));
        self.piles = piles;
        true
    }

    /// The values that none of the piles has, in increasing order.
    fn absent(&self) -> impl Iterator<Item = u32> {
        let from = |value| Some(self.tally.absent_from(value));
        std::iter::successors(from(0), move |value| from(value + 1))
    }
}

/// The members of `a` that are not in `b`.
fn without(a: &Range<i64>, b: &Range<i64>) -> impl Iterator<Item = i64> + use<> {
    (a.start..a.end.min(b.start)).chain(a.start.max(b.end)..a.end)
}
