//! Theorems about lists and words of every length.

use std::time::Duration;

use grundy_core::{Budget, Result};
use grundy_english::Form;
use grundy_expr::term::{Op, Slot, Term};
use grundy_kernel::lists::ListGame;
use grundy_kernel::{Refusal, StartClaim};
use grundy_prose::Status;
use grundy_prove::lists::{ListFinding, ListQuestion, Stated, find, long_counterexample};

use super::claim::BookClaim;
use super::rulebook::Sought;
use super::trial::{TIME, Trial};
use crate::{Engine, Request};

const LONGEST_SEARCH: Duration = Duration::from_secs(60);

pub(super) fn seek(
    trial: &Trial,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    let axes = &trial.axes;
    if request.strategy.is_some() || !axes.names.is_empty() && !axes.counts_words {
        return Ok(Sought::Unsuited);
    }
    if trial.claims.iter().any(|claim| claim.form == Form::Value) {
        return Ok(Sought::Blocked(
            "a theorem for every length says who wins, and gives no values".to_owned(),
        ));
    }
    let game = match ListGame::new(trial.played()) {
        Ok(game) => game,
        // A pattern may have no value for a choice that its guard rules out.
        Err(Refusal::Stopped(error)) => return Ok(Sought::Blocked(error.message().to_owned())),
        Err(Refusal::Unfit(why)) => return Ok(Sought::Blocked(why.to_owned())),
        Err(_) => return Ok(Sought::Unsuited),
    };
    let alone = |term: &Term| without_locals(term, axes.names.len());
    let claims = trial.claims.iter().map(|it| StartClaim { form: it.form, term: alone(&it.term) });
    let among = trial.condition.as_ref().map(|it| alone(&it.0));
    let question = ListQuestion { game, games: trial.games()?, claims: claims.collect(), among };
    // Search must be left the time to refute a claim.
    let time = budget
        .time_left()
        .map_or(LONGEST_SEARCH, |left| LONGEST_SEARCH.min(left - TIME.min(left / 3)));
    let slice = budget.clone().with_time(time);
    let finding = match slice.watch(|| find(&question, &slice)) {
        Err(limit) if limit.is_limit() => return Ok(Sought::Blocked(limit.message().to_owned())),
        finding => finding?,
    };
    let with_claims = |stated: &[Stated]| -> Result<Trial> {
        let read = |Stated { claim, text }: &Stated| {
            let term = trial.book.condition(text, axes)?;
            Ok(BookClaim { form: claim.form, term, source: text.clone(), is_typed: false })
        };
        let claims = stated.iter().map(read).collect::<Result<_>>()?;
        Ok(Trial { claims, axes: axes.clone(), condition: trial.condition.clone(), ..*trial })
    };
    let report = match finding {
        ListFinding::Proved(theorem, stated) => {
            let found = with_claims(&stated)?;
            let claims = if stated.is_empty() { &trial.claims } else { &found.claims };
            trial.searched(claims).for_every_length(&theorem, budget)
        }
        ListFinding::Besides(theorem, why) => {
            let searched = trial.report(engine, &why, budget)?;
            let long = match searched.status() {
                Status::Refuted => None,
                _ => long_counterexample(&theorem, &question, budget)?,
            };
            long.map_or(searched, |it| trial.refuted_by_theorem(&it))
        }
        ListFinding::Open(stated, why) if trial.claims.is_empty() && !stated.is_empty() => {
            let tested = with_claims(&stated)?.report(engine, &why, budget)?;
            match tested.status() {
                Status::Conjectured => tested,
                Status::Refuted => {
                    return Ok(Sought::Blocked(
                        "the formula that fits the smallest positions fails at larger ones"
                            .to_owned(),
                    ));
                }
                _ => return Ok(Sought::Blocked(why)),
            }
        }
        ListFinding::Open(_, why) => return Ok(Sought::Blocked(why)),
    };
    Ok(Sought::Found(report.into()))
}

/// A term about a start, without the first `count` local names, which it does not use.
fn without_locals(term: &Term, count: usize) -> Term {
    let mut term = term.clone();
    term.rewrite(&mut |node| {
        if let Op::Variable(_, Slot::Local(slot)) = &mut node.op {
            *slot -= count;
        }
    });
    term
}
