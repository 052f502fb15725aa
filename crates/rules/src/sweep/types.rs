//! Types, as bits that say what a move to a pile is worth.

use grundy_core::{Meter, Outcome};

use super::Labelling;
use crate::compiled::{Batch, Movers};

/// Left's bits: moving here wins, and moving here is legal. Right's are one place higher.
const WINS: u8 = 1;
const MOVES: u8 = 4;
const LEGAL: u8 = MOVES | MOVES << 1;

pub(super) struct Types {
    /// The label, by what the moves are worth.
    labels: [u8; 16],
    /// For spans: the three lowest bits of the piles below `noted`.
    words: Vec<[Word; 3]>,
    noted: u32,
}

/// Which of 64 piles have a bit, and one more than the last before them that does.
#[derive(Clone, Copy, Default)]
struct Word {
    piles: u64,
    end_before: u32,
}

impl Word {
    /// One more than the last pile up to `pile` that has the bit.
    #[inline(always)]
    fn end(self, pile: u32) -> u32 {
        match self.piles << (63 - pile % 64) {
            0 => self.end_before,
            piles => pile + 1 - piles.leading_zeros(),
        }
    }
}

impl Types {
    pub fn new(misere: bool) -> Self {
        let wins = |seen: u8| seen & WINS != 0 || misere && seen & MOVES == 0;
        let label = |seen: u8| LEGAL | u8::from(!wins(seen >> 1)) | u8::from(!wins(seen)) << 1;
        Self { labels: std::array::from_fn(|seen| label(seen as u8)), words: Vec::new(), noted: 0 }
    }

    pub fn outcome(label: u8) -> Option<Outcome> {
        (label != Self::NONE).then(|| Outcome::from_wins(label >> 1 & WINS == 0, label & WINS == 0))
    }

    /// The bits that any of the piles from `start` to `last` has.
    #[inline(always)]
    fn among(&mut self, start: u32, last: u32, labels: &[u8]) -> u8 {
        for pile in self.noted..=last {
            if pile % 64 == 0 {
                let next = |word: Word| Word { piles: 0, end_before: word.end(pile - 1) };
                self.words.push(self.words.last().map_or_else(Default::default, |it| it.map(next)));
            }
            for (bit, word) in self.words[pile as usize / 64].iter_mut().enumerate() {
                word.piles |= u64::from(labels[pile as usize] >> bit & 1) << (pile % 64);
            }
        }
        self.noted = self.noted.max(last + 1);
        let has = |bit: usize| u8::from(self.words[last as usize / 64][bit].end(last) > start);
        has(0) | has(1) << 1 | (has(2) * LEGAL)
    }
}

impl Labelling for Types {
    type Label = u8;
    type Seen = u8;
    const NONE: u8 = 0;

    #[inline(always)]
    fn see(mover: Movers, label: u8) -> u8 {
        label & mover
    }

    #[inline(always)]
    fn label(
        &mut self,
        mut seen: u8,
        batch: &Batch,
        lane: usize,
        labels: &[u8],
        _: &mut Meter,
    ) -> Option<u8> {
        for (mover, spans) in &batch.spans {
            if !spans[lane].is_empty() {
                seen |=
                    Self::see(*mover, self.among(spans[lane].start, spans[lane].end - 1, labels));
            }
        }
        Some(self.labels[usize::from(seen % 16)])
    }
}
