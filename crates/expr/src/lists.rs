//! The grammar of what stands in brackets: lists, runs, ranges, positions and arguments.

use grundy_core::{Error, Result, Span};

use crate::term::{Op, Term, Ways};
use crate::{Parser, Token};

/// The most names after one `for`, in a position, or in a list of parameters.
pub const MAX_NAMES: usize = 32;

impl Parser<'_> {
    /// What follows `in`.
    pub fn range(&mut self) -> Result<Term> {
        if self.sees(0, "(") && self.bracket_ahead().1 {
            return Err(self.unexpected("a range such as `1..3` or a set such as `{1, 3}`"));
        }
        let low = self.number()?;
        if self.sees(0, "to") {
            return Err(Error::bad_input(format!("`{}` is not a range", self.text(low.span)))
                .with_help("a range is `A..B`, a set such as `{1, 3, 4}`, or a list")
                .at(low.span));
        }
        self.up_to(low)
    }

    /// Any term, `A..B` too.
    pub fn item(&mut self) -> Result<Term> {
        let first = self.expression()?;
        self.up_to(first)
    }

    pub(crate) fn up_to(&mut self, low: Term) -> Result<Term> {
        Ok(if self.eat("..") { Term::of(Op::Interval, [low, self.number()?]) } else { low })
    }

    /// One position: a number or a list, or several in brackets.
    pub fn position(&mut self) -> Result<(Vec<Term>, Span)> {
        let start = self.span();
        let fields = if self.sees(0, "(") && self.bracket_ahead().1 {
            self.advance();
            self.items_until(")")?
        } else {
            vec![self.number()?]
        };
        Ok((fields, self.since(start)))
    }

    /// The words after a pattern.
    pub fn ways(&mut self) -> Ways {
        if self.eat("turned") {
            Ways::Turned
        } else if self.eat("diagonally") {
            Ways::Diagonally
        } else if self.sees(0, "any") && self.sees(1, "way") {
            self.advance();
            self.advance();
            Ways::Any
        } else {
            Ways::AsWritten
        }
    }

    /// Items between commas, and then `close`.
    pub(crate) fn items_until(&mut self, close: &str) -> Result<Vec<Term>> {
        let outer_mod = self.bare_mod;
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.list_item(close)?);
            if !self.eat(",") && !self.sees(0, close) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        self.bare_mod = outer_mod;
        Ok(items)
    }

    fn list_item(&mut self, close: &str) -> Result<Term> {
        let start = self.span();
        if self.eat("..") {
            let is_plain = self.sees(0, ",") || self.sees(0, close) || self.at_end();
            let spread = if is_plain { Vec::new() } else { vec![self.number()?] };
            return Ok(Term::new(Op::Spread, spread, self.since(start)));
        }
        let item = self.item()?;
        if self.sees(0, "for") {
            let each = self.each(item)?;
            return Ok(if close == ")" { each } else { Term::of(Op::Spread, [each]) });
        }
        Ok(match self.ways() {
            Ways::AsWritten => item,
            ways => Term::new(Op::Laid(ways), [item], self.since(start)),
        })
    }

    /// A list in square brackets, after the first.
    pub(crate) fn list(&mut self) -> Result<Term> {
        let mut items = self.items_until("]")?;
        Ok(match &mut items[..] {
            [Term { op: Op::Spread, parts, .. }]
                if matches!(parts[..], [Term { op: Op::Each(_), .. }]) =>
            {
                parts.remove(0)
            }
            _ => Term::of(Op::List, items),
        })
    }

    /// `member`, and then `for x in RANGE, … if C`.
    pub(crate) fn each(&mut self, member: Term) -> Result<Term> {
        let (start, mut names, mut parts) = (member.span, Vec::new(), Vec::new());
        let is_next =
            |parser: &Self| matches!(parser.peek(1), Token::Word(_)) && parser.sees(2, "in");
        while self.eat("for") || is_next(self) && self.eat(",") {
            let (name, span) = self.name()?;
            if names.contains(&name) || names.len() >= MAX_NAMES {
                return Err(Error::bad_input(format!("`{name}` cannot be one more name here"))
                    .with_help(format!("after `for` come at most {MAX_NAMES} names, all different"))
                    .at(span));
            }
            self.expect("in")
                .map_err(|error| error.with_help(format!("write `for {name} in 1..3`")))?;
            names.push(name);
            parts.push(self.range()?);
        }
        self.bare_mod = None;
        let always = Term::new(Op::Bool(true), [], start);
        parts.extend([if self.eat("if") { self.condition()? } else { always }, member]);
        Ok(Term::new(Op::Each(names), parts, self.since(start)))
    }
}
