//! Choosing a move in a game: by the solver if it finishes in time, and else by
//! sampling games among the moves that the solver has not refuted.

mod playout;
mod sampler;

use std::fmt;
use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Player, Result};

use crate::{Cell, HexMove, HexSolver, Position, Record};

/// The time for a move when the budget has no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// With more empty cells the solver seldom finishes, and gets less of the time.
const MOST_CELLS_IN_REACH: usize = 100;
/// Games sampled for each empty cell, at most: when every move loses, and when
/// the result is open.
const GAMES_WHEN_LOST: usize = 100;
const GAMES_WHEN_OPEN: usize = 10_000;

/// What is known of a chosen move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// It is proved to win.
    Winning,
    /// Every move is proved to lose against perfect play.
    Losing,
    /// The solver did not finish; the move did best in sampled games.
    Guess,
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Winning => "perfect play: this move wins",
            Self::Losing => "perfect play: every move loses, if the opponent makes no mistake",
            Self::Guess => "a search move: the position was not solved in time",
        })
    }
}

/// A stone or a swap, for [`Record::play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub turn: HexMove,
    pub quality: Quality,
}

impl HexSolver {
    /// A move for `mover`, within the budget's time or else three seconds. It
    /// fails only if the game is over or the work is cancelled.
    pub fn choose_move(
        &mut self,
        record: &Record,
        mover: Player,
        has_swap_rule: bool,
        budget: &Budget,
    ) -> Result<Choice> {
        let position = record.position();
        if let Some(winner) = position.winner() {
            return Err(Error::bad_input(format!("the game is over: {winner} has won")));
        }
        if has_swap_rule && position.is_blank() {
            // The opponent takes whichever side wins.
            let turn = HexMove::Stone(modest_opening(position, mover));
            return Ok(Choice { turn, quality: Quality::Losing });
        }
        let swap = HexMove::swap_on(position);
        let may_swap = has_swap_rule && record.can_swap();

        let time = budget.time_left().unwrap_or(DEFAULT_TIME);
        let budget = budget.clone().with_time(time);
        let cells = position.empty_cells().count();
        let share = if cells <= MOST_CELLS_IN_REACH { 0.7 } else { 0.2 };
        let slice = budget.clone().with_time(time.mul_f64(share));
        let (quality, games) = match self.solve(position, mover, &slice) {
            Ok(verdict) => match verdict.winning_move {
                Some(cell) => {
                    return Ok(Choice { turn: HexMove::Stone(cell), quality: Quality::Winning });
                }
                None if verdict.wins => (Quality::Guess, GAMES_WHEN_OPEN),
                None if may_swap => return Ok(Choice { turn: swap, quality: Quality::Winning }),
                None => (Quality::Losing, GAMES_WHEN_LOST),
            },
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(_) => (Quality::Guess, GAMES_WHEN_OPEN),
        };
        let candidates = match position.finishing_move(mover.opponent()) {
            Some(threat) => vec![threat],
            None => self.open_moves(position, mover),
        };
        let (cell, chance) =
            sampler::best_move(position, mover, &candidates, games * cells, &budget)?;
        let turn = if may_swap && chance < 0.5 { swap } else { HexMove::Stone(cell) };
        Ok(Choice { turn, quality })
    }
}

/// A first stone near an own edge, which makes the choice to swap a hard one.
fn modest_opening(position: &Position, mover: Player) -> Cell {
    let (row, col) = match mover {
        Player::Left => (1, 2),
        Player::Right => (2, 1),
    };
    Cell::new(row.min(position.rows() - 1), col.min(position.cols() - 1))
}
