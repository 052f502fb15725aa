//! The least period of a proved solution.

use grundy_expr::{Env, Expr, Kind, Operator};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Repeat;
use super::drift::Drift;
use crate::conditions::{has_values, legal};
use crate::{Solution, Theorem};

/// How many positions are evaluated to find the least period of a formula.
const MOST_EVALUATIONS: usize = 200_000;

/// The least period of a one-number game, and the least `n` from which it
/// holds: of its values, or of its types if it has no Grundy values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    pub period: BigInt,
    pub preperiod: BigInt,
}

/// The least period and preperiod of what the theorem gives, if it repeats.
pub fn least_period(theorem: &Theorem) -> Option<Period> {
    let rules = theorem.solved_rules();
    if has_values(rules) && !theorem.solution().gives_values() {
        return None;
    }
    let ([name], []) = (&rules.position[..], &rules.parameters[..]) else { return None };
    match theorem.solution() {
        Solution::Table(table) if table.is_finite() => return None,
        Solution::Table(table) => {
            return Some(Period { period: table.period.into(), preperiod: table.preperiod.into() });
        }
        Solution::Value(Expr { kind: Kind::Binary(Operator::Remainder, n, modulus), .. })
            if n.as_name() == Some(name) && rules.domain.is_none() =>
        {
            return Some(Period {
                period: modulus.as_number().filter(|modulus| modulus.is_positive())?.clone(),
                preperiod: BigInt::ZERO,
            });
        }
        _ => {}
    }
    let (exprs, legal) = (theorem.solution().exprs(), legal(rules));
    let drift =
        Drift::of_all(exprs.first().and(Some(exprs.iter().copied().chain([&legal])))?, name)?;
    let label = |n: &BigInt| {
        let env = Env::new().with(name, n.clone());
        legal.holds(&env).ok()?.then(|| theorem.label(&env).ok())?
    };
    let length = Some(drift.period).filter(|&length| length <= MOST_EVALUATIONS)?;
    let round: Vec<_> = (0..length).map(|offset| label(&(&drift.from + offset))).collect();
    if round.iter().all(Option::is_none) {
        return None;
    }
    let period = Repeat { preperiod: 0, period: length }.least(&round).period;
    let mut preperiod = drift.from;
    for _ in 0..MOST_EVALUATIONS {
        let earlier = &preperiod - 1;
        if preperiod.is_zero() || label(&earlier) != label(&(&earlier + period)) {
            return Some(Period { period: period.into(), preperiod });
        }
        preperiod = earlier;
    }
    None
}
