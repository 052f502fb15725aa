//! Finds an argument that a reader can follow, one short step at a time.
//!
//! Lemmas about the terms in play are applied until the goal is [in sight](sight). Where that
//! is not enough, the argument splits in two, and a split that was not used is dropped again.

mod facts;
mod lemmas;
mod linear;
mod normal;
mod sight;
#[cfg(test)]
mod tests;
mod text;

use grundy_core::Budget;
use grundy_expr::{Expr, Kind, Operator, Range};
use grundy_prove::algebra::distinct;

pub(crate) use self::facts::{Facts, literals};
use self::facts::{MAX_FACTS, Why};
use self::lemmas::Reason;
use self::linear::Origins;
pub(crate) use self::normal::normal;
use self::sight::is_literal;
pub(crate) use self::sight::numeral;

/// Past these, an argument is too long to be read.
const MAX_LEAVES: usize = 12;
const MAX_DEPTH: usize = 7;
/// So many cases may be left to the reader.
pub(crate) const MAX_UNSAID_LEAVES: usize = 4;
/// A step with more facts, remainders or members of sets is not seen at once.
const MAX_GROUNDS: usize = 6;
const MAX_DIVISIONS: usize = 4;
const MAX_TRIALS: usize = 16;
/// Lemmas are applied this often before the argument splits.
const MAX_ROUNDS: usize = 6;

/// Something to show, once the earlier goals have been.
pub(crate) struct Goal {
    /// What the move makes of the numbers, which may be used from here on.
    pub equations: Vec<Expr>,
    pub claim: Expr,
}

impl Goal {
    pub fn plain(claim: Expr) -> Self {
        Self { equations: Vec::new(), claim }
    }
}

pub(crate) struct Step {
    pub claim: Expr,
    /// What the reader is reminded of.
    pub grounds: Vec<Expr>,
    /// The general fact of which it is an instance.
    pub reason: Option<String>,
    /// Why its opposite is impossible, if that is how it is shown.
    pub otherwise: Option<Derivation>,
    /// Whether it only repeats what was given.
    pub is_given: bool,
    /// The goal that it is part of.
    pub goal: Option<usize>,
}

impl Step {
    fn new(claim: Expr, grounds: Vec<Expr>) -> Self {
        Self { claim, grounds, reason: None, otherwise: None, is_given: false, goal: None }
    }
}

#[derive(Default)]
pub(crate) struct Derivation {
    pub steps: Vec<Step>,
    /// A condition and its opposite, each with how the argument goes on; or nothing.
    pub cases: Vec<(Expr, Derivation)>,
}

impl Derivation {
    pub fn leaves(&self) -> usize {
        self.cases.iter().map(|(_, case)| case.leaves()).sum::<usize>().max(1)
    }

    /// Whether what was given is contradictory, so that there was nothing to show.
    pub fn is_vacuous(&self) -> bool {
        self.steps.iter().any(|step| step.claim == false.into())
            || !self.cases.is_empty() && self.cases.iter().all(|(_, case)| case.is_vacuous())
    }

    /// The general facts that it uses.
    pub fn reasons(&self) -> Vec<String> {
        let own = self.steps.iter().filter_map(|step| step.reason.clone());
        let absurd = self.steps.iter().flat_map(|step| &step.otherwise);
        let inner = absurd.chain(self.cases.iter().map(|(_, case)| case));
        distinct(own.chain(inner.flat_map(Self::reasons)))
    }
}

/// Some facts, and what is concluded from them.
pub(crate) type Inference = (Vec<Expr>, Expr);

/// An argument from `given` to each of `goals` in turn, for all natural numbers, and the
/// inferences in it.
pub(crate) fn derive(
    given: &[Expr],
    goals: &[Goal],
    budget: &Budget,
) -> Option<(Derivation, Vec<Inference>)> {
    let goals: Vec<Goal> = goals
        .iter()
        .map(|goal| Goal { equations: goal.equations.clone(), claim: normal(&goal.claim) })
        .collect();
    let facts = Facts::of(given);
    let mut search = Search { budget, facts, goals: &goals, doubts: Vec::new() };
    let (found, _) = search.node(0, 0).filter(|(found, _)| found.leaves() <= MAX_LEAVES)?;
    Some((found, search.doubts))
}

/// Whether `claim` follows with so little to say that it may be left to the reader.
pub(crate) fn is_evident(given: &[Expr], claim: &Expr, budget: &Budget) -> bool {
    derive(given, &[Goal::plain(claim.clone())], budget)
        .is_some_and(|(found, _)| found.leaves() <= MAX_UNSAID_LEAVES && found.reasons().is_empty())
}

struct Search<'a> {
    budget: &'a Budget,
    facts: Facts,
    goals: &'a [Goal],
    /// Each step with all that it follows from, for the decision procedure.
    doubts: Vec<Inference>,
}

impl Search<'_> {
    /// Shows the goals from `next` on, and says which of the present facts that took.
    fn node(&mut self, next: usize, depth: usize) -> Option<(Derivation, Origins)> {
        if self.facts.is_spent() || depth > MAX_DEPTH || self.budget.check().is_err() {
            return None;
        }
        let start = self.facts.all.len();
        let (mut later, mut used) = match self.advance(next) {
            Ok(()) => (Derivation::default(), 0),
            Err((open, splits)) => self.split(open, depth, &splits)?,
        };
        if self.facts.all.len() >= MAX_FACTS || self.facts.is_spent() {
            return None;
        }
        for at in (start..self.facts.all.len()).rev() {
            if used >> at & 1 == 1 || matches!(self.facts.all[at].why, Why::Goal(_)) {
                later.steps.splice(..0, self.explain(at, &mut used)?);
            }
        }
        self.facts.all.truncate(start);
        Some((later, used & ((1 << start) - 1)))
    }

    /// Goes as far as lemmas lead. The error is the goal that is left, and what to split on.
    fn advance(&mut self, next: usize) -> Result<(), (usize, Vec<Expr>)> {
        for (index, goal) in self.goals.iter().enumerate().skip(next) {
            goal.equations.iter().for_each(|equation| self.facts.add(equation, &Why::Moved));
            for round in 0.. {
                if self.facts.sees(&false.into()) {
                    self.facts.add(&false.into(), &Why::Goal(index));
                    return Ok(());
                }
                if let Some(found) = self.facts.witnesses(&goal.claim) {
                    self.facts.add(&Expr::all(distinct(found)), &Why::Goal(index));
                    break;
                }
                let count = self.facts.all.len();
                let splits = if self.take_apart() { Vec::new() } else { self.apply_lemmas(goal) };
                if self.facts.all.len() == count || round >= MAX_ROUNDS && !splits.is_empty() {
                    return Err((index, splits));
                }
            }
        }
        Ok(())
    }

    /// The places of the facts with alternatives of which none is known to hold.
    fn open_facts(&self) -> Vec<usize> {
        let all = &self.facts.all;
        let is_replaced = |at| all.iter().any(|it| matches!(it.why, Why::Rest(of, _) if of == at));
        let is_open = |&at: &usize| {
            let claim = &all[at].claim;
            !is_literal(claim) && !is_replaced(at) && self.facts.witnesses(claim).is_none()
        };
        (0..all.len()).filter(is_open).collect()
    }

    /// Drops the alternatives that cannot hold, and says whether there were any.
    fn take_apart(&mut self) -> bool {
        let count = self.facts.all.len();
        for at in self.open_facts() {
            let (mut whole, mut seen) = (self.facts.all[at].claim.clone(), Vec::new());
            loop {
                match self.facts.rest_of(&whole, &mut seen) {
                    rest if rest == whole => break,
                    rest => whole = rest,
                }
            }
            self.facts.add(&whole, &Why::Rest(at, distinct(seen)));
        }
        self.facts.all.len() > count
    }

    /// Adds what the lemmas give, and returns the conditions that would let more apply.
    fn apply_lemmas(&mut self, goal: &Goal) -> Vec<Expr> {
        let offer = lemmas::offer(&self.facts, &goal.claim);
        for mut lemma in offer.lemmas {
            if self.facts.has(&lemma.claim) || !lemma.quiet.iter().all(|it| self.facts.sees(it)) {
                continue;
            }
            if let Some(premises) = self.facts.witnesses(&Expr::all(lemma.premises.clone()))
                && (lemma.defines() || self.facts.witnesses(&lemma.claim).is_none())
            {
                lemma.premises = distinct(premises);
                self.facts.add(&lemma.claim.clone(), &Why::Lemma(lemma));
            }
        }
        let open = self.open_facts().into_iter().map(|at| &self.facts.all[at].claim);
        let of_facts = open.flat_map(literals).cloned();
        // Supposing that an alternative fails leaves the others to be shown.
        let of_goal = literals(&goal.claim).into_iter().map(Expr::negated);
        let is_compound = goal.claim.conjuncts().into_iter().any(|part| !is_literal(part));
        let of_goal = of_goal.filter(|_| is_compound);
        of_facts.chain(offer.splits).chain(of_goal).chain(offer.last_splits).collect()
    }

    fn split(
        &mut self,
        next: usize,
        depth: usize,
        splits: &[Expr],
    ) -> Option<(Derivation, Origins)> {
        let is_open = |test: &&Expr| !self.facts.sees(test) && !self.facts.sees(&test.negated());
        let (test, at) = (splits.iter().find(is_open)?, self.facts.all.len());
        let (mut whole, mut used) = (Derivation::default(), 0);
        for case in [test.clone(), test.negated()] {
            self.facts.add(&case, &Why::Given);
            let (found, needed) = self.node(next, depth + 1)?;
            self.facts.all.truncate(at);
            if needed >> at & 1 == 0 {
                return Some((found, needed));
            }
            whole.cases.push((case, found));
            used |= needed & !(1 << at);
        }
        // A case that cannot arise is a step towards the other.
        let is_absurd = |(_, case): &(Expr, Derivation)| case.is_vacuous() && case.cases.is_empty();
        if let Some(at) = whole.cases.iter().position(is_absurd) {
            let otherwise = Some(whole.cases.remove(at).1);
            let (claim, mut rest) = whole.cases.remove(0);
            rest.steps.insert(0, Step { otherwise, ..Step::new(claim, Vec::new()) });
            whole = rest;
        }
        Some((whole, used))
    }

    /// The facts from which `literal` is seen, before the place `end`, which join `used`.
    /// Equations that were just written are not repeated.
    fn grounds(&mut self, end: usize, literal: &Expr, used: &mut Origins) -> Option<Vec<Expr>> {
        let needed = self.facts.grounds(end, literal)?;
        *used |= needed;
        let facts = || (0..end).filter(|at| needed >> at & 1 == 1).map(|at| &self.facts.all[at]);
        let all: Vec<Expr> = facts().map(|fact| fact.claim.clone()).collect();
        if all.contains(literal) {
            return Some(Vec::new());
        }
        let shown = facts().filter(|fact| !matches!(fact.why, Why::Moved));
        let shown: Vec<Expr> = shown.map(|fact| fact.claim.clone()).collect();
        let is_seen = shown.len() <= MAX_GROUNDS && is_slight(&all, literal);
        self.doubts.push((all, literal.clone()));
        is_seen.then_some(shown)
    }

    /// The steps that lead to the fact in the place `at`.
    fn explain(&mut self, at: usize, used: &mut Origins) -> Option<Vec<Step>> {
        let (claim, why) = (self.facts.all[at].claim.clone(), self.facts.all[at].why.clone());
        let step = Step::new;
        let (premises, reason) = match why {
            Why::Given | Why::Moved => return Some(Vec::new()),
            Why::Goal(index) => {
                let grounds = self.grounds(at, &claim, used)?;
                let is_given = self.facts.all[..at]
                    .iter()
                    .any(|it| it.claim == claim && matches!(it.why, Why::Given));
                return Some(vec![Step { goal: Some(index), is_given, ..step(claim, grounds) }]);
            }
            Why::Rest(whole, seen) => {
                *used |= 1 << whole;
                (seen, Reason::Evident)
            }
            Why::Lemma(lemma) => {
                for premise in &lemma.quiet {
                    self.grounds(at, premise, used)?;
                }
                self.doubts.push(([&lemma.premises[..], &lemma.quiet].concat(), claim.clone()));
                (lemma.premises, lemma.reason)
            }
        };
        let (mut steps, mut grounds) = (Vec::new(), Vec::new());
        for premise in premises {
            let own = self.grounds(at, &premise, used)?;
            steps.extend((own.len() > 2).then(|| step(premise.clone(), own)));
            grounds.extend((!Facts::default().sees(&premise)).then_some(premise));
        }
        match reason {
            Reason::Definition => {}
            Reason::Evident => steps.push(step(claim, grounds)),
            Reason::Known(words) => {
                steps.push(Step { reason: Some(words), ..step(claim, grounds) })
            }
        }
        Some(steps)
    }
}

/// Whether a step hides no long trial of remainders or members.
fn is_slight(grounds: &[Expr], claim: &Expr) -> bool {
    let (mut divisions, mut trials) = (Vec::new(), 1);
    for condition in grounds.iter().chain([claim]) {
        condition.visit(&mut |node| match &node.kind {
            Kind::Binary(Operator::Divide | Operator::Remainder, number, by)
                if by.as_number().is_some() =>
            {
                divisions.push((number, by));
            }
            Kind::In(_, range) if let Range::Set(items) = &**range => {
                trials = items.len().saturating_mul(trials);
            }
            _ => {}
        });
    }
    distinct(divisions).len() <= MAX_DIVISIONS && trials <= MAX_TRIALS
}
