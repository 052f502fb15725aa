//! After a game: the move that lost it, or that let a win go.

use grundy_core::{ErrorKind, Player, Result};

use super::Session;
use super::progress::ask;
use crate::commands::moves::MoveList;
use crate::request::Sitting;
use crate::{Command, Verdict};

/// `loser` is `None` after a draw.
pub(super) fn review(session: &mut Session, loser: Option<Player>) -> Result<String> {
    let (names, game) = (Player::BOTH.map(|player| session.name(player)), &session.game);
    let result = if loser.is_some() { Verdict::Loss } else { Verdict::Draw };
    // With the swap rule, the first two moves are about the choice of sides.
    let start = if game.has_swap_rule { 2 } else { 0 };
    let turns = game.turns.iter().map(|turn| (&turn.before, turn.player, Some(&turn.words)));
    let turns = turns.chain([(&game.position, game.to_move, None)]).enumerate();
    let is_reviewed = |player| loser.is_none_or(|loser| loser == player);
    let own: Vec<_> =
        turns.filter(|&(index, (_, player, _))| index >= start && is_reviewed(player)).collect();
    // The last position in which a player could have done better is where the chance went.
    for &(index, (before, player, words)) in own.iter().rev() {
        let name = &names[player as usize];
        let mut ask = |command| ask(session.engine, command, (before, player), Sitting::default());
        let solved = match ask(Command::Solve) {
            Ok(solved) => solved,
            Err(error) if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::Cancelled) => {
                return Err(error);
            }
            Err(_) if loser.is_none() => {
                return Ok(format!(
                    "Review: the position at move {} was not solved in time; no later move missed a win.",
                    index + 1
                ));
            }
            Err(_) => {
                return Ok(format!(
                    "Review: the game was lost at move {} or before; that position was not solved in time.",
                    index + 1
                ));
            }
        };
        let verdict = solved.verdict(player).unwrap_or(result);
        if verdict < result && words.is_none() {
            let name = &names[player.opponent() as usize];
            return Ok(format!("Review: {name} could still have forced a win, but went round."));
        } else if verdict <= result {
            continue;
        }
        let kind = if verdict == Verdict::Win { "winning" } else { "drawing" };
        let better =
            solved.moves(player).first().map(|made| format!(" The {kind} move was: {made}."));
        let better = better.unwrap_or_default();
        let at = match game.record {
            Some(_) => String::new(),
            None => format!(" in {}", ask(Command::Moves)?.content::<MoveList>().text),
        };
        let (number, harm) = (index + 1, loser.map_or("missed a win", |_| "lost the game"));
        return Ok(match (words, loser) {
            (Some(words), _) => {
                format!("Review: move {number} {harm}: {name} played `{words}`{at}.{better}")
            }
            (None, Some(_)) => format!("Review: {name} resigned a {kind} position.{better}"),
            (None, None) => {
                format!("Review: {name} could still have forced a win, but went round.{better}")
            }
        });
    }
    let Some(loser) = loser else { return Ok("Review: nobody missed a win.".to_owned()) };
    let since = if game.has_swap_rule { "once the sides were chosen" } else { "from the start" };
    let name = &names[loser as usize];
    Ok(format!("Review: no move lost the game. {name} had no winning move {since}."))
}
