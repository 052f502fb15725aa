//! Grundy values. Those below 64 are gathered in a word, which is nearly always enough.

use std::ops::Range;

use grundy_core::Meter;

use super::{Labelling, Sweep};
use crate::compiled::{Batch, Movers};
use crate::tally::Tally;

#[derive(Default)]
pub(super) struct Nimbers {
    /// The spans of the last pile that had any, and all their values.
    spans: Vec<Range<u32>>,
    tally: Tally,
    /// For each value, one more than the last pile that had a single move to it.
    stamps: Vec<u32>,
}

impl Nimbers {
    /// The next pile's spans are nearly the same, so this is one step a pile, and not one a move.
    #[inline(always)]
    fn slide(
        &mut self,
        batch: &Batch,
        lane: usize,
        labels: &[u32],
        meter: &mut Meter,
    ) -> Option<()> {
        if self.spans.len() < batch.spans.len() {
            self.spans.resize(batch.spans.len(), 0..0);
        }
        let values = |piles: Range<u32>| {
            piles.map(|pile| labels[pile as usize]).filter(|&value| value != Self::NONE)
        };
        for (index, old) in self.spans.iter_mut().enumerate() {
            let new = batch.spans.get(index).map_or(0..0, |(_, spans)| spans[lane].clone());
            if new.start > old.end || new.end < old.start {
                meter.weigh((old.len() + new.len()) as u64).ok()?;
                values(old.clone()).for_each(|value| self.tally.remove(value));
                *old = new.start..new.start;
            }
            meter.weigh((new.start.abs_diff(old.start) + new.end.abs_diff(old.end)).into()).ok()?;
            for value in values(new.start..old.start) {
                self.tally.add(value);
            }
            for value in values(old.end..new.end) {
                self.tally.add(value);
            }
            for value in values(old.start..new.start) {
                self.tally.remove(value);
            }
            for value in values(new.end..old.end) {
                self.tally.remove(value);
            }
            *old = new;
        }
        Some(())
    }

    fn stamp(&mut self, batch: &Batch, lane: usize, labels: &[u32], stamp: u32) {
        for value in batch.singles(lane).map(|(_, pile)| labels[pile]) {
            if value != Self::NONE {
                if value as usize >= self.stamps.len() {
                    self.stamps.resize(value as usize + 64, 0);
                }
                self.stamps[value as usize] = stamp;
            }
        }
    }
}

impl Labelling for Nimbers {
    type Label = u32;
    type Seen = u64;
    const NONE: u32 = Sweep::NOT_LEGAL;

    #[inline(always)]
    fn see(_: Movers, label: u32) -> u64 {
        1u64.unbounded_shl(label)
    }

    #[inline(always)]
    fn label(
        &mut self,
        seen: u64,
        batch: &Batch,
        lane: usize,
        labels: &[u32],
        meter: &mut Meter,
    ) -> Option<u32> {
        let has_spans = batch.spans.iter().any(|(_, spans)| !spans[lane].is_empty());
        let (mut mex, stamp) = (seen.trailing_ones(), (batch.first + lane + 1) as u32);
        if has_spans {
            self.slide(batch, lane, labels, meter)?;
        } else if mex < 64 {
            return Some(mex);
        }
        let singles = batch.takes.len() + batch.jumps.len();
        if singles > 0 {
            meter.weigh(singles as u64 / 4).ok()?;
            self.stamp(batch, lane, labels, stamp);
        }
        loop {
            mex = if has_spans { self.tally.absent_from(mex) } else { mex };
            if self.stamps.get(mex as usize) != Some(&stamp) {
                return Some(mex);
            }
            mex += 1;
        }
    }
}
