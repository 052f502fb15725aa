//! The nine types of position, with their names, meanings and colours.

use std::fmt;
use std::str::FromStr;

use grundy_core::{Error, Outcome, Player, Result};
use grundy_draw::Color;
use grundy_walk::Verdict;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The type of a position: how it goes for each player, moving first. Unlike an
/// [`Outcome`], it has room for draws. It prints as `L`, `R`, `N` or `P`; with a
/// draw, as `D`, `NHat`, `NCheck`, `PHat` or `PCheck`. `parse` reads these back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PositionType(Kind);

/// One byte, with or without an `Option` around it, since a chart has millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    P,
    N,
    L,
    R,
    D,
    NHat,
    NCheck,
    PHat,
    PCheck,
}

impl PositionType {
    pub(crate) const P: Self = Self(Kind::P);
    pub(crate) const N: Self = Self(Kind::N);
    pub(crate) const D: Self = Self(Kind::D);

    /// In the order of a legend.
    pub(crate) const ALL: [Self; 9] = [
        Self::P,
        Self::N,
        Self(Kind::L),
        Self(Kind::R),
        Self::D,
        Self(Kind::NHat),
        Self(Kind::NCheck),
        Self(Kind::PHat),
        Self(Kind::PCheck),
    ];

    #[inline]
    pub(crate) fn new(left_first: Verdict, right_first: Verdict) -> Self {
        use Kind::*;
        Self(
            [[P, PCheck, R], [PHat, D, NCheck], [L, NHat, N]][left_first as usize]
                [right_first as usize],
        )
    }

    /// The result for `player`, moving first.
    pub fn first(self, player: Player) -> Verdict {
        use {Kind::*, Player::*};
        match (player, self.0) {
            (_, N) | (Left, L | NHat) | (Right, R | NCheck) => Verdict::Win,
            (_, P) | (Left, R | PCheck) | (Right, L | PHat) => Verdict::Loss,
            _ => Verdict::Draw,
        }
    }

    /// The same type, unless some start leads to a draw.
    pub fn outcome(self) -> Option<Outcome> {
        match self.0 {
            Kind::P => Some(Outcome::Previous),
            Kind::N => Some(Outcome::Next),
            Kind::L => Some(Outcome::Left),
            Kind::R => Some(Outcome::Right),
            _ => None,
        }
    }

    /// The result for `player`, who has just moved here.
    pub(crate) fn for_mover(self, player: Player) -> Verdict {
        self.first(player.opponent()).opposite()
    }

    pub(crate) fn has_draw(self) -> bool {
        self.outcome().is_none()
    }

    pub(crate) fn name(self) -> &'static str {
        ["P", "N", "L", "R", "D", "NHat", "NCheck", "PHat", "PCheck"][self.0 as usize]
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self.0 {
            Kind::P => "the previous player wins",
            Kind::N => "the next player wins",
            Kind::L => "Left wins, whoever starts",
            Kind::R => "Right wins, whoever starts",
            Kind::D => "it is a draw, whoever starts",
            Kind::NHat => "Left wins moving first, and it is a draw if Right starts",
            Kind::NCheck => "Right wins moving first, and it is a draw if Left starts",
            Kind::PHat => "Left wins moving second, and it is a draw if Left starts",
            Kind::PCheck => "Right wins moving second, and it is a draw if Right starts",
        }
    }

    /// The ground and the name's colour. Half a win has a tint of the winner's colour.
    pub(crate) fn colors(self) -> (Color, Color) {
        match (self.outcome(), self.0) {
            (Some(outcome), _) => Color::of_outcome(outcome),
            (_, Kind::NHat) => (Color(0xc4, 0xe8, 0xdc), Color::INK),
            (_, Kind::PHat) => (Color(0x86, 0xc5, 0xb4), Color::INK),
            (_, Kind::NCheck) => (Color(0xf7, 0xbe, 0x98), Color::INK),
            (_, Kind::PCheck) => (Color(0xe3, 0x99, 0x7a), Color::INK),
            _ => (Color::GOLD, Color::INK),
        }
    }
}

impl From<Outcome> for PositionType {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        let [left, right] = Player::BOTH.map(|one| Verdict::from_wins(outcome.first_wins(one)));
        Self::new(left, right)
    }
}

impl fmt::Display for PositionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for PositionType {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::bad_input(
                "the types are P, N, L and R, and with a draw D, NHat, NCheck, PHat and PCheck",
            )
        })
    }
}

impl Serialize for PositionType {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for PositionType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let read = String::deserialize(deserializer)?.parse();
        read.map_err(|error: Error| serde::de::Error::custom(error.message()))
    }
}

#[test]
fn the_nine_types_have_their_names_and_their_verdicts() {
    let all = [Verdict::Win, Verdict::Draw, Verdict::Loss];
    let names = all.map(|left| all.map(|right| PositionType::new(left, right).to_string()));
    assert_eq!(names, [["N", "NHat", "L"], ["NCheck", "D", "PHat"], ["R", "PCheck", "P"]]);
    for one in PositionType::ALL {
        assert_eq!(PositionType::new(one.first(Player::Left), one.first(Player::Right)), one);
        assert_eq!(one.name().parse(), Ok(one));
    }
}

/// The types of half a draw: their names, and how books print them, in Unicode and in LaTeX.
pub(crate) const HALF_DRAWS: [[&str; 3]; 4] = [
    ["NHat", "N̂", r"\^{N}"],
    ["NCheck", "Ň", r"\v{N}"],
    ["PHat", "P̂", r"\^{P}"],
    ["PCheck", "P̌", r"\v{P}"],
];

/// `text`, with those types as books print them.
pub(crate) fn with_accents(text: &str) -> String {
    HALF_DRAWS
        .iter()
        .fold(text.to_owned(), |text, [name, accented, _]| text.replace(name, accented))
}
