//! A position worked out with a misère quotient.

use grundy_core::Budget;
use grundy_core::text::list;
use grundy_kernel::Theorem;
use grundy_kernel::misere::{Element, MiserePiles, Quotient, options};
use grundy_rules::CompiledGame;

use super::monoid::{element, multiplied};

const PILES: usize = 3;

/// A few piles of different generators, from which the first player wins.
pub(super) fn worked(theorem: &Theorem<MiserePiles>) -> Option<String> {
    let Quotient { monoid, elements, .. } = theorem.statement();
    let game = CompiledGame::new(theorem.game().0.clone()).ok()?;
    let first_with = |generator: &Element| elements.iter().position(|it| *it == Some(*generator));
    let firsts: Vec<usize> =
        monoid.generators().iter().filter_map(first_with).take(PILES).collect();
    let factors = |piles: &[usize]| -> Vec<Element> {
        piles.iter().filter_map(|&pile| theorem.statement().element(&pile.into())).collect()
    };
    let is_p = |piles: &[usize]| monoid.is_p(monoid.product(factors(piles)));
    // The last pile once more, twice more or not at all.
    let mut tries = [1, 2, 0].into_iter().map(|more| {
        [firsts.clone(), firsts.last().map_or(Vec::new(), |&last| vec![last; more])].concat()
    });
    let piles = tries.find(|piles| !is_p(piles))?;
    let (pile, left, after) = (0..piles.len()).rev().find_map(|at| {
        let moves = options(&game, piles[at], &Budget::default()).ok()??;
        let with = |left: &Vec<usize>| [&piles[..at], left, &piles[at + 1..]].concat();
        let left = moves.into_iter().find(|left| is_p(&with(left)))?;
        Some((piles[at], left.clone(), with(&left)))
    })?;
    let sizes = |piles: &[usize]| list(&Vec::from_iter(piles.iter().map(usize::to_string)), "and");
    let each: Vec<_> =
        factors(&piles).iter().map(|&it| format!("${}$", element(monoid, it))).collect();
    let left: Vec<usize> = left.into_iter().filter(|&pile| pile > 0).collect();
    let made = match left.is_empty() {
        true => format!("Take all of a pile of {pile}"),
        false => format!("Move from a pile of {pile} to {}", sizes(&left)),
    };
    Some(format!(
        "Piles of {} have the elements {}. Their product is {}, which is no P-element, so the \
         player to move wins. {made}: the product is then {}, a P-element.",
        sizes(&piles),
        list(&each, "and"),
        multiplied(monoid, &factors(&piles)),
        multiplied(monoid, &factors(&after))
    ))
}
