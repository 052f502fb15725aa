//! A list, as it is made from the one that a scene is about; and totals over it.

use grundy_expr::term::Fold;
use grundy_expr::{Env, Expr, Function, Kind, Operator};
use num_traits::ToPrimitive;

use super::names::{self, INDEX, MEMBER};
use super::{Scene, Total};
use crate::refusal::require;
use crate::{Checked, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub is_present: Expr,
    pub index: Expr,
    /// A number or a condition.
    pub value: Expr,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// What becomes of each member of the rest, and of those set aside that are `covered`.
    pub general: Option<Item>,
    pub covered: Vec<usize>,
    /// The other members.
    pub own: Vec<Item>,
    /// Whether the indices of those that are present count them off from 1.
    pub is_ordered: bool,
    /// No value that is present is less.
    pub least: Option<i64>,
}

impl Item {
    pub fn new(index: Expr, value: Expr) -> Self {
        Self { is_present: true.into(), index, value }
    }

    /// Any member, as it is.
    pub fn unchanged() -> Self {
        Self::new(Expr::name(INDEX), Expr::name(MEMBER))
    }
}

impl View {
    /// All but the rest.
    pub fn known(&self) -> Vec<Item> {
        let of_member = |general: &Item, member| Item {
            is_present: names::said_of(&general.is_present, member),
            index: names::said_of(&general.index, member),
            value: names::said_of(&general.value, member),
        };
        let covered = self
            .general
            .iter()
            .flat_map(|general| self.covered.iter().map(move |&member| of_member(general, member)));
        self.own.iter().cloned().chain(covered).collect()
    }

    #[must_use]
    pub fn map(&self, change: impl Fn(&Item) -> Item) -> Self {
        let (general, own) = (self.general.as_ref().map(&change), self.own.iter().map(change));
        Self { general, own: own.collect(), ..self.clone() }
    }

    #[must_use]
    fn with_values(&self, value: impl Fn(&Expr) -> Expr) -> Self {
        self.map(|item| Item { value: value(&item.value), ..item.clone() })
    }
}

impl Scene<'_> {
    /// `body` says of a member's place and value whether it is kept, and what it becomes.
    pub(super) fn mapped(
        &mut self,
        list: &View,
        body: impl FnOnce(&mut Self, [Expr; 2]) -> Checked<(Expr, Expr)>,
    ) -> Checked<View> {
        let loop_names = names::in_loop(self.loops.len());
        self.loops.push(list.clone());
        let inner = self.with_own_demands(|scene| body(scene, loop_names.clone().map(Expr::name)));
        let least = inner.as_ref().ok().and_then(|((_, value), _)| self.lower_bound(value));
        self.loops.pop();
        let ((is_kept, value), demand) = inner?;
        let uses_order = [&is_kept, &value, &demand].iter().any(|it| it.mentions(&loop_names[0]));
        require(list.is_ordered || !uses_order, "the order of unordered piles matters")?;
        let at = |expr: &Expr, item: &Item| {
            expr.substitute_all(&loop_names, &[item.index.clone(), item.value.clone()])
        };
        if demand != true.into() {
            let holds = list.map(|item| Item { value: at(&demand, item), ..item.clone() });
            let always = self.fold(Fold::All, &holds)?;
            self.demand(always);
        }
        let mapped = list.map(|item| Item {
            is_present: item.is_present.clone().and(at(&is_kept, item)),
            index: item.index.clone(),
            value: at(&value, item),
        });
        Ok(View { is_ordered: list.is_ordered && is_kept == true.into(), least, ..mapped })
    }

    pub(super) fn length(&mut self, list: &View) -> Checked<Expr> {
        self.total(Total::Sum, &list.with_values(|_| 1.into()))
    }

    /// The member in this place, or 0 if there is none.
    pub(super) fn member_at(&mut self, list: &View, index: &Expr) -> Checked<Expr> {
        let reached = self.loops.iter().enumerate().find_map(|(depth, walked)| {
            let [own_index, value] = names::in_loop(depth).map(Expr::name);
            (walked == list && own_index == *index).then_some(value)
        });
        if let Some(value) = reached {
            return Ok(value);
        }
        require(list.is_ordered, "the order of unordered piles matters")?;
        let there = list.map(|item| Item {
            is_present: item.is_present.clone().and(item.index.clone().equals(index)),
            ..item.clone()
        });
        self.fold(Fold::Max, &there)
    }

    pub(super) fn fold(&mut self, fold: Fold, list: &View) -> Checked<Expr> {
        let clamped = |value: Expr| Expr::call(Function::Max, [value, 0.into()]);
        let is_natural = list.least.is_some_and(|least| least >= 0);
        Ok(match fold {
            Fold::Count => {
                let ones = list.map(|item| Item {
                    is_present: item.is_present.clone().and(item.value.clone()),
                    value: 1.into(),
                    ..item.clone()
                });
                self.total(Total::Sum, &ones)?
            }
            Fold::Any => self.fold(Fold::Count, list)?.greater_than(0),
            Fold::All => self.fold(Fold::Count, &list.with_values(Expr::negated))?.equals(0),
            Fold::Gcd => return Err(Refusal::Unfit("the gcd of a list is not decided")),
            Fold::Sum if is_natural => self.total(Total::Sum, list)?,
            Fold::Sum => {
                self.total(Total::Sum, &list.with_values(|it| clamped(it.clone())))?
                    - self.total(Total::Sum, &list.with_values(|it| clamped(-it.clone())))?
            }
            _ if !is_natural => {
                let always =
                    self.fold(Fold::All, &list.with_values(|it| it.clone().at_least(0)))?;
                self.demand(always);
                self.fold(fold, &View { least: Some(0), ..list.clone() })?
            }
            Fold::Xor => self.total(Total::Xor, list)?,
            Fold::Max => self.total(Total::Greatest, list)?,
            Fold::Min if list.least > Some(0) => self.total(Total::LeastPositive, list)?,
            Fold::Min => {
                let raised = list.with_values(|it| it.clone() + 1);
                clamped(self.total(Total::LeastPositive, &raised)? - 1)
            }
        })
    }

    /// No value that is present may be negative.
    fn total(&mut self, total: Total, list: &View) -> Checked<Expr> {
        let mut terms: Vec<Expr> = list.known().iter().map(or_zero).collect();
        terms.retain(|term| *term != 0.into());
        if total == Total::Sum {
            let ones = terms.extract_if(.., |term| *term == 1.into()).count();
            terms.extend((ones > 0).then(|| ones.into()));
        }
        if let Some(general) = list.general.as_ref().map(or_zero).filter(|it| *it != 0.into()) {
            terms.push(self.tally(total, general)?);
        }
        let mut terms = terms.into_iter();
        let first = terms.next().unwrap_or(0.into());
        self.named(terms.fold(first, |earlier, next| total.with(next, earlier)))
    }

    /// A number that `term` is never below, wherever the lists in it are legal.
    pub(super) fn lower_bound(&self, term: &Expr) -> Option<i64> {
        let natural = |term: &Expr| self.lower_bound(term).filter(|&least| least >= 0);
        let numeral = |term: &Expr| term.as_number()?.to_i64();
        match &term.kind {
            Kind::Number(_) => numeral(term),
            Kind::Name(name) if names::is_in_loop(name) => {
                self.loops.iter().enumerate().find_map(|(depth, list)| {
                    let at = names::in_loop(depth).iter().position(|it| it == name)?;
                    Some([Some(1), list.least][at])
                })?
            }
            Kind::Name(_) => Some(0),
            Kind::Binary(Operator::Add, a, b) => {
                self.lower_bound(a)?.checked_add(self.lower_bound(b)?)
            }
            Kind::Binary(Operator::Subtract, a, b) => self.lower_bound(a)?.checked_sub(numeral(b)?),
            Kind::Binary(Operator::Remainder, ..) | Kind::Call(Function::Abs, _) => Some(0),
            Kind::Binary(_, a, b) => natural(a).and(natural(b)).map(|_| 0),
            Kind::If(_, a, b) => Some(self.lower_bound(a)?.min(self.lower_bound(b)?)),
            Kind::Call(Function::Max, items) => {
                items.iter().filter_map(|it| self.lower_bound(it)).max()
            }
            Kind::Call(Function::Min, items) => {
                items.iter().map(|it| self.lower_bound(it)).min()?
            }
            _ => None,
        }
    }
}

/// Its value if it is present.
fn or_zero(item: &Item) -> Expr {
    let settled = |expr: &Expr| expr.worked_out(&Env::new()).unwrap_or_else(|_| expr.clone());
    let (is_present, value) = (settled(&item.is_present), settled(&item.value));
    match is_present.kind {
        Kind::Bool(true) => value,
        Kind::Bool(false) => 0.into(),
        _ if is_present == value.clone().differs(0) => value,
        _ => Expr::if_else(is_present, value, 0),
    }
}
