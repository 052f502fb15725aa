//! What a user may say about a game: who wins, and how.

use std::fmt::{self, Display, Formatter};

use grundy_core::text::count;
use grundy_core::{Error, Outcome, Result};
use num_bigint::BigInt;

use crate::eval::evaluate_all;
use crate::grammar::Level;
use crate::print::{inner, joined};
use crate::term::Term;
use crate::{Env, Expr, Parser, Scope};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// `P iff CONDITION`.
    Type(Outcome, Expr),
    /// `value = EXPRESSION`.
    Value(Expr),
}

const TYPES: [(&str, Outcome); 6] = [
    ("P", Outcome::Previous),
    ("N", Outcome::Next),
    ("L", Outcome::Left),
    ("R", Outcome::Right),
    ("losing", Outcome::Previous),
    ("winning", Outcome::Next),
];

impl Claim {
    /// Whether the claim suits the game (no `L` in an impartial one) is for
    /// the caller to check.
    pub fn parse(text: &str, scope: &Scope) -> Result<Self> {
        Parser::whole(text, &scope.definitions, |parser| {
            let malformed = |parser: &Parser, wanted| {
                let help =
                    "a claim reads `P iff n % 3 == 0`, `winning iff a != b` or `value = n % 3`";
                parser.unexpected(wanted).with_help(help)
            };
            if parser.eat("value") {
                if !parser.eat("=") {
                    return Err(malformed(parser, "`=`"));
                }
                return Ok(Self::Value(scope.number(parser.last(Parser::number)?)?));
            }
            let Some(&(_, outcome)) = TYPES.iter().find(|(word, _)| parser.eat(word)) else {
                return Err(malformed(
                    parser,
                    "`P`, `N`, `L`, `R`, `winning`, `losing` or `value`",
                ));
            };
            let in_full = ["if", "and", "only", "if"];
            if in_full.iter().enumerate().all(|(ahead, word)| parser.sees(ahead, word)) {
                in_full.iter().try_for_each(|word| parser.expect(word))?;
            } else if !parser.eat("iff") && !parser.eat("<=>") {
                return Err(malformed(parser, "`iff`"));
            }
            Ok(Self::Type(outcome, scope.condition(parser.last(Parser::condition)?)?))
        })
    }

    /// The condition, or the value.
    pub fn expr(&self) -> &Expr {
        let (Self::Type(_, expr) | Self::Value(expr)) = self;
        expr
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Type(outcome, _) => write!(f, "{outcome} iff ")?,
            Self::Value(_) => f.write_str("value = ")?,
        }
        self.expr().fmt(f)
    }
}

/// The position to move to, by cases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// The parts that the move leaves (mostly one), each a position.
    To(Vec<Vec<Expr>>),
    If(Expr, Box<Strategy>, Box<Strategy>),
}

impl Strategy {
    /// Reads a strategy for a game whose position is `dimension` numbers.
    pub fn parse(text: &str, scope: &Scope, dimension: usize) -> Result<Self> {
        Parser::whole(text, &scope.definitions, |parser| Self::read(parser, scope, dimension))
    }

    fn read(parser: &mut Parser, scope: &Scope, dimension: usize) -> Result<Self> {
        let branch =
            |parser: &mut Parser| parser.nested(|parser| Self::read(parser, scope, dimension));
        if parser.eat("if") {
            let test = scope.condition(parser.condition()?)?;
            parser.expect("then")?;
            let then = branch(parser)?;
            parser.expect("else")?;
            return Ok(Self::If(test, Box::new(then), Box::new(branch(parser)?)));
        }
        if dimension > 1 && parser.sees(0, "(") && !parser.bracket_ahead().1 && parser.sees(1, "if")
        {
            parser.advance();
            let inside = branch(parser)?;
            return parser.expect(")").map(|()| inside);
        }
        let part = |part: Vec<Term>| part.into_iter().map(|number| scope.number(number)).collect();
        parser
            .parts(dimension, "number")?
            .into_iter()
            .map(part)
            .collect::<Result<_>>()
            .map(Self::To)
    }

    /// The parts that it moves to from the position in `env`.
    pub fn evaluate(&self, env: &Env) -> Result<Vec<Vec<BigInt>>> {
        match self {
            Self::To(parts) => parts.iter().map(|part| evaluate_all(part, env)).collect(),
            Self::If(test, a, b) => if test.holds(env)? { a } else { b }.evaluate(env),
        }
    }

    /// Each move with the whole condition under which it is made.
    pub fn cases(&self) -> Vec<(Expr, &[Vec<Expr>])> {
        match self {
            Self::To(parts) => vec![(true.into(), parts)],
            Self::If(test, a, b) => [(test.clone(), a), (test.negated(), b)]
                .into_iter()
                .flat_map(|(test, branch)| {
                    branch.cases().into_iter().map(move |(rest, to)| (test.clone().and(rest), to))
                })
                .collect(),
        }
    }
}

impl Parser<'_> {
    /// Positions of `dimension` fields each, joined by `and`. A message calls each a `noun`.
    pub fn parts(&mut self, dimension: usize, noun: &str) -> Result<Vec<Vec<Term>>> {
        let mut parts = Vec::new();
        loop {
            let (numbers, span) = self.position()?;
            if numbers.len() != dimension {
                let (wanted, given) = (count(dimension, noun), numbers.len());
                let help = match dimension {
                    _ if noun != "number" => {
                        "give it the shape of the `position` line, brackets and all"
                    }
                    1 => "to leave several piles, join them by `and`: `k and n - k`",
                    _ => "give every number of the position, in brackets: `(a - 1, b)`",
                };
                let message = format!("a position of this game has {wanted}, but this has {given}");
                return Err(Error::bad_input(message).with_help(help).at(span));
            }
            parts.push(numbers);
            if !self.eat("and") {
                return Ok(parts);
            }
        }
    }
}

impl Display for Strategy {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::To(parts) => parts.iter().enumerate().try_for_each(|(at, part)| {
                f.write_str(if at == 0 { "" } else { " and " })?;
                if let [only] = &part[..] {
                    return inner(f, only, Level::Xor);
                }
                f.write_str("(")?;
                joined(f, part, ", ", Level::If)?;
                f.write_str(")")
            }),
            Self::If(test, a, b) => {
                f.write_str("if ")?;
                inner(f, test, Level::Or)?;
                f.write_str(" then ")?;
                a.fmt(f)?;
                f.write_str(" else ")?;
                b.fmt(f)
            }
        }
    }
}
