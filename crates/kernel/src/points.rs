//! The legal positions in a box, stored a column for each number, so that an
//! expression is evaluated at all of them in one pass.

use grundy_core::Result;
use grundy_expr::{Env, Expr, Function, Kind, Operator, Range};
use num_traits::ToPrimitive;

/// One number of the position, or a symbolic parameter.
#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub is_parameter: bool,
    /// The box holds the values `low..=high`.
    pub low: i64,
    pub high: i64,
    /// Whether legal values go on past the box.
    pub is_open: bool,
}

#[derive(Clone, Debug)]
pub struct Points {
    pub axes: Vec<Axis>,
    pub columns: Vec<Vec<i64>>,
}

impl Axis {
    pub fn expr(&self) -> Expr {
        Expr::name(&self.name)
    }

    pub fn length(&self) -> i64 {
        self.high - self.low + 1
    }
}

impl Points {
    /// Every point of the box, the last axis changing fastest.
    pub fn filling(axes: Vec<Axis>) -> Self {
        let count: i64 = axes.iter().map(Axis::length).product();
        let mut stride = count;
        let column = |axis: &Axis| {
            stride /= axis.length().max(1);
            (0..count).map(|at| axis.low + at / stride % axis.length()).collect()
        };
        Self { columns: axes.iter().map(column).collect(), axes }
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn point(&self, at: usize) -> Vec<i64> {
        self.columns.iter().map(|column| column[at]).collect()
    }

    pub fn sum(&self, at: usize) -> i64 {
        self.columns.iter().map(|column| column[at]).sum()
    }

    pub fn env(&self, at: usize) -> Env {
        let names: Vec<&str> = self.axes.iter().map(|axis| axis.name.as_str()).collect();
        Env::of(&names, &self.point(at))
    }

    #[must_use]
    pub fn select(&self, chosen: &[usize]) -> Self {
        let pick = |column: &Vec<i64>| chosen.iter().map(|&at| column[at]).collect();
        Self { axes: self.axes.clone(), columns: self.columns.iter().map(pick).collect() }
    }

    /// The indices of the open axes.
    pub fn open_axes(&self) -> Vec<usize> {
        (0..self.axes.len()).filter(|&axis| self.axes[axis].is_open).collect()
    }

    /// The length of the shortest open axis of the position, or of any longest.
    pub fn edge(&self) -> i64 {
        let open = self.axes.iter().filter(|axis| axis.is_open && !axis.is_parameter);
        open.map(Axis::length).min().or(self.axes.iter().map(Axis::length).max()).unwrap_or(0)
    }

    /// The value of `expr` at every point: 0 or 1 for a condition, and the
    /// nearest `i64` for a number beyond it.
    pub fn column(&self, expr: &Expr) -> Result<Vec<i64>> {
        if let Some(column) = self.quick_column(expr) {
            return Ok(column);
        }
        let exact = |at| {
            let env = self.env(at);
            if expr.is_condition() {
                return expr.holds(&env).map(i64::from);
            }
            let value = expr.evaluate(&env)?;
            Ok(value.to_i64().unwrap_or(if value < 0.into() { i64::MIN } else { i64::MAX }))
        };
        (0..self.len()).map(exact).collect()
    }

    pub fn truth(&self, condition: &Expr) -> Result<Vec<bool>> {
        Ok(self.column(condition)?.into_iter().map(|value| value != 0).collect())
    }

    /// The indices of the points where `condition` holds.
    pub fn satisfying(&self, condition: &Expr) -> Result<Vec<usize>> {
        let truth = self.truth(condition)?;
        Ok((0..self.len()).filter(|&at| truth[at]).collect())
    }

    /// About how many steps [`Self::column`] takes for each point.
    pub fn work(expr: &Expr) -> usize {
        match &expr.kind {
            Kind::In(member, _) => 4 + Self::work(member),
            _ => 1 + expr.children().into_iter().map(Self::work).sum::<usize>(),
        }
    }

    /// `None` wherever machine arithmetic might differ from the exact kind.
    fn quick_column(&self, expr: &Expr) -> Option<Vec<i64>> {
        let of = |expr: &Expr| self.quick_column(expr);
        let fold = |items: &[Expr], join: fn(i64, i64) -> i64| {
            let (first, rest) = items.split_first()?;
            rest.iter()
                .try_fold(of(first)?, |all, item| zip(all, &of(item)?, |a, b| Some(join(a, b))))
        };
        match &expr.kind {
            Kind::Number(number) => Some(vec![number.to_i64()?; self.len()]),
            Kind::Bool(truth) => Some(vec![i64::from(*truth); self.len()]),
            Kind::Name(name) => {
                Some(self.columns[self.axes.iter().position(|axis| axis.name == *name)?].clone())
            }
            Kind::Binary(operator, a, b) => zip(of(a)?, &of(b)?, |a, b| apply(*operator, a, b)),
            Kind::Compare(comparison, a, b) => {
                zip(of(a)?, &of(b)?, |a, b| Some(comparison.holds(&a, &b).into()))
            }
            Kind::Not(a) => Some(of(a)?.into_iter().map(|a| 1 - a).collect()),
            Kind::And(items) | Kind::Call(Function::Min, items) => fold(items, i64::min),
            Kind::Or(items) | Kind::Call(Function::Max, items) => fold(items, i64::max),
            Kind::Call(Function::Abs, items) => {
                of(&items[0])?.into_iter().map(i64::checked_abs).collect()
            }
            Kind::If(test, a, b) => {
                let branches = of(a)?.into_iter().zip(of(b)?);
                let pick = |(test, (a, b))| if test != 0 { a } else { b };
                Some(of(test)?.into_iter().zip(branches).map(pick).collect())
            }
            Kind::In(member, range) => {
                let numbers = range.children().into_iter().map(|item| item.as_number()?.to_i64());
                let mut numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
                let members = of(member)?.into_iter();
                match **range {
                    Range::Interval(..) => Some(
                        members.map(|a| (numbers[0]..=numbers[1]).contains(&a).into()).collect(),
                    ),
                    Range::Set(_) => {
                        numbers.sort_unstable();
                        Some(members.map(|a| numbers.binary_search(&a).is_ok().into()).collect())
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn zip(
    mut left: Vec<i64>,
    right: &[i64],
    join: impl Fn(i64, i64) -> Option<i64>,
) -> Option<Vec<i64>> {
    for (a, &b) in left.iter_mut().zip(right) {
        *a = join(*a, b)?;
    }
    Some(left)
}

pub fn apply(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => (b > 0).then(|| a.div_euclid(b)),
        Operator::Remainder => (b > 0).then(|| a.rem_euclid(b)),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        Operator::Xor => Some(a ^ b),
    }
}
