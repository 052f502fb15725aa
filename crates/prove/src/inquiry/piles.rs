//! Several piles: by the values of one (Sprague and Grundy), by Bouton's
//! theorem for misère Nim, or as one game with a number for each pile.

use grundy_core::{Budget, Outcome, Result};
use grundy_expr::Claim;
use grundy_kernel::conditions::has_values;
use grundy_kernel::{Certificate, Piles, Solution, Statement, Target, Theorem, check};
use grundy_rules::Rules;

use super::{Inquiry, optional};
use crate::chart_maker::ChartMaker;
use crate::decide::extended;
use crate::find::Effort;
use crate::prover::Prover;
use crate::{Question, misere, periodic};

/// An induction over more piles than this is not tried.
const MOST_DIRECT_PILES: usize = 5;
/// Two piles with a claim up to this size get a proof that needs no values.
const SHORT_CLAIM: usize = 16;

impl Prover {
    pub(super) fn of_piles(pile: &Rules, count: usize, budget: &Budget) -> Result<Self> {
        let whole = Piles::Count(count).frame(pile)?;
        let mut prover = Self::new(&whole, budget);
        if has_values(pile) {
            prover.charts = ChartMaker::framed(pile, whole, budget);
        }
        Ok(prover)
    }

    /// Bouton's theorem, if the rules are those of misère Nim.
    fn by_bouton(&mut self) -> Result<Option<Theorem>> {
        if !self.rules.misere || self.rules.splits() || self.measure()?.is_none() {
            return Ok(None);
        }
        Ok(self.submit(Solution::MisereNim, Certificate::Bouton)?.held())
    }

    /// The types of a lone misère pile that splits, from those of any number of piles.
    fn by_many_piles(&mut self) -> Result<Option<Theorem>> {
        if !self.rules.splits() || !self.is_a_row() {
            return Ok(None);
        }
        let like_nim = misere::by_values(&self.rules, &self.budget)?;
        let found = match like_nim.and_then(|it| Some((it.lone_pile()?, Certificate::LikeNim(it))))
        {
            None => misere::periodic_quotient(&self.rules, &self.budget)?
                .and_then(|it| Some((it.lone_pile()?, Certificate::Quotient(it)))),
            found => found,
        };
        found.map_or(Ok(None), |(solution, why)| Ok(self.submit(solution, why)?.held()))
    }

    /// The same theorem; if it is a table of values, with a formula for them if one is found.
    fn with_formula(&mut self, theorem: Theorem) -> Result<Theorem> {
        let Solution::Table(table) = theorem.solution() else { return Ok(theorem) };
        let Some(Solution::Value(value)) = periodic::formula(table, &self.rules) else {
            return Ok(theorem);
        };
        let claimed = self.attempt(|_, decider| {
            extended(&theorem, decider, |statement| statement.claims = vec![Claim::Value(value)])
        })?;
        Ok(claimed.held().unwrap_or(theorem))
    }
}

impl Inquiry<'_> {
    /// A theorem that gives at least `target` for the position that claims speak of. It has
    /// the question's piles and restriction, and no claims yet.
    pub(super) fn find_truth(&mut self, target: Target, effort: Effort) -> Result<Option<Theorem>> {
        let mut basis = None;
        if effort == Effort::Full
            && let Some(within) = self.closure()?
        {
            // If the whole game is easy, its theorem is the better one.
            basis = self.find_basis(target, Effort::Light)?;
            if basis.is_none() {
                self.narrow_to(&within);
            }
        }
        let basis = if basis.is_some() { basis } else { self.find_basis(target, effort)? };
        basis.map_or(Ok(None), |basis| self.in_setting(basis))
    }

    fn find_basis(&mut self, target: Target, effort: Effort) -> Result<Option<Theorem>> {
        let Piles::Count(count) = self.question.piles else {
            if let Some(theorem) = self.prover.by_many_piles()? {
                return Ok(Some(theorem));
            }
            // The types of a splitting game may be found without its values. But a strategy's
            // move, or the one that shows a counterexample, leaves a sum, which needs them.
            let needs_values = self.question.piles == Piles::Any
                || matches!(self.question.claim, Some(Claim::Value(_)))
                || self.question.strategy.is_some()
                || self.refutation.is_some();
            return self.prover.find(if needs_values { target } else { Target::Types }, effort);
        };
        if self.is_partly_narrowed {
            return self.prover.find(target, effort);
        }
        let mut pile = self.prover.sibling(&self.question.rules);
        let theorem = match has_values(&pile.rules) {
            true => pile.find(Target::Values, effort)?,
            false if count > 2 => pile.by_bouton()?,
            false => None,
        };
        self.prover.methods.append(&mut pile.methods);
        if let Some(theorem) = theorem {
            self.pile_checked_to = Some(pile.charts.checked_to);
            return pile.with_formula(theorem).map(Some);
        }
        if self.is_one_game() {
            return self
                .prover
                .find(target, if has_values(&pile.rules) { Effort::Light } else { effort });
        }
        self.prover.block(match pile.obstacle {
            Some(obstacle) if has_values(&pile.rules) => obstacle,
            _ if has_values(&pile.rules) => "no pattern was found in the values of one pile".into(),
            _ => format!("without Grundy values, at most {MOST_DIRECT_PILES} piles are tried"),
        });
        Ok(None)
    }

    /// As [`Self::find_basis`], from ever wider charts. It goes on until a limit is reached.
    pub(super) fn by_wider_charts(&mut self) -> Result<Option<Theorem>> {
        let Question { rules, piles, .. } = self.question;
        if matches!(piles, Piles::Count(_)) && has_values(rules) && !self.is_partly_narrowed {
            let mut pile = self.prover.sibling(rules);
            pile.charts.chart(Target::Values, 0)?;
            let theorem = pile.by_wider_charts(Target::Values)?;
            self.pile_checked_to = theorem.as_ref().map(|_| pile.charts.checked_to);
            return Ok(theorem);
        }
        if self.is_one_game() { self.prover.by_wider_charts(self.target()) } else { Ok(None) }
    }

    /// Whether the prover's rules are a game on which an induction may be tried.
    pub(super) fn is_one_game(&self) -> bool {
        match self.question.piles {
            Piles::Count(count) => count <= MOST_DIRECT_PILES && !self.question.rules.splits(),
            _ => true,
        }
    }

    pub(super) fn any_misere_piles(&mut self) -> Result<Option<Theorem>> {
        let theorem = self.prover.by_bouton()?;
        self.prover.block(
            "misère piles have no values that add up, and no quotient was found for these rules",
        );
        theorem.map_or(Ok(None), |theorem| self.in_setting(theorem))
    }

    /// Proves a theorem about two piles again by its own induction, if that
    /// works: a reader then needs no theory of values.
    pub(super) fn without_values(&mut self, theorem: Theorem) -> Result<Theorem> {
        let is_plain = theorem.summed_piles() == Piles::Count(2)
            && self.is_one_game()
            && self.question.restriction.is_none();
        let Some(Claim::Type(Outcome::Previous, losing)) = theorem.claims().first() else {
            return Ok(theorem);
        };
        if !is_plain || losing.size() > SHORT_CLAIM {
            return Ok(theorem);
        }
        let solution = Solution::Losing(losing.clone());
        let direct = self.prover.briefly(|prover| {
            let Some(basis) = prover.by_induction(&solution)?.held() else { return Ok(None) };
            let statement = Statement { solution, ..theorem.statement().clone() };
            let corollary = Certificate::Corollary { basis, values: Some(theorem.clone()) };
            Ok(prover
                .attempt(|_, decider| check(theorem.game(), statement, corollary, decider))?
                .held())
        });
        let Some(direct) = optional(direct)? else { return Ok(theorem) };
        self.pile_checked_to = None;
        Ok(direct)
    }
}
