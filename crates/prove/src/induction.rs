//! Chooses the kind of induction that a solution needs, and what the kernel is told.

use grundy_core::{Player, Result};
use grundy_expr::{Expr, Kind, Operator};
use grundy_kernel::conditions::SMALLER;
use grundy_kernel::consequences::{Choice, Duty};
use grundy_kernel::methods::halving;
use grundy_kernel::{Certificate, Solution, Theorem};

use crate::decide::Check;
use crate::prover::Prover;
use crate::strategy::{Checker, witnesses};

impl Prover {
    /// Asks the kernel whether `solution` is right for every legal position, by induction.
    /// If that fails, it is wrong.
    pub fn by_induction(&mut self, solution: &Solution) -> Result<Check<Theorem>> {
        let Some(measure) = self.measure()? else { return Ok(Check::Blocked) };
        if self.rules.splits() && halving::may_apply(&self.rules) && !solution.gives_values() {
            let check = self.submit(solution.clone(), Certificate::Halving { measure })?;
            if let Check::Fails(_) = check {
                self.block("no mirror settles the sums that moves leave, so it takes their values");
            }
            return Ok(check.held().map_or(Check::Blocked, Check::Holds));
        }
        let moves = self.named_moves(solution).unwrap_or_default();
        self.submit(solution.clone(), Certificate::Induction { measure, moves })
    }

    /// With products, "some move wins" is decided far better when the moves are named.
    fn named_moves(&self, solution: &Solution) -> Option<Vec<Choice>> {
        solution.exprs().into_iter().any(has_product).then_some(())?;
        let duties = match solution {
            Solution::Losing(losing) => vec![Duty::winning(losing)],
            Solution::Wins { left, right } => {
                Player::BOTH.map(|player| Duty::winning_as(player, [left, right])).into()
            }
            Solution::Value(value) => vec![Duty::to_smaller(value, SMALLER)],
            _ => return None,
        };
        let checker = Checker::sharing(&self.rules, &self.decider);
        let each = duties.iter().map(|duty| witnesses(&checker, duty));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }
}

/// Whether it multiplies or divides by a number that varies.
pub(crate) fn has_product(expr: &Expr) -> bool {
    let varies = |term: &Expr| !term.free_names().is_empty();
    let is_product = match &expr.kind {
        Kind::Binary(Operator::Multiply, a, b) => varies(a) && varies(b),
        Kind::Binary(Operator::Divide | Operator::Remainder, _, by)
        | Kind::Congruent(_, _, by)
        | Kind::Divides(by, _) => varies(by),
        _ => false,
    };
    is_product || expr.children().into_iter().any(has_product)
}
