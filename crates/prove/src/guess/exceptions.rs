//! A short condition that is right but for a few small positions, which are listed.

use grundy_core::{Budget, Result};
use grundy_expr::{Expr, Function};

use super::cover::{self, Extent};
use super::features::Feature;
use super::phrase::extreme;
use super::runs::{FAR, describe};
use super::sample::Sample;

const MOST_EXCEPTIONS: usize = 8;
const RULE: Extent = Extent { cases: 2, tests: 3 };
/// A rule is also fitted to what lies beyond these parts of the edge.
const CORNERS: [i64; 2] = [8, 3];

/// Conditions that fit the sample.
pub fn fit(sample: &Sample, features: &[Feature], budget: &Budget) -> Result<Vec<Expr>> {
    let truth = sample.truth();
    let mut rules: Vec<Expr> = features.iter().filter_map(|it| by_majority(it, &truth)).collect();
    for corner in CORNERS.map(|part| sample.points.edge() / part) {
        let is_outside = |at: usize| sample.points.columns.iter().any(|column| column[at] > corner);
        let outer: Vec<Option<bool>> =
            (0..truth.len()).map(|at| is_outside(at).then_some(truth[at])).collect();
        rules.extend(cover::either_way(features, &outer, RULE, budget)?);
    }
    Ok(rules.into_iter().filter_map(|rule| mended(rule, sample)).collect())
}

/// The test of `feature` that is most often right, if it is seldom wrong.
fn by_majority(feature: &Feature, truth: &[bool]) -> Option<Expr> {
    let mut counts = vec![[0_usize; 2]; feature.values.len()];
    for (&class, &holds) in feature.classes.iter().zip(truth) {
        counts[usize::from(class)][usize::from(holds)] += 1;
    }
    let side = |holds: bool| -> Vec<i64> {
        let classes = feature.values.iter().zip(&counts);
        classes.filter(|(_, [no, yes])| (yes > no) == holds).map(|(&value, _)| value).collect()
    };
    let errors: usize = counts.iter().map(|&[no, yes]| no.min(yes)).sum();
    (errors <= MOST_EXCEPTIONS).then(|| describe(&feature.term, &side(true), &side(false)))
}

/// `rule` with its exceptions, if it explains more than they do.
fn mended(rule: Expr, sample: &Sample) -> Option<Expr> {
    let (holds, truth) = (sample.points.truth(&rule).ok()?, sample.truth());
    let having = |said: bool, actual: bool| -> Vec<usize> {
        (0..truth.len()).filter(|&at| (holds[at], truth[at]) == (said, actual)).collect()
    };
    let (extra, missing) = (having(false, true), having(true, false));
    let explained = having(true, true).len().min(having(false, false).len());
    let count = extra.len() + missing.len();
    if count > MOST_EXCEPTIONS || explained < count + 2 {
        return None;
    }
    let others = listed(sample, &missing, &having(true, true)).negated();
    let untrue: Vec<usize> = (0..truth.len()).filter(|&at| !truth[at]).collect();
    Some(listed(sample, &extra, &untrue).or(rule.and(others)))
}

/// A condition that holds at `members`, and neither at `others` nor far away.
fn listed(sample: &Sample, members: &[usize], others: &[usize]) -> Expr {
    let points = &sample.points;
    let axes: Vec<Expr> = points.axes.iter().map(|axis| axis.expr()).collect();
    if let ([axis], false) = (&axes[..], members.is_empty()) {
        let numbers = |chosen: &[usize]| points.select(chosen).columns.remove(0);
        return describe(axis, &numbers(members), &[numbers(others), vec![FAR]].concat());
    }
    let members: Vec<Vec<i64>> = members.iter().map(|&at| points.point(at)).collect();
    let is_at = |terms: &[Expr], point: &[i64]| {
        Expr::all(terms.iter().zip(point).map(|(term, &number)| term.clone().equals(number)))
    };
    let ends = [Function::Min, Function::Max].map(|function| extreme(function, axes.clone()));
    Expr::any(members.iter().filter_map(|point| match point[..] {
        [a, b] if a != b && members.contains(&vec![b, a]) => (a < b).then(|| is_at(&ends, point)),
        _ => Some(is_at(&axes, point)),
    }))
}
