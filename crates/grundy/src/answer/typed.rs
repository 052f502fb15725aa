//! What an answer says, as data: a type, a move, a value and a theorem.

use std::fmt;

use grundy_core::{Budget, Error, Outcome, Player, Result};
use grundy_values::{Arena, Value};
use grundy_walk::Verdict;
use num_traits::ToPrimitive;

use crate::position::PositionMove;

/// The type of a position: how it goes for each player, moving first. Unlike an
/// [`Outcome`], it has room for draws. It prints as `L`, `R`, `N` or `P`; with a
/// draw, as `D`, `NHat`, `NCheck`, `PHat` or `PCheck`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PositionType([Verdict; 2]);

impl PositionType {
    pub(crate) fn new(left_first: Verdict, right_first: Verdict) -> Self {
        Self([left_first, right_first])
    }

    /// The result for `player`, moving first.
    pub fn first(self, player: Player) -> Verdict {
        self.0[player as usize]
    }

    /// The same type, unless some start leads to a draw.
    pub fn outcome(self) -> Option<Outcome> {
        let [left, right] = self.0.map(|verdict| verdict == Verdict::Win);
        (!self.0.contains(&Verdict::Draw)).then(|| Outcome::from_wins(left, right))
    }

    /// For what shows only the four types, so that a draw is never shown as a loss.
    pub(crate) fn decisive(self) -> Result<Outcome> {
        self.outcome().ok_or_else(|| {
            Error::unsettled("a position can end in a draw, which cannot be shown here")
                .with_help("ask `solve`")
        })
    }
}

impl From<Outcome> for PositionType {
    fn from(outcome: Outcome) -> Self {
        Self(Player::BOTH.map(|player| Verdict::from_wins(outcome.first_wins(player))))
    }
}

impl fmt::Display for PositionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match (self.outcome(), self.0) {
            (Some(outcome), _) => outcome.letter(),
            (_, [Verdict::Win, _]) => "NHat",
            (_, [_, Verdict::Win]) => "NCheck",
            (_, [_, Verdict::Loss]) => "PHat",
            (_, [Verdict::Loss, _]) => "PCheck",
            _ => "D",
        })
    }
}

/// A move. It prints as its words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Such as "take 2 from the pile of 5".
    pub words: String,
    /// The position that it leaves, as text that a request reads back.
    pub to: String,
}

impl Move {
    pub(crate) fn of(made: &PositionMove, arena: &mut Arena, budget: &Budget) -> Result<Self> {
        budget.check()?;
        Ok(Self { words: made.words.clone(), to: made.to.text(arena, budget)? })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.words)
    }
}

/// The value of a game. It prints in the notation that `eval` reads, and two are
/// equal exactly when the games are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameValue {
    text: String,
    grundy: Option<u128>,
    fraction: Option<(i128, u128)>,
}

impl GameValue {
    /// `text` is the value's own.
    pub(crate) fn new(value: Value, text: String, arena: &Arena) -> Self {
        let fraction = arena.as_number(value).and_then(|number| {
            Some((number.numerator().to_i128()?, 1u128.checked_shl(number.exponent())?))
        });
        Self { text, grundy: arena.as_nimber(value).and_then(|size| size.to_u128()), fraction }
    }

    /// The n of a nimber ∗n, if it fits.
    pub fn grundy(&self) -> Option<u128> {
        self.grundy
    }

    /// A number's numerator and denominator in lowest terms, if they fit.
    pub fn fraction(&self) -> Option<(i128, u128)> {
        self.fraction
    }
}

impl fmt::Display for GameValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// What `prove` has proved for every size. A conjecture is never one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// In the claim language. There is none if the theorem has no formula.
    pub claims: Vec<String>,
    /// The theorem in words.
    pub statement: String,
    /// How to win, in words; or that the theorem names no move.
    pub strategy: String,
    /// The proof in words.
    pub proof: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nine_types_have_their_names() {
        let all = [Verdict::Win, Verdict::Draw, Verdict::Loss];
        let names = all.map(|left| all.map(|right| PositionType::new(left, right).to_string()));
        assert_eq!(names, [["N", "NHat", "L"], ["NCheck", "D", "PHat"], ["R", "PCheck", "P"]]);
    }
}
