//! Lowering what is said of a short list by saying it of each member. The expression has
//! the term's value, and fails wherever the term does.

use grundy_core::deeper;
use grundy_core::effort::{STEP, spend};
use num_traits::ToPrimitive;

use super::lower::{Lowered, Stop};
use super::{Fold, Lowering, Meaning, Member, Op, Term, Type, Unrolled};
use crate::{Comparison, Env, Expr, Kind, Range};

/// A longer list is left to the interpreter.
const MOST_MEMBERS: usize = 64;

impl Lowering {
    /// What a term of any type stands for.
    pub fn meaning(&mut self, term: &Term) -> Lowered<Meaning> {
        match &term.op {
            _ if !term.ty.is_list() => self.plain(term).map(Meaning::Plain),
            Op::Variable(_, slot) => Ok(match self.copy(*slot, term.span)? {
                Meaning::Plain(_) => Meaning::Range(self.members(term)?),
                other => other,
            }),
            Op::Defined(instance) => self.written_out(term, |inner| inner.meaning(&instance.body)),
            Op::Interval | Op::Divisors => self.members(term).map(Meaning::Range),
            _ => self.list(term).map(Meaning::List),
        }
    }

    /// A list whose members may be left unused, since none of them can fail.
    pub fn list(&mut self, term: &Term) -> Lowered<Unrolled> {
        let list = self.list_to_use_whole(term)?;
        if list.may_fail() { Err(self.opaque(term)) } else { Ok(list) }
    }

    /// The caller must use every member, so that no error is lost.
    pub fn list_to_use_whole(&mut self, term: &Term) -> Lowered<Unrolled> {
        spend(STEP)?;
        self.has_unrolled = true;
        self.count_members(1, term)?;
        let list = deeper(|| Ok(self.list_of(term)))??;
        self.count_members(list.members.len(), term)?;
        if list.members.len() <= MOST_MEMBERS { Ok(list) } else { Err(self.opaque(term)) }
    }

    fn list_of(&mut self, term: &Term) -> Lowered<Unrolled> {
        let (parts, opaque) = (&term.parts, self.opaque(term));
        match &term.op {
            Op::List => self.items(parts),
            Op::Set | Op::Bag => {
                let items = self.items(parts)?;
                in_braces(items, matches!(term.op, Op::Set)).ok_or(opaque)
            }
            Op::Each(_) => {
                let mut list = Unrolled::default();
                self.each(parts, true.into(), &mut list).map(|()| list)
            }
            Op::If => match self.plain(&parts[0])?.kind {
                Kind::Bool(truth) => self.list(&parts[if truth { 1 } else { 2 }]),
                _ => Err(opaque),
            },
            Op::Index => self.member(term).and_then(|member| listed(member).ok_or(opaque)),
            Op::Variable(..) | Op::Defined(_) | Op::Interval | Op::Divisors => {
                listed(self.meaning(term)?).ok_or(opaque)
            }
            _ => Err(opaque),
        }
    }

    fn items(&mut self, items: &[Term]) -> Lowered<Unrolled> {
        let mut list = Unrolled::default();
        for item in items {
            if let Op::Spread = item.op {
                let spread = self.list_to_use_whole(&item.parts[0])?;
                list.is_shuffled |= spread.is_shuffled;
                list.members.extend(spread.members);
            } else {
                list.members.push(self.meaning(item)?.into());
            }
        }
        Ok(list)
    }

    /// `parts` are the ranges that have yet to be entered, the condition and the member.
    fn each(&mut self, parts: &[Term], is_present: Expr, list: &mut Unrolled) -> Lowered<()> {
        if let [condition, member] = parts {
            let condition = self.plain(condition)?;
            if condition.kind != Kind::Bool(false) {
                let (is_present, value) = (is_present.and(condition), self.meaning(member)?);
                list.members.push(Member { is_present, value, home: None });
            }
            return Ok(());
        }
        let range = self.list(&parts[0])?;
        list.is_shuffled |= range.is_shuffled;
        for member in range.members {
            self.locals.push(member.value);
            let done = self.each(&parts[1..], is_present.clone().and(member.is_present), list);
            self.locals.pop();
            done?;
        }
        Ok(())
    }

    /// A number or a condition that is made of a list.
    pub(super) fn of_list(&mut self, term: &Term) -> Lowered<Expr> {
        let parts = &term.parts;
        let expr = match term.op {
            Op::Fold(fold @ (Fold::Any | Fold::All)) => self.searched(&parts[0])?.fold(fold),
            Op::Fold(fold) => self.list_to_use_whole(&parts[0])?.fold(fold),
            Op::Len => self.list_to_use_whole(&parts[0])?.length(),
            Op::Index => self.member(term)?.plain().cloned(),
            Op::In if parts[0].ty == Type::NUMBER => {
                let wanted = self.plain(&parts[0])?;
                let list = self.searched(&parts[1])?;
                let tests = list.tests(|member| wanted.clone().equals(member));
                let is_compared = list.members.first().is_some_and(Member::is_certain);
                tests.filter(|_| is_compared || !wanted.may_fail()).map(Expr::any)
            }
            Op::Compare(comparison) if parts.iter().any(|part| part.ty == Type::NUMBERS) => {
                let (a, b) = (self.in_order(&parts[0])?, self.in_order(&parts[1])?);
                a.certain().zip(b.certain()).map(|(a, b)| {
                    let pairs = a.iter().zip(&b).map(|(a, b)| a.clone().equals(b));
                    let same = if a.len() == b.len() { Expr::all(pairs) } else { false.into() };
                    if comparison == Comparison::Equal { same } else { same.negated() }
                })
            }
            _ => None,
        };
        let expr = expr.ok_or(self.opaque(term))?;
        self.count_copies(expr.size(), term.span)?;
        self.shallow(self.folded(expr), term)
    }

    /// A list that is read up to the first member that decides. Only a `for` makes its
    /// members as they are read, and then their order says which errors are met.
    fn searched(&mut self, term: &Term) -> Lowered<Unrolled> {
        let list = self.list_to_use_whole(term)?;
        let stops_alike = matches!(term.op, Op::Each(_)) && list.is_in_order();
        if stops_alike || !list.may_fail() { Ok(list) } else { Err(self.opaque(term)) }
    }

    /// A list whose order can be relied on.
    fn in_order(&mut self, term: &Term) -> Lowered<Unrolled> {
        Some(self.list(term)?).filter(Unrolled::is_in_order).ok_or(self.opaque(term))
    }

    /// The member that an index picks, where it is known which that is.
    fn member(&mut self, term: &Term) -> Lowered<Meaning> {
        let (list, index) = (self.in_order(&term.parts[0])?, self.plain(&term.parts[1])?);
        let index = constant(&index).and_then(|index| usize::try_from(index).ok());
        let up_to = index.and_then(|index| list.members.get(..index));
        let member = up_to.filter(|all| all.iter().all(Member::is_certain)).and_then(<[_]>::last);
        member.map(|member| member.value.clone()).ok_or(self.opaque(term))
    }

    pub(super) fn opaque(&self, term: &Term) -> Stop {
        Stop::Opaque(self.site.unwrap_or(term.span))
    }
}

fn constant(number: &Expr) -> Option<i64> {
    number.free_names().is_empty().then(|| number.evaluate(&Env::new()).ok()?.to_i64())?
}

fn listed(meaning: Meaning) -> Option<Unrolled> {
    match meaning {
        Meaning::List(list) => Some(list),
        Meaning::Range(Range::Interval(low, high)) => {
            let all = (constant(&low)?..=constant(&high)?).take(MOST_MEMBERS + 1);
            Some(Unrolled::of(all.map(Expr::from)))
        }
        Meaning::Range(Range::Divisors(number)) => {
            constant(&number).filter(|number| number.unsigned_abs() < 1 << 32)?;
            let all = Range::Divisors(number).members(&Env::new()).ok()?;
            Some(Unrolled::of(all.into_iter().map(Expr::from)))
        }
        _ => None,
    }
}

/// Braces put numbers in rising order, and a set has each once.
fn in_braces(mut list: Unrolled, is_set: bool) -> Option<Unrolled> {
    let numbers = list.certain().filter(|all| all.iter().all(|it| it.as_number().is_some()));
    if let Some(mut numbers) = numbers {
        numbers.sort_by(|a, b| a.as_number().cmp(&b.as_number()));
        numbers.dedup_by(|a, b| is_set && a == b);
        return Some(Unrolled::of(numbers));
    }
    if list.members.len() > MOST_MEMBERS {
        return None;
    }
    // From the last, so that each is compared with the earlier ones as they were written.
    for at in (1..list.members.len()).rev().filter(|_| is_set) {
        let earlier = Unrolled { members: list.members[..at].to_vec(), is_shuffled: true };
        let member = &mut list.members[at];
        let value = member.value.plain().filter(|value| !value.is_condition())?;
        let is_repeat = Expr::any(earlier.tests(|other| value.clone().equals(other))?);
        (member.is_present, member.home) =
            (member.is_present.clone().and(is_repeat.negated()), None);
    }
    Some(Unrolled { is_shuffled: true, ..list })
}
