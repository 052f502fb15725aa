//! A claim about who wins, or a strategy, with any number of piles. It is proved if it says what the theorem
//! of Sprague and Grundy does, and else tried with a few piles.

use std::time::Duration;

use grundy_core::{Budget, Result};
use grundy_english::{Claim, Form};
use grundy_expr::Comparison;
use grundy_expr::term::{Op, Term};
use grundy_kernel::conditions::has_values;
use grundy_prose::{Report, Status};
use grundy_prove::{DEFAULT_TIME_LIMIT, PILES, Question};

use super::{by_prover, question};
use crate::{Piles, Request};

const MOST_PILES: usize = 4;
/// For each number of piles.
const TIME: Duration = Duration::from_secs(2);

/// If the claim says no more than that P is where the xor of some function of the piles is 0,
/// that function of the one pile `name`.
fn summed_value(claim: &Claim, name: &str) -> Option<Term> {
    let says_p = matches!(claim.form, Form::Iff("P") | Form::If("P") | Form::NotIf("N"));
    let says_n = matches!(claim.form, Form::Iff("N") | Form::If("N") | Form::NotIf("P"));
    let (Op::Compare(comparison), [sum, zero]) = (&claim.term.op, &claim.term.parts[..]) else {
        return None;
    };
    let fits =
        says_p && *comparison == Comparison::Equal || says_n && *comparison == Comparison::NotEqual;
    let (Op::Call(function, _), [list]) = (&sum.op, &sum.parts[..]) else { return None };
    let is_zero = matches!(&zero.op, Op::Number(number) if *number == 0.into());
    (fits && is_zero && function.eq_ignore_ascii_case("xor")).then_some(())?;
    let is_piles =
        |term: &Term| matches!(&term.op, Op::Name(name) if name.eq_ignore_ascii_case(PILES));
    let pile = Term::new(Op::Name(name.to_owned()), [], list.span);
    let (Op::Each(names), [piles, filter, value]) = (&list.op, &list.parts[..]) else {
        return is_piles(list).then_some(pile);
    };
    let mut is_plain = is_piles(piles) && matches!(filter.op, Op::Bool(true));
    value.visit(&mut |node| is_plain &= !is_piles(node) && !matches!(node.op, Op::Each(_)));
    let mut value = value.clone();
    value.rewrite(&mut |node| {
        if matches!(&node.op, Op::Name(own) if *own == names[0]) {
            node.op = pile.op.clone();
        }
    });
    is_plain.then_some(value)
}

/// The theorem about the values of the piles, if it is proved and `claim` follows from it.
fn by_values(bare: &Question, claim: &Claim, budget: &Budget) -> Result<Option<Report>> {
    let rules = &bare.rules;
    let Some(term) = summed_value(claim, &rules.position[0]).filter(|_| has_values(rules)) else {
        return Ok(None);
    };
    let values =
        bare.clone().with_read_claim(&Claim { form: Form::Value, term, ..claim.clone() })?;
    let report = by_prover(values, Duration::ZERO, &part(budget, Duration::MAX))?;
    Ok(Some(report).filter(|report| report.status() == Status::Proved))
}

/// Half of the time that is left, or `most`.
fn part(budget: &Budget, most: Duration) -> Budget {
    budget.clone().with_time(most.min(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT) / 2))
}

pub(super) fn report(
    bare: &Question,
    claim: &Claim,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    match by_values(bare, claim, budget)? {
        Some(report) => Ok(report),
        None => with_few(
            bare,
            ("claim", &claim.to_string()),
            1,
            &|few| few.with_read_claim(claim),
            request,
            budget,
        ),
    }
}

/// A goal wins if it holds just at the P-positions.
pub(super) fn strategy(
    bare: &Question,
    text: &str,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    let reading = bare.read_goal(text)?;
    // Within a restriction, the values of the positions that it leaves are not known.
    let proved =
        if request.condition.is_none() { by_values(bare, &reading.meaning, budget)? } else { None };
    let mut report = match proved {
        Some(report) => report.with_goal(&reading.formal),
        None => with_few(
            bare,
            ("strategy", &reading.formal),
            2,
            &|few| few.with_strategy(text),
            request,
            budget,
        )?,
    };
    report.readings.push(reading.with(()));
    Ok(report)
}

/// Tries a claim or a strategy, of this `kind` and `shown` so, from the `least` number of piles.
fn with_few(
    bare: &Question,
    (kind, shown): (&str, &str),
    least: usize,
    ask: &dyn Fn(Question) -> Result<Question>,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    let rules = &bare.rules;
    if request.condition.is_some() {
        return Ok(Report::unknown(&format!(
            "The {kind} was not judged: with any number of piles, a restriction is about one pile, \
             and only a claim about its value is tried within it."
        )));
    }
    let (mut tried, mut is_proved, mut speaks) = (0, true, false);
    for count in least..=MOST_PILES {
        let few = ask(question(rules.clone(), Some(Piles::Count(count)), request)?)?;
        match by_prover(few, Duration::ZERO, &part(budget, TIME)) {
            Err(error) if Question::is_empty_claim(&error) => {}
            Err(error) => return Err(error),
            Ok(report) if report.status() == Status::Refuted => {
                return Ok(report.against_any_piles((kind, shown), count));
            }
            Ok(report) if report.status() == Status::Unknown && tried == 0 => return Ok(report),
            Ok(report) if report.status() == Status::Unknown => break,
            Ok(report) => {
                (is_proved, speaks) = (is_proved && report.status() == Status::Proved, true);
            }
        }
        tried = count;
    }
    if !speaks {
        return Ok(Report::unknown(&format!(
            "The {kind} was not judged: it speaks of no position of up to {tried} piles, and no more \
             were tried."
        )));
    }
    let title = format!("{}`{}`", if rules.misere { "misère " } else { "" }, rules.title());
    Ok(Report::for_few_piles(&title, (kind, shown), [least, tried], is_proved))
}
