//! A game with finitely many positions: each is searched.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use grundy_core::{Budget, Result};
use grundy_expr::{Env, Expr, Value};
use grundy_rules::{CompiledGame, RuleSolver, Rules};
use num_bigint::BigInt;

use super::induction::play_ends;
use crate::bounds::{self, Bounds};
use crate::conditions::{has_values, legal, names};
use crate::points::{Axis, Points};
use crate::refusal::require;
use crate::{Checked, Decider, Refusal, Solution, Target};

const MOST_POINTS: i64 = 1 << 20;

pub(super) fn verify(
    rules: &Rules,
    solution: &Solution,
    measure: &[Expr],
    decider: &mut Decider,
) -> Checked {
    let target = if solution.gives_values() { Target::Values } else { Target::Types };
    require(!solution.exprs().is_empty(), "a search proves a formula")?;
    require(target == Target::Types || has_values(rules), "this game has no Grundy values")?;
    if !measure.is_empty() {
        play_ends(rules, measure, decider)?;
    }
    let names = names(rules);
    at_every_position(rules, rules, decider.budget(), |solver, position, point| {
        let label = solution.label(rules, &Env::of(&names, point))?;
        Ok(label == target.label(searched_code(solver, position, target)?))
    })
}

/// That `test` passes at each legal position of `frame`, of which there must be few.
/// It gets a solver of `rules`, the position, and the same followed by the parameters.
pub(crate) fn at_every_position(
    rules: &Rules,
    frame: &Rules,
    budget: &Budget,
    mut test: impl FnMut(&mut RuleSolver, &[u64], &[BigInt]) -> Result<bool>,
) -> Checked {
    let too_many = || Refusal::Undecided("there are too many positions to search them all".into());
    let axis = |(name, Bounds { low, high }): (String, Bounds)| {
        Some(Axis { name, is_parameter: false, low, high: high?.max(low - 1), is_open: false })
    };
    let axes = names(frame).into_iter().zip(bounds::of(frame)).map(axis);
    let axes: Vec<Axis> = axes.collect::<Option<_>>().ok_or_else(too_many)?;
    let count = axes.iter().fold(1, |count: i64, axis| count.saturating_mul(axis.length()));
    if count > MOST_POINTS {
        return Err(too_many());
    }
    let (points, mut solvers) = (Points::filling(axes), Solvers::new(rules, budget));
    for at in points.satisfying(&legal(frame))? {
        budget.check()?;
        let point = points.point(at);
        let (position, parameters) = point.split_at(frame.dimension());
        let position: Vec<u64> = position.iter().map(|&number| number as u64).collect();
        let numbers: Vec<BigInt> = point.iter().map(|&number| number.into()).collect();
        if !test(solvers.get(parameters)?, &position, &numbers)? {
            return Err(Refusal::Fails(names(frame).into_iter().zip(numbers).collect()));
        }
    }
    Ok(())
}

/// The value of a legal position, or the code of its type.
pub fn searched_code(solver: &mut RuleSolver, position: &[u64], target: Target) -> Result<i64> {
    match target {
        Target::Types => solver.outcome(position).map(Target::code),
        Target::Values => solver.grundy(position).map(i64::from),
    }
}

/// The game with these values for the symbolic parameters.
pub fn with_parameters(rules: &Rules, parameters: &[BigInt]) -> Result<CompiledGame> {
    let values = rules.parameters.iter().zip(parameters);
    let values: Vec<(&str, Value)> =
        values.map(|(parameter, value)| (parameter.name.as_str(), value.clone().into())).collect();
    CompiledGame::new(rules.bind(&values)?)
}

/// A solver for each setting of the symbolic parameters.
pub struct Solvers {
    rules: Rules,
    budget: Budget,
    known: BTreeMap<Vec<i64>, RuleSolver>,
}

impl Solvers {
    pub fn new(rules: &Rules, budget: &Budget) -> Self {
        Self { rules: rules.clone(), budget: budget.clone(), known: BTreeMap::new() }
    }

    pub fn get(&mut self, parameters: &[i64]) -> Result<&mut RuleSolver> {
        Ok(match self.known.entry(parameters.to_vec()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let values: Vec<BigInt> = parameters.iter().map(|&value| value.into()).collect();
                place.insert(RuleSolver::new(&with_parameters(&self.rules, &values)?, &self.budget))
            }
        })
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
        self.known.values_mut().for_each(|solver| solver.set_budget(budget));
    }

    /// The work done so far.
    pub fn steps(&self) -> u64 {
        self.known.values().map(RuleSolver::steps).sum()
    }
}
