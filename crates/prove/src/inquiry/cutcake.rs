//! Cut-Cake's theorem, for rules of any name that have its moves; and claims about it.

use grundy_core::{Outcome, Player, Result};
use grundy_expr::{BigInt, Claim, Env};
use grundy_kernel::conditions::position;
use grundy_kernel::methods::cutcake::{may_apply, size, solution};
use grundy_kernel::{Certificate, Theorem};

use super::Inquiry;
use crate::decide::{Check, read};
use crate::prover::Prover;
use crate::{Attempt, Counterexample, Goal, Judgement, Oracle, RefutingMove, Want};

/// A claim that no procedure decides is tried on cakes up to this size, at least.
const TRIED_TO: u64 = 130;

impl Prover {
    pub(super) fn by_cutcake(&mut self) -> Result<Option<Theorem>> {
        for left_cuts in [1, 0] {
            if may_apply(&self.rules) {
                let (solution, certificate) =
                    (solution(&self.rules, left_cuts), Certificate::CutCake { left_cuts });
                if let Check::Holds(theorem) =
                    self.briefly(|prover| prover.submit(solution, certificate))?
                {
                    return Ok(Some(theorem));
                }
            }
        }
        Ok(None)
    }
}

impl Inquiry<'_> {
    /// `None` for any other rules.
    pub(super) fn about_cutcake(&mut self) -> Result<Option<Judgement>> {
        let Some(theorem) = self.prover.by_cutcake()? else { return Ok(None) };
        let Some(theorem) = self.in_setting(theorem)? else { return Ok(None) };
        let claims = match &self.question.claim {
            Some(claim) => {
                self.vet_claim(claim)?;
                vec![claim.clone()]
            }
            None => {
                let sides = position(&self.prover.rules);
                let wins = theorem.solution().exprs();
                vec![
                    Claim::Type(Outcome::Previous, size(&sides[0]).equals(size(&sides[1]))),
                    Claim::Type(Outcome::Left, wins[0].clone()),
                    Claim::Type(Outcome::Right, wins[1].clone()),
                    Claim::Type(Outcome::Next, false.into()),
                ]
            }
        };
        let suspect = match self.claiming(&theorem, claims.clone())? {
            Check::Holds(theorem) => return Ok(Some(Judgement::Proved { theorem, checked_to: 0 })),
            Check::Fails(at) => Some(read(&at, &self.prover.rules.position)),
            Check::Blocked => None,
        };
        let claim = &claims[0];
        if let Some(refuted) =
            suspect.map(|at| self.refute_cake(&theorem, claim, &at)).transpose()?.flatten()
        {
            return Ok(Some(refuted));
        }
        let (testing, mut sum) = (self.question.testing_budget(&self.prover.budget), 2);
        while sum <= 2 * TRIED_TO || testing.check().is_ok() {
            for first in 1..sum {
                if let Some(refuted) =
                    self.refute_cake(&theorem, claim, &[first.into(), (sum - first).into()])?
                {
                    return Ok(Some(refuted));
                }
            }
            sum += 1;
            if self.prover.budget.check().is_err() {
                break;
            }
        }
        let obstacle = "no procedure compares this claim with the known theorem about this game";
        let (checked_to, limit) = ((sum - 1) / 2, self.cancellation());
        Ok(Some(Judgement::Conjectured(Attempt::new(claims, checked_to, obstacle.into(), limit))))
    }

    fn refute_cake(
        &self,
        theorem: &Theorem,
        claim: &Claim,
        position: &[BigInt],
    ) -> Result<Option<Judgement>> {
        let (question, names) = (self.question, &self.prover.rules.position);
        let env = Env::of(names, position);
        if !self.spoken_of().holds(&env).map_err(|error| question.locate_in_restriction(error))? {
            return Ok(None);
        }
        let actual = theorem.label(&env)?;
        if actual.bears_out(claim, &env).map_err(|error| question.locate_in_claim(error))? {
            return Ok(None);
        }
        let (oracle, mut shown_by) = (Oracle::new(theorem.clone(), &[])?, None);
        for player in Player::BOTH {
            let to =
                oracle.moves(position, player, &Goal::Win, Want::One, &self.prover.budget)?.pop();
            shown_by = shown_by.or(to.map(|to| RefutingMove { player: Some(player), to }));
        }
        let at = names.iter().cloned().zip(position.to_vec()).collect();
        let claim = claim.clone();
        let found = Counterexample {
            claim,
            at,
            actual,
            claimed_value: None,
            shown_by,
            is_least: true,
            also_at: None,
        };
        Ok(Some(Judgement::Refuted(Box::new(found))))
    }
}
