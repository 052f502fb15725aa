//! Refutes linear constraints on integers, and says which were needed. Equations are solved
//! exactly, and inequalities are added up in pairs (Fourier and Motzkin) and rounded.

use num_integer::Integer;

/// A bit for each fact that a constraint comes from.
pub(super) type Origins = u128;

const MAX_ROWS: usize = 200;
/// Keeps a sum of two products inside an `i128`.
pub(super) const MAX_NUMBER: i128 = 1 << 62;

/// A constant plus multiples of unknowns, in the order of the unknowns.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Linear {
    pub terms: Vec<(usize, i128)>,
    pub constant: i128,
}

impl Linear {
    pub fn number(constant: i128) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn unknown(index: usize) -> Self {
        Self { terms: vec![(index, 1)], constant: 0 }
    }

    /// `self + times × other`.
    pub fn plus(&self, times: i128, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        for &(unknown, factor) in &other.terms {
            match terms.binary_search_by_key(&unknown, |term| term.0) {
                Ok(at) => terms[at].1 += times * factor,
                Err(at) => terms.insert(at, (unknown, times * factor)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Self { terms, constant: self.constant + times * other.constant }
    }

    pub fn times(&self, factor: i128) -> Self {
        Self::default().plus(factor, self)
    }

    pub fn is_modest(&self) -> bool {
        self.terms.iter().map(|term| term.1).chain([self.constant]).all(|n| n.abs() < MAX_NUMBER)
    }

    fn factor(&self, unknown: usize) -> i128 {
        self.terms.iter().find(|term| term.0 == unknown).map_or(0, |term| term.1)
    }
}

/// That a sum is 0, or at least 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    pub is_equation: bool,
    pub sum: Linear,
    pub origins: Origins,
}

impl Row {
    pub fn zero(sum: Linear) -> Self {
        Self { is_equation: true, sum, origins: 0 }
    }

    pub fn natural(sum: Linear) -> Self {
        Self { is_equation: false, sum, origins: 0 }
    }

    /// Divides by the common factor, and says whether it may hold.
    fn reduce(&mut self) -> bool {
        let common = self.sum.terms.iter().fold(0, |common: i128, term| common.gcd(&term.1));
        let constant = self.sum.constant;
        match common {
            0 => constant == 0 || constant > 0 && !self.is_equation,
            1 => true,
            _ => {
                self.sum.terms.iter_mut().for_each(|term| term.1 /= common);
                self.sum.constant = constant.div_euclid(common);
                !self.is_equation || constant % common == 0
            }
        }
    }
}

/// The origins of a contradiction among `rows`, if one is found.
pub(super) fn refute(mut rows: Vec<Row>) -> Option<Origins> {
    loop {
        for row in &mut rows {
            if !row.reduce() {
                return Some(row.origins);
            }
        }
        rows.retain(|row| !row.sum.terms.is_empty() && row.sum.is_modest());
        if rows.is_empty() || rows.len() > MAX_ROWS {
            return None;
        }
        if !solve_equation(&mut rows) {
            rows.sort_unstable();
            rows.dedup_by(|weaker, stronger| weaker.sum.terms == stronger.sum.terms);
            if !find_equation(&mut rows) {
                rows = eliminate(rows);
            }
        }
    }
}

/// Removes an unknown by an equation, or takes a step of Euclid's algorithm towards that.
fn solve_equation(rows: &mut Vec<Row>) -> bool {
    let equations = rows.iter().enumerate().filter(|(_, row)| row.is_equation);
    let terms = equations.flat_map(|(at, row)| row.sum.terms.iter().map(move |&term| (at, term)));
    let Some((at, (unknown, factor))) = terms.min_by_key(|(_, term)| term.1.abs()) else {
        return false;
    };
    let (change, origins) = if factor.abs() == 1 {
        let solved = rows.swap_remove(at);
        (solved.sum.times(factor), solved.origins)
    } else {
        let others = rows[at].sum.terms.iter().filter(|term| term.0 != unknown);
        let terms = others.map(|&(other, times)| (other, times.div_euclid(factor))).collect();
        (Linear { terms, constant: 0 }, 0)
    };
    for row in rows {
        let times = row.sum.factor(unknown);
        if times != 0 {
            row.sum = row.sum.plus(-times, &change);
            row.origins |= origins;
        }
    }
    true
}

/// Joins two opposite bounds that meet or cross. The rows are sorted inequalities.
fn find_equation(rows: &mut [Row]) -> bool {
    for at in 0..rows.len() {
        if rows[at].sum.terms[0].1 > 0 {
            let opposite = rows[at].sum.times(-1);
            let Ok(other) = rows.binary_search_by(|row| row.sum.terms.cmp(&opposite.terms)) else {
                continue;
            };
            if rows[other].sum.constant <= opposite.constant {
                rows[at].origins |= rows[other].origins;
                rows[at].is_equation = true;
                return true;
            }
        }
    }
    false
}

/// Removes every unknown that is bounded on one side only, or else the cheapest one.
fn eliminate(mut rows: Vec<Row>) -> Vec<Row> {
    let mut bounds: Vec<[usize; 2]> = Vec::new();
    for &(unknown, factor) in rows.iter().flat_map(|row| &row.sum.terms) {
        bounds.resize(bounds.len().max(unknown + 1), [0; 2]);
        bounds[unknown][usize::from(factor > 0)] += 1;
    }
    let count = rows.len();
    rows.retain(|row| row.sum.terms.iter().all(|term| !bounds[term.0].contains(&0)));
    let cost = |&unknown: &usize| {
        let is_exact = rows.iter().all(|row| row.sum.factor(unknown).abs() <= 1);
        (!is_exact, bounds[unknown][0] * bounds[unknown][1])
    };
    let cheapest = (0..bounds.len()).filter(|&at| !bounds[at].contains(&0)).min_by_key(cost);
    let Some(unknown) = cheapest.filter(|_| rows.len() == count) else { return rows };
    let (mut rest, bounding): (Vec<Row>, Vec<Row>) =
        rows.into_iter().partition(|row| row.sum.factor(unknown) == 0);
    for low in bounding.iter().filter(|row| row.sum.factor(unknown) > 0) {
        for high in bounding.iter().filter(|row| row.sum.factor(unknown) < 0) {
            let sum =
                low.sum.times(-high.sum.factor(unknown)).plus(low.sum.factor(unknown), &high.sum);
            rest.push(Row { origins: low.origins | high.origins, ..Row::natural(sum) });
        }
    }
    rest
}
