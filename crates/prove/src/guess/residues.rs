//! Fits a sample from the remainders by one modulus: where they stand against walls such
//! as `2 * k`, and their own remainders and quotients.

use grundy_core::{Budget, Result};
use grundy_expr::{Expr, Function, Operator};

use super::Hints;
use super::cases::{self, Vocabulary};
use super::features::{Collection, fold, pairs};
use super::phrase::{cost, extreme, linear};
use super::sample::Sample;
use crate::algebra::distinct;

/// A formula this short is not bettered by counting from another start.
const SHORT: usize = 50;
/// How far from a wall each remainder is told apart.
const NEAR_A_WALL: i64 = 3;

pub fn fit(
    sample: &Sample,
    modulus: &Expr,
    hints: &Hints,
    budget: &Budget,
) -> Result<Option<Expr>> {
    if let Some(constant) = sample.as_constant() {
        return Ok(Some(constant));
    }
    let (numbers, mut found) = (numbers(sample, true), Vec::new());
    // In misère play, the pattern starts late by the least move.
    for start in [None, Some(1.into())].into_iter().chain(sample.parameters().into_iter().map(Some))
    {
        let counted = |number: &Expr| start.iter().fold(number.clone(), |rest, start| rest - start);
        let residues: Vec<Expr> = numbers.iter().map(|number| counted(number) % modulus).collect();
        found.extend(cases::fit(sample, &vocabulary(sample, &residues, modulus, hints), budget)?);
        if found.iter().any(|formula| cost(formula) <= SHORT) {
            break;
        }
    }
    Ok(found.into_iter().min_by_key(cost))
}

/// The position's numbers that go on past the sample, or those that do not.
fn numbers(sample: &Sample, are_open: bool) -> Vec<Expr> {
    let axes = sample.points.axes.iter().filter(|axis| !axis.is_parameter);
    axes.filter(|axis| axis.is_open == are_open).map(|axis| axis.expr()).collect()
}

fn vocabulary(sample: &Sample, residues: &[Expr], modulus: &Expr, hints: &Hints) -> Vocabulary {
    let (parameters, mut tests) = (sample.parameters(), Collection::new(&sample.points));
    let constants =
        distinct([2, 3, 4].into_iter().chain(hints.moduli.iter().copied().take(3)).chain([5]));
    let mut walls: Vec<Expr> =
        (1..=3).flat_map(|times| parameters.iter().map(move |it| linear([(times, it)]))).collect();
    for (a, b) in pairs(&parameters) {
        walls.push(a.clone() + b);
    }
    walls.push(modulus.clone());
    // For each residue, the same terms in the same order.
    let mut terms: Vec<Vec<Expr>> = Vec::new();
    for (residue, number) in residues.iter().zip(numbers(sample, true)) {
        tests.add(residue.clone(), NEAR_A_WALL + 1);
        tests.add(number.clone(), NEAR_A_WALL);
        for wall in &walls {
            tests.add(residue.clone() - wall, NEAR_A_WALL);
            tests.add(number.clone() - wall, 1);
        }
        let past_walls = walls.iter().take(2 * parameters.len()).map(|wall| residue.clone() - wall);
        let mut own = vec![residue.clone()];
        for (index, rest) in [residue.clone()].into_iter().chain(past_walls).enumerate() {
            own.extend(constants.iter().map(|&constant| rest.clone() % constant));
            for width in parameters.iter().cloned().chain([2, 3].map(Expr::from)) {
                let block = rest.clone() / width;
                own.extend([block.clone() % 2, block.clone() % 3]);
                own.extend((index == 0).then_some(block));
            }
        }
        own.extend(
            parameters
                .iter()
                .flat_map(|it| [residue.clone() % it, residue.clone() % (it.clone() + 1)]),
        );
        if modulus.as_number().is_none() {
            own.extend(constants.iter().map(|&constant| number.clone() % constant));
        }
        own.iter().for_each(|term| tests.add(term.clone(), 2));
        terms.push(own);
    }
    for (a, b) in pairs(residues) {
        tests.add(a.clone() - b, 1);
        tests.add(a.clone() + b, 2);
    }
    if residues.len() > 1 {
        tests.add(extreme(Function::Max, residues.to_vec()), 2);
    }
    for bounded in numbers(sample, false) {
        tests.add(bounded.clone(), 2);
        residues.iter().for_each(|residue| tests.add(residue.clone() - &bounded, 1));
    }
    for parameter in &parameters {
        tests.add(parameter.clone(), 2);
        constants.iter().for_each(|&constant| tests.add(parameter.clone() % constant, 1));
    }
    let mut values = terms.concat();
    for place in (0..terms.first().map_or(0, Vec::len)).filter(|_| terms.len() > 1) {
        let nim_sum =
            fold(&terms.iter().map(|own| own[place].clone()).collect::<Vec<_>>(), Operator::Xor);
        tests.add(nim_sum.clone(), 0);
        values.push(nim_sum);
    }
    Vocabulary { features: tests.features, terms: values }
}
