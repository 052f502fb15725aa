//! The moves from a position, as a person sees them.

use std::collections::HashSet;
use std::ops::Range;

use grundy_core::{Budget, Error, Player, Result};
use grundy_values::Arena;

use super::{Position, sum_text};
use crate::part::{Part, PartMove, PartMoves, Playable};

/// A move in a whole position.
#[derive(Clone)]
pub(crate) struct PositionMove {
    pub words: String,
    /// The index of the part that it is made in.
    pub part: usize,
    pub cells: Vec<usize>,
    pub to: Position,
}

impl PositionMove {
    /// Where `to` has the parts that the move has left of one in `from`.
    pub fn places_left(&self, from: &Position) -> Range<usize> {
        self.part..self.part + (self.to.parts.len() + 1).saturating_sub(from.parts.len())
    }
}

impl PartMove {
    /// A move that has no other words than where it goes.
    pub fn to(to: Vec<Part>, arena: &mut Arena, budget: &Budget) -> Result<Self> {
        let words = format!("move to {}", sum_text(&to, arena, budget)?);
        Ok(Self { words, cells: Vec::new(), to })
    }

    /// Such a move to each of `options`, once.
    pub fn each_to(
        options: impl Iterator<Item = Vec<Part>>,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<PartMoves> {
        let mut seen = HashSet::new();
        let distinct = options.filter(|option| seen.insert(option.clone()));
        let moves = distinct.map(|to| budget.check().and_then(|()| Self::to(to, arena, budget)));
        Ok(Box::new(moves.collect::<Result<Vec<_>>>()?.into_iter().map(Ok)))
    }

    /// The same `moves`, where one that leads back to `from` is called a pass.
    pub fn naming_passes(moves: PartMoves, from: Part) -> PartMoves {
        Box::new(moves.map(move |made| match made? {
            made if made.to == std::slice::from_ref(&from) => {
                Ok(Self { words: "pass".to_owned(), ..made })
            }
            made => Ok(made),
        }))
    }
}

impl dyn Playable {
    /// All of `player`'s options. It is a limit if there are more than `most`.
    pub fn all_options(
        &self,
        player: Player,
        most: usize,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Vec<Vec<Part>>> {
        let options = self.options(player, arena, budget)?.take(most + 1);
        let options = options.collect::<Result<Vec<_>>>()?;
        if options.len() > most {
            return Err(too_many_moves(&self.text(arena, budget)?, most));
        }
        Ok(options)
    }

    /// Whether neither player has a move in it.
    pub fn is_spent(&self, arena: &mut Arena, budget: &Budget) -> Result<bool> {
        for player in Player::BOTH {
            if self.options(player, arena, budget)?.next().is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn too_many_moves(position: &str, most: usize) -> Error {
    Error::unsettled(format!("{position} has more than {most} moves"))
}

impl Position {
    /// The move that is `made` in the part at `index`.
    pub fn making(
        &self,
        index: usize,
        made: PartMove,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<PositionMove> {
        let part = &self.parts[index];
        let is_piles = self.is_piles();
        let mut words = match self.parts.len() {
            1 => made.words,
            _ if is_piles => made.words,
            _ => format!("in {}, {}", part.text(arena, budget)?, made.words),
        };
        if self.parts.iter().filter(|other| *other == part).nth(1).is_some() {
            words += &format!(" ({} {})", if is_piles { "pile" } else { "part" }, index + 1);
        }
        Ok(PositionMove {
            words,
            part: index,
            cells: made.cells,
            to: self.replacing(index, &made.to),
        })
    }

    pub fn can_move(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<bool> {
        for part in &self.parts {
            if part.moves(player, arena, budget)?.next().transpose()?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether either player can move.
    pub fn has_moves(&self, arena: &mut Arena, budget: &Budget) -> Result<bool> {
        Ok(self.can_move(Player::Left, arena, budget)?
            || self.can_move(Player::Right, arena, budget)?)
    }

    /// The first `most` of `player`'s moves in each part, and whether that is all.
    pub fn some_moves(
        &self,
        player: Player,
        most: usize,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<(Vec<PositionMove>, bool)> {
        let (mut moves, mut is_all) = (Vec::new(), true);
        for (index, part) in self.parts.iter().enumerate() {
            let mut own = part.moves(player, arena, budget)?;
            for made in own.by_ref().take(most) {
                budget.check()?;
                moves.push(self.making(index, made?, arena, budget)?);
            }
            is_all &= own.next().transpose()?.is_none();
        }
        Ok((moves, is_all))
    }

    /// `player`'s moves, with only one of those that leave the same parts in
    /// another order. It is a limit if a part has more than `most`.
    pub fn distinct_moves(
        &self,
        player: Player,
        most: usize,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Vec<PositionMove>> {
        let (mut moves, is_all) = self.some_moves(player, most, arena, budget)?;
        if !is_all {
            return Err(too_many_moves(&self.text(arena, budget)?, most));
        }
        Self::drop_reorderings(&mut moves);
        Ok(moves)
    }

    pub fn drop_reorderings(moves: &mut Vec<PositionMove>) {
        let mut seen = HashSet::new();
        moves.retain(|made| seen.insert(made.to.unordered()));
    }

    /// The same for every order of the parts. A clash of hashes would only make
    /// two orders look different.
    pub fn unordered(&self) -> Vec<Part> {
        use std::hash::BuildHasher;
        let mut parts = self.parts.clone();
        parts.sort_by_cached_key(|part| rustc_hash::FxBuildHasher.hash_one(part));
        parts
    }
}
