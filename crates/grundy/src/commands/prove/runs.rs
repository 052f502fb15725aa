//! Theorems about words that fall into independent runs, each of which is a pile.

use std::time::Duration;

use grundy_core::{Budget, ErrorKind, Result};
use grundy_english::Form;
use grundy_expr::Env;
use grundy_expr::term::Op;
use grundy_kernel::Theorem;
use grundy_kernel::conditions::has_values;
use grundy_kernel::runs::Word;
use grundy_prose::{Report, Status};
use grundy_prove::DEFAULT_TIME_LIMIT;

use super::claim::{BookClaim, in_full};
use super::rulebook::Sought;
use super::trial::Trial;
use super::{by_prover, given, lists, question};
use crate::{Engine, Piles, Request};

/// Many games of piles are open problems, and other methods must have their turn.
const TIME: Duration = Duration::from_secs(4);

pub(super) fn seek(
    trial: &Trial,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    if request.strategy.is_some() || !trial.book.board().is_some_and(|board| board.is_word) {
        return Ok(Sought::Unsuited);
    }
    let time = TIME.min(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT) / 2);
    let slice = &budget.clone().with_time(time);
    let is_of_words = trial.axes.counts_words;
    let sought = slice.watch(|| {
        match grundy_prove::runs::find(
            &trial.played(),
            if is_of_words { "n" } else { "cols" },
            slice,
        )? {
            Some(runs) if is_of_words => of_every_word(trial, &runs, engine, request, slice),
            Some(runs) => of_starts(trial, &runs, request, slice),
            None => Ok(Sought::Unsuited),
        }
    });
    match sought {
        // Whatever does not suit a pile, such as a claim about cells, is for another method.
        Err(error) if error.kind() != ErrorKind::Cancelled => Ok(Sought::Unsuited),
        sought => sought,
    }
}

fn unsolved(runs: &Theorem<Word>) -> Sought {
    let lines: Vec<_> =
        runs.statement().pile.moves.iter().map(|it| format!("`{}`", it.text)).collect();
    Sought::Blocked(format!(
        "each run is a pile with the moves {}, but no theorem was found for such piles",
        grundy_core::text::list(&lines, "and")
    ))
}

/// Each start must be one run.
fn of_starts(
    trial: &Trial,
    runs: &Theorem<Word>,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    let cutting = &runs.statement().cutting;
    let is_one_run = match trial.book.board().and_then(|board| board.start.as_ref()) {
        Some(start) => matches!(start.op, Op::Letter(letter) if letter == cutting.letter),
        None => cutting.letter == 0,
    };
    // The pile's rules have no `let`, so there such a claim would mean something else.
    let mut has_let = false;
    for term in trial.claims.iter().map(|it| &it.term).chain(trial.condition.iter().map(|it| &it.0))
    {
        term.visit(&mut |node| has_let |= matches!(node.op, Op::Defined(_)));
    }
    if !is_one_run || has_let || cutting.name != "cols" {
        return Ok(Sought::Unsuited);
    }
    let claims: Vec<String> = trial.claims.iter().map(BookClaim::to_string).collect();
    let request =
        &Request { claim: (!claims.is_empty()).then(|| claims.join("; ")), ..request.clone() };
    let mut bare = question(runs.statement().pile.clone(), request.piles, request)?;
    // No start is empty, but what is found of every pile is true of the starts too.
    if !claims.is_empty() {
        bare = bare.with_restriction("cols >= 1")?;
    }
    let mut report = given::report(&bare, request, None, Duration::ZERO, budget)?;
    report.readings.clear();
    Ok(match report.status() {
        Status::Proved => {
            report.of_one_run(runs).map_or(Sought::Unsuited, |it| Sought::Found(it.into()))
        }
        Status::Refuted => Sought::Found(report.into()),
        _ => unsolved(runs),
    })
}

/// A given claim must be the theorem's own.
fn of_every_word(
    trial: &Trial,
    runs: &Theorem<Word>,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    let pile = &runs.statement().pile;
    let may_be_own = |claim: &BookClaim| claim.to_string().contains("xor(");
    if !has_values(pile) || trial.condition.is_some() || !trial.claims.iter().all(may_be_own) {
        return Ok(Sought::Unsuited);
    }
    let piles =
        by_prover(question(pile.clone(), Some(Piles::Any), request)?, Duration::ZERO, budget)?;
    // Such values mostly say that some count is odd, and a proof that says so is plainer.
    if trial.claims.is_empty()
        && piles.theorem().is_some_and(has_tiny_values)
        && let Ok(Sought::Found(plainer)) =
            lists::seek(trial, engine, request, &budget.clone().with_time(TIME / 2))
        && plainer.status() == Status::Proved
        && !plainer.is_partial()
    {
        return Ok(Sought::Found(plainer));
    }
    let Some(report) = trial.searched(&[]).by_runs(runs, piles) else { return Ok(unsolved(runs)) };
    Ok(match has_claims(trial, &report)? {
        true => Sought::Found(report.into()),
        false => Sought::Unsuited,
    })
}

/// Whether the first piles all have the value 0 or 1.
fn has_tiny_values(theorem: &Theorem) -> bool {
    let label = |pile: u32| theorem.label(&Env::of(&theorem.solved_rules().position, &[pile]));
    (0..32)
        .all(|pile| label(pile).is_ok_and(|it| it.value().is_some_and(|value| value.bits() <= 1)))
}

/// Whether the trial's claims are among the report's, of which the first is `P iff VALUE == 0`.
fn has_claims(trial: &Trial, report: &Report) -> Result<bool> {
    let claims = report.claims();
    let text = claims[0].trim_start_matches("P iff ");
    let losing = trial.book.condition(text, &trial.axes)?;
    let own =
        [(Form::Iff("P"), in_full(&losing, text)), (Form::Value, in_full(&losing.parts[0], text))];
    Ok(trial.claims.iter().all(|it| own.contains(&(it.form, in_full(&it.term, &it.source)))))
}
