//! Misère Nim. That the rules are Nim's is decided; the rule for any number of
//! piles is Bouton's (1901), and is cited.

use grundy_core::Outcome;
use grundy_expr::{Expr, Function};
use grundy_logic::Formula;
use grundy_rules::Rules;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::induction::rules_are_defined;
use crate::conditions::{legal, nim_sum, position, some_move};
use crate::refusal::require;
use crate::{Checked, Decider, Solution};

pub(super) fn verify(rules: &Rules, solution: &Solution, decider: &mut Decider) -> Checked {
    require(
        *solution == Solution::MisereNim && rules.misere && rules.is_impartial() && !rules.splits(),
        "Bouton's rule is for misère Nim",
    )?;
    rules_are_defined(rules, decider)?;
    let (n, to) = (Expr::name(&rules.position[0]), Expr::name("#to"));
    let reaches = some_move(rules, None, |parts| parts[0][0].clone().equals(&to).into());
    decider.all_valid(&[Formula::from(legal(rules)), reaches.iff(to.less_than(n))])
}

/// The P-positions of misère Nim with the piles of `whole`.
pub(crate) fn losing(whole: &Rules) -> Expr {
    let all_small = Expr::call(Function::Max, position(whole)).at_most(1);
    nim_sum(position(whole)).equals(Expr::if_else(all_small, 1, 0))
}

pub fn outcome(piles: &[BigInt]) -> Outcome {
    let sum = piles.iter().fold(BigInt::ZERO, |sum, pile| sum ^ pile);
    let loses = if piles.iter().any(|pile| pile.bits() > 1) { sum.is_zero() } else { sum.is_one() };
    Outcome::from_wins(!loses, !loses)
}

/// Every winning move, as the piles that it leaves.
pub fn winning_moves(piles: &[BigInt]) -> impl Iterator<Item = Vec<BigInt>> {
    let sum = piles.iter().fold(BigInt::ZERO, |sum, pile| sum ^ pile);
    let large = piles.iter().filter(|pile| pile.bits() > 1).count();
    let target = move |(index, pile): (usize, &BigInt)| {
        let others_are_small = large == usize::from(pile.bits() > 1);
        let size = &sum ^ pile ^ BigInt::from(others_are_small);
        (size < *pile).then(|| [&piles[..index], &[size], &piles[index + 1..]].concat())
    };
    piles.iter().enumerate().filter_map(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_meets_the_definition_of_winning() {
        for code in 0..6 * 6 * 6 * 6 {
            let piles: Vec<BigInt> =
                [1, 6, 36, 216].map(|place| BigInt::from(code / place % 6)).into();
            let mut wins = Vec::new();
            for (index, size) in
                (0..4).flat_map(|index| (0..6).map(move |size| (index, BigInt::from(size))))
            {
                let mut after = piles.clone();
                after[index] = size.clone();
                wins.extend(
                    (size < piles[index] && outcome(&after) == Outcome::Previous).then_some(after),
                );
            }
            assert_eq!(winning_moves(&piles).collect::<Vec<_>>(), wins);
            assert_eq!(outcome(&piles) == Outcome::Next, code == 0 || !wins.is_empty());
        }
    }
}
