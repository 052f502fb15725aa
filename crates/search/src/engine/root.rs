//! The questions that a search starts from.

use grundy_core::Player;

use super::amount::Amount;
use super::partizan::Seen;
use super::stack::Component;
use super::team::lock;
use super::{Flow, Signed, Worker};
use crate::{Board, Bounds};

/// A board, with the number of its game.
#[derive(Clone)]
pub struct Term {
    pub game: usize,
    pub board: Board,
}

impl Worker<'_> {
    /// Pushes the components of the boards that are impartial, or of the
    /// others, so that `first` is Left. Returns the place of the first.
    fn push_terms(&mut self, terms: &[Term], impartial: bool, first: Player) -> Flow<usize> {
        let start = self.local.stack.parts.len();
        for Term { game: index, board } in terms {
            if board.is_impartial() == impartial {
                let is_negated = board.is_negated() != (first == Player::Right);
                let (game, stack) = self.local.game(*index);
                let (list, signed) = (stack.lists, Signed::new(*index, false));
                game.list_board(list, board);
                game.split([list, 0], signed.negated_if(is_negated), Player::Left, stack)?;
                self.spend(1)?;
            }
        }
        Ok(start)
    }

    /// The Grundy value of the sum of the impartial ones among `terms`.
    pub fn grundy(&mut self, terms: &[Term]) -> Flow<u32> {
        let first = self.push_terms(terms, true, Player::Left)?;
        self.local.stack.simplify(first);
        self.nimber_of_sum(first..self.local.stack.parts.len())
    }

    /// Whether `player` wins the sum of `terms` and `amount` moving first.
    pub fn first_wins(&mut self, terms: &[Term], amount: Amount, player: Player) -> Flow<bool> {
        let first_impartial = self.push_terms(terms, true, player)?;
        self.local.stack.simplify(first_impartial);
        let first = self.push_terms(terms, false, player)?;
        let impartial = first_impartial..first;
        let mut amount = self.absorb_small(first, amount.negated_if(player == Player::Right))?;
        self.local.stack.simplify(first);

        let partizan = self.local.stack.parts[first..].iter().map(Component::bounds);
        let (is_alone, bounds) = (partizan.len() == 0, partizan.fold(Bounds::ZERO, |a, b| a + b));
        if let Some(nimber) =
            self.facts(amount.rest).nimber.filter(|_| is_alone && amount.number == 0)
        {
            return Ok(!self.sum_is(impartial, nimber)?);
        }
        if let Some(wins) = (self.lead(amount) + bounds + Bounds::INFINITESIMAL).left_wins_first() {
            return Ok(wins);
        }
        let nimber = self.nimber_of_sum(impartial)?;
        let nimber = lock(&self.shared.ledger).nimber(nimber, self.budget)?;
        amount = self.add(amount, nimber)?;
        match self.see(first, amount, 0) {
            Seen::Break(wins) => Ok(wins),
            Seen::Continue(node) => self.wins(&node),
        }
    }
}
