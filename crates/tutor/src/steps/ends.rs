//! Play ends: every move lowers a quantity that has a floor, or raises one that has a ceiling.

use grundy_core::text::list;
use grundy_core::{Error, Result};
use grundy_expr::{BigInt, Expr, Function, Kind, Operator};
use grundy_kernel::conditions::{position, total};

use crate::demand::{Demand, after};
use crate::examiner::Witness;
use crate::reader::Reader;
use crate::tutor::Tutor;
use crate::verdict::{Judging, Verdict};

const FALLS: &str = "A whole number cannot fall for ever and stay at 0 or above, so play ends.";

struct Argument {
    quantity: Expr,
    /// If it grows.
    bound: Option<Expr>,
}

fn read(tutor: &mut Tutor) -> Judging<Argument> {
    let draft = tutor.draft;
    let prompt = "Name a quantity that every move changes in the same direction.";
    let quantity = tutor.read(&draft.quantity, prompt, Reader::quantity)?;
    let words = quantity.words;
    let Some(bound) = &draft.bound else {
        tutor.current.read_as =
            Some(format!("Every move makes {words} smaller, and it cannot go below 0."));
        return Ok(Argument { quantity: quantity.meaning, bound: None });
    };
    let bound = tutor.read(bound, "Say what stops it from growing for ever.", |reader, text| {
        let bound = reader.quantity(text)?;
        if tutor.rules.position.iter().any(|name| bound.meaning.mentions(name)) {
            let message = "the bound must be a number that no move changes";
            return Err(Error::bad_input(message));
        }
        Ok(bound)
    })?;
    tutor.current.read_as = Some(format!(
        "Every move makes {words} larger, and there is no move once it is above {}.",
        bound.words
    ));
    Ok(Argument { quantity: quantity.meaning, bound: Some(bound.meaning) })
}

/// The student's argument, as the kernel takes it.
pub(crate) fn measure(tutor: &mut Tutor) -> Judging<Expr> {
    let Argument { quantity, bound } = read(tutor)?;
    Ok(match bound {
        Some(bound) => Expr::call(Function::Max, [bound + 1 - quantity, 0.into()]),
        None => falling_factors(tutor, &quantity)?.map_or(quantity, total),
    })
}

/// A product, such as a board's area, is beyond the decision procedure. But it falls if its
/// factors are positive, and every move lowers one and raises none. These are such factors.
fn falling_factors(tutor: &mut Tutor, quantity: &Expr) -> Result<Option<Vec<Expr>>> {
    fn factors(term: &Expr) -> Vec<Expr> {
        match &term.kind {
            Kind::Binary(Operator::Multiply, a, b) => [factors(a), factors(b)].concat(),
            _ => vec![term.clone()],
        }
    }
    let (rules, factors, anywhere) = (tutor.rules, factors(quantity), &true.into());
    if factors.iter().filter(|it| it.as_number().is_none()).count() < 2 {
        return Ok(None);
    }
    let are_natural = Expr::all(factors.iter().map(|it| it.clone().at_least(0)));
    let stays_down = |it: &Expr| it.clone().at_least(1).and(after(rules, it).at_most(it));
    let sum = total(factors.clone());
    let falls = Expr::all(factors.iter().map(stays_down)).and(after(rules, &sum).less_than(sum));
    let is_shown = tutor.examiner.holds(&Demand::position(anywhere, are_natural))?
        && tutor.examiner.holds(&Demand::every_move(anywhere, falls))?;
    Ok(is_shown.then_some(factors))
}

pub(crate) fn check(tutor: &mut Tutor) -> Judging<Verdict> {
    let Argument { quantity, bound } = read(tutor)?;
    if bound.is_none() && falling_factors(tutor, &quantity)?.is_some() {
        return tutor.accept(FALLS);
    }
    let (new, anywhere) = (after(tutor.rules, &quantity), &true.into());
    let value = |tutor: &Tutor, of: &Expr, Witness { at, to }: &Witness| -> Result<String> {
        Ok(Expr::from(of.evaluate(&tutor.examiner.env(at, to))?).pretty())
    };
    let goes_on = match bound {
        None => new.clone().less_than(&quantity),
        Some(_) => new.clone().greater_than(&quantity),
    };
    tutor.require(&Demand::every_move(anywhere, goes_on), |tutor, witness| {
        let (from, to) = (tutor.name(&witness.at)?, tutor.name_after(&witness.at, &witness.to)?);
        let (old, new) = (value(tutor, &quantity, witness)?, value(tutor, &new, witness)?);
        let change = if old == new {
            format!("stays at {old}")
        } else {
            format!("goes from {old} to {new}")
        };
        Ok(format!("A move from {from} leaves {to}, and your quantity {change}."))
    })?;
    let Some(bound) = bound else {
        tutor.require(
            &Demand::position(anywhere, quantity.clone().at_least(0)),
            |tutor, witness| {
                let (place, value) = (tutor.name(&witness.at)?, value(tutor, &quantity, witness)?);
                Ok(format!("For {place} your quantity is {value}, which is below 0."))
            },
        )?;
        return tutor.accept(FALLS);
    };
    let is_above = quantity.clone().greater_than(bound);
    tutor.require(&Demand::every_move(&is_above, false.into()), |tutor, witness| {
        let (place, value) = (tutor.name(&witness.at)?, value(tutor, &quantity, witness)?);
        Ok(format!(
            "For {place} your quantity is {value}, above your bound, but there is still a move."
        ))
    })?;
    tutor.accept("A whole number that keeps growing must pass the bound, so play ends.")
}

pub(crate) fn hints(tutor: &mut Tutor) -> Judging<Vec<String>> {
    let rules = tutor.rules;
    let mut hints = Vec::new();
    if let Some(from) = tutor.examples(&true.into(), 4)?.last() {
        let options = tutor.examiner.small.options(from)?;
        let shown = |to: &Vec<BigInt>| tutor.numerals(to);
        let left: Vec<String> = options.list.iter().take(4).map(shown).collect();
        hints.push(format!(
            "From {} a move can lead to {}. What has changed, and would it change that way on every move?{}",
            tutor.name(from)?,
            list(&left, "or"),
            tutor.setting(from)
        ));
    }
    let mut always = |number: &Expr, change: fn(Expr, Expr) -> Expr| {
        let wanted = change(after(rules, number), number.clone());
        tutor.examiner.holds(&Demand::every_move(&true.into(), wanted))
    };
    let (mut some_falls, mut rises) = (false, always(&total(position(rules)), Expr::greater_than)?);
    for number in position(rules) {
        some_falls |= always(&number, Expr::less_than)?;
        rises |= always(&number, Expr::greater_than)?;
    }
    hints.push(
        match (some_falls, rises) {
            (true, _) => "One number of the position gets smaller on every move. What is it called?",
            (_, true) => "Something grows on every move. What in the rules stops it? Name that as the bound, or count how far away it still is.",
            _ if rules.dimension() > 1 => "No one number of the position gets smaller on every move. Make one quantity out of them all.",
            _ => "The number itself may go up or down. Look for a quantity, made from it, that only goes down.",
        }
        .to_owned(),
    );
    let budget = tutor.examiner.decider.budget();
    hints.push(match grundy_prove::measure(rules, budget)?.as_deref() {
        Some([measure]) => format!("See what each move does to {}.", tutor.reader.term(measure)),
        _ => "grundy has found no one quantity that serves. There may still be one.".to_owned(),
    });
    Ok(hints)
}
