//! Looks for one comparison that says it all: a term whose value decides the
//! matter, or two terms that are equal exactly where it holds.

use grundy_core::Result;
use grundy_expr::{Comparison, Expr, Kind, Operator};
use grundy_kernel::points::Points;
use rustc_hash::FxHashMap;

use super::phrase::{compare, cost, is_xor};
use super::runs::{FAR, describe};
use super::terms::Terms;

/// How many fits to the probes are tried on all the points.
const MOST_TRIALS: usize = 24;
/// An equation that holds at fewer points is a coincidence.
const LEAST_SUPPORT: usize = 8;
const MOST_NECESSARY: usize = 3;

pub struct Atoms {
    pub exact: Option<Expr>,
    /// Equations that hold wherever the truth does, but elsewhere too.
    pub necessary: Vec<Expr>,
}

pub fn find(terms: &Terms, points: &Points, truth: &[bool]) -> Result<Atoms> {
    let held = terms.probes.iter().take_while(|&&probe| truth[probe]).count();
    let mut deciding: Vec<Expr> = (0..terms.len())
        .filter(|&term| {
            let (yes, no) = terms.values[term].split_at(held);
            !yes.iter().any(|value| no.contains(value)) && is_simple_split(yes, no)
        })
        .take(10 * MOST_TRIALS)
        .map(|term| terms.expr(term))
        .collect();
    deciding.sort_by_key(cost);
    let mut exact: Vec<Expr> =
        deciding.iter().take(MOST_TRIALS).filter_map(|term| split(term, points, truth)).collect();

    let mut necessary = Vec::new();
    for equation in equations(terms, held).into_iter().take(MOST_TRIALS) {
        let Ok(holds) = points.truth(&equation) else { continue };
        if holds == truth {
            exact.push(equation);
        } else if necessary.len() < MOST_NECESSARY
            && holds.iter().zip(truth).all(|(holds, truth)| holds >= truth)
        {
            necessary.push(equation);
        }
    }
    Ok(Atoms { exact: exact.into_iter().min_by_key(cost), necessary })
}

/// Rules out terms that tell the probes apart only by taking many values.
fn is_simple_split(yes: &[i64], no: &[i64]) -> bool {
    let distinct = |values: &[i64]| {
        (0..values.len()).filter(|&at| !values[..at].contains(&values[at])).count()
    };
    yes.iter().max() < no.iter().min()
        || yes.iter().min() > no.iter().max()
        || 2 * distinct(yes) <= yes.len().max(2)
        || 2 * distinct(no) <= no.len()
}

/// The condition on the value of `term` that fits all the points.
fn split(term: &Expr, points: &Points, truth: &[bool]) -> Option<Expr> {
    let is_residue =
        matches!(&term.kind, Kind::Binary(Operator::Remainder, _, by) if by.as_number().is_some());
    let reach = if is_residue { FAR } else { points.edge() / 2 };
    let mut sides = [Vec::new(), Vec::new()];
    for (value, &holds) in points.column(term).ok()?.into_iter().zip(truth) {
        sides[usize::from(holds)].push(if value.abs() > reach {
            FAR * value.signum()
        } else {
            value
        });
    }
    for side in &mut sides {
        side.sort_unstable();
        side.dedup();
    }
    let [no, yes] = sides;
    yes.iter().all(|value| no.binary_search(value).is_err()).then(|| describe(term, &yes, &no))
}

/// Equations between terms that hold at the first `held` probes, those that
/// fail at most of the other probes first.
fn equations(terms: &Terms, held: usize) -> Vec<Expr> {
    if held < LEAST_SUPPORT {
        return Vec::new();
    }
    let mut first_with: FxHashMap<Vec<i64>, usize> = FxHashMap::default();
    let mut pairs = Vec::new();
    for (term, values) in terms.values.iter().enumerate() {
        let shape: Vec<i64> = values[..held].iter().map(|value| value - values[0]).collect();
        if shape.iter().all(|&step| step == 0) {
            continue;
        }
        let first = *first_with.entry(shape).or_insert(term);
        let offset = terms.values[first][0] - values[0];
        let others = terms.values[first].iter().zip(values).skip(held);
        let let_in = others.filter(|&(a, b)| a - b == offset).count();
        if 2 * let_in < values.len() - held {
            pairs.push((let_in, term, first, offset));
        }
    }
    pairs.sort_unstable();
    pairs.truncate(4 * MOST_TRIALS);
    let equation = |(let_in, term, first, offset): (usize, usize, usize, i64)| {
        let (a, b) = (terms.expr(first), terms.expr(term));
        let equation = match offset {
            0 if is_xor(&b) && !is_xor(&a) => (b ^ a).equals(0),
            0 if is_xor(&a) && !is_xor(&b) => (a ^ b).equals(0),
            _ => compare(&(a - b), Comparison::Equal, offset),
        };
        (let_in, equation)
    };
    let mut all: Vec<(usize, Expr)> = pairs.into_iter().map(equation).collect();
    all.sort_by_key(|(let_in, equation)| cost(equation) + 2 * let_in);
    all.into_iter().map(|(_, equation)| equation).collect()
}
