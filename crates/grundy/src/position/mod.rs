//! A position of any game: a sum of parts, as it was written and not simplified.

mod cycles;
mod graph;
mod moves;
mod picture;
mod read;
mod text;
mod words;

use grundy_core::{Player, Result};
use grundy_walk::Verdict;
use num_bigint::BigInt;
use smallvec::SmallVec;

pub(crate) use graph::{Listed, Unfolded, Unfolding, View};
pub(crate) use moves::PositionMove;
pub(crate) use picture::Figure;
pub(crate) use read::{Games, Reader, no_misere_values};
pub(crate) use text::sum_text;

use crate::part::{Endings, Numbered, Part};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub parts: Vec<Part>,
    pub misere: bool,
}

impl Position {
    pub fn with_parts(&self, parts: Vec<Part>) -> Self {
        Self { parts, misere: self.misere }
    }

    /// With `parts` in place of the one at `index`.
    pub fn replacing(&self, index: usize, parts: &[Part]) -> Self {
        self.with_parts([&self.parts[..index], parts, &self.parts[index + 1..]].concat())
    }

    /// Its part, if it has just one.
    pub fn lone(&self) -> Option<&Part> {
        if let [part] = &self.parts[..] { Some(part) } else { None }
    }

    /// Whether the rules give both players the same moves, now and later.
    pub fn is_impartial(&self) -> bool {
        self.parts.iter().all(|part| part.is_impartial())
    }

    /// Whether the last move always wins, so that its parts' values settle it.
    pub fn has_values(&self) -> bool {
        !self.misere && self.endings().is_none() && !self.may_be_endless()
    }

    pub fn may_draw(&self) -> bool {
        self.may_be_endless() || self.endings().is_some_and(|own| own.may_draw())
    }

    pub fn may_be_endless(&self) -> bool {
        self.parts.iter().any(|part| part.may_be_endless())
    }

    pub fn endings(&self) -> Option<&dyn Endings> {
        self.parts.iter().find_map(|part| part.endings())
    }

    pub fn is_played_by_cell(&self) -> bool {
        self.lone().is_some_and(|part| part.is_played_by_cell())
    }

    /// The result for `mover`, if a rule of the game's own has ended it.
    pub fn ending(&self, mover: Player) -> Result<Option<Verdict>> {
        let normal = self.endings().map_or(Ok(None), |own| own.ending(mover))?;
        Ok(normal.map(|verdict| if self.misere { verdict.opposite() } else { verdict }))
    }

    /// The same in words, such as "Left has won".
    pub fn ending_words(&self, mover: Player) -> Result<Option<String>> {
        Ok(self.ending(mover)?.map(|verdict| match (verdict, self.is_impartial()) {
            (Verdict::Draw, _) => "the game is drawn".to_owned(),
            (Verdict::Win, true) => "the player to move has won".to_owned(),
            (Verdict::Loss, true) => "the player to move has lost".to_owned(),
            (Verdict::Win, false) => format!("{mover} has won"),
            (Verdict::Loss, false) => format!("{} has won", mover.opponent()),
        }))
    }

    /// What a player must know to start.
    pub fn goal(&self) -> String {
        let goal = match (self.endings(), self.misere) {
            (Some(endings), misere) => endings.goal(misere),
            (None, false) => "Whoever cannot move loses.".to_owned(),
            (None, true) => "Whoever cannot move wins.".to_owned(),
        };
        let endless = " Endless play is a draw.";
        if self.may_be_endless() && !goal.contains(endless) { goal + endless } else { goal }
    }

    /// The result for `mover`, who cannot move.
    pub fn verdict_when_stuck(&self, mover: Player) -> Result<Verdict> {
        Ok(self.ending(mover)?.unwrap_or(Verdict::from_wins(self.misere)))
    }

    /// Who has then won, unless it is a draw.
    pub fn winner_when_stuck(&self, mover: Player) -> Result<Option<Player>> {
        Ok(match self.verdict_when_stuck(mover)? {
            Verdict::Win => Some(mover),
            Verdict::Draw => None,
            Verdict::Loss => Some(mover.opponent()),
        })
    }

    /// The first answer that a part gives, asking one of each kind of game. Beside an endless
    /// part, what is known of ordinary games does not hold, and they are not asked.
    pub fn ask_each_kind<T>(
        &self,
        mut ask: impl FnMut(&Part) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut asked = SmallVec::<[_; 4]>::new();
        let is_endless = self.may_be_endless();
        for part in self.parts.iter().filter(|part| part.may_be_endless() == is_endless) {
            if !asked.contains(&part.kind()) {
                asked.push(part.kind());
                if let Some(answer) = ask(part)? {
                    return Ok(Some(answer));
                }
            }
        }
        Ok(None)
    }

    /// The first part, if all are numbers of one game, with one sign.
    fn one_game(&self) -> Option<&dyn Numbered> {
        let first = self.parts.first()?.numbered()?;
        self.parts.iter().all(|part| first.is_of_game_with(part)).then_some(first)
    }

    /// The same, with each part's numbers.
    pub fn of_one_game(&self) -> Option<(&dyn Numbered, Vec<Vec<BigInt>>)> {
        let numbers =
            self.parts.iter().filter_map(|part| Some(part.numbered()?.numbers().to_vec()));
        Some((self.one_game()?, numbers.collect()))
    }

    pub fn is_piles(&self) -> bool {
        self.one_game().is_some_and(|first| first.numbers().len() == 1)
    }
}

fn is_pile(part: &Part) -> bool {
    part.numbered().is_some_and(|pile| pile.numbers().len() == 1)
}

/// The parts in runs that are written and drawn together: piles of one game.
fn groups(parts: &[Part]) -> impl Iterator<Item = &[Part]> {
    parts.chunk_by(|a, b| is_pile(a) && a.numbered().is_some_and(|a| a.is_of_game_with(b)))
}

/// The numbers of a group, in order.
fn numbers_of(group: &[Part]) -> Vec<&BigInt> {
    group.iter().filter_map(|part| part.numbered()).flat_map(Numbered::numbers).collect()
}
