//! One round of guessing formulas from a chart, and of having them checked.

use grundy_core::{Player, Result};
use grundy_expr::Expr;
use grundy_kernel::{Solution, Target, Theorem};
use grundy_rules::Rules;

use crate::automata::Arithmetic;
use crate::chart::Chart;
use crate::chart_maker::ROUNDS;
use crate::decide::Check;
use crate::guess::{self, Guesser, Sample, cost, is_trick};
use crate::prover::Prover;

/// How many guesses of each kind from one chart are checked.
const GUESSES_EACH_ROUND: usize = 3;
/// A plain guess this short is worth stating before a larger chart bears it out.
pub(crate) const PLAUSIBLE_SIZE: usize = 15;

/// The guesses that the kernel has refused.
pub(crate) struct Trials {
    refused: Vec<Solution>,
    /// Those of them that it did not decide.
    undecided: Vec<Solution>,
    /// Whether a check may well be slow, so that a wrong guess is better caught by a chart.
    is_costly: bool,
}

impl Trials {
    pub fn new(rules: &Rules) -> Self {
        let is_costly = !rules.parameters.is_empty() || Arithmetic::of(rules) != Arithmetic::Linear;
        Self { refused: Vec::new(), undecided: Vec::new(), is_costly }
    }
}

impl Prover {
    pub(crate) fn by_formula(
        &mut self,
        chart: &Chart,
        round: usize,
        trials: &mut Trials,
    ) -> Result<Option<Theorem>> {
        self.guess = trials.undecided.iter().find(|guess| chart.bears_out(guess)).cloned();
        // An undecided guess that a larger chart bears out will not be bettered.
        // With parameters, though, the same thing said by remainders may be decided.
        let is_settled = self.guess.is_some() && (round > 1 || self.rules.parameters.is_empty());
        if is_settled && trials.is_costly {
            return Ok(None);
        }
        self.budget.report(|| format!("guessing from {} positions", chart.points.len()));
        let is_ready = |guess: &Solution| {
            let is_cheap = !trials.is_costly || guess.size() <= PLAUSIBLE_SIZE;
            chart.is_whole() || is_cheap && !guess.exprs().into_iter().any(is_trick)
        };
        // What follows a guess that must wait is no better than that one.
        let mut ready = self.guesses(chart, guess::plain)?;
        self.methods
            .push("periods, and formulas of sums, comparisons, remainders and `xor`".into());
        let mut later = ready.split_off(ready.iter().take_while(|guess| is_ready(guess)).count());
        for guess in ready.into_iter().take(GUESSES_EACH_ROUND) {
            let may_stand = guess.size() <= PLAUSIBLE_SIZE;
            if let Some(theorem) = self.by_guess(guess, chart, may_stand, trials)? {
                return Ok(Some(theorem));
            }
        }
        if round == 0 || is_settled {
            return Ok(None);
        }
        // The corner of a large chart is no news, but more values of a parameter are.
        if round == 1 || self.is_a_row() || !self.rules.parameters.is_empty() {
            later.extend(self.guesses(chart, guess::richer)?);
            self.methods.extend(guess::richer_methods(&chart.points, &self.hints));
        }
        later.sort_by_cached_key(|guess| guess.exprs().into_iter().map(cost).sum::<usize>());
        if later.is_empty() {
            return Ok(None);
        }
        let larger = self.charts.chart(chart.target, (round + 1).min(ROUNDS - 1))?;
        let has_foretold = 2 * larger.points.len() >= 3 * chart.points.len();
        later.retain(|guess| larger.bears_out(guess));
        for guess in later.into_iter().take(GUESSES_EACH_ROUND) {
            if let Some(theorem) = self.by_guess(guess, chart, has_foretold, trials)? {
                return Ok(Some(theorem));
            }
            if self.guess.is_some() && Arithmetic::of(&self.rules) == Arithmetic::Beyond {
                break;
            }
        }
        Ok(None)
    }

    /// If the guess `may_stand`, it is the best one from before its check, which a limit may end.
    fn by_guess(
        &mut self,
        guess: Solution,
        chart: &Chart,
        may_stand: bool,
        trials: &mut Trials,
    ) -> Result<Option<Theorem>> {
        if trials.refused.contains(&guess) || !chart.bears_out(&guess) {
            return Ok(None);
        }
        let before = self.guess.clone();
        self.guess = before.clone().or(may_stand.then(|| guess.clone()));
        let theorem = match self.by_induction(&guess)? {
            Check::Holds(theorem) => Some(theorem),
            Check::Blocked => {
                trials.undecided.push(guess.clone());
                if chart.is_whole() { self.by_search(&guess)?.held() } else { None }
            }
            Check::Fails(_) => {
                self.guess = before;
                if self.is_a_row() { self.by_restarting(&guess, chart)? } else { None }
            }
        };
        trials.refused.push(guess);
        Ok(theorem)
    }

    /// The shortest first.
    fn guesses(&self, chart: &Chart, guesser: Guesser) -> Result<Vec<Solution>> {
        let guess = |sample: Sample| guesser(&sample, &self.hints, &self.budget);
        if chart.target == Target::Values {
            let values = guess(Sample::of_values(&chart.points, &chart.codes))?;
            return Ok(values.into_iter().map(Solution::Value).collect());
        }
        let fitting = |holds: &dyn Fn(i64) -> bool| {
            let truth: Vec<bool> = chart.codes.iter().map(|&code| holds(code)).collect();
            guess(Sample::of_truth(&chart.points, &truth))
        };
        if self.rules.is_impartial() {
            return Ok(fitting(&|code| code == 0)?.into_iter().map(Solution::Losing).collect());
        }
        let [left, right]: [Result<Vec<Expr>>; 2] =
            Player::BOTH.map(|player| fitting(&|code| code & Target::bit(player) != 0));
        let (left, right) = (left?, right?);
        let pairs = left
            .iter()
            .flat_map(|left| right.iter().map(move |right| (left.clone(), right.clone())));
        let mut pairs: Vec<(Expr, Expr)> = pairs.collect();
        pairs.sort_by_key(|(left, right)| cost(left) + cost(right));
        Ok(pairs.into_iter().map(|(left, right)| Solution::Wins { left, right }).collect())
    }
}
