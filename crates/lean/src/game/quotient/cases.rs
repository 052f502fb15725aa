//! The cases into which the library's chapter "misère quotients" sorts all positions.

use std::collections::{BTreeSet, VecDeque};

use grundy_core::{Budget, Result};
use grundy_kernel::misere::{Element, Monoid};

use crate::print::list;
use crate::unexportable;

/// Some elements, as the bits of a number.
type Set = u128;

/// Lean's work grows with the square of the order, and with the pairs of cases.
const MOST_ELEMENTS: usize = Set::BITS as usize;
const MOST_PAIRS: usize = 30_000;

/// A position's product, and enough of its options' products to show where it escapes.
#[derive(Clone, PartialEq)]
struct Case {
    product: Element,
    options: Vec<Element>,
    escapes: Set,
}

pub struct Cases<'a> {
    monoid: &'a Monoid,
    /// For each element, those beside which it is lost.
    beside: Vec<Set>,
    single: Vec<Case>,
    several: Vec<Case>,
}

impl<'a> Cases<'a> {
    /// `piles` has the element of each pile that has a move, and the products of its options.
    pub fn new(
        monoid: &'a Monoid,
        piles: &[(Element, BTreeSet<Element>)],
        budget: &Budget,
    ) -> Result<Self> {
        let too_large = || unexportable("checking its quotient would take Lean too long");
        if monoid.order() > MOST_ELEMENTS {
            return Err(too_large());
        }
        let beside = |a| {
            monoid.elements().filter(|&z| monoid.is_p(monoid.times(a, z))).map(|z| 1 << z).sum()
        };
        let beside = monoid.elements().map(beside).collect();
        let mut cases = Self { monoid, beside, single: Vec::new(), several: Vec::new() };
        for (element, options) in piles {
            let case = cases.case(*element, options.iter().copied().collect());
            keep(&mut cases.single, &case);
        }
        cases.several = cases.single.clone();
        let mut waiting = VecDeque::from(cases.single.clone());
        while let Some(rest) = waiting.pop_front() {
            budget.check()?;
            if cases.pairs() > MOST_PAIRS {
                return Err(too_large());
            }
            for pile in &cases.single {
                let own = pile.options.iter().map(|&it| monoid.times(it, rest.product));
                let others = rest.options.iter().map(|&it| monoid.times(it, pile.product));
                let product = monoid.times(pile.product, rest.product);
                let case = cases.case(product, own.chain(others).collect());
                if keep(&mut cases.several, &case) {
                    waiting.push_back(case);
                }
            }
        }
        Ok(cases)
    }

    fn case(&self, product: Element, mut options: Vec<Element>) -> Case {
        let escapes = |options: &[Element]| {
            options.iter().chain([&product]).fold(0, |set, &it| set | self.beside[usize::from(it)])
        };
        let all = escapes(&options);
        for at in (0..options.len()).rev() {
            let option = options.remove(at);
            if escapes(&options) != all {
                options.push(option);
            }
        }
        Case { product, options, escapes: all }
    }

    pub fn pairs(&self) -> usize {
        self.single.len() * self.several.len()
    }

    /// Those of one pile and those of several, as the library's `Cases`.
    pub fn data(&self) -> [String; 2] {
        [&self.single, &self.several].map(|cases| {
            list(self.monoid.elements().map(|product| {
                list(cases.iter().filter(|it| it.product == product).map(|it| list(&it.options)))
            }))
        })
    }
}

/// Whether `new` is added: a case is needless if one with the same product escapes less.
fn keep(cases: &mut Vec<Case>, new: &Case) -> bool {
    let covers = |a: &Case, b: &Case| a.product == b.product && a.escapes & !b.escapes == 0;
    if cases.iter().any(|old| covers(old, new)) {
        return false;
    }
    cases.retain(|old| !covers(new, old));
    cases.push(new.clone());
    true
}
