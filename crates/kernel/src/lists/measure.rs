//! Why play ends.

use grundy_expr::Expr;
use grundy_expr::defined::given;
use grundy_expr::term::Term;

use super::names;
use super::{Item, Position, Scene};
use crate::Checked;

/// Every move lowers it, in dictionary order.
#[derive(Clone, Debug, Default)]
pub struct Measure {
    /// Natural numbers.
    pub totals: Vec<Term>,
    pub then: Option<Order>,
}

/// An order of lists in which none can fall for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Rows of one length, by the first member in which they differ; or by the last.
    FromFirst,
    FromLast,
    /// Some members give way to any number that are smaller than the largest of them.
    BySize,
}

/// That `after` is below `before`; or is equal, and `later` holds.
fn falls(before: Expr, after: Expr, later: Expr) -> Expr {
    let is_level = (later != false.into()).then(|| after.clone().equals(&before).and(later));
    Expr::any([after.less_than(before)].into_iter().chain(is_level))
}

impl Scene<'_> {
    /// That a move of all the members that are set aside lowers `measure`.
    pub fn lowers(&mut self, measure: &Measure, results: &[(Expr, Position)]) -> Checked<Expr> {
        let in_order = |order| {
            Expr::any(
                results.iter().map(|(when, after)| when.clone().and(self.is_below(order, after))),
            )
        };
        let mut is_lower = measure.then.map_or(false.into(), in_order);
        for total in measure.totals.iter().rev() {
            is_lower = falls(self.plain(total)?, self.after(results, total)?, is_lower);
        }
        Ok(is_lower)
    }

    fn is_below(&self, order: Order, after: &Position) -> Expr {
        let (list, old) = (&after.list, self.members.iter().map(|&it| names::value(it)));
        let keeps_values = list.general.iter().all(|it| it.value == Item::unchanged().value);
        if !keeps_values || list.general.is_some() && !list.covered.is_empty() {
            return false.into();
        }
        if order == Order::BySize {
            let is_smaller = |item: &Item| {
                given(
                    &item.is_present,
                    Expr::any(old.clone().map(|it| item.value.clone().less_than(it))),
                )
            };
            return Expr::all(list.own.iter().map(is_smaller)).and((old.len() > 0).into());
        }
        // With the others in their places, the new members fill those of the old.
        let is_in_place = list.is_ordered
            && list.general == Some(Item::unchanged())
            && list.own.len() == old.len()
            && list.own.iter().all(|item| item.is_present == true.into());
        let mut pairs: Vec<_> = old.zip(&list.own).filter(|_| is_in_place).collect();
        if order == Order::FromFirst {
            pairs.reverse();
        }
        pairs
            .into_iter()
            .fold(false.into(), |later, (old, new)| falls(old, new.value.clone(), later))
    }
}
