//! Putting terms in the place of parts.

use grundy_core::{Result, deeper};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Linear, Node, Part, PartId, Prop, Store, Traits};
use crate::dfa::Var;

struct Replacement<'a> {
    store: &'a mut Store,
    pairs: &'a [(PartId, Linear)],
    props: FxHashMap<Prop, Prop>,
    parts: FxHashMap<PartId, Linear>,
}

impl Store {
    /// Replaces all the parts at once. No quantifier captures a variable.
    pub(super) fn replace(&mut self, prop: Prop, pairs: &[(PartId, Linear)]) -> Result<Prop> {
        Replacement::new(self, pairs).prop(prop)
    }

    pub(super) fn substitute(&mut self, prop: Prop, var: Var, term: Linear) -> Result<Prop> {
        let part = self.var(var);
        self.replace(prop, &[(part, term)])
    }

    pub fn fix(&mut self, prop: Prop, values: &[(Var, BigInt)]) -> Result<Prop> {
        let pairs = self.as_pairs(values);
        self.replace(prop, &pairs)
    }

    /// `None` if `values` do not settle it.
    pub fn value_at(&mut self, term: &Linear, values: &[(Var, BigInt)]) -> Result<Option<BigInt>> {
        let pairs = self.as_pairs(values);
        Ok(Replacement::new(self, &pairs).term(term)?.as_number().cloned())
    }

    fn as_pairs(&mut self, values: &[(Var, BigInt)]) -> Vec<(PartId, Linear)> {
        values.iter().map(|(var, value)| (self.var(*var), Linear::number(value.clone()))).collect()
    }
}

impl<'a> Replacement<'a> {
    fn new(store: &'a mut Store, pairs: &'a [(PartId, Linear)]) -> Self {
        Self { store, pairs, props: FxHashMap::default(), parts: pairs.iter().cloned().collect() }
    }

    fn may_change(&self, traits: &Traits) -> bool {
        let is_inside =
            |part| self.store.part_traits(part).vars.iter().all(|var| traits.vars.contains(var));
        self.pairs.iter().any(|(part, _)| is_inside(*part))
    }

    fn prop(&mut self, prop: Prop) -> Result<Prop> {
        if !self.may_change(self.store.traits(prop)) {
            return Ok(prop);
        }
        let known = self.props.get(&prop.positive()).copied();
        let result = known.map_or_else(|| deeper(|| self.node(prop)), Ok)?;
        self.props.insert(prop.positive(), result);
        Ok(result.negated_if(prop.is_negated()))
    }

    fn node(&mut self, prop: Prop) -> Result<Prop> {
        self.store.meter.tick()?;
        Ok(match &*self.store.node(prop).clone() {
            Node::Compare(form, relation, bound) => {
                let mut term = self.term(&self.store.form(*form).clone())?;
                term.constant -= bound;
                self.store.compare_to_zero(term, *relation)
            }
            Node::Member(test, terms) => {
                let terms = terms.iter().map(|term| self.term(term)).collect::<Result<_>>()?;
                self.store.member(*test, terms)
            }
            Node::And(items) => {
                let mut replaced = Vec::with_capacity(items.len());
                for &item in items {
                    match self.prop(item)? {
                        Prop::FALSE => return Ok(Prop::FALSE),
                        other => replaced.push(other),
                    }
                }
                self.store.and(replaced)
            }
            Node::Exists(vars, body) => self.quantified(vars.clone(), *body)?,
        })
    }

    fn quantified(&mut self, mut vars: Vec<Var>, body: Prop) -> Result<Prop> {
        let store = &mut *self.store;
        let mut pairs = self.pairs.to_vec();
        pairs.retain(|(part, _)| {
            store.part_traits(*part).vars.iter().all(|var| !vars.contains(var))
        });
        let brought = store.term_traits(pairs.iter().map(|(_, term)| term)).vars;
        let mut fresh = Store::fresh_after(&[&brought[..], &store.traits(body).vars].concat());
        for var in vars.iter_mut().filter(|var| brought.contains(var)) {
            pairs.push((store.var(*var), store.var(fresh).into()));
            *var = fresh;
            fresh.0 += 1;
        }
        let body = store.replace(body, &pairs)?;
        Ok(store.exists(&vars, body))
    }

    fn term(&mut self, term: &Linear) -> Result<Linear> {
        let mut result = Linear::number(term.constant.clone());
        for (part, factor) in &term.parts {
            if !self.may_change(self.store.part_traits(*part)) {
                result.add_part(*part, factor.clone());
                continue;
            }
            if !self.parts.contains_key(part) {
                let replaced = deeper(|| self.part(*part))?;
                self.parts.insert(*part, replaced);
            }
            result.add_multiple(&self.parts[part], factor);
        }
        Ok(result)
    }

    fn part(&mut self, part: PartId) -> Result<Linear> {
        Ok(match &*self.store.part(part).clone() {
            Part::Var(_) => part.into(),
            Part::Apply(operation, a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                self.store.apply(*operation, a, b)
            }
            Part::Choice(condition, a, b) => {
                let (condition, a, b) = (self.prop(*condition)?, self.term(a)?, self.term(b)?);
                self.store.choice(condition, a, b)
            }
        })
    }
}
