//! The whole language: numbers and conditions, and also lists, letters and patterns.
//!
//! A [`Term`] is read by the [`Parser`](crate::Parser), and a [`Checker`] gives it its
//! type and resolves its names. It is then run by an [`Interpreter`], or a [`Lowering`]
//! makes it an [`Expr`](crate::Expr), which is what the prover knows.

mod alphabet;
mod calls;
mod cells;
mod check;
mod computation;
mod datum;
mod definition;
mod interpret;
mod lower;
mod members;
mod names;
mod pattern;
mod show;
mod types;
mod unroll;
mod unrolled;

use std::sync::Arc;

use grundy_core::Span;
use num_bigint::BigInt;

pub use self::alphabet::{Alphabet, Letter};
pub use self::cells::{Cells, Offset};
pub use self::check::{Checker, Moment};
pub use self::computation::Computation;
pub use self::datum::{Datum, Int};
pub use self::definition::{Definition, Instance};
pub use self::interpret::{Flow, Interpreter};
pub use self::lower::{Lowered, Lowering, Stop};
pub use self::members::Members;
pub use self::pattern::{LetterSet, Pattern, Ways};
pub use self::types::Type;
pub use self::unrolled::{Meaning, Member, Unrolled};
use crate::bitwise::Bitwise;
use crate::{Comparison, Function, Operator};

#[derive(Clone, Debug)]
pub struct Term {
    pub op: Op,
    pub parts: Vec<Term>,
    /// Open until it is checked.
    pub ty: Type,
    pub span: Span,
    /// See [`Term::keep_repeats`].
    pub(crate) keeps_repeats: bool,
}

/// What a term does with its parts. Those that [`Kind`](crate::Kind) has mean the same.
#[derive(Clone, Debug)]
pub enum Op {
    /// A name, a call and quoted text as they were typed. Checking replaces them.
    Name(String),
    Call(String, Span),
    /// With the byte at which it starts.
    Text(String, usize),

    Number(BigInt),
    Bool(bool),
    Letter(Letter),
    Pattern(Arc<Pattern>),
    Variable(String, Slot),
    /// The use of a `let`. The parts are its arguments.
    Defined(Arc<Instance>),

    Negate,
    /// On patterns, `+` joins and `*` repeats.
    Binary(Operator),
    Bitwise(Bitwise),
    Function(Function),
    If,
    /// Lists and letters are only equal or not.
    Compare(Comparison),
    In,
    Divides,
    Congruent,
    Not,
    And,
    Or,

    /// `[…]`. Here and in the next two, a part may be a `Spread`.
    List,
    /// `{…}` as a range: rising, with each member once.
    Set,
    /// `{…}` in a position or a comparison: rising, with repeats.
    Bag,
    /// `...xs`. A plain `...` has no part.
    Spread,
    /// `E for x in A, y in B if C`, with its names. The parts are A, B, C and E.
    Each(Vec<String>),
    Interval,
    Digits,
    Divisors,
    Choices,
    Len,
    Index,
    Fold(Fold),

    Rows,
    Cols,
    Cell,
    Stuck,
    /// A pattern with the words after it, as they were typed.
    Laid(Ways),
    Has(Ways),
    /// `count` of a pattern.
    Fits(Ways),
}

/// Where the value of a name is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// A parameter, or a part of the position.
    Global(usize),
    /// A name of a pattern, a `for` or a `let`'s arguments, in order of declaration.
    Local(usize),
}

/// What makes one number or condition of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Xor,
    Min,
    Max,
    Gcd,
    Count,
    Any,
    All,
}

impl Fold {
    pub const NAMES: [(&str, Self); 8] = [
        ("sum", Self::Sum),
        ("xor", Self::Xor),
        ("min", Self::Min),
        ("max", Self::Max),
        ("gcd", Self::Gcd),
        ("count", Self::Count),
        ("any", Self::Any),
        ("all", Self::All),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl Term {
    pub fn new(op: Op, parts: impl Into<Vec<Self>>, span: Span) -> Self {
        Self { op, parts: parts.into(), ty: Type::OPEN, span, keeps_repeats: false }
    }

    /// Over all of its parts.
    pub(crate) fn of(op: Op, parts: impl Into<Vec<Self>>) -> Self {
        let parts = parts.into();
        let span = parts.iter().map(|part| part.span).reduce(Span::to).unwrap_or_default();
        Self::new(op, parts, span)
    }

    /// Visits every node, each before those inside it, but not what a `let` stands for.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        self.parts.iter().for_each(|part| part.visit(visitor));
    }

    /// Changes every node, each after those inside it.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Self)) {
        self.parts.iter_mut().for_each(|part| part.rewrite(change));
        change(self);
    }

    pub(crate) fn size(&self) -> usize {
        1 + self.parts.iter().map(Self::size).sum::<usize>()
    }

    /// The conditions that `and` joins here, in order; or just this one.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self.op {
            Op::And => self.parts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// What a checked term depends on, where `locals` names are declared around it.
    pub fn uses(&self, locals: usize) -> Uses {
        let mut uses = Uses::default();
        self.visit(&mut |node| match &node.op {
            Op::Variable(_, Slot::Local(slot)) if *slot >= locals => {}
            Op::Variable(_, slot) => uses.slots.push(*slot),
            Op::Rows | Op::Cols => uses.size = true,
            Op::Cell | Op::Has(_) | Op::Fits(_) => uses.cells = true,
            Op::Stuck => uses.stuck = true,
            Op::Defined(instance) => {
                let inner = &instance.uses;
                uses.slots.extend(&inner.slots);
                uses.size |= inner.size;
                uses.cells |= inner.cells;
                uses.stuck |= inner.stuck;
            }
            _ => {}
        });
        uses.slots.sort_unstable();
        uses.slots.dedup();
        uses
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// In rising order.
    pub slots: Vec<Slot>,
    /// `rows` or `cols`.
    pub size: bool,
    pub cells: bool,
    pub stuck: bool,
}

impl Uses {
    /// How many local names must have their values before the term has one.
    pub fn locals_needed(&self) -> usize {
        if let Some(Slot::Local(last)) = self.slots.last() { last + 1 } else { 0 }
    }
}
