//! For programs that play: a position's legal moves, and the move that grundy picks.

mod choice;
mod typed;

use std::io::Write;

use grundy_core::{Budget, Player, Result};
use grundy_draw::Scene;
use serde_json::{Value, json};

use crate::answer::{Content, write_line};
use crate::part::Part;
use crate::position::{Figure, Position, PositionMove};
use crate::{Answer, Engine, Format, Move, Request};
#[cfg(feature = "cli")]
pub(crate) use choice::Choice;
pub(crate) use choice::choose;

/// Of each part, for each player.
const MOST_MOVES: usize = 700;

pub(crate) struct MoveList {
    pub position: Position,
    pub text: String,
    pub figure: Figure,
    /// Whose turn the position's text or its picture shows it to be.
    pub to_move: Option<Player>,
    /// Left's and Right's.
    pub sides: [Moves; 2],
}

#[derive(Default)]
pub(crate) struct Moves {
    pub listed: Vec<Move>,
    /// One for each that is listed.
    pub made: Vec<PositionMove>,
    pub is_complete: bool,
}

pub(crate) fn list(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let (position, to_move) = engine.position(request, budget)?;
    let mut sides = [Moves::default(), Moves::default()];
    let is_wanted = |player| request.sitting.is_none() || request.first == Some(player);
    for player in Player::BOTH.into_iter().filter(|&player| is_wanted(player)) {
        let most = request.sitting.as_ref().map_or(MOST_MOVES, |sitting| sitting.most_moves);
        let (mut made, is_complete) =
            position.some_moves(player, most, &mut engine.arena, budget)?;
        if let Some(typed) = request.sitting.as_ref().and_then(|sitting| sitting.typed.as_ref()) {
            made = vec![typed::read(typed, &made, (&position, player), engine, budget)?];
        }
        let listed = made.iter().map(|made| Move::of(made, &mut engine.arena, budget));
        sides[player as usize] =
            Moves { listed: listed.collect::<Result<_>>()?, made, is_complete };
    }
    let text = position.text(&mut engine.arena, budget)?;
    let figure = position.figure(&mut engine.arena, budget)?;
    let to_move = to_move.or_else(|| position.lone()?.to_move());
    Ok(Answer::new(text.clone(), MoveList { position, text, figure, to_move, sides }))
}

/// For each part, its numbers if it is a few numbers.
fn numbers(parts: &[Part]) -> Value {
    let of = |part: &Part| match part.numbered() {
        Some(part) => part.numbers().iter().map(ToString::to_string).collect(),
        None => Value::Null,
    };
    parts.iter().map(of).collect()
}

fn move_json(from: &Position, made: &PositionMove, listed: &Move) -> Value {
    let left = (made.to.parts.len() + 1).saturating_sub(from.parts.len());
    json!({
        "move": listed.words,
        "to": listed.to,
        "part": made.part,
        "cells": made.cells,
        "leaves": numbers(made.to.parts.get(made.part..made.part + left).unwrap_or_default()),
    })
}

impl MoveList {
    fn json(&self) -> Result<Value> {
        let position = &self.position;
        let mut json = json!({
            "position": self.text,
            "misere": position.misere,
            "impartial": position.is_impartial(),
            "figure": self.figure,
            "numbers": numbers(&position.parts),
            "unordered": position.parts.iter().map(|part| part.is_unordered()).collect::<Value>(),
            "complete": self.sides.iter().all(|side| side.is_complete),
            "goal": position.goal(),
            "may_draw": position.may_draw(),
            "endless": position.may_be_endless(),
            "winner_if_stuck": {},
            "ending": {},
        });
        for (player, name) in Player::BOTH.into_iter().zip(["left", "right"]) {
            let Moves { listed, made, .. } = &self.sides[player as usize];
            json[name] =
                made.iter().zip(listed).map(|(made, one)| move_json(position, made, one)).collect();
            json["winner_if_stuck"][name] = json!(position.winner_when_stuck(player)?);
            json["ending"][name] = json!(position.ending_words(player)?);
        }
        if let Some(player) = self.to_move {
            json["to_move"] = json!(player);
        }
        Ok(json)
    }
}

impl Content for MoveList {
    fn formats(&self) -> Vec<Format> {
        [Format::Text, Format::Json].into_iter().chain(Format::PICTURES).collect()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        if format == Format::Json {
            return write_line(self.json()?, out);
        }
        writeln!(out, "{}", self.text)?;
        for (player, side) in Player::BOTH.into_iter().zip(&self.sides) {
            side.listed.iter().try_for_each(|one| writeln!(out, "  {player}: {one}"))?;
            if !side.is_complete {
                writeln!(out, "  {player}: …")?;
            }
            if let Some(ending) = self.position.ending_words(player)? {
                writeln!(out, "  {player}: no move, since {ending}")?;
            }
        }
        Ok(())
    }

    fn scene(&self) -> Result<Scene> {
        Ok(self.figure.scene(&self.text, true))
    }

    fn moves(&self, player: Player) -> &[Move] {
        &self.sides[player as usize].listed
    }

    fn is_impartial(&self) -> Option<bool> {
        Some(self.position.is_impartial())
    }
}
