//! Sums of any games, walked whole.

use std::sync::Arc;

use grundy_core::{Budget, Player, Result};
use grundy_values::Arena;
use grundy_walk::{SumSearch, Summands, Verdict};

use super::{Analyst, Finding, MOST_OPTIONS, PlainSearch, check_depth};
use crate::part::Part;
use crate::position::{Position, sum_text};

struct AnyGames<'a> {
    arena: &'a mut Arena,
    budget: &'a Budget,
}

impl Summands for AnyGames<'_> {
    type Part = Part;

    fn options(&mut self, part: &Part, player: Player) -> Result<Vec<Vec<Part>>> {
        part.all_options(player, MOST_OPTIONS, self.arena, self.budget)
    }

    fn ending(&mut self, parts: &[Part], mover: Player, misere: bool) -> Result<Verdict> {
        Position { parts: parts.to_vec(), misere }.verdict_when_stuck(mover)
    }

    fn check_length(&self, moves: usize) -> Result<()> {
        check_depth(moves)
    }

    fn text(&mut self, parts: &[Part]) -> Result<String> {
        sum_text(parts, self.arena, self.budget)
    }
}

impl Analyst<'_> {
    pub fn judge_by_walk(&mut self, position: &Position, mover: Player) -> Result<Finding> {
        let verdict = self.walk(position, mover, SumSearch::verdict)?;
        Ok(Finding { verdict, basis: Arc::new(PlainSearch) })
    }

    pub(super) fn length_by_walk(&mut self, position: &Position, mover: Player) -> Result<u32> {
        self.walk(position, mover, SumSearch::length)
    }

    fn walk<'a, T>(
        &'a mut self,
        position: &Position,
        mover: Player,
        label: impl FnOnce(
            &mut SumSearch<Part>,
            &mut AnyGames<'a>,
            &[Part],
            Option<Player>,
            bool,
            &Budget,
        ) -> Result<T>,
    ) -> Result<T> {
        let games = &mut AnyGames { arena: self.arena, budget: self.budget };
        let mover = (!position.is_impartial()).then_some(mover);
        label(self.tables.of(), games, &position.parts, mover, position.misere, self.budget)
    }
}
