//! `solve --line`: best play by both sides, to the end of the game.

use std::collections::HashSet;
use std::time::Duration;

use grundy_core::{Player, Result};
use grundy_search::Wanted;
use grundy_walk::Verdict;
use serde_json::{Value, json};

use crate::Move;
use crate::analysis::Analyst;
use crate::part::Part;
use crate::position::{Position, PositionMove};

const MOST_MOVES: usize = 200;
/// A theorem may settle a position and none that follows it, so the search for the line is
/// given this long, and more if the answer itself took time.
const LEAST_TIME: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct Line {
    /// The players take turns.
    pub moves: Vec<Move>,
    pub end: End,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    /// With this result for the player who started.
    Over(Verdict),
    Repetition,
    TooLong,
    Unsolved,
}

impl Line {
    /// It opens with the move that the answer names, if any. If `is_timed`, the winner hurries
    /// and the loser delays.
    pub fn of(
        start: &Position,
        (first, mut opening): (Player, Option<&PositionMove>),
        is_timed: bool,
        analyst: &mut Analyst,
    ) -> Result<Self> {
        let (mut moves, time) = (Vec::new(), LEAST_TIME + 4 * analyst.budget.elapsed());
        let end = analyst.within(time, |analyst| {
            let (mut position, mut mover, mut seen) = (start.clone(), first, Seen::new());
            while seen.insert((position.unordered(), mover)) {
                if !position.can_move(mover, analyst.arena, analyst.budget)? {
                    let verdict = position.verdict_when_stuck(mover)?;
                    return Ok(End::Over(if mover == first {
                        verdict
                    } else {
                        verdict.opposite()
                    }));
                }
                if moves.len() == MOST_MOVES {
                    return Ok(End::TooLong);
                }
                let made = match opening.take() {
                    Some(made) => Some(made.clone()),
                    None => best_move(&position, mover, is_timed, &seen, analyst)?,
                };
                let Some(made) = made else { return Ok(End::Unsolved) };
                moves.push(Move::of(&made, analyst.arena, analyst.budget)?);
                (position, mover) = (made.to, mover.opponent());
            }
            Ok(End::Repetition)
        })?;
        Ok(Self { moves, end: end.unwrap_or(End::Unsolved) })
    }

    pub fn json(&self, first: Player) -> Value {
        let turns = self.moves.iter().zip([first, first.opponent()].into_iter().cycle());
        turns
            .map(|(one, player)| json!({ "player": player, "move": one.words, "to": one.to }))
            .collect()
    }

    pub fn end_json(&self) -> Value {
        match self.end {
            End::Over(verdict) => json!(verdict),
            End::Repetition => "repetition".into(),
            End::TooLong | End::Unsolved => "unfinished".into(),
        }
    }

    /// `names` are those of the player who starts, and of the other.
    pub fn lines(&self, names: [&str; 2], described: impl Fn(&Move) -> String) -> Vec<String> {
        let width = self.moves.len().to_string().len() + 2;
        let turns = self.moves.iter().zip(names.iter().cycle()).zip(1..);
        let lines = turns
            .map(|((one, name), number)| format!("{number:width$}. {name}: {}", described(one)));
        let end = match self.end {
            End::Over(Verdict::Draw) => "It is a draw.".to_owned(),
            End::Over(verdict) => format!("{} wins.", names[usize::from(verdict == Verdict::Loss)]),
            End::Repetition => {
                "That position has occurred before: play goes round, and it is a draw.".to_owned()
            }
            End::TooLong => format!("Play goes on; only {MOST_MOVES} moves are shown."),
            End::Unsolved => "The line stops here: the best move was not found.".to_owned(),
        };
        lines.chain([format!("  {end}")]).collect()
    }
}

type Seen = HashSet<(Vec<Part>, Player)>;

fn best_move(
    position: &Position,
    mover: Player,
    is_timed: bool,
    seen: &Seen,
    analyst: &mut Analyst,
) -> Result<Option<PositionMove>> {
    if position.may_be_endless() {
        let finding = analyst.judge(position, mover)?;
        if finding.verdict == Verdict::Draw {
            // Going back at the first chance keeps the line short.
            let moves = analyst.best_moves(position, mover, &finding, Wanted::All)?;
            let is_new =
                |made: &PositionMove| !seen.contains(&(made.to.unordered(), mover.opponent()));
            return Ok(moves.into_iter().min_by_key(is_new));
        }
    }
    if is_timed || position.may_be_endless() && !analyst.prefers_loopy_values(position)? {
        return analyst.timed_move(position, mover);
    }
    let reply = analyst.reply(position, mover, false)?;
    Ok(reply.filter(|reply| reply.prospect.is_some()).map(|reply| reply.made))
}
