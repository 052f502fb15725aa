//! What an answer says, as data: a move, a value and a theorem.

use std::fmt;

use grundy_core::{Budget, Result};
use grundy_values::{Arena, Value};
use num_traits::ToPrimitive;

use crate::position::PositionMove;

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
/// equal exactly when the games are; but a value that is written with labels, such as
/// `a{0||a|1}`, may have other spellings, which `==` in `eval` sees through.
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

    /// One that is neither a number nor a nimber.
    pub(crate) fn written(text: String) -> Self {
        Self { text, grundy: None, fraction: None }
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
