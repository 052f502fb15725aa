//! An expression as it was written: nothing is simplified, and every part
//! knows its place in the text.

use grundy_core::{Error, Result, Span};
use grundy_expr::Argument;
use grundy_loopy::Name;
use grundy_values::NumberUpStar;
use num_bigint::BigInt;

use crate::Function;

/// How deeply the parts of an expression may nest.
pub const MAX_DEPTH: usize = 500;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    height: usize,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// `3/4`, `*2`, `-1v*`.
    Literal(NumberUpStar),
    /// `^<2>`, or with `is_sum`, `^[2]`. Their negatives are `Negative`s.
    UpPower {
        exponent: u32,
        is_sum: bool,
    },
    /// `^[on]`, `^<on>`, or the `over` of `5over`. No variable hides these.
    Loopy(Name),
    /// Two or more terms. `a - b` is the sum of `a` and `Negative(b)`.
    Sum(Vec<Node>),
    Negative(Box<Node>),
    /// `times(3, G)`, with the count written as a numeral. Any other count
    /// makes a `Call`.
    Times(BigInt, Box<Node>),
    Impartial(Box<Node>),
    /// `{a, b | c}`.
    Braces {
        left: Vec<Node>,
        right: Vec<Node>,
    },
    /// `a{0 | a}`: braces, and the name by which their options lead back to them.
    Labelled(String, Box<Node>),
    /// `+-{a, b}`: these are Left's options, and their negatives Right's.
    Switch(Vec<Node>),
    Game(GameCall),
    /// A variable, or a name that nothing is known of.
    Name(String),
    Call(&'static Function, Vec<Node>),
    /// `[a, b]`.
    List(Vec<Node>),
    Compare(Box<Node>, Comparison, Box<Node>),
    /// `body where a = .., b = ..`.
    Where(Box<Node>, Vec<(String, Node)>),
    /// `name = expression`; only ever a whole line.
    Assign(String, Box<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Confused,
    LessOrConfused,
    GreaterOrConfused,
}

/// A game and its arguments, with or without brackets. Only the game knows what
/// its arguments mean, so they are kept as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameCall {
    /// As it was typed: a name, or the path of a rule file.
    pub name: String,
    pub name_span: Span,
    pub arguments: Vec<Argument>,
}

impl GameCall {
    pub fn is_path(&self) -> bool {
        is_path(&self.name)
    }
}

/// Whether what stands for a game's name is the path of a rule file.
pub fn is_path(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".game")
}

impl Node {
    pub(crate) fn new(kind: Kind, span: Span) -> Result<Self> {
        let mut node = Self { kind, span, height: 0 };
        node.height = node.children().iter().map(|child| child.height + 1).max().unwrap_or(0);
        if node.height > MAX_DEPTH { Err(too_deep().at(span)) } else { Ok(node) }
    }

    /// The names in it that are not its own labels.
    pub fn free_names(&self) -> Vec<&str> {
        let (mut names, mut labels, mut pending) = (Vec::new(), Vec::new(), vec![(self, 0)]);
        while let Some((node, labels_above)) = pending.pop() {
            labels.truncate(labels_above);
            match &node.kind {
                Kind::Name(name) if !labels.contains(&name) => names.push(name.as_str()),
                Kind::Labelled(label, _) => labels.push(label),
                _ => {}
            }
            pending.extend(node.children().into_iter().map(|child| (child, labels.len())));
        }
        names
    }

    /// The nodes directly below this one.
    pub fn children(&self) -> Vec<&Node> {
        match &self.kind {
            Kind::Literal(_)
            | Kind::UpPower { .. }
            | Kind::Loopy(_)
            | Kind::Game(_)
            | Kind::Name(_) => Vec::new(),
            Kind::Negative(node)
            | Kind::Times(_, node)
            | Kind::Impartial(node)
            | Kind::Labelled(_, node)
            | Kind::Assign(_, node) => vec![node],
            Kind::Sum(nodes) | Kind::Switch(nodes) | Kind::Call(_, nodes) | Kind::List(nodes) => {
                nodes.iter().collect()
            }
            Kind::Braces { left, right } => left.iter().chain(right).collect(),
            Kind::Compare(left, _, right) => vec![left, right],
            Kind::Where(body, parts) => {
                std::iter::once(&**body).chain(parts.iter().map(|(_, part)| part)).collect()
            }
        }
    }
}

pub(crate) fn too_deep() -> Error {
    Error::bad_input(format!("this is nested more than {MAX_DEPTH} deep"))
        .with_help("name some parts, as in `{a|0} where a = {2|1}`")
}
