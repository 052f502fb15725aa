//! The grammar of terms, by precedence climbing. What stands in brackets is in `lists`.

use grundy_core::effort::{self, spend};
use grundy_core::{Error, Result, Span, deeper};

use crate::arithmetic::{MAX_BITS, numeral_cost, oversized};
use crate::term::{Op, Term};
use crate::{Comparison, Expr, Function, Kind, MAX_DEPTH, Operator, Parser, Token, is_reserved};

pub(crate) const MAX_COPIED_NODES: usize = 100_000;

/// How tightly an operator binds, from loose to tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    If,
    Or,
    And,
    Not,
    Compare,
    Xor,
    Sum,
    Product,
    Negate,
    Power,
    Atom,
}

impl Operator {
    /// Its own level, and those that its two sides must have.
    pub(crate) fn levels(self) -> [Level; 3] {
        match self {
            Self::Xor => [Level::Xor, Level::Xor, Level::Sum],
            Self::Add | Self::Subtract => [Level::Sum, Level::Sum, Level::Product],
            Self::Power => [Level::Power, Level::Atom, Level::Negate],
            _ => [Level::Product, Level::Product, Level::Negate],
        }
    }
}

const OPERATORS: [(&str, Operator); 9] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
    ("mod", Operator::Remainder),
    ("^", Operator::Power),
    ("**", Operator::Power),
    ("xor", Operator::Xor),
];

const COMPARISONS: [(&str, Comparison); 6] = [
    ("=", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
];

impl Parser<'_> {
    /// Any term but a bare `A..B`.
    pub fn expression(&mut self) -> Result<Term> {
        self.climb(Level::If)
    }

    pub fn condition(&mut self) -> Result<Term> {
        let term = self.expression()?;
        if !self.reads_as_condition(&term) && self.hint().is_some() {
            return Err(self.unexpected("a comparison"));
        }
        Ok(term)
    }

    /// A number, a list or a pattern. It stops before a comparison or `and`.
    pub fn number(&mut self) -> Result<Term> {
        self.climb(Level::Xor)
    }

    /// Whether `term` is a condition, as far as that shows before it is checked.
    pub fn reads_as_condition(&self, term: &Term) -> bool {
        let defined = |typed: &str, is_called: bool| {
            let alike = self.definitions.iter().filter(|it| it.arguments.is_some() == is_called);
            let name = crate::find_name(typed, alike.clone().map(|it| it.name.as_str()))?;
            alike.clone().find(|it| it.name == name).map(|it| it.is_condition)
        };
        match &term.op {
            Op::Name(name) => defined(name, false)
                .unwrap_or(self.knows_stuck && name.eq_ignore_ascii_case("stuck")),
            Op::Call(name, _) => defined(name, true).unwrap_or_else(|| {
                let tests = Function::ALL.into_iter().filter(|it| it.is_condition());
                tests
                    .map(Function::name)
                    .chain(["any", "all", "has"])
                    .any(|it| it.eq_ignore_ascii_case(name))
            }),
            Op::If => self.reads_as_condition(&term.parts[1]),
            op => matches!(
                op,
                Op::Bool(_)
                    | Op::Compare(_)
                    | Op::In
                    | Op::Divides
                    | Op::Congruent
                    | Op::Not
                    | Op::And
                    | Op::Or
            ),
        }
    }

    pub(crate) fn since(&self, start: Span) -> Span {
        Span::new(start.start, self.offset().max(start.start))
    }

    /// Reads one level further in.
    pub(crate) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_DEPTH {
            return Err(too_deep(self.span()));
        }
        spend(4 * effort::STEP)?;
        self.depth += 1;
        let result = deeper(|| read(self));
        self.depth -= 1;
        result
    }

    /// A term whose operators all bind at `level` or tighter.
    fn climb(&mut self, level: Level) -> Result<Term> {
        self.nested(|parser| {
            let start = parser.span();
            let mut left = parser.operand(level)?;
            loop {
                if height(&left, |term| term.parts.iter().collect())? > MAX_DEPTH {
                    return Err(too_deep(parser.span()));
                }
                left = match parser.operator() {
                    _ if parser.sees(0, "[") => parser.index(left)?,
                    Some(operator) if operator.levels()[0] >= level => {
                        parser.arithmetic(left, operator)?
                    }
                    _ if level <= Level::Compare && parser.sees_relation() => {
                        parser.relation(left)?
                    }
                    _ if level <= Level::And && parser.sees(0, "and") => {
                        Term::of(Op::And, parser.joined(left, "and", Level::Not)?)
                    }
                    _ if level <= Level::Or && parser.sees(0, "or") => {
                        Term::of(Op::Or, parser.joined(left, "or", Level::And)?)
                    }
                    _ => return Ok(left),
                };
                left.span = parser.since(start);
            }
        })
    }

    fn index(&mut self, list: Term) -> Result<Term> {
        self.advance();
        let outer_mod = self.bare_mod.take();
        let index = self.expression()?;
        self.bare_mod = outer_mod;
        self.expect("]").map(|()| Term::of(Op::Index, [list, index]))
    }

    fn joined(&mut self, first: Term, word: &str, level: Level) -> Result<Vec<Term>> {
        let mut items = vec![first];
        while self.eat(word) {
            self.bare_mod = None;
            items.push(self.climb(level)?);
        }
        Ok(items)
    }

    /// The operator that is next. In `2k` it is `*`, with no token of its own.
    fn operator(&self) -> Option<Operator> {
        let written = OPERATORS.iter().find(|(text, _)| self.sees(0, text));
        written.map(|&(_, operator)| operator).or_else(|| {
            let starts_factor = match self.peek(0) {
                Token::Word(word) => !is_reserved(word),
                _ => self.sees(0, "(") && !self.sees(1, "mod"),
            };
            (starts_factor && self.touches_numeral()).then_some(Operator::Multiply)
        })
    }

    fn arithmetic(&mut self, left: Term, operator: Operator) -> Result<Term> {
        let (is_caret, span) = (self.sees(0, "^"), self.span());
        if self.sees(0, "mod") {
            self.bare_mod = Some(span);
        }
        if operator != Operator::Multiply || self.sees(0, "*") {
            self.advance();
        }
        let right = self.climb(operator.levels()[2])?;
        let leading =
            if let Op::Binary(Operator::Power) = right.op { &right.parts[0] } else { &right };
        if is_caret && ![&left, leading].iter().any(|side| matches!(side.op, Op::Number(_))) {
            let [power, xor] = [Operator::Power, Operator::Xor]
                .map(|meant| Term::of(Op::Binary(meant), [left.clone(), right.clone()]));
            return Err(Error::bad_input("`^` here could mean a power or an exclusive or")
                .with_help(format!("write `{power}` for the power, or `{xor}`"))
                .at(span));
        }
        Ok(Term::of(Op::Binary(operator), [left, right]))
    }

    fn comparison(&self) -> Option<Comparison> {
        COMPARISONS.iter().find(|(text, _)| self.sees(0, text)).map(|&(_, found)| found)
    }

    fn sees_relation(&self) -> bool {
        self.comparison().is_some()
            || ["in", "∉", "divides"].iter().any(|text| self.sees(0, text))
            || self.sees(0, "not") && self.sees(1, "in")
    }

    fn relation(&mut self, left: Term) -> Result<Term> {
        if self.eat("divides") {
            Ok(Term::of(Op::Divides, [left, self.number()?]))
        } else if self.eat("in") {
            Ok(Term::of(Op::In, [left, self.range()?]))
        } else if self.eat("∉") || self.eat("not") && self.eat("in") {
            Ok(Term::of(Op::Not, [Term::of(Op::In, [left, self.range()?])]))
        } else {
            self.chain(left)
        }
    }

    /// `a < b <= c`, or `a = b (mod m)`.
    fn chain(&mut self, mut left: Term) -> Result<Term> {
        let mut links = Vec::new();
        while let Some(comparison) = self.comparison() {
            self.advance();
            let left_has_mod = self.bare_mod.take().is_some()
                || matches!(left.op, Op::Binary(Operator::Remainder));
            let right = self.number()?;
            if let Some(word) = self.bare_mod.filter(|_| is_equation(comparison) && !left_has_mod) {
                return Err(self.ambiguous_mod(left.span.to(right.span), word));
            }
            self.copied += if links.is_empty() { 0 } else { left.size() };
            if self.copied > MAX_COPIED_NODES {
                return Err(too_deep(right.span));
            }
            links.push((comparison, std::mem::replace(&mut left, right.clone()), right));
        }
        let mut modulus = None;
        if self.sees(0, "(") && self.sees(1, "mod") {
            let start = self.advance();
            self.advance();
            let number = self.number()?;
            self.expect(")")?;
            if !links.iter().all(|link| is_equation(link.0)) {
                return Err(Error::bad_input("`(mod …)` can only follow `=` or `!=`")
                    .with_help("compare remainders: `a % 3 < b % 3`")
                    .at(self.since(start)));
            }
            self.copied += (links.len() - 1) * number.size();
            if self.copied > MAX_COPIED_NODES {
                return Err(too_deep(number.span));
            }
            modulus = Some(number);
        }
        let link = |(comparison, a, b)| match modulus.clone() {
            None => Term::of(Op::Compare(comparison), [a, b]),
            Some(modulus) if comparison == Comparison::Equal => {
                Term::of(Op::Congruent, [a, b, modulus])
            }
            Some(modulus) => Term::of(Op::Not, [Term::of(Op::Congruent, [a, b, modulus])]),
        };
        let mut links: Vec<Term> = links.into_iter().map(link).collect();
        Ok(if links.len() == 1 { links.remove(0) } else { Term::of(Op::And, links) })
    }

    fn ambiguous_mod(&self, all: Span, word: Span) -> Error {
        let before = self.text(Span::new(all.start, word.start)).trim();
        let after = self.text(Span::new(word.end, all.end)).trim();
        Error::bad_input("`mod` here could apply to both sides or only to the right")
            .with_help(format!(
                "write `{before} (mod {after})` for a congruence, or `{before} % {after}` for a remainder"
            ))
            .at(word)
    }

    fn operand(&mut self, level: Level) -> Result<Term> {
        let start = self.span();
        let term = if self.eat("-") {
            match self.climb(Level::Negate)? {
                Term { op: Op::Number(number), .. } => Term::of(Op::Number(-number), []),
                inner => Term::of(Op::Negate, [inner]),
            }
        } else if level <= Level::Not && self.eat("not") {
            Term::of(Op::Not, [self.climb(Level::Not)?])
        } else if self.eat("if") {
            self.conditional()?
        } else if self.eat("(") {
            let outer_mod = self.bare_mod.take();
            let inner = self.item()?;
            let inner = if self.sees(0, "for") { self.each(inner)? } else { inner };
            self.expect(")")?;
            self.bare_mod = outer_mod;
            inner
        } else if self.eat("[") {
            self.list()?
        } else if self.eat("{") {
            Term::of(Op::Set, self.items_until("}")?)
        } else {
            self.atom()?
        };
        Ok(Term { span: self.since(start), ..term })
    }

    fn conditional(&mut self) -> Result<Term> {
        self.bare_mod = None;
        let test = self.condition()?;
        self.expect("then")?;
        self.bare_mod = None;
        let then = self.item()?;
        self.expect("else")?;
        self.bare_mod = None;
        let otherwise = match then.op {
            Op::Interval | Op::List | Op::Set | Op::Each(_) => self.range()?,
            _ if self.reads_as_condition(&then) => self.condition()?,
            _ => self.number()?,
        };
        self.bare_mod = None;
        Ok(Term::of(Op::If, [test, then, otherwise]))
    }

    fn atom(&mut self) -> Result<Term> {
        let span = self.span();
        let op = match self.peek(0).clone() {
            Token::Numeral(digits) => {
                let fits = digits.len() as u64 <= MAX_BITS * 3 / 10;
                let number = fits.then(|| digits.parse().ok()).flatten();
                let number = number.ok_or_else(|| oversized().at(span))?;
                spend(2 * numeral_cost(&number)).map(|()| Op::Number(number))?
            }
            Token::Quoted(text, start) => Op::Text(text, start),
            _ if self.sees(0, "true") || self.sees(0, "false") => Op::Bool(self.sees(0, "true")),
            Token::Word(word)
                if !is_reserved(&word) || self.sees(0, "xor") && self.sees(1, "(") =>
            {
                self.advance();
                if !self.sees(1, "mod") && self.eat("(") {
                    return Ok(Term::of(Op::Call(word, span), self.items_until(")")?));
                }
                return Ok(Term::of(Op::Name(word), []));
            }
            _ => return Err(self.unexpected("a number or a name")),
        };
        self.advance();
        Ok(Term::of(op, []))
    }
}

/// Whether `base ^ exponent` can only be a power.
pub(crate) fn has_numeral_side(base: &Expr, exponent: &Expr) -> bool {
    let leading = match &exponent.kind {
        Kind::Binary(Operator::Power, inner, _) => inner,
        _ => exponent,
    };
    base.as_number().is_some() || leading.as_number().is_some()
}

fn is_equation(comparison: Comparison) -> bool {
    matches!(comparison, Comparison::Equal | Comparison::NotEqual)
}

pub(crate) fn height<T>(tree: &T, children: fn(&T) -> Vec<&T>) -> Result<usize> {
    spend(effort::STEP)?;
    children(tree).into_iter().try_fold(1, |most, child| Ok(most.max(1 + height(child, children)?)))
}

pub(crate) fn too_deep(span: Span) -> Error {
    Error::bad_input(format!("this expression nests more than {MAX_DEPTH} operations or brackets"))
        .with_help("write it more simply")
        .at(span)
}
