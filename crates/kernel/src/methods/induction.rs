//! Induction on the length of play: a measure shows that play ends, and then only
//! the true types or values meet the conditions of [`Candidate`](crate::conditions::Candidate).

use grundy_expr::Expr;
use grundy_expr::defined::{defined, is_trivial};
use grundy_logic::Formula;
use grundy_rules::{CompiledGame, Rules};

use crate::conditions::{
    SymbolicMove, each_at, is_below, is_natural, legal, names, position, speaks_of, symbolic_moves,
    total,
};
use crate::consequences::Choice;
use crate::defined;
use crate::refusal::require;
use crate::{Checked, Decider, Refusal, Solution};

pub(super) fn verify(
    rules: &Rules,
    solution: &Solution,
    measure: &[Expr],
    moves: &[Choice],
    decider: &mut Decider,
) -> Checked {
    let conditions = conditions(rules, solution, moves)?;
    play_ends(rules, measure, decider)?;
    decider.all_valid(&conditions)
}

/// All that makes `solution` right, if play ends. Where some move is wanted, it must be
/// one of `moves`, unless there are none.
pub fn conditions(rules: &Rules, solution: &Solution, moves: &[Choice]) -> Checked<Vec<Formula>> {
    let is_foreign = matches!(solution, Solution::Table(_) | Solution::MisereNim);
    require(!is_foreign, "an induction is about a formula or an automaton")?;
    require(moves.iter().all(|choice| choice.fits(rules)), "a move is of no line of the rules")?;
    let conditions = solution.candidate(rules).and_then(|it| it.conditions_by(rules, moves));
    let mut conditions = conditions.ok_or(Refusal::Unfit(
        "a move leaves a sum, and without Grundy values the types of its parts do not give its type",
    ))?;
    let has_value = Expr::all(solution.exprs().into_iter().map(defined));
    if !is_trivial(&has_value) {
        conditions.insert(0, Formula::from(legal(rules)).implies(has_value));
    }
    Ok(conditions)
}

/// Whether the rules' shape shows that no line can fail, and that every move lowers the sum.
pub fn plainly_ends(rules: &Rules) -> grundy_core::Result<bool> {
    Ok(rules.parameters.is_empty() && CompiledGame::new(rules.clone())?.plainly_ends())
}

/// That no line of the rules can fail.
pub(crate) fn rules_are_defined(rules: &Rules, decider: &mut Decider) -> Checked {
    if plainly_ends(rules)? { Ok(()) } else { decider.all_valid(&defined::for_rules(rules)) }
}

/// That no line of the rules can fail, and that `measure` is one.
pub(crate) fn play_ends(rules: &Rules, measure: &[Expr], decider: &mut Decider) -> Checked {
    if measure == [total(position(rules))] && plainly_ends(rules)? {
        return Ok(());
    }
    let is_term = |term: &Expr| !term.is_condition() && speaks_of(term, &names(rules));
    require(measure.iter().all(is_term), "the measure is not about this position")?;
    decider.all_valid(&defined::for_rules(rules))?;
    decider.valid(&is_never_negative(rules, measure))?;
    for made in symbolic_moves(rules, None) {
        made.parts
            .iter()
            .try_for_each(|part| decider.valid(&falls(rules, measure, &made, part)))?;
    }
    Ok(())
}

pub fn is_never_negative(rules: &Rules, measure: &[Expr]) -> Formula {
    let doubtful = measure.iter().filter(|term| !is_natural(term));
    Formula::from(legal(rules)).implies(Expr::all(doubtful.map(|term| term.clone().at_least(0))))
}

/// That `measure` is lower at `part`, which `made` leaves.
pub fn falls(rules: &Rules, measure: &[Expr], made: &SymbolicMove, part: &[Expr]) -> Formula {
    let falls = is_below(&each_at(rules, measure, part), measure, false);
    Formula::from(legal(rules).and(made.allowed.clone())).implies(falls)
}
