//! What each part of a proposition means, in linear terms and other parts.

use grundy_expr::Function;

use super::Refuter;
use crate::store::{Linear, Operation, Part, PartId, Prop, Store};

pub(super) const POWER_OF: Operation = Operation::Call(Function::PowerOf);

impl Store {
    pub(super) fn is_positive(&mut self, term: &Linear) -> Prop {
        self.less(&Linear::default(), term)
    }

    fn is_power_of(&mut self, base: &Linear, term: &Linear) -> Prop {
        let test = self.apply(POWER_OF, base.clone(), term.clone());
        self.is_positive(&test)
    }
}

impl Refuter<'_> {
    pub(super) fn definition(&mut self, part: PartId) -> Prop {
        let (store, own, zero) = (&mut *self.store, &Linear::from(part), &Linear::default());
        let (operation, a, b) = match (**store.part(part)).clone() {
            Part::Var(_) => return Prop::TRUE,
            Part::Choice(condition, a, b) => {
                let (then, otherwise) = (store.equal(own, &a), store.equal(own, &b));
                return store.if_else(condition, then, otherwise);
            }
            Part::Apply(operation, a, b) => (operation, a, b),
        };
        let mut facts = Vec::new();
        let has_base = a.as_number().is_some_and(|base| *base >= 2.into());
        match operation {
            Operation::Quotient | Operation::Remainder => {
                let quotient = store.apply(Operation::Quotient, a.clone(), b.clone());
                let rest = a.minus(&store.apply(Operation::Product, quotient, b.clone()));
                let is_rest = if operation == Operation::Remainder {
                    store.equal(own, &rest)
                } else {
                    Prop::TRUE
                };
                let divides = [store.between(zero, &rest, &b), is_rest];
                let (divides, is_positive) = (store.and(divides), store.is_positive(&b));
                let (by_zero, is_zero) = (store.equal(&b, zero), store.equal(own, zero));
                facts.extend([
                    store.implies(&[is_positive], divides),
                    store.implies(&[by_zero], is_zero),
                ]);
            }
            Operation::Product => {}
            Operation::Xor => {
                let given = [store.is_natural(&a), store.is_natural(&b)];
                let bounds = [
                    store.at_most(own, &a.plus(&b)),
                    store.at_most(&a, &own.plus(&b)),
                    store.at_most(&b, &own.plus(&a)),
                ];
                let (bounds, are_equal, is_zero) =
                    (store.and(bounds), store.equal(&a, &b), store.equal(own, zero));
                facts.extend([
                    store.implies(&given, bounds),
                    store.if_else(are_equal, is_zero, !is_zero),
                ]);
            }
            Operation::Power if has_base => {
                let (is_natural, is_power) = (store.is_natural(&b), store.is_power_of(&a, own));
                facts.push(store.implies(&[is_natural], is_power));
            }
            // The base is −1 modulo one more.
            Operation::Power if b.as_number().is_none() => {
                let given = [store.is_natural(&b), store.is_positive(&a)];
                let (rest, parity) = (
                    store.apply(Operation::Remainder, own.clone(), a.offset(1)),
                    store.remainder(&b, &2.into()),
                );
                let [is_even, is_1, is_base] =
                    [(&parity, zero), (&rest, &Linear::number(1)), (&rest, &a)]
                        .map(|(x, y)| store.equal(x, y));
                let alternates = store.if_else(is_even, is_1, is_base);
                facts.push(store.implies(&given, alternates));
            }
            Operation::Log if has_base => {
                let place = store.apply(Operation::Power, a.clone(), own.clone());
                let (is_positive, is_within) = (
                    store.is_positive(&b),
                    store.between(&place, &b, &place.times(a.constant.clone())),
                );
                facts.push(store.implies(&[is_positive], is_within));
            }
            Operation::Call(Function::Valuation) if has_base => {
                let place = store.apply(Operation::Power, a.clone(), own.clone());
                let [rest, others] = [Operation::Remainder, Operation::Quotient]
                    .map(|it| store.apply(it, b.clone(), place.clone()));
                let more = store.remainder(&others, &a.constant);
                let is_whole = [store.equal(&rest, zero), !store.equal(&more, zero)];
                let (is_whole, is_zero) = (store.and(is_whole), store.equal(&b, zero));
                facts.push(store.implies(&[!is_zero], is_whole));
            }
            _ => {}
        }
        // Where the definition says it all, a table of first values would only add cases.
        let is_defined = match operation {
            Operation::Log | Operation::Call(Function::Valuation) => has_base,
            _ => {
                matches!(operation, Operation::Product | Operation::Quotient | Operation::Remainder)
            }
        };
        if !is_defined {
            facts.push(store.known((operation, &a, &b), own, &self.interests));
        }
        store.and(facts)
    }
}
