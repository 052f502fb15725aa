//! The parts of a statement that follow from its solution.

mod advice;
mod digit_rule;
pub mod given;
mod mirror;
mod plan;

use grundy_core::Outcome;
use grundy_expr::defined::defined;
use grundy_expr::{Claim, Expr};

pub use self::advice::{Advice, Description, Step};
pub use self::digit_rule::{DigitRule, DigitShape};
pub use self::mirror::Mirror;
pub use self::plan::{Aim, Case, Choice, Duty, Plan, When, allowed};
use crate::conditions::{has_values, legal, names, speaks_of};
use crate::refusal::require;
use crate::{
    AppliedSolution, Certificate, Checked, Decider, Piles, Refusal, Solution, Statement, Theorem,
    least_period,
};

/// `draft` has the right solution, and the rest is in doubt.
pub(crate) fn verify(draft: &Theorem, decider: &mut Decider) -> Checked {
    // Naming every field makes it an error to add one and not check it.
    let Statement {
        solution: _,
        piles,
        restriction,
        claims,
        period,
        plans,
        mirror,
        digit_rule,
        given_strategy,
    } = draft.statement();
    let known = match draft.certificate() {
        Certificate::Corollary { basis, .. }
            if basis.has_setting(draft.game(), draft.statement()) =>
        {
            Some(basis.statement())
        }
        _ => None,
    };
    require(!matches!(piles, Piles::Count(0 | 1)), "piles are at least two")?;
    let frame = piles.frame(draft.game())?;
    if let Some(restriction) = restriction {
        require(restriction.is_condition(), "a restriction is a condition")?;
        match has_value(restriction, &legal(&frame), &names(&frame), decider) {
            // Nothing is stated of a position where it has none, so doubt costs no truth.
            Err(Refusal::Undecided(_) | Refusal::Unconfirmed(_)) => {}
            decided => decided?,
        }
    }
    let stated = legal(&frame).and(restriction.clone().unwrap_or(true.into()));
    for claim in
        claims.iter().filter(|claim| known.is_none_or(|known| !known.claims.contains(claim)))
    {
        let about = match claim {
            Claim::Value(value) => {
                require(
                    has_values(draft.game()) && !value.is_condition(),
                    "this is no Grundy value",
                )?;
                draft.values().filter(|_| *piles == Piles::One)
            }
            Claim::Type(_, condition) => {
                require(*piles != Piles::Any && condition.is_condition(), "this is no type")?;
                None
            }
        };
        has_value(claim.expr(), &stated, &names(&frame), decider)?;
        AppliedSolution::of(about.unwrap_or(draft), &frame).compare(&stated, claim, decider)?;
    }
    if period.is_some() && known.is_none_or(|known| known.period != *period) {
        let pile = draft.values().unwrap_or(draft);
        require(least_period(pile) == *period, "this is not the least period and preperiod")?;
    }
    for plan in plans.iter().filter(|plan| known.is_none_or(|known| !known.plans.contains(plan))) {
        plan.verify(draft, decider)?;
    }
    if let Some(mirror) =
        mirror.as_ref().filter(|_| known.is_none_or(|known| known.mirror != *mirror))
    {
        mirror.verify(draft, decider)?;
    }
    if let Some(rule) = digit_rule {
        rule.verify(draft, decider)?;
    }
    match given_strategy {
        Some(strategy) if known.is_none_or(|known| known.given_strategy != *given_strategy) => {
            given::verify(draft, strategy, &frame, &stated, decider)
        }
        _ => Ok(()),
    }
}

/// That `expr` uses only `names`, and can be evaluated wherever `given` holds.
pub(crate) fn has_value(
    expr: &Expr,
    given: &Expr,
    names: &[String],
    decider: &mut Decider,
) -> Checked {
    require(speaks_of(expr, names), "a formula has a name that the position has not")?;
    match decider.follows(given, &defined(expr)) {
        // It may be only `given` that is beyond the procedure.
        Err(doubt @ (Refusal::Undecided(_) | Refusal::Unconfirmed(_))) => {
            decider.valid(&defined(expr).into()).map_err(|_| doubt)
        }
        decided => decided,
    }
}

/// That `losing` is all the P-positions of [`Theorem::played_rules`].
fn is_losing(draft: &Theorem, losing: &Expr, decider: &mut Decider) -> Checked {
    let rules = draft.played_rules()?;
    require(rules.is_impartial() && losing.is_condition(), "these are no P-positions")?;
    let says_so = |claim: &Claim| {
        matches!(Solution::from_claim(claim), Solution::Losing(stated) if stated == *losing)
            && matches!(claim, Claim::Type(Outcome::Previous | Outcome::Next, _))
    };
    if draft.states_all_solved() && draft.claims().iter().any(says_so) {
        return Ok(());
    }
    has_value(losing, &legal(&rules), &names(&rules), decider)?;
    let claim = Claim::Type(Outcome::Previous, losing.clone());
    AppliedSolution::of(draft, &rules).compare(&legal(&rules), &claim, decider)
}
