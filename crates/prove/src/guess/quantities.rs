//! Conditions on quantities that fill no box, as the sum and the length of a list do not.

use grundy_core::{Budget, Result};
use grundy_expr::{Comparison, Expr, Function, Kind, Operator};
use grundy_kernel::points::{Axis, Points};

use super::cover::{self, Extent};
use super::features::{Collection, Feature, pairs};
use super::phrase::{cost, tidy};
use super::runs::FAR;

const EXTENT: Extent = Extent { cases: 4, tests: 4 };
/// A quantity is told from the numbers up to this far above its least.
const REACH: i64 = 4;
/// Only so many of the first are combined with each other.
const MOST_COMBINED: usize = 6;
/// Cases are tried, on so many of the first and on maxima, unless a formula is this cheap.
const MOST_SPLIT: usize = 6;
const PLAIN_COST: usize = 16;

/// Each quantity is known by its text.
pub struct Quantities {
    /// Those that are conditions, as 0 or 1.
    conditions: Vec<String>,
    features: Vec<Feature>,
}

impl Quantities {
    /// Each has its text, whether it is a condition, and its value at each position.
    pub fn new(all: &[(String, bool, Vec<i64>)], numbers: usize, moduli: &[i64]) -> Self {
        let axis = |name: &String| Axis {
            name: name.clone(),
            is_parameter: false,
            low: 0,
            high: 0,
            is_open: true,
        };
        let axes = all.iter().map(|it| axis(&it.0)).collect();
        let points = Points { axes, columns: all.iter().map(|it| it.2.clone()).collect() };
        let terms: Vec<Expr> = all.iter().filter(|it| !it.1).map(|it| Expr::name(&it.0)).collect();
        let conditions: Vec<String> = all.iter().filter(|it| it.1).map(|it| it.0.clone()).collect();
        let mut collection = Collection::new(&points);
        conditions.iter().for_each(|name| collection.add(Expr::name(name), 1));
        for term in &terms {
            collection.add(term.clone(), REACH);
            moduli.iter().for_each(|&modulus| collection.add(term.clone() % modulus, 0));
        }
        for (a, b) in pairs(&terms[..terms.len().min(numbers + MOST_COMBINED)]) {
            if [a, b].iter().any(|it| it.to_string().starts_with("xor(")) {
                continue;
            }
            collection.add(b.clone() - a, 2);
            for &modulus in moduli {
                collection.add((b.clone() - a) % modulus, 0);
                collection.add((b.clone() + a) % modulus, 0);
            }
            collection.add(Expr::call(Function::Min, [a.clone(), b.clone()]) % 2, 0);
            collection.add(Expr::call(Function::Max, [a.clone(), b.clone()]) % 2, 0);
        }
        for (number, other) in
            terms.iter().take(numbers).flat_map(|it| terms.iter().map(move |other| (it, other)))
        {
            collection.add(other.clone() ^ number, 0);
            collection.add(other.clone() % (number.clone() + 1), 1);
            collection.add(other.clone() % number, 1);
        }
        let mut features = collection.features;
        features.iter_mut().for_each(|feature| feature.cost += length(&feature.term));
        Self { conditions, features }
    }

    /// Conditions that agree with `truth` wherever it is known, with what each costs to read.
    pub fn fit(&self, truth: &[Option<bool>], budget: &Budget) -> Result<Vec<(usize, Expr)>> {
        let price = |formula: &Expr| cost(formula) + length(formula);
        let mut found = cover::either_way(&self.features, truth, EXTENT, budget)?;
        if found.iter().all(|it| price(it) > PLAIN_COST) {
            found.extend(self.by_cases(truth, budget)?.into_iter().min_by_key(price));
        }
        Ok(found.into_iter().map(|it| (price(&it), self.worded(tidy(it)))).collect())
    }

    /// One test where a quantity is small, and another elsewhere, as in misère Nim.
    fn by_cases(&self, truth: &[Option<bool>], budget: &Budget) -> Result<Vec<Expr>> {
        let mut found = Vec::new();
        let plain = self
            .features
            .iter()
            .filter_map(|it| Some((it.term.as_name().filter(|it| !it.starts_with("xor("))?, it)));
        let splits = plain
            .enumerate()
            .filter(|(at, (text, _))| *at < MOST_SPLIT || text.starts_with("max("));
        for (_, (_, feature)) in splits {
            for (class, &most) in feature.values.iter().enumerate().take(3).filter(|it| *it.1 < FAR)
            {
                let side = |is_small: bool| {
                    let own = truth.iter().zip(&feature.classes);
                    let own: Vec<_> = own
                        .map(|(it, &own)| it.filter(|_| (usize::from(own) <= class) == is_small))
                        .collect();
                    cover::find(&self.features, &own, Extent { cases: 1, tests: 2 }, budget)
                };
                if let Some(large) = side(false)?
                    && let Some(small) = side(true)?
                    && large.size() > 1
                    && small.size() > 1
                {
                    found.push(Expr::if_else(feature.term.clone().at_most(most), small, large));
                }
            }
        }
        Ok(found)
    }

    /// With `even` and `odd`, and each quantity that is a condition as one.
    fn worded(&self, mut formula: Expr) -> Expr {
        formula.rewrite(&mut |node| {
            if let Some(parity) = as_parity(node) {
                *node = parity;
            }
            let is_own = |it: &&Expr| {
                it.as_name().is_some_and(|name| self.conditions.iter().any(|it| it == name))
            };
            let Some(own) = node.children().into_iter().find(is_own).cloned() else { return };
            let if_true = node.substitute_all(&[own.to_string()], &[1.into()]);
            if let Ok(holds) = if_true.holds(&Default::default()) {
                *node = if holds { own } else { !own };
            }
        });
        formula
    }
}

fn as_parity(test: &Expr) -> Option<Expr> {
    let halved = |term: &Expr| match &term.kind {
        Kind::Binary(Operator::Remainder, term, by) if **by == 2.into() => Some((**term).clone()),
        _ => None,
    };
    let Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), a, b) = &test.kind
    else {
        return None;
    };
    let (term, is_odd) = match halved(b) {
        Some(other) => (halved(a)? - other, false),
        None => (halved(a)?, [0, 1].iter().position(|&it| **b == it.into())? == 1),
    };
    let is_even = is_odd != (*comparison == Comparison::Equal);
    Some(Expr::call(if is_even { Function::Even } else { Function::Odd }, [term]))
}

/// What the texts of its quantities add to the cost of `term`.
fn length(term: &Expr) -> usize {
    term.free_names()
        .into_iter()
        .map(|text| text.len() / 8 + 3 * usize::from(text.contains(" for ")))
        .sum()
}
