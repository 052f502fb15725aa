//! A report's theorem as a file for Lean.

use std::time::Duration;

use grundy_core::{Budget, Error, Result};
use grundy_kernel::AnyTheorem;
use grundy_prose::Report;
use grundy_prove::restated_by_automaton;

/// Unless a limit is given, so that `prove` always ends.
const EXPORT_TIME: Duration = Duration::from_secs(30);

pub(super) fn file(report: &Report, is_claimed: bool, budget: &Budget) -> Result<String> {
    let budget = budget.clone().with_time(budget.time_left().unwrap_or(EXPORT_TIME));
    match report.any_theorem() {
        _ if report.exceeds_theorem => {
            Err(Error::unsettled("this says more than one theorem does")
                .with_help("to write a theorem for Lean, leave out the claim"))
        }
        Some(any @ AnyTheorem::Numbers(theorem)) => budget.watch(|| {
            let export = |it| grundy_lean::export(&AnyTheorem::Numbers(it), &budget);
            let Some([claimed, bare]) = restated_by_automaton(theorem, &budget) else {
                return grundy_lean::export(any, &budget);
            };
            // With an automaton for the induction, only the last step has the formula in it.
            let exported = export(claimed).or_else(|_| grundy_lean::export(any, &budget));
            exported.or_else(|error| if is_claimed { Err(error) } else { export(bare) })
        }),
        Some(theorem) => budget.watch(|| grundy_lean::export(theorem, &budget)),
        None if report.is_partial() => {
            Err(Error::unsettled("a theorem about small piles only cannot be written for Lean"))
        }
        None => Err(Error::unsettled(format!(
            "there is no theorem to write for Lean: the status is `{}`",
            report.status().word()
        ))),
    }
}
