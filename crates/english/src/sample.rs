//! Whether two readings differ only in their wording, going by many positions. This only
//! spares the writer a question: the reading that is kept is still shown, and judged.

use grundy_expr::{BigInt, Env, Expr, Scope};

use crate::{Case, Claim, Form, Step, Vocabulary};

const POINTS: usize = 1500;

/// Small positions, and those near the numerals of `formulas`.
fn points(formulas: &[Expr], scope: &Scope) -> Vec<Env> {
    let names = &scope.numbers;
    let mut pool: Vec<BigInt> =
        (0..if names.len() == 1 { 250 } else { 13 }).map(BigInt::from).collect();
    for formula in formulas {
        formula.visit(&mut |node| {
            let near = node.as_number().into_iter().flat_map(|it| [it - 1, it.clone(), it + 1]);
            pool.extend(near.filter(|number| *number > 12.into()));
        });
    }
    let count = pool.len().checked_pow(names.len() as u32).filter(|count| *count <= POINTS);
    let point = |index: usize| {
        // Where there are too many to take in turn, a multiplier scatters them.
        let scattered = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8;
        let (mut code, size) = match count {
            Some(_) => (index as u64, pool.len()),
            None => (scattered, if index.is_multiple_of(2) { 4 } else { pool.len() }),
        };
        let next = |_| {
            let number = pool[(code % size as u64) as usize].clone();
            code /= size as u64;
            number
        };
        Env::of(names, &names.iter().map(next).collect::<Vec<_>>())
    };
    (0..count.unwrap_or(POINTS)).map(point).collect()
}

fn value(formula: &Expr, env: &Env) -> Option<BigInt> {
    match formula.is_condition() {
        true => formula.holds(env).ok().map(BigInt::from),
        false => formula.evaluate(env).ok(),
    }
}

/// Whether `agree` holds of the formulas' values at every point, and some point has them all.
fn always(texts: &[String], scope: &Scope, agree: &dyn Fn(&[Option<BigInt>]) -> bool) -> bool {
    let formulas = texts.iter().map(|text| Expr::parse(text, scope).ok());
    let Some(formulas) = formulas.collect::<Option<Vec<_>>>() else { return false };
    let mut is_tested = false;
    let agrees_at = |env: &Env| {
        let values: Vec<_> = formulas.iter().map(|formula| value(formula, env)).collect();
        is_tested |= values.iter().all(Option::is_some);
        agree(&values)
    };
    points(&formulas, scope).iter().all(agrees_at) && is_tested
}

pub(crate) fn same_formulas(a: &str, b: &str, scope: &Scope) -> bool {
    a == b || always(&[a.to_owned(), b.to_owned()], scope, &|values| values[0] == values[1])
}

pub(crate) fn same_claims(a: &[Claim], b: &[Claim], game: &Vocabulary) -> bool {
    let (texts, types): (Vec<_>, _) =
        (a.iter().chain(b).map(|it| it.formula.clone()).collect(), game.types());
    let said = |claims: &[Claim], values: &[Option<BigInt>]| {
        let each = || claims.iter().zip(values);
        let holds = |value: &Option<BigInt>| *value == Some(1.into());
        let is_allowed =
            |name: &&str| each().all(|(claim, value)| claim.form.allows(name, holds(value)));
        let given = each().filter(|(claim, value)| claim.form == Form::Value || value.is_none());
        (
            types.iter().map(is_allowed).collect::<Vec<_>>(),
            given.map(|it| it.1.clone()).collect::<Vec<_>>(),
        )
    };
    always(&texts, &game.scope, &|values| {
        said(a, &values[..a.len()]) == said(b, &values[a.len()..])
    })
}

/// That the move from the old numbers to the new is one that `cases` allow.
fn relation(cases: &[Case], game: &Vocabulary) -> Option<String> {
    let prefix = game.old_prefix();
    let old = |expr: &Expr| {
        expr.substitute(&|name| {
            game.numbers
                .iter()
                .any(|own| own == name)
                .then(|| Expr::name(format!("{prefix}{name}")))
        })
    };
    let mut whole = Expr::from(false);
    for Case { when, step } in cases.iter().rev() {
        let goal = match step {
            Step::Any(goal) => goal.clone(),
            Step::To(parts) if parts.len() == 1 => Expr::all(
                game.numbers
                    .iter()
                    .zip(&parts[0])
                    .map(|(name, new)| Expr::name(name).equals(old(new))),
            ),
            _ => return None,
        };
        whole = Expr::if_else(old(when), goal, whole);
    }
    Some(whole.to_string())
}

pub(crate) fn same_strategies(a: &[Case], b: &[Case], game: &Vocabulary) -> bool {
    let is_same_test = |(a, b): (&Case, &Case)| {
        a.step == b.step && same_formulas(&a.when.to_string(), &b.when.to_string(), &game.scope)
    };
    a.len() == b.len() && a.iter().zip(b).all(is_same_test)
        || relation(a, game)
            .zip(relation(b, game))
            .is_some_and(|(a, b)| same_formulas(&a, &b, &game.goal_scope()))
}
