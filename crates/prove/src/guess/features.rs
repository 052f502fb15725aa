//! The terms that a cover may test. Each sorts the points into a few classes:
//! one for each small value, and one for all that is far above, or far below.

use grundy_expr::{Expr, Function, Kind, Operator};
use grundy_kernel::points::{Axis, Points};

use super::Hints;
use super::layout::{Layout, Slope};
use super::phrase::{cost, extreme, linear};
use super::runs::FAR;

/// A set of classes is a `u128`.
const MOST_CLASSES: usize = 128;
const LONGEST_REACH: i64 = 62;
const HINTED_MODULI: usize = 4;

pub struct Feature {
    pub term: Expr,
    pub cost: usize,
    /// The value that each class stands for, in increasing order.
    pub values: Vec<i64>,
    /// The class of each point.
    pub classes: Vec<u8>,
}

pub struct Collection<'a> {
    points: &'a Points,
    pub features: Vec<Feature>,
}

impl<'a> Collection<'a> {
    pub fn new(points: &'a Points) -> Self {
        Self { points, features: Vec::new() }
    }

    /// That `term` is positive; plain `true` if it is so at every point.
    pub fn guard_above_0(&self, term: &Expr) -> Expr {
        let guard = term.clone().greater_than(0);
        let is_needed = self.points.truth(&guard).is_ok_and(|truth| truth.contains(&false));
        if is_needed { guard } else { true.into() }
    }

    /// Adds `term`, unless it is undefined somewhere or tells nothing new.
    pub fn add(&mut self, term: Expr, reach: i64) {
        let Ok(mut column) = self.points.column(&term) else { return };
        let is_open =
            |name: &str| self.points.axes.iter().any(|axis| axis.name == name && axis.is_open);
        if is_unbounded(&term, &is_open) {
            let low = term.as_name().map_or(0, |_| column.iter().copied().min().unwrap_or(0));
            let far = |value: &&mut i64| {
                value.saturating_sub(low).saturating_abs() > reach.min(LONGEST_REACH)
            };
            column.iter_mut().filter(far).for_each(|value| *value = FAR * value.signum());
        }
        let mut values = Vec::new();
        for value in &column {
            if let Err(place) = values.binary_search(value) {
                values.insert(place, *value);
                if values.len() > MOST_CLASSES {
                    return;
                }
            }
        }
        let classes: Vec<u8> = column
            .iter()
            .map(|value| values.partition_point(|known| known < value) as u8)
            .collect();
        if values.len() > 1 && self.features.iter().all(|known| known.classes != classes) {
            self.features.push(Feature { cost: cost(&term), term, values, classes });
        }
    }

    /// The axes, their differences, and the least and greatest of them.
    pub fn add_plain(&mut self, reach: i64) {
        let axes: Vec<Expr> = self.points.axes.iter().map(Axis::expr).collect();
        axes.iter().for_each(|axis| self.add(axis.clone(), reach));
        for (a, b) in pairs(&axes) {
            self.add(a.clone() - b, reach);
        }
        let numbers = numbers(self.points);
        for (a, b) in pairs(&numbers).filter(|_| numbers.len() <= 3) {
            self.add(a.clone() + b, reach);
            self.add(Expr::call(Function::Abs, [a.clone() - b]), reach);
        }
        if numbers.len() > 1 {
            self.add(extreme(Function::Min, numbers.clone()), reach);
            self.add(extreme(Function::Max, numbers.clone()), reach);
            self.add(fold(&numbers, Operator::Add), reach);
        }
    }

    pub fn add_residues(&mut self, modulus: &Expr, reach: i64) {
        let numbers = numbers(self.points);
        numbers.iter().for_each(|number| self.add(number.clone() % modulus, reach));
        let axes: Vec<Expr> = self.points.axes.iter().map(Axis::expr).collect();
        for (a, b) in pairs(&axes).filter(|_| axes.len() <= 3) {
            self.add((a.clone() - b) % modulus, reach);
        }
        if numbers.len() > 1 {
            self.add(fold(&numbers, Operator::Add) % modulus, reach);
            self.add(extreme(Function::Min, numbers.clone()) % modulus, reach);
            self.add(extreme(Function::Max, numbers) % modulus, reach);
        }
    }

    /// The nim-sum and the greatest of the numbers, each taken modulo `modulus`.
    fn add_nim(&mut self, modulus: Option<i64>) {
        let reduce = |axis: &Axis| match modulus {
            Some(modulus) if axis.is_open || axis.high >= modulus => axis.expr() % modulus,
            _ => axis.expr(),
        };
        let piles: Vec<Expr> =
            self.points.axes.iter().filter(|axis| !axis.is_parameter).map(reduce).collect();
        if piles.len() > 1 {
            self.add(fold(&piles, Operator::Xor), 3);
            self.add(extreme(Function::Max, piles), 3);
        }
    }
}

/// The features that the rules suggest, and some equations known to matter.
pub fn hinted(points: &Points, hints: &Hints, equations: &[Expr]) -> Vec<Feature> {
    let mut all = Collection::new(points);
    let (edge, numbers) = (points.edge(), numbers(points));
    let reach = edge / 3;
    all.add_plain(reach);
    let moduli =
        hints.moduli.iter().take(HINTED_MODULI).filter(|&&modulus| 3 * modulus <= 2 * edge);
    for &modulus in [2, 3].iter().chain(moduli.clone()) {
        all.add_residues(&modulus.into(), reach);
    }
    all.add_nim(None);
    moduli.for_each(|&modulus| all.add_nim(Some(modulus)));
    let parameters: Vec<Expr> =
        points.axes.iter().filter(|axis| axis.is_parameter).map(Axis::expr).collect();
    let sums = pairs(&parameters).map(|(a, b)| a.clone() + b);
    for modulus in parameters.iter().cloned().chain(sums).flat_map(|base| [base.clone() + 1, base])
    {
        all.add_residues(&modulus, 2);
        let residues: Vec<Expr> = numbers.iter().map(|number| number.clone() % &modulus).collect();
        for residue in &residues {
            parameters.iter().for_each(|parameter| all.add(residue.clone() - parameter, 1));
            for parameter in parameters.iter().filter(|_| parameters.len() > 1) {
                all.add(residue.clone() - Expr::from(2) * parameter, 1);
            }
            all.add(residue.clone() % 2, 1);
        }
        all.add(fold(&residues, Operator::Xor), 1);
        all.add(extreme(Function::Max, residues), 1);
    }
    for (a, b) in pairs(&numbers) {
        for factor in [2].iter().chain(hints.factors.iter().take(2)) {
            all.add(a.clone() - Expr::from(*factor) * b, 2);
            all.add(b.clone() - Expr::from(*factor) * a, 2);
        }
        for c in numbers.iter().filter(|&c| c != a && c != b) {
            all.add(a.clone() + b - c, 2);
        }
        for (c, d) in pairs(&numbers).filter(|(c, d)| ![a, b].contains(c) && ![a, b].contains(d)) {
            all.add((a.clone() + b) - (c.clone() + d), 0);
        }
        if numbers.len() > 2 {
            all.add(a.clone() ^ b, 3);
        }
    }
    for number in numbers.iter().filter(|_| numbers.len() > 2) {
        all.add(number.clone() - extreme(Function::Max, numbers.clone()), 0);
        all.add(number.clone() - extreme(Function::Min, numbers.clone()), 0);
    }
    equations.iter().for_each(|equation| all.add(equation.clone(), 1));
    all.features
}

/// Features that are enough to describe any chart with this layout.
pub fn laid_out(points: &Points, layout: &Layout) -> Vec<Feature> {
    let mut all = Collection::new(points);
    let closed = points.axes.iter().filter(|axis| !axis.is_open).map(|axis| axis.high);
    let reach = layout.reach.max(closed.max().unwrap_or(0).min(points.edge() / 4));
    all.add_plain(reach);
    layout.slopes.iter().for_each(|slope| all.add(across(points, slope), reach));
    for modulus in
        (2..=layout.period.min(MOST_CLASSES as i64)).filter(|modulus| layout.period % modulus == 0)
    {
        all.add_residues(&modulus.into(), reach);
    }
    for axis in points.axes.iter().filter(|axis| !axis.is_open) {
        all.add(axis.expr() % 2, reach);
    }
    all.features
}

fn numbers(points: &Points) -> Vec<Expr> {
    points.axes.iter().filter(|axis| !axis.is_parameter).map(Axis::expr).collect()
}

pub fn pairs(terms: &[Expr]) -> impl Iterator<Item = (&Expr, &Expr)> {
    terms.iter().enumerate().flat_map(move |(at, a)| terms[at + 1..].iter().map(move |b| (a, b)))
}

pub fn fold(terms: &[Expr], operator: Operator) -> Expr {
    terms.iter().cloned().reduce(|all, term| Expr::binary(operator, all, term)).unwrap_or(0.into())
}

/// The positive part of the form minus its negative part.
fn across(points: &Points, slope: &Slope) -> Expr {
    let axes: Vec<Expr> = points.axes.iter().map(Axis::expr).collect();
    let side = |sign: i64| linear(slope.iter().map(|by| (by * sign).max(0)).zip(&axes));
    side(1) - side(-1)
}

fn is_unbounded(term: &Expr, is_open: &dyn Fn(&str) -> bool) -> bool {
    match &term.kind {
        _ if term.is_condition() => false,
        Kind::Name(name) => is_open(name),
        Kind::Binary(Operator::Remainder, _, modulus) => is_unbounded(modulus, is_open),
        Kind::Call(Function::Min, items) => items.iter().all(|item| is_unbounded(item, is_open)),
        _ => term.children().into_iter().any(|child| is_unbounded(child, is_open)),
    }
}
