//! Tests conjectures on ever larger positions, which they were not fitted to.

use grundy_core::Result;
use grundy_core::text::list;
use grundy_expr::Claim;
use grundy_kernel::conditions::names;

use super::Inquiry;
use crate::Attempt;
use crate::chart::Chart;

impl Inquiry<'_> {
    /// Searches on from the largest chart while a claim stands, until a limit is reached.
    /// The user's claim that falls is refuted, and one that was guessed is dropped.
    pub(super) fn test_further(&mut self, attempt: &mut Attempt) -> Result<()> {
        let mut budget = self.question.testing_budget(&self.prover.budget);
        if self.question.strategy.is_some() {
            // The strategy is tested afterwards.
            budget = budget.clone().with_time(budget.time_left().unwrap_or_default() / 2);
        }
        self.prover.charts.set_budget(&budget);
        let (within, mut last) = (self.spoken_of(), self.prover.charts.largest(self.target()));
        while let Some(inner) = last.filter(|chart| !chart.is_whole() && !attempt.claims.is_empty())
        {
            let shell = self.prover.charts.shell(&inner, &within)?;
            for claim in attempt.claims.clone() {
                if self.falls(&claim, &shell, attempt)? {
                    attempt.claims.retain(|other| *other != claim);
                }
            }
            attempt.checked_to = shell.checked_to();
            last = Some(shell.into());
        }
        Ok(())
    }

    fn falls(&mut self, claim: &Claim, chart: &Chart, attempt: &mut Attempt) -> Result<bool> {
        if self.question.claim.is_some() {
            self.refute_in(claim, chart)?;
            return Ok(self.refutation.is_some());
        }
        let Some(&at) = chart.disagreements(claim)?.first() else { return Ok(false) };
        let point = names(&self.prover.rules).into_iter().zip(chart.points.point(at));
        let place: Vec<String> = point.map(|(name, number)| format!("{name} = {number}")).collect();
        attempt.obstacle =
            format!("the best guess, `{claim}`, is false at {}", list(&place, "and"));
        Ok(true)
    }
}
