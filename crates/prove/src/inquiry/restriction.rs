//! The positions that a question speaks of.

use grundy_core::{Error, Result};
use grundy_expr::defined::defined;
use grundy_expr::{Claim, Env, Expr};
use grundy_kernel::Piles;
use grundy_kernel::conditions::{legal, names};
use grundy_kernel::methods::{narrowed, never_leaves};

use super::Inquiry;
use crate::chart::Chart;
use crate::decide::{Check, read};
use crate::prover::Prover;
use crate::{OneWay, Question};

const TRIED_PLACES: usize = 4096;

impl Inquiry<'_> {
    /// That a position is legal, and within the restriction.
    pub(super) fn spoken_of(&self) -> Expr {
        legal(&self.prover.rules).and(self.given())
    }

    /// The open restriction, or `true`.
    pub(super) fn given(&self) -> Expr {
        self.open_restriction().cloned().unwrap_or(true.into())
    }

    /// The restriction, unless it has become part of `where`.
    pub(super) fn open_restriction(&self) -> Option<&Expr> {
        self.question.restriction.as_ref().filter(|_| !self.is_narrowed)
    }

    /// The part of `chart` within the restriction.
    pub(super) fn restricted(&self, chart: &Chart) -> Result<Chart> {
        let within = chart.points.satisfying(&self.given());
        Ok(chart.select(&within.map_err(|error| self.question.locate_in_restriction(error))?))
    }

    /// Refuses a restriction that cannot be evaluated somewhere, or that speaks of nothing.
    pub(super) fn vet_restriction(&mut self) -> Result<()> {
        let (question, rules) = (self.question, self.prover.rules.clone());
        if let Some(restriction) = question.given_restriction() {
            self.vet(&legal(&rules), restriction)
                .map_err(|error| question.locate_in_restriction(error))?;
        }
        let among =
            Expr::all([legal(&rules)].into_iter().chain(question.given_restriction().cloned()));
        if self.is_empty(&among)? {
            return Err(match question.given_restriction() {
                Some(_) if question.has_where() => {
                    Error::bad_input("no legal position satisfies the condition")
                        .with_help("widen that of --where")
                }
                _ if rules.unrolling.is_some() => {
                    Error::bad_input(format!("{} has no such start", rules.title()))
                        .with_help("widen its `where`, or change --piles")
                }
                _ => Error::bad_input(format!("{} has no legal position", rules.title()))
                    .with_help("widen its `where`"),
            });
        }
        if let Some(OneWay { condition, .. }) = &question.one_way {
            self.vet(&among, condition).map_err(|error| question.locate_in_claim(error))?;
            if self.is_empty(&self.spoken_of())? {
                return Err(Question::says_nothing());
            }
        }
        Ok(())
    }

    fn is_empty(&mut self, positions: &Expr) -> Result<bool> {
        let none = positions.negated();
        Ok(none != false.into()
            && self.prover.briefly(|prover| prover.check(&none.into()))?.holds())
    }

    /// Refuses a claim that cannot be evaluated somewhere.
    pub(super) fn vet_claim(&mut self, claim: &Claim) -> Result<()> {
        self.vet(&self.spoken_of(), claim.expr())
            .map_err(|error| self.question.locate_in_claim(error))
    }

    /// A restriction that play never leaves makes a smaller game, which may have a
    /// theorem where the whole has none.
    pub(super) fn narrow(&mut self) -> Result<()> {
        let Some(restriction) = &self.question.restriction else { return Ok(()) };
        let is_closed = |prover: &mut Prover| {
            prover.attempt(|rules, decider| never_leaves(rules, restriction, decider))
        };
        if self.question.piles == Piles::One
            && !restriction.may_fail()
            && self.prover.briefly(is_closed)?.holds()
        {
            self.prover = self.prover.sibling(&narrowed(&self.prover.rules, restriction));
            self.is_narrowed = true;
        }
        Ok(())
    }

    /// A place where `given` holds and `expr` has no value is bad input. If that is not
    /// decided, small places are tried.
    fn vet(&mut self, given: &Expr, expr: &Expr) -> Result<()> {
        let names = names(&self.prover.rules);
        let places = match self
            .prover
            .attempt(|_, decider| decider.follows(given, &defined(expr)))?
        {
            Check::Holds(()) => Vec::new(),
            Check::Fails(values) => vec![read(&values, &names)],
            Check::Blocked => {
                let edge = (TRIED_PLACES as f64).powf(1.0 / names.len() as f64).max(2.0) as usize;
                let digit = |code: usize, place: usize| {
                    edge.checked_pow(place as u32).map_or(0, |unit| code / unit % edge)
                };
                (0..TRIED_PLACES)
                    .map(|code| (0..names.len()).map(|place| digit(code, place).into()).collect())
                    .collect()
            }
        };
        for place in places {
            self.prover.budget.check()?;
            let env = Env::of(&names, &place);
            let result = match given.holds(&env) {
                Ok(true) if expr.is_condition() => expr.holds(&env).map(drop),
                Ok(true) => expr.evaluate(&env).map(drop),
                _ => Ok(()),
            };
            if let Some(error) = result.err().filter(|error| !error.is_limit()) {
                let place: Vec<String> =
                    names.iter().zip(place).map(|(name, n)| format!("{name} = {n}")).collect();
                return Err(error.with_help(format!("this happens at {}", place.join(", "))));
            }
        }
        Ok(())
    }
}
