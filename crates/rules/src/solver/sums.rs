//! One game's positions as the parts of a sum that is searched whole.

use grundy_core::{Meter, Player, Result};
use grundy_walk::{Summands, Verdict};

use crate::compiled::{Generator, Options, Point};

pub(super) struct RuleSummands<'a> {
    pub generator: &'a mut Generator,
    pub meter: Meter,
}

impl RuleSummands<'_> {
    fn list(&mut self, part: &Point) -> Result<Options> {
        let mut options = Options::default();
        self.generator.list(part, &mut options).map(|_| options)
    }
}

impl Summands for RuleSummands<'_> {
    type Part = Point;

    fn options(&mut self, part: &Point, player: Player) -> Result<Vec<Vec<Point>>> {
        let mut options = Vec::new();
        for run in self.list(part)?.runs().filter(|run| run.is_for(player)) {
            for offset in 0..run.count {
                let numbers = run.at(offset);
                let left = numbers.chunks(part.len());
                let left = left.map(|part| self.meter.tick().map(|()| Point::from_slice(part)));
                let mut left = left.collect::<Result<Vec<_>>>()?;
                left.shrink_to_fit();
                options.push(left);
            }
        }
        Ok(options)
    }

    fn ending(&mut self, _: &[Point], _: Player, misere: bool) -> Result<Verdict> {
        Ok(Verdict::from_wins(misere))
    }

    fn is_spent(&mut self, part: &Point) -> Result<bool> {
        Ok(self.list(part)?.run_count() == 0)
    }

    fn text(&mut self, parts: &[Point]) -> Result<String> {
        let rules = self.generator.game().rules();
        Ok(parts.iter().map(|part| rules.position_text(part)).collect::<Vec<_>>().join(" + "))
    }
}
