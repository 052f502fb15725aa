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
    let (open, close) = if expr.level() < level { ("(", ")") } else { ("", "") };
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
            Kind::Binary(operator, a, b) => binary(f, *operator, a, b),
            Kind::Call(Function::Abs, arguments) if f.alternate() => {
                f.write_str("|")?;
                joined(f, arguments, ", ", Level::If)?;
                f.write_str("|")
            }
            // In prose, a bare logarithm would not be rounded.
            Kind::Call(Function::Log, arguments) if f.alternate() => {
                let is_binary = arguments[0] == 2.into();
                f.write_str(if is_binary { "⌊log₂(" } else { "⌊log(" })?;
                joined(f, &arguments[usize::from(is_binary)..], ", ", Level::If)?;
                f.write_str(")⌋")
            }
            Kind::Call(function, arguments)
                if f.alternate()
                    && matches!(function, Function::Even | Function::Odd | Function::Prime) =>
            {
                joined(f, arguments, ", ", Level::Xor)?;
                write!(f, " is {}", function.name())
            }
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
