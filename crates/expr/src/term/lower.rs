//! From a checked term about numbers to an [`Expr`]. Each `let` is written out, and what
//! an `Expr` cannot say becomes a [`Computation`].

use std::sync::Arc;

use grundy_core::effort::{STEP, spend};
use grundy_core::{Result, Span, deeper};

use super::{Computation, Op, Slot, Term, Type};
use crate::grammar::{MAX_COPIED_NODES, too_deep};
use crate::{Expr, Kind, MAX_DEPTH, Range, Spot};

/// What each name stands for. A set stands for its name.
pub struct Lowering {
    pub globals: Vec<Expr>,
    pub locals: Vec<Expr>,
    /// The use of the `let` that is being written out, whose body may be of another text.
    site: Option<Span>,
    /// The nodes that have been made beyond those that were typed.
    copied: usize,
}

impl Lowering {
    pub fn new(globals: Vec<Expr>) -> Self {
        Self { globals, locals: Vec::new(), site: None, copied: 0 }
    }

    /// A number or a condition, whose local names are all numbers.
    pub fn expr(&mut self, term: &Term) -> Result<Expr> {
        let span = self.site.unwrap_or(term.span);
        spend(STEP)?;
        self.count_copies(usize::from(self.site.is_some()), span)?;
        Ok(deeper(|| self.node(term, span))?.at(span))
    }

    /// A list of numbers.
    pub fn range(&mut self, term: &Term) -> Result<Range> {
        let (parts, span) = (&term.parts, self.site.unwrap_or(term.span));
        Ok(match &term.op {
            Op::Interval => Range::Interval(self.expr(&parts[0])?, self.expr(&parts[1])?),
            Op::List | Op::Set if !parts.iter().any(|part| matches!(part.op, Op::Spread)) => {
                Range::Set(self.exprs(parts)?)
            }
            Op::Digits => Range::Digits(self.expr(&parts[0])?),
            Op::Divisors => Range::Divisors(self.expr(&parts[0])?),
            Op::Variable(_, slot) => Range::Named(self.meaning(*slot).to_string(), Spot(span)),
            Op::Defined(instance) if are_numbers(parts) => {
                self.written_out(term, |inner| inner.range(&instance.body))?
            }
            _ => {
                let (computation, inputs) = self.computation(term, span)?;
                Range::Computed(computation, inputs)
            }
        })
    }

    fn exprs(&mut self, terms: &[Term]) -> Result<Vec<Expr>> {
        terms.iter().map(|term| self.expr(term)).collect()
    }

    fn meaning(&self, slot: Slot) -> &Expr {
        match slot {
            Slot::Global(at) => &self.globals[at],
            Slot::Local(at) => &self.locals[at],
        }
    }

    fn count_copies(&mut self, nodes: usize, span: Span) -> Result<()> {
        self.copied += nodes;
        if self.copied > MAX_COPIED_NODES { Err(too_deep(span)) } else { Ok(()) }
    }

    fn copy(&mut self, slot: Slot, span: Span) -> Result<Expr> {
        let copy = self.meaning(slot).clone();
        self.count_copies(copy.size() - 1, span).map(|()| copy)
    }

    fn node(&mut self, term: &Term, span: Span) -> Result<Expr> {
        let parts = &term.parts[..];
        match &term.op {
            Op::Variable(_, slot) => return self.copy(*slot, span),
            Op::Defined(instance) if are_numbers(parts) => {
                let expr = self.written_out(term, |inner| inner.expr(&instance.body))?;
                let is_shallow = crate::grammar::height(&expr, Expr::children)? <= MAX_DEPTH;
                return if is_shallow { Ok(expr) } else { Err(too_deep(span)) };
            }
            Op::In if parts[0].ty == Type::NUMBER => {
                return Ok(self.expr(&parts[0])?.within(self.range(&parts[1])?));
            }
            op if is_arithmetic(op) && parts.iter().all(|part| is_plain(part.ty)) => {
                let parts = self.exprs(parts)?;
                if let Op::Bitwise(_) = op {
                    self.count_copies(parts.iter().map(Expr::size).sum(), span)?;
                }
                return Ok(arithmetic(op, parts));
            }
            _ => {}
        }
        let (computation, inputs) = self.computation(term, span)?;
        Ok(Kind::Computed(computation, inputs).into())
    }

    /// Lowers the body of the `let` that `call` uses.
    fn written_out<T>(
        &mut self,
        call: &Term,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let arguments = self.exprs(&call.parts)?;
        let outer = (std::mem::replace(&mut self.locals, arguments), self.site);
        self.site.get_or_insert(call.span);
        let lowered = body(self);
        (self.locals, self.site) = outer;
        lowered
    }

    fn computation(&mut self, term: &Term, span: Span) -> Result<(Arc<Computation>, Vec<Expr>)> {
        let (mut numbers, mut sets) = (Vec::new(), Vec::new());
        let used_as_sets = term.sets();
        for slot in term.uses(self.locals.len()).slots {
            match slot {
                Slot::Global(at) if used_as_sets.contains(&at) => {
                    sets.push((at, self.globals[at].to_string()));
                }
                _ => numbers.push(slot),
            }
        }
        let inputs = numbers.iter().map(|&slot| Ok(self.copy(slot, span)?.at(span)));
        let inputs = inputs.collect::<Result<_>>()?;
        let frame = (self.globals.len(), self.locals.len());
        let computation = Computation::new(term, numbers, sets, frame, span)?;
        self.count_copies(if self.site.is_some() { computation.size() } else { 0 }, span)?;
        Ok((Arc::new(computation), inputs))
    }
}

impl Term {
    /// The global slots that it uses as lists.
    fn sets(&self) -> Vec<usize> {
        let (mut sets, mut seen, mut open) = (Vec::new(), Vec::new(), vec![self]);
        while let Some(term) = open.pop() {
            term.visit(&mut |node| match &node.op {
                Op::Variable(_, Slot::Global(at)) if node.ty.is_list() => sets.push(*at),
                Op::Defined(instance) if !seen.contains(&Arc::as_ptr(instance)) => {
                    seen.push(Arc::as_ptr(instance));
                    open.push(&instance.body);
                }
                _ => {}
            });
        }
        sets
    }
}

fn are_numbers(terms: &[Term]) -> bool {
    terms.iter().all(|term| term.ty == Type::NUMBER)
}

fn is_plain(ty: Type) -> bool {
    ty == Type::NUMBER || ty == Type::CONDITION
}

/// Whether [`arithmetic`] takes it.
pub(super) fn is_arithmetic(op: &Op) -> bool {
    matches!(
        op,
        Op::Number(_)
            | Op::Bool(_)
            | Op::Negate
            | Op::Binary(_)
            | Op::Bitwise(_)
            | Op::Function(_)
            | Op::If
            | Op::Compare(_)
            | Op::Divides
            | Op::Congruent
            | Op::Not
            | Op::And
            | Op::Or
    )
}

/// The node of an `Expr` that does `op`.
pub(super) fn arithmetic(op: &Op, parts: Vec<Expr>) -> Expr {
    let mut parts = parts.into_iter();
    let mut next = || parts.next().expect("an operator has its operands");
    match op {
        Op::Number(number) => number.clone().into(),
        Op::Bool(truth) => (*truth).into(),
        Op::Negate => -next(),
        Op::Binary(operator) => Expr::binary(*operator, next(), next()),
        Op::Bitwise(function) => function.of(next(), next()),
        Op::If => Expr::if_else(next(), next(), next()),
        Op::Compare(comparison) => Expr::compare(*comparison, next(), next()),
        Op::Divides => next().divides(next()),
        Op::Congruent => next().congruent(next(), next()),
        Op::Not => !next(),
        Op::Function(function) => Expr::call(*function, parts),
        Op::And => Expr::all(parts),
        _ => Expr::any(parts),
    }
}
