//! From a question to a verdict: the piles, the restriction and the claim, on
//! top of the search for the truth about one game.

mod closure;
mod conjecture;
mod counterexample;
mod cutcake;
mod deeper;
mod judge;
mod piles;
mod restriction;
mod sequences;
mod state;
mod testing;

use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Result};
use grundy_expr::Claim;
use grundy_kernel::conditions::has_values;
use grundy_kernel::{Piles, Target, Theorem};
use grundy_rules::Rules;

use self::deeper::Surveyed;
use crate::algebra::distinct;
use crate::deep::Keeper;
use crate::find::Effort;
use crate::prover::Prover;
use crate::strategy::explained;
use crate::strategy::judge::Trial;
use crate::{Attempt, Counterexample, Judgement, Question};

/// The limit of a budget that has none, so that every attempt ends.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// With so many numbers, charts have too few digits for automata, and wrong ones are slow to refute.
const MANY_NUMBERS: usize = 4;
const NOTHING_FITS: &str = "no formula, period or automaton fits what was searched";
/// Past this, the theorem goes without the strategies that are still missing.
const PLANNING_TIME: Duration = Duration::from_secs(2);

/// Finds a theorem, or judges the question's claim and strategy. The only errors are
/// bad input: a limit that is reached is told in the verdict.
pub fn prove(question: &Question, budget: &Budget) -> Result<Judgement> {
    let is_long =
        budget.time_left().is_some_and(|left| left.min(question.testing_time) > DEFAULT_TIME_LIMIT);
    let budget = limited(budget);
    let judged = budget.watch(|| {
        let is_long = is_long || question.checkpoint.is_some();
        let mut inquiry = Inquiry::new(question, &budget, is_long)?;
        inquiry.open_checkpoint()?;
        let Some(strategy) = &question.strategy else { return inquiry.verdict() };
        optional(inquiry.vet_restriction().map(Some))?;
        Trial::new(question, &strategy.meaning, &budget)?.judge(|| inquiry.verdict())
    });
    match judged {
        Err(limit) if limit.is_limit() => {
            let (claims, obstacle) = (Vec::new(), obstacle_of(&limit));
            Ok(Judgement::Unknown(Attempt::new(claims, 0, obstacle, Some(limit))))
        }
        judged => judged,
    }
}

/// As [`prove`], and a theorem also states the strategies that are found for it.
pub fn prove_and_explain(question: &Question, budget: &Budget) -> Result<Judgement> {
    let (mut judgement, budget) =
        (prove(question, budget)?, budget.clone().with_time(PLANNING_TIME));
    if let Judgement::Proved { theorem, .. } = &mut judgement
        && let Ok(fuller) = budget.watch(|| Ok(explained(theorem.clone(), &budget)))
    {
        *theorem = fuller;
    }
    Ok(judgement)
}

/// A clause that says why work ended.
pub fn obstacle_of(limit: &Error) -> String {
    match limit.kind() {
        ErrorKind::Unsettled => limit.message().to_owned(),
        _ => format!("the work {}", limit.message()),
    }
}

/// A theorem that gives at least `target` for every position, with no claims
/// stated: what it takes to answer positions too large to search.
pub fn find_theorem(rules: &Rules, target: Target, budget: &Budget) -> Result<Option<Theorem>> {
    let mut prover = Prover::new(rules, &limited(budget));
    if let Some(theorem) = prover.by_cutcake()? {
        return Ok(Some(theorem));
    }
    if target == Target::Values && !has_values(rules) || has_unset_set(rules).is_some() {
        return Ok(None);
    }
    prover.find(target, Effort::Full)
}

/// For a question about any number of misère piles. It is apart from [`prove`], so that a program
/// which only solves positions is linked without the rest.
pub(crate) fn find_for_misere_piles(
    question: &Question,
    budget: &Budget,
) -> Result<Option<Theorem>> {
    if has_unset_set(&question.rules).is_some() {
        return Ok(None);
    }
    let budget = limited(budget);
    budget.watch(|| Inquiry::new(question, &budget, false)?.any_misere_piles())
}

fn limited(budget: &Budget) -> Budget {
    budget.clone().with_time(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT))
}

fn has_unset_set(rules: &Rules) -> Option<&str> {
    rules.parameters.iter().find(|parameter| parameter.is_set).map(|parameter| &*parameter.name)
}

struct Inquiry<'a> {
    question: &'a Question,
    /// Works on the position that claims speak of: all the piles, if they are counted.
    prover: Prover,
    /// Whether play never leaves the restriction, which is now in the prover's `where`.
    is_narrowed: bool,
    /// Whether that has a wider condition instead, which play never leaves.
    is_partly_narrowed: bool,
    /// Whether the deeper search may go on until a limit.
    is_long: bool,
    keeper: Option<Keeper>,
    surveyed: Surveyed,
    /// Claims that no search or check has told against.
    conjectures: Vec<Claim>,
    /// How far the search went that a theorem about one pile agrees with.
    pile_checked_to: Option<u64>,
    /// The best counterexample so far.
    refutation: Option<Counterexample>,
}

impl<'a> Inquiry<'a> {
    fn new(question: &'a Question, budget: &Budget, is_long: bool) -> Result<Self> {
        let mut prover = match question.piles {
            Piles::Count(count) => Prover::of_piles(&question.rules, count, budget)?,
            _ => Prover::new(&question.rules, budget),
        };
        prover.checkpoint.clone_from(&question.checkpoint);
        Ok(Self {
            question,
            prover,
            is_narrowed: false,
            is_partly_narrowed: false,
            is_long,
            keeper: None,
            surveyed: Surveyed::default(),
            pile_checked_to: None,
            conjectures: Vec::new(),
            refutation: None,
        })
    }

    fn verdict(mut self) -> Result<Judgement> {
        let settled = self.vet_restriction().and_then(|()| match self.about_cutcake()? {
            Some(verdict) => Ok(Some(verdict)),
            None => Ok(self.settle()?.map(|theorem| {
                let checked_to = self.pile_checked_to.unwrap_or(self.prover.charts.checked_to);
                Judgement::Proved { theorem, checked_to: checked_to.max(self.surveyed.checked_to) }
            })),
        });
        match settled {
            Ok(Some(verdict)) => Ok(verdict),
            Ok(None) => self.short_of_proof(None),
            Err(limit) if limit.is_limit() => self.short_of_proof(Some(limit)),
            Err(error) => Err(error),
        }
    }

    fn settle(&mut self) -> Result<Option<Theorem>> {
        let Question { rules, piles, claim, .. } = self.question;
        if let Some(name) = has_unset_set(rules) {
            self.prover.block(format!(
                "no theorem is sought for all sets at once; give one, as in {name}={{1, 3, 4}}"
            ));
            return Ok(None);
        }
        if *piles == Piles::Any && rules.misere {
            return self.any_misere_piles();
        }
        if *piles != Piles::One && rules.splits() && !has_values(rules) {
            self.prover.block(
                "piles that split can be added up only by Grundy values, which this game lacks",
            );
            return Ok(None);
        }
        self.narrow()?;
        let theorem = match claim {
            Some(claim) => self.judge(claim)?,
            None => self.discover()?,
        };
        theorem.map(|theorem| self.complete(theorem)).transpose()
    }

    fn discover(&mut self) -> Result<Option<Theorem>> {
        let has_many = self.prover.rules.dimension() >= MANY_NUMBERS;
        self.prover.leaves_automata = has_many && self.may_go_deeper();
        if let Some(theorem) = self.find_truth(self.target(), Effort::Full)? {
            return self.state(theorem);
        }
        // A guess that still stands is right, but its check is beyond the procedure.
        let goes_deeper = (self.prover.guess.is_none() || has_many) && self.may_go_deeper();
        // What fits a few piles in rising order is soon found, and may well be the shortest.
        let is_quick = !has_many && self.question.rules.is_one_bag();
        let mut theorem = if is_quick || !goes_deeper { self.conjecture()? } else { None };
        if goes_deeper && theorem.is_none() {
            theorem = self.go_deeper()?;
            if theorem.is_none() && !is_quick && self.surveyed.claim.is_none() {
                theorem = self.conjecture()?;
            }
        }
        let is_open = theorem.is_none() && self.conjectures.is_empty() && !goes_deeper;
        if is_open
            && self.is_long
            && self.question.strategy.is_none()
            && let Some(basis) = self.by_wider_charts()?
        {
            theorem = self.in_setting(basis)?.map_or(Ok(None), |theorem| self.state(theorem))?;
        }
        Ok(theorem)
    }

    /// What must be known of each position to answer the question.
    fn target(&self) -> Target {
        let Question { rules, piles, claim, .. } = self.question;
        let is_sum = *piles == Piles::Any || rules.splits() && has_values(rules);
        if is_sum || matches!(claim, Some(Claim::Value(_))) {
            Target::Values
        } else {
            Target::Types
        }
    }

    fn short_of_proof(mut self, limit: Option<Error>) -> Result<Judgement> {
        let obstacle = limit.as_ref().map(obstacle_of).or(self.prover.obstacle.take());
        let obstacle = obstacle.unwrap_or(NOTHING_FITS.into());
        let (claims, checked_to) = self.surviving_conjectures();
        let mut attempt = Attempt::new(claims, checked_to, obstacle, limit);
        if self.refutation.is_none() {
            if self.question.claim.is_none() {
                attempt.methods = distinct(self.prover.methods.drain(..));
                attempt.sequences = self.sequences();
            }
            let budget = self.prover.budget.clone();
            optional(budget.watch(|| self.test_further(&mut attempt)).map(Some))?;
            attempt.limit = attempt.limit.or(self.cancellation());
            match self.surveyed.claim.take() {
                _ if !attempt.claims.is_empty() => {}
                Some((claim, fits_to)) => {
                    (attempt.claims, attempt.checked_to) = (vec![claim], fits_to)
                }
                None => attempt.checked_to = attempt.checked_to.max(self.surveyed.checked_to),
            }
            // A few settings of the parameters add little to a formula for all.
            attempt.sequences.retain(|it| attempt.claims.is_empty() || it.parameters.is_empty());
        }
        Ok(match self.refutation {
            Some(counterexample) => Judgement::Refuted(Box::new(counterexample)),
            None if attempt.claims.is_empty() => Judgement::Unknown(attempt),
            None => Judgement::Conjectured(attempt),
        })
    }

    /// Testing is meant to end at a limit, so only Ctrl-C is worth telling of.
    fn cancellation(&self) -> Option<Error> {
        self.prover.budget.check().err().filter(|limit| limit.kind() == ErrorKind::Cancelled)
    }
}

/// The result of work that is welcome but not needed: a limit costs only that result.
fn optional<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if error.is_limit() { Ok(None) } else { Err(error) })
}
