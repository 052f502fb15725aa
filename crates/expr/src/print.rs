//! Expressions as text, with no more brackets than they need. `Display` gives
//! ASCII that reads back; `{:#}` and `pretty` give the symbols of prose.

use std::fmt::{self, Display, Formatter};

use num_traits::Signed;

use crate::arithmetic::numeral;
use crate::bitwise::Bitwise;
use crate::grammar::{Level, has_numeral_side};
use crate::{Comparison, Expr, Function, Kind, Operator, Range};

impl Expr {
    /// For prose: `2k ≤ n − 1`.
    pub fn pretty(&self) -> String {
        format!("{self:#}")
    }

    /// The `d` of `(d + isqrt(5 * d^2)) / 2`, which is `⌊dφ⌋` as `d` is plainly never negative.
    pub fn golden_multiplier(&self) -> Option<&Expr> {
        let Kind::Binary(Operator::Divide, sum, two) = &self.kind else { return None };
        let Kind::Binary(Operator::Add, a, b) = &sum.kind else { return None };
        let is_root_of = |root: &Expr, d: &Expr| {
            let sizes = match &d.kind {
                Kind::Call(Function::Abs, inner) => vec![d, &inner[0]],
                Kind::Name(_) | Kind::Call(Function::Min | Function::Max, _) => vec![d],
                _ => Vec::new(),
            };
            let five = || Expr::from(5);
            let fivefold =
                |d: &Expr| [five() * d.clone().pow(2), five() * d * d, five() * (d.clone() * d)];
            sizes
                .into_iter()
                .flat_map(fivefold)
                .any(|it| *root == Expr::call(Function::Isqrt, [it]))
        };
        let found = [(a, b), (b, a)].into_iter().find(|(d, root)| is_root_of(root, d));
        found.filter(|_| **two == 2.into()).map(|(d, _)| &**d)
    }

    fn level(&self) -> Level {
        match &self.kind {
            Kind::Number(number) if number.is_negative() => Level::Negate,
            Kind::Number(_) | Kind::Name(_) | Kind::Bool(_) => Level::Atom,
            Kind::Call(..) | Kind::Computed(..) => Level::Atom,
            Kind::Negate(_) => Level::Negate,
            Kind::Binary(..) if Bitwise::read(self).is_some() => Level::Atom,
            Kind::Binary(operator, ..) => operator.levels()[0],
            Kind::Not(inner) if !matches!(inner.kind, Kind::In(..) | Kind::Congruent(..)) => {
                Level::Not
            }
            Kind::And(_) => Level::And,
            Kind::Or(_) => Level::Or,
            Kind::If(..) => Level::If,
            _ => Level::Compare,
        }
    }
}

fn style(f: &Formatter, ascii: &'static str, pretty: &'static str) -> &'static str {
    if f.alternate() { pretty } else { ascii }
}

/// Writes `expr` where its operators must bind at `level` or tighter.
pub(crate) fn inner(f: &mut Formatter, expr: &Expr, level: Level) -> fmt::Result {
    let has_own = f.alternate() && matches!(expr.kind, Kind::Binary(Operator::Divide, ..));
    let (open, close) = if expr.level() < level && !has_own { ("(", ")") } else { ("", "") };
    f.write_str(open)?;
    expr.fmt(f)?;
    f.write_str(close)
}

pub(crate) fn joined(
    f: &mut Formatter,
    items: &[Expr],
    between: &str,
    level: Level,
) -> fmt::Result {
    items.iter().enumerate().try_for_each(|(at, item)| {
        f.write_str(if at == 0 { "" } else { between })?;
        inner(f, item, level)
    })
}

fn relation(f: &mut Formatter, a: &Expr, symbol: &str, b: &Expr) -> fmt::Result {
    inner(f, a, Level::Xor)?;
    write!(f, " {symbol} ")?;
    inner(f, b, Level::Xor)
}

fn binary(f: &mut Formatter, operator: Operator, a: &Expr, b: &Expr) -> fmt::Result {
    let [_, mut left, mut right] = operator.levels();
    let symbol = match operator {
        Operator::Add => " + ",
        Operator::Subtract => style(f, " - ", " − "),
        Operator::Multiply if a.as_number().is_some() && b.as_name().is_some() => {
            style(f, " * ", "")
        }
        Operator::Multiply => style(f, " * ", " × "),
        Operator::Divide if f.alternate() => {
            f.write_str("⌊")?;
            inner(f, a, left)?;
            f.write_str("/")?;
            inner(f, b, right)?;
            return f.write_str("⌋");
        }
        Operator::Divide => " / ",
        Operator::Remainder => style(f, " % ", " mod "),
        Operator::Power if has_numeral_side(a, b) => "^",
        Operator::Power => style(f, " ** ", "^"),
        Operator::Xor => {
            // Few readers know whether `+` or `xor` binds tighter.
            (left, right) =
                (if a.level() == Level::Xor { left } else { Level::Product }, Level::Product);
            style(f, " xor ", " ⊕ ")
        }
    };
    inner(f, a, left)?;
    f.write_str(symbol)?;
    inner(f, b, right)
}

/// A condition that has no symbol: "n is a power of 2".
fn in_words(f: &mut Formatter, function: Function, arguments: &[Expr], truth: bool) -> fmt::Result {
    let (base, number) = arguments.split_at(usize::from(function.has_base()));
    joined(f, number, ", ", Level::Xor)?;
    write!(f, " is {}{}", if truth { "" } else { "not " }, function.predicate())?;
    base.iter().try_for_each(|base| f.write_str(" ").and_then(|()| inner(f, base, Level::Xor)))
}

/// In prose, a bare logarithm or root would not be rounded.
fn in_symbols(f: &mut Formatter, function: Function, arguments: &[Expr]) -> fmt::Result {
    let (open, close) = match function {
        Function::Isqrt => ("⌊√", "⌋"),
        Function::Log => ("⌊log", "⌋"),
        Function::BitCount => ("s₂", ""),
        _ => ("ν", ""),
    };
    f.write_str(open)?;
    let base = arguments[0].as_number().filter(|base| function.has_base() && base.is_positive());
    for digit in base.iter().flat_map(|base| base.to_radix_be(10).1) {
        write!(f, "{}", char::from_u32('₀' as u32 + u32::from(digit)).unwrap_or_default())?;
    }
    f.write_str("(")?;
    joined(f, &arguments[usize::from(base.is_some())..], ", ", Level::If)?;
    write!(f, "){close}")
}

impl Function {
    /// What one that is a condition says of its number, after "is". Its base follows.
    pub fn predicate(self) -> &'static str {
        match self {
            Self::Square => "a square",
            Self::Fibonacci => "a Fibonacci number",
            Self::PowerOf => "a power of",
            _ => self.name(),
        }
    }
}

/// `in` and `(mod m)`, which have a spelling for their negation.
fn negatable(f: &mut Formatter, expr: &Expr, truth: bool) -> fmt::Result {
    match &expr.kind {
        Kind::In(member, range) => {
            inner(f, member, Level::Xor)?;
            f.write_str(if truth {
                style(f, " in ", " ∈ ")
            } else {
                style(f, " not in ", " ∉ ")
            })?;
            range.fmt(f)
        }
        Kind::Congruent(a, b, modulus) => {
            relation(f, a, if truth { style(f, "=", "≡") } else { style(f, "!=", "≢") }, b)?;
            f.write_str(" (mod ")?;
            inner(f, modulus, Level::Xor)?;
            f.write_str(")")
        }
        Kind::Call(function, arguments) if f.alternate() => {
            in_words(f, *function, arguments, truth)
        }
        _ => {
            f.write_str("not ")?;
            inner(f, expr, if f.alternate() { Level::Atom } else { Level::Not })
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.kind {
            Kind::Number(n) if n.is_negative() => {
                write!(f, "{}{}", style(f, "-", "−"), numeral(n.magnitude()))
            }
            Kind::Number(number) => f.write_str(&numeral(number)),
            Kind::Name(name) => f.write_str(name),
            Kind::Bool(truth) => write!(f, "{truth}"),
            Kind::Negate(a) => {
                f.write_str(style(f, "-", "−"))?;
                inner(f, a, Level::Power)
            }
            _ if let Some((function, a, b)) = Bitwise::read(self) => {
                write!(f, "{}(", function.name())?;
                a.fmt(f)?;
                f.write_str(", ")?;
                b.fmt(f)?;
                f.write_str(")")
            }
            _ if let Some(d) = self.golden_multiplier().filter(|_| f.alternate()) => {
                f.write_str("⌊")?;
                inner(f, d, Level::Atom)?;
                f.write_str(if d.as_name().is_some_and(|d| d.len() == 1) {
                    "φ⌋"
                } else {
                    " × φ⌋"
                })
            }
            Kind::Binary(operator, a, b) => binary(f, *operator, a, b),
            Kind::Call(Function::Abs, arguments) if f.alternate() => {
                f.write_str("|")?;
                joined(f, arguments, ", ", Level::If)?;
                f.write_str("|")
            }
            Kind::Call(function, arguments) if f.alternate() && function.is_condition() => {
                in_words(f, *function, arguments, true)
            }
            Kind::Call(
                function @ (Function::Log
                | Function::Valuation
                | Function::BitCount
                | Function::Isqrt),
                arguments,
            ) if f.alternate() => in_symbols(f, *function, arguments),
            Kind::Call(function, arguments) => {
                write!(f, "{}(", function.name())?;
                joined(f, arguments, ", ", Level::If)?;
                f.write_str(")")
            }
            Kind::Computed(computation, inputs) => f.write_str(&computation.text(inputs)),
            Kind::If(test, a, b) => {
                f.write_str("if ")?;
                inner(f, test, Level::Or)?;
                f.write_str(" then ")?;
                inner(f, a, Level::Or)?;
                f.write_str(" else ")?;
                b.fmt(f)
            }
            Kind::Compare(comparison, a, b) => {
                let symbol = match comparison {
                    Comparison::Equal => style(f, "==", "="),
                    Comparison::NotEqual => style(f, "!=", "≠"),
                    Comparison::Less => "<",
                    Comparison::LessOrEqual => style(f, "<=", "≤"),
                    Comparison::Greater => ">",
                    Comparison::GreaterOrEqual => style(f, ">=", "≥"),
                };
                relation(f, a, symbol, b)
            }
            Kind::Divides(a, b) => relation(f, a, "divides", b),
            Kind::In(..) | Kind::Congruent(..) => negatable(f, self, true),
            Kind::Not(a) => negatable(f, a, false),
            Kind::And(items) if items.is_empty() => f.write_str("true"),
            Kind::Or(items) if items.is_empty() => f.write_str("false"),
            Kind::And(items) => joined(f, items, " and ", Level::And),
            Kind::Or(items) => {
                joined(f, items, " or ", if f.alternate() { Level::Not } else { Level::Or })
            }
        }
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Interval(low, high) => {
                f.write_str(style(f, "", "{"))?;
                inner(f, low, Level::Xor)?;
                f.write_str(style(f, "..", ", …, "))?;
                inner(f, high, Level::Xor)?;
                f.write_str(style(f, "", "}"))
            }
            Self::Set(items) => {
                f.write_str("{")?;
                joined(f, items, ", ", Level::If)?;
                f.write_str("}")
            }
            Self::Named(name, _) => f.write_str(name),
            Self::Computed(computation, inputs) => f.write_str(&computation.text(inputs)),
            Self::Digits(number) | Self::Divisors(number) => {
                f.write_str(if let Self::Digits(_) = self { "digits(" } else { "divisors(" })?;
                number.fmt(f)?;
                f.write_str(")")
            }
        }
    }
}
