//! Puts questions to the decision procedure. No one question may use up the
//! budget, and none that was found valid is decided again.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use grundy_core::{Budget, ErrorKind};
use grundy_expr::Expr;
use grundy_logic::{Decided, Formula, FormulaSolver, Numeration, Undecided, Validity};
use rustc_hash::FxHashSet;

use crate::{Checked, Refusal};

/// A question gets this part of the time that is left, or else the least share.
const SHARE: u32 = 4;
const LEAST_SHARE: Duration = Duration::from_millis(1500);

/// A budget, and the memory of what has been decided within it.
pub struct Decider {
    budget: Budget,
    /// The longest that one question may take.
    pub patience: Option<Duration>,
    binary: FormulaSolver,
    /// For the last other numeration that was asked about.
    other: Option<FormulaSolver>,
    valid: Rc<RefCell<FxHashSet<Formula>>>,
}

impl Decider {
    pub fn new(budget: &Budget) -> Self {
        let binary = FormulaSolver::new(Numeration::BINARY, budget);
        Self { budget: budget.clone(), patience: None, binary, other: None, valid: Rc::default() }
    }

    /// One with automata of its own, which shares the memory of what is valid.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self { valid: self.valid.clone(), ..Self::new(&self.budget) }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// That `formula` holds for all natural numbers. A counterexample has the least sum.
    pub fn valid(&mut self, formula: &Formula) -> Checked {
        self.valid_by(formula, &[])
    }

    /// As [`Self::valid`], but a counterexample is least by `order`.
    pub fn valid_by(&mut self, formula: &Formula, order: &[Expr]) -> Checked {
        if matches!(formula, Formula::Holds(condition) if *condition == true.into())
            || self.valid.borrow().contains(formula)
        {
            return Ok(());
        }
        match self.ask(formula, |solver| solver.check_least(formula, order))? {
            Validity::Valid => {
                self.valid.borrow_mut().insert(formula.clone());
                Ok(())
            }
            Validity::Counterexample(values) => Err(Refusal::Fails(values)),
            Validity::Unconfirmed(values) => Err(Refusal::Unconfirmed(values)),
        }
    }

    pub fn all_valid(&mut self, formulas: &[Formula]) -> Checked {
        formulas.iter().try_for_each(|formula| self.valid(formula))
    }

    /// That `conclusion` holds wherever `given` does.
    pub fn follows(&mut self, given: &Expr, conclusion: &Expr) -> Checked {
        if *conclusion == true.into() {
            return Ok(());
        }
        self.valid(&Formula::from(given).implies(conclusion))
    }

    /// Puts any question about `formula` to the solver of its numeration.
    pub fn ask<T>(
        &mut self,
        formula: &Formula,
        question: impl FnOnce(&mut FormulaSolver) -> Decided<T>,
    ) -> Checked<T> {
        let share = self.budget.time_left().map(|left| (left / SHARE).max(LEAST_SHARE));
        let time = share.into_iter().chain(self.patience).min().unwrap_or(Duration::MAX);
        let solver = match formula.numeration().filter(|&read| read != Numeration::BINARY) {
            None => &mut self.binary,
            Some(numeration) => {
                self.other.take_if(|solver| solver.numeration() != numeration);
                self.other.get_or_insert_with(|| FormulaSolver::new(numeration, &self.budget))
            }
        };
        self.budget.check()?;
        solver.set_budget(&self.budget.clone().with_time(time));
        let why = match question(solver) {
            Ok(answer) => return Ok(answer),
            Err(Undecided::Outside(why)) => format!("no procedure decides this, because {why}"),
            Err(Undecided::Limit(limit)) => match limit.kind() {
                ErrorKind::Unsettled => limit.message().to_owned(),
                ErrorKind::Time => {
                    self.budget.check()?;
                    "the decision procedure needs more time than it was given".to_owned()
                }
                _ => return Err(limit.into()),
            },
        };
        Err(Refusal::Undecided(why))
    }
}
