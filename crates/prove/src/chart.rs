//! Charts of small positions, for guessing from and for testing against.

use grundy_core::{Outcome, Player, Result};
use grundy_expr::{Claim, Expr};
use grundy_kernel::points::Points;
use grundy_kernel::{Solution, Target};

pub(crate) struct Chart {
    pub target: Target,
    pub points: Points,
    /// The value of each point, or the code of its type.
    pub codes: Vec<i64>,
    /// The length of the box along the axes that it does not hold whole.
    pub edge: i64,
}

impl Chart {
    pub fn has_type(&self, outcome: Outcome) -> Vec<bool> {
        self.codes.iter().map(|&code| self.target.label(code).outcome() == outcome).collect()
    }

    #[must_use]
    pub fn select(&self, chosen: &[usize]) -> Self {
        let codes = chosen.iter().map(|&at| self.codes[at]).collect();
        Self { points: self.points.select(chosen), codes, ..*self }
    }

    /// The points of which `claim` is false. One about values needs a chart of them.
    pub fn disagreements(&self, claim: &Claim) -> Result<Vec<usize>> {
        let expected = match claim {
            Claim::Type(outcome, _) => self.has_type(*outcome).into_iter().map(i64::from).collect(),
            Claim::Value(_) => self.codes.clone(),
        };
        let found = self.points.column(claim.expr())?;
        Ok((0..found.len()).filter(|&at| found[at] != expected[at]).collect())
    }

    /// Whether a formula agrees with every point.
    pub fn bears_out(&self, solution: &Solution) -> bool {
        let agrees = |expr: &Expr, expected: &dyn Fn(i64) -> i64| {
            let expected = self.codes.iter().map(|&code| expected(code));
            self.points.column(expr).is_ok_and(|column| column.into_iter().eq(expected))
        };
        let wins = |player: Player| move |code: i64| i64::from(code & Target::bit(player) != 0);
        match (solution, self.target) {
            (Solution::Losing(losing), _) => agrees(losing, &|code| i64::from(code == 0)),
            (Solution::Wins { left, right }, Target::Types) => {
                agrees(left, &wins(Player::Left)) && agrees(right, &wins(Player::Right))
            }
            (Solution::Value(value), Target::Values) => agrees(value, &|code| code),
            _ => false,
        }
    }

    /// Whether it holds every legal position whose numbers add up to less than `sum`.
    pub fn holds_sums_below(&self, sum: i64) -> bool {
        let axes = &self.points.axes;
        let lowest: i64 = axes.iter().map(|axis| axis.low).sum();
        axes.iter().all(|axis| !axis.is_open || sum <= lowest + axis.length())
    }

    /// Whether it holds every legal position.
    pub fn is_whole(&self) -> bool {
        self.points.open_axes().is_empty()
    }

    /// It holds every legal position with no number above this.
    pub fn checked_to(&self) -> u64 {
        let axes = &self.points.axes;
        let open = axes.iter().filter(|axis| axis.is_open).map(|axis| axis.high).min();
        open.or(axes.iter().map(|axis| axis.high).max()).unwrap_or(0).max(0) as u64
    }
}
