//! Reading a strategy: a list of cases, of which the first that holds gives the move.

use grundy_core::{Error, Result};
use grundy_expr::term::Type;
use grundy_expr::{Comparison, Expr, Kind, Operator};

use crate::formula::finished;
use crate::parser::Sentence;
use crate::refusal::{Wanted, the_reading};
use crate::{Reading, Vocabulary, sample, say};

/// Its formulas are for printing: a `let` or a list in one has only its text, as a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub when: Expr,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The parts that the move leaves, mostly one.
    To(Vec<Vec<Expr>>),
    /// Any move after which this holds. Its names are those of [`Vocabulary::goal_scope`].
    Any(Expr),
    /// Any move that leaves two equal piles.
    Halves,
}

/// The position that `goal` asks for, if it gives every number.
fn target(goal: &Expr, game: &Vocabulary) -> Option<Vec<Expr>> {
    let prefix = game.old_prefix();
    let is_new = |expr: &Expr| {
        let text = expr.to_string();
        let lets = game.scope.definitions.iter().map(|it| &it.name);
        let mut varying = game.numbers.iter().chain(lets);
        varying.any(|name| crate::formula::names_in(&text).contains(&name.as_str()))
    };
    let solved = |name: &String, equation: &Expr| {
        let Kind::Compare(Comparison::Equal, side, value) = &equation.kind else { return None };
        let (new, old) = (Expr::name(name), Expr::name(format!("{prefix}{name}")));
        match &side.kind {
            _ if is_new(value) => None,
            _ if **side == new => Some((**value).clone()),
            Kind::Binary(Operator::Subtract, a, b) if (&**a, &**b) == (&old, &new) => {
                Some(if **value == old { 0.into() } else { old - &**value })
            }
            Kind::Binary(Operator::Subtract, a, b) if (&**a, &**b) == (&new, &old) => {
                Some(old + &**value)
            }
            _ => None,
        }
    };
    let equations = goal.conjuncts();
    (equations.len() == game.numbers.len()).then_some(())?;
    game.numbers.iter().map(|name| equations.iter().find_map(|it| solved(name, it))).collect()
}

fn step(meaning: &str, game: &Vocabulary) -> Result<Step> {
    let number = |text: &str| finished(&text.replace('↶', ""), Type::NUMBER, game);
    let numbers = |list: &str| list.split('¦').map(number).collect::<Result<Vec<_>>>();
    let prefix = game.old_prefix();
    match meaning.split_once('¦') {
        None if meaning == "halves" => return Ok(Step::Halves),
        Some(("parts", list)) => {
            return Ok(Step::To(numbers(list)?.into_iter().map(|it| vec![it]).collect()));
        }
        Some(("to", list)) if list.split('¦').count() == game.numbers.len() => {
            return Ok(Step::To(vec![numbers(list)?]));
        }
        Some(_) => {
            let count = grundy_core::text::count(game.numbers.len(), "number");
            return Err(Error::bad_input(format!("a position of this game has {count}"))
                .with_help("give every number of the position to move to"));
        }
        None => {}
    }
    // A `let` of the old position has no name in a goal, so only a target can use one.
    let text = meaning.replace('↶', &prefix);
    let unchecked = Vocabulary { check: std::rc::Rc::new(|_, _| Ok(())), ..game.clone() };
    if let Some(target) = target(&finished(&text, Type::CONDITION, &unchecked)?, game) {
        let now = |it: &Expr| {
            let plain = |name: &str| name.strip_prefix(&prefix).map(str::to_owned);
            number(&crate::formula::with_names(&it.to_string(), &plain))
        };
        return Ok(Step::To(vec![target.iter().map(now).collect::<Result<_>>()?]));
    }
    let with_old = Vocabulary::of_numbers(game.numbers.clone(), game.goal_scope());
    let with_old = if game.numbers.is_empty() { game } else { &with_old };
    finished(&text, Type::CONDITION, with_old).map(Step::Any)
}

fn english(meaning: &str, game: &Vocabulary) -> Result<Reading<Vec<Case>>> {
    let case = |case: &str| {
        let (when, goal) = case.split_once('§').unwrap_or(("true", case));
        Ok(Case { when: finished(when, Type::CONDITION, game)?, step: step(goal, game)? })
    };
    let cases = meaning.split('¶').map(case).collect::<Result<Vec<_>>>()?;
    let (formal, words) = (written(&cases, game, false), written(&cases, game, true));
    Ok(Reading { meaning: cases, formal, words, is_english: true })
}

/// `formal` is what the claim language made of it, if it starts as a formula does.
pub fn read_strategy(text: &str, game: &Vocabulary, formal: Error) -> Result<Reading<Vec<Case>>> {
    let read = |meaning: &str| english(meaning, game);
    let agree = |a: &Vec<Case>, b: &Vec<Case>| sample::same_strategies(a, b, game);
    the_reading(&mut Sentence::new(text, game), Wanted::Strategy, Some(formal), &read, &agree)
}

pub fn strategy_in_words(cases: &[Case], game: &Vocabulary) -> String {
    written(cases, game, true)
}

fn written(cases: &[Case], game: &Vocabulary, in_words: bool) -> String {
    let number = |expr: &Expr| match (in_words, &expr.kind) {
        (_, Kind::If(..)) => format!("({expr})"),
        (true, _) => say::number(expr, game),
        (false, _) => expr.to_string(),
    };
    let condition = |expr: &Expr| if in_words { say::clause(expr, game) } else { expr.to_string() };
    let position = |part: &Vec<Expr>| match &part[..] {
        [only] => number(only),
        _ => format!("({})", part.iter().map(number).collect::<Vec<_>>().join(", ")),
    };
    let taking = |part: &[Expr]| {
        let mut changed =
            game.numbers.iter().zip(part).filter(|(name, new)| new.as_name() != Some(name));
        let (name, new) = changed.next().filter(|_| changed.next().is_none())?;
        let Kind::Binary(Operator::Subtract, from, amount) = &new.kind else { return None };
        let source = if part.len() == 1 { String::new() } else { format!(" from {name}") };
        (from.as_name() == Some(name)).then(|| format!("take {}{source}", number(amount)))
    };
    let step = |step: &Step| match step {
        Step::To(parts)
            if let [part] = &parts[..]
                && let Some(taking) = taking(part) =>
        {
            taking
        }
        Step::To(parts) => {
            format!("move to {}", parts.iter().map(position).collect::<Vec<_>>().join(" and "))
        }
        Step::Any(goal) => format!("move so that {}", condition(goal)),
        Step::Halves => "leave two equal piles".to_owned(),
    };
    let case = |(at, case): (usize, &Case)| match (case.when == true.into(), at) {
        (true, 0) => step(&case.step),
        (true, _) => format!("otherwise {}", step(&case.step)),
        _ => format!(
            "if {}{} {}",
            condition(&case.when),
            if in_words { "," } else { "" },
            step(&case.step)
        ),
    };
    cases.iter().enumerate().map(case).collect::<Vec<_>>().join("; ")
}
