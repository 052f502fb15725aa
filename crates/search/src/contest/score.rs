//! A result together with how soon it comes.

use grundy_walk::Verdict;

/// How play goes for the player to move. A greater score is better: the winner
/// hurries, and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

const AT_ONCE: i32 = 1 << 22;

impl Score {
    pub const DRAW: Self = Self(0);
    /// A win, however late.
    pub const WIN: Self = Self(1);
    /// The most moves that a score can tell.
    pub(crate) const LONGEST: u32 = 1 << 21;

    /// `verdict`, after so many moves of both players.
    #[inline]
    pub const fn after(moves: u32, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win => Self(AT_ONCE - moves as i32),
            Verdict::Draw => Self::DRAW,
            Verdict::Loss => Self(moves as i32 - AT_ONCE),
        }
    }

    /// The same for the other player.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self(-self.0)
    }

    /// Whether, as an aim, it asks how soon the end comes.
    #[inline]
    pub fn is_timed(self) -> bool {
        self != Self::WIN && self != Self::DRAW
    }

    /// The aim that a win within so many moves reaches, or that such a loss misses.
    pub(crate) fn parting(moves: u32, verdict: Verdict) -> Self {
        Self::after(moves + u32::from(verdict == Verdict::Loss), verdict)
    }

    /// A move reaches this aim unless the opponent then reaches the aim returned.
    #[inline]
    pub(crate) fn counter(self) -> Self {
        Self(match self.0 {
            aim @ (0 | 1) => 1 - aim,
            aim @ 2.. => -aim,
            aim => 2 - aim,
        })
    }
}
