//! The numbers in a game's rules that its formula is likely to use.

use std::collections::BTreeSet;
use std::time::Duration;

use grundy_core::Budget;
use grundy_expr::{BigInt, Expr, Kind, Operator, Range};
use grundy_kernel::bounds::{self, constant};
use grundy_rules::{CompiledGame, MoveRule, Rules};
use num_traits::ToPrimitive;

/// A chart could not show a longer period twice.
const LARGEST_MODULUS: i64 = 500;
const LARGEST_BASE: i64 = 20;
/// Moves are watched from a position whose numbers are this large.
const WATCHED_SIZE: i64 = 120;
const MOST_WATCHED: usize = 500;
/// For rules that try ever so many choices and allow none.
const WATCHING_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub struct Hints {
    /// The likeliest first.
    pub moduli: Vec<i64>,
    /// What the rules multiply or divide by.
    pub factors: Vec<i64>,
    /// Of the powers and logarithms that those suggest.
    pub bases: Vec<i64>,
    /// Where play that counts up may stop.
    pub limits: Vec<i64>,
}

impl Hints {
    /// With `period` as the likeliest modulus.
    #[must_use]
    pub fn with_period(&self, period: i64) -> Self {
        let others = self.moduli.iter().copied().filter(|&modulus| modulus != period);
        let moduli = [period].into_iter().filter(|&period| period > 1).chain(others).collect();
        Self { moduli, ..self.clone() }
    }
}

/// Every expression in the rules.
pub fn exprs(rules: &Rules) -> impl Iterator<Item = &Expr> {
    rules.moves.iter().flat_map(|rule| rule.exprs()).chain(&rules.ends_when).chain(&rules.domain)
}

pub fn of(rules: &Rules) -> Hints {
    let written = written(rules);
    let shown = rules.moves.iter().any(hides_its_amounts).then(|| periods_of_amounts(rules));
    let moduli = distinct(shown.flatten().into_iter().flatten().chain(written.moduli));
    Hints { moduli, ..written }
}

/// What the numerals in the rules suggest.
pub fn written(rules: &Rules) -> Hints {
    let [mut moduli, mut factors, mut numerals] = [const { BTreeSet::new() }; 3];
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
            Kind::Number(_) => numerals.extend(constant(node)),
            _ => {}
        });
    }
    let ends = rules.moves.iter().flat_map(|rule| &rule.loops).filter_map(|each| {
        let members: Option<Vec<i64>> = each.range.children().into_iter().map(constant).collect();
        let (members, is_interval) = (members?, matches!(each.range, Range::Interval(..)));
        Some((*members.iter().min()?, *members.iter().max()?, is_interval))
    });
    // Taking from `low` to `high` has the period `low + high`, and dividing has their product.
    let sums =
        ends.clone().filter(|(.., is_interval)| *is_interval).map(|(low, high, _)| low + high);
    let products = ends.filter(|(low, ..)| *low > 1).map(|(low, high, _)| low.saturating_mul(high));
    let factors = distinct(factors.into_iter());
    let outermost = factors.first().zip(factors.last()).map(|(low, high)| low * high);
    let near = factors.iter().flat_map(|&factor| [factor, factor + 1]);
    let bases = near.chain(products).chain(outermost).chain(moduli.iter().copied());
    let bases = distinct(bases.filter(|&base| base <= LARGEST_BASE));
    let after = numerals.iter().rev().flat_map(|&numeral| [numeral + 1, numeral]);
    let highs = bounds::of(rules).into_iter().filter_map(|bounds| bounds.high);
    let limits = distinct(highs.chain(after.clone()));
    Hints { moduli: distinct(sums.chain(moduli).chain(after)), factors, bases, limits }
}

/// Whether its range may not be that of the amounts taken: it says what is left, or an `if` does.
fn hides_its_amounts(line: &MoveRule) -> bool {
    line.loops.iter().any(|each| {
        let is_amount = each.range.children().first().and_then(|low| constant(low)) > Some(0);
        !is_amount || line.guard.iter().any(|guard| guard.mentions(&each.name))
    })
}

/// The periods that the amounts suggest by which moves change each number, however worded.
fn periods_of_amounts(rules: &Rules) -> Option<Vec<i64>> {
    let game = CompiledGame::new(rules.parameters.is_empty().then(|| rules.clone())?).ok()?;
    let size =
        |bounds: bounds::Bounds| bounds.high.map_or(bounds.low + WATCHED_SIZE, |high| high / 2);
    let sizes: Vec<i64> = bounds::of(rules).into_iter().map(size).collect();
    let position: Vec<BigInt> = sizes.iter().map(|&size| size.into()).collect();
    game.is_legal(&position).ok()?.then_some(())?;
    let mut amounts = vec![BTreeSet::new(); sizes.len()];
    let budget = Budget::default().with_time(WATCHING_TIME);
    for made in game.moves(&position, None, &budget).take(MOST_WATCHED) {
        for (axis, left) in made.ok()?.parts.first()?.iter().enumerate() {
            let amount = (left - sizes[axis]).to_i64()?.checked_abs()?;
            amounts[axis].extend((amount > 0).then_some(amount));
        }
    }
    let periods = amounts.iter().zip(sizes).filter_map(|(amounts, size)| {
        let (&low, &high) = (amounts.first()?, amounts.last()?);
        (high < size / 3).then(|| low + high)
    });
    Some(periods.collect())
}

fn distinct(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    crate::algebra::distinct(numbers.filter(|number| (2..=LARGEST_MODULUS).contains(number)))
}
