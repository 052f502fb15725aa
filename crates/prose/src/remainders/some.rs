//! A move for each remainder.

use grundy_expr::{Env, Expr, Kind, Operator};
use grundy_kernel::conditions::position;
use grundy_kernel::consequences::{Case, Choice, When};
use grundy_kernel::points::Points;
use grundy_prove::algebra::{difference, distinct, simplify};
use grundy_prove::strategy::parts_left;
use grundy_rules::Rules;

use super::{Class, MAX_CHOICE, heading, marked, remainders_of, sized, table};
use crate::cases::{samples, wanted};
use crate::derive::{Facts, numeral};
use crate::moves::{Move, order};
use crate::steps::{Task, goals};
use crate::words::{bare, capitalised, tuple};
use crate::writing::{Argument, Table, Writer};

/// A move for each class in which one is due, with why it is legal and what it leaves.
pub(crate) fn some_move(writer: &Writer, task: &Task) -> Option<Argument> {
    let (rules, terms) = (writer.checker.rules, remainders_of(task.subject)?);
    // A value that is wanted is below the modulus.
    let wanted = wanted(rules, task);
    let mut keys = sized(&terms)?;
    let largest = keys.iter().map(|key| key.1).max()?;
    let is_small = |name: &Expr| {
        writer.is_evident(
            std::slice::from_ref(&task.from),
            &name.clone().less_than(Expr::number(largest)),
        )
    };
    wanted.iter().all(is_small).then_some(())?;
    keys.extend(wanted.iter().map(|name| (name.clone(), largest)));
    let points = samples(writer, task, 4 * largest as i64 + 8)?;
    let key_terms: Vec<Expr> = keys.iter().map(|key| key.0.clone()).collect();
    let mut rows = vec![vec![
        heading(&key_terms),
        "move".into(),
        "legal, as".into(),
        heading(&marked(rules, &terms)),
    ]];
    let (mut reasons, mut supposed, mut is_by_size) = (Vec::new(), Vec::new(), true);
    for class in Class::all(writer, &keys, &task.from)? {
        let given = [&class.equations[..], &[class.filled(&task.from)]].concat();
        let samples = points.select(&points.satisfying(&Expr::all(given.clone())).ok()?);
        let row = candidates(rules, task, &samples).into_iter().find_map(|choice| {
            let made = Move::of_choice(rules, &choice)?;
            samples.truth(&made.serves(task.aim)).ok().filter(|truth| !truth.contains(&false))?;
            let found = writer
                .derive(&given, &goals(writer, &made, task.aim))
                .filter(|it| it.leaves() == 1)?;
            let steps = found.steps.iter().filter(|step| step.goal == Some(0));
            let legal = steps.clone().map(|step| step.claim.clone());
            let legal = writer
                .notation
                .say_all(&legal.chain(properties(rules, &choice)).collect::<Vec<_>>());
            let legal = if legal.is_empty() { "always".to_owned() } else { legal };
            let row = vec![
                tuple(&class.values),
                as_written(writer, &choice),
                legal,
                tuple(class.after(&terms, &made)?.values),
            ];
            reasons.extend(found.reasons());
            let sizes = terms.iter().zip(&class.values);
            let sizes = sizes.map(|(term, rest)| term.children()[0].clone().at_least(rest));
            let sizes = Facts::of(&sizes.collect::<Vec<_>>());
            for step in steps.filter(|step| !sizes.shows(&step.claim)) {
                is_by_size = false;
                let is_general =
                    |it: &Expr| writer.is_evident(std::slice::from_ref(&task.from), it);
                let grounds = if step.grounds.is_empty() {
                    vec![step.claim.clone()]
                } else {
                    step.grounds.clone()
                };
                supposed.extend(grounds.into_iter().filter(is_general));
            }
            Some(row)
        });
        rows.push(row?);
    }
    let first = match is_by_size {
        true => "a number is at least its remainder",
        false => "a number is its remainder plus a multiple of the modulus",
    };
    let supposed = distinct(supposed).into_iter().map(|it| writer.notation.say(&it));
    let notes = [first.to_owned()].into_iter().chain(supposed).chain(distinct(reasons));
    let notes = capitalised(&notes.collect::<Vec<_>>().join(", and "));
    let caption = format!("{notes}, so each move in the table can be made.");
    table(caption.clone(), rows.clone()).or_else(|| {
        let new = std::mem::replace(&mut rows[0][3], "new".to_owned());
        let caption = format!("{caption} The last column is {new}.");
        Some(Argument::from(Table { caption, rows }))
    })
}

/// What the rules ask of the numerals in a choice, such as that 3 is prime.
fn properties(rules: &Rules, choice: &Choice) -> Vec<Expr> {
    let mut found = Vec::new();
    if let Some(guard) = &choice.line(rules).guard {
        choice.fill(rules, guard).visit(&mut |node| {
            if matches!(node.kind, Kind::Call(..)) && node.is_condition() {
                let mut plain = node.clone();
                plain.children_mut().into_iter().for_each(|child| *child = simplify(child));
                found.extend((simplify(node) == true.into()).then_some(plain));
            }
        });
    }
    found
}

/// The order for a move, with an amount such as `2^1` left as the rules have it.
fn as_written(writer: &Writer, choice: &Choice) -> String {
    let (rules, line) = (writer.checker.rules, choice.line(writer.checker.rules));
    let order = order(rules, &line.parts, &parts_left(choice, rules), writer.notation);
    let amounts =
        position(rules).into_iter().zip(&line.parts[0]).map(|(old, new)| difference(&old, new));
    let is_power = |amount: &Expr| {
        matches!(amount.kind, Kind::Binary(Operator::Power | Operator::Multiply, ..))
    };
    amounts.filter(is_power).map(|amount| choice.fill(rules, &amount)).fold(
        order,
        |order, amount| {
            let value = simplify(&amount);
            order.replacen(
                &format!("take ${value}$"),
                &format!("take ${value} = {}$", bare(&amount)),
                1,
            )
        },
    )
}

/// Moves by a fixed amount. The strategy's move at the last sample comes first.
fn candidates(rules: &Rules, task: &Task, samples: &Points) -> Vec<Choice> {
    let Some(last) = samples.len().checked_sub(1) else { return Vec::new() };
    let env = samples.env(last);
    let fixed = |rule: usize, values: Vec<Expr>| {
        let away = |pile: Expr| {
            let value = |it: &Expr| {
                let rise = numeral(&(it.clone() - &pile).evaluate(&env).ok()?.into())?;
                let amount = Expr::number(rise.abs());
                Some(simplify(&if rise < 0 {
                    pile.clone() - amount
                } else {
                    pile.clone() + amount
                }))
            };
            values.iter().map(value).collect::<Option<Vec<_>>>()
        };
        let ways = [values.clone()].into_iter().chain(position(rules).into_iter().filter_map(away));
        ways.map(|values| Choice { rule, values }).collect::<Vec<_>>()
    };
    let mut all =
        planned(task.cases, &env).map_or(Vec::new(), |(rule, values)| fixed(rule, values));
    for (rule, line) in rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(task.player))
    {
        match line.loops.len() {
            0 => all.push(Choice { rule, values: Vec::new() }),
            1 => all.extend((0..=MAX_CHOICE).flat_map(|amount| {
                let left = position(rules)
                    .into_iter()
                    .flat_map(move |pile| [pile.clone() - amount, pile + amount]);
                [amount.into()]
                    .into_iter()
                    .chain(left)
                    .map(move |value| Choice { rule, values: vec![value] })
            })),
            _ => {}
        }
    }
    all
}

/// The line and the choices of the strategy's move at one position.
fn planned(cases: Option<&[Case]>, env: &Env) -> Option<(usize, Vec<Expr>)> {
    let applies = |case: &&Case| match &case.when {
        When::If(test) => test.holds(env) == Ok(true),
        When::ItServes => false,
        When::Otherwise(_) => true,
    };
    let Choice { rule, values } = &cases?.iter().find(applies)?.choice;
    let values = values.iter().map(|value| value.evaluate(env).ok().map(Expr::from));
    Some((*rule, values.collect::<Option<_>>()?))
}
