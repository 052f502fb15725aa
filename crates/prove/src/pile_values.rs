//! Guesses the values of partizan piles, where each is a number plus a nimber.

use grundy_core::{Budget, Result};
use grundy_expr::Expr;
use grundy_kernel::conditions::legal;
use grundy_kernel::methods::search::Solvers;
use grundy_kernel::pile_values::{AnyPiles, MOST_HALVINGS, PileValue};
use grundy_kernel::points::Points;
use grundy_kernel::{Theorem, check};
use grundy_rules::Rules;
use grundy_values::Arena;
use num_traits::{ToPrimitive, Zero};

use crate::algebra::{distinct, simplify};
use crate::guess::{self, Guesser, Sample};
use crate::prover::Prover;

const ROUNDS: usize = 3;
const GUESSES_EACH_ROUND: usize = 2;

pub fn find(rules: &Rules, budget: &Budget) -> Result<Option<Theorem<AnyPiles>>> {
    let (mut prover, mut solvers) = (Prover::new(rules, budget), Solvers::new(rules, budget));
    let arena = &mut Arena::default();
    for round in 0..ROUNDS {
        let all = Points::filling(prover.charts.box_of(round, 1.0));
        let points = all.select(&all.satisfying(&legal(rules))?);
        let (mut numerators, mut nimbers, mut halvings) = (Vec::new(), Vec::new(), 0);
        for point in (0..points.len()).map(|at| points.point(at)) {
            let value = solvers.get(&point[1..])?.value(&[point[0] as u64], arena)?;
            let value = arena.as_number_up_star(value).filter(|it| it.ups.is_zero());
            let small = value.and_then(|it| {
                let spare = MOST_HALVINGS.checked_sub(it.number.exponent())?;
                Some(((it.number.numerator() << spare).to_i64()?, it.nimber.to_i64()?, spare))
            });
            let Some((numerator, nimber, spare)) = small else { return Ok(None) };
            numerators.push(numerator);
            nimbers.push(nimber);
            halvings = halvings.max(MOST_HALVINGS - spare);
        }
        numerators.iter_mut().for_each(|it| *it >>= MOST_HALVINGS - halvings);
        let Some(measure) = prover.measure()? else { return Ok(None) };
        let guessers: [Guesser; 2] = [guess::plain, guess::richer];
        let guessers = &guessers[..if round == 0 { 1 } else { 2 }];
        let [numerators, nimbers] =
            [numerators, nimbers].map(|values| formulas(&points, &values, guessers, &prover));
        for (numerator, nimbers) in numerators?.into_iter().zip(std::iter::repeat(nimbers?)) {
            for nimber in nimbers {
                let value = PileValue { numerator: numerator.clone(), halvings, nimber };
                let checked = prover.attempt(|rules, decider| {
                    check(&AnyPiles(rules.clone()), value, measure.clone(), decider)
                });
                if let Some(theorem) = checked?.held() {
                    return Ok(Some(theorem));
                }
            }
        }
    }
    Ok(None)
}

/// The guessers know natural numbers best, so the two signs are also fitted apart.
fn formulas(
    points: &Points,
    values: &[i64],
    guessers: &[Guesser],
    prover: &Prover,
) -> Result<Vec<Expr>> {
    let fitting = |part: fn(i64) -> i64| {
        let sample =
            Sample::of_values(points, &values.iter().map(|&it| part(it)).collect::<Vec<_>>());
        for guesser in guessers {
            let mut found = guesser(&sample, &prover.hints, &prover.budget)?;
            found.retain(|formula| sample.fits(formula));
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Result::Ok(Vec::new())
    };
    let (above, below) = (fitting(|it| it.max(0))?, fitting(|it| (-it).max(0))?);
    let mut found: Vec<Expr> =
        above.into_iter().zip(below).map(|(a, b)| simplify(&(a - b))).collect();
    if values.iter().any(|&it| it < 0) {
        found.extend(fitting(|it| it)?);
    }
    found.sort_by_cached_key(guess::cost);
    Ok(distinct(found).into_iter().take(GUESSES_EACH_ROUND).collect())
}
