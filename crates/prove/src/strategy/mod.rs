//! A strategy as a few cases: "if a > b, take a − b from a".
//!
//! Moves are fitted to sample positions, and the decision procedure is asked
//! whether one of them always serves; where none does, that position joins the
//! samples. Then each move gets a short condition in the same way. The kernel
//! has the last word.

mod checker;
mod conditions;
mod cover;
mod duties;
pub(crate) mod judge;
mod samples;
mod terms;

use grundy_expr::Expr;
use grundy_kernel::consequences::{Case, Choice, Duty, When};
use grundy_logic::Formula;
use grundy_rules::Rules;

pub use self::checker::Checker;
use self::checker::Finding;
pub use self::conditions::describe;
pub(crate) use self::duties::explained;
pub use self::duties::{fresh_name, stated_losing, value_to_prove};
use self::samples::Samples;
use crate::algebra::simplify;

/// A longer list is no easier to follow than "try each move".
const MAX_CASES: usize = 8;
const MAX_ROUNDS: usize = 6;
/// Nodes in a condition past which no short list is looked for.
const MAX_DUTY_SIZE: usize = 160;

/// The positions that `choice` leaves, simplified.
pub fn parts_left(choice: &Choice, rules: &Rules) -> Vec<Vec<Expr>> {
    choice.parts(rules).iter().map(|part| part.iter().map(simplify).collect()).collect()
}

/// The cases of a strategy, to be tried in order. `None` if no short list is found.
pub fn synthesise(checker: &Checker, duty: &Duty) -> Option<Vec<Case>> {
    let (choices, samples) = serving_moves(checker, duty)?;
    Some(with_conditions(checker, duty, &duty.scope(checker.rules), choices, samples))
}

/// A few moves, of which one always serves.
pub(crate) fn witnesses(checker: &Checker, duty: &Duty) -> Option<Vec<Choice>> {
    serving_moves(checker, duty).map(|(choices, _)| choices)
}

fn serving_moves(checker: &Checker, duty: &Duty) -> Option<(Vec<Choice>, Samples)> {
    if duty.from.size().max(duty.aim.expr().size()) > MAX_DUTY_SIZE {
        return None;
    }
    let rules = checker.rules;
    let mut samples = Samples::for_duty(checker, duty)?;
    let on_duty = duty.scope(rules);
    for _ in 0..MAX_ROUNDS {
        let choices = cover::fit(checker, &samples)?;
        let one_serves = Expr::any(choices.iter().map(|choice| choice.serves(rules, &duty.aim)));
        match checker.find(&on_duty.clone().implies(one_serves)) {
            Finding::Holds => return Some((choices, samples)),
            Finding::Fails(at) => samples.add_around(checker, duty, &at)?,
            Finding::Undecided => return None,
        }
    }
    None
}

/// Gives a condition to each of `choices`, of which one always serves.
fn with_conditions(
    checker: &Checker,
    duty: &Duty,
    on_duty: &Formula,
    choices: Vec<Choice>,
    mut samples: Samples,
) -> Vec<Case> {
    let serves: Vec<Expr> = choices.iter().map(|c| c.serves(checker.rules, &duty.aim)).collect();
    let (mut cases, mut earlier) = (Vec::new(), Vec::new());
    for (index, choice) in choices.into_iter().enumerate() {
        let here = on_duty.clone().and(Expr::all(earlier.clone()));
        let when = if index + 1 == serves.len() {
            let known = (index > 0).then(|| {
                conditions::implied(checker, &samples, &here, &Expr::all(earlier.clone()))
            });
            When::Otherwise(known.flatten())
        } else {
            let problem = conditions::Problem {
                among: &here,
                sample_filter: Expr::all(earlier.clone()),
                needed: !Expr::any(serves[index + 1..].to_vec()),
                permitted: serves[index].clone(),
            };
            let short = conditions::between(checker, &mut samples, &problem);
            let test = short.clone().unwrap_or_else(|| serves[index].clone());
            earlier.push(test.negated());
            short.map_or(When::ItServes, When::If)
        };
        cases.push(Case { when, parts: parts_left(&choice, checker.rules), choice });
    }
    cases
}
