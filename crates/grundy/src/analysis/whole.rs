//! Sums of any games, walked whole.

use std::sync::Arc;

use grundy_core::{Budget, Player, Result};
use grundy_values::Arena;
use grundy_walk::{EndlessSearch, SumSearch, Summands, Verdict};

use super::{Analyst, Finding, MOST_OPTIONS, PlainSearch, check_depth};
use crate::part::Part;
use crate::position::{Position, sum_text};

struct AnyGames<'a> {
    arena: &'a mut Arena,
    budget: &'a Budget,
    /// Endless play could otherwise heap up such parts, and never return to a position.
    drops_spent: bool,
}

impl Summands for AnyGames<'_> {
    type Part = Part;

    fn options(&mut self, part: &Part, player: Player) -> Result<Vec<Vec<Part>>> {
        part.all_options(player, MOST_OPTIONS, self.arena, self.budget)
    }

    fn ending(&mut self, parts: &[Part], mover: Player, misere: bool) -> Result<Verdict> {
        Position { parts: parts.to_vec(), misere }.verdict_when_stuck(mover)
    }

    fn is_spent(&mut self, part: &Part) -> Result<bool> {
        Ok(self.drops_spent && part.is_spent(self.arena, self.budget)?)
    }

    fn may_be_endless(&self, part: &Part) -> bool {
        part.may_be_endless()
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
        let verdict = match position.may_be_endless() {
            true => self.walk(position, mover, EndlessSearch::verdict)?,
            false => self.walk(position, mover, SumSearch::verdict)?,
        };
        Ok(Finding { verdict, basis: Arc::new(PlainSearch) })
    }

    pub(super) fn length_by_walk(&mut self, position: &Position, mover: Player) -> Result<u32> {
        self.walk(position, mover, SumSearch::length)
    }

    /// The win or loss of an endless game with its length, looking at most so far `ahead`.
    pub(super) fn time_backwards(
        &mut self,
        position: &Position,
        mover: Player,
        ahead: u32,
    ) -> Result<Option<(Verdict, u32)>> {
        self.walk(position, mover, |search, games, parts, mover, misere, budget| {
            EndlessSearch::timed(search, games, parts, mover, misere, ahead, budget)
        })
    }

    fn walk<'a, Search: Default + Send + 'static, T>(
        &'a mut self,
        position: &Position,
        mover: Player,
        label: impl FnOnce(
            &mut Search,
            &mut AnyGames<'a>,
            &[Part],
            Option<Player>,
            bool,
            &Budget,
        ) -> Result<T>,
    ) -> Result<T> {
        let drops_spent = position.may_be_endless() && position.endings().is_none();
        let games = &mut AnyGames { arena: self.arena, budget: self.budget, drops_spent };
        let mover = (!position.is_impartial()).then_some(mover);
        label(self.tables.of(), games, &position.parts, mover, position.misere, self.budget)
    }
}
