//! What a theorem states: the shortest claims that are checked to follow from
//! its solution, and for a single pile its values and its period too.

use std::time::Duration;

use grundy_core::{Outcome, Result};
use grundy_expr::{Claim, Expr};
use grundy_kernel::conditions::has_values;
use grundy_kernel::{
    AppliedSolution, Certificate, Piles, Solution, Statement, Target, Theorem, check, least_period,
};

use super::{Inquiry, optional};
use crate::automata::Arithmetic;
use crate::decide::{Check, extended};
use crate::find::Effort;
use crate::guess::{self, Guesser, Sample, cost};
use crate::prover::Prover;
use crate::{Question, periodic};

/// Values with a longer formula are stated only if they were asked for.
const SHORT_VALUE: usize = 16;
/// A condition this cheap is not worth shortening.
const SHORT_CONDITION: usize = 6;
/// With more piles, a chart is too thin to suggest anything.
const MOST_CHARTED_PILES: usize = 3;
const GUESSES_TRIED: usize = 2;
/// The charts that a shorter claim is guessed from, in turn.
const SHORTENERS: [(usize, Guesser); 3] =
    [(0, guess::plain), (1, guess::plain), (1, guess::richer)];
/// A condition that costs more may hide a pattern that only the richer guessers know.
const LONG_CONDITION: usize = 30;
/// The values of a pile are an extra. Unless its rules are linear, they get no more than this.
const TIME_FOR_VALUES: Duration = Duration::from_secs(1);

impl Inquiry<'_> {
    /// The types that get a claim each.
    pub(super) fn outcomes(&self) -> &'static [Outcome] {
        match self.question.rules.is_impartial() {
            true => &[Outcome::Previous],
            false => &[Outcome::Previous, Outcome::Left, Outcome::Right, Outcome::Next],
        }
    }

    /// What `basis` says of the question's piles, within its restriction.
    pub(super) fn in_setting(&mut self, basis: Theorem) -> Result<Option<Theorem>> {
        let Question { rules, piles, restriction, .. } = self.question;
        let statement = Statement {
            piles: *piles,
            restriction: restriction.clone(),
            ..Statement::of(basis.solution().clone())
        };
        let certificate = match *piles != Piles::One && basis.solved_rules().dimension() == 1 {
            true => Certificate::Sum { pile: basis },
            false => Certificate::Corollary { basis, values: None },
        };
        Ok(self.prover.attempt(|_, decider| check(rules, statement, certificate, decider))?.held())
    }

    /// Asks the kernel whether `claims` follow from `theorem`.
    pub(super) fn claiming(
        &mut self,
        theorem: &Theorem,
        claims: Vec<Claim>,
    ) -> Result<Check<Theorem>> {
        self.prover.attempt(|_, decider| {
            extended(theorem, decider, |statement| statement.claims.extend(claims))
        })
    }

    /// Gives claims to a theorem that has none. A table or an automaton can do without.
    pub(super) fn state(&mut self, mut theorem: Theorem) -> Result<Option<Theorem>> {
        let truth = AppliedSolution::of(&theorem, &self.prover.rules);
        let is_own = !matches!(truth.solution, Solution::Value(_) | Solution::Wins { .. })
            && !matches!(theorem.argument(), Certificate::LikeNim(_));
        let table = match &truth.solution {
            Solution::Table(table) if self.prover.rules.dimension() == 1 => Some(table),
            _ => None,
        };
        let is_formula = !truth.solution.exprs().is_empty();
        if self.question.piles == Piles::Any {
            let value = match table.and_then(|table| periodic::formula(table, &truth.rules)) {
                Some(Solution::Value(value)) => Some(value),
                _ => truth.value(),
            };
            let guessed =
                self.guessed_claims().into_iter().find(|it| matches!(it, Claim::Value(_)));
            let claim = value.map(Claim::Value).or(guessed);
            let stated = self.claiming(&theorem, claim.into_iter().collect())?;
            return Ok(stated.held().or((!is_formula).then_some(theorem)));
        }
        for &outcome in self.outcomes() {
            let plain = match table {
                Some(table) => periodic::condition(table, &truth.rules.position[0], |label| {
                    label.outcome() == outcome
                }),
                None => truth.condition(outcome),
            };
            let plain = plain.map(|plain| self.question.at_starts(plain));
            if plain.is_none()
                && let Some(stated) = self.with_best_guess(&theorem, outcome)?
            {
                theorem = stated;
                continue;
            }
            let mut stated = optional(self.shorten(&theorem, is_own, outcome, plain.as_ref()))?;
            if let (None, Some(plain)) = (&stated, plain) {
                stated = self.claiming(&theorem, vec![Claim::Type(outcome, plain)])?.held();
            }
            match stated {
                Some(stated) => theorem = stated,
                None if is_formula => return Ok(None),
                None => {}
            }
        }
        self.without_values(theorem).map(Some)
    }

    /// A formula whose own induction was not decided may yet be compared with an automaton.
    fn with_best_guess(&mut self, theorem: &Theorem, outcome: Outcome) -> Result<Option<Theorem>> {
        let is_about = |claim: &Claim| matches!(claim, Claim::Type(own, _) if *own == outcome);
        let guess = self.guessed_claims().into_iter().find(is_about);
        match guess.filter(|_| self.open_restriction().is_none()) {
            Some(claim) => optional(self.briefly_claiming(theorem, claim).map(Check::held)),
            None => Ok(None),
        }
    }

    fn briefly_claiming(&mut self, theorem: &Theorem, claim: Claim) -> Result<Check<Theorem>> {
        self.prover.briefly(|prover| {
            prover.attempt(|_, decider| {
                extended(theorem, decider, |statement| statement.claims.push(claim))
            })
        })
    }

    /// The theorem with a claim about `outcome` that is shorter than `plain`. If `is_own`,
    /// that was itself the shortest guess about one position.
    fn shorten(
        &mut self,
        theorem: &Theorem,
        is_own: bool,
        outcome: Outcome,
        plain: Option<&Expr>,
    ) -> Result<Option<Theorem>> {
        let was_guessed = is_own && self.question.piles == Piles::One;
        let length = plain.map_or(usize::MAX, cost);
        if was_guessed && self.open_restriction().is_none()
            || length <= SHORT_CONDITION && self.open_restriction().is_none()
            || matches!(self.question.piles, Piles::Count(count) if count > MOST_CHARTED_PILES)
        {
            return Ok(None);
        }
        let is_long = length
            > if self.open_restriction().is_some() { 2 * SHORT_CONDITION } else { LONG_CONDITION };
        for (round, guesser) in SHORTENERS {
            let chart = self.prover.charts.chart(self.target(), round)?;
            let chart = self.restricted(&chart)?;
            let sample = Sample::of_truth(&chart.points, &chart.has_type(outcome));
            let guesses = guesser(&sample, &self.prover.hints, &self.prover.budget)?;
            let shorter: Vec<Expr> = guesses
                .into_iter()
                .map(|guess| self.question.at_starts(guess))
                .filter(|guess| cost(guess) < length && !guess::is_trick(guess))
                .take(GUESSES_TRIED)
                .collect();
            for guess in &shorter {
                match self.briefly_claiming(theorem, Claim::Type(outcome, guess.clone()))? {
                    Check::Holds(stated) => return Ok(Some(stated)),
                    Check::Blocked => return Ok(None),
                    Check::Fails(_) => {}
                }
            }
            if shorter.is_empty() && !is_long {
                break;
            }
        }
        Ok(None)
    }

    /// Adds what is worth knowing of a single pile: its values, and their period.
    pub(super) fn complete(&mut self, theorem: Theorem) -> Result<Theorem> {
        let (rules, mut statement, mut values) =
            (theorem.solved_rules(), theorem.statement().clone(), None);
        let is_a_pile = self.question.piles == Piles::One && rules.dimension() == 1;
        if is_a_pile && has_values(rules) && !self.question.has_goals() {
            // A splitting game's types are proved alone only once its values are given up.
            if !theorem.solution().gives_values() && !rules.splits() {
                let budget = self.prover.budget.clone();
                let mut half = budget.clone().with_time(budget.time_left().unwrap_or_default() / 2);
                if !rules.parameters.is_empty() || Arithmetic::of(rules) != Arithmetic::Linear {
                    half = half.with_time(TIME_FOR_VALUES);
                }
                values = optional(Prover::new(rules, &half).find(Target::Values, Effort::Light))?;
            }
            if let Solution::Value(value) = values.as_ref().unwrap_or(&theorem).solution()
                && self.question.claim.is_none()
                && (value.size() <= SHORT_VALUE || values.is_none())
            {
                statement.claims.push(Claim::Value(value.clone()));
            }
        }
        statement.period = least_period(values.as_ref().or(theorem.values()).unwrap_or(&theorem));
        let corollary = Certificate::Corollary { basis: theorem.clone(), values };
        let fuller =
            self.prover.attempt(|_, decider| check(theorem.game(), statement, corollary, decider));
        Ok(optional(fuller.map(Check::held))?.unwrap_or(theorem))
    }
}
