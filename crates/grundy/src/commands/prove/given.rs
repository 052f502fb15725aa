//! The prover's verdict on what the user gives: any number of claims, and a strategy.

use std::time::Duration;

use grundy_core::{Budget, Result};
use grundy_english::{Claim, Form, Reading};
use grundy_expr::Expr;
use grundy_kernel::Piles;
use grundy_prose::{Report, Status};
use grundy_prove::{DEFAULT_TIME_LIMIT, Question};

use super::{any_piles, by_prover};
use crate::Request;

/// Claims, each with what its formula would be beyond the starts of unrolled rules.
type Read = (Reading<Vec<Claim>>, Vec<Option<Expr>>);

/// `read` has the request's claims, if they have been read already.
pub(super) fn report(
    bare: &Question,
    request: &Request,
    read: Option<Read>,
    testing: Duration,
    budget: &Budget,
) -> Result<Report> {
    if let (Some(text), None, Piles::Any) = (&request.strategy, &request.claim, bare.piles)
        && bare.rules.is_impartial()
    {
        return any_piles::strategy(bare, text, request, budget);
    }
    let (reading, everywhere) = match (read, &request.claim) {
        (Some((reading, everywhere)), _) => (Some(reading), everywhere),
        (None, text) => (text.as_ref().map(|text| bare.read_claim(text)).transpose()?, Vec::new()),
    };
    let claims = reading.as_ref().map_or(&[][..], |reading| &reading.meaning);
    let with_strategy = |question: Question| match &request.strategy {
        Some(text) => question.with_strategy(text),
        None => Ok(question),
    };
    let is_of_sums = |claim: &Claim| bare.piles == Piles::Any && claim.form != Form::Value;
    let (of_sums, others): (Vec<_>, Vec<_>) =
        claims.iter().enumerate().partition(|it| is_of_sums(it.1));
    let mut questions = Vec::new();
    for (at, claim) in others {
        let mut question = bare.clone().with_read_claim(claim)?;
        let own = everywhere.get(at).cloned().flatten().filter(|_| question.one_way.is_none());
        question.claim_everywhere = own.map(|it| question.rules.with_parameters(&it));
        questions.push(question);
    }
    // A claim of one direction narrows its question, and must not narrow the strategy's.
    if request.strategy.is_some() || claims.is_empty() {
        let shared = questions.pop_if(|question| question.one_way.is_none());
        questions.push(with_strategy(shared.unwrap_or_else(|| bare.clone()))?);
    }
    let strategy = questions.last().and_then(|question| question.strategy.clone());

    let (mut reports, mut empty, count) = (Vec::new(), None, questions.len() + of_sums.len());
    let share = |done: usize| match count - done {
        1 => budget.clone(),
        left => {
            budget.clone().with_time(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT) / left as u32)
        }
    };
    for (done, question) in questions.into_iter().enumerate() {
        // Once one is refuted, only a smaller counterexample is of interest.
        let is_settled = reports.iter().any(|it: &Report| it.status() == Status::Refuted);
        match by_prover(question, if is_settled { Duration::ZERO } else { testing }, &share(done)) {
            Err(error) if Question::is_empty_claim(&error) => empty = Some(error),
            report => reports.push(report?),
        }
    }
    for (done, (_, claim)) in (count - of_sums.len()..).zip(of_sums) {
        reports.push(any_piles::report(bare, claim, request, &share(done))?);
    }
    let mut report = match (Report::joint(reports), empty) {
        (Some(report), _) => report,
        (None, Some(empty)) => return Err(empty),
        (None, None) => Report::unknown("There was nothing to judge."),
    };
    report.readings.extend(reading.map(|it| it.with(())));
    report.readings.extend(strategy.map(|it| it.with(())));
    Ok(report)
}
