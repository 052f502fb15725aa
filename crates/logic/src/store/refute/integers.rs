//! Solving linear inequalities and equations in integers, by Pugh's Omega test (1991).

use num_integer::Integer;
use rustc_hash::FxHashMap;

/// Eliminating one unknown may leave no more rows than this.
const MOST_ROWS: usize = 2000;

/// A set of the assumptions that something follows from, one bit each.
pub(super) type Reasons = u128;

/// The sum of the constant and the multiples of the unknowns is at least 0, or is 0.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub factors: Vec<i64>,
    pub constant: i64,
    pub is_equation: bool,
    pub reasons: Reasons,
}

/// A solution, or the reasons of some rows that have none.
pub(super) type Solved = Result<Vec<i64>, Reasons>;

impl Row {
    pub fn value(&self, at: &[i64]) -> Option<i64> {
        self.factors
            .iter()
            .zip(at)
            .try_fold(self.constant, |sum, (a, x)| sum.checked_add(a.checked_mul(*x)?))
    }

    /// `own` times this, plus `times` times `other`.
    fn combined(&self, own: i64, other: &Self, times: i64) -> Option<Self> {
        let mix = |a: i64, b: i64| {
            // Leaving room means that negating a number, or adding 1 to it, cannot overflow.
            a.checked_mul(own)?
                .checked_add(b.checked_mul(times)?)
                .filter(|it| it.unsigned_abs() < 1 << 62)
        };
        Some(Self {
            factors: self
                .factors
                .iter()
                .zip(&other.factors)
                .map(|(&a, &b)| mix(a, b))
                .collect::<Option<_>>()?,
            constant: mix(self.constant, other.constant)?,
            is_equation: self.is_equation,
            reasons: self.reasons | other.reasons,
        })
    }
}

/// `None` if a number overflows, or the `fuel` runs out. No number in a row may reach 2^62.
pub(super) fn solve(rows: Vec<Row>, width: usize, fuel: &mut usize) -> Option<Solved> {
    *fuel = fuel.saturating_sub(rows.len() + 1);
    (*fuel > 0).then_some(())?;
    let rows = match tightened(rows) {
        Ok(rows) => rows,
        Err(reasons) => return Some(Err(reasons)),
    };
    let factors =
        rows.iter().enumerate().filter(|(_, row)| row.is_equation).flat_map(|(at, row)| {
            row.factors.iter().enumerate().map(move |(unknown, factor)| (factor.abs(), at, unknown))
        });
    if let Some((_, at, unknown)) = factors.filter(|it| it.0 > 0).min() {
        return by_equation(rows, at, unknown, fuel);
    }
    let cost = |unknown: usize| {
        let count =
            |test: fn(i64) -> bool| rows.iter().filter(|row| test(row.factors[unknown])).count();
        let (lower, upper) = (count(|it| it > 0), count(|it| it < 0));
        let is_inexact = count(|it| it > 1) > 0 && count(|it| it < -1) > 0;
        (lower + upper > 0).then_some((is_inexact, lower * upper, unknown))
    };
    match (0..width).filter_map(cost).min() {
        None => Some(Ok(vec![0; width])),
        Some((_, pairs, _)) if pairs > MOST_ROWS => None,
        Some((.., unknown)) => by_bounds(rows, unknown, fuel),
    }
}

/// Each row divided by its common factor, without those that say nothing new.
fn tightened(rows: Vec<Row>) -> Result<Vec<Row>, Reasons> {
    let (mut kept, mut places) = (Vec::<Row>::new(), FxHashMap::<Vec<i64>, usize>::default());
    for mut row in rows {
        let common = row
            .factors
            .iter()
            .fold(0, |common, factor| if common == 1 { 1 } else { factor.gcd(&common) });
        match (common, row.is_equation) {
            (0, false) if row.constant >= 0 => continue,
            (0, true) if row.constant == 0 => continue,
            (0, _) => return Err(row.reasons),
            (_, true) if row.constant % common != 0 => return Err(row.reasons),
            _ => {}
        }
        row.factors.iter_mut().for_each(|factor| *factor /= common);
        row.constant = row.constant.div_euclid(common);
        match places.get(&row.factors) {
            _ if row.is_equation => kept.push(row),
            Some(&at) if (row.constant, row.reasons) < (kept[at].constant, kept[at].reasons) => {
                kept[at] = row
            }
            Some(_) => {}
            None => {
                places.insert(row.factors.clone(), kept.len());
                kept.push(row);
            }
        }
    }
    // Opposite bounds that meet are an equation.
    for (factors, &at) in &places {
        let opposite: Vec<i64> = factors.iter().map(|factor| -factor).collect();
        let Some(other) = places.get(&opposite).map(|&other| &kept[other]) else { continue };
        let (room, reasons) =
            (kept[at].constant + other.constant, kept[at].reasons | other.reasons);
        match room {
            ..0 => return Err(reasons),
            0 => (kept[at].is_equation, kept[at].reasons) = (true, reasons),
            _ => {}
        }
    }
    Ok(kept)
}

/// Eliminates `unknown` by the equation `at`; or, if its factor there is not ±1, changes
/// it for another unknown so that the other factors get smaller, as Euclid would.
fn by_equation(mut rows: Vec<Row>, at: usize, unknown: usize, fuel: &mut usize) -> Option<Solved> {
    let (equation, width) = (rows[at].clone(), rows[at].factors.len());
    let factor = equation.factors[unknown];
    let mut shift = Row {
        factors: equation.factors.iter().map(|other| other / factor).collect(),
        constant: equation.constant / factor,
        ..equation
    };
    if factor.abs() > 1 {
        (shift.factors[unknown], shift.reasons) = (0, 0);
    }
    for row in rows.iter_mut().filter(|row| row.factors[unknown] != 0) {
        *row = row.combined(1, &shift, -row.factors[unknown])?;
    }
    let mut solved = solve(rows, width, fuel)?;
    if let Ok(values) = &mut solved {
        values[unknown] = values[unknown].checked_sub(shift.value(values)?)?;
    }
    Some(solved)
}

/// Eliminates `unknown` by comparing its lower with its upper bounds.
fn by_bounds(rows: Vec<Row>, unknown: usize, fuel: &mut usize) -> Option<Solved> {
    let width = rows[0].factors.len();
    let with_sign =
        |sign: i64| rows.iter().filter(move |row| row.factors[unknown].signum() == sign);
    let mut reasons = 0;
    // Bounds that do not cross may still have no integer between them. Bounds that are far
    // enough apart have one.
    for must_be_apart in [false, true] {
        let mut shadow: Vec<Row> = with_sign(0).cloned().collect();
        for (low, high) in with_sign(1).flat_map(|low| with_sign(-1).map(move |high| (low, high))) {
            let (up, down) = (low.factors[unknown], -high.factors[unknown]);
            let mut row = low.combined(down, high, up)?;
            if must_be_apart {
                row.constant -= (up - 1).checked_mul(down - 1).filter(|&gap| gap < 1 << 32)?;
            }
            shadow.push(row);
        }
        match solve(shadow, width, fuel)? {
            Err(reasons) if !must_be_apart => return Some(Err(reasons)),
            Err(more) => reasons = more,
            Ok(mut values) => {
                values[unknown] = 0;
                let (mut low, mut high) = (i64::MIN, i64::MAX);
                for row in &rows {
                    match (row.factors[unknown], row.value(&values)?) {
                        (0, _) => {}
                        (up @ 1.., rest) => low = low.max(rest.div_euclid(up).checked_neg()?),
                        (down, rest) => high = high.min(rest.div_euclid(-down)),
                    }
                }
                if low <= high {
                    values[unknown] = 0.clamp(low, high);
                    return Some(Ok(values));
                }
            }
        }
    }
    // Any solution that is left lies close to a lower bound.
    reasons = with_sign(1).chain(with_sign(-1)).fold(reasons, |all, row| all | row.reasons);
    let steepest = with_sign(-1).map(|row| -row.factors[unknown]).max()?;
    for low in with_sign(1) {
        let up = low.factors[unknown];
        for gap in 0..=(up.checked_mul(steepest)? - up - steepest).div_euclid(steepest) {
            let close = Row { constant: low.constant - gap, is_equation: true, ..low.clone() };
            match solve([&rows[..], &[close]].concat(), width, fuel)? {
                Err(more) => reasons |= more,
                solved => return Some(solved),
            }
        }
    }
    Some(Err(reasons))
}

#[cfg(test)]
mod tests {
    use super::*;

    const REACH: i64 = 6;

    fn satisfies(at: &[i64], row: &Row) -> bool {
        row.value(at).is_some_and(|value| value == 0 || value > 0 && !row.is_equation)
    }

    #[test]
    fn it_agrees_with_trying_every_point_of_a_box() {
        let side = || -REACH..=REACH;
        let points: Vec<[i64; 3]> =
            side().flat_map(|x| side().flat_map(move |y| side().map(move |z| [x, y, z]))).collect();
        let mut solvable = 0;
        for seed in 0..3000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut rows: Vec<Row> = Vec::new();
            for (unknown, sign) in (0..3).flat_map(|unknown| [(unknown, 1), (unknown, -1)]) {
                let factors = (0..3).map(|at| if at == unknown { sign } else { 0 }).collect();
                rows.push(Row { factors, constant: REACH, is_equation: false, reasons: 0 });
            }
            for reason in 0..rng.u32(1..4) {
                let factors: Vec<i64> = (0..3).map(|_| rng.i64(-9..=9)).collect();
                let row = Row {
                    factors,
                    constant: rng.i64(-20..20),
                    is_equation: rng.u8(..5) == 0,
                    reasons: 1 << (2 * reason),
                };
                // A thin slab is where integers differ from fractions.
                let factors = row.factors.iter().map(|it| -it).collect();
                let (constant, reasons) = (rng.i64(0..4) - row.constant, 2 * row.reasons);
                rows.extend([row, Row { factors, constant, is_equation: false, reasons }]);
            }
            match solve(rows.clone(), 3, &mut 10_000_000).unwrap() {
                Ok(at) => {
                    assert!(rows.iter().all(|row| satisfies(&at, row)), "seed {seed}");
                    solvable += 1;
                }
                Err(reasons) => {
                    rows.retain(|row| row.reasons & !reasons == 0);
                    let fits = |at: &[i64; 3]| rows.iter().all(|row| satisfies(at, row));
                    assert!(!points.iter().any(fits), "seed {seed}");
                }
            }
        }
        assert!((500..2500).contains(&solvable), "{solvable}");
    }
}
