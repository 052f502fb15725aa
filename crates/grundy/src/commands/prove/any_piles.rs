//! A claim about who wins with any number of piles. It is proved if it says what the theorem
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

pub(super) fn report(
    bare: &Question,
    claim: &Claim,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    let rules = &bare.rules;
    let left = || budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT);
    if let Some(term) = summed_value(claim, &rules.position[0]).filter(|_| has_values(rules)) {
        let values =
            bare.clone().with_read_claim(&Claim { form: Form::Value, term, ..claim.clone() })?;
        let report = by_prover(values, Duration::ZERO, &budget.clone().with_time(left() / 2))?;
        if report.status() == Status::Proved {
            return Ok(report);
        }
    }
    if request.condition.is_some() {
        return Ok(Report::unknown(
            "The claim was not judged: with any number of piles, a restriction is about one pile, \
             and only a claim about its value is tried within it.",
        ));
    }
    let (mut tried, mut is_proved) = (0, true);
    for count in 1..=MOST_PILES {
        let few =
            question(rules.clone(), Some(Piles::Count(count)), request)?.with_read_claim(claim)?;
        let slice = budget.clone().with_time(TIME.min(left() / 2));
        match by_prover(few, Duration::ZERO, &slice) {
            Err(error) if Question::is_empty_claim(&error) => {}
            Err(error) => return Err(error),
            Ok(report) if report.status() == Status::Refuted => {
                return Ok(report.against_any_piles(&claim.to_string(), count));
            }
            Ok(report) if report.status() == Status::Unknown && tried == 0 => return Ok(report),
            Ok(report) if report.status() == Status::Unknown => break,
            Ok(report) => is_proved &= report.status() == Status::Proved,
        }
        tried = count;
    }
    let title = format!("{}`{}`", if rules.misere { "misère " } else { "" }, rules.title());
    Ok(Report::for_few_piles(&title, &claim.to_string(), tried, is_proved))
}
