//! A finite commutative monoid, with the elements that stand for P-positions.

use grundy_core::Budget;
use rustc_hash::FxHashSet;

use crate::Checked;
use crate::refusal::require;

/// 0 is the identity.
pub type Element = u16;

/// A product of generators, by their places, in rising order.
pub type Word = Vec<usize>;

/// No two elements are alike: some factor makes one P, and not the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monoid {
    generators: Vec<Element>,
    /// The word of each element that has the last generator least often, and so on back.
    words: Vec<Word>,
    products: Vec<Vec<Element>>,
    is_p: Vec<bool>,
}

impl Monoid {
    /// `steps` has, for each generator, its product with every element.
    pub fn new(steps: &[Vec<Element>], is_p: Vec<bool>, budget: &Budget) -> Checked<Self> {
        let order = is_p.len();
        let is_map =
            |step: &Vec<Element>| step.len() == order && step.iter().all(|&to| order > to.into());
        let fits = (1..Element::MAX.into()).contains(&order) && steps.iter().all(is_map);
        require(fits, "these are no maps of the elements")?;
        let then = |first: &[Element], second: &[Element]| -> Vec<Element> {
            first.iter().map(|&it| second[usize::from(it)]).collect()
        };
        let commute = steps.iter().all(|a| steps.iter().all(|b| then(a, b) == then(b, a)));
        require(commute, "the generators do not commute")?;

        budget.ensure_room(order.saturating_mul(order).saturating_mul(3))?;
        let (mut words, mut products) = (vec![Word::new(); order], vec![Vec::new(); order]);
        products[0] = (0..order as Element).collect();
        let mut found = vec![0];
        for (generator, step) in steps.iter().enumerate() {
            let mut done = 0;
            while let Some(&element) = found.get(done) {
                budget.check()?;
                done += 1;
                let next = usize::from(step[element]);
                if products[next].is_empty() {
                    products[next] = then(&products[element], step);
                    words[next] = [&words[element][..], &[generator]].concat();
                    found.push(next);
                }
            }
        }
        require(found.len() == order, "some element is no product of the generators")?;
        let fortunes = |row: &Vec<Element>| row.iter().map(|&it| is_p[usize::from(it)]).collect();
        let kinds: FxHashSet<Vec<bool>> = products.iter().map(fortunes).collect();
        require(kinds.len() == order, "two elements are alike in every product")?;
        Ok(Self { generators: steps.iter().map(|step| step[0]).collect(), words, products, is_p })
    }

    pub fn order(&self) -> usize {
        self.is_p.len()
    }

    pub fn generators(&self) -> &[Element] {
        &self.generators
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        0..self.order() as Element
    }

    #[inline]
    pub fn times(&self, a: Element, b: Element) -> Element {
        self.products[usize::from(a)][usize::from(b)]
    }

    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors.into_iter().fold(0, |product, factor| self.times(product, factor))
    }

    #[inline]
    pub fn is_p(&self, element: Element) -> bool {
        self.is_p[usize::from(element)]
    }

    pub fn word(&self, element: Element) -> &Word {
        &self.words[usize::from(element)]
    }

    /// The words of the P-elements, the shortest first.
    pub fn p_words(&self) -> Vec<&Word> {
        let mut words: Vec<_> =
            self.elements().filter(|&it| self.is_p(it)).map(|it| self.word(it)).collect();
        words.sort_unstable_by_key(|&word| (word.len(), word));
        words
    }

    /// Replacing left sides by right sides, in any order, leads from every word to its element's.
    pub fn relations(&self) -> Vec<(Word, &Word)> {
        let simplest = |word: &[usize]| {
            self.word(self.product(word.iter().map(|&place| self.generators[place])))
        };
        let is_simplest = |word: &[usize]| simplest(word) == word;
        let mut relations = Vec::new();
        for start in &self.words {
            for last in start.last().copied().unwrap_or(0)..self.generators.len() {
                let word = [&start[..], &[last]].concat();
                let without = |at: usize| [&word[..at], &word[at + 1..]].concat();
                if !is_simplest(&word) && (0..start.len()).all(|at| is_simplest(&without(at))) {
                    let right = simplest(&word);
                    relations.push((word, right));
                }
            }
        }
        relations
            .sort_unstable_by(|(a, _), (b, _)| (a.last(), a.len(), a).cmp(&(b.last(), b.len(), b)));
        relations
    }
}
