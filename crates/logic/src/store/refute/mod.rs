//! Solving a proposition with products and quotients of variables, by cases.
//!
//! Each part is taken for an unknown of its own, so that what is assumed is linear. A
//! solution of that is a *model*. If the model fails an "or", that is split into cases;
//! if it gives a part the wrong value, a lemma that it fails is added. Only true
//! things are assumed, so where every case fails, there is no solution. "For all" and
//! automata are taken to hold, so a model may be no solution.

mod definitions;
mod integers;
mod lemmas;
mod products;

use std::cmp::Reverse;

use grundy_core::{Result, deeper};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use self::integers::{Reasons, Row};
use super::known::Interests;
use super::{Linear, Node, Operation, Part, PartId, Prop, Store};
use crate::dfa::{Relation, Var};

/// How many rows may be looked at for one proposition.
const FUEL: usize = 3_000_000;
const FIRST_SLICE: usize = 50_000;
const LARGEST_NUMBER: u64 = 1 << 50;
/// How many choices inside products are split into cases beforehand.
const MOST_LIFTED: usize = 8;

pub(crate) enum Finding {
    NoSolution,
    Model(Model),
    GaveUp,
}

/// A value for each part that the assumptions speak of. Any other variable is 0.
pub(crate) struct Model(FxHashMap<PartId, i64>);

enum Outcome {
    /// These of the cases that were assumed cannot hold together.
    Refuted(Reasons),
    Ended(Finding),
}

pub(crate) struct Refuter<'a> {
    store: &'a mut Store,
    prop: Prop,
    interests: Interests,
    /// The comparisons that are assumed, the "or"s, and those of them that have been split.
    literals: Vec<(Prop, Reasons)>,
    clauses: Vec<(Prop, Reasons)>,
    split: Vec<Prop>,
    definitions: FxHashMap<PartId, Vec<Prop>>,
    lemmas: Vec<Prop>,
    /// How often all the cases of each "or" have failed.
    uses: FxHashMap<Prop, u32>,
    /// How many lemmas only give a part's value at one point.
    points: usize,
    fuel: usize,
}

impl Model {
    pub fn of(&self, store: &mut Store, var: Var) -> BigInt {
        self.0.get(&store.var(var)).copied().unwrap_or(0).into()
    }

    /// `None` if it has a part that the model does not know.
    fn value(&self, store: &Store, term: &Linear) -> Option<BigInt> {
        term.parts.iter().try_fold(term.constant.clone(), |sum, (part, factor)| {
            let value = self.0.get(part).copied().or(store.as_var(*part).map(|_| 0))?;
            Some(sum + factor * value)
        })
    }

    fn satisfies(&self, store: &Store, prop: Prop) -> bool {
        match &**store.node(prop) {
            Node::Compare(form, relation, bound) => {
                self.value(store, store.form(*form)).is_some_and(|value| {
                    (value == *bound || *relation == Relation::AtMost && value < *bound)
                        != prop.is_negated()
                })
            }
            Node::And(items) if prop.is_negated() => {
                items.iter().any(|&item| self.satisfies(store, !item))
            }
            Node::And(items) => items.iter().all(|&item| self.satisfies(store, item)),
            Node::Member(..) | Node::Exists(..) => true,
        }
    }
}

impl Store {
    /// Whether it multiplies or divides by something that varies, or raises that to a power.
    pub fn has_products(&self, prop: Prop) -> bool {
        self.traits(prop).awkward
            && self.parts_in(prop).into_iter().any(|part| self.as_product(part).is_some())
    }

    fn as_product(&self, part: PartId) -> Option<[&Linear; 2]> {
        match &**self.part(part) {
            Part::Apply(Operation::Product | Operation::Quotient | Operation::Remainder, a, b)
                if b.as_number().is_none() =>
            {
                Some([a, b])
            }
            Part::Apply(Operation::Power, a, b) if a.as_number().is_none() => Some([a, b]),
            _ => None,
        }
    }

    /// The same proposition, by cases, so that equal factors are written alike.
    fn with_plain_factors(&mut self, prop: Prop, most: usize) -> Result<Prop> {
        let parts = self.parts_in(prop);
        let factors = parts.iter().filter_map(|&part| self.as_product(part)).flatten();
        let condition =
            factors.flat_map(|factor| &factor.parts).find_map(|(part, _)| {
                match &**self.part(*part) {
                    Part::Choice(condition, ..) if most > 0 => Some(*condition),
                    _ => None,
                }
            });
        let Some(condition) = condition.filter(|_| !self.traits(prop).quantified) else {
            return Ok(prop);
        };
        let mut cases = Vec::new();
        for holds in [true, false] {
            let chosen = parts.iter().filter_map(|&part| match &**self.part(part) {
                Part::Choice(own, a, b) if *own == condition => {
                    Some((part, if holds { a } else { b }.clone()))
                }
                _ => None,
            });
            let both =
                [self.replace(prop, &chosen.collect::<Vec<_>>())?, condition.negated_if(!holds)];
            let both = self.and(both);
            let both = self.simplify(both)?;
            cases.push(self.with_plain_factors(both, most - 1)?);
        }
        Ok(self.or(cases))
    }
}

impl<'a> Refuter<'a> {
    pub fn new(store: &'a mut Store, prop: Prop) -> Result<Self> {
        let prop = store.open(prop, &mut Vec::new())?;
        let prop = store.with_plain_factors(prop, MOST_LIFTED)?;
        Ok(Self {
            interests: store.interests(prop),
            store,
            prop,
            literals: Vec::new(),
            clauses: Vec::new(),
            split: Vec::new(),
            definitions: FxHashMap::default(),
            lemmas: Vec::new(),
            uses: FxHashMap::default(),
            points: 0,
            fuel: FUEL,
        })
    }

    pub fn store(&mut self) -> &mut Store {
        self.store
    }

    /// Looks for a solution at which `also` holds.
    pub fn solve(&mut self, also: Prop) -> Result<Finding> {
        // Starting again lets the cases that have mattered come first.
        let mut slice = FIRST_SLICE;
        loop {
            let spare = self.fuel.saturating_sub(slice);
            self.fuel -= spare;
            let outcome = self.assuming(&[also, self.prop], 0, 0)?;
            let is_spent = self.fuel == 0;
            self.fuel += spare;
            match outcome {
                Outcome::Refuted(_) => return Ok(Finding::NoSolution),
                Outcome::Ended(Finding::GaveUp) if is_spent && spare > 0 => slice *= 2,
                Outcome::Ended(finding) => return Ok(finding),
            }
        }
    }

    /// `depth` cases have been assumed before, each with a bit of its own in the reasons.
    fn assuming(&mut self, props: &[Prop], reasons: Reasons, depth: u32) -> Result<Outcome> {
        let before = (self.literals.len(), self.clauses.len(), self.split.len());
        props.iter().for_each(|&prop| self.assume(prop, reasons));
        let outcome = deeper(|| self.search(depth));
        self.literals.truncate(before.0);
        self.clauses.truncate(before.1);
        self.split.truncate(before.2);
        outcome
    }

    fn assume(&mut self, prop: Prop, reasons: Reasons) {
        for item in self.store.conjuncts(prop) {
            match **self.store.node(item) {
                Node::Member(..) | Node::Exists(..) => {}
                _ if self.is_row(item) => self.literals.push((item, reasons)),
                _ => self.clauses.push((item, reasons)),
            }
        }
    }

    fn is_row(&self, prop: Prop) -> bool {
        matches!(**self.store.node(prop), Node::Compare(_, relation, _) if relation == Relation::AtMost || !prop.is_negated())
    }

    fn search(&mut self, depth: u32) -> Result<Outcome> {
        self.store.meter.budget().check()?;
        let parts = self.define_parts();
        let model = match self
            .rows(&parts)
            .and_then(|rows| integers::solve(rows, parts.len(), &mut self.fuel))
        {
            Some(Ok(values)) => Model(parts.iter().copied().zip(values).collect()),
            Some(Err(reasons)) => return Ok(Outcome::Refuted(reasons)),
            None => return Ok(Outcome::Ended(Finding::GaveUp)),
        };
        let (clause, reasons) = match self.failed_clause(&parts, &model) {
            Some(failed) => failed,
            None if self.wrong_parts(&parts, &model).is_empty() => {
                return Ok(Outcome::Ended(Finding::Model(model)));
            }
            None => match self.new_lemma(&parts, &model) {
                Some(lemma) => (lemma, 0),
                None => return Ok(Outcome::Ended(Finding::GaveUp)),
            },
        };
        let Some(own) = (1 as Reasons).checked_shl(depth) else {
            self.fuel = 0;
            return Ok(Outcome::Ended(Finding::GaveUp));
        };
        self.split.push(clause);
        let (mut all, mut assumed) = (reasons, Vec::new());
        for case in self.cases(clause) {
            assumed.push(case);
            match self.assuming(&assumed, own, depth + 1)? {
                Outcome::Refuted(found) if found & own != 0 => all |= found & !own,
                // If this case played no part, the others fail in the same way.
                outcome => return Ok(outcome),
            }
            assumed.pop();
            assumed.extend(Some(!case).filter(|&opposite| self.is_row(opposite)));
        }
        *self.uses.entry(clause).or_default() += 1;
        Ok(Outcome::Refuted(all))
    }

    fn cases(&mut self, clause: Prop) -> Vec<Prop> {
        match &**self.store.node(clause) {
            Node::Compare(form, _, bound) if !self.is_row(clause) => {
                let (form, bound) = (self.store.form(*form).clone(), Linear::number(bound.clone()));
                vec![self.store.less(&form, &bound), self.store.less(&bound, &form)]
            }
            _ => self.store.disjuncts(clause),
        }
    }

    /// The parts that the literals speak of, and their arguments. What is always so of
    /// them joins the literals.
    fn define_parts(&mut self) -> Vec<PartId> {
        let (mut parts, mut open, mut read) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(part) = open.pop() else {
                let Some(&(literal, _)) = self.literals.get(read) else { return parts };
                let form = self.store.form_of(literal).map(|form| self.store.form(form));
                open.extend(form.iter().flat_map(|form| &form.parts).map(|(part, _)| *part));
                read += 1;
                continue;
            };
            if parts.contains(&part) {
                continue;
            }
            parts.push(part);
            if let Part::Apply(_, a, b) = &**self.store.part(part) {
                open.extend(a.parts.iter().chain(&b.parts).map(|(part, _)| *part));
            }
            if !self.definitions.contains_key(&part) {
                let definition = self.definition(part);
                self.definitions.insert(part, self.store.conjuncts(definition));
            }
            for &fact in &self.definitions[&part] {
                if self.is_row(fact) && !self.literals.contains(&(fact, 0)) {
                    self.literals.push((fact, 0));
                }
            }
        }
    }

    /// `None` if a number is too large.
    fn rows(&self, parts: &[PartId]) -> Option<Vec<Row>> {
        let small =
            |number: &BigInt| number.to_i64().filter(|it| it.unsigned_abs() < LARGEST_NUMBER);
        let mut rows = Vec::new();
        for (at, &part) in parts.iter().enumerate() {
            let range = self.store.part_range(part);
            for (sign, end) in [(1, range.low), (-1, range.high)] {
                let Some(end) = end.filter(|end| end.unsigned_abs() < LARGEST_NUMBER) else {
                    continue;
                };
                let mut factors = vec![0; parts.len()];
                factors[at] = sign;
                rows.push(Row { factors, constant: -sign * end, is_equation: false, reasons: 0 });
            }
        }
        for &(literal, reasons) in &self.literals {
            let Node::Compare(form, relation, bound) = &**self.store.node(literal) else {
                continue;
            };
            let (sign, strictness) = if literal.is_negated() { (1, 1) } else { (-1, 0) };
            let mut factors = vec![0; parts.len()];
            for (part, factor) in &self.store.form(*form).parts {
                factors[parts.iter().position(|other| other == part)?] = sign * small(factor)?;
            }
            let constant = -sign * small(bound)? - strictness;
            rows.push(Row {
                factors,
                constant,
                is_equation: *relation == Relation::Equal,
                reasons,
            });
        }
        Some(rows)
    }

    /// Of those that the model fails, the most used, or else one with the fewest cases.
    fn failed_clause(&self, parts: &[PartId], model: &Model) -> Option<(Prop, Reasons)> {
        let fails =
            |clause: Prop| !self.split.contains(&clause) && !model.satisfies(self.store, clause);
        let is_about_parts = |lemma: Prop| {
            let mut own = self.store.parts_in(lemma).into_iter();
            own.all(|part| model.0.contains_key(&part) || !self.store.part_traits(part).awkward)
        };
        let definitions =
            parts.iter().flat_map(|part| &self.definitions[part]).map(|&fact| (fact, 0));
        let given = self.clauses.iter().copied().chain(definitions).filter(|it| fails(it.0));
        let lemmas = self.lemmas.iter().filter(|&&lemma| fails(lemma) && is_about_parts(lemma));
        let rank = |&((clause, _), is_lemma): &((Prop, Reasons), bool)| {
            let width =
                if let Node::And(cases) = &**self.store.node(clause) { cases.len() } else { 2 };
            (Reverse(self.uses.get(&clause)), is_lemma, width)
        };
        let all = given.map(|it| (it, false)).chain(lemmas.map(|&lemma| ((lemma, 0), true)));
        all.min_by_key(rank).map(|(clause, _)| clause)
    }
}
