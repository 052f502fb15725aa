//! After a game: the move that lost it.

use grundy_core::{ErrorKind, Player, Result};

use super::Session;
use super::progress::ask;
use crate::commands::moves::MoveList;
use crate::request::Sitting;
use crate::{Command, Verdict};

pub(super) fn review(session: &mut Session, loser: Player) -> Result<String> {
    let (name, game) = (session.name(loser), &session.game);
    // With the swap rule, the first two moves are about the choice of sides.
    let start = if game.has_swap_rule { 2 } else { 0 };
    let turns = game.turns.iter().map(|turn| (&turn.before, turn.player, Some(&turn.words)));
    let turns = turns.chain([(&game.position, game.to_move, None)]).enumerate();
    let own: Vec<_> =
        turns.filter(|&(index, (_, player, _))| index >= start && player == loser).collect();
    // The last position that the loser could have won is where the game was lost.
    for &(index, (before, _, words)) in own.iter().rev() {
        let mut ask = |command| ask(session.engine, command, (before, loser), Sitting::default());
        let better = match ask(Command::Solve) {
            Ok(solved) if solved.verdict(loser) != Some(Verdict::Win) => continue,
            Ok(solved) => solved
                .moves(loser)
                .first()
                .map_or(String::new(), |made| format!(" The winning move was: {made}.")),
            Err(error) if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::Cancelled) => {
                return Err(error);
            }
            Err(_) => {
                return Ok(format!(
                    "Review: the game was lost at move {} or before; that position was not solved in time.",
                    index + 1
                ));
            }
        };
        let at = match game.record {
            Some(_) => String::new(),
            None => format!(" in {}", ask(Command::Moves)?.content::<MoveList>().text),
        };
        return Ok(match words {
            Some(words) => format!(
                "Review: move {} lost the game: {name} played `{words}`{at}.{better}",
                index + 1
            ),
            None => format!("Review: {name} resigned a winning position.{better}"),
        });
    }
    let since = if game.has_swap_rule { "once the sides were chosen" } else { "from the start" };
    Ok(format!("Review: no move lost the game. {name} had no winning move {since}."))
}
