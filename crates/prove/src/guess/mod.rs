//! Guesses short formulas that fit a chart. Nothing here needs to be right:
//! every guess is checked before it is believed.
//!
//! Three guessers compete, and the shortest fit goes first: one comparison of
//! enumerated terms; a period for each row; and a cover by `and` and `or` of
//! tests on the features that the chart's layout suggests.

mod atoms;
mod cover;
mod features;
mod layout;
mod phrase;
mod rows;
mod runs;
mod terms;
mod values;

use features::Feature;
use grundy_core::{Budget, Result};
use grundy_expr::Expr;
use grundy_kernel::points::Points;
pub use phrase::{cost, shifted, tidy};
pub use rows::describe_repeat;
use terms::Terms;
pub use values::{describe_values, values};

/// One comparison this short is never beaten by a combination of them.
const UNBEATABLE_COST: usize = 20;
/// A cover from hints alone has no evidence but its brevity.
const HINTED_CASES: usize = 4;
const LAID_OUT_CASES: usize = 160;

/// Numbers that a formula is likely to use.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub moduli: Vec<i64>,
    /// What the rules multiply or divide by.
    pub factors: Vec<i64>,
}

impl Hints {
    /// With `period` as the likeliest modulus.
    #[must_use]
    pub fn with_period(&self, period: i64) -> Self {
        let others = self.moduli.iter().copied().filter(|&modulus| modulus != period);
        let moduli = [period].into_iter().filter(|&period| period > 1).chain(others).collect();
        Self { moduli, factors: self.factors.clone() }
    }
}

/// Conditions that hold exactly at the points where `truth` does, the
/// shortest first.
pub fn conditions(
    points: &Points,
    truth: &[bool],
    hints: &Hints,
    budget: &Budget,
) -> Result<Vec<Expr>> {
    if truth.iter().all(|&holds| holds == truth[0]) {
        return Ok(vec![truth.first().is_some_and(|&holds| holds).into()]);
    }
    let rows = rows::fit(points, truth);
    let layout = match &rows {
        Some((_, layout)) => Some(layout.clone()),
        None => layout::find(points, truth, budget)?,
    };
    let hints = hints.with_period(layout.as_ref().map_or(1, |layout| layout.period));
    let atoms = atoms::find(&Terms::enumerate(points, truth, &hints), points, truth)?;
    let mut found: Vec<Expr> = atoms.exact.into_iter().collect();
    if found.first().is_none_or(|atom| cost(atom) > UNBEATABLE_COST) {
        if layout.is_some() || points.open_axes().len() > 1 {
            let hinted = features::hinted(points, &hints, &atoms.necessary);
            found.extend(cover::either_way(&hinted, truth, HINTED_CASES, budget)?);
        }
        if let Some(layout) = &layout {
            let laid_out = features::laid_out(points, layout);
            found.extend(cover::find(&laid_out, truth, LAID_OUT_CASES, budget)?);
        }
    }
    found.extend(rows.map(|(condition, _)| condition));
    found.sort_by_key(cost);
    found.dedup();
    Ok(found)
}

/// A short condition that may use primes, divisors, digits and squares, which
/// no procedure decides.
pub fn conjecture(
    points: &Points,
    truth: &[bool],
    hints: &Hints,
    budget: &Budget,
) -> Result<Option<Expr>> {
    let mut all: Vec<Feature> = features::hinted(points, hints, &[]);
    all.extend(features::number_theoretic(points));
    Ok(cover::either_way(&all, truth, HINTED_CASES, budget)?.into_iter().min_by_key(cost))
}
