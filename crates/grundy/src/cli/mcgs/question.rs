//! The commands of a test file: what each asks, and whether the answer is the one expected.

use std::collections::BTreeSet;

use grundy_core::{Budget, Error, Player, Result};
use grundy_values::{Corner, Wall};

use super::file::Known;
use super::games::Term;
use super::moves;
use super::tokens::{Token, fractions};
use crate::{Engine, Verdict};

/// A question, with the answer that the file expects, if it gives one.
pub enum Question {
    /// Whether this player wins moving first.
    Wins(Player, Option<bool>),
    Grundy(Option<u32>),
    /// With no player, the game must be impartial.
    WinningMoves(Option<Player>, Option<BTreeSet<String>>),
    /// The left wall and the right.
    Thermograph(Option<[Vec<Corner>; 2]>),
}

/// An answer in words.
pub struct Found {
    pub result: String,
    /// `None` if nothing is expected.
    pub agrees: Option<bool>,
}

impl Question {
    pub fn read(command: Token) -> Result<Known<Self>> {
        let lowered = command.text.to_lowercase();
        let words: Vec<&str> = lowered.split_whitespace().collect();
        let player = |letter| if letter == "b" { Player::Left } else { Player::Right };
        Ok(Ok(match words[..] {
            [letter @ ("b" | "w")] => Self::Wins(player(letter), None),
            [letter @ ("b" | "w"), result @ ("win" | "loss")] => {
                Self::Wins(player(letter), Some(result == "win"))
            }
            ["b" | "w", ..] => {
                return Err(command.fault("unknown result", "write `win`, `loss` or nothing"));
            }
            ["n"] => Self::Grundy(None),
            ["n", ..] => Self::Grundy(Some(words[1..].join(" ").parse().map_err(|_| {
                command.fault("a Grundy value is a natural number", "write it as in `{N 3}`")
            })?)),
            ["winning", "moves", letter @ ("b" | "w" | "n"), ref rest @ ..] => {
                let moves = command.text.split_whitespace().skip(3).map(str::to_owned);
                let expected = match rest {
                    [] => None,
                    ["none"] => Some(BTreeSet::new()),
                    _ => Some(moves.collect()),
                };
                Self::WinningMoves((letter != "n").then(|| player(letter)), expected)
            }
            ["winning", "moves", ..] => {
                let help = "write B, W or N, as in `{winning moves B a1-a2}`";
                return Err(command.fault("`winning moves` names no player", help));
            }
            ["thermograph"] => Self::Thermograph(None),
            ["thermograph", ..] => {
                Self::Thermograph(Some(walls(&words[1..].join(" ")).ok_or_else(|| {
                    let help = "write each wall's points, as in \
                                `{thermograph L: (1, -1) (0, 0) R: (-1, -1) (0, 0)}`";
                    command.fault("this is no thermograph", help)
                })?))
            }
            _ => return Ok(Err(format!("the command `{}`", words[0].escape_debug()))),
        }))
    }

    pub fn title(&self) -> String {
        match self {
            Self::Wins(player, _) => format!("{player} first"),
            Self::Grundy(_) => "Grundy value".to_owned(),
            Self::WinningMoves(Some(player), _) => format!("{player}'s winning moves"),
            Self::WinningMoves(None, _) => "winning moves".to_owned(),
            Self::Thermograph(_) => "thermograph".to_owned(),
        }
    }

    pub fn expected(&self) -> Option<String> {
        match self {
            Self::Wins(_, wins) => wins.map(result_text),
            Self::Grundy(size) => size.map(|size| size.to_string()),
            Self::WinningMoves(_, moves) => moves.as_ref().map(moves_text),
            Self::Thermograph(walls) => walls.as_ref().map(|[left, right]| walls_text(left, right)),
        }
    }

    /// `text` is `sum` in the position language.
    pub fn answer(
        &self,
        sum: &[Term],
        text: &str,
        engine: &mut Engine,
        budget: &Budget,
    ) -> Result<Found> {
        let (position, _) = engine.read(text, false, budget)?;
        let as_written = |result: String| Found {
            agrees: self.expected().map(|expected| expected == result),
            result,
        };
        Ok(match self {
            Self::Wins(player, _) => {
                let verdict = engine.analyst(budget).verdict(&position, *player)?;
                as_written(result_text(verdict == Verdict::Win))
            }
            Self::Grundy(_) => {
                let value = engine.analyst(budget).value(&position.parts)?;
                as_written(match engine.arena.as_nimber(value) {
                    Some(size) => size.to_string(),
                    None => format!("the value {}", engine.arena.text(value, budget)?),
                })
            }
            Self::WinningMoves(None, _) if !position.is_impartial() => {
                return Err(Error::bad_input("the game is not impartial: ask for B's or W's"));
            }
            Self::WinningMoves(player, expected) => {
                let found = moves::winning(sum, player.unwrap_or(Player::Left), engine, budget)?;
                let folded = |moves: &BTreeSet<String>| -> BTreeSet<_> {
                    moves.iter().map(|name| name.to_lowercase()).collect()
                };
                let agrees = expected.as_ref().map(|expected| folded(expected) == folded(&found));
                Found { result: moves_text(&found), agrees }
            }
            Self::Thermograph(expected) => {
                let value = engine.analyst(budget).value(&position.parts)?;
                let found = engine.arena.thermograph(value, budget)?;
                let agrees = (expected.as_ref())
                    .map(|[left, right]| draws(left, &found.left) && draws(right, &found.right));
                Found { result: walls_text(found.left.corners(), found.right.corners()), agrees }
            }
        })
    }
}

fn result_text(wins: bool) -> String {
    if wins { "win" } else { "loss" }.to_owned()
}

fn moves_text(moves: &BTreeSet<String>) -> String {
    let names: Vec<_> = moves.iter().map(String::as_str).collect();
    if names.is_empty() { "None".to_owned() } else { names.join(" ") }
}

/// Reads `l: (1, -1) (0, 0) r: …`. A point is a value and a temperature.
fn walls(text: &str) -> Option<[Vec<Corner>; 2]> {
    let corner = |point: &str| {
        let [value, temperature] = fractions(point.trim_start().strip_prefix('(')?)?;
        Some(Corner { temperature, value })
    };
    let wall = |points: &str| -> Option<Vec<_>> {
        points.trim_end().strip_suffix(')')?.split(')').map(corner).collect()
    };
    let (left, right) = text.strip_prefix("l:")?.split_once("r:")?;
    Some([wall(left)?, wall(right)?])
}

fn walls_text(left: &[Corner], right: &[Corner]) -> String {
    let point = |corner: &Corner| format!(" ({}, {})", corner.value, corner.temperature);
    let [left, right] = [left, right].map(|wall| wall.iter().map(point).collect::<String>());
    format!("L:{left} R:{right}")
}

/// Whether the line through `points` is `wall`. They may include some where it does not bend.
fn draws(points: &[Corner], wall: &Wall) -> bool {
    points.first() == wall.corners().first()
        && points.is_sorted_by(|low, high| low.temperature <= high.temperature)
        && points.iter().all(|point| wall.at(&point.temperature) == point.value)
        && wall.corners().iter().all(|corner| points.contains(corner))
}
