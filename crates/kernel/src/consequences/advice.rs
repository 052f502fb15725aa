//! A strategy as its giver says it: cases, each with one move or a description of some.

use grundy_core::Result;
use grundy_expr::{BigInt, Env, Expr, Strategy};

/// The first case whose condition holds gives the move. Where none does, there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub cases: Vec<(Expr, Step)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The parts that the move leaves (mostly one), each a position.
    To(Vec<Vec<Expr>>),
    /// Some legal move must fit, and every one that does must win.
    Any(Description),
}

/// The moves that leave as many numbers as it has `names`, of which `condition` holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// For the numbers after the move. The position's own names are those before it.
    pub names: Vec<String>,
    pub condition: Expr,
}

impl Description {
    /// Of `count` numbers. No rule file can use their names.
    pub fn new(count: usize, condition: impl FnOnce(&[Expr]) -> Expr) -> Self {
        let names: Vec<String> = (0..count).map(|at| format!("#new{at}")).collect();
        Self { condition: condition(&names.iter().map(Expr::name).collect::<Vec<_>>()), names }
    }

    /// Whether it fits the move that leaves `numbers` from the position in `env`.
    pub fn fits(&self, numbers: &[BigInt], env: &Env) -> Result<bool> {
        let numbers: Vec<Expr> = numbers.iter().cloned().map(Expr::from).collect();
        Ok(numbers.len() == self.names.len()
            && self.condition.substitute_all(&self.names, &numbers).holds(env)?)
    }
}

impl Advice {
    /// What it says at the position in `env`.
    pub fn step(&self, env: &Env) -> Result<Option<&Step>> {
        for (test, step) in &self.cases {
            if test.holds(env)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

impl From<Strategy> for Advice {
    fn from(strategy: Strategy) -> Self {
        match strategy {
            Strategy::To(parts) => Self { cases: vec![(true.into(), Step::To(parts))] },
            Strategy::If(test, a, b) => {
                let under = |(inner, step)| (test.clone().and(inner), step);
                let first = Self::from(*a).cases.into_iter().map(under);
                Self { cases: first.chain(Self::from(*b).cases).collect() }
            }
        }
    }
}
