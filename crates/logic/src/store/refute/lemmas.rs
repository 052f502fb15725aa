//! What is always true of a few parts together. A lemma is made only when a model fails it.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::definitions::POWER_OF;
use super::products::{FAR, NEAR};
use super::{Model, Refuter};
use crate::store::{Linear, Operation, Part, PartId, Prop};

/// No more lemmas than this give only a part's value at one point.
const MOST_POINTS: usize = 40;

impl Refuter<'_> {
    /// Those whose value in the model is not that of their operation.
    pub(super) fn wrong_parts(&self, parts: &[PartId], model: &Model) -> Vec<PartId> {
        let is_wrong = |part: &&PartId| {
            matches!(**self.store.part(**part), Part::Apply(..))
                && self.true_value(**part, model) != Some(model.0[part].into())
        };
        parts.iter().filter(is_wrong).copied().collect()
    }

    fn true_value(&self, part: PartId, model: &Model) -> Option<BigInt> {
        let Part::Apply(operation, a, b) = &**self.store.part(part) else { return None };
        let (a, b) = (model.value(self.store, a)?, model.value(self.store, b)?);
        (*operation != Operation::Power || b.bits() < 8).then(|| operation.apply(&a, &b))?
    }

    /// One that the model fails, the likeliest to matter first.
    pub(super) fn new_lemma(&mut self, parts: &[PartId], model: &Model) -> Option<Prop> {
        let mut families = self.families(parts, model);
        families.sort_by_key(|family| usize::MAX - family.members.len());
        let mut bases: Vec<i64> = parts
            .iter()
            .filter_map(|&part| match &**self.store.part(part) {
                Part::Apply(POWER_OF, base, _) => {
                    base.as_number()?.to_i64().filter(|base| (2..1 << 8).contains(base))
                }
                _ => None,
            })
            .collect();
        bases.sort_unstable();
        bases.dedup();
        let (shared, alone) =
            families.split_at(families.partition_point(|it| it.members.len() > 1));
        let mut patterns = vec![vec![1, -1], vec![1], vec![-1], vec![1, 1, -1], vec![1, -1, -1]];
        patterns.extend(bases.iter().flat_map(|&base| [vec![base, -1], vec![-base, 1]]));
        let lemma = (self.about_powers(parts, model))
            .or_else(|| self.about_multiples(shared, &patterns, NEAR, model))
            .or_else(|| self.about_divisors(shared, model))
            .or_else(|| self.about_scaling(&families, parts, model))
            .or_else(|| {
                self.about_products(if bases.is_empty() { &[] } else { &families }, &bases, model)
            })
            .or_else(|| self.about_multiples(alone, &patterns, NEAR, model))
            .or_else(|| self.about_products(&families, &[], model))
            .or_else(|| {
                self.about_multiples(
                    shared,
                    &[vec![2, -1], vec![-2, 1], vec![1, 1], vec![-1, -1]],
                    NEAR,
                    model,
                )
            })
            .or_else(|| self.about_multiples(shared, &patterns[..1], FAR, model))
            .or_else(|| self.at_the_point(parts, model))?;
        self.lemmas.push(lemma);
        Some(lemma)
    }

    /// The lemma that `conclusion` follows from `given`, if it is new and the model fails it.
    pub(super) fn if_failed(
        &mut self,
        given: &[Prop],
        conclusion: Prop,
        model: &Model,
    ) -> Option<Prop> {
        let lemma = self.store.implies(given, conclusion);
        (!self.split.contains(&lemma) && !model.satisfies(self.store, lemma)).then_some(lemma)
    }

    /// Powers of one base are at least that many times apart, and a function has one value.
    fn about_powers(&mut self, parts: &[PartId], model: &Model) -> Option<Prop> {
        for (&first, &second) in
            parts.iter().flat_map(|a| parts.iter().map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            let (store, own, other) = (&mut *self.store, Linear::from(first), Linear::from(second));
            let (Part::Apply(operation, a, x), Part::Apply(twin, b, y)) =
                (&*store.part(first).clone(), &*store.part(second).clone())
            else {
                continue;
            };
            if operation != twin
                || matches!(
                    operation,
                    Operation::Product | Operation::Quotient | Operation::Remainder
                )
            {
                continue;
            }
            let mut lemmas =
                vec![(vec![store.equal(a, b), store.equal(x, y)], store.equal(&own, &other))];
            match (operation, a.as_number().filter(|base| a == b && **base >= 2.into()).cloned()) {
                (&POWER_OF, Some(base)) => lemmas.extend([
                    (
                        vec![store.is_positive(&own), store.is_positive(&other), store.less(x, y)],
                        store.at_most(&x.times(base.clone()), y),
                    ),
                    (
                        vec![store.equal(&x.times(base), y), store.is_positive(x)],
                        store.equal(&own, &other),
                    ),
                ]),
                (Operation::Power, Some(base)) => lemmas.extend([
                    (vec![store.less(x, y)], store.at_most(&own.times(base.clone()), &other)),
                    (
                        vec![store.equal(&x.offset(1), y), store.is_natural(x)],
                        store.equal(&own.times(base), &other),
                    ),
                ]),
                _ => {}
            }
            for (given, conclusion) in lemmas {
                if let Some(lemma) = self.if_failed(&given, conclusion, model) {
                    return Some(lemma);
                }
            }
        }
        None
    }

    /// A part's value where its arguments are as in the model. That proves little, but
    /// leads towards a real solution.
    fn at_the_point(&mut self, parts: &[PartId], model: &Model) -> Option<Prop> {
        self.points = Some(self.points + 1).filter(|&points| points <= MOST_POINTS)?;
        let wrong = self.wrong_parts(parts, model);
        let is_product = |part: &&PartId| {
            matches!(**self.store.part(**part), Part::Apply(Operation::Product, ..))
        };
        let part = *wrong.iter().find(is_product).or(wrong.iter().min())?;
        let Part::Apply(operation, a, b) = (**self.store.part(part)).clone() else { return None };
        let (x, y) = (model.value(self.store, &a)?, model.value(self.store, &b)?);
        let is_smaller = x.magnitude() <= y.magnitude();
        let [is_x, is_y] = [(&a, &x), (&b, &y)]
            .map(|(term, value)| self.store.equal(term, &Linear::number(value.clone())));
        let (given, value) = match operation {
            Operation::Product if is_smaller => (vec![is_x], b.times(x)),
            Operation::Product => (vec![is_y], a.times(y)),
            _ => (vec![is_x, is_y], Linear::number(self.true_value(part, model)?)),
        };
        let conclusion = self.store.equal(&part.into(), &value);
        self.if_failed(&given, conclusion, model)
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;
    use grundy_expr::{Expr, Scope};

    use super::*;
    use crate::Numeration;
    use crate::store::Store;

    /// Models are drawn at random, so that every kind of lemma is made.
    #[test]
    fn every_definition_and_lemma_is_true() {
        let texts = [
            "x * y + (y - z) * x + x / (z - 2) + (x + y) % (z - 2) + z * z == 77",
            "power_of(2, x / y) and power_of(2, z) and x * 2^log(2, z) > 2^valuation(2, x - y) * y",
            "power_of(3, x) and y ** z > (x xor (y - 3)) + 3^(x - 2) * max(y, z) + 3^y",
        ];
        let (rng, mut made) = (&mut fastrand::Rng::with_seed(1), 0);
        for text in texts {
            let store = &mut Store::new(Numeration::BINARY, &Budget::default());
            let condition = Expr::parse_condition(text, &Scope::new(["x", "y", "z"])).unwrap();
            let (prop, vars) = store.lower(&condition.into()).unwrap();
            let mut refuter = Refuter::new(store, prop).unwrap();
            let mut facts = vec![refuter.prop];
            for part in refuter.store.parts_in(refuter.prop) {
                facts.push(refuter.definition(part));
            }
            let parts = facts.iter().flat_map(|&fact| refuter.store.parts_in(fact));
            let mut parts: Vec<PartId> = parts.collect();
            parts.sort_unstable();
            parts.dedup();
            for _ in 0..300 {
                let model = Model(parts.iter().map(|&part| (part, rng.i64(0..5))).collect());
                refuter.points = 0;
                // One that is in use is not made again, which leads on to the later kinds.
                refuter.new_lemma(&parts, &model).into_iter().for_each(|it| refuter.split.push(it));
                let families = refuter.families(&parts, &model);
                facts.extend(refuter.about_products(&families, &[2, 3], &model));
                facts.extend(refuter.about_divisors(&families, &model));
                facts.extend(refuter.about_scaling(&families, &parts, &model));
                facts.extend(refuter.at_the_point(&parts, &model));
            }
            facts.extend(&refuter.lemmas);
            let all = refuter.store.and(facts[1..].to_vec());
            made += refuter.store.conjuncts(all).len();
            for _ in 0..300 {
                let values: Vec<_> = vars.iter().map(|&var| (var, rng.u8(..10).into())).collect();
                assert_eq!(refuter.store.fix(all, &values), Ok(Prop::TRUE), "{text} at {values:?}");
            }
        }
        assert!(made > 600, "{made}");
    }
}
