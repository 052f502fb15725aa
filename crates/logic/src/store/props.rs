//! Building propositions, in a normal form in which the obvious is already decided.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{FormId, Linear, Node, Operation, Part, Prop, Store, Test};
use crate::dfa::{Relation, Var};

/// Divides a term's factors by their common factor, signed like the first one,
/// and gives that with the form that is left and the constant.
fn split(mut term: Linear) -> (BigInt, Linear, BigInt) {
    let constant = std::mem::take(&mut term.constant);
    let mut common = term.parts[0].1.abs();
    for (_, factor) in &term.parts[1..] {
        if !common.is_one() {
            common = common.gcd(factor);
        }
    }
    if term.parts[0].1.is_negative() {
        common = -common;
    }
    if !common.is_one() {
        term.parts.iter_mut().for_each(|(_, factor)| *factor /= &common);
    }
    (common, term, constant)
}

impl Store {
    pub fn at_most(&mut self, a: &Linear, b: &Linear) -> Prop {
        self.compare_to_zero(a.minus(b), Relation::AtMost)
    }

    pub(super) fn less(&mut self, a: &Linear, b: &Linear) -> Prop {
        !self.at_most(b, a)
    }

    pub fn equal(&mut self, a: &Linear, b: &Linear) -> Prop {
        self.compare_to_zero(a.minus(b), Relation::Equal)
    }

    pub(super) fn is_natural(&mut self, term: &Linear) -> Prop {
        self.compare_to_zero(term.times(-1), Relation::AtMost)
    }

    /// `low` ≤ `term` < `high`.
    pub(super) fn between(&mut self, low: &Linear, term: &Linear, high: &Linear) -> Prop {
        let ends = [self.at_most(low, term), self.less(term, high)];
        self.and(ends)
    }

    pub(super) fn compare_to_zero(&mut self, term: Linear, relation: Relation) -> Prop {
        if let Some(number) = term.as_number() {
            return Prop::constant(
                number.is_zero() || relation == Relation::AtMost && number.is_negative(),
            );
        }
        let (common, form, constant) = split(term);
        let (bound, rest) = (-constant).div_mod_floor(&common);
        let form = self.intern_form(form);
        match relation {
            Relation::Equal if rest.is_zero() => self.form_equals(form, bound),
            Relation::Equal => Prop::FALSE,
            Relation::AtMost if common.is_positive() => self.form_at_most(form, bound),
            Relation::AtMost => !self.form_at_most(form, bound - u8::from(rest.is_zero())),
        }
    }

    fn form_at_most(&mut self, form: FormId, bound: BigInt) -> Prop {
        match self.form_range(form).at_most(&bound) {
            Some(holds) => Prop::constant(holds),
            None => self.intern(Node::Compare(form, Relation::AtMost, bound)),
        }
    }

    fn form_equals(&mut self, form: FormId, value: BigInt) -> Prop {
        let range = self.form_range(form);
        if let Some(holds) = range.equals(&value) {
            return Prop::constant(holds);
        }
        // All equations about (x + c) % m become equations about x % m.
        if let Some(part) = self.form(form).as_part()
            && let Part::Apply(Operation::Remainder, dividend, modulus) = &*self.part(part).clone()
            && let Some(modulus) = modulus.as_number()
            && !dividend.constant.is_zero()
            && !value.is_negative()
            && value < *modulus
        {
            let rest = self.remainder(&dividend.offset(-&dividend.constant), modulus);
            return self
                .equal(&rest, &Linear::number((value - &dividend.constant).mod_floor(modulus)));
        }
        if range.low.is_some_and(|low| value == low.into()) {
            return self.form_at_most(form, value);
        }
        if range.high.is_some_and(|high| value == high.into()) {
            return !self.form_at_most(form, value - 1);
        }
        self.intern(Node::Compare(form, Relation::Equal, value))
    }

    pub(super) fn member(&mut self, test: Test, terms: Vec<Linear>) -> Prop {
        let numbers: Vec<BigInt> = terms.iter().filter_map(Linear::as_number).cloned().collect();
        if numbers.iter().any(Signed::is_negative) {
            return Prop::FALSE;
        }
        if numbers.len() == terms.len()
            && let Ok(output) = self.table(test).run(&numbers)
        {
            return Prop::constant(test.passes(output));
        }
        self.intern(Node::Member(test, terms))
    }

    /// The propositions that "and" joins here; or just this one.
    pub fn conjuncts(&self, prop: Prop) -> Vec<Prop> {
        match &**self.node(prop) {
            Node::And(items) if !prop.is_negated() => items.clone(),
            _ => vec![prop],
        }
    }

    pub fn disjuncts(&self, prop: Prop) -> Vec<Prop> {
        self.conjuncts(!prop).into_iter().map(|item| !item).collect()
    }

    pub(super) fn form_of(&self, prop: Prop) -> Option<FormId> {
        if let Node::Compare(form, ..) = **self.node(prop) { Some(form) } else { None }
    }

    pub fn and(&mut self, props: impl IntoIterator<Item = Prop>) -> Prop {
        let mut items = Vec::new();
        for prop in props {
            match &**self.node(prop) {
                _ if prop == Prop::FALSE => return prop,
                Node::And(inner) if !prop.is_negated() => items.extend(inner),
                _ => items.push(prop),
            }
        }
        items.sort_unstable_by_key(|&item| (self.form_of(item), item));
        items.dedup();
        let mut merged = Vec::with_capacity(items.len());
        let mut rest = &items[..];
        while let Some(&first) = rest.first() {
            let form = self.form_of(first);
            let alike = rest.iter().take_while(|&&item| self.form_of(item) == form).count();
            match form {
                Some(form) if alike > 1 => self.merge(form, &rest[..alike], &mut merged),
                _ => merged.extend(&rest[..alike]),
            }
            rest = &rest[alike..];
        }
        merged.retain(|&item| item != Prop::TRUE);
        merged.sort_unstable();
        match merged[..] {
            [Prop::FALSE, ..] => Prop::FALSE,
            [only] => only,
            _ if merged.windows(2).any(|pair| pair[0] == !pair[1]) => Prop::FALSE,
            _ => self.intern(Node::And(merged)),
        }
    }

    pub(super) fn or(&mut self, props: impl IntoIterator<Item = Prop>) -> Prop {
        !self.and(props.into_iter().map(|prop| !prop))
    }

    pub(super) fn implies(&mut self, given: &[Prop], conclusion: Prop) -> Prop {
        self.or(given.iter().map(|&it| !it).chain([conclusion]))
    }

    pub(super) fn if_else(&mut self, condition: Prop, then: Prop, otherwise: Prop) -> Prop {
        let cases = [self.and([condition, then]), self.and([!condition, otherwise])];
        self.or(cases)
    }

    /// Says what several comparisons of one form say, without those that follow.
    fn merge(&mut self, form: FormId, items: &[Prop], merged: &mut Vec<Prop>) {
        let range = self.form_range(form);
        let (mut low, mut high) = (range.low.map(BigInt::from), range.high.map(BigInt::from));
        let mut holes = Vec::new();
        for &item in items {
            let Node::Compare(_, relation, bound) = &**self.node(item) else { continue };
            match (relation, item.is_negated()) {
                (Relation::Equal, true) => holes.push((bound.clone(), item)),
                (Relation::AtMost, true) => low = low.max(Some(bound + 1)),
                (_, false) => {
                    high = Some(high.map_or_else(|| bound.clone(), |high| high.min(bound.clone())));
                    if *relation == Relation::Equal {
                        low = low.max(Some(bound.clone()));
                    }
                }
            }
        }
        holes.sort_unstable();
        if let Some(low) = &mut low {
            holes.iter().for_each(|(hole, _)| *low += u8::from(hole == low));
            holes.retain(|(hole, _)| hole > low);
        }
        if let Some(high) = &mut high {
            holes.iter().rev().for_each(|(hole, _)| *high -= u8::from(hole == high));
            holes.retain(|(hole, _)| hole < high);
        }
        match (low, high) {
            (Some(low), Some(high)) if low > high => merged.push(Prop::FALSE),
            (Some(low), Some(high)) if low == high => merged.push(self.form_equals(form, low)),
            (low, high) => {
                merged.extend(low.map(|low| !self.form_at_most(form, low - 1)));
                merged.extend(high.map(|high| self.form_at_most(form, high)));
                merged.extend(holes.into_iter().map(|(_, item)| item));
            }
        }
    }

    pub(super) fn exists(&mut self, vars: &[Var], body: Prop) -> Prop {
        let mut vars: Vec<Var> =
            vars.iter().copied().filter(|&var| self.mentions(body, var)).collect();
        let body = match &**self.node(body) {
            _ if vars.is_empty() => return body,
            Node::Exists(more, inner) if !body.is_negated() => {
                vars.extend(more);
                *inner
            }
            _ => body,
        };
        vars.sort_unstable();
        vars.dedup();
        self.intern(Node::Exists(vars, body))
    }
}
