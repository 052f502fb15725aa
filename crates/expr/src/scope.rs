//! The names that an expression about numbers may use.

use std::sync::Arc;

use grundy_core::Result;

use crate::Expr;
use crate::term::{Checker, Definition, Lowering, Term, Type};

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub numbers: Vec<String>,
    pub sets: Vec<String>,
    /// The `let` lines of the rules, which may use the names above.
    pub definitions: Vec<Arc<Definition>>,
}

/// The name that is `typed` or, failing that, the one that differs from it only in case.
pub fn find_name<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    names.clone().find(|name| *name == typed).or_else(|| {
        let lower = typed.to_lowercase();
        let mut alike = names.filter(|name| name.to_lowercase() == lower);
        alike.next().filter(|first| alike.all(|other| other == *first))
    })
}

impl Scope {
    pub fn new(numbers: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let numbers = numbers.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self { numbers, ..Self::default() }
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.numbers.iter().chain(&self.sets).map(String::as_str)
    }

    /// The declared name that `typed` means.
    pub fn find(&self, typed: &str) -> Option<&str> {
        find_name(typed, self.names())
    }

    pub fn number(&self, term: Term) -> Result<Expr> {
        self.lowered(term, Some(Type::NUMBER))
    }

    pub fn condition(&self, term: Term) -> Result<Expr> {
        self.lowered(term, Some(Type::CONDITION))
    }

    /// `term`, which is of the type `wanted`, or else a number or a condition.
    pub(crate) fn lowered(&self, mut term: Term, wanted: Option<Type>) -> Result<Expr> {
        let mut checker = self.checker();
        let is_condition = checker.check(&mut term)? == Type::CONDITION;
        checker.fit(
            &term,
            wanted.unwrap_or(if is_condition { Type::CONDITION } else { Type::NUMBER }),
        )?;
        self.lowering().expr(&term)
    }

    pub(crate) fn checker(&self) -> Checker<'_> {
        let numbers = self.numbers.iter().map(|name| (name.clone(), Type::NUMBER));
        let sets = self.sets.iter().map(|name| (name.clone(), Type::NUMBERS));
        Checker::new(numbers.chain(sets).collect(), &self.definitions, None)
    }

    pub(crate) fn lowering(&self) -> Lowering {
        Lowering::new(self.names().map(Expr::name).collect())
    }
}
