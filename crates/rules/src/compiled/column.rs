//! Arithmetic on a batch of consecutive piles at once. `None` means "ask about each pile alone".

use std::rc::Rc;

use grundy_expr::{Comparison, Operator};

use super::term::apply;

/// How many piles a batch has.
pub(crate) const BATCH: usize = 512;
/// Numbers that are held one by one are smaller in size, so that two can be added.
pub(crate) const LIMIT: i32 = 1 << 30;

/// A number for each pile, or *lane*.
#[derive(Clone)]
pub(super) enum Column {
    /// Evenly spaced. The last fits an `i64` too.
    Line {
        first: i64,
        step: i64,
    },
    Each(Rc<Lanes>),
}

pub(super) type Lanes = [i32; BATCH];

impl From<i64> for Column {
    fn from(first: i64) -> Self {
        Self::Line { first, step: 0 }
    }
}

impl Column {
    fn line(first: Option<i64>, step: Option<i64>) -> Option<Self> {
        let (first, step) = (first?, step?);
        first.checked_add(step.checked_mul(BATCH as i64 - 1)?)?;
        Some(Self::Line { first, step })
    }

    #[inline]
    pub fn from_fn(mut at: impl FnMut(usize) -> i32) -> Option<Self> {
        let mut shared = Rc::new([0; BATCH]);
        let (lanes, first) = (Rc::get_mut(&mut shared)?, at(0));
        let (signs, changes) = grundy_core::fast(
            #[inline(always)]
            move || {
                let (mut signs, mut changes) = (0, 0);
                for (lane, number) in lanes.iter_mut().enumerate() {
                    *number = at(lane);
                    signs |= number.wrapping_add(LIMIT);
                    changes |= *number ^ first;
                }
                (signs, changes)
            },
        );
        (signs >= 0)
            .then(|| if changes == 0 { i64::from(first).into() } else { Self::Each(shared) })
    }

    /// The number of every lane, if they have but one.
    pub fn same(&self) -> Option<i64> {
        if let Self::Line { first, step: 0 } = *self { Some(first) } else { None }
    }

    pub fn at(&self, lane: usize) -> i64 {
        match self {
            Self::Line { first, step } => first + step * lane as i64,
            Self::Each(lanes) => lanes[lane].into(),
        }
    }

    /// The least number and the greatest.
    pub fn bounds(&self) -> [i64; 2] {
        let widen = |[low, high]: [i32; 2], &lane: &i32| [low.min(lane), high.max(lane)];
        match self {
            Self::Each(lanes) => grundy_core::fast(
                #[inline(always)]
                || lanes.iter().fold([LIMIT, -LIMIT], widen),
            )
            .map(i64::from),
            _ => [i64::min, i64::max].map(|pick| pick(self.at(0), self.at(BATCH - 1))),
        }
    }

    /// The first number and the step, if this is a line within the limit.
    fn small_line(&self) -> Option<(i32, i32)> {
        let &Self::Line { first, step } = self else { return None };
        let fits = self.bounds().iter().all(|end| end.unsigned_abs() < LIMIT as u64);
        fits.then_some((first as i32, step as i32))
    }

    pub fn lanes(&self) -> Option<Rc<Lanes>> {
        if let Self::Each(lanes) = self {
            return Some(lanes.clone());
        }
        let ((first, step), mut shared) = (self.small_line()?, Rc::new([0; BATCH]));
        let mut next = first;
        for number in Rc::get_mut(&mut shared)? {
            (*number, next) = (next, next.wrapping_add(step));
        }
        Some(shared)
    }

    #[inline]
    pub fn map(&self, operate: impl Fn(i32) -> i32) -> Option<Self> {
        let lanes = &*self.lanes()?;
        Self::from_fn(move |lane| operate(lanes[lane]))
    }

    #[inline]
    fn zip(&self, other: &Self, operate: impl Fn(i32, i32) -> i32) -> Option<Self> {
        let own = &*self.lanes()?;
        if let Some((first, step)) = other.small_line() {
            return Self::from_fn(move |lane| operate(own[lane], first + step * lane as i32));
        }
        let other = &*other.lanes()?;
        Self::from_fn(move |lane| operate(own[lane], other[lane]))
    }

    /// By the operation that a single pile would get. If it only rises or only falls with each
    /// of its two numbers, and one is fixed, then equal ends leave no room for anything else.
    #[inline]
    pub fn zip_exactly(
        &self,
        other: &Self,
        is_monotone: bool,
        operate: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<Self> {
        let at = |lane| operate(self.at(lane), other.at(lane));
        if let (Self::Line { step: a, .. }, Self::Line { step: b, .. }) = (self, other)
            && ([*a, *b] == [0, 0] || is_monotone && (*a == 0 || *b == 0) && at(0) == at(BATCH - 1))
        {
            return at(0).map(Self::from);
        }
        self.zip(other, |a, b| narrow(operate(a.into(), b.into())))
    }

    pub fn apply(&self, operator: Operator, other: &Self) -> Option<Self> {
        if let (&Self::Line { first: a, step: s }, &Self::Line { first: b, step: t }) =
            (self, other)
        {
            match operator {
                Operator::Add => return Self::line(a.checked_add(b), s.checked_add(t)),
                Operator::Subtract => return Self::line(a.checked_sub(b), s.checked_sub(t)),
                Operator::Multiply if t == 0 => {
                    return Self::line(a.checked_mul(b), s.checked_mul(b));
                }
                Operator::Multiply if s == 0 => return other.apply(operator, self),
                _ if [s, t] == [0, 0] => return apply(operator, a, b).map(Self::from),
                _ => {}
            }
        }
        let power_of_two = other.same().filter(|&b| b < LIMIT.into() && b > 0 && b & (b - 1) == 0);
        match (operator, power_of_two) {
            (Operator::Add, _) => self.zip(other, |a, b| a + b),
            (Operator::Subtract, _) => self.zip(other, |a, b| a - b),
            (Operator::Divide, Some(b)) => self.map(move |a| a >> b.trailing_zeros()),
            (Operator::Remainder, Some(b)) => self.map(move |a| a & (b as i32 - 1)),
            (Operator::Divide, _) => {
                self.zip(other, |a, b| if b == 0 { LIMIT } else { quotient(a, b) })
            }
            (Operator::Remainder, _) => self
                .zip(other, |a, b| if b == 0 { LIMIT } else { a - b.abs() * quotient(a, b.abs()) }),
            _ => self.zip_exactly(other, false, |a, b| apply(operator, a, b)),
        }
    }

    pub fn compare(&self, comparison: Comparison, other: &Self) -> Option<Self> {
        let [less, equal, more] = [-1, 0, 1].map(|sign| i32::from(comparison.holds(&sign, &0)));
        if let (Self::Line { .. }, Self::Line { .. }) = (self, other) {
            // Two lines cross at most once.
            let [first, last] = [0, BATCH - 1].map(|lane| self.at(lane).cmp(&other.at(lane)));
            if first == last {
                return Some(i64::from([less, equal, more][(first as i8 + 1) as usize]).into());
            }
        }
        self.zip(other, move |a, b| {
            i32::from(a < b) & less | i32::from(a == b) & equal | i32::from(a > b) & more
        })
    }

    /// In each lane, `then` if this condition holds, and else `otherwise`.
    pub fn choose(&self, then: &Self, otherwise: &Self) -> Option<Self> {
        if let Some(truth) = self.same() {
            return Some(if truth != 0 { then } else { otherwise }.clone());
        }
        let (test, then, otherwise) = (&*self.lanes()?, &*then.lanes()?, &*otherwise.lanes()?);
        Self::from_fn(move |lane| {
            let (then, otherwise) = (then[lane], otherwise[lane]);
            if test[lane] != 0 { then } else { otherwise }
        })
    }

    /// Of two conditions.
    pub fn and(&self, other: &Self) -> Option<Self> {
        match (self.same(), other.same()) {
            (Some(0), _) | (_, Some(1)) => Some(self.clone()),
            (Some(1), _) | (_, Some(0)) => Some(other.clone()),
            _ => self.zip(other, |a, b| i32::from(a != 0) & i32::from(b != 0)),
        }
    }

    pub fn not(&self) -> Option<Self> {
        self.compare(Comparison::Equal, &0.into())
    }
}

/// Rounded down, by floating point, which vector units can divide. It is exact: within the
/// limit, a quotient is whole or is at least one part in 2^30 away from whole.
#[inline(always)]
fn quotient(a: i32, b: i32) -> i32 {
    /// Added to a whole number, it leaves that number in the lowest bits.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    ((f64::from(a) / f64::from(b)).floor() + SHIFT).to_bits() as i32
}

/// A failure is past the limit too.
#[inline]
pub(super) fn narrow(number: Option<i64>) -> i32 {
    number.and_then(|number| number.try_into().ok()).unwrap_or(LIMIT)
}
