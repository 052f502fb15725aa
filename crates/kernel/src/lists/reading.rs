//! Reading the terms of rules and claims in a scene.

use grundy_core::deeper;
use grundy_core::effort::{STEP, spend};
use grundy_expr::defined::{defined, given};
use grundy_expr::term::{Fold, Op, Slot, Term, Type};
use grundy_expr::{Expr, Range};
use num_traits::ToPrimitive;

use super::{Item, Scene, View};
use crate::refusal::require;
use crate::{Checked, Refusal};

/// A longer range of numerals is not written out.
const MOST_NUMERALS: i64 = 16;
/// `let` lines can double a term's size again and again.
const LARGEST_TERM: usize = 5000;

pub(super) const UNREAD: Refusal = Refusal::Unfit("a list is used in a way that is not decided");

/// What a name stands for. A letter is its number in the alphabet.
#[derive(Clone, Debug)]
pub(super) enum Meant {
    Plain(Expr),
    List(View),
}

impl Scene<'_> {
    /// A number, a condition or a letter.
    pub fn plain(&mut self, term: &Term) -> Checked<Expr> {
        let Meant::Plain(expr) = self.meant(term)? else { return Err(UNREAD) };
        let size = expr.size();
        spend(STEP * size as u64)?;
        require(size <= LARGEST_TERM, "a term is too long when it is written out").map(|()| expr)
    }

    pub(super) fn list(&mut self, term: &Term) -> Checked<View> {
        if let Meant::List(list) = self.meant(term)? { Ok(list) } else { Err(UNREAD) }
    }

    fn meant(&mut self, term: &Term) -> Checked<Meant> {
        deeper(|| {
            Ok(match &term.op {
                Op::Variable(_, Slot::Global(slot)) => Ok(self.global(*slot)),
                Op::Variable(_, Slot::Local(slot)) => self.locals.get(*slot).cloned().ok_or(UNREAD),
                Op::Defined(instance) => self.written_out(&instance.body, &term.parts),
                _ if term.ty.is_list() => self.made(term).map(Meant::List),
                _ => self.computed(term).map(Meant::Plain),
            })
        })?
    }

    fn written_out(&mut self, body: &Term, arguments: &[Term]) -> Checked<Meant> {
        let arguments = arguments.iter().map(|it| self.meant(it)).collect::<Checked<_>>()?;
        let outer = std::mem::replace(&mut self.locals, arguments);
        let meant = self.meant(body);
        self.locals = outer;
        meant
    }

    fn computed(&mut self, term: &Term) -> Checked<Expr> {
        let parts = &term.parts[..];
        Ok(match &term.op {
            Op::Letter(letter) => u32::from(*letter).into(),
            Op::Stuck => self.is_stuck.into(),
            Op::Rows => 1.into(),
            Op::Cols => self.length(&self.at.list.clone())?,
            Op::Cell | Op::Has(_) | Op::Fits(_) => self.of_word(term)?,
            Op::Len => {
                let list = self.list(&parts[0])?;
                self.length(&list)?
            }
            Op::Fold(fold) => {
                let list = self.list(&parts[0])?;
                self.fold(*fold, &list)?
            }
            Op::Index => {
                let (list, index) = (self.list(&parts[0])?, self.plain(&parts[1])?);
                let is_inside = self.is_index(&list, &index)?;
                self.demand(is_inside);
                self.member_at(&list, &index)?
            }
            Op::In => {
                let member = self.plain(&parts[0])?;
                self.contains(&parts[1], member)?
            }
            Op::If => {
                let test = self.plain(&parts[0])?;
                let then = self.supposing(test.clone(), |it| it.plain(&parts[1]))?;
                let otherwise = self.supposing(test.negated(), |it| it.plain(&parts[2]))?;
                Expr::if_else(test, then, otherwise)
            }
            Op::And | Op::Or => {
                let in_turn = |scene: &mut Self| {
                    let read = parts.iter().map(|part| {
                        let read = scene.plain(part)?;
                        let goes_on = matches!(term.op, Op::And);
                        scene.assume(if goes_on { read.clone() } else { read.negated() });
                        Ok(read)
                    });
                    read.collect::<Checked<_>>()
                };
                term.op.applied(self.aside(in_turn)?.0).ok_or(UNREAD)?
            }
            op if term.ty != Type::PATTERN => {
                let read = parts.iter().map(|part| self.plain(part)).collect::<Checked<_>>()?;
                let expr = op.applied(read).ok_or(UNREAD)?;
                self.demand(defined(&expr));
                expr
            }
            _ => return Err(UNREAD),
        })
    }

    pub(super) fn is_index(&mut self, list: &View, index: &Expr) -> Checked<Expr> {
        let is_reached = self.loops.iter().enumerate().any(|(depth, walked)| {
            walked == list && index.as_name() == Some(&super::names::in_loop(depth)[0])
        });
        if is_reached {
            return Ok(true.into());
        }
        Ok(index.clone().at_least(1).and(index.clone().at_most(self.length(list)?)))
    }

    pub(super) fn contains(&mut self, range: &Term, member: Expr) -> Checked<Expr> {
        let mut read =
            |parts: &[Term]| parts.iter().map(|it| self.plain(it)).collect::<Checked<Vec<_>>>();
        let has_spread = range.parts.iter().any(|part| matches!(part.op, Op::Spread));
        Ok(match range.op {
            Op::Interval => {
                let ends = read(&range.parts)?;
                member.clone().at_least(&ends[0]).and(member.at_most(&ends[1]))
            }
            Op::List | Op::Set | Op::Bag if !has_spread => {
                member.within(Range::Set(read(&range.parts)?))
            }
            Op::Divisors => member.within(Range::Divisors(read(&range.parts)?.remove(0))),
            _ => {
                let list = self.list(range)?;
                let tests =
                    list.map(|it| Item { value: it.value.clone().equals(&member), ..it.clone() });
                self.fold(Fold::Any, &tests)?
            }
        })
    }

    fn made(&mut self, term: &Term) -> Checked<View> {
        match term.op {
            Op::List | Op::Bag => self.joined(&term.parts, matches!(term.op, Op::List)),
            Op::Each(_) => self.each(&term.parts),
            Op::Interval => {
                let (low, high) = (self.plain(&term.parts[0])?, self.plain(&term.parts[1])?);
                self.numerals(&low, &high).ok_or(UNREAD)
            }
            Op::Set => {
                let list = self.joined(&term.parts, false)?;
                let is_once = |(at, item): (usize, &Item)| {
                    let mut earlier = list.own[..at].iter();
                    item.value.as_number().is_some() && earlier.all(|it| it.value != item.value)
                };
                let is_plain = list.general.is_none() && list.own.iter().enumerate().all(is_once);
                if is_plain { Ok(list) } else { Err(UNREAD) }
            }
            _ => Err(UNREAD),
        }
    }

    fn numerals(&self, low: &Expr, high: &Expr) -> Option<View> {
        let numeral = |end: &Expr| end.evaluate(&Default::default()).ok()?.to_i32().map(i64::from);
        let (low, high) = (numeral(low)?, numeral(high)?);
        (high - low < MOST_NUMERALS).then(|| self.listed((low..=high).map(Expr::from), true))
    }

    /// The items of a list in brackets, of which at most one may have the rest in it.
    pub(super) fn joined(&mut self, items: &[Term], keeps_order: bool) -> Checked<View> {
        if let [Term { op: Op::Spread, parts, .. }] = items {
            let list = self.list(&parts[0])?;
            return Ok(View { is_ordered: list.is_ordered && keeps_order, ..list });
        }
        let (spreads, plain): (Vec<_>, Vec<_>) =
            items.iter().partition(|it| matches!(it.op, Op::Spread));
        let plain = plain.into_iter().map(|it| self.plain(it)).collect::<Checked<Vec<_>>>()?;
        let mut whole = self.listed(plain, keeps_order && spreads.is_empty());
        for spread in spreads {
            append(&mut whole, self.list(&spread.parts[0])?)?;
        }
        Ok(whole)
    }

    /// `parts` are the ranges that have yet to be entered, the condition and the member.
    fn each(&mut self, parts: &[Term]) -> Checked<View> {
        let (range, later) = (&parts[0], &parts[1..]);
        let (list, bounds) = match range.op {
            Op::Interval => {
                let (low, high) = (self.plain(&range.parts[0])?, self.plain(&range.parts[1])?);
                match self.numerals(&low, &high) {
                    Some(list) => (list, None),
                    None => (self.at.list.clone(), Some((low, high))),
                }
            }
            _ => (self.list(range)?, None),
        };
        if list.general.is_none() && bounds.is_none() {
            return self.each_known(&list, later);
        }
        let [condition, member] = later else { return Err(UNREAD) };
        // A range of any length is gone through as places of the position's list.
        let length = self.length(&list)?;
        let part = bounds.clone().filter(|(low, high)| *low != 1.into() || *high != length);
        if let Some((low, high)) = &part {
            let is_inside = low.clone().at_least(1).and(high.clone().at_most(&length));
            self.demand(given(&low.clone().at_most(high), is_inside));
        }
        self.mapped(&list, |scene, [index, value]| {
            let is_reached = part.map_or(true.into(), |(low, high)| {
                index.clone().at_least(low).and(index.clone().at_most(high))
            });
            scene.locals.push(Meant::Plain(if bounds.is_some() { index } else { value }));
            scene.assume(is_reached.clone());
            let is_kept = scene.plain(condition)?;
            scene.assume(is_kept.clone());
            Ok((is_reached.and(is_kept), scene.plain(member)?))
        })
    }

    fn each_known(&mut self, list: &View, later: &[Term]) -> Checked<View> {
        let mut whole = self.listed([], false);
        for item in &list.own {
            let (own, is_kept) = self.aside(|scene| {
                scene.locals.push(Meant::Plain(item.value.clone()));
                scene.assume(item.is_present.clone());
                let [condition, member] = later else { return scene.each(later) };
                let is_kept = scene.plain(condition)?;
                scene.assume(is_kept);
                let value = scene.plain(member)?;
                Ok(scene.listed([value], false))
            })?;
            let kept = |it: &Item| Item {
                is_present: is_kept.clone().and(it.is_present.clone()),
                ..it.clone()
            };
            append(&mut whole, own.map(kept))?;
        }
        Ok(whole)
    }
}

/// `whole` is in no order.
fn append(whole: &mut View, more: View) -> Checked {
    if more.general.is_some() {
        require(whole.general.is_none(), "a list has its other members twice")?;
        (whole.general, whole.covered) = (more.general, more.covered);
    }
    whole.least = whole.least.min(more.least);
    whole.own.extend(more.own);
    Ok(())
}
