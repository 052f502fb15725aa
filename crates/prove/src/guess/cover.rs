//! Covers the points where something holds by a few cases, each an `and` of
//! tests on features, and none holding anywhere else.
//!
//! Cases are found greedily, the most points for the fewest words first, each
//! by a beam search that adds the most telling test. Then tests and cases that
//! have become needless are dropped, and common tests are factored out.

use grundy_core::{Budget, Result};
use grundy_expr::Expr;
use rustc_hash::FxHashMap;

use super::features::Feature;
use super::runs::Runs;

const BEAM: usize = 4;
/// How many classes of cells may be counted in all.
const MOST_WORK: usize = 150_000_000;
/// What a case costs besides its tests.
const CASE_COST: f64 = 4.0;

/// The most that a cover may have: cases, and tests in each.
#[derive(Clone, Copy)]
pub struct Extent {
    pub cases: usize,
    pub tests: usize,
}

/// A feature, and the set of its classes that pass.
type Test = (usize, u128);

/// Points that no feature tells apart.
struct Cell {
    classes: Vec<u8>,
    weight: f64,
}

/// The tests of a case in the making, and the cells that pass them.
#[derive(Clone)]
struct Draft {
    tests: Vec<Test>,
    cost: f64,
    yes: Vec<usize>,
    no: Vec<usize>,
}

/// One more test for a draft.
struct Addition {
    draft: usize,
    test: Test,
    cost: f64,
    yes: f64,
    no: f64,
}

struct Coverer<'a> {
    features: &'a [Feature],
    cells: Vec<Cell>,
    yes: Vec<usize>,
    no: Vec<usize>,
    work: usize,
}

/// A cover of the points where `truth` holds, and the opposite of one of the rest.
/// Where it is `None`, either may hold.
pub fn either_way(
    features: &[Feature],
    truth: &[Option<bool>],
    extent: Extent,
    budget: &Budget,
) -> Result<Vec<Expr>> {
    let Some(mut coverer) = Coverer::new(features, truth) else { return Ok(Vec::new()) };
    let direct = coverer.cover(extent, budget)?;
    std::mem::swap(&mut coverer.yes, &mut coverer.no);
    let extent = Extent { cases: extent.cases.min(3), ..extent };
    let opposite = coverer.cover(extent, budget)?.map(|cover| cover.negated());
    Ok(direct.into_iter().chain(opposite).collect())
}

pub fn find(
    features: &[Feature],
    truth: &[Option<bool>],
    extent: Extent,
    budget: &Budget,
) -> Result<Option<Expr>> {
    Coverer::new(features, truth).map_or(Ok(None), |mut coverer| coverer.cover(extent, budget))
}

impl<'a> Coverer<'a> {
    /// `None` if the features cannot tell a true point from a false one.
    fn new(features: &'a [Feature], truth: &[Option<bool>]) -> Option<Self> {
        let mut coverer =
            Self { features, cells: Vec::new(), yes: Vec::new(), no: Vec::new(), work: 0 };
        let mut known: FxHashMap<Vec<u8>, (usize, bool)> = FxHashMap::default();
        for (at, holds) in truth.iter().enumerate().filter_map(|(at, holds)| Some((at, (*holds)?)))
        {
            let classes: Vec<u8> = features.iter().map(|feature| feature.classes[at]).collect();
            match known.get(&classes) {
                Some(&(_, held)) if held != holds => return None,
                Some(&(cell, _)) => coverer.cells[cell].weight += 1.0,
                None => {
                    known.insert(classes.clone(), (coverer.cells.len(), holds));
                    if holds { &mut coverer.yes } else { &mut coverer.no }
                        .push(coverer.cells.len());
                    coverer.cells.push(Cell { classes, weight: 1.0 });
                }
            }
        }
        Some(coverer)
    }

    fn cover(&mut self, extent: Extent, budget: &Budget) -> Result<Option<Expr>> {
        if self.no.is_empty() {
            return Ok(Some(true.into()));
        }
        let mut cases: Vec<Vec<Test>> = Vec::new();
        let mut left = self.yes.clone();
        while !left.is_empty() {
            budget.check()?;
            if cases.len() == extent.cases || self.work > MOST_WORK {
                return Ok(None);
            }
            let Some(mut case) = self.best_case(&left, extent.tests) else { return Ok(None) };
            let wanted = self.passing(&case, &left);
            self.shorten(&mut case, &wanted);
            left.retain(|&cell| !self.passes(&case, cell));
            cases.push(case);
        }
        let mut written = Vec::new();
        for at in (0..cases.len()).rev() {
            let mut case = cases.remove(at);
            let mut wanted = self.passing(&case, &self.yes);
            wanted.retain(|&cell| !cases.iter().any(|other| self.passes(other, cell)));
            if !wanted.is_empty() {
                written.insert(0, self.shorten(&mut case, &wanted));
                cases.insert(at, case);
            }
        }
        Ok(Some(factor(written)))
    }

    fn passes(&self, tests: &[Test], cell: usize) -> bool {
        tests.iter().all(|&(feature, set)| set >> self.cells[cell].classes[feature] & 1 == 1)
    }

    fn passing(&self, tests: &[Test], cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.passes(tests, cell)).collect()
    }

    fn best_case(&mut self, left: &[usize], most_tests: usize) -> Option<Vec<Test>> {
        let total =
            |cells: &[usize]| cells.iter().map(|&cell| self.cells[cell].weight).sum::<f64>();
        let odds = |yes: f64, no: f64| (yes / (yes + no)).ln();
        let odds_at_first = odds(total(left), total(&self.no));
        let mut beam = vec![Draft {
            tests: Vec::new(),
            cost: CASE_COST,
            yes: left.to_vec(),
            no: self.no.clone(),
        }];
        let mut best: Option<(f64, Vec<Test>)> = None;
        for _ in 0..most_tests {
            let mut steps: Vec<Addition> =
                (0..beam.len()).flat_map(|draft| self.steps(draft, &beam[draft])).collect();
            let tests = |step: &Addition| [&beam[step.draft].tests[..], &[step.test]].concat();
            let worth = |step: &Addition| step.yes / step.cost;
            for step in steps.iter().filter(|step| step.no == 0.0) {
                if best.as_ref().is_none_or(|(most, _)| worth(step) > *most) {
                    best = Some((worth(step), tests(step)));
                }
            }
            steps.retain(|step| {
                step.no > 0.0 && best.as_ref().is_none_or(|(most, _)| worth(step) > *most)
            });
            let gain = |step: &Addition| {
                step.yes * (odds(step.yes, step.no) - odds_at_first) / step.cost.sqrt()
            };
            let mut ranked: Vec<(f64, Addition)> =
                steps.into_iter().map(|step| (gain(&step), step)).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut chosen: Vec<Addition> = Vec::new();
            for (_, step) in ranked {
                let is_like = |other: &Addition| {
                    (other.yes, other.no) == (step.yes, step.no)
                        || (other.draft, other.test.0) == (step.draft, step.test.0)
                };
                if chosen.len() < BEAM && !chosen.iter().any(is_like) {
                    chosen.push(step);
                }
            }
            let advance = |step: &Addition| Draft {
                tests: tests(step),
                cost: step.cost,
                yes: self.passing(&[step.test], &beam[step.draft].yes),
                no: self.passing(&[step.test], &beam[step.draft].no),
            };
            beam = chosen.iter().map(advance).collect();
        }
        best.map(|(_, tests)| tests)
    }

    /// Every test that keeps some of the draft's true cells and drops some false.
    fn steps(&mut self, index: usize, draft: &Draft) -> Vec<Addition> {
        let (yes, no) = (self.weights(&draft.yes), self.weights(&draft.no));
        let mut steps = Vec::new();
        for (at, feature) in self.features.iter().enumerate() {
            let count = feature.values.len();
            let (yes, no) = (&yes[at][..count], &no[at][..count]);
            let (all_yes, all_no): (f64, f64) = (yes.iter().sum(), no.iter().sum());
            let mut add = |set: u128, members: usize, yes: f64, no: f64| {
                if yes > 0.0 && no < all_no {
                    let cost = draft.cost + (feature.cost + 2 + 2 * members) as f64;
                    steps.push(Addition { draft: index, test: (at, set), cost, yes, no });
                }
            };
            let (mut yes_below, mut no_below) = (0.0, 0.0);
            for class in 0..count {
                add(1 << class, 1, yes[class], no[class]);
                add(!(1 << class), 1, all_yes - yes[class], all_no - no[class]);
                (yes_below, no_below) = (yes_below + yes[class], no_below + no[class]);
                if class > 0 && class + 2 < count {
                    add(u128::MAX >> (127 - class), 1, yes_below, no_below);
                    add(u128::MAX << (class + 1), 1, all_yes - yes_below, all_no - no_below);
                }
            }
            let present = (0..count).filter(|&class| yes[class] + no[class] > 0.0).count();
            for must_be_pure in [true, false] {
                let classes = (0..count)
                    .filter(|&class| yes[class] > 0.0 && !(must_be_pure && no[class] > 0.0));
                let (set, yes, no) = classes.fold((0u128, 0.0, 0.0), |(set, a, b), class| {
                    (set | 1 << class, a + yes[class], b + no[class])
                });
                let members = set.count_ones() as usize;
                add(set, members.min(present - members).max(1) + 1, yes, no);
            }
        }
        steps
    }

    /// For each feature, the weight of `cells` in each class.
    fn weights(&mut self, cells: &[usize]) -> Vec<[f64; 128]> {
        self.work += (cells.len() + 200) * self.features.len();
        let mut weights = vec![[0.0; 128]; self.features.len()];
        for cell in cells.iter().map(|&cell| &self.cells[cell]) {
            for (weights, &class) in weights.iter_mut().zip(&cell.classes) {
                weights[usize::from(class & 127)] += cell.weight;
            }
        }
        weights
    }

    /// Makes each test the briefest that keeps `wanted` in and every false
    /// cell out, drops the needless ones, and writes the rest.
    fn shorten(&self, case: &mut Vec<Test>, wanted: &[usize]) -> Vec<Expr> {
        case.sort_by_key(|&(feature, _)| feature);
        let mut written = Vec::new();
        for at in (0..case.len()).rev() {
            let (index, _) = case.remove(at);
            let feature = &self.features[index];
            let values = |cells: &[usize]| -> Vec<i64> {
                let set = cells
                    .iter()
                    .fold(0u128, |set, &cell| set | 1 << self.cells[cell].classes[index]);
                (0..feature.values.len())
                    .filter(|class| set >> class & 1 == 1)
                    .map(|class| feature.values[class])
                    .collect()
            };
            let unwanted = values(&self.passing(case, &self.no));
            if !unwanted.is_empty() {
                let runs = Runs::separating(&values(wanted), &unwanted);
                let classes =
                    (0..feature.values.len()).filter(|&class| runs.contains(feature.values[class]));
                case.insert(at, (index, classes.fold(0, |set, class| set | 1 << class)));
                written.insert(0, runs.expr(&feature.term));
            }
        }
        written
    }
}

/// Joins the cases by `or`, writing once a test that several share.
fn factor(mut cases: Vec<Vec<Expr>>) -> Expr {
    let mut alternatives = Vec::new();
    while let Some(first) = cases.first() {
        let sharing = |test: &Expr| cases.iter().filter(|case| case.contains(test)).count();
        let common =
            first.iter().rev().max_by_key(|test| sharing(test)).filter(|test| sharing(test) > 1);
        let Some(common) = common.cloned() else {
            alternatives.push(Expr::all(cases.remove(0)));
            continue;
        };
        let mut inside: Vec<Vec<Expr>> =
            cases.extract_if(.., |case| case.contains(&common)).collect();
        inside.iter_mut().for_each(|case| case.retain(|test| *test != common));
        alternatives.push(common.and(factor(inside)));
    }
    Expr::any(alternatives)
}
