//! Which strategies a theorem should come with, and adding those that are found.

use grundy_core::{Budget, Player};
use grundy_expr::{Claim, Comparison, Expr, Kind};
use grundy_kernel::conditions::position;
use grundy_kernel::consequences::{Duty, Mirror, Plan};
use grundy_kernel::methods::halving;
use grundy_kernel::{AppliedSolution, Certificate, Output, Piles, Solution, Theorem};
use grundy_rules::Rules;

use super::{Checker, synthesise};
use crate::automata::digit_rule;
use crate::facts::as_comparisons;

/// An induction about a longer table's formula could not be read.
const LONGEST_TABLE: usize = 1000;

/// The same theorem, with the strategies and other plain words that the kernel accepts.
pub(crate) fn explained(mut theorem: Theorem, budget: &Budget) -> Theorem {
    if matches!(theorem.argument(), Certificate::CutCake { .. } | Certificate::Bouton) {
        return theorem;
    }
    let rules = theorem.solved_rules().clone();
    let checker = Checker::new(&rules, budget);
    let is_sum = theorem.summed_piles() != Piles::One;
    let has_types = match (stated_losing(&checker, &theorem), theorem.solution().clone()) {
        (Some(losing), _) if is_sum => {
            if let Ok(piles) = theorem.played_rules() {
                add_winning(&Checker::new(&piles, budget), &mut theorem, &losing);
            }
            false
        }
        (Some(losing), _) if rules.splits() => {
            may_halve(&checker, &losing)
                && add_plan(&checker, &mut theorem, Duty::halving(&losing), |plan| {
                    !Plan::is_by_trial(&plan.cases)
                })
        }
        (Some(losing), _) | (None, Solution::Losing(losing)) if !rules.splits() => {
            add_winning(&checker, &mut theorem, &losing);
            true
        }
        (_, Solution::Wins { left, right }) if !rules.splits() => {
            for duty in Player::BOTH.map(|player| Duty::winning_as(player, [&left, &right])) {
                if duty.from != false.into() {
                    add_plan(&checker, &mut theorem, duty, |_| true);
                }
            }
            true
        }
        _ => false,
    };
    if let (Solution::Value(value), false) = (theorem.solution().clone(), has_types || is_sum) {
        add_plan(&checker, &mut theorem, Duty::to_zero(&value), |_| true);
    }
    if (!has_types || theorem.claims().iter().any(|claim| matches!(claim, Claim::Value(_))))
        && let Some(value) = value_to_prove(&checker, &theorem)
    {
        add_plan(
            &checker,
            &mut theorem,
            Duty::to_smaller(&value, &fresh_name(&rules, "v")),
            |_| true,
        );
    }
    if let Solution::Automaton { automaton, output: Output::Losing } = theorem.solution()
        && let Some(rule) = digit_rule(&checker, automaton)
    {
        checker.extend(&mut theorem, |statement| statement.digit_rule = Some(rule));
    }
    theorem
}

fn add_plan(
    checker: &Checker,
    theorem: &mut Theorem,
    duty: Duty,
    is_welcome: fn(&Plan) -> bool,
) -> bool {
    let plan = synthesise(checker, &duty).map(|cases| Plan { duty, cases });
    plan.filter(is_welcome)
        .is_some_and(|plan| checker.extend(theorem, |statement| statement.plans.push(plan)))
}

/// The moves to a P-position, and the symmetry that they keep if there is one.
fn add_winning(checker: &Checker, theorem: &mut Theorem, losing: &Expr) {
    add_plan(checker, theorem, Duty::winning(losing), |_| true);
    let swapped: Vec<Expr> = position(checker.rules).into_iter().rev().collect();
    if let Kind::Compare(Comparison::Equal, term, image) = as_comparisons(losing).kind
        && swapped.len() == 2
        && term.substitute_all(&checker.rules.position, &swapped) == *image
    {
        let mirror = |is_copying| Some(Mirror { term: (*term).clone(), is_copying });
        let mut add =
            |is_copying| checker.extend(theorem, |statement| statement.mirror = mirror(is_copying));
        if term.as_name().is_none() || !add(true) {
            add(false);
        }
    }
}

/// Whether the mirror shows that the P-positions are `losing`, with no need of values.
fn may_halve(checker: &Checker, losing: &Expr) -> bool {
    halving::may_apply(checker.rules)
        && halving::conditions(checker.rules, losing).into_iter().all(|it| checker.always(it))
}

/// The P-positions as the first claim has them, if it describes them all and is worth
/// an induction of its own. `checker` is for the theorem's solved rules.
pub fn stated_losing(checker: &Checker, theorem: &Theorem) -> Option<Expr> {
    let (rules, solution) = (theorem.solved_rules(), theorem.solution());
    let Solution::Losing(stated) = Solution::from_claim(theorem.claims().first()?) else {
        return None;
    };
    let describes_all = match theorem.summed_piles() {
        _ if !rules.is_impartial() => false,
        Piles::Count(2) => {
            !rules.splits() && theorem.states_all_solved() && theorem.measure().len() == 1
        }
        Piles::Count(_) | Piles::Any => false,
        _ if matches!(solution, Solution::Table(table) if table.entries.len() > LONGEST_TABLE) => {
            false
        }
        _ if theorem.states_all_solved() || *solution == Solution::Losing(stated.clone()) => true,
        _ => checker
            .always(AppliedSolution::of(theorem, rules).is_lost(&position(rules))?.iff(&stated)),
    };
    describes_all.then_some(stated)
}

/// The formula for one pile's values: as it is claimed, if that holds everywhere.
pub fn value_to_prove(checker: &Checker, theorem: &Theorem) -> Option<Expr> {
    let values = theorem.values().filter(|_| theorem.statement().piles == Piles::One);
    let Solution::Value(own) = values.unwrap_or(theorem).solution() else { return None };
    let is_for_one = !matches!(theorem.summed_piles(), Piles::Count(_));
    let is_same = |stated: &&Expr| {
        *stated == own
            || theorem.states_all_solved()
            || checker.always((*stated).clone().equals(own).into())
    };
    let claimed =
        theorem.claims().iter().filter(|claim| is_for_one && matches!(claim, Claim::Value(_)));
    Some(claimed.map(Claim::expr).find(is_same).unwrap_or(own).clone())
}

/// A name for the proof's own use, which the rules do not have.
pub fn fresh_name(rules: &Rules, wished: &str) -> String {
    let loops = || rules.moves.iter().flat_map(|line| &line.loops);
    let scope = rules.claim_scope();
    let mut name = wished.to_owned();
    while scope.find(&name).is_some() || loops().any(|each| each.name == name) {
        name.push('′');
    }
    name
}
