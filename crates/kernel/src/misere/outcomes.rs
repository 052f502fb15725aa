//! That a monoid's P-elements give the P-positions, however many piles there are.
//!
//! By induction they do if no move joins two P-positions, and every other position that has a move
//! has one to a P-position. The first is a matter of one pile and the product of the rest.
//!
//! For the second, call an element z a *trap* of a position X if z·X is not P, and nor is z·X′ for
//! any move from X to X′. The position fails just if 1 is a trap. The traps of X with another pile
//! follow from X's product and traps alone, so there are finitely many cases, and all are tried.

use fixedbitset::FixedBitSet;
use grundy_core::Budget;

use super::{Element, Monoid};
use crate::Checked;
use crate::refusal::require;

/// A pile that has a move, as the monoid sees it.
#[derive(PartialEq)]
pub(super) struct Pile {
    pub element: Element,
    pub options: Vec<Element>,
}

pub(super) fn verify(monoid: &Monoid, piles: &[Pile], budget: &Budget) -> Checked {
    require(!monoid.is_p(0), "a player with no move wins")?;
    let (mut meter, order) = (budget.meter(), monoid.order());
    let is_p = |a: Element, b: Element| monoid.is_p(monoid.times(a, b));
    // For each product, the sets of traps that positions of the later piles have; only the largest.
    let mut cases: Vec<Vec<FixedBitSet>> = vec![Vec::new(); order];
    // Only traps that the piles still to come can make are kept.
    for (pile, possible) in piles.iter().zip(products_so_far(monoid, piles)).rev() {
        let reaches_p = |rest: Element| pile.options.iter().any(|&option| is_p(option, rest));
        let joins = |rest: Element| is_p(pile.element, rest) && reaches_p(rest);
        require(!monoid.elements().any(joins), "a move joins two P-positions")?;
        let is_trap: Vec<bool> =
            monoid.elements().map(|rest| !is_p(pile.element, rest) && !reaches_p(rest)).collect();

        let mut waiting = std::collections::VecDeque::from([(0, possible.clone())]);
        for (product, sets) in monoid.elements().zip(&mut cases) {
            meter.tick_by(1 + sets.len() as u64)?;
            for mut traps in std::mem::take(sets) {
                traps.intersect_with(&possible);
                keep(sets, &traps);
            }
            waiting.extend(sets.iter().map(|traps| (product, traps.clone())));
        }
        while let Some((product, before)) = waiting.pop_front() {
            meter.tick_by(order as u64)?;
            let mut traps = FixedBitSet::with_capacity(order);
            traps.extend(possible.ones().filter(|&rest| {
                before.contains(monoid.times(pile.element, rest as Element).into())
                    && is_trap[usize::from(monoid.times(product, rest as Element))]
            }));
            require(!traps.contains(0), "an N-position has no move to a P-position")?;
            let product = monoid.times(product, pile.element);
            if keep(&mut cases[usize::from(product)], &traps) {
                waiting.push_back((product, traps));
            }
        }
    }
    Ok(())
}

/// Whether `traps` is a new case, which no other includes.
fn keep(sets: &mut Vec<FixedBitSet>, traps: &FixedBitSet) -> bool {
    if traps.is_clear() || sets.iter().any(|other| traps.is_subset(other)) {
        return false;
    }
    sets.retain(|other| !other.is_subset(traps));
    sets.push(traps.clone());
    true
}

/// For each pile, the products of any numbers of it and of those before it.
fn products_so_far(monoid: &Monoid, piles: &[Pile]) -> Vec<FixedBitSet> {
    let mut made = FixedBitSet::with_capacity(monoid.order());
    made.insert(0);
    let with = |pile: &Pile| {
        let mut waiting: Vec<usize> = made.ones().collect();
        while let Some(product) = waiting.pop() {
            let next = monoid.times(pile.element, product as Element).into();
            if !made.put(next) {
                waiting.push(next);
            }
        }
        made.clone()
    };
    piles.iter().map(with).collect()
}
