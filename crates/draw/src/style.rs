//! Colours, strokes and fonts. Colour only ever repeats what a shape or a
//! letter already says.

use std::fmt;

use grundy_core::{Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    pub const INK: Self = Self(0x1c, 0x23, 0x30);
    pub const PAPER: Self = Self(0xff, 0xff, 0xff);
    /// For labels and lesser lines; dark enough to read on paper.
    pub const MUTED: Self = Self(0x5b, 0x64, 0x72);
    /// For the lines of a grid.
    pub const RULE: Self = Self(0xb9, 0xc0, 0xcb);
    pub const SHADE: Self = Self(0xee, 0xf1, 0xf5);
    pub const BLUE: Self = Self(0x1d, 0x4e, 0xa8);
    pub const PALE_BLUE: Self = Self(0xb4, 0xcd, 0xf3);
    pub const RED: Self = Self(0xb8, 0x32, 0x1e);
    pub const PALE_RED: Self = Self(0xfd, 0xe6, 0xdf);
    pub const GREEN: Self = Self(0x1b, 0x7a, 0x43);
    pub const GOLD: Self = Self(0xf6, 0xd5, 0x8a);

    pub fn of_player(player: Player) -> Self {
        match player {
            Player::Left => Self::BLUE,
            Player::Right => Self::RED,
        }
    }

    /// The ground and the letter's colour for a type. The four grounds differ
    /// in lightness too.
    pub fn of_outcome(outcome: Outcome) -> (Self, Self) {
        match outcome {
            Outcome::Previous => (Self::INK, Self::PAPER),
            Outcome::Next => (Self::PAPER, Self::INK),
            Outcome::Left => (Self::PALE_BLUE, Self::INK),
            Outcome::Right => (Self::PALE_RED, Self::INK),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub fill: Option<Color>,
    pub stroke: Option<Color>,
    pub width: f64,
    pub dashed: bool,
    /// The radius of a rectangle's corners.
    pub rounding: f64,
}

impl Style {
    pub const fn filled(color: Color) -> Self {
        Self { fill: Some(color), stroke: None, width: 0.0, dashed: false, rounding: 0.0 }
    }

    pub const fn line(color: Color, width: f64) -> Self {
        Self { fill: None, stroke: Some(color), width, dashed: false, rounding: 0.0 }
    }

    #[must_use]
    pub const fn outlined(self, color: Color, width: f64) -> Self {
        Self { stroke: Some(color), width, ..self }
    }

    #[must_use]
    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    #[must_use]
    pub const fn rounded(self, rounding: f64) -> Self {
        Self { rounding, ..self }
    }
}

/// Which part of a line of text stands at its point. Vertically, its middle does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f64,
    pub color: Color,
    pub anchor: Anchor,
    pub bold: bool,
}

impl Font {
    /// Centred, in ink.
    pub const fn new(size: f64) -> Self {
        Self { size, color: Color::INK, anchor: Anchor::Middle, bold: false }
    }

    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    #[must_use]
    pub const fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    #[must_use]
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// About where `text` starts, if it is anchored at `x`.
    pub(crate) fn start(&self, x: f64, text: &str) -> f64 {
        match self.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - self.width(text) / 2.0,
            Anchor::End => x - self.width(text),
        }
    }

    /// About how wide `text` is. It errs on the wide side, since the reader's
    /// font is not known.
    pub fn width(&self, text: &str) -> f64 {
        let ems = text.chars().map(|letter| match letter {
            'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '|' | '\'' | ' ' | '/' => 0.33,
            'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '"' | '!' => 0.41,
            'm' | 'w' | 'M' | 'W' | '%' => 0.96,
            'A'..='Z' => 0.7,
            '+' | '=' | '<' | '>' | '#' | '^' | '\u{80}'..'\u{2e80}' => 0.84,
            '\u{2e80}'.. => 1.0,
            _ => 0.635,
        });
        ems.sum::<f64>() * self.size * if self.bold { 1.1 } else { 1.0 }
    }
}
