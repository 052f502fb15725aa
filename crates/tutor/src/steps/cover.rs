//! The cases leave out no winning position that has a move. One that is missing is named.

use grundy_core::Result;
use grundy_core::text::list;
use grundy_expr::{BigInt, Expr};
use grundy_prove::algebra::simplify;

use super::case::conditions;
use super::winning::{against_the_claim, arrows, plan, tests};
use crate::demand::Demand;
use crate::features::{remainders, true_at};
use crate::tutor::Tutor;
use crate::verdict::{Judging, Status, Verdict};

/// So many descriptions of a missing case are put to the decision procedure.
const MOST_TRIED: usize = 4;
const EXAMPLES: usize = 200;

pub(crate) fn check(tutor: &mut Tutor) -> Judging<Verdict> {
    let (losing, conditions) = (tutor.losing()?, conditions(tutor)?);
    let has_otherwise = conditions.contains(&None);
    let tests: Vec<Expr> = conditions.into_iter().flatten().collect();
    let covered = if has_otherwise { true.into() } else { Expr::any(tests.clone()) };
    let demand = Demand::position(&losing.negated(), covered).in_play();
    if tests.is_empty() && !has_otherwise && !tutor.examiner.holds(&demand)? {
        return Ok(Verdict::new(Status::Blank, "Write at least one case."));
    }
    tutor.require(&demand, |tutor, witness| {
        let positions = missing(tutor, &losing, &tests, &witness.at)?;
        Ok(format!("A case is missing: {positions}, for example {}.", tutor.name(&witness.at)?))
    })?;
    tutor.accept("Every winning position that has a move is in one of your cases.")
}

/// Words for positions that include `at`, and of which no case takes in a winning one.
fn missing(tutor: &mut Tutor, losing: &Expr, tests: &[Expr], at: &[BigInt]) -> Result<String> {
    let (winning, uncovered) = (losing.negated(), Expr::all(tests.iter().map(Expr::negated)));
    let subjects: Vec<&Expr> = tests.iter().chain([losing]).collect();
    let atoms = true_at(tutor.rules, &subjects, &tutor.examiner.env(at, &[]));
    let pairs = (0..atoms.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
    let pairs: Vec<Expr> = pairs.map(|(a, b)| atoms[a].clone().and(atoms[b].clone())).collect();

    let examples = tutor.examiner.examples(&winning, EXAMPLES)?;
    let envs: Vec<_> = examples.iter().map(|point| tutor.examiner.env(point, &[])).collect();
    let (left_out, covered): (Vec<_>, Vec<_>) =
        envs.iter().partition(|env| uncovered.holds(env) == Ok(true));
    let mut candidates = Vec::new();
    for group in [atoms, pairs] {
        let mut fitting: Vec<Expr> = group
            .into_iter()
            .filter(|it| covered.iter().all(|env| it.holds(env) == Ok(false)))
            .collect();
        // The one that takes in most of what is missing says most.
        fitting.sort_by_cached_key(|it| {
            left_out.iter().filter(|env| it.holds(env) != Ok(true)).count()
        });
        candidates.extend(fitting);
    }
    let mut found = simplify(&uncovered);
    for candidate in candidates.into_iter().take(MOST_TRIED) {
        let is_missing =
            Demand::position(&winning.clone().and(candidate.clone()), uncovered.clone());
        if tutor.examiner.holds(&is_missing.in_play())? {
            found = candidate;
            break;
        }
    }
    let are_all_winning = tutor.examiner.holds(&Demand::position(&found, winning))?;
    let noun = if are_all_winning { "positions" } else { "winning positions" };
    Ok(format!("{noun} where {}", tutor.reader.say(&found)))
}

pub(crate) fn hints(tutor: &mut Tutor) -> Judging<Vec<String>> {
    let losing = tutor.losing()?;
    let winning = losing.negated();
    if let Some(hints) = against_the_claim(tutor, &winning, &losing)? {
        return Ok(hints);
    }
    let examples = tutor.examples(&winning, 6)?;
    let Some(first) = examples.first() else {
        return Err(Verdict::new(
            Status::Idle,
            "Your claim calls no small position with a move winning.",
        )
        .into());
    };
    let shown: Vec<String> = examples.iter().map(|point| tutor.numerals(point)).collect();
    let setting = tutor.setting(first);
    let mut hints = vec![
        format!(
            "Your claim calls {} winning. From each, find a move to a losing position.{setting}",
            list(&shown, "and")
        ),
        format!(
            "These moves do it: {}. Sort them by the kind of move. Each kind makes a case.{setting}",
            arrows(tutor, &examples, &losing)?
        ),
    ];
    if let [only] = &remainders(&losing)[..]
        && tutor.rules.dimension() == 1
    {
        let term = tutor.reader.term(only);
        hints.push(format!("Look at {term}. Make a case for each value that it can have at a winning position, or use it in the move."));
    } else if let Some(cases) = plan(tutor, &winning, &losing) {
        let tests: Vec<String> =
            tests(tutor, &cases).iter().map(|it| format!("one where {it}")).collect();
        hints.push(match tests.is_empty() {
            true => "One case is enough, if its move is worked out from the position. Write “always” as its condition.".to_owned(),
            false => format!("Try these cases: {}; and one for the rest.", tests.join("; ")),
        });
    }
    Ok(hints)
}
