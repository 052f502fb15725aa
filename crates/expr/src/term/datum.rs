//! The values of terms.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use grundy_core::Result;
use grundy_core::effort::spend;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::{Letter, Pattern};
use crate::arithmetic::{self, copying_cost};
use crate::{Operator, Value};

/// An integer of any size, which mostly needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    Small(i64),
    /// Never one that fits the other.
    Large(Arc<BigInt>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Datum {
    Number(Int),
    Truth(bool),
    Letter(Letter),
    Pattern(Arc<Pattern>),
    List(Arc<[Datum]>),
}

impl Int {
    pub const ZERO: Self = Self::Small(0);

    pub fn big(&self) -> BigInt {
        match self {
            Self::Small(small) => (*small).into(),
            Self::Large(large) => (**large).clone(),
        }
    }

    pub fn small(&self) -> Option<i64> {
        if let Self::Small(small) = self { Some(*small) } else { None }
    }

    #[inline]
    pub fn apply(&self, operator: Operator, other: &Self) -> Result<Self> {
        let quick = self.small().zip(other.small()).and_then(|(a, b)| match operator {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Divide if b > 0 => Some(Integer::div_floor(&a, &b)),
            Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
            Operator::Xor => Some(a ^ b),
            _ => None,
        });
        if let Some(result) = quick {
            return Ok(Self::Small(result));
        }
        let result = arithmetic::apply(operator, &self.big(), &other.big())?;
        spend(copying_cost(&result)).map(|()| result.into())
    }
}

impl From<BigInt> for Int {
    fn from(number: BigInt) -> Self {
        number.to_i64().map_or_else(|| Self::Large(Arc::new(number)), Self::Small)
    }
}

impl From<usize> for Int {
    fn from(count: usize) -> Self {
        i64::try_from(count).map_or_else(|_| BigInt::from(count).into(), Self::Small)
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            (Self::Large(a), Self::Large(b)) => a.cmp(b),
            (Self::Large(a), _) if a.is_negative() => Ordering::Less,
            (Self::Large(_), _) => Ordering::Greater,
            _ => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Int {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Small(small) => small.fmt(f),
            Self::Large(large) => f.write_str(&arithmetic::numeral(large)),
        }
    }
}

/// A checked term has the type that its place asks for, so the other cases do not arise.
impl Datum {
    pub fn number(&self) -> &Int {
        match self {
            Self::Number(number) => number,
            _ => unreachable!("a term was checked to be a number"),
        }
    }

    pub fn members(&self) -> &Arc<[Self]> {
        match self {
            Self::List(members) => members,
            _ => unreachable!("a term was checked to be a list"),
        }
    }

    pub fn pattern(self) -> Arc<Pattern> {
        match self {
            Self::Pattern(pattern) => pattern,
            Self::Letter(letter) => Arc::new(letter.into()),
            _ => unreachable!("a term was checked to be a pattern"),
        }
    }

    /// Spends what comparing it with another may cost. Lists can share their members, so
    /// that may be far more than making it did.
    pub(super) fn pay_to_compare(&self) -> Result<()> {
        match self {
            Self::List(members) => members.iter().try_for_each(Self::pay_to_compare),
            Self::Number(Int::Large(large)) => spend(copying_cost(large)),
            _ => spend(4),
        }
    }

    pub fn list_of(numbers: impl IntoIterator<Item = BigInt>) -> Self {
        Self::List(numbers.into_iter().map(Self::from).collect())
    }
}

impl From<BigInt> for Datum {
    fn from(number: BigInt) -> Self {
        Self::Number(number.into())
    }
}

impl From<i64> for Datum {
    fn from(number: i64) -> Self {
        Self::Number(Int::Small(number))
    }
}

impl From<&Value> for Datum {
    fn from(value: &Value) -> Self {
        match value {
            Value::Number(number) => number.clone().into(),
            Value::Set(members) => Self::list_of(members.iter().cloned()),
        }
    }
}

/// Numbers and lists of them, as they are typed.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Letter(_) | Self::Pattern(_) => f.write_str("\"…\""),
            Self::List(members) => {
                let members: Vec<String> = members.iter().map(Self::to_string).collect();
                write!(f, "[{}]", members.join(", "))
            }
        }
    }
}
