//! Safe cells for a token that only goes on, by how far they are from the edges ahead.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_expr::term::Offset;
use grundy_kernel::boards::{Argument, CELL, Onward, Token, any_cell};
use grundy_kernel::{Checked, Decider};
use grundy_logic::Formula;

use super::layouts::even;
use super::{Survey, passable};
use crate::algebra::simplify;

const HEADINGS: [Offset; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
const LARGEST_MODULUS: i64 = 6;

impl Survey<'_> {
    /// `steps` are those of both players. It gives whether safe cells were found.
    pub(super) fn try_onward(
        &mut self,
        token: &Token,
        steps: &[Offset],
        decider: &mut Decider,
    ) -> Checked<bool> {
        let goes_on = |way: &Offset| steps.iter().all(|it| it.0 * way.0 >= 0 && it.1 * way.1 >= 0);
        let Some(heading) = HEADINGS.into_iter().find(goes_on) else { return Ok(false) };
        let [down, along] = [(0, heading.0), (1, heading.1)].map(|(side, sign)| {
            let (place, length) = (any_cell()[side].clone(), self.model.sides()[side].clone());
            match sign {
                _ if steps.iter().all(|it| [it.0, it.1][side] == 0) => 0.into(),
                1 => length - place,
                _ => place - 1,
            }
        });
        let is_multiple = |number: Expr, of: i64| match of {
            2 => even(number),
            _ => (simplify(&number) % of).equals(0),
        };
        let (sum, difference) = (down.clone() + &along, down.clone() - &along);
        let mut guesses =
            vec![is_multiple(sum.clone(), 2), even(down.clone()).and(even(along.clone()))];
        guesses.push(down.clone().equals(&along));
        for modulus in 3..=LARGEST_MODULUS {
            guesses.extend([&sum, &difference].map(|it| is_multiple(it.clone(), modulus)));
        }
        let winners = &Player::BOTH[..if self.model.played().is_impartial() { 1 } else { 2 }];
        let mut is_found = false;
        for safe in guesses.iter().map(simplify) {
            let at_start = simplify(&safe.substitute_all(&CELL, &token.start));
            for (&winner, opens) in winners.iter().flat_map(|it| [(it, false), (it, true)]) {
                let onward =
                    Onward { token: token.clone(), winner, opens, heading, safe: safe.clone() };
                // Cells that are safe only on a few boards would clutter the theorem.
                let are_safe = Formula::all(onward.are_safe(self.model).map(|it| it.formula));
                if passable(decider.valid(&Formula::from(&self.sizes.domain).implies(are_safe)))?
                    .is_some()
                {
                    self.borrow_words(&at_start, decider)?;
                    passable(self.consider(Argument::Onward(onward), decider))?;
                    is_found = true;
                }
            }
            if is_found && winners.len() == 1 {
                break;
            }
        }
        Ok(is_found)
    }
}
