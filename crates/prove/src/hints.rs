//! The numbers in a game's rules that its formula is likely to use.

use grundy_expr::{Expr, Kind, Operator, Range};
use grundy_kernel::bounds::constant;
use grundy_rules::Rules;

use crate::guess::Hints;

/// A chart could not show a longer period twice.
const LARGEST_MODULUS: i64 = 500;

/// Every expression in the rules.
pub fn exprs(rules: &Rules) -> impl Iterator<Item = &Expr> {
    rules.moves.iter().flat_map(|rule| rule.exprs()).chain(&rules.ends_when).chain(&rules.domain)
}

pub fn of(rules: &Rules) -> Hints {
    let (mut moduli, mut factors, mut limits) = (Vec::new(), Vec::new(), Vec::new());
    for expr in rules.moves.iter().flat_map(|rule| rule.exprs()).chain(&rules.ends_when) {
        expr.visit(&mut |node| match &node.kind {
            Kind::Binary(Operator::Remainder, _, by)
            | Kind::Congruent(_, _, by)
            | Kind::Divides(by, _) => {
                moduli.extend(constant(by));
            }
            Kind::Binary(Operator::Multiply | Operator::Divide, a, b) => {
                factors.extend(constant(a).or(constant(b)))
            }
            Kind::Number(_) => limits.extend(constant(node)),
            _ => {}
        });
    }
    limits.sort_unstable_by(|a, b| b.cmp(a));
    // Taking from `low` to `high` has the period `low + high`.
    let ranges =
        rules.moves.iter().flat_map(|rule| &rule.loops).filter_map(|each| match &each.range {
            Range::Interval(low, high) => Some(constant(low)? + constant(high)?),
            _ => None,
        });
    let likely = ranges.chain(moduli).chain(limits.iter().flat_map(|&limit| [limit + 1, limit]));
    Hints { moduli: distinct(likely), factors: distinct(factors.into_iter()) }
}

fn distinct(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut kept = Vec::new();
    for number in numbers.filter(|number| (2..=LARGEST_MODULUS).contains(number)) {
        if !kept.contains(&number) {
            kept.push(number);
        }
    }
    kept
}
