//! A pairing that blocks every goal.
//!
//! The hypotheses say that a move is to fill any empty cell, and that each of the opponent's
//! goals needs both cells of some pair that starts empty. The blocker answers a stone with
//! one on its partner; or anywhere, if that is not empty, and at the start. So the opponent
//! never has both cells of a pair, and the blocker gets at least what a full board gives.

use grundy_core::Player;
use grundy_expr::Env;
use grundy_expr::term::Cells;
use grundy_logic::Formula;
use grundy_rulebook::Winner;
use grundy_walk::Verdict;

use super::pairs::{Pairs, shifted};
use super::token::{needs, starts_as};
use super::{BoardModel, Filling, Hypothesis, Types};
use crate::Checked;
use crate::refusal::require;

#[derive(Clone, Debug)]
pub struct Blocking {
    pub filling: Filling,
    pub blocker: Player,
    pub pairs: Pairs,
    /// Whether a full board is the blocker's win, and not a draw.
    pub wins: bool,
}

impl Blocking {
    pub(super) fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        let (filling, other) = (self.filling, self.blocker.opponent());
        let (mut all, ways) = (filling.hypotheses(model)?, self.pairs.ways(model)?);
        let result = if self.wins { Winner::Player(self.blocker) } else { Winner::Nobody };
        let goals = model.ends().split_last().filter(|(full, _)| full.winner == result);
        require(goals.is_some(), "a full board goes against the blocker")?;
        for end in goals.into_iter().flat_map(|it| it.1) {
            let Some(goal) =
                end.case.as_ref().filter(|_| end.winner != Winner::Player(self.blocker))
            else {
                continue;
            };
            let stone = filling.stones[other as usize];
            let is_needed = needs(goal, stone, model).and(starts_as(filling.empty, model));
            let pairs =
                ways.iter().map(|(way, cells)| cells.clone().and(shifted(is_needed.clone(), *way)));
            let mut is_safe =
                goal.always(model.somewhere(Formula::any(pairs).and(is_needed.clone())));
            if end.winner == Winner::Mover {
                // Only the blocker's own move can complete a goal of the blocker's stones.
                is_safe = is_safe.or(filling.owns(self.blocker, goal, model));
            }
            all.push(Hypothesis::new(is_safe, "a goal holds no pair"));
        }
        Ok(all)
    }

    /// The cells that the blocker must fill before the opponent moves on `board`, at `sizes`
    /// where the hypotheses hold. `None` if the opponent has a whole pair.
    pub fn owed(&self, board: &Cells, sizes: &Env) -> Checked<Option<Vec<usize>>> {
        let theirs = self.filling.stones[self.blocker.opponent() as usize];
        let partners = self.pairs.partners((board.rows, board.cols), sizes)?.into_iter();
        let taken = partners.zip(board.letters.iter()).filter(|it| *it.1 == theirs);
        let mut owed: Vec<usize> = taken.filter_map(|it| it.0).collect();
        let is_lost = owed.iter().any(|&cell| board.letters[cell] == theirs);
        owed.retain(|&cell| board.letters[cell] == self.filling.empty);
        Ok((!is_lost).then_some(owed))
    }

    pub(super) fn types(&self) -> Types {
        let least = if self.wins { Verdict::Win } else { Verdict::Draw };
        Types::such_that(|left, right| {
            let (own, other) =
                if self.blocker == Player::Left { (left, right) } else { (right, left) };
            own >= least && other.opposite() >= least
        })
    }
}
