//! Questions to the decision procedure, and its answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use grundy_core::Error;
use grundy_expr::Expr;
use num_bigint::BigInt;

use crate::{Automaton, Numeration};

/// A statement about natural numbers, which are known by name.
///
/// Terms are integers. Dividing by zero gives 0 here, as do the remainder, a negative
/// exponent, and a logarithm or a root that does not exist. So whoever cares must ask
/// whether a term has a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Holds(Expr),
    /// The terms are natural numbers, and the automaton's output is not 0.
    Accepts(Arc<Automaton>, Vec<Expr>),
    /// The terms are natural numbers, and the automaton's output is the last term.
    Gives(Arc<Automaton>, Vec<Expr>, Expr),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Exists(Vec<String>, Box<Formula>),
    ForAll(Vec<String>, Box<Formula>),
    /// The formula with terms for names, all replaced at once. No quantifier
    /// inside captures a name in those terms.
    Let(Vec<(String, Expr)>, Box<Formula>),
}

impl From<Expr> for Formula {
    fn from(condition: Expr) -> Self {
        Self::Holds(condition)
    }
}

impl From<&Expr> for Formula {
    fn from(condition: &Expr) -> Self {
        Self::Holds(condition.clone())
    }
}

impl std::ops::Not for Formula {
    type Output = Self;
    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Formula {
    pub fn all(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::And(items.into_iter().map(Into::into).collect())
    }

    pub fn any(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Or(items.into_iter().map(Into::into).collect())
    }

    pub fn exists(
        names: impl IntoIterator<Item = impl Into<String>>,
        body: impl Into<Self>,
    ) -> Self {
        Self::Exists(names.into_iter().map(Into::into).collect(), Box::new(body.into()))
    }

    pub fn for_all(
        names: impl IntoIterator<Item = impl Into<String>>,
        body: impl Into<Self>,
    ) -> Self {
        Self::ForAll(names.into_iter().map(Into::into).collect(), Box::new(body.into()))
    }

    #[must_use]
    pub fn and(self, other: impl Into<Self>) -> Self {
        Self::And(vec![self, other.into()])
    }

    #[must_use]
    pub fn or(self, other: impl Into<Self>) -> Self {
        Self::Or(vec![self, other.into()])
    }

    #[must_use]
    pub fn implies(self, other: impl Into<Self>) -> Self {
        (!self).or(other)
    }

    #[must_use]
    pub fn iff(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        self.clone().implies(other.clone()).and(other.implies(self))
    }

    /// The digits that its first automaton reads; or, if it has none, those that its
    /// functions look at.
    pub fn numeration(&self) -> Option<Numeration> {
        let mut suggested = None;
        self.read_numeration(&mut suggested).or(suggested)
    }

    fn read_numeration(&self, suggested: &mut Option<Numeration>) -> Option<Numeration> {
        let mut suggest =
            |expr: &Expr| *suggested = suggested.or_else(|| Numeration::suiting(expr));
        match self {
            Self::Holds(condition) => {
                suggest(condition);
                None
            }
            Self::Accepts(automaton, _) | Self::Gives(automaton, ..) => {
                Some(automaton.numeration())
            }
            Self::And(items) | Self::Or(items) => {
                items.iter().find_map(|it| it.read_numeration(suggested))
            }
            Self::Not(body) | Self::Exists(_, body) | Self::ForAll(_, body) => {
                body.read_numeration(suggested)
            }
            Self::Let(bindings, body) => {
                bindings.iter().for_each(|(_, term)| suggest(term));
                body.read_numeration(suggested)
            }
        }
    }

    /// See [`Formula::Let`].
    #[must_use]
    pub fn with(self, bindings: impl IntoIterator<Item = (impl Into<String>, Expr)>) -> Self {
        let bindings = bindings.into_iter().map(|(name, term)| (name.into(), term));
        Self::Let(bindings.collect(), Box::new(self))
    }
}

/// A natural number for each name that is free in a formula.
pub type Values = BTreeMap<String, BigInt>;

/// Whether a formula holds for all values of its free names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    Valid,
    Counterexample(Values),
    /// What is known about remainders by a symbolic modulus does not rule these
    /// values out, but they could not be shown to be a counterexample.
    Unconfirmed(Values),
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Undecided {
    /// The formula is not of the kind that automata decide. The text completes
    /// the words "because …".
    Outside(String),
    Limit(Error),
}

/// An answer of the decision procedure.
pub type Decided<T> = Result<T, Undecided>;

impl From<Error> for Undecided {
    fn from(limit: Error) -> Self {
        Self::Limit(limit)
    }
}

impl From<Undecided> for Error {
    fn from(undecided: Undecided) -> Self {
        match undecided {
            Undecided::Outside(why) => {
                Self::unsettled(format!("this is outside the decision procedure, because {why}"))
            }
            Undecided::Limit(limit) => limit,
        }
    }
}
