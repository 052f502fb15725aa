//! Lemmas about products.

use num_traits::{Signed, ToPrimitive, Zero};

use super::{Model, Refuter};
use crate::store::{Linear, Operation, Part, PartId, Prop};

/// A lemma about multiples has no larger constant at first, and in the end.
pub(super) const NEAR: i64 = 2;
pub(super) const FAR: i64 = 12;

/// A product, as a multiple of one of its factors.
#[derive(Clone)]
pub(super) struct Multiple {
    times: Linear,
    whole: Linear,
    /// The dividend, if it multiplies a quotient by its divisor; or else the whole.
    near: Linear,
}

/// Products with one factor in common, which is not negative in the model.
pub(super) struct Family {
    factor: Linear,
    pub members: Vec<Multiple>,
}

impl Refuter<'_> {
    pub(super) fn families(&self, parts: &[PartId], model: &Model) -> Vec<Family> {
        let mut families: Vec<Family> = Vec::new();
        for &part in parts {
            let Part::Apply(Operation::Product, a, b) = &**self.store.part(part) else { continue };
            for (factor, times) in [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 }) {
                let sign = if model.value(self.store, factor).is_some_and(|it| it.is_negative()) {
                    -1
                } else {
                    1
                };
                let near = match times.as_part().map(|it| &**self.store.part(it)) {
                    Some(Part::Apply(Operation::Quotient, dividend, by)) if by == factor => {
                        dividend.clone()
                    }
                    _ => part.into(),
                };
                let (factor, times) = (factor.times(sign), times.times(sign));
                let member = Multiple { times, whole: part.into(), near };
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
    pub(super) fn about_multiples(
        &mut self,
        families: &[Family],
        patterns: &[Vec<i64>],
        largest: i64,
        model: &Model,
    ) -> Option<Prop> {
        let mut failed = Vec::new();
        for (pattern, family) in
            patterns.iter().flat_map(|it| families.iter().map(move |family| (it, family)))
        {
            let count = family.members.len();
            for code in 0..count.pow(pattern.len() as u32) {
                let chosen: Vec<usize> =
                    (0..pattern.len() as u32).map(|at| code / count.pow(at) % count).collect();
                if (1..chosen.len()).all(|at| !chosen[..at].contains(&chosen[at])) {
                    let weighted: Vec<_> = pattern
                        .iter()
                        .zip(chosen)
                        .map(|(&weight, at)| (weight, &family.members[at]))
                        .collect();
                    failed.extend(self.failed_sum(&family.factor, &weighted, largest, model));
                }
            }
        }
        // Multiples that are close to each other have most to say.
        failed.sort_by_key(|(near, ..)| near.parts.len());
        failed.into_iter().find_map(|(_, natural, conclusion)| {
            let (given, conclusion) =
                (natural.map(|it| self.store.is_natural(&it)), self.store.is_natural(&conclusion));
            self.if_failed(&given, conclusion, model)
        })
    }

    /// What a sum of multiples is near; then two terms, and their product, which the model
    /// makes negative though they are not.
    fn failed_sum(
        &self,
        factor: &Linear,
        weighted: &[(i64, &Multiple)],
        largest: i64,
        model: &Model,
    ) -> Option<(Linear, [Linear; 2], Linear)> {
        let value = |term: &Linear| model.value(self.store, term)?.to_i128();
        let total = |term: fn(&Multiple) -> &Linear| {
            weighted
                .iter()
                .map(|&(weight, it)| Some(i128::from(weight) * value(term(it))?))
                .sum::<Option<i128>>()
        };
        let (size, times, whole) = (value(factor)?, total(|it| &it.times)?, total(|it| &it.whole)?);
        let shift = Some(times.min(largest.into())).filter(|&shift| shift >= (-largest).into())?;
        let least = (0..=size.min(NEAR.into()))
            .find(|least| whole - shift * size < least * (times - shift))?;
        let sum = |term: fn(&Multiple) -> &Linear| {
            weighted
                .iter()
                .fold(Linear::default(), |sum, &(weight, it)| sum.plus(&term(it).times(weight)))
        };
        let times = sum(|it| &it.times).offset(-shift);
        let product = sum(|it| &it.whole).minus(&factor.times(shift)).minus(&times.times(least));
        Some((sum(|it| &it.near), [times, factor.offset(-least)], product))
    }

    /// If a ≥ 0, b ≥ 0, c ≥ r·s·a and s·d ≥ b + g, then c·d ≥ r·(a·b + g·a).
    pub(super) fn about_products(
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
                        if let Some(lemma) = self.if_failed(&given, conclusion, model) {
                            return Some(lemma);
                        }
                    }
                }
            }
        }
        None
    }

    /// What divides a factor divides the product.
    pub(super) fn about_divisors(&mut self, families: &[Family], model: &Model) -> Option<Prop> {
        for (Family { factor, members }, modulus) in families
            .iter()
            .flat_map(|it| self.interests.moduli.iter().map(move |&by| (it, by)))
            .collect::<Vec<_>>()
        {
            for Multiple { whole, .. } in members {
                let divides = |term: &Linear| {
                    model.value(self.store, term).is_some_and(|it| (it % modulus).is_zero())
                };
                if divides(factor) && !divides(whole) {
                    let [has, gets] = [factor, whole].map(|term| {
                        let rest = self.store.remainder(term, &modulus.into());
                        self.store.equal(&rest, &Linear::default())
                    });
                    if let Some(lemma) = self.if_failed(&[has], gets, model) {
                        return Some(lemma);
                    }
                }
            }
        }
        None
    }

    /// If a·p = c·q, for powers p < q of one base, then a is a multiple of the base.
    pub(super) fn about_scaling(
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
                if let Some(lemma) = self.if_failed(&given, conclusion, model) {
                    return Some(lemma);
                }
            }
        }
        None
    }
}
