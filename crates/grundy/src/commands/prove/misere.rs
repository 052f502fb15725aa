//! Any number of impartial piles in misère play: like Nim if they play so, and else by a quotient.

use std::time::Duration;

use grundy_core::{Budget, Result};
use grundy_kernel::methods::narrowed;
use grundy_kernel::misere::{in_normal_play, suits};
use grundy_kernel::{Piles, bounds};
use grundy_prose::{Report, Status};
use grundy_prove::{DEFAULT_TIME_LIMIT, Question, misere, prove_and_explain};

use super::as_list::is_among;
use crate::Request;

const TIME_FOR_VALUES: Duration = Duration::from_secs(8);
/// A game that plays like Nim has its theorem already, so its quotient must be quick to find.
const TIME_FOR_QUOTIENT: Duration = Duration::from_secs(3);

/// What takes the place of `unsettled`, the verdict on several piles of `bare`.
pub(super) fn instead(
    unsettled: &Report,
    bare: &Question,
    request: &Request,
    budget: &Budget,
) -> Result<Option<Report>> {
    let is_wanted = matches!(
        (bare.piles, unsettled.status()),
        (Piles::Any, Status::Conjectured) | (Piles::Any | Piles::Count(_), Status::Unknown)
    );
    let is_spent = budget.check().is_err();
    if !is_wanted || is_spent || !suits(&bare.rules) || request.strategy.is_some() {
        return Ok(None);
    }
    let budget = &budget.clone().with_time(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT));
    match budget.watch(|| report(bare, request, budget)) {
        Err(limit) if limit.is_limit() => {
            Ok(request.claim.is_none().then(|| Report::stopped(limit)))
        }
        report => report,
    }
}

fn report(bare: &Question, request: &Request, budget: &Budget) -> Result<Option<Report>> {
    let like_nim = like_nim(bare, budget)?;
    if like_nim.is_some() || request.claim.is_some() {
        return Ok(like_nim.filter(|report| is_among(request, report)));
    }
    if let Some(unset) = bare.rules.parameters.first() {
        return Ok(Some(Report::unknown(&format!(
            "No theorem was found for every value of `{}`. With a value for each parameter, a misère \
             quotient is sought.",
            unset.name
        ))));
    }
    let within = bare.restriction.clone().unwrap_or(true.into());
    let highs = bounds::of(&narrowed(&bare.piles.frame(&bare.rules)?, &within));
    let largest =
        highs.iter().try_fold(0, |most, it| Some(usize::try_from(it.high?).ok()?.max(most)));
    Ok(misere::quotient(&bare.rules, largest, budget)?.map(Report::of_quotient))
}

fn like_nim(bare: &Question, budget: &Budget) -> Result<Option<Report>> {
    let rules = &bare.rules;
    if !misere::may_be_like_nim(rules, budget) {
        return Ok(None);
    }
    let mut normal = Question::new(in_normal_play(rules)).with_piles(Piles::Any)?;
    normal.testing_time = Duration::ZERO;
    let time = budget.time_left().map_or(TIME_FOR_VALUES, |left| TIME_FOR_VALUES.min(left / 3));
    let judgement = prove_and_explain(&normal, &budget.clone().with_time(time))?;
    let Some(values) = judgement.theorem() else { return Ok(None) };
    let Some(theorem) = misere::like_nim(rules, values.clone(), budget)? else { return Ok(None) };
    // Values that do not repeat may be unbounded, and then the quotient is infinite.
    let brief = &budget.clone().with_time(TIME_FOR_QUOTIENT);
    let found = values.period().and_then(|_| misere::quotient(rules, None, brief).ok()?);
    let quotient = found.filter(|it| it.limit.is_none()).map(|it| it.theorem);
    Ok(Some(Report::of_like_nim(&theorem, quotient.as_ref(), bare.piles, budget)))
}
