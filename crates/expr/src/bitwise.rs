//! `bit_and` and `bit_or`. They are read as sums with `xor`, so whatever evaluates,
//! decides or exports an expression knows them already; and printed by name again.

use crate::{Expr, Kind, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bitwise {
    And,
    Or,
}

impl Bitwise {
    pub const ALL: [Self; 2] = [Self::And, Self::Or];

    pub fn name(self) -> &'static str {
        match self {
            Self::And => "bit_and",
            Self::Or => "bit_or",
        }
    }

    /// `a + b` counts twice the digits that both have, and once those of `a xor b`.
    fn correction(self) -> Operator {
        match self {
            Self::And => Operator::Subtract,
            Self::Or => Operator::Add,
        }
    }

    pub fn of(self, a: Expr, b: Expr) -> Expr {
        Expr::binary(self.correction(), a.clone() + &b, a ^ b) / 2
    }

    /// The function and the two numbers, if [`of`](Self::of) would make `expr`.
    pub fn read(expr: &Expr) -> Option<(Self, &Expr, &Expr)> {
        let (double, divisor) = sides(expr, Operator::Divide)?;
        Self::ALL.into_iter().find_map(|function| {
            let (sum, xor) = sides(double, function.correction())?;
            let (a, b) = sides(xor, Operator::Xor)?;
            (*divisor == 2.into() && sides(sum, Operator::Add)? == (a, b))
                .then_some((function, a, b))
        })
    }
}

fn sides(expr: &Expr, wanted: Operator) -> Option<(&Expr, &Expr)> {
    match &expr.kind {
        Kind::Binary(operator, a, b) if *operator == wanted => Some((a, b)),
        _ => None,
    }
}
