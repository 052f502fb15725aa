//! `worksheet --seed`: changes of the rules whose theorems differ, and suit a sheet.

use std::collections::HashSet;
use std::time::Duration;

use grundy_core::{Budget, Error, Result};
use grundy_expr::Range;
use grundy_rules::{MoveRule, Rules};
use num_bigint::BigInt;

use super::ground::Ground;
use super::sibling;
use crate::commands::prove;
use crate::subject::Subject;
use crate::{Command, Engine, PositionType, Request};

/// Seeds go round after so many variants.
const MOST_VARIANTS: u64 = 32;
const MOST_TRIES: usize = 160;
/// A short theorem takes a hundredth of this, so load does not change the choice.
const TIME_EACH: Duration = Duration::from_secs(2);
/// A pattern must show itself in the sheet's chart, and be said in a line.
const LONGEST_PERIOD: u64 = 13;
const LONGEST_CLAIM: usize = 80;

/// An engine that knows the variant, and the subject that names it.
pub(super) fn choose(
    subject: &Subject,
    request: &Request,
    seed: u64,
    budget: &Budget,
) -> Result<(Engine, String)> {
    let rules = match &subject.rules {
        Some(rules) if rules.code.is_none() && !subject.twist.is_made_impartial => rules,
        _ => {
            let message = format!(
                "--seed changes a rule file about a few numbers, without goals or draws, and {} is not one",
                request.subject
            );
            return Err(Error::bad_input(message).with_help("leave out --seed"));
        }
    };
    // The rules as they were written, with the parameters as names.
    let written = Rules::parse(&rules.text, None)?;
    let title = crate::introduction::title(&subject.family.listing());
    let opening = format!("# {title}: two players move in turn, by the rules below.");
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut random = fastrand::Rng::with_seed(1);
    for attempt in 0..MOST_TRIES {
        let text = format!("{opening}\n{}", changed(&written, attempt, &mut random));
        let arguments = arguments(rules, &mut random);
        let mut engine = Engine::new();
        let Ok(name) = engine.add_rules(&text) else { continue };
        let subject = if arguments.is_empty() { name } else { format!("{name}({arguments})") };
        let slice = budget.clone().with_time(TIME_EACH);
        if is_fit(&mut engine, request, &subject, &mut seen, &slice).unwrap_or(false) {
            found.push((engine, subject));
        }
        budget.check()?;
        if found.len() as u64 > seed % MOST_VARIANTS {
            break;
        }
    }
    let index = (seed % MOST_VARIANTS).checked_rem(found.len() as u64).ok_or_else(|| {
        Error::unsettled(format!("no variant of {} has a short theorem", rules.name))
            .with_help("leave out --seed")
    })?;
    Ok(found.swap_remove(index as usize))
}

/// Whether the variant's chart is new, and its theorem is proved and short.
fn is_fit(
    engine: &mut Engine,
    request: &Request,
    subject: &str,
    seen: &mut HashSet<(u64, Vec<Option<PositionType>>)>,
    budget: &Budget,
) -> Result<bool> {
    let asked = sibling(request, Command::Prove, subject);
    let chart = Ground::of_chart(engine, &asked, true, budget)?.chart;
    if !chart.is_some_and(|chart| seen.insert((chart.cells.from, chart.cells.types))) {
        return Ok(false);
    }
    let report = prove::report(engine, &asked, Duration::ZERO, budget)?;
    Ok(report.theorem().is_some()
        && report.claims().first().is_some_and(|claim| claim.len() <= LONGEST_CLAIM)
        && report
            .period()
            .is_none_or(|found| (BigInt::from(2)..=LONGEST_PERIOD.into()).contains(&found.period)))
}

/// A few small numbers, as a set.
fn small_set(random: &mut fastrand::Rng) -> String {
    let size = random.usize(2..=4);
    let mut numbers = random.choose_multiple(1..=7, size);
    numbers.sort_unstable();
    format!("{{{}}}", numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(", "))
}

/// The parameters that the user set, and small values for the others.
fn arguments(rules: &Rules, random: &mut fastrand::Rng) -> String {
    let set = rules.bound.iter().map(|(name, value)| format!("{name}={value}"));
    let unset = rules.parameters.iter().map(|parameter| {
        let value = if parameter.is_set { small_set(random) } else { random.u8(2..8).to_string() };
        format!("{}={value}", parameter.name)
    });
    set.chain(unset).collect::<Vec<_>>().join(", ")
}

/// The rule file with other amounts in its moves. The old opening comment
/// would be untrue of it, and is dropped.
fn changed(rules: &Rules, attempt: usize, random: &mut fastrand::Rng) -> String {
    let (amounts, shift) = (small_set(random), random.u64(..));
    let keeps_moves = attempt.is_multiple_of(4) && !rules.parameters.is_empty();
    let mut text = rules.text.to_string();
    for rule in rules.moves.iter().rev().filter(|_| !keeps_moves) {
        // Left and Right differ, so that a partizan game stays one.
        let amounts = if rule.mover.is_some() { small_set(random) } else { amounts.clone() };
        text.replace_range(rule.span.start..rule.span.end, &changed_move(rule, &amounts, shift));
    }
    let statements = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    statements.collect::<Vec<_>>().join("\n")
}

fn changed_move(rule: &MoveRule, amounts: &str, shift: u64) -> String {
    let line = &rule.text;
    let Some(first) = rule.loops.first() else { return with_numerals_raised(line, shift) };
    match (&first.range, line.find('{').zip(line.find('}'))) {
        (Range::Set(_), Some((open, close))) => {
            format!("{}{amounts}{}", &line[..open], &line[close + 1..])
        }
        _ => match (&rule.guard, line.rsplit_once(" if ")) {
            (Some(guard), Some((head, _))) => {
                format!("{head} if ({guard}) and {} in {amounts}", first.name)
            }
            _ => format!("{line} if {} in {amounts}", first.name),
        },
    }
}

/// Raises each one-digit amount that is taken, the same digit always alike.
fn with_numerals_raised(line: &str, shift: u64) -> String {
    let raised = |piece: &str| {
        let rest = piece.trim_start();
        let digits = rest.chars().take_while(char::is_ascii_digit).count();
        match rest[..digits].parse::<u64>() {
            Ok(amount @ 1..=9) => {
                format!(" {}{}", amount + (shift >> (4 * amount)) % 5, &rest[digits..])
            }
            _ => piece.to_owned(),
        }
    };
    line.split('-').map(raised).collect::<Vec<_>>().join("-")
}
