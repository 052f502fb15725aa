//! Finds the layout of a chart that is endless in several directions: a few
//! lines through the origin, near which anything may happen, and a period that
//! holds along and between them.

use std::hash::{Hash, Hasher};

use grundy_core::{Budget, Result};
use grundy_kernel::points::Points;
use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHasher};

const STEEPEST: i64 = 5;
const STEEP_REACH: i64 = 4;
/// So many points must lie on a steep line.
const LEAST_ON_A_LINE: usize = 4;

/// A linear form: a coefficient for each axis.
pub type Slope = Vec<i64>;

#[derive(Clone, Debug)]
pub struct Layout {
    /// The forms that vanish on the lines, besides the axes.
    pub slopes: Vec<Slope>,
    pub period: i64,
    /// How far from a line the period may fail.
    pub reach: i64,
}

pub fn find(points: &Points, truth: &[bool], budget: &Budget) -> Result<Option<Layout>> {
    let open = points.open_axes();
    if open.len() < 2 || points.axes.iter().any(|axis| axis.is_parameter) {
        return Ok(None);
    }
    let edge = points.edge();
    // A steep line stays near an axis, and a long reach would take it for noise.
    let steep = steep_lines(points, truth, &open).map(|slopes| (slopes, STEEP_REACH));
    let plain = arrangements(&open, points.axes.len()).into_iter().map(|slopes| (slopes, edge / 4));
    for (slopes, reach) in steep.into_iter().chain(plain) {
        budget.check()?;
        for period in 1..=(edge / 5).max(2).min(3 * reach.max(1)) {
            let mut layout = Layout { slopes: slopes.clone(), period, reach };
            if layout.explains(points, truth) {
                let with_reach = |reach| Layout { reach, ..layout.clone() };
                let reaches: Vec<i64> = (0..layout.reach).collect();
                layout.reach = reaches
                    .partition_point(|&reach| !with_reach(reach).explains(points, truth))
                    as i64;
                return Ok(Some(layout));
            }
        }
    }
    Ok(None)
}

/// The lines, steeper than any that is tried unasked, on which far members lie.
fn steep_lines(points: &Points, truth: &[bool], open: &[usize]) -> Option<Vec<Slope>> {
    let &[x, y] = open else { return None };
    let is_rare = 2 * truth.iter().filter(|&&holds| holds).count() < truth.len();
    let members: Vec<usize> = (0..points.len()).filter(|&at| truth[at] == is_rare).collect();
    let mut slopes = Vec::new();
    for (low, high) in [(x, y), (y, x)] {
        let pairs = members.iter().map(|&at| (points.columns[low][at], points.columns[high][at]));
        let far: Vec<(i64, i64)> =
            pairs.filter(|&(low, high)| low > STEEP_REACH && high > 2 * low).collect();
        let lines = (1..=2).flat_map(|b| (STEEPEST + 1..=points.edge()).map(move |a| (a, b)));
        let spread =
            |&(a, b): &(i64, i64)| far.iter().map(|(low, high)| (a * low - b * high).abs()).max();
        let best = lines
            .min_by_key(spread)
            .filter(|line| far.len() >= LEAST_ON_A_LINE && spread(line) <= Some(STEEP_REACH));
        slopes.extend(best.map(|(a, b)| {
            let mut slope = vec![0; points.axes.len()];
            (slope[low], slope[high]) = (a, -b);
            slope
        }));
    }
    (!slopes.is_empty()).then_some(slopes)
}

/// Sets of lines, the plainest first.
fn arrangements(open: &[usize], dimension: usize) -> Vec<Vec<Slope>> {
    let form = |terms: &[(usize, i64)]| {
        let mut slope = vec![0; dimension];
        terms.iter().for_each(|&(axis, coefficient)| slope[axis] = coefficient);
        slope
    };
    let pairs =
        || open.iter().flat_map(|&a| open.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b);
    let diagonals: Vec<Slope> = pairs().map(|(a, b)| form(&[(a, 1), (b, -1)])).collect();
    let mut all = vec![Vec::new(), diagonals.clone()];
    let mut add = |extra: Vec<Slope>| all.push([diagonals.clone(), extra].concat());
    if let [x, y] = *open {
        for (a, b) in
            (2..=STEEPEST).flat_map(|a| (1..a).map(move |b| (a, b))).filter(|(a, b)| a.gcd(b) == 1)
        {
            let (steep, flat) = (form(&[(x, a), (y, -b)]), form(&[(x, b), (y, -a)]));
            add(vec![steep.clone()]);
            add(vec![flat.clone()]);
            add(vec![steep, flat]);
        }
    } else if let [x, y, z] = *open {
        add([(x, y, z), (x, z, y), (y, z, x)]
            .map(|(a, b, c)| form(&[(a, 1), (b, 1), (c, -1)]))
            .into());
    }
    all
}

impl Layout {
    /// Whether points that lie alike with respect to the lines and the period
    /// are always alike in truth.
    fn explains(&self, points: &Points, truth: &[bool]) -> bool {
        let mut seen = FxHashMap::default();
        let near = |value: i64| value.clamp(-self.reach - 1, self.reach + 1);
        (0..points.len()).rev().all(|at| {
            let mut cell = FxHasher::default();
            for (axis, column) in points.axes.iter().zip(&points.columns) {
                let value = column[at];
                if axis.is_open {
                    (near(value - axis.low), value % self.period)
                } else {
                    (value, 0)
                }
                .hash(&mut cell);
            }
            for slope in &self.slopes {
                near(slope.iter().zip(&points.columns).map(|(by, column)| by * column[at]).sum())
                    .hash(&mut cell);
            }
            *seen.entry(cell.finish()).or_insert(truth[at]) == truth[at]
        })
    }
}
