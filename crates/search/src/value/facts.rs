//! What is known of a component: its value, or how it compares with a few others.

use grundy_core::{Budget, Player, Result};
use grundy_values::{Arena, Value};

/// A component *reaches* a value for a player if it is at least as good for them.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// For each player, a value that it falls short of, and one that it reaches.
    marks: [Value; 4],
    /// A bit for each mark that is set.
    are_set: u8,
    /// How many comparisons have needed a search.
    pub searches: u8,
}

#[inline]
fn place(player: Player, is_reached: bool) -> usize {
    2 * player as usize + usize::from(is_reached)
}

impl Facts {
    /// The last value that the component was found to reach, or to fall short of.
    #[inline]
    pub fn mark(&self, player: Player, is_reached: bool) -> Option<Value> {
        let place = place(player, is_reached);
        (self.are_set >> place & 1 == 1).then_some(self.marks[place])
    }

    /// What it reaches for both players is its value.
    #[inline]
    pub fn value(&self) -> Option<Value> {
        self.mark(Player::Left, true).filter(|&low| self.mark(Player::Right, true) == Some(low))
    }

    #[inline]
    pub fn note(&mut self, player: Player, is_reached: bool, mark: Value) {
        if self.value().is_none() {
            self.marks[place(player, is_reached)] = mark;
            self.are_set |= 1 << place(player, is_reached);
        }
    }

    #[inline]
    pub fn note_value(&mut self, value: Value) {
        self.are_set = 0;
        Player::BOTH.into_iter().for_each(|player| self.note(player, true, value));
    }

    /// Whether the component reaches `target`, if that follows by transitivity.
    #[inline]
    pub fn reach(
        &self,
        player: Player,
        target: Value,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        if let Some(least) = self.mark(player, true)
            && arena.is_as_good(player, least, target, budget)?
        {
            return Ok(Some(true));
        }
        if let Some(missed) = self.mark(player, false)
            && arena.is_as_good(player, target, missed, budget)?
        {
            return Ok(Some(false));
        }
        if let Some(most) = self.mark(player.opponent(), true)
            && !arena.is_as_good(player, most, target, budget)?
        {
            return Ok(Some(false));
        }
        Ok(None)
    }
}
