//! Theorems about the starts of a board, by a mirror, a pairing or strategy stealing.

use std::time::Duration;

use grundy_calc::GameCall;
use grundy_core::{Budget, Result, Span};
use grundy_english::Form;
use grundy_expr::{Argument, BigInt, Env, Expr};
use grundy_kernel::boards::BoardModel;
use grundy_kernel::{Checked, Decider, Refusal};
use grundy_prose::boards::{self as prose, Searched};
use grundy_prose::{Report, Status};
use grundy_prove::boards::{BoardTheorem, Summary, Survey, clause, contradiction, types_at};
use grundy_rulebook::parameters::call_text;
use serde_json::json;

use super::rulebook::Sought;
use super::trial::{Trial, wrong_type};
use crate::analysis::Analyst;
use crate::position::Position;
use crate::{Engine, Request};

/// Seeking a theorem ends at this time, since a refutation waits for it.
const PROVING_TIME: Duration = Duration::from_secs(6);
/// The open starts are searched up to these sizes, or for this long.
const LONGEST_SIDE: u32 = 5;
const MOST_CELLS: u32 = 15;
const LONGEST_WORD: u32 = 10;
const SEARCH_TIME: Duration = Duration::from_secs(1);
/// What an unset parameter is in that search.
const PARAMETER: u32 = 3;

pub(super) fn seek(
    trial: &Trial,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    let is_about_types = trial.claims.iter().all(|claim| claim.form != Form::Value);
    let has_sizes = trial.book.board().is_some() && !trial.axes.counts_words;
    if !has_sizes || !is_about_types || request.strategy.is_some() || request.piles.is_some() {
        return Ok(Sought::Unsuited);
    }
    let slice = budget.clone().with_time(PROVING_TIME);
    let decider = &mut Decider::new(&slice);
    let found =
        slice.watch(|| Ok(theorem(trial, decider))).unwrap_or_else(|limit| Err(limit.into()));
    let (theorem, summary) = match found {
        Ok(Found::Theorem(theorem, summary)) => (theorem, summary),
        Ok(Found::Contradiction(refutation)) => {
            // A start that the theorem leaves open may be a smaller one.
            let searched = trial.report(engine, "", budget)?;
            let is_smaller = searched.status() == Status::Refuted;
            return Ok(Sought::Found(if is_smaller { Box::new(searched) } else { refutation }));
        }
        Err(Refusal::Stopped(error)) if !error.is_limit() => return Err(error),
        Err(_) if let Err(limit) = budget.check() => {
            return Ok(Sought::Found(Box::new(Report::stopped(limit))));
        }
        Err(refusal) => return Ok(Sought::Blocked(clause(&refusal))),
    };
    let mut about = trial.searched(&trial.claims);
    if trial.claims.is_empty() {
        about.claims =
            summary.claims.iter().map(|(form, sizes)| format!("{form} {sizes}")).collect();
    }
    let mut searched = Searched::default();
    if summary.is_partial {
        let slice = budget.clone().with_time(SEARCH_TIME);
        // The theorem stands, however the search ends.
        _ = slice
            .watch(|| search_open(trial, &theorem, &mut searched, &mut engine.analyst(&slice)));
    }
    let report = prose::report(&about, &theorem, (&summary, &searched), &mut Decider::new(budget));
    Ok(Sought::Found(Box::new(report)))
}

enum Found {
    Theorem(BoardTheorem, Summary),
    /// A theorem refutes a claim, at a start that may be beyond search.
    Contradiction(Box<Report>),
}

fn theorem(trial: &Trial, decider: &mut Decider) -> Checked<Found> {
    let model = BoardModel::read(&trial.played(), decider)?;
    let among = trial.condition.as_ref().map(|(term, _)| model.condition(term)).transpose()?;
    let claims = trial.claims.iter().map(|claim| Ok((claim.form, model.condition(&claim.term)?)));
    let claims: Vec<(Form, Expr)> = claims.collect::<Checked<_>>()?;
    let mut survey = Survey::new(&model, among, decider)?;
    survey.try_all(decider)?;
    let theorem = match claims.is_empty() {
        true => survey.theorem(decider),
        false => survey.prove(&claims, decider).or_else(|_| {
            claims.iter().try_for_each(|claim| survey.borrow_words(&claim.1, decider))?;
            survey.try_all(decider)?;
            survey.prove(&claims, decider)
        }),
    };
    match theorem {
        Err(Refusal::Stopped(limit)) => Err(limit.into()),
        Ok(_) if survey.is_empty() && !claims.is_empty() => {
            Err(Refusal::Unfit("the claim speaks of no start"))
        }
        _ if survey.is_empty() => Err(Refusal::Undecided(survey.obstacles.join(", and "))),
        Err(Refusal::Fails(_)) => {
            refutation(trial, &survey.theorem_of(&[], decider)?, &claims, decider)
        }
        theorem => Ok(Found::Theorem(theorem?, survey.summary(decider)?)),
    }
}

fn refutation(
    trial: &Trial,
    theorem: &BoardTheorem,
    claims: &[(Form, Expr)],
    decider: &mut Decider,
) -> Checked<Found> {
    let (names, sides) = (theorem.game().names(), trial.axes.names.len());
    for (claim, typed) in claims.iter().zip(&trial.claims) {
        let Some(values) = contradiction(theorem, claim, decider)? else { continue };
        let numbers: Vec<BigInt> =
            names.iter().map(|it| values.get(it).cloned().unwrap_or_default()).collect();
        let env = Env::of(names, &numbers);
        let actual = types_at(theorem, &env)?.names().collect::<String>().parse()?;
        let fault = wrong_type(claim.0, claim.1.holds(&env)?, actual);
        let is_small = numbers[..sides].iter().product::<BigInt>() <= MOST_CELLS.into();
        let Some((words, data)) = fault.filter(|_| !is_small) else { continue };
        let named = names.iter().zip(&numbers);
        let at = named.clone().map(|(name, number)| (name.clone(), json!(number.to_string())));
        let arguments = numbers[..sides]
            .iter()
            .map(BigInt::to_string)
            .chain(trial.settings.iter().map(|(name, value)| format!("{name}={value}")))
            .chain(named.skip(sides).map(|(name, number)| format!("{name}={number}")));
        let (start, about) =
            (call_text(&trial.book.name, arguments), trial.searched(std::slice::from_ref(typed)));
        let report = about.refuted_far_out(at.collect(), &start, (&words, data));
        return Ok(Found::Contradiction(Box::new(report)));
    }
    Err(Refusal::Unfit("the claim says more than mirrors, symmetry and stealing show"))
}

/// Adds the small starts that `theorem` leaves open, from the smallest on.
fn search_open(
    trial: &Trial,
    theorem: &BoardTheorem,
    found: &mut Searched,
    analyst: &mut Analyst,
) -> Result<()> {
    let (model, subject) = (theorem.game(), trial.subject);
    let mut all: Vec<Vec<u32>> = match trial.axes.names.len() {
        1 => (1..=LONGEST_WORD).map(|cols| vec![cols]).collect(),
        _ => (1..=LONGEST_SIDE)
            .flat_map(|rows| (1..=LONGEST_SIDE).map(move |cols| vec![rows, cols]))
            .collect(),
    };
    all.retain(|sides| sides.iter().product::<u32>() <= MOST_CELLS);
    all.sort_by_key(|sides| sides.iter().product::<u32>());
    let unset: Vec<&String> = model.names()[trial.axes.names.len()..].iter().collect();
    let within = Expr::all([model.domain()].into_iter().chain(&theorem.statement().among).cloned());
    let typed = |number: &u32| Argument { is_quoted: false, ..number.to_string().as_str().into() };
    let named = |name: &&String| Argument {
        name: Some(((*name).clone(), Span::default())),
        ..typed(&PARAMETER)
    };
    found.settings = unset.iter().map(|&name| (name.clone(), PARAMETER)).collect();
    for sides in all {
        let env = Env::of(model.names(), &[sides.clone(), vec![PARAMETER; unset.len()]].concat());
        if !within.holds(&env)? || types_at(theorem, &env)?.names().count() == 1 {
            continue;
        }
        let arguments = sides
            .iter()
            .map(typed)
            .chain(subject.arguments.iter().cloned())
            .chain(unset.iter().map(named));
        let call = GameCall {
            name: subject.name.clone(),
            name_span: Span::default(),
            arguments: arguments.collect(),
        };
        let parts =
            match subject.family.position(&call, Span::default(), subject.twist, analyst.tables) {
                Err(illegal) if !illegal.is_limit() => continue,
                written => written?.parts,
            };
        let found_type = analyst.position_type(&Position { parts, misere: subject.is_misere() })?;
        found.starts.push((sides, found_type.name()));
    }
    Ok(())
}
