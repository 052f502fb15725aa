//! Every pile below some size, in rising order, for a game whose every move leaves one
//! smaller pile. The moves are listed for a batch of piles at once, and each pile then
//! costs little more than a read for each move.

mod nimbers;
mod types;
mod values;

use std::ops::BitOrAssign;

use grundy_core::{Budget, Meter, Outcome};
use grundy_values::{Arena, Value};

use self::nimbers::Nimbers;
use self::types::Types;
use self::values::Values;
use crate::CompiledGame;
use crate::compiled::{BATCH, Batch, Generator, LIMIT, Movers};

/// The piles below `end`. Each method gives `None` if the game is not of this kind, if its
/// rules fail somewhere, or at a limit. A [`RuleSolver`](crate::RuleSolver) must then be asked.
pub struct Sweep<'a> {
    pub game: &'a CompiledGame,
    pub end: usize,
    pub budget: &'a Budget,
}

/// How a pile's label follows from those of smaller piles.
trait Labelling {
    type Label: Copy;
    /// What is gathered from the moves that are not in spans.
    type Seen: Copy + Default + BitOrAssign;
    /// That of a pile that is not legal. A move to it must count for nothing.
    const NONE: Self::Label;

    fn see(mover: Movers, label: Self::Label) -> Self::Seen;

    /// In `labels`, the lane's own pile has [`Self::NONE`].
    fn label(
        &mut self,
        seen: Self::Seen,
        batch: &Batch,
        lane: usize,
        labels: &[Self::Label],
        meter: &mut Meter,
    ) -> Option<Self::Label>;
}

impl Sweep<'_> {
    /// In place of the value of a pile that is not legal.
    pub const NOT_LEGAL: u32 = u32::MAX;

    /// `None` for a pile that is not legal.
    pub fn types(&self) -> Option<Vec<Option<Outcome>>> {
        let labels = self.run(&mut Types::new(self.game.rules().misere))?;
        let outcomes: [_; 16] = std::array::from_fn(|label| Types::outcome(label as u8));
        Some(labels.into_iter().map(|label| outcomes[usize::from(label % 16)]).collect())
    }

    /// For an impartial game in normal play.
    pub fn grundy_values(&self) -> Option<Vec<u32>> {
        let rules = self.game.rules();
        (rules.is_impartial() && !rules.misere).then(|| self.run(&mut Nimbers::default()))?
    }

    /// In normal play: for each pile, the place of its value among the different ones.
    pub fn values(&self, arena: &mut Arena) -> Option<(Vec<u32>, Vec<Value>)> {
        let mut values = (!self.game.rules().misere).then(|| Values::new(arena))?;
        Some((self.run(&mut values)?, values.different))
    }

    fn run<L: Labelling>(&self, labelling: &mut L) -> Option<Vec<L::Label>> {
        let Self { game, end, budget } = *self;
        if game.rules().dimension() > 1 || game.rules().splits() || end > LIMIT as usize - BATCH {
            return None;
        }
        budget.ensure_room(end.checked_mul(size_of::<L::Label>())?).ok()?;
        let (mut generator, mut meter) = (Generator::new(game, budget), budget.meter());
        let (mut labels, mut slow_batches) = (Vec::new(), 0);
        labels.try_reserve_exact(end).ok()?;
        for first in (0..end).step_by(BATCH) {
            meter.tick_by(BATCH as u64).ok()?;
            budget.report(|| format!("charted {first} of {end} positions"));
            let piles = first..end.min(first + BATCH);
            let batch = Batch::at_once(&generator, first, &mut meter).or_else(|| {
                // That is no quicker than a search, which also skips the piles that it need not see.
                slow_batches += 1;
                let is_seldom = slow_batches <= 4 + first / BATCH / 8;
                is_seldom.then(|| Batch::one_by_one(&mut generator, piles.clone()))?
            })?;
            labels.resize(piles.end, L::NONE);
            grundy_core::fast(
                #[inline(always)]
                || label_batch(labelling, &batch, &mut labels, &mut meter),
            )?;
        }
        Some(labels)
    }
}

#[inline(always)]
fn label_batch<L: Labelling>(
    labelling: &mut L,
    batch: &Batch,
    labels: &mut [L::Label],
    meter: &mut Meter,
) -> Option<()> {
    let (mut seen, mut short_takes) =
        (vec![L::Seen::default(); labels.len() - batch.first], vec![]);
    // A move that always leaves the batch is read for all its piles in a row.
    for &(mover, take) in &batch.takes {
        if take < BATCH {
            short_takes.push((mover, take));
            continue;
        }
        meter.tick_by(8).ok()?;
        for (seen, &label) in seen.iter_mut().zip(&labels[batch.first - take..]) {
            *seen |= L::see(mover, label);
        }
    }
    for (lane, (mut seen, &is_legal)) in seen.into_iter().zip(&batch.is_legal).enumerate() {
        let pile = batch.first + lane;
        if is_legal {
            for &(mover, take) in &short_takes {
                seen |= L::see(mover, labels[pile - take]);
            }
            for (mover, piles) in &batch.jumps {
                seen |= L::see(*mover, labels[piles[lane] as usize]);
            }
            labels[pile] = labelling.label(seen, batch, lane, labels, meter)?;
        }
    }
    Some(())
}
