//! What is known of a position: its type, or its Grundy value.

use std::fmt;

use grundy_core::{Outcome, Player, Result};
use grundy_expr::{Claim, Env};
use num_bigint::BigInt;
use num_traits::Zero;

/// What is known of one position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Type(Outcome),
    /// A Grundy value.
    Value(BigInt),
}

impl Label {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Type(outcome) => *outcome,
            Self::Value(value) if value.is_zero() => Outcome::Previous,
            Self::Value(_) => Outcome::Next,
        }
    }

    /// The label of a sum, if those of its parts tell it.
    pub fn of_sum(mut parts: Vec<Self>) -> Option<Self> {
        if parts.len() == 1 {
            return parts.pop();
        }
        parts.iter().try_fold(BigInt::ZERO, |sum, part| Some(sum ^ part.value()?)).map(Self::Value)
    }

    /// Whether `claim` is true of the position in `env`, whose label this is.
    pub fn bears_out(&self, claim: &Claim, env: &Env) -> Result<bool> {
        Ok(match claim {
            Claim::Type(outcome, condition) => {
                condition.holds(env)? == (self.outcome() == *outcome)
            }
            Claim::Value(value) => self.value() == Some(&value.evaluate(env)?),
        })
    }

    pub fn value(&self) -> Option<&BigInt> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(outcome) => outcome.fmt(f),
            Self::Value(value) => value.fmt(f),
        }
    }
}

/// What is charted, or proved, of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Types,
    /// Grundy values.
    Values,
}

impl Target {
    /// A type is coded by a bit for each player who wins moving first. So 0
    /// means P, as it does for values.
    pub fn code(outcome: Outcome) -> i64 {
        Player::BOTH.into_iter().filter(|&player| outcome.first_wins(player)).map(Self::bit).sum()
    }

    pub fn bit(player: Player) -> i64 {
        1 << player as i64
    }

    pub fn label(self, code: i64) -> Label {
        let wins = |player| code & Self::bit(player) != 0;
        match self {
            Self::Types => Label::Type(Outcome::from_wins(wins(Player::Left), wins(Player::Right))),
            Self::Values => Label::Value(code.into()),
        }
    }
}
