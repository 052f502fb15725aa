//! Guesses a formula for the Grundy values: one term, or, for a single number,
//! a steady rise plus a correction that repeats.

use grundy_expr::Expr;
use grundy_kernel::Repeat;
use grundy_kernel::points::Points;
use num_integer::Integer;

use super::Hints;
use super::phrase::{cost, shifted};
use super::rows::describe_repeat;
use super::terms::Terms;
use crate::repeat;

/// Each is one more `else`, and formulas may nest only so deep.
const MOST_CORRECTIONS: usize = 16;
const LONGEST_RISING_PERIOD: usize = 512;

/// Expressions that have these values at the points.
pub fn fit(points: &Points, values: &[i64], hints: &Hints) -> Vec<Expr> {
    let (mut found, mut hints) = (Vec::new(), hints.clone());
    if let [axis] = &points.axes[..] {
        let mut row = vec![None; axis.length() as usize];
        points.columns[0]
            .iter()
            .zip(values)
            .for_each(|(n, &value)| row[(n - axis.low) as usize] = Some(value));
        if let Some((repeat, saltus)) = rising_repeat(&row) {
            found.extend(describe_rising(&axis.expr(), axis.low, &row, repeat, saltus));
            hints = hints.with_period(repeat.period as i64);
        }
    }
    // Each number may be a pile of Nim that starts above 0, as the sides of a board do.
    let piles = points.axes.iter().zip(&points.columns).filter(|(axis, _)| !axis.is_parameter);
    let piles =
        piles.filter_map(|(axis, column)| Some(shifted(axis.expr(), -*column.iter().min()?)));
    let nim_sum = piles.reduce(|sum, pile| sum ^ pile);
    found.extend(nim_sum.filter(|term| points.column(term).is_ok_and(|column| column == values)));
    let is_zero: Vec<bool> = values.iter().map(|&value| value == 0).collect();
    let terms = Terms::enumerate(points, &is_zero, &hints);
    let fits = (0..terms.len()).filter_map(|term| {
        let mut offsets =
            terms.probes.iter().zip(&terms.values[term]).map(|(&at, value)| values[at] - value);
        let offset = offsets.next()?;
        offsets.all(|other| other == offset).then(|| shifted(terms.expr(term), offset))
    });
    found.extend(
        fits.filter(|term| points.column(term).is_ok_and(|column| column == values))
            .min_by_key(cost),
    );
    found
}

/// Where the row starts to repeat, and how much it rises each time round.
fn rising_repeat(row: &[Option<i64>]) -> Option<(Repeat, i64)> {
    if let Some(repeat) = repeat::convincing(row) {
        return Some((repeat, 0));
    }
    (1..=LONGEST_RISING_PERIOD.min(row.len() / 4)).find_map(|period| {
        let rise = |at: usize| Some(row[at + period]? - row[at]?);
        let last = row.len() - period - 1;
        let saltus = rise(last).filter(|&saltus| saltus > 0)?;
        let preperiod = (0..last).rfind(|&at| rise(at) != Some(saltus)).map_or(0, |at| at + 1);
        (2 * (preperiod + period) <= row.len()).then_some((Repeat { preperiod, period }, saltus))
    })
}

/// The value at `first + i`, for a row that goes on as `repeat` says.
pub fn describe_values(
    number: &Expr,
    first: i64,
    row: &[Option<i64>],
    repeat: Repeat,
) -> Option<Expr> {
    describe_rising(number, first, row, repeat, 0)
}

/// The same, for a row that rises by `saltus` each time round.
fn describe_rising(
    number: &Expr,
    first: i64,
    row: &[Option<i64>],
    repeat: Repeat,
    saltus: i64,
) -> Option<Expr> {
    let period = repeat.period as i64;
    let shared = saltus.gcd(&period);
    let (up, along) = (saltus / shared, period / shared);
    let scaled = |term: Expr| if up == 1 { term } else { Expr::from(up) * term };
    let steady = match (saltus, along) {
        (0, _) => 0.into(),
        (_, 1) => scaled(number.clone()),
        _ => scaled(number.clone() / along),
    };
    type Trend = Box<dyn Fn(i64) -> i64>;
    let mut trends: Vec<(Expr, Trend)> = vec![(steady, Box::new(move |n| up * (n / along)))];
    if saltus == 0 && period > 1 {
        trends.push((number.clone() % period, Box::new(move |n| n % period)));
    }
    let corrected = trends.into_iter().filter_map(|(trend, at)| {
        let corrections =
            (0..repeat.end()).map(|index| Some(row[index]? - at(first + index as i64)));
        by_cases(number, first, corrections.collect(), repeat, &trend)
    });
    corrected.min_by_key(cost)
}

/// `if .. then trend + 1 else if .. else trend`, the rarest correction first.
fn by_cases(
    number: &Expr,
    first: i64,
    mut corrections: Vec<Option<i64>>,
    repeat: Repeat,
    trend: &Expr,
) -> Option<Expr> {
    let mut kinds: Vec<i64> = corrections.iter().flatten().copied().collect();
    kinds.sort_unstable();
    kinds.dedup();
    if kinds.len() > MOST_CORRECTIONS {
        let middle = kinds[kinds.len() / 2];
        let half = |keep: &dyn Fn(i64) -> bool| {
            let kept = corrections.iter().map(|kind| kind.filter(|&kind| keep(kind)));
            by_cases(number, first, kept.collect(), repeat, trend)
        };
        let is_low: Vec<Option<bool>> =
            corrections.iter().map(|kind| kind.map(|kind| kind < middle)).collect();
        let test = describe_repeat(number, first, &is_low, repeat);
        return Some(Expr::if_else(
            test,
            half(&|kind| kind < middle)?,
            half(&|kind| kind >= middle)?,
        ));
    }
    let count = |kind: i64, among: &[Option<i64>]| {
        among.iter().filter(|&&other| other == Some(kind)).count()
    };
    kinds.sort_by_cached_key(|&kind| {
        (count(kind, &corrections[repeat.preperiod..]), count(kind, &corrections))
    });
    let commonest = kinds.pop()?;
    let mut cases = Vec::new();
    for kind in kinds {
        let row: Vec<Option<bool>> =
            corrections.iter().map(|other| other.map(|other| other == kind)).collect();
        cases.push((describe_repeat(number, first, &row, repeat), shifted(trend.clone(), kind)));
        corrections
            .iter_mut()
            .filter(|other| **other == Some(kind))
            .for_each(|other| *other = None);
    }
    let otherwise = shifted(trend.clone(), commonest);
    Some(
        cases
            .into_iter()
            .rfold(otherwise, |otherwise, (test, then)| Expr::if_else(test, then, otherwise)),
    )
}
