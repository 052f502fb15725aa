//! Canonical values. Most games have few, so a value is worked out once for each list of options.

use grundy_core::Meter;
use grundy_values::{Arena, Value};
use rustc_hash::FxHashMap;

use super::{Labelling, Sweep};
use crate::compiled::{Batch, Movers};

/// Lists are forgotten once they hold so many options.
const MOST_KEPT: usize = 1 << 20;

pub(super) struct Values<'a> {
    arena: &'a mut Arena,
    /// A label is a place in this.
    pub different: Vec<Value>,
    places: FxHashMap<Value, u32>,
    options: Vec<Offer>,
    known: FxHashMap<Vec<Offer>, u32>,
    kept: usize,
}

/// Four times a label, plus 1 if Left may move to it, plus 2 if Right may.
type Offer = u32;

impl<'a> Values<'a> {
    pub fn new(arena: &'a mut Arena) -> Self {
        let (different, places, options, known, kept) = Default::default();
        Self { arena, different, places, options, known, kept }
    }

    fn work_out(&mut self, meter: &Meter) -> Option<u32> {
        let [left, right] = [1, 2].map(|side| {
            let own = self.options.iter().filter(|&&offer| offer & side != 0);
            own.map(|&offer| self.different[offer as usize / 4]).collect::<Vec<_>>()
        });
        let value = self.arena.from_options(&left, &right, meter.budget()).ok()?;
        let place = *self.places.entry(value).or_insert_with(|| {
            self.different.push(value);
            self.different.len() as u32 - 1
        });
        self.kept += self.options.len();
        if self.kept > MOST_KEPT {
            (self.known, self.kept) = Default::default();
        }
        self.known.insert(self.options.clone(), place);
        Some(place)
    }
}

impl Labelling for Values<'_> {
    type Label = u32;
    type Seen = bool;
    const NONE: u32 = Sweep::NOT_LEGAL;

    fn see(_: Movers, _: u32) -> bool {
        false
    }

    fn label(
        &mut self,
        _: bool,
        batch: &Batch,
        lane: usize,
        labels: &[u32],
        meter: &mut Meter,
    ) -> Option<u32> {
        self.options.clear();
        let mut offer = |(mover, pile): (Movers, usize)| {
            if labels[pile] != Self::NONE {
                self.options.push(4 * labels[pile] + u32::from(mover & 3));
            }
        };
        batch.singles(lane).for_each(&mut offer);
        for (mover, spans) in &batch.spans {
            spans[lane].clone().for_each(|pile| offer((*mover, pile as usize)));
        }
        self.options.dedup();
        meter.weigh(1 + self.options.len() as u64 / 4).ok()?;
        self.known.get(&self.options).copied().or_else(|| self.work_out(meter))
    }
}
