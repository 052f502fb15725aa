//! A move never hurts, so each player does at least as well moving first as moving second.
//!
//! The hypotheses say that a move is to fill any empty cell with one's own letter; that a
//! goal looks only for its owner's letters, and is not met at the start; and that a full board
//! has a fixed result. Cited: a player who starts can then follow a strategy for moving
//! second, with one stone to spare.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_expr::term::Letter;
use grundy_logic::Formula;
use grundy_rulebook::Winner;

use super::case::{Case, any_cell};
use super::terms::{is_on, same};
use super::{BoardModel, Hypothesis};
use crate::refusal::require;
use crate::{Checked, Refusal};

const NO_FILLING: &str = "a move is not just to fill any empty cell";
const NO_RESULT: &str = "a full board has no fixed result";
const SPOILT: &str = "an extra stone may spoil a goal";

#[derive(Clone, Copy, Debug)]
pub struct Filling {
    pub empty: Letter,
    /// Left's and Right's.
    pub stones: [Letter; 2],
}

impl Filling {
    pub(super) fn hypotheses(self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        require(!model.played().misere, "in misère play, an extra stone may hurt")?;
        let Self { empty, stones: [left, right] } = self;
        let are_three = empty != left && empty != right && left != right;
        require(are_three && model.letters().contains(&empty.max(left).max(right)), NO_FILLING)?;
        let mut all = Vec::new();
        for player in Player::BOTH {
            all.push(Hypothesis::new(self.fills(player, model)?, NO_FILLING));
        }
        let (last, goals) = model.ends().split_last().ok_or(Refusal::Unfit(NO_RESULT))?;
        require(matches!(last.winner, Winner::Nobody | Winner::Player(_)), NO_RESULT)?;
        if let Some(full) = &last.case {
            require(full.names.is_empty(), NO_RESULT)?;
            let letters = model.letters().map(|it| full.forbids(it).iff(Expr::from(it == empty)));
            let is_full = full.when.clone().and(model.everywhere(Formula::all(letters)));
            all.push(Hypothesis::new(is_full, NO_RESULT));
        }
        for end in goals {
            let (Some(goal), Winner::Player(_) | Winner::Mover) = (&end.case, end.winner) else {
                return Err(Refusal::Unfit(SPOILT));
            };
            let may_own = |&it: &Player| [Winner::Player(it), Winner::Mover].contains(&end.winner);
            let owners = Player::BOTH.into_iter().filter(may_own);
            all.push(Hypothesis::new(
                Formula::any(owners.map(|it| self.owns(it, goal, model))),
                SPOILT,
            ));
            all.push(Hypothesis::new(
                goal.always(!model.fits_start(goal)),
                "the game is over at the start",
            ));
        }
        Ok(all)
    }

    fn fills(self, player: Player, model: &BoardModel) -> Checked<Formula> {
        let [case] = model.moves(player) else { return Err(Refusal::Unfit(NO_FILLING)) };
        let [row, col] = &case.names[..] else { return Err(Refusal::Unfit(NO_FILLING)) };
        let (place, own) = ([row, col].map(Expr::name), self.stones[player as usize]);
        let only_there = |is_meant: bool| same(&any_cell(), &place).and(is_meant.into());
        let letters = model.letters().map(|it| {
            let writes = case.writes(it).iff(only_there(it == own));
            writes.and(case.forbids(it).iff(only_there(it != self.empty)))
        });
        let anywhere =
            Formula::for_all(&case.names, case.when.clone().iff(is_on(&place, model.sides())));
        Ok(anywhere.and(case.always(model.everywhere(Formula::all(letters)))))
    }

    /// That `goal` takes the other's stones for empty cells, and `player`'s for no worse.
    pub(super) fn owns(self, player: Player, goal: &Case, model: &BoardModel) -> Formula {
        let [own, other] =
            [player, player.opponent()].map(|it| goal.forbids(self.stones[it as usize]));
        let empty = goal.forbids(self.empty);
        goal.always(model.everywhere(own.implies(empty.clone()).and(other.iff(empty))))
    }
}
