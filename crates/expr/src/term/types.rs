//! The types of terms, and what is said of a wrong one.

use std::fmt;

use grundy_core::Error;

use super::Term;

/// A plain type, inside some number of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    plain: Plain,
    lists: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Plain {
    Number,
    Condition,
    Letter,
    Pattern,
    /// Any type, as of the members of `[]`.
    Open,
    /// A number or a set, which only its use shows. It has its global slot.
    Parameter(usize),
}

impl Type {
    pub const NUMBER: Self = Self::of(Plain::Number);
    pub const CONDITION: Self = Self::of(Plain::Condition);
    pub const LETTER: Self = Self::of(Plain::Letter);
    pub const PATTERN: Self = Self::of(Plain::Pattern);
    pub const OPEN: Self = Self::of(Plain::Open);
    pub const NUMBERS: Self = Self::NUMBER.list();

    const fn of(plain: Plain) -> Self {
        Self { plain, lists: 0 }
    }

    /// For the parameter in this slot, until it is known whether it is a set.
    pub fn of_parameter(slot: usize) -> Self {
        Self::of(Plain::Parameter(slot))
    }

    /// The slot of its parameter, if that must be a set for it to be like `other`.
    pub(super) fn set_beside(self, other: Self) -> Option<usize> {
        let Plain::Parameter(slot) = self.plain else { return None };
        (self.lists < other.lists).then_some(slot)
    }

    #[must_use]
    pub const fn list(self) -> Self {
        Self { lists: self.lists + 1, ..self }
    }

    pub fn member(self) -> Option<Self> {
        Some(Self { lists: self.lists.checked_sub(1)?, ..self })
    }

    pub fn is_list(self) -> bool {
        self.lists > 0
    }

    pub(super) fn is_text(self) -> bool {
        self == Self::LETTER || self == Self::PATTERN
    }

    pub(super) fn is_open(self) -> bool {
        matches!(self.plain, Plain::Open | Plain::Parameter(_))
    }

    /// The least type that has the values of both. A letter is a pattern too.
    pub(super) fn joined(self, other: Self) -> Option<Self> {
        match (self.plain, other.plain) {
            _ if self.is_open() && self.lists <= other.lists && self != other => Some(other),
            _ if other.is_open() && other.lists <= self.lists => Some(self),
            (Plain::Letter, Plain::Pattern) => (self.lists == other.lists).then_some(other),
            (Plain::Pattern, Plain::Letter) => (self.lists == other.lists).then_some(self),
            _ => (self == other).then_some(self),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = match self.plain {
            Plain::Condition => "condition",
            Plain::Letter => "letter",
            Plain::Pattern => "pattern",
            Plain::Open if self.lists == 1 => return f.write_str("a list"),
            _ => "number",
        };
        match self.lists {
            0 => write!(f, "a {noun}"),
            1 => write!(f, "a list of {noun}s"),
            _ => f.write_str("a list of lists"),
        }
    }
}

pub(super) fn mismatch(term: &Term, wanted: Type) -> Error {
    let found = term.ty;
    let help = match (wanted, found) {
        (Type::NUMBER, Type::CONDITION) => {
            format!("join conditions by `and` or `or`, or write `if {term} then 1 else 0`")
        }
        (Type::CONDITION, Type::NUMBER) => {
            format!("compare it with something, as in `{term} != 0`")
        }
        (Type::CONDITION, _) if found.is_text() => format!("to look for it, write `has({term})`"),
        (Type::CONDITION, _) if found == wanted.list() => {
            format!("write `any({term})` or `all({term})`")
        }
        (Type::NUMBER, _) if found.is_text() => format!("to count it, write `count({term})`"),
        (Type::NUMBER | Type::CONDITION, _) if found.is_list() => format!(
            "use it after `in`, or make a number of it: `sum({term})`, `len({term})` or `{term}[1]`; \
             within a list, `...{term}` gives its members"
        ),
        (Type::NUMBERS, _) if found == Type::CONDITION.list() => {
            "`count` counts what is true".to_owned()
        }
        (_, Type::NUMBERS) if wanted == Type::CONDITION.list() => {
            "test each member, as in `x > 0 for x in xs`; `len` counts them all".to_owned()
        }
        _ if wanted.is_list() && found.is_list() => {
            "a range such as `1..n` is a list already, and needs no brackets".to_owned()
        }
        _ if wanted.is_list() => "a list is `[1, 2, 3]`, a range, or `E for x in RANGE`".to_owned(),
        (Type::LETTER, _) => "write one letter in quotes, as in `\"X\"`".to_owned(),
        _ => "a pattern is in quotes, as in `\"X.\"`".to_owned(),
    };
    Error::bad_input(format!("expected {wanted}, but `{term}` is {found}"))
        .with_help(help)
        .at(term.span)
}
