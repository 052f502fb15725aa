//! A list whose possible members are known one by one, as expressions.

use super::Fold;
use crate::{Expr, Function, Kind, Range};

/// What a name stands for while a term is lowered.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// A number or a condition. A parameter that is a set stands for its name.
    Plain(Expr),
    Range(Range),
    List(Unrolled),
}

#[derive(Clone, Debug, Default)]
pub struct Unrolled {
    pub members: Vec<Member>,
    /// Whether the list may have them in another order, so that order must not be used.
    pub is_shuffled: bool,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Whether the list has it. If not, it may have no value.
    pub is_present: Expr,
    pub value: Meaning,
    /// Which number of the position it is, if it is one. Where it is absent, that is 0.
    pub home: Option<usize>,
}

impl Meaning {
    pub fn plain(&self) -> Option<&Expr> {
        if let Self::Plain(expr) = self { Some(expr) } else { None }
    }

    pub(super) fn may_fail(&self) -> bool {
        match self {
            Self::Plain(expr) => expr.may_fail(),
            Self::Range(range) => range.may_fail(),
            Self::List(list) => list.may_fail(),
        }
    }

    /// Whether working this out meets every error of `other`.
    pub(super) fn fails_with(&self, other: &Self) -> bool {
        let needs = |whole: &Expr| other.plain().is_some_and(|part| whole.always_needs(part));
        match self {
            Self::Plain(expr) => needs(expr),
            Self::Range(range) => range.children().into_iter().any(needs),
            Self::List(_) => false,
        }
    }

    pub(super) fn size(&self) -> usize {
        match self {
            Self::Plain(expr) => expr.size(),
            Self::Range(range) => 1 + range.children().into_iter().map(Expr::size).sum::<usize>(),
            Self::List(list) => {
                let size = |member: &Member| member.is_present.size() + member.value.size();
                1 + list.members.iter().map(size).sum::<usize>()
            }
        }
    }
}

impl From<Expr> for Meaning {
    fn from(expr: Expr) -> Self {
        Self::Plain(expr)
    }
}

impl From<Range> for Meaning {
    fn from(range: Range) -> Self {
        Self::Range(range)
    }
}

impl From<Meaning> for Member {
    fn from(value: Meaning) -> Self {
        Self { is_present: true.into(), value, home: None }
    }
}

impl Member {
    pub fn is_certain(&self) -> bool {
        self.is_present.kind == Kind::Bool(true)
    }

    /// Its number, or else `absent`.
    fn or(&self, absent: &Expr) -> Option<Expr> {
        let value = self.value.plain()?.clone();
        Some(match self.is_certain() || self.home.is_some() && *absent == 0.into() {
            true => value,
            false => Expr::if_else(self.is_present.clone(), value, absent),
        })
    }

    pub fn or_zero(&self) -> Option<Expr> {
        self.or(&0.into())
    }
}

impl Unrolled {
    pub fn of(numbers: impl IntoIterator<Item = Expr>) -> Self {
        let members = numbers.into_iter().map(|number| Meaning::Plain(number).into()).collect();
        Self { members, is_shuffled: false }
    }

    pub fn is_in_order(&self) -> bool {
        !self.is_shuffled || self.members.len() <= 1
    }

    /// Its members, if each is a number or a condition, and is there for certain.
    pub fn certain(&self) -> Option<Vec<Expr>> {
        let value = |member: &Member| member.value.plain().filter(|_| member.is_certain()).cloned();
        self.members.iter().map(value).collect()
    }

    pub(super) fn may_fail(&self) -> bool {
        self.members.iter().any(|member| member.is_present.may_fail() || member.value.may_fail())
    }

    /// `None` if a member may fail, since its value is not used.
    pub(super) fn length(&self) -> Option<Expr> {
        let is_present = |it: &Member| (!it.value.may_fail()).then(|| it.is_present.clone());
        self.members.iter().map(is_present).collect::<Option<Vec<_>>>().map(count)
    }

    /// For each member, that it is there and passes `test`.
    pub(super) fn tests(&self, test: impl Fn(&Expr) -> Expr) -> Option<Vec<Expr>> {
        let passes = |it: &Member| Some(it.is_present.clone().and(test(it.value.plain()?)));
        self.members.iter().map(passes).collect()
    }

    pub(super) fn fold(&self, fold: Fold) -> Option<Expr> {
        let padded = |absent: &Expr| {
            self.members.iter().map(|member| member.or(absent)).collect::<Option<Vec<_>>>()
        };
        let zero = Expr::from(0);
        let joined = match fold {
            Fold::Count => Some(count(self.tests(Expr::clone)?)),
            Fold::Any => Some(Expr::any(self.tests(Expr::clone)?)),
            Fold::All => Some(Expr::all(self.tests(Expr::negated)?.iter().map(Expr::negated))),
            _ if self.members.is_empty() => None,
            Fold::Sum => padded(&zero)?.into_iter().reduce(|sum, next| sum + next),
            Fold::Xor => padded(&zero)?.into_iter().reduce(|sum, next| sum ^ next),
            Fold::Gcd => Some(Expr::call(Function::Gcd, padded(&zero)?)),
            Fold::Max if self.members.iter().all(|member| member.home.is_some()) => {
                Some(extreme(Function::Max, padded(&zero)?))
            }
            Fold::Max => Some(extreme(Function::Max, padded(&self.any_member()?)?)),
            Fold::Min => Some(extreme(Function::Min, padded(&self.any_member()?)?)),
        };
        Some(joined.unwrap_or(zero))
    }

    /// One that is there, or 0 if none is.
    fn any_member(&self) -> Option<Expr> {
        match self.members.iter().find(|member| member.is_certain()) {
            Some(member) => member.or_zero(),
            None => self.members.iter().try_rfold(0.into(), |later, member| member.or(&later)),
        }
    }
}

fn extreme(function: Function, mut numbers: Vec<Expr>) -> Expr {
    if numbers.len() == 1 { numbers.remove(0) } else { Expr::call(function, numbers) }
}

/// How many of `conditions` hold.
fn count(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    let (known, open): (Vec<_>, Vec<_>) =
        conditions.into_iter().partition(|it| matches!(it.kind, Kind::Bool(_)));
    let known = known.iter().filter(|it| it.kind == Kind::Bool(true)).count();
    let ones = open.into_iter().map(|condition| Expr::if_else(condition, 1, 0));
    ones.chain((known > 0).then(|| known.into())).reduce(|sum, one| sum + one).unwrap_or(0.into())
}
