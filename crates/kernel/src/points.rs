//! The legal positions in a box, stored a column for each number, so that an
//! expression is evaluated at all of them in one pass.

use grundy_core::Result;
use grundy_expr::{Env, Expr, Function, Kind, Operator, Range};
use num_traits::ToPrimitive;

/// Stands in a column wherever machine arithmetic might differ from the exact kind.
const DOUBTFUL: i64 = i64::MIN;
/// Up to here, primes are told by trial division.
const LARGEST_DIVIDED: i64 = 1 << 26;

/// Takes one more column into those so far.
type Join = fn(Vec<i64>, &[i64]) -> Vec<i64>;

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
        if let Some(column) = self.quick_column(expr).filter(|column| !column.contains(&DOUBTFUL)) {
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

    /// `None` for a kind of expression that has no machine arithmetic.
    fn quick_column(&self, expr: &Expr) -> Option<Vec<i64>> {
        let of = |expr: &Expr| self.quick_column(expr);
        let fold = |items: &[Expr], join: Join| {
            let (first, rest) = items.split_first()?;
            rest.iter().try_fold(of(first)?, |all, item| Some(join(all, &of(item)?)))
        };
        Some(match &expr.kind {
            Kind::Number(number) => vec![number.to_i64()?; self.len()],
            Kind::Bool(truth) => vec![i64::from(*truth); self.len()],
            Kind::Name(name) => {
                self.columns[self.axes.iter().position(|axis| axis.name == *name)?].clone()
            }
            Kind::Binary(operator, a, b) => zip(of(a)?, &of(b)?, |a, b| apply(*operator, a, b)),
            Kind::Compare(comparison, a, b) => {
                zip(of(a)?, &of(b)?, |a, b| Some(comparison.holds(&a, &b).into()))
            }
            Kind::Divides(a, b) => {
                zip(of(a)?, &of(b)?, |a, b| Some((b == 0 || a != 0 && b % a == 0).into()))
            }
            Kind::Not(a) => map(of(a)?, |a| Some(1 - a)),
            Kind::And(items) => fold(items, |all, next| going_on(all, 1, next))?,
            Kind::Or(items) => fold(items, |all, next| going_on(all, 0, next))?,
            Kind::Call(function, items) => match (function, &items[..]) {
                (Function::Min, _) => fold(items, |a, b| zip(a, b, |a, b| Some(a.min(b))))?,
                (Function::Max, _) => fold(items, |a, b| zip(a, b, |a, b| Some(a.max(b))))?,
                (_, [a]) if !function.has_base() => map(of(a)?, unary(*function)?),
                (_, [a, b]) => zip(of(a)?, &of(b)?, binary(*function)?),
                _ => return None,
            },
            Kind::If(test, a, b) => {
                let branches = of(a)?.into_iter().zip(of(b)?);
                let pick = |(test, (a, b))| match test {
                    DOUBTFUL => DOUBTFUL,
                    0 => b,
                    _ => a,
                };
                of(test)?.into_iter().zip(branches).map(pick).collect()
            }
            Kind::In(member, range) if let Range::Digits(number) = &**range => {
                zip(of(member)?, &of(number)?, |digit, n| {
                    let rests = std::iter::successors(Some(n.abs()), |rest| {
                        (*rest >= 10).then(|| rest / 10)
                    });
                    Some(rests.map(|rest| rest % 10).any(|own| own == digit).into())
                })
            }
            Kind::In(member, range) => {
                let numbers = range.children().into_iter().map(|item| item.as_number()?.to_i64());
                let mut numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
                match **range {
                    Range::Interval(..) => {
                        map(of(member)?, |a| Some((numbers[0]..=numbers[1]).contains(&a).into()))
                    }
                    Range::Set(_) => {
                        numbers.sort_unstable();
                        map(of(member)?, |a| Some(numbers.binary_search(&a).is_ok().into()))
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }
}

fn map(mut column: Vec<i64>, change: impl Fn(i64) -> Option<i64>) -> Vec<i64> {
    for a in column.iter_mut().filter(|a| **a != DOUBTFUL) {
        *a = change(*a).unwrap_or(DOUBTFUL);
    }
    column
}

fn zip(mut left: Vec<i64>, right: &[i64], join: impl Fn(i64, i64) -> Option<i64>) -> Vec<i64> {
    for (a, &b) in left.iter_mut().zip(right) {
        let is_sure = *a != DOUBTFUL && b != DOUBTFUL;
        *a = if is_sure { join(*a, b).unwrap_or(DOUBTFUL) } else { DOUBTFUL };
    }
    left
}

/// `and` and `or` look at the next condition only where those before came out as `undecided`.
fn going_on(mut so_far: Vec<i64>, undecided: i64, next: &[i64]) -> Vec<i64> {
    for (a, &b) in so_far.iter_mut().zip(next) {
        *a = if *a == undecided { b } else { *a };
    }
    so_far
}

fn unary(function: Function) -> Option<fn(i64) -> Option<i64>> {
    Some(match function {
        Function::Abs => i64::checked_abs,
        Function::Even => |n| Some(1 - (n & 1)),
        Function::Odd => |n| Some(n & 1),
        Function::Isqrt => i64::checked_isqrt,
        Function::Square => |n| Some((n >= 0 && n.isqrt().pow(2) == n).into()),
        Function::BitCount => |n| (n >= 0).then(|| n.count_ones().into()),
        Function::Prime => |n| {
            let is_prime = || n >= 2 && (2..=n.isqrt()).all(|factor| n % factor != 0);
            (n <= LARGEST_DIVIDED).then(|| is_prime().into())
        },
        Function::Fibonacci => |n| {
            let (mut this, mut next) = (0_i64, 1_i64);
            while this < n {
                (this, next) = (next, this.checked_add(next)?);
            }
            Some((this == n).into())
        },
        _ => return None,
    })
}

fn binary(function: Function) -> Option<fn(i64, i64) -> Option<i64>> {
    Some(match function {
        Function::Gcd => |a, b| {
            let (mut a, mut b) = (a.abs(), b.abs());
            while b != 0 {
                (a, b) = (b, a % b);
            }
            Some(a)
        },
        Function::Log => |base, n| n.checked_ilog(base).map(i64::from),
        Function::Valuation => |base, n| Some(without_factor(base, n)?.0),
        Function::PowerOf => |base, n| Some((without_factor(base, n)?.1 == 1).into()),
        _ => return None,
    })
}

/// How often `base` divides `n`, and what is left. For 0, both are 0.
fn without_factor(base: i64, mut n: i64) -> Option<(i64, i64)> {
    let mut times = 0;
    while base >= 2 && n != 0 && n % base == 0 {
        (times, n) = (times + 1, n / base);
    }
    (base >= 2).then_some((times, n))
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

#[cfg(test)]
mod tests {
    use grundy_expr::Scope;

    use super::*;

    #[test]
    fn machine_arithmetic_agrees_with_the_exact_kind_or_gives_up() {
        let conditions = [
            "even(a) or odd(b)",
            "prime(a)",
            "square(a)",
            "fibonacci(a)",
            "power_of(b, a)",
            "a divides b",
            "b in digits(a)",
            "b > 0 and a % b == 0 and power_of(2, a / b)",
            "a <= 0 or not log(2, a) in {1, 3}",
            "a / b in 0..2 or true",
        ];
        let numbers = [
            "abs(a)",
            "gcd(a, b)",
            "isqrt(a)",
            "log(b, a)",
            "valuation(b, a)",
            "bit_count(a)",
            "min(a * a, b ^ 3, 5)",
            "max(a / b, 0)",
            "if a < 1 then 0 else log(2, a) + 1",
            "if a % b == 0 then 1 else 2",
        ];
        let scope = Scope::new(["a", "b"]);
        let conditions = conditions.map(|text| Expr::parse_condition(text, &scope).unwrap());
        let numbers = numbers.map(|text| Expr::parse_number(text, &scope).unwrap());
        let large = [1 << 40, 3_i64.pow(39), 7_540_113_804_746_346_429, i64::MAX, i64::MIN + 1];
        let values: Vec<i64> = (-9..40).chain(large).chain([i64::MIN]).collect();
        let axis = |name: &str| Axis {
            name: name.into(),
            is_parameter: false,
            low: 0,
            high: 0,
            is_open: false,
        };
        for expr in conditions.iter().chain(&numbers) {
            for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
                let point =
                    Points { axes: vec![axis("a"), axis("b")], columns: vec![vec![a], vec![b]] };
                let exact = match expr.is_condition() {
                    true => expr.holds(&point.env(0)).ok().map(i64::from),
                    false => expr.evaluate(&point.env(0)).ok().and_then(|value| value.to_i64()),
                };
                let quick = Some(point.quick_column(expr).unwrap()[0]).filter(|&it| it != DOUBTFUL);
                let may_give_up = !(0..40).contains(&a) || !(0..40).contains(&b);
                assert!(quick == exact || quick.is_none() && may_give_up, "{expr} at {a}, {b}");
            }
        }
    }
}
