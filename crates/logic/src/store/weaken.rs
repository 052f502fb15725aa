//! A proposition that automata can decide, and that follows from one that they cannot.
//! If it has no solution, the original has none. In general, an awkward part becomes a
//! variable, of which only what is known is kept.
//!
//! A symbolic modulus gets more care.
//! x % m is the r below m for which x − r is a multiple of m. All that is kept
//! of "multiple" is that the multiples near 0 are 0, ±m, ±2m and no others. The
//! remainders of a few *anchors* get variables of their own, and any other
//! remainder is tied to theirs.

use grundy_core::{Result, deeper};

use super::known::Interests;
use super::{Linear, Node, Operation, Part, PartId, Prop, Store};
use crate::dfa::Var;

/// Anchors' variables come after any that a quantifier binds.
const FIRST_ANCHOR: u32 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A remainder is known only near its own anchor.
    Quick,
    /// So too, but `n - k` has no anchor of its own if `n` has one.
    Shared,
    /// A remainder is like any other awkward part, which suits a modulus that is chosen.
    Plain,
    /// Every remainder is tied to every anchor, and to sums of them.
    Thorough,
}

struct Anchor {
    dividend: Linear,
    modulus: Linear,
    rest: Var,
}

struct Weakening<'a> {
    store: &'a mut Store,
    effort: Effort,
    /// The variables that have one value throughout.
    free: Vec<Var>,
    anchors: Vec<Anchor>,
    interests: Interests,
}

impl Store {
    fn symbolic_remainder(&self, part: PartId) -> Option<(Linear, Linear)> {
        match &**self.part(part) {
            Part::Apply(Operation::Remainder, a, b) if b.as_number().is_none() => {
                Some((a.clone(), b.clone()))
            }
            _ => None,
        }
    }

    /// Each part that no automaton computes, the innermost first.
    pub(super) fn awkward_parts(&self, prop: Prop) -> Vec<(PartId, Operation, Linear, Linear)> {
        let parts = self.parts_in(prop).into_iter().filter_map(|part| match &**self.part(part) {
            Part::Apply(operation, a, b) if self.is_awkward(*operation, a, b) => {
                Some((part, *operation, a.clone(), b.clone()))
            }
            _ => None,
        });
        parts.collect()
    }

    /// An operation other than a symbolic remainder that keeps automata from deciding it.
    pub fn obstacle(&self, prop: Prop) -> Option<Operation> {
        self.awkward_parts(prop).into_iter().map(|it| it.1).find(|&it| it != Operation::Remainder)
    }

    /// The ways to weaken it that are worth trying, in order.
    pub fn efforts(&mut self, prop: Prop) -> Result<&'static [Effort]> {
        const ALL: [Effort; 4] = [Effort::Quick, Effort::Shared, Effort::Plain, Effort::Thorough];
        let (parts, opened) = (self.awkward_parts(prop), self.open(prop, &mut Vec::new())?);
        Ok(if !parts.iter().all(|(_, operation, a, b)| self.is_known(*operation, a, b)) {
            &[]
        } else if parts.iter().all(|it| it.1 != Operation::Remainder) {
            &[Effort::Plain]
        } else if self.traits(opened).quantified {
            &ALL
        } else {
            // Without "for all", taking cases has done more than the last would.
            &ALL[..3]
        })
    }

    pub fn weaken(&mut self, prop: Prop, effort: Effort) -> Result<Prop> {
        let mut hidden = Vec::new();
        let prop = if effort == Effort::Thorough { self.open(prop, &mut hidden)? } else { prop };
        let (free, interests) = (self.traits(prop).vars.to_vec(), self.interests(prop));
        let mut weakening = Weakening { store: self, effort, free, anchors: Vec::new(), interests };
        let prop = weakening.name_fixed_parts(prop, &mut hidden)?;
        let mut all =
            if effort == Effort::Plain { Vec::new() } else { weakening.choose_anchors(prop) };
        all.push(weakening.prop(prop)?);
        hidden.extend(weakening.anchors.iter().map(|anchor| anchor.rest));
        let all = self.and(all);
        Ok(self.exists(&hidden, all))
    }

    /// Drops each "there is" that is under no other quantifier or "not". Its
    /// variables become new free ones, which are added to `hidden`.
    pub(super) fn open(&mut self, prop: Prop, hidden: &mut Vec<Var>) -> Result<Prop> {
        Ok(match &*self.node(prop).clone() {
            Node::And(items) if self.traits(prop).quantified => {
                let negated = prop.is_negated();
                let each = items.iter().map(|item| {
                    Ok(self.open(item.negated_if(negated), hidden)?.negated_if(negated))
                });
                let items: Vec<Prop> = each.collect::<Result<_>>()?;
                self.and(items).negated_if(negated)
            }
            Node::Exists(vars, body) if !prop.is_negated() => {
                let mut pairs = Vec::new();
                for &var in vars {
                    let fresh = Var(FIRST_ANCHOR / 2 + hidden.len() as u32);
                    hidden.push(fresh);
                    pairs.push((self.var(var), self.var(fresh).into()));
                }
                let body = self.replace(*body, &pairs)?;
                deeper(|| self.open(body, hidden))?
            }
            _ => prop,
        })
    }
}

impl Weakening<'_> {
    fn is_fixed(&self, term: &Linear) -> bool {
        self.store.term_traits([term]).vars.iter().all(|var| self.free.contains(var))
    }

    fn is_anchored(&self, operation: Operation) -> bool {
        operation == Operation::Remainder && self.effort != Effort::Plain
    }

    /// An awkward part that has one value throughout gets one variable for it.
    fn name_fixed_parts(&mut self, mut prop: Prop, hidden: &mut Vec<Var>) -> Result<Prop> {
        loop {
            let mut parts = self.store.awkward_parts(prop).into_iter();
            let is_due = |it: &(PartId, Operation, _, _)| {
                !self.is_anchored(it.1) && self.is_fixed(&it.0.into())
            };
            let Some((part, operation, a, b)) = parts.find(is_due) else { return Ok(prop) };
            let var = Var(FIRST_ANCHOR / 2 + hidden.len() as u32);
            hidden.push(var);
            self.free.push(var);
            let result = Linear::from(self.store.var(var));
            let known = self.store.known((operation, &a, &b), &result, &self.interests);
            let both = [known, self.store.replace(prop, &[(part, result)])?];
            prop = self.store.and(both);
        }
    }

    /// The part of a dividend that does not vary with a quantifier or the modulus.
    fn stem(&self, dividend: &Linear, modulus: &Linear) -> Linear {
        let mut stem = Linear { parts: dividend.parts.clone(), ..Linear::default() };
        stem.parts.retain(|(part, _)| {
            let is_plain = !self.store.part_traits(*part).awkward;
            is_plain && modulus.factor(*part).is_none() && self.is_fixed(&(*part).into())
        });
        let is_within = |anchor: &&Anchor| {
            anchor.modulus == *modulus
                && anchor.dividend.parts.iter().all(|part| stem.parts.contains(part))
        };
        let shared = self.anchors.iter().find(is_within).filter(|_| self.effort == Effort::Shared);
        shared.map_or(stem.clone(), |anchor| anchor.dividend.clone())
    }

    /// Gives what is known about the anchors.
    fn choose_anchors(&mut self, prop: Prop) -> Vec<Prop> {
        let mut facts = Vec::new();
        let parts = self.store.parts_in(prop).into_iter();
        let mut remainders: Vec<_> =
            parts.filter_map(|part| self.store.symbolic_remainder(part)).collect();
        remainders.sort_by_key(|(dividend, _)| dividend.parts.len());
        for (dividend, modulus) in remainders {
            if !self.is_fixed(&modulus) || self.store.term_traits([&modulus]).awkward {
                continue;
            }
            let stem = self.stem(&dividend, &modulus);
            let mut stems = Vec::new();
            if self.effort == Effort::Thorough {
                stems.extend(stem.parts.iter().map(|(part, _)| Linear::from(*part)));
            }
            stems.push(stem);
            for dividend in stems {
                if dividend.parts.is_empty() || self.anchor(&dividend, &modulus).is_some() {
                    continue;
                }
                let rest = Var(FIRST_ANCHOR + self.anchors.len() as u32);
                facts.push(self.is_remainder(rest, &dividend, &modulus));
                self.anchors.push(Anchor { dividend, modulus: modulus.clone(), rest });
            }
        }
        facts
    }

    /// A multiple of the modulus: `dividend` less its remainder, if it is an anchor.
    fn anchor(&mut self, dividend: &Linear, modulus: &Linear) -> Option<Linear> {
        let found = self
            .anchors
            .iter()
            .find(|anchor| anchor.dividend == *dividend && anchor.modulus == *modulus)?;
        Some(dividend.minus(&self.store.var(found.rest).into()))
    }

    /// What is kept of "`rest` is `dividend % modulus`".
    fn is_remainder(&mut self, rest: Var, dividend: &Linear, modulus: &Linear) -> Prop {
        let rest = Linear::from(self.store.var(rest));
        let mut multiples = vec![Linear::default()];
        if self.effort == Effort::Thorough {
            let dividends: Vec<Linear> =
                self.anchors.iter().map(|anchor| anchor.dividend.clone()).collect();
            multiples.extend(dividends.iter().filter_map(|other| self.anchor(other, modulus)));
            let mut sum = Linear::default();
            for (part, factor) in &dividend.parts {
                sum.add_multiple(
                    &self.anchor(&(*part).into(), modulus).unwrap_or_default(),
                    factor,
                );
            }
            multiples.push(sum);
        }
        let (store, zero) = (&mut *self.store, Linear::default());
        let size = store.absolute(modulus.clone());
        let reach = if self.effort == Effort::Thorough { 3 } else { 1 };
        let mut facts = vec![store.less(&rest, &size)];
        for multiple in multiples {
            let gap = dividend.minus(&rest).minus(&multiple);
            let mut cases: Vec<Prop> =
                (1 - reach..reach).map(|times| store.equal(&gap, &size.times(times))).collect();
            cases.extend([
                store.at_most(&gap, &size.times(-reach)),
                store.at_most(&size.times(reach), &gap),
            ]);
            facts.push(store.or(cases));
        }
        let (by_zero, is_zero, facts) =
            (store.equal(modulus, &zero), store.equal(&rest, &zero), store.and(facts));
        store.if_else(by_zero, is_zero, facts)
    }

    fn prop(&mut self, prop: Prop) -> Result<Prop> {
        self.store.meter.tick()?;
        if !self.store.traits(prop).awkward {
            return Ok(prop);
        }
        let (node, negated) = (self.store.node(prop).clone(), prop.is_negated());
        // Under "not", what is inside must be made stronger.
        let mut inner =
            |item: Prop| deeper(|| Ok(self.prop(item.negated_if(negated))?.negated_if(negated)));
        Ok(match &*node {
            Node::And(items) => {
                let items: Vec<Prop> = items.iter().copied().map(inner).collect::<Result<_>>()?;
                self.store.and(items).negated_if(negated)
            }
            Node::Exists(vars, body) => {
                let body = inner(*body)?;
                self.store.exists(vars, body).negated_if(negated)
            }
            Node::Compare(..) | Node::Member(..) => self.literal(prop)?,
        })
    }

    /// Weakens by the innermost awkward part, and then by the others.
    fn literal(&mut self, prop: Prop) -> Result<Prop> {
        let Some((part, operation, dividend, modulus)) =
            self.store.awkward_parts(prop).into_iter().next()
        else {
            return Ok(prop);
        };
        let with = |this: &mut Self, rest: Linear| {
            let plainer = this.store.replace(prop, &[(part, rest)])?;
            deeper(|| this.prop(plainer))
        };
        if self.effort == Effort::Thorough || !self.is_anchored(operation) {
            let mut taken = self.store.traits(prop).vars.to_vec();
            taken.extend(self.free.iter().chain(self.anchors.iter().map(|anchor| &anchor.rest)));
            let rest = Store::fresh_after(&taken);
            let term = self.store.var(rest).into();
            let known = match self.is_anchored(operation) {
                true => self.is_remainder(rest, &dividend, &modulus),
                false => self.store.known((operation, &dividend, &modulus), &term, &self.interests),
            };
            let both = [known, with(self, term)?];
            let both = self.store.and(both);
            return Ok(self.store.exists(&[rest], both));
        }
        let anchor = self.anchor(&self.stem(&dividend, &modulus), &modulus);
        let near = dividend.minus(&anchor.unwrap_or_default());
        let mut cases = vec![!self.store.between(&modulus.times(-1), &near, &modulus.times(2))];
        for times in -1..=1 {
            let rest = near.plus(&modulus.times(times));
            let both = [self.store.between(&Linear::default(), &rest, &modulus), with(self, rest)?];
            cases.push(self.store.and(both));
        }
        Ok(self.store.or(cases))
    }
}
