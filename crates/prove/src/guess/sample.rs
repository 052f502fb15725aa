//! What a formula is fitted to: a value, or the truth of a condition, at each of some points.

use grundy_expr::Expr;
use grundy_kernel::points::{Axis, Points};
use rustc_hash::FxHashMap;

#[derive(Clone)]
pub struct Sample {
    pub points: Points,
    /// For a condition, 0 or 1.
    pub values: Vec<i64>,
    pub is_condition: bool,
}

impl Sample {
    pub fn of_truth(points: &Points, truth: &[bool]) -> Self {
        let values = truth.iter().map(|&holds| holds.into()).collect();
        Self { points: points.clone(), values, is_condition: true }
    }

    pub fn of_values(points: &Points, values: &[i64]) -> Self {
        Self { points: points.clone(), values: values.to_vec(), is_condition: false }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn truth(&self) -> Vec<bool> {
        self.values.iter().map(|&value| value != 0).collect()
    }

    /// The position's numbers.
    pub fn numbers(&self) -> Vec<Expr> {
        self.points.axes.iter().filter(|axis| !axis.is_parameter).map(Axis::expr).collect()
    }

    pub fn parameters(&self) -> Vec<Expr> {
        self.points.axes.iter().filter(|axis| axis.is_parameter).map(Axis::expr).collect()
    }

    pub fn fits(&self, formula: &Expr) -> bool {
        self.points.column(formula).is_ok_and(|column| column == self.values)
    }

    /// `value`, as a formula of the sample's kind.
    pub fn constant(&self, value: i64) -> Expr {
        if self.is_condition { (value != 0).into() } else { value.into() }
    }

    /// The formula that fits, if all the values are the same.
    pub fn as_constant(&self) -> Option<Expr> {
        let first = self.values.first().copied().unwrap_or(0);
        self.values.iter().all(|&value| value == first).then(|| self.constant(first))
    }

    #[must_use]
    pub fn select(&self, chosen: &[usize]) -> Self {
        let values = chosen.iter().map(|&at| self.values[at]).collect();
        Self { points: self.points.select(chosen), values, is_condition: self.is_condition }
    }

    #[must_use]
    pub fn filter(&self, keep: impl Fn(usize) -> bool) -> Self {
        self.select(&(0..self.len()).filter(|&at| keep(at)).collect::<Vec<_>>())
    }

    /// The same without an axis, if points that differ only along it have one value.
    pub fn without_axis(&self, axis: usize) -> Option<Self> {
        let mut rest = self.clone();
        rest.points.axes.remove(axis);
        rest.points.columns.remove(axis);
        let mut first_at = FxHashMap::default();
        for (at, &value) in self.values.iter().enumerate() {
            if self.values[*first_at.entry(rest.points.point(at)).or_insert(at)] != value {
                return None;
            }
        }
        let mut kept: Vec<(Vec<i64>, usize)> = first_at.into_iter().collect();
        kept.sort_unstable();
        Some(rest.select(&kept.into_iter().map(|(_, at)| at).collect::<Vec<_>>()))
    }

    /// Without the numbers that the others fix, as under `most == n - 1`, or that do not matter.
    #[must_use]
    pub fn reduced(&self) -> Self {
        (0..self.points.axes.len()).rev().fold(self.clone(), |sample, axis| {
            let is_needed = !sample.points.axes[axis].is_parameter && sample.numbers().len() == 1;
            if is_needed { sample } else { sample.without_axis(axis).unwrap_or(sample) }
        })
    }
}
