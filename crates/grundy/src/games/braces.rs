//! `{a, b | c}`: a game given by its options, each of which is a sum.

use grundy_core::{Budget, Player, Result};
use grundy_values::Arena;

use crate::part::{Part, PartMove, PartMoves, Playable};
use crate::position::sum_text;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Braces {
    /// Left's and Right's.
    sides: [Vec<Vec<Part>>; 2],
    is_made_impartial: bool,
    may_be_endless: bool,
}

impl Braces {
    pub fn new(sides: [Vec<Vec<Part>>; 2], is_made_impartial: bool) -> Self {
        let may_be_endless = sides.iter().flatten().flatten().any(|part| part.may_be_endless());
        Self { sides, is_made_impartial, may_be_endless }
    }
}

impl Playable for Braces {
    fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        let mut side = |options: &[Vec<Part>]| -> Result<String> {
            let texts = options.iter().map(|option| sum_text(option, arena, budget));
            Ok(texts.collect::<Result<Vec<_>>>()?.join(","))
        };
        let text = format!("{{{}|{}}}", side(&self.sides[0])?, side(&self.sides[1])?);
        Ok(if self.is_made_impartial { format!("impartial({text})") } else { text })
    }

    fn moves(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let movers =
            Player::BOTH.into_iter().filter(|&one| self.is_made_impartial || one == player);
        PartMove::each_to(
            movers.flat_map(|mover| self.sides[mover as usize].clone()),
            arena,
            budget,
        )
    }

    fn is_impartial(&self) -> bool {
        self.is_made_impartial
    }

    fn is_written_out(&self) -> bool {
        true
    }

    fn may_be_endless(&self) -> bool {
        self.may_be_endless
    }
}
