//! Sums of multiples of parts.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::PartId;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Linear {
    /// In order of their parts. No factor is 0.
    pub parts: Vec<(PartId, BigInt)>,
    pub constant: BigInt,
}

impl From<PartId> for Linear {
    fn from(part: PartId) -> Self {
        Self { parts: vec![(part, BigInt::one())], constant: BigInt::ZERO }
    }
}

impl Linear {
    pub fn number(constant: impl Into<BigInt>) -> Self {
        Self { parts: Vec::new(), constant: constant.into() }
    }

    pub fn as_number(&self) -> Option<&BigInt> {
        self.parts.is_empty().then_some(&self.constant)
    }

    pub fn as_part(&self) -> Option<PartId> {
        match &self.parts[..] {
            [(part, factor)] if factor.is_one() && self.constant.is_zero() => Some(*part),
            _ => None,
        }
    }

    pub fn factor(&self, part: PartId) -> Option<&BigInt> {
        self.parts.iter().find(|(other, _)| *other == part).map(|(_, factor)| factor)
    }

    pub fn add_part(&mut self, part: PartId, factor: BigInt) {
        match self.parts.binary_search_by_key(&part, |(other, _)| *other) {
            Ok(at) => {
                self.parts[at].1 += factor;
                if self.parts[at].1.is_zero() {
                    self.parts.remove(at);
                }
            }
            Err(at) if !factor.is_zero() => self.parts.insert(at, (part, factor)),
            Err(_) => {}
        }
    }

    pub fn add_multiple(&mut self, other: &Self, times: &BigInt) {
        other.parts.iter().for_each(|(part, factor)| self.add_part(*part, factor * times));
        self.constant += &other.constant * times;
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = self.offset(other.constant.clone());
        other.parts.iter().for_each(|(part, factor)| sum.add_part(*part, factor.clone()));
        sum
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut difference = self.offset(-&other.constant);
        other.parts.iter().for_each(|(part, factor)| difference.add_part(*part, -factor));
        difference
    }

    pub fn times(&self, factor: impl Into<BigInt>) -> Self {
        let mut product = Self::default();
        product.add_multiple(self, &factor.into());
        product
    }

    /// A factor, and a term without one whose first factor is positive. It must have a part.
    pub fn factored(mut self) -> (BigInt, Self) {
        let common = self.parts.iter().fold(self.constant.clone(), |all, (_, it)| all.gcd(it));
        let common = common * self.parts[0].1.signum();
        self.parts.iter_mut().for_each(|(_, factor)| *factor /= &common);
        self.constant /= &common;
        (common, self)
    }

    pub fn offset(&self, added: impl Into<BigInt>) -> Self {
        Self { parts: self.parts.clone(), constant: &self.constant + added.into() }
    }
}
