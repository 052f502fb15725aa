//! What is always true of the parts of a proposition: each one's definition, and lemmas
//! about a few together, which are made only when a model fails them.

use grundy_expr::Function;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Model, Refuter};
use crate::store::{Linear, Operation, Part, PartId, Prop, Store};

const POWER_OF: Operation = Operation::Call(Function::PowerOf);
/// A lemma about multiples has no larger constant at first, and in the end.
const NEAR: i64 = 2;
const FAR: i64 = 12;
const MOST_POINTS: usize = 40;

/// A product, as a multiple of one of its factors.
#[derive(Clone)]
struct Multiple {
    times: Linear,
    whole: Linear,
}

/// Products with one factor in common, which is not negative in the model.
struct Family {
    factor: Linear,
    members: Vec<Multiple>,
}

impl Store {
    fn implies(&mut self, given: &[Prop], conclusion: Prop) -> Prop {
        self.or(given.iter().map(|&it| !it).chain([conclusion]))
    }

    fn is_positive(&mut self, term: &Linear) -> Prop {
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

    fn if_failed(&self, lemma: Prop, model: &Model) -> Option<Prop> {
        (!self.split.contains(&lemma) && !model.satisfies(self.store, lemma)).then_some(lemma)
    }

    fn families(&self, parts: &[PartId], model: &Model) -> Vec<Family> {
        let mut families: Vec<Family> = Vec::new();
        for &part in parts {
            let Part::Apply(Operation::Product, a, b) = &**self.store.part(part) else { continue };
            for (factor, times) in [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 }) {
                let sign = if model.value(self.store, factor).is_some_and(|it| it.is_negative()) {
                    -1
                } else {
                    1
                };
                let (factor, member) =
                    (factor.times(sign), Multiple { times: times.times(sign), whole: part.into() });
                match families.iter_mut().find(|family| family.factor == factor) {
                    Some(family) => family.members.push(member),
                    None => families.push(Family { factor, members: vec![member] }),
                }
            }
        }
        families
    }

    /// A product of two numbers that are not negative is not negative. One is the common
    /// factor, less a constant. The other is a sum of the other factors, with the weights
    /// of a pattern, less a constant no larger than `largest`.
    fn about_multiples(
        &mut self,
        families: &[Family],
        patterns: &[Vec<i64>],
        largest: i64,
        model: &Model,
    ) -> Option<Prop> {
        let value = |store: &Store, term: &Linear| model.value(store, term)?.to_i128();
        for pattern in patterns {
            for Family { factor, members } in families {
                let size = value(self.store, factor)?;
                let known = members
                    .iter()
                    .map(|it| Some((value(self.store, &it.times)?, value(self.store, &it.whole)?)));
                let known: Vec<(i128, i128)> = known.collect::<Option<_>>()?;
                for code in 0..members.len().pow(pattern.len() as u32) {
                    let chosen = || {
                        pattern.iter().zip(0..).map(|(&weight, at)| {
                            (weight, code / members.len().pow(at) % members.len())
                        })
                    };
                    if chosen().any(|(_, member)| chosen().filter(|it| it.1 == member).count() > 1)
                    {
                        continue;
                    }
                    let times: i128 =
                        chosen().map(|(weight, at)| i128::from(weight) * known[at].0).sum();
                    let whole: i128 =
                        chosen().map(|(weight, at)| i128::from(weight) * known[at].1).sum();
                    let shift = times.min(largest.into());
                    let is_failed = |least: &i128| whole - shift * size < least * (times - shift);
                    let Some(least) = (0..=size.min(NEAR.into()))
                        .find(is_failed)
                        .filter(|_| shift >= (-largest).into())
                    else {
                        continue;
                    };
                    let (mut times, mut whole) = (Linear::number(-shift), factor.times(-shift));
                    for (weight, at) in chosen() {
                        times.add_multiple(&members[at].times, &weight.into());
                        whole.add_multiple(&members[at].whole, &weight.into());
                    }
                    let given = [
                        self.store.is_natural(&times),
                        self.store.is_natural(&factor.offset(-least)),
                    ];
                    let conclusion = self.store.at_most(&times.times(least), &whole);
                    let lemma = self.store.implies(&given, conclusion);
                    if let Some(lemma) = self.if_failed(lemma, model) {
                        return Some(lemma);
                    }
                }
            }
        }
        None
    }

    /// If a ≥ 0, b ≥ 0, c ≥ r·s·a and s·d ≥ b + g, then c·d ≥ r·(a·b + g·a).
    fn about_products(
        &mut self,
        families: &[Family],
        bases: &[i64],
        model: &Model,
    ) -> Option<Prop> {
        let all: Vec<(&Linear, &Multiple)> = families
            .iter()
            .flat_map(|family| family.members.iter().map(|it| (&family.factor, it)))
            .collect();
        for (r, s) in
            [(1, 1)].into_iter().chain(bases.iter().flat_map(|&base| [(base, 1), (1, base)]))
        {
            for (&(a, small), &(c, large)) in
                all.iter().flat_map(|a| all.iter().map(move |b| (a, b)))
            {
                for gap in (0..=1).filter(|_| small.whole != large.whole) {
                    let given = [
                        a.clone(),
                        small.times.clone(),
                        c.minus(&a.times(r * s)),
                        large.times.times(s).minus(&small.times).offset(-gap),
                    ];
                    let conclusion = large.whole.minus(&small.whole.plus(&a.times(gap)).times(r));
                    let is_natural = |term: &Linear| {
                        model.value(self.store, term).is_some_and(|it| !it.is_negative())
                    };
                    if given.iter().all(is_natural) && !is_natural(&conclusion) {
                        let (given, conclusion) = (
                            given.map(|it| self.store.is_natural(&it)),
                            self.store.is_natural(&conclusion),
                        );
                        let lemma = self.store.implies(&given, conclusion);
                        if let Some(lemma) = self.if_failed(lemma, model) {
                            return Some(lemma);
                        }
                    }
                }
            }
        }
        None
    }

    /// If a·p = c·q, for powers p < q of one base, then a is a multiple of the base.
    fn about_scaling(
        &mut self,
        families: &[Family],
        parts: &[PartId],
        model: &Model,
    ) -> Option<Prop> {
        let mut scaled = Vec::new();
        for Family { factor, members } in families {
            let power = factor
                .as_part()
                .filter(|part| parts.contains(part))
                .map(|part| self.store.part(part));
            if let Some(Part::Apply(Operation::Power, base, _)) = power.map(|it| &**it)
                && let Some(base) = base.as_number().filter(|base| **base >= 2.into())
            {
                scaled.extend(members.iter().map(|member| (base.clone(), factor, member)));
            }
        }
        for ((base, p, first), (other, q, second)) in
            scaled.iter().flat_map(|a| scaled.iter().map(move |b| (a, b)))
        {
            if base == other && p != q {
                let store = &mut *self.store;
                let given = [
                    store.equal(&first.whole, &second.whole),
                    store.is_positive(p),
                    store.less(p, q),
                ];
                let rest = store.remainder(&first.times, base);
                let conclusion = store.equal(&rest, &Linear::default());
                let lemma = store.implies(&given, conclusion);
                if let Some(lemma) = self.if_failed(lemma, model) {
                    return Some(lemma);
                }
            }
        }
        None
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
                let lemma = self.store.implies(&given, conclusion);
                if let Some(lemma) = self.if_failed(lemma, model) {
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
        let lemma = self.store.implies(&given, conclusion);
        self.if_failed(lemma, model)
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;
    use grundy_expr::{Expr, Scope};

    use super::*;
    use crate::Numeration;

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
