//! The best that can be said when no proof comes.

use std::rc::Rc;

use grundy_core::{Outcome, Result};
use grundy_expr::{Claim, Expr};
use grundy_kernel::{AppliedSolution, Piles, Solution, Theorem};

use super::Inquiry;
use crate::chart::Chart;
use crate::chart_maker::ROUNDS;
use crate::decide::Check;
use crate::find::PLAUSIBLE_SIZE;
use crate::guess::{self, cost};

/// A pattern in fewer positions is not worth a conjecture.
const LEAST_EVIDENCE: usize = 12;

impl Inquiry<'_> {
    /// Notes what seems to hold. Rarely, that can be proved after all.
    pub(super) fn conjecture(&mut self) -> Result<Option<Theorem>> {
        if !self.guessed_claims().is_empty() && self.open_restriction().is_none()
            || self.question.piles == Piles::Any
        {
            return Ok(None);
        }
        for &outcome in self.outcomes() {
            for condition in self.patterns(outcome)? {
                let claim = Claim::Type(outcome, self.question.at_starts(condition));
                let own = Solution::from_claim(&claim);
                let can_check = self.outcomes().len() == 1
                    && self.open_restriction().is_none()
                    && self.is_one_game();
                let check = if can_check && !self.prover.rules.splits() {
                    self.prover.by_induction(&own)?
                } else {
                    Check::Blocked
                };
                match check {
                    Check::Holds(theorem) => return self.in_setting(theorem),
                    Check::Fails(_) => {}
                    Check::Blocked => {
                        self.conjectures.push(claim);
                        break;
                    }
                }
            }
        }
        Ok(None)
    }

    /// Conditions for `outcome` that are short, or that foretold a larger chart.
    fn patterns(&mut self, outcome: Outcome) -> Result<Vec<Expr>> {
        let mut charts = Vec::new();
        for round in [1, ROUNDS - 1] {
            let chart = self.prover.charts.chart(self.target(), round)?;
            charts.push(self.restricted(&chart)?);
        }
        let (small, large) = (&charts[0], &charts[1]);
        if large.points.len() < LEAST_EVIDENCE {
            return Ok(Vec::new());
        }
        let (truth, hints, budget) =
            (small.has_type(outcome), &self.prover.hints, &self.prover.budget);
        let mut found = guess::conditions(&small.points, &truth, hints, budget)?;
        found.extend(guess::conjecture(&small.points, &truth, hints, budget)?);
        let was_tested = large.points.len() >= 2 * small.points.len();
        let truth = large.has_type(outcome);
        found.retain(|condition| {
            (was_tested || condition.size() <= PLAUSIBLE_SIZE)
                && large.points.truth(condition).as_ref() == Ok(&truth)
        });
        found.sort_by_key(cost);
        Ok(found)
    }

    /// The prover's best guess, as claims.
    fn guessed_claims(&self) -> Vec<Claim> {
        let Some(guess) = self.prover.guess.clone().filter(|_| self.question.claim.is_none())
        else {
            return Vec::new();
        };
        let truth = AppliedSolution::new(&self.prover.rules, guess, &self.prover.rules);
        if let Some(value) = truth.value() {
            return vec![Claim::Value(value)];
        }
        self.outcomes()
            .iter()
            .filter_map(|&outcome| {
                Some(Claim::Type(outcome, self.question.at_starts(truth.condition(outcome)?)))
            })
            .collect()
    }

    /// The conjectures that the largest chart bears out, and how far it goes.
    pub(super) fn surviving_conjectures(&self) -> (Vec<Claim>, u64) {
        let mut claims = if self.conjectures.is_empty() {
            self.guessed_claims()
        } else {
            self.conjectures.clone()
        };
        let largest: Option<Rc<Chart>> = self.prover.charts.largest(self.target());
        let chart = largest.and_then(|chart| self.restricted(&chart).ok());
        claims.retain(|claim| {
            chart.as_ref().is_some_and(|chart| {
                !chart.points.is_empty() && chart.disagreements(claim) == Ok(Vec::new())
            })
        });
        let checked_to = chart
            .filter(|_| !claims.is_empty())
            .map_or(self.prover.charts.checked_to, |chart| chart.checked_to());
        (claims, checked_to)
    }
}
