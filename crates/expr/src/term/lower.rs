//! From a checked term about numbers to an [`Expr`]. Each `let` is written out, short
//! lists are [unrolled](super::unroll), and what is left becomes a [`Computation`].

use std::sync::Arc;

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result, Span, deeper};

use super::{Computation, Meaning, Op, Slot, Term, Type};
use crate::grammar::{MAX_COPIED_NODES, height, too_deep};
use crate::{Env, Expr, Kind, MAX_DEPTH, Operator, Range, Spot};

/// How many members are unrolled in all, whether or not that leads anywhere.
const MOST_UNROLLED: usize = 4000;

/// What each name stands for.
#[derive(Clone)]
pub struct Lowering {
    pub globals: Vec<Meaning>,
    pub locals: Vec<Meaning>,
    /// The use of the `let` that is being written out, whose body may be of another text.
    pub(super) site: Option<Span>,
    /// The nodes that have been made beyond those that were typed.
    copied: usize,
    unrolled: usize,
    /// From then on, arithmetic on numerals is worked out, since it picks members.
    pub(super) has_unrolled: bool,
}

/// Why a term was not lowered.
#[derive(Debug)]
pub enum Stop {
    /// Here it uses a list in a way that no expression says.
    Opaque(Span),
    Failed(Error),
}

pub type Lowered<T> = std::result::Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Opaque(span) => Self::unsettled("this list cannot be written out").at(span),
            Stop::Failed(error) => error,
        }
    }
}

impl Lowering {
    pub fn new(globals: Vec<Expr>) -> Self {
        let globals = globals.into_iter().map(Meaning::Plain).collect();
        Self {
            globals,
            locals: Vec::new(),
            site: None,
            copied: 0,
            unrolled: 0,
            has_unrolled: false,
        }
    }

    /// A number or a condition. Where no name stands for a list, nothing is opaque.
    pub fn expr(&mut self, term: &Term) -> Result<Expr> {
        Ok(self.plain(term)?)
    }

    /// Likewise, a list of numbers.
    pub fn range(&mut self, term: &Term) -> Result<Range> {
        Ok(self.members(term)?)
    }

    /// A number or a condition.
    pub fn plain(&mut self, term: &Term) -> Lowered<Expr> {
        let span = self.site.unwrap_or(term.span);
        spend(STEP)?;
        self.count_copies(usize::from(self.site.is_some()), span)?;
        Ok(deeper(|| Ok(self.node(term, span)))??.at(span))
    }

    /// The members of a list of numbers, in any order and each once.
    pub fn members(&mut self, term: &Term) -> Lowered<Range> {
        match self.attempt(|this| this.known_range(term))? {
            Some(range) => Ok(range),
            None => self.computation(term).map(|(list, inputs)| Range::Computed(list, inputs)),
        }
    }

    fn known_range(&mut self, term: &Term) -> Lowered<Range> {
        let (parts, span) = (&term.parts, self.site.unwrap_or(term.span));
        Ok(match &term.op {
            Op::Interval => Range::Interval(self.plain(&parts[0])?, self.plain(&parts[1])?),
            Op::List | Op::Set | Op::Bag
                if !parts.iter().any(|part| matches!(part.op, Op::Spread)) =>
            {
                Range::Set(parts.iter().map(|part| self.plain(part)).collect::<Lowered<_>>()?)
            }
            Op::Digits => Range::Digits(self.plain(&parts[0])?),
            Op::Divisors => Range::Divisors(self.plain(&parts[0])?),
            Op::Variable(_, slot) if let Meaning::Plain(set) = self.named(*slot) => {
                Range::Named(set.to_string(), Spot(span))
            }
            Op::Variable(_, slot) if let Meaning::Range(range) = self.named(*slot) => range.clone(),
            Op::Defined(instance) => {
                self.written_out(term, |inner| inner.known_range(&instance.body))?
            }
            _ => Range::Set(self.list_to_use_whole(term)?.certain().ok_or(self.opaque(term))?),
        })
    }

    /// `None` if `work` finds a list opaque, or makes too much of one.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<Option<T>> {
        let (copied, unrolled) = (self.copied, self.unrolled);
        match work(self) {
            Ok(lowered) => return Ok(Some(lowered)),
            Err(Stop::Opaque(_)) => {}
            Err(Stop::Failed(error)) if !error.is_limit() && self.unrolled > unrolled => {
                self.unrolled = MOST_UNROLLED;
            }
            Err(failure) => return Err(failure),
        }
        self.copied = copied;
        Ok(None)
    }

    fn named(&self, slot: Slot) -> &Meaning {
        match slot {
            Slot::Global(at) => &self.globals[at],
            Slot::Local(at) => &self.locals[at],
        }
    }

    pub(super) fn count_copies(&mut self, nodes: usize, span: Span) -> Result<()> {
        self.copied += nodes;
        if self.copied > MAX_COPIED_NODES { Err(too_deep(span)) } else { Ok(()) }
    }

    pub(super) fn count_members(&mut self, members: usize, term: &Term) -> Lowered<()> {
        self.unrolled += members;
        if self.unrolled > MOST_UNROLLED { Err(self.opaque(term)) } else { Ok(()) }
    }

    pub(super) fn copy(&mut self, slot: Slot, span: Span) -> Result<Meaning> {
        let copy = self.named(slot).clone();
        self.count_copies(copy.size() - 1, self.site.unwrap_or(span)).map(|()| copy)
    }

    fn number_in(&mut self, slot: Slot, span: Span) -> Lowered<Expr> {
        match self.copy(slot, span)? {
            Meaning::Plain(expr) => Ok(expr.at(span)),
            _ => Err(Stop::Opaque(span)),
        }
    }

    pub(super) fn shallow(&self, expr: Expr, term: &Term) -> Lowered<Expr> {
        let is_shallow = height(&expr, Expr::children)? <= MAX_DEPTH;
        if is_shallow { Ok(expr) } else { Err(too_deep(self.site.unwrap_or(term.span)).into()) }
    }

    fn node(&mut self, term: &Term, span: Span) -> Lowered<Expr> {
        let parts = &term.parts[..];
        let lowered = match &term.op {
            Op::Variable(_, slot) => return self.number_in(*slot, span),
            Op::Defined(instance) => self.attempt(|this| {
                let expr = this.written_out(term, |inner| inner.plain(&instance.body))?;
                this.shallow(expr, term)
            })?,
            Op::In if parts[0].ty == Type::NUMBER => {
                let member = self.plain(&parts[0])?;
                match self.attempt(|this| this.known_range(&parts[1]))? {
                    Some(range) => Some(self.folded(member.within(range))),
                    None => self.attempt(|this| this.of_list(term))?,
                }
            }
            op if is_arithmetic(op) && parts.iter().all(|part| is_plain(part.ty)) => {
                return self.operation(op, parts, span);
            }
            _ => self.attempt(|this| this.of_list(term))?,
        };
        match lowered {
            Some(expr) => Ok(expr),
            None => self.computation(term).map(|(it, inputs)| Kind::Computed(it, inputs).into()),
        }
    }

    fn operation(&mut self, op: &Op, terms: &[Term], span: Span) -> Lowered<Expr> {
        let mut parts = Vec::new();
        for term in terms {
            let part = self.plain(term)?;
            // What is never reached may index past the end of a list.
            match (op, &part.kind) {
                _ if !self.has_unrolled => {}
                (Op::If, Kind::Bool(truth)) if parts.is_empty() => {
                    return self.plain(&terms[if *truth { 1 } else { 2 }]);
                }
                (Op::And, Kind::Bool(false)) | (Op::Or, Kind::Bool(true)) => {
                    parts.truncate(parts.iter().rposition(Expr::may_fail).map_or(0, |at| at + 1));
                    parts.push(part);
                    break;
                }
                _ => {}
            }
            parts.push(part);
        }
        if let Op::Bitwise(_) = op {
            self.count_copies(parts.iter().map(Expr::size).sum(), span)?;
        }
        Ok(self.folded(arithmetic(op, parts)))
    }

    /// The value of an operation on numerals. A power is shorter as it is.
    pub(super) fn folded(&self, expr: Expr) -> Expr {
        let is_literal = |it: &&Expr| matches!(it.kind, Kind::Number(_) | Kind::Bool(_));
        if !self.has_unrolled
            || matches!(expr.kind, Kind::Binary(Operator::Power, ..))
            || !expr.children().iter().all(is_literal)
        {
            return expr;
        }
        expr.worked_out(&Env::new()).unwrap_or(expr)
    }

    /// Lowers the body of the `let` that `call` uses. Its arguments are worked out first,
    /// so one that may fail must be needed.
    pub(super) fn written_out<T: Clone + Into<Meaning>>(
        &mut self,
        call: &Term,
        body: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let arguments = call.parts.iter().map(|part| self.meaning(part));
        let arguments = arguments.collect::<Lowered<Vec<_>>>()?;
        let doubtful: Vec<Meaning> = arguments.iter().filter(|it| it.may_fail()).cloned().collect();
        let outer = (std::mem::replace(&mut self.locals, arguments), self.site);
        self.site.get_or_insert(call.span);
        let lowered = deeper(|| Ok(body(self)));
        (self.locals, self.site) = outer;
        let lowered = lowered??;
        let is_needed = |argument| lowered.clone().into().fails_with(argument);
        if doubtful.iter().all(is_needed) { Ok(lowered) } else { Err(self.opaque(call)) }
    }

    fn computation(&mut self, term: &Term) -> Lowered<(Arc<Computation>, Vec<Expr>)> {
        let (mut numbers, mut sets, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        let (used_as_sets, span) = (term.sets(), self.site.unwrap_or(term.span));
        for slot in term.uses(self.locals.len()).slots {
            let input = self.number_in(slot, span)?;
            match slot {
                Slot::Global(at) if used_as_sets.contains(&at) => {
                    sets.push((at, input.to_string()))
                }
                _ if input.is_condition() => return Err(Stop::Opaque(span)),
                _ => {
                    numbers.push(slot);
                    inputs.push(input);
                }
            }
        }
        let frame = (self.globals.len(), self.locals.len());
        let computation = Computation::new(term, numbers, sets, frame, span)?;
        self.count_copies(if self.site.is_some() { computation.size() } else { 0 }, span)?;
        Ok((Arc::new(computation), inputs))
    }
}

impl Expr {
    /// Its value, as a numeral or as `true` or `false`.
    pub fn worked_out(&self, env: &Env) -> Result<Self> {
        let value: Self =
            if self.is_condition() { self.holds(env)?.into() } else { self.evaluate(env)?.into() };
        Ok(value.at(self.span))
    }
}

impl Term {
    /// Visits every node, and once those of each `let` that it uses.
    pub(super) fn visit_through(&self, visitor: &mut dyn FnMut(&Self)) {
        let (mut seen, mut open) = (Vec::new(), vec![self]);
        while let Some(term) = open.pop() {
            term.visit(&mut |node| {
                visitor(node);
                if let Op::Defined(instance) = &node.op
                    && !seen.contains(&Arc::as_ptr(instance))
                {
                    seen.push(Arc::as_ptr(instance));
                    open.push(&instance.body);
                }
            });
        }
    }

    /// The global slots that it uses as lists.
    fn sets(&self) -> Vec<usize> {
        let mut sets = Vec::new();
        self.visit_through(&mut |node| match node.op {
            Op::Variable(_, Slot::Global(at)) if node.ty.is_list() => sets.push(at),
            _ => {}
        });
        sets
    }
}

impl Op {
    /// This operation on numbers and conditions, if an [`Expr`] has it.
    pub fn applied(&self, parts: Vec<Expr>) -> Option<Expr> {
        is_arithmetic(self).then(|| arithmetic(self, parts))
    }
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
