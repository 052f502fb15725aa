//! What an expression can stand for, and how that is written.

use grundy_core::{Budget, Error, Outcome, Result};
use grundy_draw::Scene;
use grundy_loopy::Loopy;
use grundy_values::{Arena, Corner, Genus, MisereForm, Notation, Thermograph, Uptimal, Value};
use num_traits::{One, Signed, Zero};

use crate::{picture, with_algebra};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Value(Value),
    /// Never one that equals a short game.
    Loopy(Loopy),
    Misere(MisereForm),
    /// From `genus`. It is the only item that is not read back.
    Genus(Genus),
    /// From a comparison or a test.
    Truth(bool),
    /// From `type`: its name, such as `N` or `PHat`.
    Type(&'static str),
    /// Distinct values, in the order they are written.
    List(Vec<Value>),
    /// A list in which not all are short games of normal play.
    MixedList(Vec<Item>),
    /// From `thermograph`: the game and its thermograph.
    Thermograph(Value, Box<Thermograph>),
    /// From `latex`: a value that is to be shown in LaTeX.
    Latex(Box<Item>),
    /// From `uptimal`: a value that is to be shown as a sum of powers of up.
    Uptimal(Value, Box<Uptimal>),
}

impl Item {
    /// The type of a game that cannot be drawn.
    pub(crate) fn of_outcome(outcome: Outcome) -> Self {
        Self::Type(match outcome {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        })
    }

    /// The one game that this is.
    pub fn value(&self) -> Result<Value> {
        let found = match self {
            Self::Value(value) | Self::Uptimal(value, _) => return Ok(*value),
            Self::Latex(game) => return game.value(),
            Self::Truth(_) => "true or false",
            Self::Type(_) => "a type",
            Self::Genus(_) => "a genus",
            Self::Loopy(_) => {
                return Err(Error::bad_input(
                    "a game whose play must end is needed here, but this is loopy",
                ));
            }
            Self::Misere(_) => {
                return Err(Error::bad_input(
                    "a game of normal play is needed here, but this is a misère form",
                )
                .with_help("in `eval`, `type(G)` tells who wins it"));
            }
            Self::List(_) | Self::MixedList(_) => "a list",
            Self::Thermograph(..) => "a thermograph",
        };
        Err(Error::bad_input(format!("a game is needed here, but this is {found}")))
    }

    /// The same, where it may have cycles.
    pub(crate) fn loopy(&self) -> Result<Loopy> {
        if let Self::Loopy(value) = self { Ok(*value) } else { self.value().map(Loopy::from) }
    }

    /// The same, where it may be a misère form too.
    pub(crate) fn game(self) -> Result<Self> {
        match self {
            Self::Misere(_) | Self::Loopy(_) => Ok(self),
            _ => self.value().map(Self::Value),
        }
    }

    /// Those of a list, or else itself.
    pub(crate) fn members(self) -> Vec<Self> {
        match self {
            Self::List(values) => values.into_iter().map(Self::Value).collect(),
            Self::MixedList(members) => members,
            item => vec![item],
        }
    }

    /// One line that the calculator reads back.
    pub fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        Ok(match self {
            Self::Value(value) => arena.text(*value, budget)?,
            Self::Latex(game) => game.text(arena, budget)?,
            Self::Loopy(value) => with_algebra(arena, budget, |algebra| algebra.text(*value))?,
            Self::Misere(form) => arena.misere.text(*form, budget)?,
            Self::Genus(genus) => genus.to_string(),
            Self::MixedList(members) => {
                let texts = members.iter().map(|member| member.text(arena, budget).map(enclose));
                format!("[{}]", texts.collect::<Result<Vec<_>>>()?.join(", "))
            }
            Self::Truth(truth) => truth.to_string(),
            Self::Type(name) => (*name).to_owned(),
            Self::List(values) => format!("[{}]", texts(values, arena, budget)?.join(", ")),
            Self::Thermograph(value, _) => format!("thermograph({})", arena.text(*value, budget)?),
            Self::Uptimal(_, uptimal) => expansion(uptimal),
        })
    }

    /// The thermograph of the one game that this is.
    pub fn scene(&self, arena: &mut Arena, budget: &Budget) -> Result<Scene> {
        let (value, thermograph) = match self {
            Self::Thermograph(value, thermograph) => (*value, (**thermograph).clone()),
            _ => (self.value()?, arena.thermograph(self.value()?, budget)?),
        };
        Ok(picture::draw(&arena.text(value, budget)?, &thermograph))
    }

    /// In LaTeX, for math mode.
    pub fn latex(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        let mut write = |value: &Value| arena.write(*value, Notation::Latex, budget);
        Ok(match self {
            Self::Value(value) | Self::Thermograph(value, _) | Self::Uptimal(value, _) => {
                write(value)?
            }
            Self::Latex(game) => game.latex(arena, budget)?,
            Self::Misere(_) => {
                let text = self.text(arena, budget)?.replace('*', r"{\ast}");
                text.replace(" where ", r" \quad\mbox{where}\quad ")
            }
            Self::Genus(genus) => match genus.to_string().split_once('^') {
                Some((normal, misere)) => format!("{normal}^{{{misere}}}"),
                None => genus.to_string(),
            },
            Self::MixedList(members) => {
                let texts = members.iter().map(|member| member.latex(arena, budget));
                format!("[{}]", texts.collect::<Result<Vec<_>>>()?.join(", "))
            }
            Self::Truth(truth) => format!(r"\mbox{{{truth}}}"),
            Self::Type(name) => match name.split_at(1) {
                (letter, "") => format!(r"\mathcal{{{letter}}}"),
                (letter, accent) => format!(r"\{}{{\mathcal{{{letter}}}}}", accent.to_lowercase()),
            },
            Self::Loopy(value) => {
                with_algebra(arena, budget, |algebra| algebra.write(*value, Notation::Latex))?
            }
            Self::List(values) => {
                format!("[{}]", values.iter().map(write).collect::<Result<Vec<_>>>()?.join(", "))
            }
        })
    }
}

/// Each value as it is written beside others.
pub(crate) fn texts(values: &[Value], arena: &mut Arena, budget: &Budget) -> Result<Vec<String>> {
    values.iter().map(|&value| arena.text(value, budget).map(enclose)).collect()
}

pub(crate) fn enclose(text: String) -> String {
    if text.contains(' ') { format!("({text})") } else { text }
}

fn expansion(Uptimal { number, ups, nimber }: &Uptimal) -> String {
    let mut terms = Vec::new();
    if !number.is_zero() {
        terms.push(number.to_string());
    }
    for (power, count) in (1..).zip(ups).filter(|(_, count)| !count.is_zero()) {
        let arrow = if count.is_positive() { '^' } else { 'v' };
        let unit = if power == 1 { arrow.to_string() } else { format!("{arrow}<{power}>") };
        let count = count.magnitude();
        terms.push(if count.is_one() { unit } else { format!("times({count}, {unit})") });
    }
    if !nimber.is_zero() {
        terms.push(if nimber.is_one() { "*".to_owned() } else { format!("*{nimber}") });
    }
    if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
}

/// A thermograph in words: where its walls start and bend.
pub(crate) fn describe(thermograph: &Thermograph) -> String {
    let base = thermograph.base();
    let walls = [&thermograph.left, &thermograph.right].map(|wall| {
        let corner = |corner: &Corner| format!("{} at t = {}", corner.value, corner.temperature);
        wall.corners_from(&base).iter().map(corner).collect::<Vec<_>>().join(", ")
    });
    let (mean, temperature, [left, right]) = (&thermograph.mean, &thermograph.temperature, walls);
    format!("mean {mean}, temperature {temperature}\nleft wall:  {left}\nright wall: {right}")
}
