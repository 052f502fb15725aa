//! Sets of types. A type is how it goes for Left moving first, and for Right moving first.

use grundy_core::Player;
use grundy_walk::Verdict::{self, Draw, Loss, Win};

const TYPES: [(&str, Verdict, Verdict); 9] = [
    ("P", Loss, Loss),
    ("N", Win, Win),
    ("L", Win, Loss),
    ("R", Loss, Win),
    ("D", Draw, Draw),
    ("NHat", Win, Draw),
    ("NCheck", Draw, Win),
    ("PHat", Draw, Loss),
    ("PCheck", Loss, Draw),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Types([bool; 9]);

impl Types {
    pub const ALL: Self = Self([true; 9]);

    /// `test` is given Left's result moving first, and Right's.
    pub fn such_that(test: impl Fn(Verdict, Verdict) -> bool) -> Self {
        Self(TYPES.map(|(_, left, right)| test(left, right)))
    }

    pub fn won_by(winner: Player, moves_first: bool) -> Self {
        Self::such_that(|left, right| {
            let (own, other) = if winner == Player::Left { (left, right) } else { (right, left) };
            if moves_first { own == Win } else { other == Loss }
        })
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] && other.0[at]))
    }

    pub fn has(self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        TYPES.into_iter().zip(self.0).filter(|(_, is_in)| *is_in).map(|(it, _)| it.0)
    }
}
