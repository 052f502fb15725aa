//! Puts questions to the decision procedure, and statements to the kernel. What is
//! left undecided is noted as the obstacle, and work goes on.

use std::time::Duration;

use grundy_core::Result;
use grundy_expr::Expr;
use grundy_kernel::{Certificate, Checked, Decider, Refusal, Solution, Statement, Theorem, check};
use grundy_logic::{Formula, Values};
use grundy_rules::Rules;
use num_bigint::BigInt;

use crate::prover::Prover;

const BRIEF: Duration = Duration::from_millis(1500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Check<T = ()> {
    Holds(T),
    Fails(Values),
    /// Not decided; the prover's obstacle says why.
    Blocked,
}

impl<T> Check<T> {
    pub fn held(self) -> Option<T> {
        if let Self::Holds(result) = self { Some(result) } else { None }
    }

    pub fn holds(&self) -> bool {
        matches!(self, Self::Holds(_))
    }
}

impl Prover {
    /// Does `work`, and notes what blocks it. Only bad input and the user's limits are errors.
    pub(crate) fn attempt<T>(
        &mut self,
        work: impl FnOnce(&Rules, &mut Decider) -> Checked<T>,
    ) -> Result<Check<T>> {
        match work(&self.rules, &mut self.decider) {
            Ok(result) => return Ok(Check::Holds(result)),
            Err(Refusal::Fails(values)) => return Ok(Check::Fails(values)),
            Err(Refusal::Stopped(error)) => return Err(error),
            Err(Refusal::Unconfirmed(_)) => {
                self.block("too little is known about remainders by a number that varies")
            }
            Err(Refusal::Unfit(why)) => self.block(why),
            Err(Refusal::Undecided(why)) => self.block(why),
        }
        Ok(Check::Blocked)
    }

    /// Whether `formula` is valid; a counterexample has the least sum.
    pub(crate) fn check(&mut self, formula: &Formula) -> Result<Check> {
        self.check_least(formula, &[])
    }

    /// As [`Self::check`], but a counterexample is least by `order`.
    pub(crate) fn check_least(&mut self, formula: &Formula, order: &[Expr]) -> Result<Check> {
        self.attempt(|_, decider| decider.valid_by(formula, order))
    }

    /// The least values of its other names at which `formula` holds, if there
    /// are any and that is decided.
    pub(crate) fn witness(&mut self, formula: &Formula, given: &Values) -> Result<Option<Values>> {
        let found = self.attempt(|_, decider| {
            decider.ask(formula, |solver| solver.witnesses(formula, given, 1))
        })?;
        Ok(found.held().and_then(|mut found| found.pop()))
    }

    /// Asks the kernel for the theorem that `solution` is right.
    pub(crate) fn submit(
        &mut self,
        solution: Solution,
        certificate: Certificate,
    ) -> Result<Check<Theorem>> {
        self.attempt(|rules, decider| check(rules, Statement::of(solution), certificate, decider))
    }

    /// Does work that is not needed for a proof: its questions get little time,
    /// and what blocks them is no obstacle.
    pub(crate) fn briefly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.obstacle.take(), self.decider.patience.replace(BRIEF));
        let result = work(self);
        (self.obstacle, self.decider.patience) = before;
        result
    }
}

/// Asks the kernel for a theorem that states more than `basis` does.
pub(crate) fn extended(
    basis: &Theorem,
    decider: &mut Decider,
    add: impl FnOnce(&mut Statement),
) -> Checked<Theorem> {
    let mut statement = basis.statement().clone();
    add(&mut statement);
    check(
        basis.game(),
        statement,
        Certificate::Corollary { basis: basis.clone(), values: None },
        decider,
    )
}

/// The values of `names`. One that the formula did not mention may be 0.
pub(crate) fn read(values: &Values, names: &[String]) -> Vec<BigInt> {
    names.iter().map(|name| values.get(name).cloned().unwrap_or_default()).collect()
}
