//! Finds a theorem from the rules alone: chart, guess, check, and chart more.

use std::rc::Rc;

use grundy_core::{Player, Result};
use grundy_expr::Expr;
use grundy_kernel::conditions::has_values;
use grundy_kernel::{Solution, Target, Theorem};

use crate::chart::Chart;
use crate::chart_maker::{ROUNDS, WIDEST};
use crate::decide::Check;
use crate::guess::{self, cost};
use crate::prover::Prover;
use crate::stand_in::StandInMatch;

/// How many guesses from one chart are checked.
const GUESSES_EACH_ROUND: usize = 3;
/// A guess this short is worth stating before a larger chart bears it out.
pub(crate) const PLAUSIBLE_SIZE: usize = 15;
/// Automata wait for this round: a formula is the better theorem.
const FIRST_ROUND_OF_AUTOMATA: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// For a theorem that is welcome but not needed.
    Light,
    Full,
}

/// A guess that the kernel has refused.
struct Tried {
    guess: Solution,
    is_undecided: bool,
}

impl Prover {
    /// A theorem whose solution gives at least `target`. Without one, the best
    /// guess and the obstacle are left in `self`.
    pub(crate) fn find(&mut self, target: Target, effort: Effort) -> Result<Option<Theorem>> {
        let target =
            if self.rules.splits() && has_values(&self.rules) { Target::Values } else { target };
        self.guess = None;
        if let Some(theorem) = self.by_stand_ins(target, StandInMatch::Size)? {
            return Ok(Some(theorem));
        }
        self.charts.chart(target, 0)?;
        self.measure()?;
        let (mut tried, mut automata) = (Vec::new(), Vec::new());
        let mut last: Option<Rc<Chart>> = None;
        for round in 0..if effort == Effort::Full { ROUNDS } else { 2 } {
            let chart = self.charts.chart(target, round)?;
            if last.replace(chart.clone()).is_none_or(|last| !Rc::ptr_eq(&last, &chart))
                && let Some(theorem) = self.by_formula(&chart, &mut tried)?
            {
                return Ok(Some(theorem));
            }
            let theorem = match round {
                0 if self.is_a_row() => self.by_table(target)?,
                1 => self.by_stand_ins(target, StandInMatch::Remainders)?,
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

    fn by_formula(&mut self, chart: &Chart, tried: &mut Vec<Tried>) -> Result<Option<Theorem>> {
        // An undecided guess that a larger chart bears out will not be bettered.
        let undecided = tried.iter().filter(|tried| tried.is_undecided);
        self.guess =
            undecided.map(|tried| &tried.guess).find(|guess| chart.bears_out(guess)).cloned();
        self.budget.report(|| format!("guessing from {} positions", chart.points.len()));
        for guess in self.guesses(chart)?.into_iter().take(GUESSES_EACH_ROUND) {
            if !chart.bears_out(&guess) {
                continue;
            }
            let is_new = tried.iter().all(|known| known.guess.exprs() != guess.exprs());
            let check = if is_new { self.by_induction(&guess)? } else { Check::Blocked };
            let is_undecided = matches!(check, Check::Blocked);
            match check {
                Check::Holds(theorem) => return Ok(Some(theorem)),
                Check::Blocked if chart.is_whole() => {
                    if let Check::Holds(theorem) = self.by_search(&guess)? {
                        return Ok(Some(theorem));
                    }
                }
                Check::Blocked if is_new && guess.size() <= PLAUSIBLE_SIZE => {
                    self.guess.get_or_insert(guess.clone());
                }
                Check::Fails(_) if self.is_a_row() => {
                    if let Some(mended) = self.by_restarting(&guess, chart)? {
                        return Ok(Some(mended));
                    }
                }
                _ => {}
            }
            if is_new {
                tried.push(Tried { guess, is_undecided });
            }
        }
        Ok(None)
    }

    /// The shortest first.
    fn guesses(&self, chart: &Chart) -> Result<Vec<Solution>> {
        if chart.target == Target::Values {
            return Ok(guess::values(&chart.points, &chart.codes, &self.hints)
                .into_iter()
                .map(Solution::Value)
                .collect());
        }
        let fitting = |holds: &dyn Fn(i64) -> bool| {
            let truth: Vec<bool> = chart.codes.iter().map(|&code| holds(code)).collect();
            guess::conditions(&chart.points, &truth, &self.hints, &self.budget)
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
