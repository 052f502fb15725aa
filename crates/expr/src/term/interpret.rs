//! The exact evaluator of checked terms.

use std::ops::ControlFlow;
use std::sync::Arc;

use grundy_core::effort::spend;
use grundy_core::text::count;
use grundy_core::{Error, Result, deeper};

use super::{Cells, Datum, Fold, Int, Op, Slot, Term, Type};
use crate::bitwise::Bitwise;
use crate::eval::blamed;
use crate::{Function, Operator, arithmetic};

const COST_OF_A_NODE: u64 = 16;

/// Whether a walk over members or moves goes on.
pub type Flow = Result<ControlFlow<()>>;

/// The values of names, and the board.
pub struct Interpreter<'a> {
    globals: &'a [Datum],
    board: Option<&'a Cells>,
    /// Whether the player to move has no move. It is asked only where `stuck` is reached.
    pub is_stuck: &'a dyn Fn() -> Result<bool>,
    /// In the order in which they were declared to the checker.
    pub locals: Vec<Datum>,
    /// Where the locals of the innermost `let` start.
    base: usize,
    /// How many `for`s are being gone through; and the folds that have been met within the
    /// outermost, with the values of those that depend on no local name.
    pub(super) loops: usize,
    pub(super) folds: Vec<(*const Term, Option<Datum>)>,
}

impl<'a> Interpreter<'a> {
    pub fn new(globals: &'a [Datum], board: Option<&'a Cells>) -> Self {
        let (locals, folds) = (Vec::new(), Vec::new());
        Self { globals, board, is_stuck: &|| Ok(false), locals, base: 0, loops: 0, folds }
    }

    pub fn number(&mut self, term: &Term) -> Result<Int> {
        Ok(self.value(term)?.number().clone())
    }

    pub fn holds(&mut self, term: &Term) -> Result<bool> {
        Ok(matches!(self.value(term)?, Datum::Truth(true)))
    }

    /// An error points at the part that failed.
    #[inline]
    pub fn value(&mut self, term: &Term) -> Result<Datum> {
        spend(COST_OF_A_NODE)?;
        match &term.op {
            Op::Variable(_, Slot::Global(slot)) => Ok(self.globals[*slot].clone()),
            Op::Variable(_, Slot::Local(slot)) => Ok(self.locals[self.base + slot].clone()),
            _ => deeper(|| self.compute(term)).map_err(|error| blamed(error, term.span)),
        }
    }

    /// Does `work` with `values` as further locals.
    pub fn with<T>(
        &mut self,
        values: impl IntoIterator<Item = Datum>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.locals.len();
        self.locals.extend(values);
        let result = work(self);
        self.locals.truncate(outer);
        result
    }

    fn board(&self) -> &'a Cells {
        self.board.expect("a term that looks at a board was checked to have one")
    }

    fn compute(&mut self, term: &Term) -> Result<Datum> {
        let parts = &term.parts[..];
        Ok(match &term.op {
            Op::Number(number) => match i64::try_from(number) {
                Ok(small) => small.into(),
                _ => spend(arithmetic::copying_cost(number)).map(|()| number.clone().into())?,
            },
            Op::Bool(truth) => Datum::Truth(*truth),
            Op::Letter(letter) => Datum::Letter(*letter),
            Op::Pattern(pattern) => Datum::Pattern(pattern.clone()),
            Op::Defined(instance) => {
                let arguments = parts.iter().map(|part| self.value(part));
                let (arguments, base) = (arguments.collect::<Result<Vec<_>>>()?, self.locals.len());
                let outer = std::mem::replace(&mut self.base, base);
                let value = self.with(arguments, |inner| inner.value(&instance.body));
                self.base = outer;
                value.map_err(|error| instance.definition.locate(error))?
            }
            Op::Negate => {
                Datum::Number(Int::ZERO.apply(Operator::Subtract, &self.number(&parts[0])?)?)
            }
            Op::Binary(_) if term.ty == Type::PATTERN => self.pattern(parts)?,
            Op::Binary(operator) => {
                Datum::Number(self.number(&parts[0])?.apply(*operator, &self.number(&parts[1])?)?)
            }
            Op::Bitwise(function) => {
                let (a, b) = (self.number(&parts[0])?.big(), self.number(&parts[1])?.big());
                spend(arithmetic::copying_cost(&a) + arithmetic::copying_cost(&b))?;
                if *function == Bitwise::And { a & b } else { a | b }.into()
            }
            Op::Function(function) => self.function(*function, parts)?,
            Op::If => {
                let branch = if self.holds(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(branch)?
            }
            Op::Len => Datum::Number(self.value(&parts[0])?.members().len().into()),
            Op::Index => self.index(&parts[0], &parts[1])?,
            Op::Fold(fold) if self.loops > 0 => self.inner_fold(*fold, term)?,
            Op::Fold(fold) => self.fold(*fold, &parts[0])?,
            Op::Rows => Datum::Number(self.board().rows.into()),
            Op::Cols => Datum::Number(self.board().cols.into()),
            Op::Cell => {
                let from_0 =
                    |number: Int| number.small().map_or(-1, |small| small.saturating_sub(1));
                let place = (from_0(self.number(&parts[0])?), from_0(self.number(&parts[1])?));
                Datum::Letter(self.board().at(place))
            }
            Op::Fits(ways) => {
                let pattern = self.value(&parts[0])?.pattern();
                Datum::Number(self.board().fits(&pattern, *ways, usize::MAX)?.into())
            }
            _ if term.ty.is_list() => Datum::List(self.list(term)?),
            _ => Datum::Truth(self.decide(term)?),
        })
    }

    fn decide(&mut self, term: &Term) -> Result<bool> {
        let parts = &term.parts[..];
        Ok(match &term.op {
            Op::Compare(comparison) => {
                let (a, b) = (self.value(&parts[0])?, self.value(&parts[1])?);
                a.pay_to_compare()?;
                comparison.holds(&a, &b)
            }
            Op::In => {
                let member = self.value(&parts[0])?;
                self.contains(&parts[1], &member)?
            }
            Op::Divides => {
                arithmetic::divides(&self.number(&parts[0])?.big(), &self.number(&parts[1])?.big())?
            }
            Op::Congruent => {
                let difference = self.number(&parts[0])?.big() - self.number(&parts[1])?.big();
                arithmetic::is_multiple_of_modulus(&difference, &self.number(&parts[2])?.big())?
            }
            Op::Not => !self.holds(&parts[0])?,
            Op::And | Op::Or => {
                let decisive = matches!(term.op, Op::Or);
                for part in parts {
                    if self.holds(part)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
            Op::Stuck => (self.is_stuck)()?,
            Op::Has(ways) => {
                let pattern = self.value(&parts[0])?.pattern();
                self.board().fits(&pattern, *ways, 1)? > 0
            }
            _ => unreachable!("the term was checked"),
        })
    }

    fn function(&mut self, function: Function, arguments: &[Term]) -> Result<Datum> {
        let first = self.number(&arguments[0])?;
        let mut rest = arguments[1..].iter().map(|argument| self.number(argument));
        Ok(match (function, first.small()) {
            (Function::Min, _) => Datum::Number(rest.try_fold(first, |a, b| b.map(|b| a.min(b)))?),
            (Function::Max, _) => Datum::Number(rest.try_fold(first, |a, b| b.map(|b| a.max(b)))?),
            (Function::Even | Function::Odd, Some(n)) => {
                Datum::Truth((n % 2 == 0) == (function == Function::Even))
            }
            (Function::Abs, Some(n)) if n != i64::MIN => n.abs().into(),
            _ => {
                let numbers = [Ok(first)].into_iter().chain(rest).map(|number| Ok(number?.big()));
                let numbers = numbers.collect::<Result<Vec<_>>>()?;
                match function.is_condition() {
                    true => Datum::Truth(function.test(&numbers)?),
                    false => function.apply(&numbers)?.into(),
                }
            }
        })
    }

    fn pattern(&mut self, parts: &[Term]) -> Result<Datum> {
        let pattern = match (self.value(&parts[0])?, self.value(&parts[1])?) {
            (Datum::Number(times), pattern) | (pattern, Datum::Number(times)) => {
                if times < Int::ZERO {
                    return Err(Error::bad_input(format!(
                        "a pattern cannot be repeated {times} times"
                    ))
                    .with_help("rule this case out with a condition, such as `if k > 0`"));
                }
                let times = times.small().and_then(|times| times.try_into().ok());
                pattern.pattern().repeated(times.unwrap_or(usize::MAX))?
            }
            (first, second) => first.pattern().joined(&second.pattern())?,
        };
        Ok(Datum::Pattern(Arc::new(pattern)))
    }

    fn index(&mut self, list: &Term, index: &Term) -> Result<Datum> {
        let (whole, index) = (self.value(list)?, self.number(index)?);
        let members = whole.members();
        let from_0 = index.small().and_then(|index| usize::try_from(index).ok()?.checked_sub(1));
        from_0.and_then(|at| members.get(at)).cloned().ok_or_else(|| {
            let has = count(members.len(), "member");
            Error::bad_input(format!("the index {index} is outside `{list}`, which has {has}"))
                .with_help(format!("members count from 1 to `len({list})`; test the index first"))
        })
    }

    /// So `count(x == max(xs) for x in xs)` goes through the list twice, and not for each member.
    fn inner_fold(&mut self, fold: Fold, term: &Term) -> Result<Datum> {
        let met = self.folds.iter().find(|(known, _)| std::ptr::eq(*known, term)).cloned();
        if let Some((_, Some(value))) = met {
            return Ok(value);
        }
        let value = self.fold(fold, &term.parts[0])?;
        if met.is_none() {
            let is_fixed = term.uses(self.locals.len() - self.base).locals_needed() == 0;
            self.folds.push((term, is_fixed.then(|| value.clone())));
        }
        Ok(value)
    }

    fn fold(&mut self, fold: Fold, list: &Term) -> Result<Datum> {
        if matches!(fold, Fold::Any | Fold::All) {
            let decisive = Datum::Truth(fold == Fold::Any);
            let flow = self.stream(list, &mut |member| {
                Ok(if member == decisive {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
            return Ok(Datum::Truth(flow.is_break() == (fold == Fold::Any)));
        }
        let mut total: Option<Int> = None;
        let _ = self.stream(list, &mut |member| {
            let next = match member {
                Datum::Truth(truth) => Int::Small(truth.into()),
                _ => member.number().clone(),
            };
            total = Some(match (fold, total.take()) {
                (Fold::Gcd, so_far) => {
                    arithmetic::gcd(&so_far.unwrap_or(Int::ZERO).big(), &next.big())?.into()
                }
                (_, None) => next,
                (Fold::Min, Some(so_far)) => so_far.min(next),
                (Fold::Max, Some(so_far)) => so_far.max(next),
                (Fold::Xor, Some(so_far)) => so_far.apply(Operator::Xor, &next)?,
                (_, Some(so_far)) => so_far.apply(Operator::Add, &next)?,
            });
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Datum::Number(total.unwrap_or(Int::ZERO)))
    }
}
