//! A chart of piles, from the types or values of every size at once.

use std::ops::RangeInclusive;

use grundy_core::{Budget, Meter, Outcome, Result};
use grundy_heaps::{Code, Heaps};
use grundy_rules::{CompiledGame, Sweep};
use grundy_values::Arena;

use crate::charting::{CellValues, Cells, Source};
use crate::{PositionType, Request};

pub(super) struct PilesChart<'a> {
    pub source: &'a Source,
    pub request: &'a Request,
    pub range: &'a RangeInclusive<u64>,
    pub budget: &'a Budget,
    pub meter: Meter,
}

impl PilesChart<'_> {
    /// One heap of a take-and-break game takes three bytes a cell.
    pub fn of_heaps(&mut self, code: Code, is_zero_legal: bool) -> Result<Cells> {
        let (mut cells, mut heaps) = (self.cells()?, Heaps::new(code));
        self.request.checkpoint.iter().try_for_each(|path| heaps.keep_checkpoint(path))?;
        heaps.extend(self.end(), self.budget)?;
        let mut values = self.charted(heaps.into_values());
        let first_legal = usize::from(cells.from == 0 && !is_zero_legal);
        self.add_up(&mut cells, |at| (at >= first_legal).then(|| values[at].into()))?;
        if self.request.values && cells.dimension == 1 {
            values.truncate(cells.side);
            cells.values = Some(CellValues::of_heaps(values));
        }
        Ok(cells)
    }

    /// `None` if the game cannot be swept, or its piles cannot be added by xor.
    pub fn by_sweep(&mut self, game: &CompiledGame, arena: &mut Arena) -> Result<Option<Cells>> {
        let (mut cells, budget) = (self.cells()?, self.budget);
        let (sweep, is_one_pile) = (Sweep { game, end: self.end(), budget }, cells.dimension == 1);
        if is_one_pile && !self.request.values {
            let Some(types) = sweep.types().map(|all| self.charted(all)) else { return Ok(None) };
            self.show_row(&mut cells, 0, &mut [0], |at| types[at])?;
        } else if self.source.is_impartial {
            let Some(values) = sweep.grundy_values() else { return Ok(None) };
            let mut values = self.charted(values);
            self.add_up(&mut cells, |at| Some(values[at]).filter(|&it| it != Sweep::NOT_LEGAL))?;
            if is_one_pile {
                values
                    .iter_mut()
                    .for_each(|it| *it = if *it == Sweep::NOT_LEGAL { 0 } else { *it });
                cells.values = Some(CellValues::of_grundy(values));
            }
        } else {
            let swept = is_one_pile.then(|| sweep.values(arena)).flatten();
            let Some((places, different)) = swept else { return Ok(None) };
            let places = self.charted(places);
            let outcomes = different.iter().map(|&value| arena.outcome_of_sum(&[value], budget));
            let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
            self.show_row(&mut cells, 0, &mut [0], |at| {
                outcomes.get(places[at] as usize).copied()
            })?;
            cells.values =
                Some(CellValues::of_places(places, &different, &cells.types, arena, budget)?);
        }
        Ok(Some(cells))
    }

    /// One pile's values are put in as they are.
    fn cells(&self) -> Result<Cells> {
        let piles = self.source.names.len();
        Cells::new(self.range, piles, [self.request.values && piles > 1, false], self.budget)
    }

    fn end(&self) -> usize {
        usize::try_from(self.range.end() + 1).unwrap_or(usize::MAX)
    }

    /// Without the sizes before the chart's first.
    fn charted<T>(&self, mut of_each_size: Vec<T>) -> Vec<T> {
        of_each_size.drain(..*self.range.start() as usize);
        of_each_size
    }

    /// `value` gives the Grundy value of each legal pile, by its place along an axis.
    fn add_up(&mut self, cells: &mut Cells, value: impl Fn(usize) -> Option<u32>) -> Result<()> {
        for start in (0..cells.types.len()).step_by(cells.side) {
            let mut numbers = cells.numbers(start);
            let mut others = numbers[..cells.dimension - 1].iter().map(|pile| pile - cells.from);
            let Some(sum) = others.try_fold(0, |sum, at| Some(sum ^ value(at as usize)?)) else {
                continue;
            };
            let outcome = |own: u32| Outcome::from_wins(own != sum, own != sum);
            self.show_row(cells, start, &mut numbers, |at| value(at).map(outcome))?;
            if let Some(values) = &mut cells.values {
                for at in 0..cells.side {
                    values.set_grundy(start + at, value(at).map_or(0, |own| own ^ sum));
                }
            }
        }
        Ok(())
    }

    /// Gives a type to those cells of the row from `start` that are legal and are asked for.
    fn show_row(
        &mut self,
        cells: &mut Cells,
        start: usize,
        numbers: &mut [u64],
        outcome: impl Fn(usize) -> Option<Outcome>,
    ) -> Result<()> {
        const STRETCH: usize = 1 << 12;
        let (only, from) = (self.request.charted_type(), cells.from);
        for (nth, types) in cells.types[start..][..cells.side].chunks_mut(STRETCH).enumerate() {
            self.meter.tick_by(types.len() as u64)?;
            for (at, found) in (nth * STRETCH..).zip(&mut *types) {
                *found = outcome(at).map(PositionType::from);
            }
            if only.is_none() && self.source.condition.is_none() {
                continue;
            }
            for (at, found) in (nth * STRETCH..).zip(types).filter(|(_, found)| found.is_some()) {
                numbers[numbers.len() - 1] = from + at as u64;
                let is_refused = self.source.condition.is_some() && !self.source.admits(numbers)?;
                if is_refused || only.is_some() && *found != only {
                    *found = None;
                }
            }
        }
        Ok(())
    }
}
