//! Finds what grows by a constant factor in a row: the places where its runs start, or end.
//!
//! If each place is `b` times an earlier one plus `d`, then `(b - 1) * place + d` is a power of
//! `b` times a constant. So 1, 4, 13, 40 suggest `power_of(3, 2 * n + 1)`.

use grundy_expr::Expr;
use num_integer::Integer;

use super::phrase::{linear, shifted};
use super::sample::Sample;
use crate::algebra::distinct;

/// How many sequences may be interleaved.
const MOST_STRANDS: usize = 3;
const LARGEST_BASE: i64 = 20;

/// At each of the places, `factor * place + offset` is `unit` times a power of `base`.
#[derive(Clone, PartialEq)]
pub struct Scale {
    pub base: i64,
    factor: i64,
    offset: i64,
    pub unit: i64,
}

impl Scale {
    pub fn term(&self, number: &Expr) -> Expr {
        shifted(linear([(self.factor, number)]), self.offset)
    }
}

/// Those along the first axis, on the first two lines.
pub fn find(sample: &Sample) -> Vec<Scale> {
    let across = |at: usize| sample.points.point(at).split_off(1);
    let lines =
        (0..sample.len().min(if sample.points.axes.len() == 1 { 1 } else { 2 })).map(across);
    distinct(lines.flat_map(|line| along(&sample.filter(|at| across(at) == line))))
}

fn along(sample: &Sample) -> Vec<Scale> {
    let numbers = &sample.points.columns[0];
    let mut scales = Vec::new();
    for (is_zero, is_start) in [(false, true), (true, true), (false, false), (true, false)] {
        let is_member = |at: usize| (sample.values[at] == 0) == is_zero;
        let borders =
            (1..sample.len()).map(|at| if is_start { (at, at - 1) } else { (at - 1, at) });
        let places = borders.filter(|&(inner, outer)| is_member(inner) && !is_member(outer));
        let places: Vec<i64> = places.rev().map(|(inner, _)| numbers[inner]).collect();
        let strands = |count: usize| -> Option<Vec<Scale>> {
            let strand = |first: usize| {
                let place = |step: usize| places.get(first + step * count).copied();
                through([place(2)?, place(1)?, place(0)?])
            };
            (0..count).map(strand).collect()
        };
        scales.extend((1..=MOST_STRANDS).find_map(strands).unwrap_or_default());
    }
    scales
}

/// The scale that has three places in a row.
fn through([first, second, third]: [i64; 3]) -> Option<Scale> {
    let (base, rest) = (third - second).div_rem(&(second - first));
    if rest != 0 || !(2..=LARGEST_BASE).contains(&base) {
        return None;
    }
    let step = second - base * first;
    let shared = step.gcd(&(base - 1));
    let (factor, offset) = ((base - 1) / shared, step / shared);
    let mut unit = factor * first + offset;
    while unit > 0 && unit % base == 0 {
        unit /= base;
    }
    (unit > 0).then_some(Scale { base, factor, offset, unit })
}
