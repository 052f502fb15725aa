//! For programs that play: a position's legal moves, and the move that grundy picks.

mod choice;
mod judged;
mod of_game;
mod table;
mod typed;

use std::io::Write;

use grundy_core::{Budget, Player, Result};
use grundy_draw::Scene;
use serde_json::{Value, json};

use crate::answer::{Content, write_line};
use crate::part::{Field, Part};
use crate::position::{Figure, Position, PositionMove};
use crate::request::Table;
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
    /// As people say it, and as they would type it.
    words: String,
    typed: String,
    /// What a page draws for each part.
    parts: Value,
    known: Option<judged::Known>,
}

pub(crate) struct Moves {
    pub listed: Vec<Move>,
    /// One for each that is listed.
    pub made: Vec<PositionMove>,
    pub is_complete: bool,
}

impl Moves {
    fn none() -> Self {
        Self { listed: Vec::new(), made: Vec::new(), is_complete: true }
    }
}

pub(crate) fn list(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let (position, to_move) = match &request.game {
        Some(game) => of_game::read(&request.subject, game, request.misere, engine, budget)?,
        None => engine.position(request, budget)?,
    };
    let mut sides = [Moves::none(), Moves::none()];
    let is_for_one = request.sitting.is_some() || request.table.is_some();
    for player in Player::BOTH.into_iter().filter(|&it| !is_for_one || request.first == Some(it)) {
        sides[player as usize] = moves_of(player, &position, engine, request, budget)?;
    }
    let text = position.text(&mut engine.arena, budget)?;
    let mut list = MoveList {
        figure: position.figure(&mut engine.arena, budget)?,
        to_move: to_move.or_else(|| position.lone()?.to_move()),
        words: position.words(&mut engine.arena, budget)?,
        typed: of_game::shortest(&position, &text, engine, budget).unwrap_or_else(|| text.clone()),
        parts: table::parts(&position, &mut engine.arena, budget)?,
        known: None,
        position,
        text,
        sides,
    };
    if let Some((which, mover)) = request.table.as_ref().and_then(|it| it.judge).zip(request.first)
    {
        let (moves, analyst) = (&mut list.sides[mover as usize], &mut engine.analyst(budget));
        list.known = Some(judged::Known::find(&list.position, mover, moves, which, analyst)?);
    }
    Ok(Answer::new(list.text.clone(), list))
}

fn moves_of(
    player: Player,
    position: &Position,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Moves> {
    let (most, typed) = match (&request.sitting, &request.table) {
        (Some(sitting), _) => (sitting.most_moves, sitting.typed.as_ref()),
        (_, Some(Table { typed: None, .. })) => {
            return table::moves(position, player, &mut engine.arena, budget);
        }
        (_, table) => (MOST_MOVES, table.as_ref().and_then(|table| table.typed.as_ref())),
    };
    let (mut made, is_complete) = position.some_moves(player, most, &mut engine.arena, budget)?;
    if let Some(typed) = typed {
        if !is_complete {
            made.extend(typed::unlisted(typed, (position, player), engine, budget)?);
        }
        made = vec![typed::read(typed, &made, (position, player), engine, budget)?];
    }
    let listed = made.iter().map(|made| Move::of(made, &mut engine.arena, budget));
    Ok(Moves { listed: listed.collect::<Result<_>>()?, made, is_complete })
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
    let leaves = &made.to.parts[made.places_left(from)];
    let mut json = json!({
        "move": listed.words,
        "to": listed.to,
        "part": made.part,
        "cells": made.cells,
        "leaves": numbers(leaves),
    });
    let lists = leaves.iter().filter(|part| part.numbered().is_none()).map(|part| part.fields());
    let values = |fields: Vec<Field>| fields.into_iter().map(|field| field.values).collect();
    let lists: Vec<Value> = lists.filter(|fields| !fields.is_empty()).map(values).collect();
    if !lists.is_empty() {
        json["lists"] = lists.into();
    }
    json
}

impl MoveList {
    fn json(&self) -> Result<Value> {
        let position = &self.position;
        let mut json = json!({
            "position": self.text,
            "words": self.words,
            "typed": self.typed,
            "parts": self.parts,
            "lines": position.endings().map_or(Ok(Vec::new()), |own| own.lines())?,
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
        if let Some(known) = &self.known {
            json["known"] = json!(known);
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
