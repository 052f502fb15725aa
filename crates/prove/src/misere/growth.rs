//! The quotient of the piles up to a size, as that size grows.

use grundy_core::{Budget, Result};
use grundy_kernel::misere::{Element, Monoid, Options, Quotient};
use grundy_kernel::{Checked, Repeat};
use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Set, too_many};

/// A quotient that the kernel has yet to see.
#[derive(Clone)]
pub(super) struct Draft {
    /// For each generator, its product with every element.
    steps: Vec<Vec<Element>>,
    is_p: Vec<bool>,
    pub elements: Vec<Option<Element>>,
}

impl Draft {
    pub fn order(&self) -> usize {
        self.is_p.len()
    }

    pub fn quotient(&self, repeat: Option<Repeat>, budget: &Budget) -> Checked<Quotient> {
        let mut steps = self.steps.clone();
        // A later generator may make an earlier one needless.
        for index in (0..steps.len()).rev() {
            let others = [&steps[..index], &steps[index + 1..]].concat();
            if reach(&others, self.order()) == self.order() {
                steps = others;
            }
        }
        let monoid = Monoid::new(&steps, self.is_p.clone(), budget)?;
        let elements = self.elements[..repeat.map_or(self.elements.len(), Repeat::end)].to_vec();
        Ok(Quotient { monoid, elements, repeat, nim_values: None })
    }
}

/// How many elements the generators make.
fn reach(steps: &[Vec<Element>], order: usize) -> usize {
    let (mut is_made, mut waiting) = (vec![false; order], vec![0]);
    while let Some(element) = waiting.pop() {
        if !std::mem::replace(&mut is_made[element], true) {
            waiting.extend(steps.iter().map(|step| usize::from(step[element])));
        }
    }
    is_made.into_iter().filter(|&it| it).count()
}

pub(super) struct Growth {
    diagram: Diagram,
    most_elements: usize,
    /// Of each pile: 0 if it has no move, and `None` if there is no such pile.
    levels: Vec<Option<usize>>,
    last: Draft,
}

impl Growth {
    pub fn new(most_elements: usize, budget: &Budget) -> Self {
        let last = Draft { steps: Vec::new(), is_p: vec![false], elements: Vec::new() };
        Self { diagram: Diagram::new(most_elements, budget), most_elements, levels: vec![], last }
    }

    /// Takes in the next pile.
    pub fn add(&mut self, options: &Options) -> Result<&Draft> {
        let Some(moves) = options.as_ref().filter(|it| !it.is_empty()) else {
            self.levels.push(options.as_ref().map(|_| 0));
            self.last.elements.push(options.as_ref().map(|_| 0));
            return Ok(&self.last);
        };
        let by_level = |left: &Vec<usize>| {
            left.iter().flat_map(|&pile| self.levels[pile]).filter(|&level| level > 0).collect()
        };
        let losing = self.diagram.add(moves.iter().map(by_level).collect())?;
        self.levels.push(Some(self.diagram.top()));
        self.last = self.draft(losing)?;
        Ok(&self.last)
    }

    /// A pile is a generator if smaller ones do not make its element.
    fn draft(&mut self, losing: Set) -> Result<Draft> {
        let (diagram, mut elements) = (&mut self.diagram, Vec::new());
        let (top, mut sets) = (diagram.top(), vec![losing]);
        let mut places: FxHashMap<Set, Element> = [(losing, 0)].into_iter().collect();
        let mut steps: Vec<(usize, Vec<Element>)> = Vec::new();
        for &level in &self.levels {
            let Some(pile) = level.filter(|&level| level > 0) else {
                elements.push(level.map(|_| 0));
                continue;
            };
            let own = diagram.given(top, losing, pile)?;
            if !places.contains_key(&own) {
                steps.push((pile, Vec::new()));
            }
            while let Some((generator, step)) = steps.iter_mut().find(|it| it.1.len() < sets.len())
            {
                let product = diagram.given(top, sets[step.len()], *generator)?;
                step.push(*places.entry(product).or_insert_with(|| {
                    sets.push(product);
                    (sets.len() - 1) as Element
                }));
            }
            elements.push(Some(places[&own]));
        }
        if sets.len() > self.most_elements {
            return Err(too_many(self.most_elements));
        }
        let is_p = sets.iter().map(|&set| diagram.has_no_pile(set)).collect::<Result<_>>()?;
        Ok(Draft { steps: steps.into_iter().map(|it| it.1).collect(), is_p, elements })
    }
}
