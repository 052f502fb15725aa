//! Theorems about a few numbers, where play may return to a position or end in a draw.

use std::time::Duration;

use grundy_core::{Budget, ErrorKind, Player, Result};
use grundy_expr::{Env, Expr};
use grundy_kernel::conditions::names;
use grundy_kernel::methods::search::with_parameters;
use grundy_prose::Report;
use grundy_prove::DEFAULT_TIME_LIMIT;
use grundy_prove::draws::{DrawProver, DrawTheorem, Judged};
use grundy_rulebook::Winner;
use grundy_rules::{DrawingRules, Manner};
use num_bigint::BigInt;
use serde_json::json;

use super::rulebook::Sought;
use super::trial::{Trial, wrong_type};
use super::{LARGEST_RULES, size};
use crate::{Engine, Piles, PositionType, Request};

/// If there is no theorem by then, a given claim is tested by search.
const TIME_FOR_A_CLAIM: Duration = Duration::from_secs(6);

pub(super) fn seek(
    trial: &Trial,
    _: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    let book = trial.book;
    let may_draw =
        book.is_endless || book.endings.iter().any(|it| it.winner == Some(Winner::Nobody));
    let piles = match request.piles {
        _ if !may_draw || book.board().is_some() => return Ok(Sought::Unsuited),
        Some(Piles::Count(count)) => Some(count),
        None if book.is_of_numbers() => None,
        _ => return Ok(Sought::Unsuited),
    };
    if request.strategy.is_some() {
        return Ok(Sought::Blocked("none is judged where the game may be drawn".to_owned()));
    }
    let time = budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT);
    let time = if trial.claims.is_empty() { time } else { TIME_FOR_A_CLAIM.min(time * 2 / 3) };
    let slice = budget.clone().with_time(time);
    match slice.watch(|| sought(trial, piles, &slice)) {
        Err(limit) if limit.is_limit() && limit.kind() != ErrorKind::Cancelled => {
            Ok(Sought::Blocked(limit.message().to_owned()))
        }
        sought => sought,
    }
}

fn sought(trial: &Trial, piles: Option<usize>, budget: &Budget) -> Result<Sought> {
    let played = trial.played();
    let manner =
        Manner { misere: played.misere, shares_moves: played.shares_moves, ..Manner::default() };
    let game = DrawingRules::new(trial.book, trial.settings, piles, manner)?;
    if size(&game.rules) > LARGEST_RULES || played.unset().any(|it| it.is_set) {
        return Ok(Sought::Unsuited);
    }
    let said = |term| game.said(term, &trial.axes.names);
    let claims = trial.claims.iter().map(|claim| Ok((claim.form, said(&claim.term)?)));
    let claims = claims.collect::<Result<Vec<_>>>()?;
    let within = trial.condition.as_ref().map(|(term, _)| said(term)).transpose()?;
    let starts = game.rules.unrolling.iter().map(|unrolling| unrolling.starts());
    let among = Expr::all(starts.chain(within));

    let mut prover = DrawProver::new(&game, budget);
    let claimed: Vec<Expr> = claims.iter().map(|claim| claim.1.clone()).collect();
    let Some(theorem) = prover.find(&claimed)? else {
        return Ok(Sought::Blocked(prover.obstacle()));
    };
    let claims = if claims.is_empty() { theorem.statement().claims.clone() } else { claims };
    let report = match prover.judge(&theorem, among, claims)? {
        Judged::Proved(theorem) => Some(trial.searched(&trial.claims).by_regions(&theorem, budget)),
        Judged::Refuted(index, at) => refutation(trial, &theorem, (index, &claimed[index]), &at)?,
        Judged::Blocked(why) => return Ok(Sought::Blocked(why)),
    };
    Ok(report.map_or(Sought::Unsuited, |report| Sought::Found(report.into())))
}

/// Of the claim at `index`. `None` if it has no value at `point`, or is right there.
fn refutation(
    trial: &Trial,
    theorem: &DrawTheorem,
    (index, condition): (usize, &Expr),
    point: &[BigInt],
) -> Result<Option<Report>> {
    let rules = &theorem.game().rules;
    let (names, env) = (names(rules), Env::of(&names(rules), point));
    let is_within = |(term, _): &(_, _)| {
        theorem.game().said(term, &trial.axes.names).and_then(|it| it.holds(&env)) == Ok(true)
    };
    let (Ok(holds), true) = (condition.holds(&env), trial.condition.iter().all(is_within)) else {
        return Ok(None);
    };
    let [left, right] = Player::BOTH.map(|player| theorem.verdict(player, &env));
    let claim = &trial.claims[index..=index];
    let Some((words, data)) = wrong_type(claim[0].form, holds, PositionType::new(left?, right?))
    else {
        return Ok(None);
    };
    let (position, parameters) = point.split_at(rules.dimension());
    let position = with_parameters(rules, parameters)?.rules().position_text(position);
    let at = names.into_iter().zip(point.iter().map(|number| json!(number.to_string()))).collect();
    let finder = "The game's theorem for every size";
    Ok(Some(trial.searched(claim).refuted(at, &position, (&words, data), finder)))
}
