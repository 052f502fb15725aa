//! Says exactly, in what automata can do, the functions that only look at digits.
//!
//! No automaton computes a logarithm or a valuation, but one finds the *place* that it
//! counts: the base to that power. So such a *count* can be compared with a constant or
//! with another count, taken modulo a constant, and used as an exponent. A variable that
//! is used so becomes the logarithm of a new one, which loses no value.

use std::sync::Arc;

use grundy_core::{Result, deeper};
use grundy_expr::Function;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::{Linear, Node, Operation, Part, PartId, Prop, Store};
use crate::dfa::{Relation, Var};
use crate::{Automaton, Numeration};

/// An automaton counts digits up to this, or modulo this.
const MOST_COUNTED: u32 = 200;
/// Two counts are compared only if their places are at most this many times apart.
const LARGEST_RATIO: u32 = 1 << 12;

struct Rewriting<'a> {
    store: &'a mut Store,
    props: FxHashMap<Prop, Prop>,
    parts: FxHashMap<PartId, Linear>,
}

impl Store {
    /// The same proposition. What cannot be said in digits stays as it is.
    pub fn in_digits(&mut self, prop: Prop) -> Result<Prop> {
        Rewriting { store: self, props: FxHashMap::default(), parts: FxHashMap::default() }
            .prop(prop)
    }

    /// With a logarithm for each of `vars` that is used as a count; and those variables.
    /// They now stand for powers of the base.
    pub fn with_logarithms(&mut self, vars: &[Var], mut prop: Prop) -> Result<(Prop, Vec<Var>)> {
        let (Some(base), mut changed) = (self.base(), Vec::new()) else {
            return Ok((prop, Vec::new()));
        };
        while let Some(var) = self
            .used_as_counts(prop)
            .into_iter()
            .find(|var| vars.contains(var) && !changed.contains(var))
        {
            let power = Linear::from(self.var(var));
            let count = self.apply(Operation::Log, base.clone(), power.clone());
            let both = [self.substitute(prop, var, count)?, self.is_one_place(power)];
            prop = self.and(both);
            changed.push(var);
        }
        Ok((prop, changed))
    }

    fn used_as_counts(&self, prop: Prop) -> Vec<Var> {
        let mut found = Vec::new();
        let parts = self.parts_in(prop);
        for &part in &parts {
            if let Part::Apply(Operation::Power, base, exponent) = &**self.part(part)
                && Some(base) == self.base().as_ref()
                && let [(only, factor)] = &exponent.parts[..]
                && factor.is_one()
            {
                found.extend(self.as_var(*only));
            }
        }
        if parts.iter().any(|&part| self.as_count(part).is_some()) {
            self.visit(prop, &mut |form| {
                if let [(a, _), (b, _)] = form.parts[..] {
                    for (var, other) in [(a, b), (b, a)] {
                        found.extend(self.as_var(var).filter(|_| self.has_count(other)));
                    }
                }
            });
        }
        found
    }

    pub(super) fn base(&self) -> Option<Linear> {
        self.numeration.as_base().map(Linear::number)
    }

    /// If the part counts places of this numeration: what finds its place, and in which number.
    fn as_count(&self, part: PartId) -> Option<(Operation, Linear)> {
        let Part::Apply(operation, base, number) = &**self.part(part) else { return None };
        let place = match operation {
            Operation::Log => Operation::HighestPlace,
            Operation::Call(Function::Valuation) => Operation::LowestPlace,
            _ => return None,
        };
        (Some(base) == self.base().as_ref()).then(|| (place, number.clone()))
    }

    /// The number whose 1s the part counts, if those are this numeration's digits.
    fn as_bit_count(&self, part: PartId) -> Option<Linear> {
        match &**self.part(part) {
            Part::Apply(Operation::Call(Function::BitCount), number, _)
                if self.numeration == Numeration::BINARY =>
            {
                Some(number.clone())
            }
            _ => None,
        }
    }

    /// Whether it is a count of places or of 1s, at least in some case.
    fn has_count(&self, part: PartId) -> bool {
        match &**self.part(part) {
            _ if !self.part_traits(part).awkward => false,
            Part::Choice(_, a, b) => {
                a.parts.iter().chain(&b.parts).any(|(it, _)| self.has_count(*it))
            }
            _ => self.as_count(part).is_some() || self.as_bit_count(part).is_some(),
        }
    }

    /// The base to the power of a count.
    fn place(&mut self, count: PartId) -> Option<Linear> {
        let (operation, mut number) = self.as_count(count)?;
        if operation == Operation::LowestPlace {
            number = self.absolute(number);
        }
        Some(self.apply(operation, number, self.base()?))
    }

    /// That the number is a power of the base, or in general one of the places.
    pub(super) fn is_one_place(&mut self, number: Linear) -> Prop {
        self.has_digit_sum(number, |sum| sum.min(2), 1)
    }

    /// That `number` is natural, and that the sum of its digits is `wanted`, when each
    /// partial sum is `reduced` to one of a few.
    fn has_digit_sum(&mut self, number: Linear, reduced: impl Fn(u32) -> u32, wanted: u32) -> Prop {
        let step = |sum: &u32, column: &[u8]| reduced(sum + u32::from(column[0]));
        let table = Automaton::from_fn(self.numeration, 1, 0, step, |&sum| (sum == wanted).into());
        let test = self.test(&Arc::new(table), None);
        self.member(test, vec![number])
    }

    /// The count's remainder, as a choice among all that it can be.
    fn count_modulo(&mut self, count: PartId, modulus: u32) -> Option<Linear> {
        let (place, bits) = (self.place(count), self.as_bit_count(count));
        let mut rest = Linear::default();
        for value in 1..modulus {
            let is_value = match (&place, &bits) {
                (Some(place), _) => {
                    let step = |zeros: &Option<u32>, column: &[u8]| match column[0] {
                        0 => zeros.map(|zeros| (zeros + 1) % modulus),
                        _ => Some(0),
                    };
                    let accepts = |zeros: &Option<u32>| (*zeros == Some(value)).into();
                    let table = Automaton::from_fn(self.numeration, 1, None, step, accepts);
                    let test = self.test(&Arc::new(table), None);
                    self.member(test, vec![place.clone()])
                }
                (_, bits) => self.has_digit_sum(bits.clone()?, |sum| sum % modulus, value),
            };
            rest = self.choice(is_value, Linear::number(value), rest);
        }
        Some(rest)
    }

    /// Accepts a number other than 0, and the place of its first or last digit other than 0.
    pub(super) fn place_table(&self, operation: Operation) -> Arc<Automaton> {
        let is_highest = operation == Operation::HighestPlace;
        // Whether the place has been read; `None` after a fault.
        let step = |is_past: &Option<bool>, column: &[u8]| match ((*is_past)?, column[0], column[1])
        {
            (false, 1.., 1) => Some(true),
            (is_past, digit, 0) if digit == 0 || is_past == is_highest => Some(is_past),
            _ => None,
        };
        let accepts = |is_past: &Option<bool>| (*is_past == Some(true)).into();
        Automaton::from_fn(self.numeration, 2, Some(false), step, accepts).into()
    }

    /// A choice in the term that has a count in it: its condition, and the term in each case.
    fn cases_of(&self, term: &Linear) -> Option<(Prop, Linear, Linear)> {
        term.parts.iter().filter(|(part, _)| self.has_count(*part)).find_map(|(part, factor)| {
            let Part::Choice(condition, a, b) = &**self.part(*part) else { return None };
            let [a, b] = [a, b].map(|case| {
                let mut whole = term.clone();
                whole.add_multiple(&case.minus(&(*part).into()), factor);
                whole
            });
            Some((*condition, a, b))
        })
    }
}

impl Rewriting<'_> {
    fn prop(&mut self, prop: Prop) -> Result<Prop> {
        if !self.store.traits(prop).awkward {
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
                let term = self.term(&self.store.form(*form).offset(-bound))?;
                self.comparison(term, *relation)?
            }
            Node::Member(test, terms) => {
                let terms = terms.iter().map(|term| self.term(term)).collect::<Result<_>>()?;
                self.store.member(*test, terms)
            }
            Node::And(items) => {
                let items: Vec<Prop> =
                    items.iter().map(|&it| self.prop(it)).collect::<Result<_>>()?;
                self.store.and(items)
            }
            Node::Exists(vars, body) => {
                let (body, _) = self.store.with_logarithms(vars, *body)?;
                let body = self.prop(body)?;
                self.store.exists(vars, body)
            }
        })
    }

    /// `term`, whose parts are rewritten already, against 0.
    fn comparison(&mut self, term: Linear, relation: Relation) -> Result<Prop> {
        self.store.meter.tick()?;
        if let Some((condition, a, b)) = self.store.cases_of(&term) {
            let a = deeper(|| self.comparison(a, relation))?;
            let b = deeper(|| self.comparison(b, relation))?;
            return Ok(self.store.if_else(condition, a, b));
        }
        let prop = self.store.compare_to_zero(term, relation);
        let Node::Compare(form, relation, bound) = (**self.store.node(prop)).clone() else {
            return Ok(prop);
        };
        let form = self.store.form(form).clone();
        // A xor of counts is never negative, and is 0 just where they are equal.
        if let Some(only) = form.as_part()
            && let Part::Apply(Operation::Xor, a, b) = &**self.store.part(only)
            && bound.is_zero()
            && (relation == Relation::Equal || self.store.part_range(only).is_natural())
        {
            let are_equal = self.comparison(a.minus(b), Relation::Equal)?;
            return Ok(are_equal.negated_if(prop.is_negated()));
        }
        Ok(self
            .of_counts(&form, relation, &bound)
            .map_or(prop, |it| it.negated_if(prop.is_negated())))
    }

    fn of_counts(&mut self, form: &Linear, relation: Relation, bound: &BigInt) -> Option<Prop> {
        let store = &mut *self.store;
        let size = bound.abs().to_u32().filter(|&size| size <= MOST_COUNTED)?;
        if let Some(number) = form.as_part().and_then(|part| store.as_bit_count(part)) {
            // Its range has settled any comparison with a negative bound.
            let reduced = |sum: u32| sum.min(size + 1);
            return Some(match relation {
                Relation::Equal if size > 0 => store.has_digit_sum(number, reduced, size),
                _ => !store.has_digit_sum(number, reduced, size + 1),
            });
        }
        let ratio = store.base()?.constant.pow(size);
        let (first, second) = match &form.parts[..] {
            [(only, _)] => (store.place(*only)?, Linear::number(1)),
            [(a, up), (b, down)]
                if up.is_one() && (-down).is_one() && ratio <= LARGEST_RATIO.into() =>
            {
                (store.place(*a)?, store.place(*b)?)
            }
            _ => return None,
        };
        let gap = match bound.is_negative() {
            true => first.times(ratio).minus(&second),
            false => first.minus(&second.times(ratio)),
        };
        Some(store.compare_to_zero(gap, relation))
    }

    fn term(&mut self, term: &Linear) -> Result<Linear> {
        let mut result = Linear::number(term.constant.clone());
        for (part, factor) in &term.parts {
            if !self.parts.contains_key(part) {
                let rewritten = deeper(|| self.part(*part))?;
                self.parts.insert(*part, rewritten);
            }
            result.add_multiple(&self.parts[part], factor);
        }
        Ok(result)
    }

    fn part(&mut self, part: PartId) -> Result<Linear> {
        Ok(match &*self.store.part(part).clone() {
            Part::Choice(condition, a, b) if self.store.part_traits(part).awkward => {
                let (condition, a, b) = (self.prop(*condition)?, self.term(a)?, self.term(b)?);
                self.store.choice(condition, a, b)
            }
            Part::Apply(operation, a, b) if self.store.part_traits(part).awkward => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                self.operation(*operation, a, b)?
            }
            _ => part.into(),
        })
    }

    fn operation(&mut self, operation: Operation, a: Linear, b: Linear) -> Result<Linear> {
        self.store.meter.tick()?;
        let is_of_base = Some(&a) == self.store.base().as_ref();
        let is_golden = self.store.numeration == Numeration::FIBONACCI;
        let modulus = b.as_number().and_then(BigInt::to_u32).filter(|&it| it <= MOST_COUNTED);
        let one_if =
            |store: &mut Store, holds| store.choice(holds, Linear::number(1), Linear::default());
        match operation {
            Operation::Call(Function::PowerOf) if is_of_base => {
                let holds = self.store.is_one_place(b);
                return Ok(one_if(self.store, holds));
            }
            Operation::Call(Function::PowerOf) if let Some(times) = self.as_power_of_base(&a) => {
                let base = self.store.base().unwrap_or_default();
                let count = self.store.apply(Operation::Log, base, b.clone());
                let rest = self.operation(Operation::Remainder, count, Linear::number(times))?;
                let both =
                    [self.store.is_one_place(b), self.store.equal(&rest, &Linear::default())];
                let holds = self.store.and(both);
                return Ok(one_if(self.store, holds));
            }
            Operation::Call(Function::Fibonacci) if is_golden => {
                let either = [self.store.equal(&a, &Linear::default()), self.store.is_one_place(a)];
                let holds = self.store.or(either);
                return Ok(one_if(self.store, holds));
            }
            Operation::Isqrt if is_golden && let Some(root) = self.root_of_five_squares(&a) => {
                return Ok(root);
            }
            Operation::Power if is_of_base => {
                if let Some((condition, then, otherwise)) = self.store.cases_of(&b) {
                    let then = deeper(|| self.operation(operation, a.clone(), then))?;
                    let otherwise = deeper(|| self.operation(operation, a, otherwise))?;
                    return Ok(self.store.choice(condition, then, otherwise));
                }
                if let Some(power) = self.power(&a.constant, &b) {
                    return Ok(power);
                }
            }
            Operation::Remainder if let Some(modulus) = modulus => {
                if let Some((condition, then, otherwise)) = self.store.cases_of(&a) {
                    let then = deeper(|| self.operation(operation, then, b.clone()))?;
                    let otherwise = deeper(|| self.operation(operation, otherwise, b))?;
                    return Ok(self.store.choice(condition, then, otherwise));
                }
                let mut reduced = Linear::number(a.constant.clone());
                for (part, factor) in &a.parts {
                    let rest = self
                        .store
                        .has_count(*part)
                        .then(|| self.store.count_modulo(*part, modulus));
                    reduced.add_multiple(&rest.flatten().unwrap_or((*part).into()), factor);
                }
                return Ok(self.store.apply(operation, reduced, b));
            }
            _ => {}
        }
        Ok(self.store.apply(operation, a, b))
    }

    /// The small exponent that makes `number` of the base.
    fn as_power_of_base(&self, number: &Linear) -> Option<u32> {
        let base = self.store.base()?.constant;
        (2..=8).find(|&times| number.as_number() == Some(&base.pow(times)))
    }

    /// The base to the power of a count plus a constant. With a negative exponent, that is 0.
    fn power(&mut self, base: &BigInt, exponent: &Linear) -> Option<Linear> {
        let count = exponent.offset(-&exponent.constant).as_part()?;
        let shift = exponent.constant.abs().to_u32().filter(|&shift| shift <= MOST_COUNTED)?;
        let ratio = Some(base.pow(shift)).filter(|ratio| *ratio <= LARGEST_RATIO.into())?;
        let operation =
            if exponent.constant.is_negative() { Operation::Quotient } else { Operation::Product };
        let place = self.store.place(count)?;
        Some(self.store.apply(operation, place, Linear::number(ratio)))
    }

    /// ⌊√(5x²)⌋ is ⌊2|x|φ⌋ − |x|, as √5 = 2φ − 1.
    fn root_of_five_squares(&mut self, term: &Linear) -> Option<Linear> {
        let [(part, factor)] = &term.parts[..] else { return None };
        let Part::Apply(Operation::Product, x, twin) = (**self.store.part(*part)).clone() else {
            return None;
        };
        let scale = factor.to_u32().map(|factor| (factor / 5).isqrt())?;
        (x == twin && term.constant.is_zero() && *factor == (5 * scale * scale).into())
            .then_some(())?;
        let size = self.store.absolute(x).times(scale);
        Some(self.store.apply(Operation::TimesPhi, size.times(2), Linear::default()).minus(&size))
    }
}
