//! The members of lists and ranges. Where it can be, a range is walked and not listed.

use std::ops::ControlFlow;
use std::sync::Arc;

use grundy_core::effort::{STEP, ensure_room, spend};
use grundy_core::{Error, Result};

use super::{Datum, Flow, Int, Interpreter, Op, Term};
use crate::{Operator, arithmetic, factors};

const MOST_MEMBERS: usize = 1 << 20;

/// The members that a range has yet to give.
pub enum Members {
    Interval {
        next: Int,
        last: Int,
    },
    List {
        members: Arc<[Datum]>,
        next: usize,
    },
    /// With the place in each list of the next choice, if there is one.
    Choices {
        lists: Arc<[Datum]>,
        next: Option<Vec<usize>>,
    },
}

impl Members {
    pub fn advance(&mut self) -> Result<Option<Datum>> {
        spend(STEP / 4)?;
        Ok(match self {
            Self::Interval { next, last } if *next > *last => None,
            Self::Interval { next, .. } => {
                let after = next.apply(Operator::Add, &Int::Small(1))?;
                Some(Datum::Number(std::mem::replace(next, after)))
            }
            Self::List { members, next } => {
                *next += 1;
                members.get(*next - 1).cloned()
            }
            Self::Choices { lists, next } => {
                let Some(places) = next else { return Ok(None) };
                spend(STEP + 8 * lists.len() as u64)?;
                let chosen =
                    lists.iter().zip(&*places).map(|(list, &at)| list.members()[at].clone());
                let choice = Datum::List(chosen.collect());
                match (0..lists.len()).rfind(|&at| places[at] + 1 < lists[at].members().len()) {
                    Some(at) => {
                        places[at] += 1;
                        places[at + 1..].fill(0);
                    }
                    None => *next = None,
                }
                Some(choice)
            }
        })
    }
}

impl Interpreter<'_> {
    pub fn members(&mut self, range: &Term) -> Result<Members> {
        let parts = &range.parts;
        Ok(match range.op {
            Op::Interval => {
                Members::Interval { next: self.number(&parts[0])?, last: self.number(&parts[1])? }
            }
            Op::Choices => {
                let lists = self.value(&parts[0])?.members().clone();
                let has_any = lists.iter().all(|list| !list.members().is_empty());
                Members::Choices { next: has_any.then(|| vec![0; lists.len()]), lists }
            }
            _ => Members::List { members: self.value(range)?.members().clone(), next: 0 },
        })
    }

    /// Gives `take` each member in turn.
    pub(super) fn stream(&mut self, list: &Term, take: &mut dyn FnMut(Datum) -> Flow) -> Flow {
        if let Op::Each(_) = list.op {
            self.loops += 1;
            let flow = self.each(&list.parts, take);
            self.loops -= 1;
            if self.loops == 0 {
                self.folds.clear();
            }
            return flow;
        }
        let mut members = self.members(list)?;
        while let Some(member) = members.advance()? {
            if take(member)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// `parts` are the ranges that have yet to be entered, the condition and the member.
    fn each(&mut self, parts: &[Term], take: &mut dyn FnMut(Datum) -> Flow) -> Flow {
        if let [condition, member] = parts {
            let is_kept = self.holds(condition)?;
            return if is_kept { take(self.value(member)?) } else { Ok(ControlFlow::Continue(())) };
        }
        let mut members = self.members(&parts[0])?;
        while let Some(member) = members.advance()? {
            if self.with([member], |inner| inner.each(&parts[1..], take))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(super) fn contains(&mut self, range: &Term, wanted: &Datum) -> Result<bool> {
        match (&range.op, wanted) {
            (Op::Interval, Datum::Number(number)) => {
                Ok((self.number(&range.parts[0])?..=self.number(&range.parts[1])?).contains(number))
            }
            (Op::Divisors, Datum::Number(number)) => {
                factors::is_divisor(&number.big(), &self.number(&range.parts[0])?.big())
            }
            _ => {
                let mut look = |member: Datum| {
                    member.pay_to_compare()?;
                    Ok(if member == *wanted {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                };
                Ok(self.stream(range, &mut look)?.is_break())
            }
        }
    }

    /// The value of a term that makes a list.
    pub(super) fn list(&mut self, term: &Term) -> Result<Arc<[Datum]>> {
        let mut members = Vec::new();
        let mut push = |member| {
            if members.len() >= MOST_MEMBERS {
                let message = format!("a list can have at most {MOST_MEMBERS} members");
                return Err(Error::unsettled(message));
            }
            if members.len() == members.capacity() && members.len() > 1 << 12 {
                ensure_room(3 * members.len() * size_of::<Datum>())?;
            }
            members.push(member);
            Ok(ControlFlow::Continue(()))
        };
        match term.op {
            Op::Digits | Op::Divisors => {
                let number = self.number(&term.parts[0])?.big();
                let numbers = match term.op {
                    Op::Digits => arithmetic::all_digits(&number)?,
                    _ => factors::divisors(&number)?,
                };
                return Ok(numbers.into_iter().map(Datum::from).collect());
            }
            Op::List | Op::Set | Op::Bag => {
                for item in &term.parts {
                    let _ = match item.op {
                        Op::Spread => self.stream(&item.parts[0], &mut push)?,
                        _ => push(self.value(item)?)?,
                    };
                }
            }
            _ => drop(self.stream(term, &mut push)?),
        }
        spend(STEP + 16 * members.len() as u64)?;
        if matches!(term.op, Op::Set | Op::Bag) {
            members.iter().try_for_each(Datum::pay_to_compare)?;
            members.sort();
        }
        if matches!(term.op, Op::Set) {
            members.dedup();
        }
        Ok(members.into())
    }
}
