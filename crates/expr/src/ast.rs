//! The syntax tree. Every node remembers where it was written, but equality
//! and hashing look only at what it says.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use grundy_core::Span;
use num_bigint::BigInt;

use crate::term::Computation;

/// A number or a condition.
#[derive(Clone)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The parser reads `-3` as one negative number.
    Number(BigInt),
    /// A name always stands for a number; for sets see [`Range::Named`].
    Name(String),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    /// Both branches are numbers, or both are conditions.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Bool(bool),
    /// A chain `a < b < c` is read as `a < b and b < c`.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    In(Box<Expr>, Box<Range>),
    /// The divisor, then the multiple. 0 divides only 0.
    Divides(Box<Expr>, Box<Expr>),
    /// `a = b (mod m)`.
    Congruent(Box<Expr>, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    /// Stops at the first false condition.
    And(Vec<Expr>),
    /// Stops at the first true condition.
    Or(Vec<Expr>),
    /// A number or a condition that is worked out from these numbers by way of lists.
    Computed(Arc<Computation>, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Never negative.
    Remainder,
    Power,
    /// In two's complement.
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function {
    /// Of one or more numbers, as are `Max` and `Gcd`.
    Min,
    Max,
    Abs,
    Gcd,
    Isqrt,
    /// `log(base, n)`, rounded down.
    Log,
    Even,
    Odd,
    Prime,
    Square,
    Fibonacci,
    /// `power_of(base, n)`.
    PowerOf,
    /// `valuation(base, n)`: how often `base` divides n, and 0 for 0.
    Valuation,
    BitCount,
}

/// What follows `in`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Range {
    /// Both ends included.
    Interval(Expr, Expr),
    Set(Vec<Expr>),
    /// A parameter given as a set.
    Named(String, Spot),
    /// The decimal digits of a number.
    Digits(Expr),
    /// The positive ones; none for 0.
    Divisors(Expr),
    /// A list that is worked out from these numbers.
    Computed(Arc<Computation>, Vec<Expr>),
}

/// A span that equality and hashing ignore.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Spot(pub Span);

impl PartialEq for Spot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

impl Comparison {
    #[inline]
    pub fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }

    /// The comparison that holds exactly when this one fails.
    #[must_use]
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    /// The same comparison with its sides exchanged.
    #[must_use]
    pub fn flipped(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
        }
    }
}

impl Function {
    pub const ALL: [Self; 14] = [
        Self::Min,
        Self::Max,
        Self::Abs,
        Self::Gcd,
        Self::Isqrt,
        Self::Log,
        Self::Even,
        Self::Odd,
        Self::Prime,
        Self::Square,
        Self::Fibonacci,
        Self::PowerOf,
        Self::Valuation,
        Self::BitCount,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::Gcd => "gcd",
            Self::Isqrt => "isqrt",
            Self::Log => "log",
            Self::Even => "even",
            Self::Odd => "odd",
            Self::Prime => "prime",
            Self::Square => "square",
            Self::Fibonacci => "fibonacci",
            Self::PowerOf => "power_of",
            Self::Valuation => "valuation",
            Self::BitCount => "bit_count",
        }
    }

    pub fn is_condition(self) -> bool {
        matches!(
            self,
            Self::Even | Self::Odd | Self::Prime | Self::Square | Self::Fibonacci | Self::PowerOf
        )
    }

    /// Whether it takes a base, and then the number.
    pub fn has_base(self) -> bool {
        matches!(self, Self::Log | Self::PowerOf | Self::Valuation)
    }
}

impl Range {
    pub fn named(name: impl Into<String>) -> Self {
        Self::Named(name.into(), Spot::default())
    }

    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Interval(low, high) => vec![low, high],
            Self::Set(items) | Self::Computed(_, items) => items.iter().collect(),
            Self::Named(..) => Vec::new(),
            Self::Digits(number) | Self::Divisors(number) => vec![number],
        }
    }

    pub fn children_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Interval(low, high) => vec![low, high],
            Self::Set(items) | Self::Computed(_, items) => items.iter_mut().collect(),
            Self::Named(..) => Vec::new(),
            Self::Digits(number) | Self::Divisors(number) => vec![number],
        }
    }

    /// See [`Expr::substitute`].
    #[must_use]
    pub fn substitute(&self, replacement: &dyn Fn(&str) -> Option<Expr>) -> Self {
        let mut copy = self.clone();
        copy.children_mut().into_iter().for_each(|child| child.replace_names(replacement));
        copy
    }
}

/// The body of both `children` and `children_mut`.
macro_rules! children {
    ($kind:expr, $iter:ident, $of_range:ident) => {
        match $kind {
            Kind::Number(_) | Kind::Name(_) | Kind::Bool(_) => Vec::new(),
            Kind::Negate(a) | Kind::Not(a) => vec![a],
            Kind::Binary(_, a, b) | Kind::Compare(_, a, b) | Kind::Divides(a, b) => vec![a, b],
            Kind::If(a, b, c) | Kind::Congruent(a, b, c) => vec![a, b, c],
            Kind::Call(_, items) | Kind::Computed(_, items) => items.$iter().collect(),
            Kind::And(items) | Kind::Or(items) => items.$iter().collect(),
            Kind::In(a, range) => {
                let mut all = range.$of_range();
                all.insert(0, a);
                all
            }
        }
    };
}

impl Expr {
    /// Whether this is true or false, and not a number.
    pub fn is_condition(&self) -> bool {
        match &self.kind {
            Kind::Number(_) | Kind::Name(_) | Kind::Negate(_) | Kind::Binary(..) => false,
            Kind::Call(function, _) => function.is_condition(),
            Kind::Computed(computation, _) => computation.is_condition(),
            Kind::If(_, then, _) => then.is_condition(),
            _ => true,
        }
    }

    pub fn as_number(&self) -> Option<&BigInt> {
        if let Kind::Number(number) = &self.kind { Some(number) } else { None }
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The expressions directly inside this one, as they are written.
    pub fn children(&self) -> Vec<&Expr> {
        children!(&self.kind, iter, children)
    }

    pub fn children_mut(&mut self) -> Vec<&mut Expr> {
        children!(&mut self.kind, iter_mut, children_mut)
    }

    /// Visits every node, each before those inside it.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Expr)) {
        visitor(self);
        self.children().into_iter().for_each(|child| child.visit(visitor));
    }

    /// Changes every node, each after those inside it.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Expr)) {
        self.children_mut().into_iter().for_each(|child| child.rewrite(change));
        change(self);
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        size
    }

    /// The names of numbers in it, each once, in order of appearance.
    pub fn free_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.visit(&mut |node| names.extend(node.as_name().filter(|name| !names.contains(name))));
        names
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.as_name() == Some(name) || self.children().iter().any(|child| child.mentions(name))
    }

    /// Replaces, all at once, every name for which there is a replacement.
    #[must_use]
    pub fn substitute(&self, replacement: &dyn Fn(&str) -> Option<Expr>) -> Self {
        let mut copy = self.clone();
        copy.replace_names(replacement);
        copy
    }

    /// Replaces each of `names` by the value in the same place.
    #[must_use]
    pub fn substitute_all(&self, names: &[impl AsRef<str>], values: &[Expr]) -> Self {
        self.substitute(&|name| {
            names.iter().position(|known| known.as_ref() == name).map(|at| values[at].clone())
        })
    }

    fn replace_names(&mut self, replacement: &dyn Fn(&str) -> Option<Expr>) {
        self.rewrite(&mut |node| {
            if let Some(new) = node.as_name().and_then(replacement) {
                node.kind = new.kind;
            }
        });
    }

    /// The conditions that `and` joins here, in order; or just this one.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::And(items) => items.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}
