//! Rules compiled for machine integers.
//!
//! Compiled code never reports an error. Where it overflows, divides by zero or
//! is otherwise in doubt, it gives up, and the exact evaluator takes over.

mod batch;
mod column;
mod generator;
mod line;
mod lister;
mod options;
mod term;
mod term_column;

use grundy_core::{Error, Result, effort};
use grundy_expr::{Env, Expr};
use num_bigint::BigInt;
use smallvec::SmallVec;

pub(crate) use self::batch::{Batch, Movers};
pub(crate) use self::column::{BATCH, LIMIT};
pub(crate) use self::generator::Generator;
pub use self::lister::Lister;
pub(crate) use self::options::Options;
pub use self::options::Run;
use self::term::Term;

/// The numbers of one position. None is negative.
pub(crate) type Point = SmallVec<[i64; 4]>;

/// A position in the form that a [`RuleSolver`](crate::RuleSolver) takes. A number
/// from 2^63 up is a limit.
pub fn searchable(position: &[BigInt]) -> Result<Vec<u64>> {
    let small = |number: &BigInt| u64::try_from(i64::try_from(number).ok()?).ok();
    position.iter().map(|number| small(number).ok_or_else(too_large)).collect()
}

#[inline]
pub(crate) fn point(position: &[u64]) -> Result<Point> {
    let mut point = Point::new();
    for &number in position {
        point.push(number.try_into().map_err(|_| too_large())?);
    }
    Ok(point)
}

fn too_large() -> Error {
    Error::unsettled("this position is too large to search")
}

/// Callers take a test of a position for one cheap step, and most are.
#[inline]
fn spend_if_costly(cost: u64) -> Result<()> {
    if cost > term::COST_OF_A_STEP { effort::spend(4 * cost) } else { Ok(()) }
}

/// A condition that is to be tested at many positions.
#[derive(Clone, Debug)]
pub struct Condition {
    expr: Expr,
    names: Vec<String>,
    term: Term,
    cost: u64,
}

impl Condition {
    pub fn new(expr: &Expr, names: &[String]) -> Self {
        let (term, cost) = Term::bounded(expr, names);
        Self { expr: expr.clone(), names: names.to_vec(), term, cost }
    }

    /// Whether it holds when each name has the number in the same place.
    pub fn holds(&self, numbers: &[u64]) -> Result<bool> {
        spend_if_costly(self.cost)?;
        match point(numbers).ok().and_then(|slots| self.term.holds(&slots)) {
            Some(truth) => Ok(truth),
            None => self.expr.holds(&Env::of(&self.names, numbers)),
        }
    }
}
