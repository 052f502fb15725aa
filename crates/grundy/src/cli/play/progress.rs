//! A game in progress, with the moves that can be taken back. All that it knows of
//! the game, it asks the engine.

use grundy_core::{Player, Result};

use crate::part::Record;
use crate::request::Sitting;
use crate::{Command, Engine, Move, Request, Verdict};

/// More moves than this in one part are not listed, though any can be typed.
const MOST_KNOWN: usize = 2000;

pub(super) struct Progress {
    pub position: String,
    pub misere: bool,
    pub to_move: Player,
    pub turns: Vec<Played>,
    /// If the game keeps a record of its own, the moves go through it.
    pub record: Option<Box<dyn Record>>,
    pub has_swap_rule: bool,
}

pub(super) struct Played {
    pub before: String,
    pub player: Player,
    pub words: String,
}

impl Progress {
    /// A request about the position now, for the player to move.
    pub fn request(&self, command: Command, typed: Option<&str>) -> Request {
        let has_swap_rule = self.can_swap() || self.has_swap_rule && self.turns.is_empty();
        let typed = typed.map(str::to_owned);
        Request {
            misere: self.misere,
            first: Some(self.to_move),
            sitting: Some(Sitting { most_moves: MOST_KNOWN, typed, has_swap_rule }),
            ..Request::new(command, &self.position)
        }
    }

    pub fn can_swap(&self) -> bool {
        self.has_swap_rule && self.record.as_ref().is_some_and(|record| record.can_swap())
    }

    pub fn are_sides_swapped(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.are_sides_swapped())
    }

    pub fn play(&mut self, made: Move) -> Result<()> {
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
        let read = engine.ask(&self.request(Command::Moves, Some(typed)))?;
        read.moves(self.to_move).iter().try_for_each(|made| self.play(made.clone()))
    }

    fn play_in_record(&mut self, typed: &str) -> Result<()> {
        if let Some(record) = &mut self.record {
            let (words, turn) = (record.play(typed, self.has_swap_rule)?, record.turn());
            self.advance(words, turn);
        }
        Ok(())
    }

    fn advance(&mut self, words: String, (after, next): (String, Player)) {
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

    /// What grundy would play, if there is a move, and what it gives, if that is known.
    pub fn best_move(&self, engine: &mut Engine) -> Result<Option<(Move, Option<Verdict>)>> {
        let choice = engine.ask(&self.request(Command::Play, None))?;
        Ok(choice
            .moves(self.to_move)
            .first()
            .map(|made| (made.clone(), choice.verdict(self.to_move))))
    }
}
