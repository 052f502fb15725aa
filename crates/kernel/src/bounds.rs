//! The plain bounds that `where` puts on each number. They are safe: no legal
//! position lies outside them.

use grundy_expr::{Comparison, Env, Expr, Function, Kind, Operator, Range};
use grundy_rules::Rules;
use num_traits::ToPrimitive;

use crate::conditions::{is_natural, names};

/// Larger bounds are ignored, so that sums of bounds cannot overflow.
const LARGEST: i64 = 1 << 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: Option<i64>,
}

struct Known {
    names: Vec<String>,
    bounds: Vec<Bounds>,
}

/// The bounds of each of [`names`].
pub fn of(rules: &Rules) -> Vec<Bounds> {
    let names = names(rules);
    let mut known = Known { bounds: vec![Bounds { low: 0, high: None }; names.len()], names };
    let demands: Vec<&Expr> = rules.domain.iter().flat_map(Expr::conjuncts).collect();
    for _ in 0..=known.names.len() {
        demands.iter().for_each(|demand| known.learn(demand));
    }
    known.bounds
}

impl Known {
    fn learn(&mut self, demand: &Expr) {
        match &demand.kind {
            Kind::Compare(Comparison::LessOrEqual, a, b)
            | Kind::Compare(Comparison::GreaterOrEqual, b, a) => {
                self.order(a, b, 0);
            }
            Kind::Compare(Comparison::Less, a, b) | Kind::Compare(Comparison::Greater, b, a) => {
                self.order(a, b, 1)
            }
            Kind::Compare(Comparison::Equal, a, b) => {
                self.order(a, b, 0);
                self.order(b, a, 0);
            }
            Kind::In(member, range) if let Range::Divisors(multiple) = &**range => {
                self.order(&1.into(), member, 0);
                if is_natural(multiple) {
                    self.order(member, multiple, 0);
                }
            }
            Kind::In(member, range) if matches!(**range, Range::Set(_) | Range::Interval(..)) => {
                let ends: Option<Vec<i64>> = range.children().into_iter().map(constant).collect();
                let ends = ends.unwrap_or_default();
                if let (Some(&low), Some(&high)) = (ends.iter().min(), ends.iter().max()) {
                    self.order(&low.into(), member, 0);
                    self.order(member, &high.into(), 0);
                }
            }
            _ => {}
        }
    }

    /// Takes in that `lesser + gap <= greater`.
    fn order(&mut self, lesser: &Expr, greater: &Expr, gap: i64) {
        if let Some(high) = self.get(greater).and_then(|bounds| bounds.high) {
            self.cap(lesser, high - gap);
        }
        if let (Some(lesser), Some(index)) = (self.get(lesser), self.index(greater)) {
            self.bounds[index].low = self.bounds[index].low.max(lesser.low + gap);
        }
    }

    fn cap(&mut self, term: &Expr, high: i64) {
        match &term.kind {
            Kind::Binary(Operator::Add, a, b) if is_natural(term) => {
                [a, b].into_iter().for_each(|summand| self.cap(summand, high));
            }
            Kind::Call(Function::Max, items) => items.iter().for_each(|item| self.cap(item, high)),
            _ => {
                if let Some(index) = self.index(term) {
                    let old = &mut self.bounds[index].high;
                    *old = Some(old.map_or(high, |old| old.min(high)));
                }
            }
        }
    }

    fn index(&self, term: &Expr) -> Option<usize> {
        self.names.iter().position(|name| term.as_name() == Some(name))
    }

    fn get(&self, term: &Expr) -> Option<Bounds> {
        match self.index(term) {
            Some(index) => Some(self.bounds[index]),
            None => constant(term).map(|number| Bounds { low: number, high: Some(number) }),
        }
    }
}

/// The value of a term without names, if it is of modest size.
pub fn constant(term: &Expr) -> Option<i64> {
    let value = term.evaluate(&Env::new()).ok()?.to_i64()?;
    (-LARGEST..LARGEST).contains(&value).then_some(value)
}
