//! A [`Term`] at every lane at once. It fails if it does at any lane, even at one where a
//! test would have spared it.

use grundy_expr::{Comparison, Function, Operator};

use super::column::{Column, narrow};
use super::term::{Members, Term, call};

impl Term {
    pub fn column(&self, slots: &[Column]) -> Option<Column> {
        let of = |term: &Self| term.column(slots);
        match self {
            Self::Constant(number) => Some((*number).into()),
            Self::Slot(slot) => Some(slots[*slot].clone()),
            Self::Beyond => None,
            Self::Binary(operator, pair) => of(&pair[0])?.apply(*operator, &of(&pair[1])?),
            Self::Compare(comparison, pair) => of(&pair[0])?.compare(*comparison, &of(&pair[1])?),
            Self::Divides(pair) => of(&pair[1])?.apply(Operator::Remainder, &of(&pair[0])?)?.not(),
            Self::If(terms) => match of(&terms[0])? {
                Column::Line { first, step: 0 } => of(&terms[if first != 0 { 1 } else { 2 }]),
                test => test.choose(&of(&terms[1])?, &of(&terms[2])?),
            },
            Self::Call(function, arguments) => call_on(*function, arguments, slots),
            Self::All(items) => items.iter().try_fold(Column::from(1), |all, item| {
                if all.same() == Some(0) { Some(all) } else { all.and(&of(item)?) }
            }),
            Self::Any(items) => items.iter().try_fold(Column::from(0), |any, item| {
                if any.same() == Some(1) { Some(any) } else { any.choose(&any, &of(item)?) }
            }),
            Self::In(member, members) => match &**members {
                Members::Constants(all) => {
                    of(member)?.zip_exactly(&0.into(), false, |member, _| {
                        Some(all.binary_search(&member).is_ok().into())
                    })
                }
                _ => self.lane_by_lane(slots),
            },
        }
    }

    fn lane_by_lane(&self, slots: &[Column]) -> Option<Column> {
        let mut numbers = vec![0; slots.len()];
        let at = |lane| {
            numbers.iter_mut().zip(slots).for_each(|(number, slot)| *number = slot.at(lane));
            narrow(self.value(&numbers))
        };
        Column::from_fn(at)
    }
}

fn call_on(function: Function, arguments: &[Term], slots: &[Column]) -> Option<Column> {
    let (first, rest) = arguments.split_first()?;
    let (first, names) = (first.column(slots)?, [Term::Slot(0), Term::Slot(1)]);
    let is_monotone = matches!(function, Function::Isqrt | Function::Log);
    let exactly = |a: &Column, b: &Column, count: usize| {
        a.zip_exactly(b, is_monotone, |a, b| call(function, &names[..count], &[a, b]))
    };
    match function {
        Function::Odd => first.apply(Operator::Remainder, &2.into()),
        Function::Even => first.apply(Operator::Remainder, &2.into())?.not(),
        _ if rest.is_empty() => exactly(&first, &0.into(), 1),
        _ => rest.iter().try_fold(first, |a, b| match (function, b.column(slots)?) {
            (Function::Min, b) => a.compare(Comparison::Less, &b)?.choose(&a, &b),
            (Function::Max, b) => a.compare(Comparison::Less, &b)?.choose(&b, &a),
            (_, b) => exactly(&a, &b, 2),
        }),
    }
}
