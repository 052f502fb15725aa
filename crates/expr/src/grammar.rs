//! The grammar of expressions, by precedence climbing. Names are always
//! numbers, so numbers and conditions are told apart as they are read.

use grundy_core::effort::{self, spend};
use grundy_core::text::{count, did_you_mean, least_far, list};
use grundy_core::{Error, Result, Span, deeper};

use crate::arithmetic::{MAX_BITS, numeral_cost, oversized};
use crate::bitwise::Bitwise;
use crate::{
    Comparison, Expr, Function, Kind, MAX_DEPTH, Operator, Parser, Range, Spot, Token, is_reserved,
};

const MAX_COPIED_NODES: usize = 100_000;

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
    /// A number or a condition.
    pub fn expression(&mut self) -> Result<Expr> {
        self.climb(Level::If)
    }

    pub fn condition(&mut self) -> Result<Expr> {
        let expr = self.expression()?;
        if !expr.is_condition() && self.hint().is_some() {
            return Err(self.unexpected("a comparison"));
        }
        as_condition(expr)
    }

    /// A number. It stops before a comparison or `and`.
    pub fn number(&mut self) -> Result<Expr> {
        as_number(self.climb(Level::Xor)?)
    }

    pub fn range(&mut self) -> Result<Range> {
        if self.eat("{") {
            return Ok(Range::Set(self.numbers_until("}")?));
        }
        if self.sees(0, "digits") && self.sees(1, "(") {
            self.advance();
            self.advance();
            let number = self.number()?;
            self.expect(")")?;
            return Ok(Range::Digits(number));
        }
        if self.sees(0, "(") && self.bracket_ahead().1 {
            return Err(self.unexpected("a range such as `1..3` or a set such as `{1, 3}`"));
        }
        let low = self.number()?;
        if self.eat("..") {
            return Ok(Range::Interval(low, self.number()?));
        }
        match low.kind {
            Kind::Name(name) if !self.sees(0, "to") => Ok(Range::Named(name, Spot(low.span))),
            _ => Err(Error::bad_input(format!("`{}` is not a range", self.text(low.span)))
                .with_help("a range is `A..B`, a set such as `{1, 3, 4}`, or `digits(n)`")
                .at(low.span)),
        }
    }

    /// One position: a number, or several in brackets.
    pub fn position(&mut self) -> Result<(Vec<Expr>, Span)> {
        let start = self.span();
        let numbers = if self.sees(0, "(") && self.bracket_ahead().1 {
            self.advance();
            self.numbers_until(")")?
        } else {
            vec![self.number()?]
        };
        Ok((numbers, self.since(start)))
    }

    /// Numbers between commas, and then `close`.
    pub(crate) fn numbers_until(&mut self, close: &str) -> Result<Vec<Expr>> {
        let outer_mod = self.bare_mod;
        let mut numbers = Vec::new();
        while !self.eat(close) {
            numbers.push(as_number(self.expression()?)?);
            if !self.eat(",") && !self.sees(0, close) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        self.bare_mod = outer_mod;
        Ok(numbers)
    }

    fn since(&self, start: Span) -> Span {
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

    /// An expression whose operators all bind at `level` or tighter.
    fn climb(&mut self, level: Level) -> Result<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let mut left = parser.operand(level)?;
            loop {
                if height(&left)? > MAX_DEPTH {
                    return Err(too_deep(parser.span()));
                }
                left = match parser.operator() {
                    Some(operator) if operator.levels()[0] >= level => {
                        parser.arithmetic(left, operator)?
                    }
                    _ if level <= Level::Compare && parser.sees_relation() => {
                        parser.relation(left)?
                    }
                    _ if level <= Level::And && parser.sees(0, "and") => {
                        Expr::all(parser.joined(left, "and", Level::Not)?)
                    }
                    _ if level <= Level::Or && parser.sees(0, "or") => {
                        Expr::any(parser.joined(left, "or", Level::And)?)
                    }
                    _ => return Ok(left),
                }
                .at(parser.since(start));
            }
        })
    }

    fn joined(&mut self, first: Expr, word: &str, level: Level) -> Result<Vec<Expr>> {
        let mut items = vec![as_condition(first)?];
        while self.eat(word) {
            self.bare_mod = None;
            items.push(as_condition(self.climb(level)?)?);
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

    fn arithmetic(&mut self, left: Expr, operator: Operator) -> Result<Expr> {
        let (is_caret, span) = (self.sees(0, "^"), self.span());
        if self.sees(0, "mod") {
            self.bare_mod = Some(span);
        }
        if operator != Operator::Multiply || self.sees(0, "*") {
            self.advance();
        }
        let (left, right) = (as_number(left)?, as_number(self.climb(operator.levels()[2])?)?);
        if is_caret && !has_numeral_side(&left, &right) {
            let (power, xor) = (left.clone().pow(&right), left ^ right);
            return Err(Error::bad_input("`^` here could mean a power or an exclusive or")
                .with_help(format!("write `{power}` for the power, or `{xor}`"))
                .at(span));
        }
        Ok(Expr::binary(operator, left, right))
    }

    fn comparison(&self) -> Option<Comparison> {
        COMPARISONS.iter().find(|(text, _)| self.sees(0, text)).map(|&(_, found)| found)
    }

    fn sees_relation(&self) -> bool {
        self.comparison().is_some()
            || ["in", "∉", "divides"].iter().any(|text| self.sees(0, text))
            || self.sees(0, "not") && self.sees(1, "in")
    }

    fn relation(&mut self, left: Expr) -> Result<Expr> {
        let left = as_number(left)?;
        if self.eat("divides") {
            Ok(left.divides(self.number()?))
        } else if self.eat("in") {
            Ok(left.within(self.range()?))
        } else if self.eat("∉") || self.eat("not") && self.eat("in") {
            Ok(!left.within(self.range()?))
        } else {
            self.chain(left)
        }
    }

    /// `a < b <= c`, or `a = b (mod m)`.
    fn chain(&mut self, mut left: Expr) -> Result<Expr> {
        let mut links = Vec::new();
        while let Some(comparison) = self.comparison() {
            self.advance();
            let left_has_mod = self.bare_mod.take().is_some()
                || matches!(left.kind, Kind::Binary(Operator::Remainder, ..));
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
        Ok(Expr::all(links.into_iter().map(|(comparison, a, b)| {
            let span = a.span.to(b.span);
            match &modulus {
                None => Expr::compare(comparison, a, b),
                Some(modulus) if comparison == Comparison::Equal => a.congruent(b, modulus),
                Some(modulus) => !a.congruent(b, modulus).at(span),
            }
            .at(span)
        })))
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

    fn operand(&mut self, level: Level) -> Result<Expr> {
        let start = self.span();
        let expr = if self.eat("-") {
            -as_number(self.climb(Level::Negate)?)?
        } else if level <= Level::Not && self.eat("not") {
            !as_condition(self.climb(Level::Not)?)?
        } else if self.eat("if") {
            self.conditional()?
        } else if self.eat("(") {
            let outer_mod = self.bare_mod.take();
            let inner = self.expression()?;
            self.expect(")")?;
            self.bare_mod = outer_mod;
            inner
        } else if self.eat("true") {
            true.into()
        } else if self.eat("false") {
            false.into()
        } else {
            self.atom()?
        };
        Ok(expr.at(self.since(start)))
    }

    fn conditional(&mut self) -> Result<Expr> {
        self.bare_mod = None;
        let test = self.condition()?;
        self.expect("then")?;
        self.bare_mod = None;
        let then = self.expression()?;
        self.expect("else")?;
        self.bare_mod = None;
        let otherwise = if then.is_condition() { self.condition()? } else { self.number()? };
        self.bare_mod = None;
        Ok(Expr::if_else(test, then, otherwise))
    }

    fn atom(&mut self) -> Result<Expr> {
        match self.peek(0).clone() {
            Token::Numeral(digits) => {
                let span = self.advance();
                let fits = digits.len() as u64 <= MAX_BITS * 3 / 10;
                let number = fits.then(|| digits.parse().ok()).flatten();
                let number = number.ok_or_else(|| oversized().at(span))?;
                spend(2 * numeral_cost(&number)).map(|()| Kind::Number(number).into())
            }
            Token::Word(word) if !is_reserved(&word) => {
                let span = self.advance();
                if !self.sees(1, "mod") && self.eat("(") {
                    self.call(&word, span)
                } else {
                    Ok(Expr::name(word))
                }
            }
            _ => Err(self.unexpected("a number or a name")),
        }
    }

    fn call(&mut self, word: &str, span: Span) -> Result<Expr> {
        let found = Function::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word));
        let Some(function) = found else {
            let known = Bitwise::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word));
            return self.bitwise(known.ok_or_else(|| self.unknown_function(word).at(span))?, span);
        };
        let arguments = self.numbers_until(")")?;
        let (fits, example) = match function {
            Function::Min | Function::Max | Function::Gcd => (!arguments.is_empty(), "a, b"),
            Function::Log => (arguments.len() == 2, "base, n"),
            _ => (arguments.len() == 1, "n"),
        };
        if !fits {
            let given = count(arguments.len(), "number");
            return Err(Error::bad_input(format!("`{word}` cannot take {given}"))
                .with_help(format!("write `{}({example})`", function.name()))
                .at(self.since(span)));
        }
        Ok(Expr::call(function, arguments))
    }

    fn bitwise(&mut self, function: Bitwise, span: Span) -> Result<Expr> {
        let [a, b] = <[Expr; 2]>::try_from(self.numbers_until(")")?).map_err(|given| {
            let (name, given) = (function.name(), count(given.len(), "number"));
            Error::bad_input(format!("`{name}` cannot take {given}"))
                .with_help(format!("write `{name}(a, b)`"))
                .at(self.since(span))
        })?;
        self.copied += a.size() + b.size();
        if self.copied > MAX_COPIED_NODES {
            return Err(too_deep(self.since(span)));
        }
        Ok(function.of(a, b))
    }

    fn unknown_function(&self, word: &str) -> Error {
        let names = [&Function::ALL.map(Function::name)[..], &Bitwise::ALL.map(Bitwise::name)];
        let names = names.concat();
        let help = match word.to_lowercase().as_str() {
            _ if word.chars().count() == 1 || self.uses_as_name(word) => {
                format!("to multiply, write `{word} * (…)`")
            }
            "range" => "write a range as `1..n`, with both ends included".to_owned(),
            "digits" => "`digits(n)` is a range: write `d in digits(n)`".to_owned(),
            "floor" | "int" => "leave it out: `/` already rounds down".to_owned(),
            "pow" | "power" => "write a power as `a ** b`".to_owned(),
            _ => did_you_mean(word, names.iter().copied()).unwrap_or_else(|| {
                let near = least_far(word, names.iter().copied());
                let quoted: Vec<String> = near.iter().map(|name| format!("`{name}`")).collect();
                let rest: Vec<&str> = names.into_iter().filter(|it| !near.contains(it)).collect();
                let (near, rest) = (list(&quoted, "and"), list(&rest, "and"));
                format!("the nearest functions are {near}; the others are {rest}")
            }),
        };
        Error::bad_input(format!("unknown function `{word}`")).with_help(help)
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

fn height(expr: &Expr) -> Result<usize> {
    spend(effort::STEP)?;
    expr.children().into_iter().try_fold(1, |most, child| Ok(most.max(1 + height(child)?)))
}

fn too_deep(span: Span) -> Error {
    Error::bad_input(format!("this expression nests more than {MAX_DEPTH} operations or brackets"))
        .with_help("write it more simply")
        .at(span)
}

fn as_number(expr: Expr) -> Result<Expr> {
    if !expr.is_condition() {
        return Ok(expr);
    }
    Err(Error::bad_input(format!("expected a number, but `{expr}` is a condition"))
        .with_help(format!("join conditions by `and` or `or`, or write `if {expr} then 1 else 0`"))
        .at(expr.span))
}

fn as_condition(expr: Expr) -> Result<Expr> {
    if expr.is_condition() {
        return Ok(expr);
    }
    Err(Error::bad_input(format!("expected a condition, but `{expr}` is a number"))
        .with_help(format!("compare it with something, as in `{expr} != 0`"))
        .at(expr.span))
}
