//! A move by the formula of a strategy, which needs no search at any size.

use grundy_core::{Budget, Player, Result};
use grundy_expr::Expr;
use grundy_kernel::conditions::SMALLER;
use grundy_kernel::consequences::Duty;
use grundy_kernel::{Certificate, Solution};
use num_bigint::BigInt;

use super::{Goal, Oracle, Parts};
use crate::strategy::{Checker, witnesses};

impl Oracle {
    /// `None` if no strategy is found, or it has no move to `goal`.
    pub(super) fn planned(
        &self,
        position: &[BigInt],
        player: Player,
        goal: &Goal,
        budget: &Budget,
    ) -> Result<Option<Parts>> {
        // An instance's numbers are too large for sample positions to get past.
        let (theorem, numbers) = match self.theorem.argument() {
            Certificate::Instance { general, numbers, .. } => (general, &numbers[..]),
            _ => (&self.theorem, &[][..]),
        };
        let rules = theorem.solved_rules();
        let duty = match theorem.solution() {
            Solution::Losing(losing) if rules.splits() => Duty::halving(losing),
            Solution::Losing(losing) => Duty::winning(losing),
            Solution::Wins { left, right } => Duty::winning_as(player, [left, right]),
            Solution::Value(value) => Duty::to_smaller(value, SMALLER),
            _ => return Ok(None),
        };
        let value = if let Goal::Grundy(value) = goal { value.clone() } else { BigInt::ZERO };
        let mut env = self.env(position).with(SMALLER, value);
        for (parameter, number) in rules.parameters.iter().rev().zip(numbers.iter().rev()) {
            env.set(&parameter.name, number.clone());
        }
        let choices = witnesses(&Checker::new(rules, budget), &duty).unwrap_or_default();
        budget.check()?;
        let serving = choices.iter().find(|it| it.serves(rules, &duty.aim).holds(&env) == Ok(true));
        let part = |part: &Vec<Expr>| part.iter().map(|number| number.evaluate(&env)).collect();
        serving.map(|choice| choice.parts(rules).iter().map(part).collect()).transpose()
    }
}
