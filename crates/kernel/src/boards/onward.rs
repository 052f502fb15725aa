//! A token that only goes on, and so never meets its own track.
//!
//! The hypotheses say that every move takes the token further along a heading, where all is
//! empty; that the opponent cannot go from a safe cell to another; and that from any other
//! cell, the winner can go to a safe one. The winner always does, and so is never stuck.

use grundy_core::Player;
use grundy_expr::term::{Cells, Offset};
use grundy_expr::{Env, Expr};
use grundy_logic::Formula;

use super::case::{CELL, any_cell, at};
use super::pairs::is_of_cell;
use super::terms::{is_on, same};
use super::token::{OTHER, all_moves, starts_as};
use super::{BoardModel, Hypothesis, Token};
use crate::Checked;
use crate::library::Cell;
use crate::refusal::require;

#[derive(Clone, Debug)]
pub struct Onward {
    pub token: Token,
    pub winner: Player,
    pub opens: bool,
    /// What a row and a column count for, in how far on a cell is.
    pub heading: Offset,
    pub safe: Expr,
}

/// That `then` holds with each of `cells` as the other cell.
fn from_any(cells: Formula, then: Formula, model: &BoardModel) -> Formula {
    model.everywhere(cells.implies(then.with(OTHER.into_iter().zip(any_cell()))))
}

impl Onward {
    fn is_beyond(&self, cell: &Cell, other: &Cell) -> Expr {
        let progress = |[row, col]: Cell| row * self.heading.0 + col * self.heading.1;
        progress(other.clone()).less_than(progress(cell.clone()))
    }

    pub(super) fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        let (token, from) = (&self.token, OTHER.map(Expr::name));
        require(is_of_cell(&self.safe, model), "these are no cells")?;
        require(
            self.heading.0.unsigned_abs().max(self.heading.1.unsigned_abs()) <= 1,
            "this is no heading",
        )?;
        let (mut all, is_ahead) = (token.hypotheses(model)?, self.is_beyond(&any_cell(), &from));
        for case in all_moves(model) {
            let goes_on = model.everywhere(token.lands(case, model).implies(&is_ahead));
            let goes_on = case.always(from_any(token.leaves(case, model), goes_on, model));
            all.push(Hypothesis::new(goes_on, "the token may go back"));
        }
        let is_clear =
            self.is_beyond(&any_cell(), &token.start).negated().or(starts_as(token.empty, model));
        let begins = if self.opens { self.safe.negated() } else { self.safe.clone() };
        all.extend([
            Hypothesis::new(is_on(&token.start, model.sides()), "there is no token"),
            Hypothesis::new(at(begins, &token.start), "the other player wins"),
            Hypothesis::new(model.everywhere(is_clear), "a cell is in the token's way"),
        ]);
        all.extend(self.are_safe(model));
        Ok(all)
    }

    /// The hypotheses that do not look at the start.
    pub fn are_safe(&self, model: &BoardModel) -> [Hypothesis; 2] {
        let (token, from) = (&self.token, OTHER.map(Expr::name));
        let is_ahead = self.is_beyond(&any_cell(), &from);
        let returns = model.moves(self.winner).iter().map(|case| {
            let is_met = model.letters().map(|it| {
                let is_left = same(&any_cell(), &from).and((it != token.letter).into());
                case.forbids(it)
                    .implies(is_left.or(is_ahead.clone().and((it != token.empty).into())))
            });
            let is_safe = model.somewhere(token.lands(case, model).and(&self.safe));
            let is_legal = case.when.clone().and(model.everywhere(Formula::all(is_met)));
            Formula::exists(&case.names, is_legal.and(is_safe))
        });
        let strays = token.lands_within(self.winner.opponent(), &self.safe.negated(), model);
        let returns = from_any(self.safe.negated().into(), Formula::any(returns), model);
        [
            Hypothesis::new(strays, "a move joins two safe cells"),
            Hypothesis::new(returns, "no move reaches a safe cell"),
        ]
    }

    /// Whether the winner wins `board` with the opponent to move, at `sizes` where the
    /// hypotheses hold.
    pub fn is_balanced(&self, board: &Cells, sizes: &Env) -> Checked<bool> {
        let place = |cell: usize| [cell / board.cols, cell % board.cols].map(|it| it as i64 + 1);
        let progress = |cell| place(cell)[0] * self.heading.0 + place(cell)[1] * self.heading.1;
        let cells = || 0..board.letters.len();
        let tokens: Vec<_> = cells().filter(|&it| board.letters[it] == self.token.letter).collect();
        let [token] = tokens[..] else { return Ok(false) };
        let [row, col] = place(token).map(|it| it as u32);
        Ok(self.safe.holds(&sizes.clone().with(CELL[0], row).with(CELL[1], col))?
            && cells()
                .all(|it| progress(it) <= progress(token) || board.letters[it] == self.token.empty))
    }
}
