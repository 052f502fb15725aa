//! Terms as text. An [`Expr`] knows where brackets are needed, so a term is made one,
//! with the text of each list or pattern in the place of a name.

use std::fmt;

use grundy_core::{Result, deeper};

use super::lower::{arithmetic, is_arithmetic};
use super::{Op, Slot, Term};
use crate::grammar::{MAX_COPIED_NODES, too_deep};
use crate::{Expr, Range};

/// The most characters of a term in a message.
const LONGEST_QUOTED: usize = 80;

/// What to write for each name. Without them, names and `let`s are written as typed.
#[derive(Default)]
pub(super) struct Showing {
    pub meanings: Option<Meanings>,
    pub size: usize,
}

pub(super) struct Meanings {
    pub globals: Vec<Expr>,
    pub locals: Vec<Expr>,
    /// The names that a `for` must not hide.
    pub taken: Vec<String>,
}

impl Term {
    /// Its text, which is cut short only if it is too long for any use.
    pub fn in_full(&self) -> String {
        Showing::default().item(self).unwrap_or_else(|_| "…".to_owned())
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.in_full();
        match text.char_indices().nth(LONGEST_QUOTED) {
            Some((end, _)) => write!(f, "{}…", &text[..end]),
            None => f.write_str(&text),
        }
    }
}

impl Showing {
    /// As an argument or a range, where an interval needs no brackets.
    pub fn item(&mut self, term: &Term) -> Result<String> {
        Ok(match &term.op {
            Op::Interval => {
                Range::Interval(self.expr(&term.parts[0])?, self.expr(&term.parts[1])?).to_string()
            }
            _ => self.expr(term)?.to_string(),
        })
    }

    /// As an operand of `[…]`, `...` or `in`.
    fn operand(&mut self, term: &Term) -> Result<String> {
        let expr = self.expr(term)?;
        Ok(expr.as_name().map_or_else(|| format!("({expr})"), str::to_owned))
    }

    fn range(&mut self, term: &Term) -> Result<String> {
        if let Op::Interval = term.op { self.item(term) } else { self.operand(term) }
    }

    fn items(&mut self, terms: &[Term]) -> Result<String> {
        Ok(terms.iter().map(|term| self.item(term)).collect::<Result<Vec<_>>>()?.join(", "))
    }

    fn call(&mut self, name: &str, arguments: &[Term]) -> Result<String> {
        Ok(match arguments {
            [Term { op: Op::Each(names), parts, .. }] => {
                format!("{name}({})", self.each(names, parts)?)
            }
            _ => format!("{name}({})", self.items(arguments)?),
        })
    }

    fn expr(&mut self, term: &Term) -> Result<Expr> {
        self.size += 1;
        if self.size > MAX_COPIED_NODES {
            return Err(too_deep(term.span));
        }
        deeper(|| self.node(term))
    }

    fn exprs(&mut self, terms: &[Term]) -> Result<Vec<Expr>> {
        terms.iter().map(|term| self.expr(term)).collect()
    }

    fn node(&mut self, term: &Term) -> Result<Expr> {
        let parts = &term.parts[..];
        Ok(Expr::name(match (&term.op, &self.meanings) {
            (Op::Bitwise(function), _) => self.call(function.name(), parts)?,
            (op, _) if is_arithmetic(op) => return Ok(arithmetic(op, self.exprs(parts)?)),
            (Op::In, _) => {
                return Ok(self.expr(&parts[0])?.within(Range::named(self.range(&parts[1])?)));
            }
            (Op::Variable(_, slot), Some(Meanings { globals, locals, .. })) => {
                let meaning = match *slot {
                    Slot::Global(at) => globals[at].clone(),
                    Slot::Local(at) => locals[at].clone(),
                };
                self.size += meaning.size() + meaning.as_name().map_or(0, |text| text.len() / 8);
                return Ok(meaning);
            }
            (Op::Defined(instance), Some(_)) => {
                let arguments = self.exprs(parts)?;
                let outer = self.replace_locals(arguments);
                let body = self.expr(&instance.body);
                self.replace_locals(outer);
                return body;
            }
            (Op::Defined(instance), None) if instance.definition.arguments.is_some() => {
                self.call(&instance.definition.name, parts)?
            }
            (Op::Defined(instance), None) => instance.definition.name.clone(),
            (Op::Name(name) | Op::Variable(name, _), _) => name.clone(),
            (Op::Call(name, _), _) => self.call(name, parts)?,
            (Op::Text(text, _), _) => format!("\"{text}\""),
            (Op::Letter(_) | Op::Pattern(_), _) => self.items(parts)?,
            (Op::List, _) => format!("[{}]", self.items(parts)?),
            (Op::Set | Op::Bag, _) => format!("{{{}}}", self.items(parts)?),
            (Op::Spread, _) if parts.is_empty() => "...".to_owned(),
            (Op::Spread, _) => format!("...{}", self.operand(&parts[0])?),
            (Op::Each(names), _) => format!("[{}]", self.each(names, parts)?),
            (Op::Interval, _) => format!("({})", self.item(term)?),
            (Op::Index, _) => format!("{}[{}]", self.operand(&parts[0])?, self.item(&parts[1])?),
            (Op::Fold(fold), _) => self.call(fold.name(), parts)?,
            (Op::Digits, _) => self.call("digits", parts)?,
            (Op::Divisors, _) => self.call("divisors", parts)?,
            (Op::Choices, _) => self.call("choices", parts)?,
            (Op::Len, _) => self.call("len", parts)?,
            (Op::Cell, _) => self.call("cell", parts)?,
            (Op::Laid(ways), _) => format!("{}{}", self.items(parts)?, ways.words()),
            (Op::Has(ways), _) => format!("has({}{})", self.items(parts)?, ways.words()),
            (Op::Fits(ways), _) => format!("count({}{})", self.items(parts)?, ways.words()),
            (Op::Rows, _) => "rows".to_owned(),
            (Op::Cols, _) => "cols".to_owned(),
            _ => "stuck".to_owned(),
        }))
    }

    fn replace_locals(&mut self, locals: Vec<Expr>) -> Vec<Expr> {
        self.meanings
            .as_mut()
            .map(|it| std::mem::replace(&mut it.locals, locals))
            .unwrap_or_default()
    }

    fn each(&mut self, names: &[String], parts: &[Term]) -> Result<String> {
        let mut loops = Vec::new();
        for (name, range) in names.iter().zip(parts) {
            let (mut name, range) = (name.clone(), self.range(range)?);
            if let Some(Meanings { locals, taken, .. }) = &mut self.meanings {
                while taken.contains(&name) {
                    name.push('_');
                }
                locals.push(Expr::name(&name));
                taken.push(name.clone());
            }
            loops.push(format!("{name} in {range}"));
        }
        let (condition, member) = (&parts[names.len()], self.item(&parts[names.len() + 1])?);
        let condition = match condition.op {
            Op::Bool(true) => String::new(),
            _ => format!(" if {}", self.item(condition)?),
        };
        if let Some(Meanings { locals, taken, .. }) = &mut self.meanings {
            locals.truncate(locals.len() - names.len());
            taken.truncate(taken.len() - names.len());
        }
        Ok(format!("{member} for {}{condition}", loops.join(", ")))
    }
}
