//! Recognises take-and-break rules, however they are written.
//!
//! The moves from small piles suggest a code, and the kernel confirms
//! that the code and the rules allow the same moves from every pile.

use grundy_core::{Budget, Result};
use grundy_heaps::Code;
use grundy_kernel::conditions::has_values;
use grundy_kernel::methods::guy_smith::{MOST_PARTS, has_moves_of, written_code};
use grundy_rules::{CompiledGame, Rules};
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use crate::prover::Prover;

const MOST_TAKEN: usize = 64;
/// No take-and-break game has more moves from the piles that suggest its code.
const MOST_MOVES: usize = 1 << 20;

/// The code of the take-and-break game that has just the moves of `rules`, if one is found.
pub fn heap_code(rules: &Rules, budget: &Budget) -> Result<Option<Code>> {
    let mut prover = Prover::new(rules, budget);
    match prover.briefly(Prover::heap_code) {
        // A fault of the rules at some pile need not touch the piles that are asked about.
        Err(error) if !error.is_limit() => Ok(None),
        found => found,
    }
}

impl Prover {
    pub(crate) fn heap_code(&mut self) -> Result<Option<Code>> {
        let rules = &self.rules;
        let most_parts = rules.moves.iter().map(|rule| rule.parts.len()).max().unwrap_or(0);
        if !self.is_a_row() || !has_values(rules) || !(2..=MOST_PARTS).contains(&most_parts) {
            return Ok(None);
        }
        if let Some(code) = written_code(rules) {
            return Ok(Some(code));
        }
        let Some(code) = self.suggested_code()? else { return Ok(None) };
        if !self.rules_are_defined()? {
            return Ok(None);
        }
        for code in [code.clone(), code.unequal()] {
            if self.attempt(|rules, decider| has_moves_of(rules, &code, decider))?.holds() {
                return Ok(Some(code));
            }
        }
        Ok(None)
    }

    fn suggested_code(&self) -> Result<Option<Code>> {
        let (game, mut digits, mut count) =
            (CompiledGame::new(self.rules.clone())?, vec![0; MOST_TAKEN + 1], 0);
        for n in (1..=MOST_TAKEN + MOST_PARTS).map(BigInt::from) {
            let position = [n];
            if !game.is_legal(&position)? {
                return Ok(None);
            }
            for found in game.moves(&position, None, &self.budget) {
                let left: Vec<BigInt> =
                    found?.parts.into_iter().flatten().filter(|pile| !pile.is_zero()).collect();
                let taken = (&position[0] - left.iter().sum::<BigInt>()).to_usize();
                count += 1;
                let Some(digit) =
                    taken.and_then(|taken| digits.get_mut(taken)).filter(|_| count < MOST_MOVES)
                else {
                    return Ok(None);
                };
                *digit |= 1 << left.len();
            }
        }
        // A move that takes nothing must break the pile.
        Ok((digits[0] & 3 == 0).then(|| Code::new(digits)))
    }
}
