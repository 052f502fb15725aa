//! Propositions and terms in a normal form, each stored once.
//!
//! A term is a sum of multiples of *parts*: variables, and whatever is not linear
//! in them. A proposition is built from comparisons by "and", "not" and "there
//! is". Equal propositions get equal numbers, so their automata can be shared.

mod context;
mod digits;
mod eliminate;
mod interval;
mod known;
mod linear;
mod lower;
mod props;
mod purify;
mod refute;
mod replace;
mod simplify;
mod terms;
mod weaken;

use std::hash::Hash;
use std::sync::Arc;

use grundy_core::{Budget, Meter};
use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::dfa::{Relation, Var};
use crate::{Automaton, Numeration};
use interval::Interval;
pub(crate) use linear::Linear;
pub(crate) use refute::{Finding, Refuter};
pub(crate) use terms::Operation;
pub(crate) use weaken::Effort;

/// Variables with names come before this one, and bound ones from it on.
pub(crate) const FIRST_FRESH: u32 = 1 << 24;

/// A node, and in the lowest bit whether it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Prop(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PartId(u32);

/// A term without a constant or a common factor, whose first factor is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FormId(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Compare(FormId, Relation, BigInt),
    /// The terms are natural numbers that pass the test.
    Member(Test, Vec<Linear>),
    And(Vec<Prop>),
    Exists(Vec<Var>, Prop),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Var(Var),
    Apply(Operation, Linear, Linear),
    /// If, then, else.
    Choice(Prop, Linear, Linear),
}

/// An automaton, and the output wanted of it: a given one, or any but 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    table: usize,
    output: Option<u32>,
}

/// What occurs in a proposition or a term.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traits {
    /// The free variables, in order.
    pub vars: SmallVec<[Var; 6]>,
    pub quantified: bool,
    /// Something occurs that no automaton computes.
    pub awkward: bool,
    /// A variable occurs that is not within a remainder by a constant.
    pub aperiodic: bool,
}

impl Prop {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    fn constant(holds: bool) -> Self {
        Self::TRUE.negated_if(!holds)
    }

    fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    fn positive(self) -> Self {
        Self(self.0 & !1)
    }
}

impl std::ops::Not for Prop {
    type Output = Self;
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

impl Test {
    pub fn passes(self, output: u32) -> bool {
        self.output.map_or(output != 0, |wanted| output == wanted)
    }
}

impl Traits {
    fn absorb(&mut self, other: &Self) {
        for var in &other.vars {
            if let Err(at) = self.vars.binary_search(var) {
                self.vars.insert(at, *var);
            }
        }
        self.quantified |= other.quantified;
        self.awkward |= other.awkward;
        self.aperiodic |= other.aperiodic;
    }
}

/// Numbers its items, and keeps some facts about each.
struct Shelf<T, Facts> {
    items: Vec<(Arc<T>, Facts)>,
    index: FxHashMap<Arc<T>, u32>,
}

impl<T: Eq + Hash, Facts> Shelf<T, Facts> {
    fn new() -> Self {
        Self { items: Vec::new(), index: FxHashMap::default() }
    }

    fn find(&self, item: &T) -> Option<u32> {
        self.index.get(item).copied()
    }

    fn add(&mut self, item: T, facts: Facts) -> u32 {
        let (item, number) = (Arc::new(item), self.items.len() as u32);
        self.index.insert(item.clone(), number);
        self.items.push((item, facts));
        number
    }
}

pub(crate) struct Store {
    numeration: Numeration,
    meter: Meter,
    names: Vec<String>,
    tables: Vec<Arc<Automaton>>,
    nodes: Shelf<Node, Traits>,
    parts: Shelf<Part, (Traits, Interval)>,
    forms: Shelf<Linear, (Traits, Interval)>,
}

impl Store {
    pub fn new(numeration: Numeration, budget: &Budget) -> Self {
        let mut nodes = Shelf::new();
        nodes.add(Node::And(Vec::new()), Traits::default());
        let (names, tables, parts, forms) = (Vec::new(), Vec::new(), Shelf::new(), Shelf::new());
        Self { numeration, meter: budget.meter(), names, tables, nodes, parts, forms }
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.meter = budget.meter();
    }

    pub fn named(&mut self, name: &str) -> Var {
        let at = self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        });
        Var(at as u32)
    }

    pub fn name(&self, var: Var) -> &str {
        &self.names[var.0 as usize]
    }

    pub fn node(&self, prop: Prop) -> &Arc<Node> {
        &self.nodes.items[prop.0 as usize >> 1].0
    }

    pub fn traits(&self, prop: Prop) -> &Traits {
        &self.nodes.items[prop.0 as usize >> 1].1
    }

    pub fn mentions(&self, prop: Prop, var: Var) -> bool {
        self.traits(prop).vars.contains(&var)
    }

    pub fn part(&self, part: PartId) -> &Arc<Part> {
        &self.parts.items[part.0 as usize].0
    }

    fn part_traits(&self, part: PartId) -> &Traits {
        &self.parts.items[part.0 as usize].1.0
    }

    fn part_range(&self, part: PartId) -> Interval {
        self.parts.items[part.0 as usize].1.1
    }

    pub fn form(&self, form: FormId) -> &Arc<Linear> {
        &self.forms.items[form.0 as usize].0
    }

    fn form_traits(&self, form: FormId) -> &Traits {
        &self.forms.items[form.0 as usize].1.0
    }

    fn form_range(&self, form: FormId) -> Interval {
        self.forms.items[form.0 as usize].1.1
    }

    pub fn table(&self, test: Test) -> &Automaton {
        &self.tables[test.table]
    }

    fn test(&mut self, table: &Arc<Automaton>, output: Option<u32>) -> Test {
        let table = self.tables.iter().position(|known| known == table).unwrap_or_else(|| {
            self.tables.push(table.clone());
            self.tables.len() - 1
        });
        Test { table, output }
    }

    pub fn term_traits<'a>(&self, terms: impl IntoIterator<Item = &'a Linear>) -> Traits {
        let mut traits = Traits::default();
        for (part, _) in terms.into_iter().flat_map(|term| &term.parts) {
            traits.absorb(self.part_traits(*part));
        }
        traits
    }

    /// A bound variable that comes after all of these.
    fn fresh_after(vars: &[Var]) -> Var {
        Var(vars.iter().map(|var| var.0 + 1).fold(FIRST_FRESH, u32::max))
    }

    fn intern(&mut self, node: Node) -> Prop {
        if let Some(known) = self.nodes.find(&node) {
            return Prop(known << 1);
        }
        let mut traits = Traits::default();
        match &node {
            Node::Compare(form, ..) => traits.absorb(self.form_traits(*form)),
            Node::Member(_, terms) => {
                traits = Traits { aperiodic: true, ..self.term_traits(terms) }
            }
            Node::And(items) => items.iter().for_each(|&item| traits.absorb(self.traits(item))),
            Node::Exists(vars, body) => {
                traits = Traits { quantified: true, aperiodic: true, ..self.traits(*body).clone() };
                traits.vars.retain(|var| !vars.contains(var));
            }
        }
        Prop(self.nodes.add(node, traits) << 1)
    }

    fn intern_form(&mut self, form: Linear) -> FormId {
        FormId(self.forms.find(&form).unwrap_or_else(|| {
            let facts = (self.term_traits([&form]), self.range(&form));
            self.forms.add(form, facts)
        }))
    }

    /// Every part within a proposition, each after the parts inside it.
    pub fn parts_in(&self, prop: Prop) -> Vec<PartId> {
        self.visit(prop, &mut |_| {})
    }

    /// As [`Self::parts_in`], and shows each form that is compared to `visitor`.
    fn visit(&self, prop: Prop, visitor: &mut dyn FnMut(&Linear)) -> Vec<PartId> {
        let (mut props, mut terms) = (vec![prop], Vec::<&Linear>::new());
        let (mut seen, mut parts) = (FxHashSet::default(), FxHashSet::default());
        while let Some(prop) = props.pop() {
            match &**self.node(prop) {
                _ if !seen.insert(prop.positive()) => {}
                Node::Compare(form, ..) => {
                    visitor(self.form(*form));
                    terms.push(self.form(*form));
                }
                Node::Member(_, own) => terms.extend(own),
                Node::And(items) => props.extend(items),
                Node::Exists(_, body) => props.push(*body),
            }
            while let Some(term) = terms.pop() {
                for (part, _) in term.parts.iter().filter(|(part, _)| parts.insert(*part)) {
                    match &**self.part(*part) {
                        Part::Var(_) => {}
                        Part::Apply(_, a, b) => terms.extend([a, b]),
                        Part::Choice(condition, a, b) => {
                            props.push(*condition);
                            terms.extend([a, b]);
                        }
                    }
                }
            }
        }
        let mut parts: Vec<PartId> = parts.into_iter().collect();
        parts.sort_unstable();
        parts
    }
}
