//! A value with cycles, played as a game.

use grundy_calc::with_algebra;
use grundy_core::{Budget, Player, Result};
use grundy_loopy::Loopy;
use grundy_values::Arena;

use super::ValuePart;
use crate::family::Twist;
use crate::part::{Part, PartMove, PartMoves, Playable};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct LoopyPart(Loopy);

impl LoopyPart {
    pub fn part(value: Loopy, arena: &Arena) -> Part {
        match value.as_short() {
            Some(short) => ValuePart::part(short, Twist::default(), arena),
            None => Part::new(Self(value)),
        }
    }

    fn followers(
        &self,
        player: Player,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Vec<Vec<Part>>> {
        let options =
            with_algebra(arena, budget, |algebra| algebra.playable_options(self.0, player))?;
        Ok(options.into_iter().map(|option| vec![Self::part(option, arena)]).collect())
    }
}

impl Playable for LoopyPart {
    fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        let text = with_algebra(arena, budget, |algebra| algebra.text(self.0))?;
        Ok(if text.contains(' ') { format!("({text})") } else { text })
    }

    fn moves(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let options = self.followers(player, arena, budget)?.into_iter();
        Ok(PartMove::naming_passes(
            PartMove::each_to(options, arena, budget)?,
            Part::new(Self(self.0)),
        ))
    }

    fn caveat(&self, arena: &mut Arena, budget: &Budget) -> Result<Option<String>> {
        let text = self.text(arena, budget)?;
        Ok(text.contains('&').then(|| {
            format!("The moves of {text} are those of a game that was made to have these sides.")
        }))
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn is_written_out(&self) -> bool {
        true
    }

    fn may_be_endless(&self) -> bool {
        true
    }

    fn options(
        &self,
        player: Player,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Vec<Part>>>>> {
        Ok(Box::new(self.followers(player, arena, budget)?.into_iter().map(Ok)))
    }
}
