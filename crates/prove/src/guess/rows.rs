//! Fits a chart that is endless in one direction only: each row gets its own
//! period and exceptions, and rows that read alike are merged.

use grundy_expr::Expr;
use grundy_kernel::Repeat;
use grundy_kernel::points::Points;
use num_integer::Integer;

use super::layout::Layout;
use super::phrase::cost;
use super::runs::{FAR, describe};
use crate::repeat;

/// `None` if several axes are open, or a row does not repeat.
pub fn fit(points: &Points, truth: &[bool]) -> Option<(Expr, Layout)> {
    let along = match points.open_axes()[..] {
        [] => (0..points.axes.len()).max_by_key(|&axis| points.axes[axis].length())?,
        [only] => only,
        _ => return None,
    };
    let across: Vec<usize> = (0..points.axes.len()).filter(|&axis| axis != along).collect();
    let mut fitter =
        Fitter { points, truth, along, layout: Layout { slopes: Vec::new(), period: 1, reach: 0 } };
    let condition = fitter.split(&across, &(0..points.len()).collect::<Vec<_>>())?;
    Some((condition, fitter.layout))
}

struct Fitter<'a> {
    points: &'a Points,
    truth: &'a [bool],
    along: usize,
    layout: Layout,
}

impl Fitter<'_> {
    fn split(&mut self, across: &[usize], members: &[usize]) -> Option<Expr> {
        let Some((&axis, rest)) = across.split_first() else { return self.row(members) };
        let column = &self.points.columns[axis];
        let mut members = members.to_vec();
        members.sort_by_key(|&at| column[at]);
        let mut values = Vec::new();
        let mut groups: Vec<(Expr, Vec<i64>)> = Vec::new();
        for slice in members.chunk_by(|&a, &b| column[a] == column[b]) {
            let (condition, value) = (self.split(rest, slice)?, column[slice[0]]);
            values.push(value);
            match groups.iter_mut().find(|(known, _)| *known == condition) {
                Some((_, alike)) => alike.push(value),
                None if condition == false.into() => {}
                None => groups.push((condition, vec![value])),
            }
        }
        let case = |(condition, alike): (Expr, Vec<i64>)| {
            let others: Vec<i64> =
                values.iter().copied().filter(|value| !alike.contains(value)).collect();
            describe(&self.points.axes[axis].expr(), &alike, &others).and(condition)
        };
        Some(Expr::any(groups.into_iter().map(case)))
    }

    fn row(&mut self, members: &[usize]) -> Option<Expr> {
        let axis = &self.points.axes[self.along];
        let mut row = vec![None; axis.length() as usize];
        for &at in members {
            row[(self.points.columns[self.along][at] - axis.low) as usize] = Some(self.truth[at]);
        }
        let repeat = repeat::convincing(&row).or_else(|| {
            // A row that ends needs no pattern.
            let whole = Repeat { preperiod: row.len(), period: 1 };
            row.push(None);
            (!axis.is_open).then_some(whole)
        })?;
        self.layout.period = self.layout.period.lcm(&(repeat.period as i64)).min(1 << 30);
        self.layout.reach = self.layout.reach.max(axis.low + repeat.preperiod as i64);
        Some(describe_repeat(&axis.expr(), axis.low, &row, repeat))
    }
}

/// The condition that holds at `first + i` where `row[i]` does, for a row that
/// goes on as `repeat` says. `None` may go either way.
pub fn describe_repeat(number: &Expr, first: i64, row: &[Option<bool>], repeat: Repeat) -> Expr {
    let numbers = |span: std::ops::Range<usize>, keep: &dyn Fn(usize) -> bool| -> Vec<i64> {
        span.filter(|&at| keep(at)).map(|at| first + at as i64).collect()
    };
    let (early, late) = (0..repeat.preperiod, repeat.preperiod..repeat.end());
    let is = |truth: bool| move |at: usize| row[at] == Some(truth);
    let far = |mut numbers: Vec<i64>| {
        numbers.push(FAR);
        numbers
    };
    let (yes, no) = (numbers(early.clone(), &is(true)), numbers(early.clone(), &is(false)));
    if !late.clone().any(is(true)) {
        let ends = !late.clone().any(is(false));
        return describe(
            number,
            &yes,
            &if ends { no } else { far([no, numbers(late, &is(false))].concat()) },
        );
    }
    if !late.clone().any(is(false)) {
        return describe(number, &far([yes, numbers(late, &is(true))].concat()), &no);
    }
    let (pattern, foretells) = residues(number, first, row, repeat);
    let extra = numbers(early.clone(), &|at| is(true)(at) && !foretells(at));
    let missing = numbers(early.clone(), &|at| is(false)(at) && foretells(at));
    let later = numbers(late.clone(), &is(true));
    let never = far([no, numbers(late, &is(false))].concat());
    // Either the exceptions are listed, or the pattern starts after the last that is missing.
    let kept = numbers(early, &|at| is(true)(at) && foretells(at));
    let start = missing.last().map_or(i64::MIN, |last| last + 1);
    let before: Vec<i64> = yes
        .into_iter()
        .filter(|number| *number < start || extra.binary_search(number).is_ok())
        .collect();
    let from_start = kept.iter().copied().filter(|&number| number >= start).collect();
    let write = |kept: Vec<i64>, extra: &[i64]| {
        let allowed = describe(number, &far([kept, later.clone()].concat()), &missing);
        pattern.clone().and(allowed).or(if extra.is_empty() {
            false.into()
        } else {
            describe(number, extra, &never)
        })
    };
    let (listed, delayed) = (write(kept, &extra), write(from_start, &before));
    if cost(&delayed) < cost(&listed) { delayed } else { listed }
}

/// The condition on residues that the repeating part obeys, and where it holds.
fn residues(
    number: &Expr,
    first: i64,
    row: &[Option<bool>],
    repeat: Repeat,
) -> (Expr, impl Fn(usize) -> bool) {
    let residues = |modulus: usize, truth: bool| {
        let late = (repeat.preperiod..repeat.end()).filter(|&at| row[at] == Some(truth));
        let mut residues: Vec<i64> = late.map(|at| (first + at as i64) % modulus as i64).collect();
        residues.sort_unstable();
        residues.dedup();
        residues
    };
    // Entries that may go either way can make a divisor of the period enough.
    let is_enough = |&modulus: &usize| {
        repeat.period.is_multiple_of(modulus) && {
            let no = residues(modulus, false);
            residues(modulus, true).iter().all(|residue| no.binary_search(residue).is_err())
        }
    };
    let modulus = (2..repeat.period).find(is_enough).unwrap_or(repeat.period);
    let runs = super::runs::Runs::separating(&residues(modulus, true), &residues(modulus, false));
    let pattern = runs.expr(&(number.clone() % modulus));
    (pattern, move |at| runs.contains((first + at as i64) % modulus as i64))
}
