//! Vocabularies for patterns that are no matter of remainders: powers, logarithms and
//! valuations in each likely base; Fibonacci numbers and ⌊kφ⌋; and primes, divisors and squares.
//! Each is tried apart, as a formula that mixed them could not be checked.

use grundy_core::{Budget, Result};
use grundy_expr::{Expr, Function, Range};

use super::cases::{self, Vocabulary};
use super::features::{Collection, pairs};
use super::phrase::{cost, extreme, shifted};
use super::sample::Sample;
use super::scales::{self, Scale};
use super::{Hints, exceptions};
use crate::algebra::distinct;

pub const MOST_NUMBERS: usize = 3;
const MOST_BASES: usize = 5;
/// A larger sample is fitted by its corner.
const MOST_POINTS: usize = 3000;
/// A formula this short is not bettered by one with exceptions, or in another base.
const SHORT: usize = 24;
/// What is added to a number before its digits are read.
const OFFSETS: [i64; 4] = [0, 1, -1, 2];

/// Formulas that fit the sample.
pub fn fit(whole: &Sample, hints: &Hints, budget: &Budget) -> Result<Vec<Expr>> {
    let (sample, mut found) = (corner(whole), Vec::new());
    if sample.points.axes.len() > MOST_NUMBERS {
        return Ok(found);
    }
    let scales = scales::find(&sample);
    let bases = bases(&scales, hints).into_iter().map(Theme::Base);
    for theme in bases.chain([Theme::Golden, Theme::Divisors]) {
        budget.check()?;
        let mut words = Words::plain(&sample);
        match theme {
            Theme::Base(base) => words.add_base(base, &scales),
            Theme::Golden => words.add_golden(),
            Theme::Divisors => words.add_divisors(),
        }
        let vocabulary = Vocabulary { features: words.tests.features, terms: words.terms };
        let mut fits: Vec<Expr> = cases::fit(&sample, &vocabulary, budget)?.into_iter().collect();
        if sample.is_condition && fits.iter().all(|fit| cost(fit) > SHORT) {
            fits.extend(exceptions::fit(&sample, &vocabulary.features, budget)?);
        }
        found.extend(fits.into_iter().filter(|fit| whole.fits(fit)));
        if found.iter().any(|fit| cost(fit) <= SHORT) {
            break;
        }
    }
    Ok(found)
}

/// The likeliest first.
pub fn bases(scales: &[Scale], hints: &Hints) -> Vec<i64> {
    let all = scales.iter().map(|scale| scale.base).chain([2]).chain(hints.bases.iter().copied());
    distinct(all.chain([3])).into_iter().take(MOST_BASES).collect()
}

enum Theme {
    Base(i64),
    Golden,
    Divisors,
}

/// The points with no large number, if there are too many.
fn corner(sample: &Sample) -> Sample {
    let largest = |at: usize| sample.points.columns.iter().map(|column| column[at]).max();
    let mut sizes: Vec<Option<i64>> = (0..sample.len()).map(largest).collect();
    sizes.sort_unstable();
    let Some(&Some(beyond)) = sizes.get(MOST_POINTS) else { return sample.clone() };
    let mut corner = sample.filter(|at| largest(at) < Some(beyond));
    corner.points.axes.iter_mut().for_each(|axis| axis.high = axis.high.min(beyond - 1));
    corner
}

/// A vocabulary in the making.
struct Words<'a> {
    numbers: Vec<Expr>,
    tests: Collection<'a>,
    terms: Vec<Expr>,
}

impl<'a> Words<'a> {
    fn plain(sample: &'a Sample) -> Self {
        let numbers: Vec<Expr> = sample.points.axes.iter().map(|axis| axis.expr()).collect();
        let mut tests = Collection::new(&sample.points);
        tests.add_plain(3);
        tests.add_residues(&2.into(), 0);
        tests.add_residues(&4.into(), 0);
        // Among powers of 2, a remainder by 3 only stands for the parity of the exponent.
        let binary = tests.features.len();
        tests.add_residues(&3.into(), 0);
        tests.features[binary..].iter_mut().for_each(|feature| feature.cost *= 3);
        let halves = numbers.iter().flat_map(|n| [n.clone(), n.clone() % 2, n.clone() / 2]);
        Self { terms: halves.collect(), numbers, tests }
    }

    /// The numbers whose digits may matter.
    fn subjects(&self) -> Vec<Expr> {
        let mut all = self.numbers.clone();
        if let [a, b] = &self.numbers[..] {
            all.extend([a.clone() + b, gap(a, b)]);
            all.extend([Function::Min, Function::Max].map(|end| call(end, [a, b])));
        }
        let offsets = OFFSETS.iter().take(if all.len() == 1 { OFFSETS.len() } else { 2 });
        offsets.flat_map(|&by| all.iter().map(move |it| shifted(it.clone(), by))).collect()
    }

    fn add_base(&mut self, base: i64, scales: &[Scale]) {
        let scales: Vec<&Scale> = scales.iter().filter(|scale| scale.base == base).collect();
        self.tests.add_residues(&base.into(), 0);
        let numbers = self.numbers.clone();
        let scaled = numbers.iter().flat_map(|n| scales.iter().map(|scale| scale.term(n)));
        for subject in distinct(self.subjects().into_iter().chain(scaled)) {
            self.add_digits_of(base, &subject);
        }
        for n in &numbers {
            let mut lengths = Vec::new();
            for scale in &scales {
                let term = scale.term(n);
                self.tests.add(is_power_times(base, &term, &scale.unit.into()), 1);
                lengths
                    .push(logarithm(base, &if scale.unit == 1 { term } else { term / scale.unit }));
            }
            pairs(&lengths).for_each(|(a, b)| self.tests.add(a.clone() - b, 1));
        }
        for (a, b) in pairs(&numbers) {
            for offset in OFFSETS {
                self.add_comparisons(base, [a, b], |n| shifted(n.clone(), offset));
            }
            scales.iter().for_each(|scale| self.add_comparisons(base, [a, b], |n| scale.term(n)));
        }
    }

    fn add_digits_of(&mut self, base: i64, n: &Expr) {
        let (zeros, length) = (valuation(base, n), logarithm(base, n));
        let [lowest, highest] = [&zeros, &length].map(|place| Expr::from(base).pow(place));
        self.tests.add(call(Function::PowerOf, [&base.into(), n]), 1);
        let mut counts = vec![zeros.clone(), length];
        counts.extend((base == 2).then(|| call(Function::BitCount, [n])));
        for count in counts {
            for residue in [2, 3].map(|modulus| count.clone() % modulus) {
                self.tests.add(residue.clone(), 1);
                self.terms.push(residue);
            }
            self.terms.push(count);
        }
        let unit = n.clone() / &lowest;
        if base > 2 {
            self.tests.add(n.clone() / &highest, base);
            self.tests.add(unit.clone() % base, 1);
        } else {
            self.tests.add(Expr::from(2) * n - Expr::from(3) * &highest, 0);
        }
        self.terms.extend([n.clone() - &highest, unit.clone() / base, unit, lowest, highest]);
    }

    fn add_comparisons(&mut self, base: i64, pair: [&Expr; 2], moved: impl Fn(&Expr) -> Expr) {
        let [a, b] = pair.map(&moved);
        self.tests.add(valuation(base, &a) - valuation(base, &b), 1);
        let are_positive = self.tests.guard_above_0(&a).and(self.tests.guard_above_0(&b));
        let [first, second] = [&a, &b].map(|n| call(Function::Log, [&base.into(), n]));
        self.tests.add(are_positive.and(first.equals(second)), 1);
        self.tests.add(logarithm(base, &a) - logarithm(base, &b), 1);
        for count in [valuation, logarithm] {
            self.terms.push(count(base, &a) ^ count(base, &b));
        }
        let [least, most] = [Function::Min, Function::Max].map(|end| moved(&call(end, pair)));
        for (large, small) in [(&most, &least), (&a, &b), (&b, &a)] {
            let is_positive = self.tests.guard_above_0(small);
            self.tests.add(is_positive.and(is_power_times(base, large, small)), 1);
        }
        for (number, other) in [(&a, pair[1]), (&b, pair[0])] {
            self.tests.add(other.clone() - Expr::from(base).pow(valuation(base, number)), 1);
        }
    }

    fn add_golden(&mut self) {
        for subject in self.subjects() {
            self.tests.add(call(Function::Fibonacci, [&subject]), 1);
        }
        for (a, b) in pairs(&self.numbers) {
            for offset in OFFSETS {
                let distance = shifted(gap(a, b), offset);
                let inner = if offset == 0 { a.clone() - b } else { distance.clone() };
                let root = call(Function::Isqrt, [&(Expr::from(5) * inner.pow(2))]);
                self.tests.add(call(Function::Min, [a, b]) - (distance + root) / 2, 3);
            }
            // The ratio of the two is below φ, or below 1 + √2.
            let squares = gap(&(a.clone() * a), &(b.clone() * b));
            for product in [a.clone() * b, Expr::from(2) * a * b] {
                self.tests.add(squares.clone() - product, 0);
            }
        }
    }

    fn add_divisors(&mut self) {
        for subject in self.subjects() {
            for kind in [Function::Prime, Function::Square] {
                self.tests.add(call(kind, [&subject]), 1);
            }
        }
        for n in &self.numbers {
            let root = call(Function::Isqrt, [n]);
            self.tests.add(root.clone() % 2, 1);
            self.terms.extend([n.clone() - root.clone().pow(2), root]);
            self.tests.add(call(Function::PowerOf, [&2.into(), n]), 1);
            self.tests.add(call(Function::Prime, [&(n.clone() / 2)]), 1);
            self.tests.add(n.clone() % 9, 1);
            self.tests.add(n.clone() % 10, 1);
            for digit in (0..10).filter(|_| self.numbers.len() == 1) {
                self.tests.add(Expr::from(digit).within(Range::Digits(n.clone())), 1);
            }
        }
        for (a, b) in pairs(&self.numbers) {
            let common = call(Function::Gcd, [a, b]);
            self.tests.add(common.clone(), 2);
            self.tests.add((a.clone() + b) / at_least_1(&common) % 2, 1);
            self.tests.add(call(Function::Max, [a, b]) / at_least_1(&common) % 2, 1);
            self.tests.add(a.clone().divides(b), 1);
            self.tests.add(b.clone().divides(a), 1);
            self.terms.push(common);
            // The second may be a parameter that serves as a base.
            for power in [a.clone(), a.clone() + 1, (b.clone() - 1) * a + 1] {
                self.tests.add(call(Function::PowerOf, [b, &power]), 1);
            }
            self.tests.add(call(Function::Valuation, [b, a]) % 2, 1);
            let length = call(Function::Log, [b, &at_least_1(a)]);
            self.tests.add(length.clone() % 2, 1);
            self.terms.extend([length, call(Function::Valuation, [b, a])]);
        }
    }
}

fn call<const COUNT: usize>(function: Function, arguments: [&Expr; COUNT]) -> Expr {
    Expr::call(function, arguments.map(Expr::clone))
}

fn gap(a: &Expr, b: &Expr) -> Expr {
    Expr::call(Function::Abs, [a.clone() - b])
}

/// Polishing takes this guard off again wherever it is not needed.
fn at_least_1(term: &Expr) -> Expr {
    extreme(Function::Max, [term.clone(), 1.into()])
}

fn logarithm(base: i64, n: &Expr) -> Expr {
    call(Function::Log, [&base.into(), &at_least_1(n)])
}

fn valuation(base: i64, n: &Expr) -> Expr {
    call(Function::Valuation, [&base.into(), n])
}

/// That `large` is `small` times a power of `base`.
fn is_power_times(base: i64, large: &Expr, small: &Expr) -> Expr {
    if *small == 1.into() {
        return call(Function::PowerOf, [&base.into(), large]);
    }
    let quotient = large.clone() / small;
    (large.clone() % small).equals(0).and(call(Function::PowerOf, [&base.into(), &quotient]))
}
