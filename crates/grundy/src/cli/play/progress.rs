//! A game in progress, with the moves that can be taken back. All that it knows of
//! the game, it asks the engine.

use grundy_core::{Player, Result};

use crate::analysis::Reply;
use crate::commands::moves::{Choice, MoveList};
use crate::part::Record;
use crate::position::{Position, PositionMove};
use crate::request::Sitting;
use crate::{Answer, Command, Engine, Request};

/// More moves than this in one part are not listed, though any can be typed.
const MOST_KNOWN: usize = 2000;

pub(super) struct Progress {
    pub position: Position,
    pub to_move: Player,
    pub turns: Vec<Played>,
    /// If the game keeps a record of its own, the moves go through it.
    pub record: Option<Box<dyn Record>>,
    pub has_swap_rule: bool,
}

pub(super) struct Played {
    pub before: Position,
    pub player: Player,
    pub words: String,
}

/// Asks about `position`, with `mover` to move.
pub(super) fn ask(
    engine: &mut Engine,
    command: Command,
    (position, mover): (&Position, Player),
    sitting: Sitting,
) -> Result<Answer> {
    engine.in_play = Some(position.clone());
    engine.ask(&Request {
        command,
        first: Some(mover),
        sitting: Some(sitting),
        ..Request::default()
    })
}

impl Progress {
    /// Asks about the position now.
    pub fn ask(
        &self,
        engine: &mut Engine,
        command: Command,
        typed: Option<&str>,
    ) -> Result<Answer> {
        let has_swap_rule = self.can_swap() || self.has_swap_rule && self.turns.is_empty();
        let sitting =
            Sitting { most_moves: MOST_KNOWN, typed: typed.map(str::to_owned), has_swap_rule };
        ask(engine, command, (&self.position, self.to_move), sitting)
    }

    /// How often this position has come up in an endless game, with this player to move.
    pub fn occurrences(&self) -> usize {
        let now = self.position.may_be_endless().then(|| self.position.unordered());
        let earlier = self.turns.iter().filter(|turn| turn.player == self.to_move);
        1 + now.map_or(0, |now| earlier.filter(|turn| turn.before.unordered() == now).count())
    }

    pub fn can_swap(&self) -> bool {
        self.has_swap_rule && self.record.as_ref().is_some_and(|record| record.can_swap())
    }

    pub fn are_sides_swapped(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.are_sides_swapped())
    }

    pub fn play(&mut self, made: PositionMove) -> Result<()> {
        if self.record.is_some() {
            return self.play_in_record(&made.words);
        }
        self.advance(made.words, (made.to, self.to_move.opponent()));
        Ok(())
    }

    pub fn play_typed(&mut self, typed: &str, engine: &mut Engine) -> Result<()> {
        if self.record.is_some() {
            return self.play_in_record(typed);
        }
        let read = self.ask(engine, Command::Moves, Some(typed))?;
        let meant = &read.content::<MoveList>().sides[self.to_move as usize];
        meant.made.iter().try_for_each(|made| self.play(made.clone()))
    }

    fn play_in_record(&mut self, typed: &str) -> Result<()> {
        if let Some(record) = &mut self.record {
            let (words, (part, next)) = (record.play(typed, self.has_swap_rule)?, record.turn());
            self.advance(words, (self.position.with_parts(vec![part]), next));
        }
        Ok(())
    }

    fn advance(&mut self, words: String, (after, next): (Position, Player)) {
        let before = std::mem::replace(&mut self.position, after);
        self.turns.push(Played {
            before,
            player: std::mem::replace(&mut self.to_move, next),
            words,
        });
    }

    pub fn undo(&mut self) -> bool {
        let Some(last) = self.turns.pop() else { return false };
        (self.position, self.to_move) = (last.before, last.player);
        self.record.iter_mut().for_each(|record| record.undo());
        true
    }

    /// What grundy would play, if there is a move.
    pub fn reply(&self, engine: &mut Engine) -> Result<Option<Reply>> {
        let chosen = self.ask(engine, Command::Play, None)?;
        Ok(chosen.content::<Choice>().reply.as_ref().map(|(reply, _)| reply.clone()))
    }
}
