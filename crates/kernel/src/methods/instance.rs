//! A theorem for all values of some parameters holds for given ones. Rules and
//! formulas are compared word for word, once their numerals are worked out.

use grundy_expr::{Env, Expr, Kind, Operator};
use grundy_rules::Rules;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::conditions::{is_same_game, legal};
use crate::refusal::require;
use crate::{Certificate, Checked, Solution, Theorem};

pub(super) fn verify(
    rules: &Rules,
    solution: &Solution,
    general: &Theorem,
    numbers: &[BigInt],
    measure: &[Expr],
) -> Checked {
    let mut special = general.solved_rules().clone();
    require(
        matches!(general.argument(), Certificate::Induction { .. })
            && !general.solution().exprs().is_empty()
            && special.parameters.len() == rules.parameters.len() + numbers.len()
            && !numbers.iter().any(Signed::is_negative),
        "an instance sets the last parameters of a formula's induction",
    )?;
    let set = special.parameters.split_off(rules.parameters.len());
    let names: Vec<String> = set.into_iter().map(|parameter| parameter.name).collect();
    let values: Vec<Expr> = numbers.iter().cloned().map(Expr::from).collect();
    let fill = |expr: &Expr| worked_out(&expr.substitute_all(&names, &values));
    require(
        is_same_game(&rewritten(special, fill), &rewritten(rules.clone(), worked_out))
            && general.solution().map(fill) == solution.map(worked_out)
            && general.measure().iter().map(fill).eq(measure.iter().map(worked_out)),
        "this is not an instance of the general theorem",
    )
}

/// With each expression changed, and without demands of `where` that hold everywhere.
fn rewritten(mut rules: Rules, change: impl Fn(&Expr) -> Expr) -> Rules {
    let lines = rules.moves.iter_mut().flat_map(|rule| rule.exprs_mut());
    lines.chain(&mut rules.ends_when).for_each(|expr| *expr = change(expr));
    let domain = change(&legal(&rules));
    let is_open =
        |demand: &&Expr| !demand.free_names().is_empty() || demand.holds(&Env::new()) != Ok(true);
    rules.domain = Some(Expr::all(domain.conjuncts().into_iter().filter(is_open).cloned()));
    rules
}

fn worked_out(expr: &Expr) -> Expr {
    let mut expr = expr.clone();
    expr.rewrite(&mut |node| {
        if !node.is_condition()
            && node.free_names().is_empty()
            && let Ok(number) = node.evaluate(&Env::new())
        {
            *node = Expr::number(number);
        } else if let Kind::If(test, then, otherwise) = &node.kind
            && let Ok(holds) = test.holds(&Env::new())
        {
            *node = (**if holds { then } else { otherwise }).clone();
        } else if let Kind::Binary(Operator::Add, a, b) = &node.kind
            && let Some(number) = b.as_number().filter(|number| number.is_negative())
        {
            *node = (**a).clone() - -number;
        }
    });
    expr
}
