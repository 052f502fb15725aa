//! The move that grundy would play.

use std::io::Write;

use grundy_core::{Budget, Player, Result};
use grundy_walk::Verdict;
use serde_json::json;

use super::move_json;
use crate::analysis::Reply;
use crate::answer::{Content, write_line};
use crate::position::Position;
use crate::{Answer, Engine, Format, Move, Request};

pub(crate) struct Choice {
    position: Position,
    mover: Player,
    /// How a rule of the game's own has ended it.
    ending: Option<String>,
    /// `None` if there is no move.
    pub reply: Option<(Reply, Move)>,
}

pub(crate) fn choose(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let (position, to_move) = engine.position(request, budget)?;
    let mover = request.first.or(to_move).unwrap_or(Player::Left);
    let has_swap_rule = request.sitting.as_ref().is_some_and(|sitting| sitting.has_swap_rule);
    let reply = engine.analyst(budget).reply(&position, mover, has_swap_rule)?;
    // The search may have used all the time, and the move must still be written.
    let afresh = &engine.limits.start();
    let written = reply.as_ref().map(|reply| Move::of(&reply.made, &mut engine.arena, afresh));
    let choice = Choice {
        ending: reply.is_none().then(|| position.ending_words(mover)).transpose()?.flatten(),
        position,
        mover,
        reply: written.transpose()?.zip(reply).map(|(one, reply)| (reply, one)),
    };
    Ok(Answer::new(choice.text(), choice))
}

impl Choice {
    fn text(&self) -> String {
        let stuck = || self.ending.clone().unwrap_or_else(|| format!("{} has no move", self.mover));
        self.reply.as_ref().map_or_else(stuck, |(_, chosen)| chosen.words.clone())
    }
}

impl Content for Choice {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Text, Format::Json]
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match (format, &self.reply) {
            (Format::Json, Some((reply, chosen))) => {
                let mut json = move_json(&self.position, &reply.made, chosen);
                json["prospect"] = json!(match reply.prospect {
                    Some(Verdict::Win) => "wins",
                    Some(Verdict::Draw) => "draws",
                    Some(Verdict::Loss) => "loses",
                    None => "unknown",
                });
                write_line(json, out)
            }
            (Format::Json, None) => {
                let winner = self.position.winner_when_stuck(self.mover)?;
                write_line(json!({ "move": null, "winner": winner, "ending": self.ending }), out)
            }
            _ => write_line(self.text(), out),
        }
    }

    fn verdict(&self, player: Player) -> Option<Verdict> {
        match &self.reply {
            _ if player != self.mover => None,
            Some((reply, _)) => reply.prospect,
            None => self.position.verdict_when_stuck(player).ok(),
        }
    }

    fn moves(&self, player: Player) -> &[Move] {
        let own = self.reply.as_ref().filter(|_| player == self.mover);
        own.map_or(&[], |(_, chosen)| std::slice::from_ref(chosen))
    }

    fn is_impartial(&self) -> Option<bool> {
        Some(self.position.is_impartial())
    }
}
