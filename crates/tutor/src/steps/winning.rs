//! Moves from winning positions to losing ones, for the hints about cases.

use grundy_core::Result;
use grundy_expr::Expr;
use grundy_kernel::consequences::{Case, Duty, Plan, When};
use grundy_prove::strategy::{Checker, synthesise};

use crate::demand::{Demand, after};
use crate::small::Point;
use crate::tutor::Tutor;

/// That each position in play where `among` holds has a move to a losing one.
pub(super) fn has_winning_move(tutor: &Tutor, among: &Expr, losing: &Expr) -> Demand {
    Demand::some_move(among, after(tutor.rules, losing)).in_play()
}

/// The only hints worth giving if the claim is wrong about a position where `among` holds.
pub(super) fn against_the_claim(
    tutor: &mut Tutor,
    among: &Expr,
    losing: &Expr,
) -> Result<Option<Vec<String>>> {
    let demand = has_winning_move(tutor, among, losing);
    let Some(witness) = tutor.examiner.witness(&demand)? else { return Ok(None) };
    let (from, setting) = (tutor.name(&witness.at)?, tutor.setting(&witness.at));
    Ok(Some(vec![
        format!(
            "Your claim calls {from} winning. Look for a move from there to a position that it calls losing.{setting}"
        ),
        format!("There is no such move from {from}, so the claim must change."),
    ]))
}

/// "4 → 3, 5 → 3": a move to a losing position from each of `examples`.
pub(super) fn arrows(tutor: &mut Tutor, examples: &[Point], losing: &Expr) -> Result<String> {
    let (wins, mut arrows) = (after(tutor.rules, losing), Vec::new());
    for from in examples {
        let options = tutor.examiner.small.options(from)?;
        let to =
            options.list.iter().find(|to| wins.holds(&tutor.examiner.env(from, to)) == Ok(true));
        arrows.extend(to.map(|to| format!("{} → {}", tutor.numerals(from), tutor.numerals(to))));
    }
    Ok(arrows.join(", "))
}

/// Short cases that serve wherever `among` holds, if some are found.
pub(super) fn plan(tutor: &Tutor, among: &Expr, losing: &Expr) -> Option<Vec<Case>> {
    let checker = Checker::new(tutor.rules, tutor.examiner.decider.budget());
    let duty = Duty { from: among.clone(), ..Duty::winning(losing) };
    synthesise(&checker, &duty).filter(|cases| !Plan::is_by_trial(cases))
}

/// The conditions of `cases`, in words. The last has none.
pub(super) fn tests(tutor: &Tutor, cases: &[Case]) -> Vec<String> {
    let test = |case: &Case| match &case.when {
        When::If(test) => Some(tutor.reader.say(test)),
        _ => None,
    };
    cases.iter().filter_map(test).collect()
}
