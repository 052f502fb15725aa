//! Filling a chart's cells.

use std::ops::RangeInclusive;

use grundy_core::{Budget, Error, Player, Result};

use super::cells::ENDLESS;
use super::{Cells, Source};
use crate::analysis::Analyst;
use crate::{PositionType, Request};

/// The cell that is being filled.
pub(crate) struct Cell<'a> {
    pub source: &'a Source,
    pub only: Option<PositionType>,
    pub cells: &'a mut Cells,
    pub index: usize,
}

impl Source {
    pub fn fill(
        &self,
        request: &Request,
        range: &RangeInclusive<u64>,
        analyst: &mut Analyst,
    ) -> Result<Cells> {
        let mut cells = self.fill_by_numbers(request, range, analyst)?;
        if let Some(test) = &self.value_test {
            test.apply(&mut cells, &self.names, analyst)?;
        }
        Ok(cells)
    }

    fn fill_by_numbers(
        &self,
        request: &Request,
        range: &RangeInclusive<u64>,
        analyst: &mut Analyst,
    ) -> Result<Cells> {
        if let Some(cells) = self.game.fill(self, request, range, analyst)? {
            return Ok(cells);
        }
        if request.checkpoint.is_some() {
            return Err(Error::bad_input("`chart` keeps a checkpoint only for one heap of a take-and-break game, and not for --length")
                .with_help("leave out --checkpoint"));
        }
        self.fill_each(request, range, analyst.budget, |cell| {
            // A cell of a board may take long, and yet too few steps to look at the clock.
            analyst.budget.check()?;
            cell.report(analyst.budget);
            cell.analyse(analyst)
        })
    }

    /// Gives `fill` each cell in turn.
    pub fn fill_each(
        &self,
        request: &Request,
        range: &RangeInclusive<u64>,
        budget: &Budget,
        mut fill: impl FnMut(&mut Cell) -> Result<()>,
    ) -> Result<Cells> {
        let mut cells =
            Cells::new(range, self.names.len(), [request.values, request.length], budget)?;
        let mut meter = budget.meter();
        for index in 0..cells.types.len() {
            meter.tick()?;
            let mut cell =
                Cell { source: self, only: request.charted_type(), cells: &mut cells, index };
            if index % 256 == 0 {
                cell.report(budget);
            }
            fill(&mut cell)?;
        }
        Ok(cells)
    }
}

impl Cell<'_> {
    /// Gives whether the cell is shown.
    #[inline]
    pub fn set_type(&mut self, found: impl Into<PositionType>) -> bool {
        let found = found.into();
        let is_shown = self.only.is_none_or(|only| only == found);
        self.cells.types[self.index] = is_shown.then_some(found);
        is_shown
    }

    fn report(&self, budget: &Budget) {
        budget.report(|| format!("charted {} of {} positions", self.index, self.cells.types.len()));
    }

    /// As `solve` does, for any game.
    fn analyse(&mut self, analyst: &mut Analyst) -> Result<()> {
        let numbers = self.cells.numbers(self.index);
        let Some(position) = self.source.position(&numbers, analyst.tables)? else { return Ok(()) };
        if !self.source.admits(&numbers)? || !self.set_type(analyst.position_type(&position)?) {
            return Ok(());
        }
        if let Some(values) = &mut self.cells.values {
            let (value, is_impartial) =
                (analyst.loopy_value(&position.parts)?, self.source.is_impartial);
            match value.as_short() {
                Some(short) => {
                    values.set(self.index, short, is_impartial, analyst.arena, analyst.budget)?
                }
                None => values.set_name(self.index, analyst.algebra(|it| it.text(value))?, None),
            }
        }
        if let Some(lengths) = &mut self.cells.lengths {
            lengths[self.index] = analyst.length(&position, Player::Left)?.unwrap_or(ENDLESS);
        }
        Ok(())
    }
}
