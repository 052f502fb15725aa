//! Turning a comparison of terms that are not linear into a proposition about
//! plainer ones, by cases or with a new variable for one part.

use std::sync::Arc;

use super::{Linear, Operation, Part, PartId, Prop, Store};
use crate::{Automaton, Decided};

impl Store {
    /// `prop` is a comparison with some part that is not a variable.
    pub fn purify(&mut self, prop: Prop) -> Decided<Prop> {
        let part = self.form_of(prop).and_then(|form| self.hardest(self.form(form)));
        let part = part.expect("a comparison that is not linear has a hardest part");
        let with = |store: &mut Self, term: Linear| store.replace(prop, &[(part, term)]);
        let (operation, a, b) = match (**self.part(part)).clone() {
            Part::Choice(condition, a, b) => {
                let (then, otherwise) = (with(self, a)?, with(self, b)?);
                return Ok(self.if_else(condition, then, otherwise));
            }
            Part::Apply(operation, a, b) if !self.is_awkward(operation, &a, &b) => {
                (operation, a, b)
            }
            Part::Apply(operation, ..) => return Err(self.outside(operation)),
            Part::Var(_) => unreachable!("a variable is never the hardest part"),
        };
        let var = Self::fresh_after(&self.traits(prop).vars);
        let natural = Linear::from(self.var(var));
        let mut cases = Vec::new();
        for (value, definition) in self.definitions(operation, &a, &b, &natural)? {
            let both = [definition, with(self, value)?];
            let both = self.and(both);
            cases.push(self.exists(&[var], both));
        }
        Ok(self.or(cases))
    }

    /// The part to be named first. Remainders of variables are the easiest.
    fn hardest(&self, term: &Linear) -> Option<PartId> {
        let rank = |&part: &PartId| match &**self.part(part) {
            Part::Choice(..) => 2,
            other => u8::from(self.residue(other).is_none()),
        };
        let parts = term.parts.iter().map(|(part, _)| *part);
        let part = parts.filter(|&part| self.as_var(part).is_none()).max_by_key(rank)?;
        match &**self.part(part) {
            Part::Apply(Operation::Remainder, dividend, _) => self.hardest(dividend).or(Some(part)),
            _ => Some(part),
        }
    }

    /// For each sign that the result can have: its value in terms of a natural
    /// number, and the condition that fixes that number.
    fn definitions(
        &mut self,
        operation: Operation,
        a: &Linear,
        b: &Linear,
        natural: &Linear,
    ) -> Decided<Vec<(Linear, Prop)>> {
        let signed = |term: &Linear, negative| {
            if negative { term.times(-1).offset(-1) } else { term.clone() }
        };
        let signs = |store: &Self, term| {
            if store.range(term).is_natural() { &[false][..] } else { &[false, true] }
        };
        let mut cases = Vec::new();
        match operation {
            Operation::Remainder => {
                let rest = self.remainder(&a.minus(natural), &b.constant);
                let both = [self.less(natural, b), self.equal(&rest, &Linear::default())];
                cases.push((natural.clone(), self.and(both)));
            }
            Operation::Quotient => {
                for &negative in signs(self, a) {
                    let value = signed(natural, negative);
                    let whole = value.times(b.constant.clone());
                    cases.push((value, self.between(&whole, a, &whole.plus(b))));
                }
            }
            Operation::Xor => {
                let test = self.test(&self.xor_table()?, None);
                for &first in signs(self, a) {
                    for &second in signs(self, b) {
                        let terms = vec![signed(a, first), signed(b, second), natural.clone()];
                        cases.push((signed(natural, first != second), self.member(test, terms)));
                    }
                }
            }
            Operation::HighestPlace | Operation::LowestPlace => {
                let test = self.test(&self.place_table(operation), None);
                cases.push((natural.clone(), self.member(test, vec![a.clone(), natural.clone()])));
                cases.push((Linear::number(1), self.at_most(a, &Linear::default())));
            }
            // ⌊(n + 1)φ⌋ is one more than n with a 0 appended.
            Operation::TimesPhi => {
                let test = self.test(&Automaton::shift(self.numeration).into(), None);
                cases.push((
                    natural.offset(1),
                    self.member(test, vec![a.offset(-1), natural.clone()]),
                ));
                cases.push((Linear::default(), self.at_most(a, &Linear::default())));
            }
            _ => return Err(self.outside(operation)),
        }
        Ok(cases)
    }

    /// Accepts three numbers whose xor is 0, in a base that is a power of 2.
    fn xor_table(&self) -> Decided<Arc<Automaton>> {
        let radix = self.numeration.radix();
        let symbols = radix.pow(3);
        let first = (0..symbols)
            .map(|at| u32::from((at / radix / radix) ^ (at / radix % radix) != at % radix));
        let next = first.chain(std::iter::repeat_n(1, symbols)).collect();
        Ok(Automaton::new(self.numeration, 3, next, vec![1, 0])?.into())
    }
}
