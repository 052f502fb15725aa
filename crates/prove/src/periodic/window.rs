//! Looks for a window of types or values that recurs, and so proves a period.

use grundy_core::Result;
use grundy_expr::{Env, Expr, Function, Kind, Operator};
use grundy_kernel::bounds::constant;
use grundy_kernel::methods::window::{Steadiness, Window, is_uniform_from, takes_at_most};
use grundy_kernel::{Certificate, Repeat, RepeatingTable, Target};
use grundy_logic::{Formula, Values};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::prover::Prover;
use crate::{hints, repeat};

const LONGEST_ROW: usize = 1 << 22;
const MOST_STEPS: u64 = 200_000_000;
const BOUND: &str = "#bound";

impl Prover {
    /// The table, its certificate, and how far search went.
    pub(super) fn by_window(
        &mut self,
        target: Target,
    ) -> Result<Option<(RepeatingTable, Certificate, usize)>> {
        let Some(Steadiness { reach, from: uniform_from, unit }) = self.steadiness()? else {
            return Ok(None);
        };
        self.methods.push("a period, however late it starts".into());
        let mut codes: Vec<Option<i64>> = Vec::new();
        let mut length = 256.max(3 * reach + uniform_from + 2 * unit);
        let last_step = self.charts.steps() + MOST_STEPS;
        while length <= LONGEST_ROW && self.charts.steps() <= last_step {
            self.budget.report(|| format!("looking for a period in {length} positions"));
            self.budget.ensure_room(64 * length)?;
            for n in codes.len() as i64..length as i64 {
                if self.charts.steps() > last_step {
                    break;
                }
                let is_legal = match &self.rules.domain {
                    Some(domain) => domain.holds(&Env::of(&self.rules.position, &[n]))?,
                    None => true,
                };
                codes.push(is_legal.then(|| self.charts.code(&[n], target)).transpose()?);
            }
            let seen = repeat::shortest(&codes);
            let start = seen.preperiod.max(uniform_from.saturating_sub(reach));
            let (from, shift) =
                (start + reach, seen.period.checked_mul(unit / seen.period.gcd(&unit)));
            if let Some(shift) = shift.filter(|&shift| shift <= length)
                && codes
                    .get(start + shift..from + shift)
                    .is_some_and(|later| *later == codes[start..from])
            {
                let table = RepeatingTable::least(
                    &codes,
                    Repeat { preperiod: start, period: shift },
                    target,
                );
                return Ok(Some((
                    table,
                    Certificate::Window(Window { reach, from, unit, shift }),
                    codes.len() - 1,
                )));
            }
            length *= 2;
        }
        self.charts.checked_to = self.charts.checked_to.max(codes.len().saturating_sub(1) as u64);
        self.block(format!("the game must repeat in the end, but it has not by {}", codes.len()));
        Ok(None)
    }

    /// If the moves, which do not split, are short and repeat.
    pub(crate) fn steadiness(&mut self) -> Result<Option<Steadiness>> {
        let Some(unit) = self.likely_shift() else { return Ok(None) };
        let bound = Expr::name(BOUND);
        let Some(reach) = self.least_bound(takes_at_most(&self.rules, &bound))? else {
            return Ok(None);
        };
        let from = self.least_bound(is_uniform_from(&self.rules, &bound, unit))?;
        Ok(from.map(|from| Steadiness { reach, from, unit }))
    }

    /// The least common multiple of the divisors in the rules.
    fn likely_shift(&self) -> Option<usize> {
        let mut divisors = Vec::new();
        for expr in hints::exprs(&self.rules) {
            expr.visit(&mut |node| match &node.kind {
                Kind::Binary(Operator::Remainder | Operator::Divide, _, by)
                | Kind::Congruent(_, _, by)
                | Kind::Divides(by, _)
                    if node.mentions(&self.rules.position[0]) =>
                {
                    divisors.extend(constant(by).and_then(|by| by.to_usize()).filter(|&by| by > 0));
                }
                Kind::Call(Function::Even | Function::Odd, _) => divisors.push(2),
                _ => {}
            });
        }
        let join = |all: usize, by: usize| {
            all.checked_mul(by / all.gcd(&by)).filter(|&all| all <= LONGEST_ROW)
        };
        divisors.into_iter().try_fold(1, join)
    }

    /// The least [`BOUND`] with which `formula` holds at every position.
    fn least_bound(&mut self, formula: Formula) -> Result<Option<usize>> {
        let example =
            self.witness(&Formula::for_all(&self.rules.position, formula), &Values::new())?;
        let bound =
            example.and_then(|values| values.get(BOUND).map_or(Some(0), ToPrimitive::to_usize));
        Ok(bound.filter(|&bound| bound <= LONGEST_ROW))
    }
}
