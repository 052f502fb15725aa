//! Reads off an expression in one number how it behaves in the long run, so
//! that checking finitely many cases settles all.

use grundy_expr::{Env, Expr, Function, Kind, Operator, Range};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

const LONGEST_PERIOD: usize = 1 << 22;

/// For `n >= from`, the value at `n + period` is that at `n`, plus `rise`.
#[derive(Clone, Debug)]
pub struct Drift {
    pub from: BigInt,
    pub period: usize,
    pub rise: BigInt,
}

impl Drift {
    fn steady(rise: i32) -> Self {
        Self { from: BigInt::ZERO, period: 1, rise: rise.into() }
    }

    /// A period of all the expressions at once, if none of them rises.
    pub fn of_all<'a>(exprs: impl IntoIterator<Item = &'a Expr>, name: &str) -> Option<Self> {
        exprs.into_iter().try_fold(Self::steady(0), |all, expr| {
            let (all, one) = all.align(Self::of(expr, name)?)?;
            one.rise.is_zero().then_some(all)
        })
    }

    pub fn of(expr: &Expr, name: &str) -> Option<Self> {
        let of = |expr: &Expr| Self::of(expr, name);
        let constant = |expr: &Expr| expr.evaluate(&Env::new()).ok();
        match &expr.kind {
            Kind::Name(_) => (expr.as_name() == Some(name)).then(|| Self::steady(1)),
            Kind::Negate(a) => of(a).map(|a| Self { rise: -a.rise, ..a }),
            Kind::Binary(operator @ (Operator::Add | Operator::Subtract), a, b) => {
                let (a, b) = of(a)?.align(of(b)?)?;
                Some(Self {
                    rise: if *operator == Operator::Add {
                        a.rise + b.rise
                    } else {
                        a.rise - b.rise
                    },
                    ..a
                })
            }
            Kind::Binary(Operator::Multiply, a, b) if !a.mentions(name) || !b.mentions(name) => {
                let (factor, term) =
                    if a.mentions(name) { (constant(b)?, of(a)?) } else { (constant(a)?, of(b)?) };
                Some(Self { rise: term.rise * factor, ..term })
            }
            Kind::Binary(Operator::Divide, a, by) if !by.mentions(name) => {
                let by = constant(by)?;
                of(a)?.rising_by_multiples(&by).map(|a| Self { rise: a.rise / by, ..a })
            }
            Kind::Binary(Operator::Remainder, a, by) | Kind::Divides(by, a)
                if !by.mentions(name) =>
            {
                Some(of(a)?.rising_by_multiples(&constant(by)?)?.level())
            }
            Kind::Congruent(a, b, by) => of(&(((**a).clone() - &**b) % &**by)),
            Kind::Call(Function::Even | Function::Odd, items) => of(&(items[0].clone() % 2)),
            Kind::Compare(_, a, b) => Self::of_sign(&((**a).clone() - &**b), name),
            Kind::In(member, range) if matches!(**range, Range::Set(_) | Range::Interval(..)) => {
                let ends: Vec<BigInt> =
                    range.children().into_iter().map(constant).collect::<Option<_>>()?;
                let ends = ends.iter().min().into_iter().chain(ends.iter().max());
                let signs: Vec<Expr> =
                    ends.map(|end| (**member).clone().at_most(end.clone())).collect();
                Self::of_all(&signs, name)
            }
            Kind::In(_, range) if matches!(**range, Range::Named(..)) => None,
            Kind::If(test, a, b) => {
                let (a, b) = of(a)?.align(of(b)?)?;
                (a.rise == b.rise).then_some(a)?.align(of(test)?).map(|(both, _)| both)
            }
            _ => Self::of_all(expr.children(), name),
        }
    }

    /// From where, and how, the sign of `term` repeats.
    fn of_sign(term: &Expr, name: &str) -> Option<Self> {
        let drift = Self::of(term, name)?;
        if drift.rise.is_zero() {
            return Some(drift);
        }
        let mut rounds = BigInt::ZERO;
        for offset in 0..drift.period {
            let value = term.evaluate(&Env::new().with(name, &drift.from + offset)).ok()?;
            rounds = rounds.max((-value).div_floor(&drift.rise) + 1);
        }
        Some(Self { from: drift.from + rounds * drift.period, ..Self::steady(0) })
    }

    /// Both, with the same start and period.
    pub fn align(self, other: Self) -> Option<(Self, Self)> {
        let from = self.from.clone().max(other.from.clone());
        let shared = self.period.gcd(&other.period);
        let (mine, theirs) = (other.period / shared, self.period / shared);
        Some((
            Self { from: from.clone(), ..self.repeated(mine)? },
            Self { from, ..other.repeated(theirs)? },
        ))
    }

    fn repeated(self, times: usize) -> Option<Self> {
        let period = self.period.checked_mul(times).filter(|&period| period <= LONGEST_PERIOD)?;
        Some(Self { period, rise: self.rise * times, ..self })
    }

    fn rising_by_multiples(self, modulus: &BigInt) -> Option<Self> {
        let times = modulus.is_positive().then(|| modulus / modulus.gcd(&self.rise))?;
        self.repeated(times.to_usize()?)
    }

    fn level(self) -> Self {
        Self { rise: BigInt::ZERO, ..self }
    }
}

#[cfg(test)]
mod tests {
    use grundy_expr::{Claim, Scope};

    use super::*;

    #[test]
    fn the_drift_that_is_read_off_is_real() {
        for text in [
            "value = if n > 70 and n % 4 == 0 then n - 1 else n",
            "value = (3 * n + 1) / 4 - n % 5",
            "value = if 2 * n - n % 7 in {3, 90} or 50 - n / 3 >= 0 then 1 else n % 3 xor n / 2 % 2",
            "value = if n = 4 (mod 6) and odd(n / 5) or 9 divides 2 * n then 0 else 1",
            "value = if n / 3 in 5..20 then -n else 7 - n",
        ] {
            let claim = Claim::parse(text, &Scope::new(["n"])).unwrap();
            let Drift { from, period, rise } = Drift::of(claim.expr(), "n").unwrap();
            let at = |n: BigInt| claim.expr().evaluate(&Env::new().with("n", n)).unwrap();
            for n in (0..400).map(|offset| &from + offset) {
                assert_eq!(at(&n + period), at(n) + &rise, "{text}");
            }
        }
    }

    #[test]
    fn what_does_not_repeat_has_no_drift() {
        for text in ["n * n > 5", "n xor 5 == 1", "prime(n)", "3 in digits(n)", "7 % n == 0"] {
            let condition = Expr::parse_condition(text, &Scope::new(["n"])).unwrap();
            assert!(Drift::of(&condition, "n").is_none(), "{text}");
        }
    }
}
