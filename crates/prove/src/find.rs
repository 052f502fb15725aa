//! Finds a theorem from the rules alone: chart, guess, check, and chart more.

use std::rc::Rc;
use std::time::Duration;

use grundy_core::{ErrorKind, Result};
use grundy_kernel::conditions::has_values;
use grundy_kernel::{Solution, Target, Theorem};

use crate::DEFAULT_TIME_LIMIT;
use crate::chart::Chart;
use crate::chart_maker::{ROUNDS, WIDEST};
use crate::formulas::{PLAUSIBLE_SIZE, Trials};
use crate::guess::{self, Sample};
use crate::prover::Prover;
use crate::stand_in::StandInMatch;

/// Automata wait for this round: a formula is the better theorem.
const FIRST_ROUND_OF_AUTOMATA: usize = 2;
/// Once the mirror has proved the types, the values get an eighth of the time, or else this.
const LEAST_TIME_FOR_VALUES: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// For a theorem that is welcome but not needed.
    Light,
    Full,
}

impl Prover {
    /// A theorem whose solution gives at least `wanted`. Without one, the best
    /// guess and the obstacle are left in `self`.
    pub(crate) fn find(&mut self, wanted: Target, effort: Effort) -> Result<Option<Theorem>> {
        let target =
            if self.rules.splits() && has_values(&self.rules) { Target::Values } else { wanted };
        self.guess = None;
        if let Some(theorem) = self.by_stand_ins(wanted, StandInMatch::Size)? {
            return Ok(Some(theorem));
        }
        self.charts.chart(target, 0)?;
        self.measure()?;
        let (mut trials, mut automata) = (Trials::new(&self.rules), Vec::new());
        let mut last: Option<Rc<Chart>> = None;
        for round in 0..if effort == Effort::Full { ROUNDS } else { 2 } {
            let chart = self.charts.chart(target, round)?;
            if last.replace(chart.clone()).is_none_or(|last| !Rc::ptr_eq(&last, &chart))
                && let Some(theorem) = self.by_formula(&chart, round, &mut trials)?
            {
                return Ok(Some(theorem));
            }
            let theorem = match round {
                0 if wanted != target
                    && let Some(theorem) = self.by_mirror(&chart)? =>
                {
                    Some(theorem)
                }
                0 if self.is_a_row() => self.by_table(target)?,
                1 => self.by_stand_ins(wanted, StandInMatch::Remainders)?,
                FIRST_ROUND_OF_AUTOMATA.. => self.by_automaton(&chart, &mut automata)?,
                _ => None,
            };
            if theorem.is_some() {
                return Ok(theorem);
            }
        }
        if let Some(chart) = last
            && let Some(theorem) = self.by_listing(&chart)?
        {
            return Ok(Some(theorem));
        }
        // A guess that still stands is right, but its check is beyond the procedure.
        if effort == Effort::Light || self.guess.is_some() || !self.may_have_automaton()? {
            return Ok(None);
        }
        let widest = self.charts.chart(target, WIDEST)?;
        self.by_automaton(&widest, &mut automata)
    }

    /// The types of a splitting game without its values, which may have no pattern.
    fn by_mirror(&mut self, chart: &Chart) -> Result<Option<Theorem>> {
        let is_lost: Vec<bool> = chart.codes.iter().map(|&value| value == 0).collect();
        let guesses =
            guess::plain(&Sample::of_truth(&chart.points, &is_lost), &self.hints, &self.budget)?;
        let Some(losing) = guesses.into_iter().find(|guess| guess.size() <= PLAUSIBLE_SIZE) else {
            return Ok(None);
        };
        let solution = Solution::Losing(losing);
        let Some(types) = self.briefly(|prover| prover.by_induction(&solution))?.held() else {
            return Ok(None);
        };
        let budget = self.budget.clone();
        let left = budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT);
        // Of a game that is given by its code, it is the period that people ask.
        let is_about_period = self.rules.code.is_some() || self.checkpoint.is_some();
        let time = if is_about_period {
            left * 9 / 10
        } else {
            (left / 8).max(LEAST_TIME_FOR_VALUES.min(left / 2))
        };
        let brief = budget.clone().with_time(time);
        let values = if self.is_a_row() {
            self.budget = brief;
            let values = self.by_table(Target::Values);
            self.budget = budget;
            values
        } else {
            Prover::new(&self.rules, &brief).find(Target::Values, Effort::Light)
        };
        match values {
            Err(error) if !error.is_limit() || error.kind() == ErrorKind::Cancelled => Err(error),
            values => Ok(values.ok().flatten().or(Some(types))),
        }
    }
}
