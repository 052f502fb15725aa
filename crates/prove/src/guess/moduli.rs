//! Patterns whose period depends on parameters.
//!
//! Each setting of the parameters has its own period. The settings are sorted into a few
//! classes, such as by `k % 3`, in each of which one linear term is always a period. Then each
//! class is fitted from the remainders by that term.

use std::collections::BTreeMap;

use grundy_core::{Budget, Result};
use grundy_expr::{Expr, Function};
use grundy_kernel::points::Points;
use num_integer::Integer;

use super::features::{Collection, pairs};
use super::phrase::{cost, linear, shifted};
use super::sample::Sample;
use super::{Hints, cases, residues};
use crate::repeat;

const MOST_PARAMETERS: usize = 3;
/// Of a parameter in a modulus, by how many parameters there are.
const LARGEST_FACTORS: [i64; MOST_PARAMETERS] = [6, 3, 2];
const LARGEST_CONSTANT: i64 = 12;
const LARGEST_CLASS_MODULUS: i64 = 6;
/// So many of the first values of a lone parameter may be cases of their own.
const SPECIAL_VALUES: [usize; 4] = [0, 1, 2, 4];
/// How many ways to sort the settings are fitted.
const MOST_PLANS: usize = 3;
/// Periods are read off the lines on which the other numbers are this near their least.
const NEAR_THE_EDGE: i64 = 2;

/// The values of the parameters, each with the period that it gives.
struct Settings {
    points: Points,
    periods: Vec<i64>,
    /// Past this, a setting's points tell nothing new.
    enough: Vec<i64>,
    /// The setting of each point of the sample, unless it shows no period.
    of_point: Vec<Option<usize>>,
}

/// Some settings, and a term that is a period for each of them.
#[derive(PartialEq)]
struct Class {
    members: Vec<usize>,
    modulus: Expr,
}

/// Formulas that fit the sample.
pub fn fit(sample: &Sample, hints: &Hints, budget: &Budget) -> Result<Vec<Expr>> {
    let Some(settings) = Settings::of(sample) else { return Ok(Vec::new()) };
    for plan in settings.plans().into_iter().take(MOST_PLANS) {
        let formula = settings.fit(sample, &plan, hints, budget)?;
        if let Some(formula) = formula.filter(|formula| sample.fits(formula)) {
            return Ok(vec![formula]);
        }
    }
    Ok(Vec::new())
}

impl Settings {
    fn of(sample: &Sample) -> Option<Self> {
        let (points, dimension) = (&sample.points, sample.numbers().len());
        if !(1..=MOST_PARAMETERS).contains(&(points.axes.len() - dimension)) {
            return None;
        }
        let mut by_setting: BTreeMap<Vec<i64>, Vec<usize>> = BTreeMap::new();
        for at in 0..sample.len() {
            by_setting.entry(points.point(at).split_off(dimension)).or_default().push(at);
        }
        let axes = points.axes[dimension..].to_vec();
        let mut all = Self {
            points: Points { columns: vec![Vec::new(); axes.len()], axes },
            periods: Vec::new(),
            enough: Vec::new(),
            of_point: vec![None; sample.len()],
        };
        for (setting, members) in &by_setting {
            let Some((period, from)) = period(&sample.select(members), dimension) else { continue };
            members.iter().for_each(|&at| all.of_point[at] = Some(all.periods.len()));
            all.points.columns.iter_mut().zip(setting).for_each(|(column, &n)| column.push(n));
            all.periods.push(period);
            all.enough.push(from + 2 * period + 4 * setting.iter().sum::<i64>());
        }
        (2 * all.periods.len() > by_setting.len()).then_some(all)
    }

    fn parameters(&self) -> Vec<Expr> {
        self.points.axes.iter().map(|axis| axis.expr()).collect()
    }

    /// Terms that the classes of settings may be told apart by, the plainest first.
    fn sorters(&self) -> Vec<Expr> {
        let parameters = self.parameters();
        let remainders = (2..=LARGEST_CLASS_MODULUS)
            .flat_map(|modulus| parameters.iter().map(move |it| it.clone() % modulus));
        let mut sorters: Vec<Expr> = [0.into()].into_iter().chain(remainders).collect();
        for (a, b) in pairs(&parameters) {
            sorters.extend([(a.clone() + b) % 2, (a.clone() - b) % 3, a.clone().equals(b)]);
            for (small, large) in [(a, b), (b, a)] {
                sorters.push((large.clone() % (small.clone() + 1)).equals(0));
                let double = Expr::from(2) * small;
                sorters.extend([small.clone().less_than(large), large.clone().at_most(&double)]);
                sorters.extend([large.clone().less_than(double), small.clone().divides(large)]);
            }
        }
        let is_least = self.points.axes.iter().map(|axis| axis.expr().equals(axis.low));
        sorters.into_iter().chain(is_least).collect()
    }

    /// The terms that may be moduli, the shortest first, each with its values.
    fn moduli(&self) -> Vec<(Expr, Vec<i64>)> {
        let parameters = self.parameters();
        let radix = LARGEST_FACTORS[parameters.len() - 1] + 1;
        let mut terms = Vec::new();
        for code in 0..radix.pow(parameters.len() as u32) {
            let factors = (0..parameters.len()).map(|place| code / radix.pow(place as u32) % radix);
            let sum = linear(factors.zip(&parameters));
            let constants = -LARGEST_CONSTANT / 3..=LARGEST_CONSTANT;
            terms.extend(constants.map(|constant| shifted(sum.clone(), constant)));
        }
        for (a, b) in pairs(&parameters) {
            let ends =
                [Function::Min, Function::Max].map(|end| Expr::call(end, [a.clone(), b.clone()]));
            terms.extend(ends.map(|end| end + 1));
        }
        terms.sort_by_cached_key(cost);
        terms
            .into_iter()
            .filter_map(|term| Some((term.clone(), self.points.column(&term).ok()?)))
            .collect()
    }

    /// Ways to sort all the settings into classes, those with the fewest first.
    fn plans(&self) -> Vec<Vec<Class>> {
        let (moduli, mut plans) = (self.moduli(), Vec::new());
        let specials = if self.points.axes.len() == 1 { &SPECIAL_VALUES[..] } else { &[0] };
        for sorter in self.sorters() {
            let Ok(keys) = self.points.column(&sorter) else { continue };
            for &special in specials {
                let mut groups: BTreeMap<(usize, i64), Vec<usize>> = BTreeMap::new();
                for (at, &key) in keys.iter().enumerate() {
                    groups.entry((at.min(special), key)).or_default().push(at);
                }
                let classes = groups.into_values().map(|members| self.class(members, &moduli));
                let plan: Option<Vec<Class>> = classes.collect();
                plans.extend(plan.filter(|plan| !plans.contains(plan)));
            }
        }
        plans.sort_by_key(Vec::len);
        plans
    }

    /// A multiple of every period would do too, but hides the pattern. So the modulus is
    /// the one that is most often the least.
    fn class(&self, members: Vec<usize>, moduli: &[(Expr, Vec<i64>)]) -> Option<Class> {
        if let [only] = members[..] {
            return Some(Class { members, modulus: self.periods[only].into() });
        }
        let always_repeats = |values: &[i64]| {
            members.iter().all(|&at| values[at] > 0 && values[at] % self.periods[at] == 0)
        };
        let exact =
            |values: &[i64]| members.iter().filter(|&&at| values[at] == self.periods[at]).count();
        let valid = moduli.iter().filter(|(_, values)| always_repeats(values));
        let (modulus, values) = valid.rev().max_by_key(|(_, values)| exact(values))?;
        (3 * exact(values) >= members.len()).then(|| Class { members, modulus: modulus.clone() })
    }

    fn fit(
        &self,
        sample: &Sample,
        plan: &[Class],
        hints: &Hints,
        budget: &Budget,
    ) -> Result<Option<Expr>> {
        let dimension = sample.numbers().len();
        let part = |members: &[usize]| {
            sample.filter(|at| {
                self.of_point[at].is_some_and(|setting| {
                    let mut numbers = sample.points.columns[..dimension].iter();
                    members.contains(&setting) && numbers.all(|it| it[at] <= self.enough[setting])
                })
            })
        };
        let each: Vec<Sample> = (0..self.periods.len()).map(|setting| part(&[setting])).collect();
        let mut classes: Vec<&Class> = plan.iter().collect();
        classes.sort_by_key(|class| (class.members.len() == 1, cost(&class.modulus)));
        // Each formula, and whether it fits each setting. One may serve for several classes.
        let mut pieces: Vec<cases::Piece> = Vec::new();
        for class in classes {
            if !pieces.iter().any(|piece| class.members.iter().all(|&at| piece.is_right[at])) {
                let fitted = residues::fit(&part(&class.members), &class.modulus, hints, budget)?;
                let Some(term) = fitted else { return Ok(None) };
                let is_right = each.iter().map(|setting| setting.fits(&term)).collect();
                pieces.push(cases::Piece { term, is_right });
            }
        }
        let mut tests = Collection::new(&self.points);
        self.parameters().into_iter().for_each(|parameter| tests.add(parameter, 4));
        self.sorters().into_iter().for_each(|sorter| tests.add(sorter, 1));
        cases::joined(&pieces, &tests.features, budget)
    }
}

/// A period along each of the position's numbers, and the number from which it holds.
fn period(sample: &Sample, dimension: usize) -> Option<(i64, i64)> {
    let (points, mut period, mut from) = (&sample.points, 1, 0);
    let least: Vec<i64> =
        points.columns.iter().map(|column| column.iter().copied().min()).collect::<Option<_>>()?;
    for along in (0..dimension).filter(|&axis| points.axes[axis].is_open) {
        let mut lines: BTreeMap<Vec<i64>, Vec<Option<i64>>> = BTreeMap::new();
        for at in 0..sample.len() {
            let mut place: Vec<i64> =
                (0..dimension).map(|axis| points.columns[axis][at] - least[axis]).collect();
            let index = place.remove(along) as usize;
            if place.iter().all(|&other| other <= NEAR_THE_EDGE) {
                let line = lines.entry(place).or_default();
                line.resize(line.len().max(index + 1), None);
                line[index] = Some(sample.values[at]);
            }
        }
        for line in lines.values() {
            let repeat = repeat::convincing(line)?;
            period = Some(period.lcm(&(repeat.period as i64)))
                .filter(|&all| all <= points.axes[along].length())?;
            from = from.max(least[along] + repeat.preperiod as i64);
        }
    }
    Some((period, from))
}
