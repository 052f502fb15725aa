//! The decision procedure, as a planner or a writer uses it: to ask whether a
//! sentence about one game is true, and to give up soon. No verdict rests on it.

use std::cell::RefCell;
use std::time::Duration;

use grundy_core::Budget;
use grundy_expr::{BigInt, Expr};
use grundy_kernel::conditions::legal;
use grundy_kernel::consequences::allowed;
use grundy_kernel::points::{Axis, Points};
use grundy_kernel::{Decider, Refusal, Statement, Theorem};
use grundy_logic::{Formula, Values};
use grundy_rules::{MoveRule, Rules};

use crate::decide::extended;
use crate::facts::facts;

const PATIENCE: Duration = Duration::from_secs(1);
const GLANCE: Duration = Duration::from_millis(30);

pub struct Checker<'a> {
    pub rules: &'a Rules,
    /// That the position and the parameters are inside `where`.
    pub legal: Expr,
    pub budget: Budget,
    decider: RefCell<Decider>,
}

pub(crate) enum Finding {
    Holds,
    /// With symbolic moduli, the values may be a false alarm.
    Fails(Values),
    Undecided,
}

impl<'a> Checker<'a> {
    pub fn new(rules: &'a Rules, budget: &Budget) -> Self {
        Self::sharing(rules, &Decider::new(budget))
    }

    /// What it finds valid, `other` need not decide again.
    pub(crate) fn sharing(rules: &'a Rules, other: &Decider) -> Self {
        let (mut decider, budget) = (other.sibling(), other.budget().clone());
        decider.patience = Some(PATIENCE);
        Self { rules, legal: legal(rules), budget, decider: decider.into() }
    }

    /// Adds to what `theorem` states, and says whether the kernel accepted that.
    pub(crate) fn extend(&self, theorem: &mut Theorem, add: impl FnOnce(&mut Statement)) -> bool {
        let more = extended(theorem, &mut self.decider.borrow_mut(), add);
        more.map(|more| *theorem = more).is_ok()
    }

    pub(crate) fn find(&self, formula: &Formula) -> Finding {
        match self.decider.borrow_mut().valid(formula) {
            Ok(()) => Finding::Holds,
            Err(Refusal::Fails(at) | Refusal::Unconfirmed(at)) => Finding::Fails(at),
            Err(_) => Finding::Undecided,
        }
    }

    fn is_valid(&self, formula: &Formula) -> bool {
        self.decider.borrow_mut().ask(formula, |solver| solver.is_valid(formula)) == Ok(true)
    }

    fn witnesses(&self, formula: &Formula, most: usize) -> Option<Vec<Values>> {
        let mut decider = self.decider.borrow_mut();
        decider.ask(formula, |solver| solver.witnesses(formula, &Values::new(), most)).ok()
    }

    /// Whether `formula` was shown to hold at every legal position.
    pub fn always(&self, formula: Formula) -> bool {
        let formula = Formula::from(self.legal.clone()).implies(formula);
        self.is_valid(&formula)
    }

    /// Whether `conclusion` was shown to follow, for all natural numbers.
    pub fn follows(&self, given: &[Expr], conclusion: &Expr) -> bool {
        let given = Expr::all(given.to_vec());
        !has_small_solution(&given.clone().and(conclusion.negated()))
            && self.is_valid(&Formula::from(given).implies(conclusion))
    }

    /// Whether some natural numbers were found at which `given` holds and `conclusion` fails.
    pub fn refutes(&self, given: &[Expr], conclusion: &Expr) -> bool {
        let given = Expr::all(given.to_vec());
        has_small_solution(&given.clone().and(conclusion.negated())) || {
            let (formula, mut decider) =
                (Formula::from(given).implies(conclusion), self.decider.borrow_mut());
            decider.patience = Some(GLANCE);
            let verdict = decider.ask(&formula, |solver| solver.is_valid(&formula));
            decider.patience = Some(PATIENCE);
            verdict == Ok(false)
        }
    }

    /// Some of `given`, none to spare, from which `conclusion` follows, if it
    /// follows from them all. Earlier facts are preferred.
    pub fn grounds(&self, given: &[Expr], conclusion: &Expr) -> Option<Vec<Expr>> {
        if !self.follows(given, conclusion) {
            return None;
        }
        let mut kept = given.to_vec();
        for index in (0..kept.len()).rev() {
            let fact = kept.remove(index);
            if !self.follows(&kept, conclusion) {
                kept.insert(index, fact);
            }
        }
        Some(kept)
    }

    /// All the values that the natural `terms` can take together when `given`
    /// holds, in increasing order, if there are at most `most`.
    pub fn possible(
        &self,
        given: &[Expr],
        terms: &[Expr],
        most: usize,
    ) -> Option<Vec<Vec<BigInt>>> {
        // No rule file can use these names.
        let outputs: Vec<String> = (0..terms.len()).map(|index| format!("#{index}")).collect();
        let equations = outputs.iter().zip(terms).map(|(name, term)| Expr::name(name).equals(term));
        let whole = Expr::all(given.iter().cloned().chain(equations));
        let hidden = whole.free_names().into_iter().filter(|name| !name.starts_with('#'));
        let formula = Formula::exists(hidden.map(str::to_owned), &whole);
        let found = self.witnesses(&formula, most + 1)?;
        let row = |values: &Values| outputs.iter().map(|name| value_of(values, name)).collect();
        let mut rows: Vec<Vec<BigInt>> = found.iter().map(row).collect();
        rows.sort_unstable();
        (rows.len() <= most).then_some(rows)
    }

    /// The values of `names` at each legal position where `formula` holds, if there
    /// are at most `most`.
    pub fn all_where(
        &self,
        formula: Formula,
        names: &[String],
        most: usize,
    ) -> Option<Vec<Vec<BigInt>>> {
        let formula = Formula::from(self.legal.clone()).and(formula);
        let found = self.witnesses(&formula, most + 1)?;
        let row = |values: &Values| names.iter().map(|name| value_of(values, name)).collect();
        (found.len() <= most).then(|| found.iter().map(row).collect())
    }

    /// Whether the line's `for` names are never negative, so that sentences
    /// decided over the natural numbers speak of all its moves.
    pub fn has_natural_choices(&self, line: &MoveRule) -> bool {
        let mut outer = vec![self.legal.clone()];
        line.loops.iter().all(|each| {
            let below_zero = (Expr::from(-1) - Expr::name(&each.name)).within(each.range.clone());
            let is_natural = self.follows(&outer, &!below_zero);
            outer.push(Expr::name(&each.name).within(each.range.clone()));
            is_natural
        })
    }

    /// What is known when `line` is played, as separate facts.
    pub fn facts_of(&self, line: &MoveRule) -> Vec<Expr> {
        let whole = allowed(self.rules, line).and(self.legal.clone());
        facts(&whole)
    }
}

/// Most false sentences fail at small numbers, where trying is far quicker than deciding.
fn has_small_solution(condition: &Expr) -> bool {
    const POINTS: f64 = 1500.0;
    let names = condition.free_names();
    let high = POINTS.powf(1.0 / names.len() as f64).min(16.0) as i64 - 1;
    let axis = |name: &&str| Axis {
        name: name.to_string(),
        is_parameter: false,
        low: 0,
        high,
        is_open: true,
    };
    !names.is_empty()
        && Points::filling(names.iter().map(axis).collect())
            .truth(condition)
            .is_ok_and(|truth| truth.contains(&true))
}

/// A name that the decision procedure did not mention may be 0.
pub(crate) fn value_of(values: &Values, name: &str) -> BigInt {
    values.get(name).cloned().unwrap_or_default()
}
