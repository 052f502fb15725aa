//! What is known at one point of a derivation, and what can be seen from it.

use std::cell::RefCell;

use grundy_expr::{Expr, Kind};

use super::lemmas::Lemma;
use super::linear::Origins;
use super::normal;
use super::sight::{Clause, Sight, is_literal};

/// The last bit is for what is being refuted.
const DOUBTED: Origins = 1 << (Origins::BITS - 1);
pub(super) const MAX_FACTS: usize = Origins::BITS as usize - 1;

/// About a tenth of a second. A count, unlike a clock, gives the same proof on every machine.
const MAX_WORK: usize = 250_000;

pub(super) struct Fact {
    pub claim: Expr,
    pub why: Why,
    /// None for a fact that is no literal: it is taken apart in the open.
    clauses: Vec<Clause>,
}

#[derive(Clone)]
pub(super) enum Why {
    Given,
    /// It says what a number becomes.
    Moved,
    Lemma(Lemma),
    /// It is what is left of the fact in this place, once these literals are known.
    Rest(usize, Vec<Expr>),
    /// It is part of the goal in this place.
    Goal(usize),
}

#[derive(Default)]
pub(crate) struct Facts {
    sight: RefCell<Sight>,
    pub(super) all: Vec<Fact>,
}

/// The literals in a condition, in order.
pub(crate) fn literals(condition: &Expr) -> Vec<&Expr> {
    match is_literal(condition) {
        true => vec![condition],
        false => condition.children().into_iter().flat_map(literals).collect(),
    }
}

impl Facts {
    pub fn of(given: &[Expr]) -> Self {
        let mut facts = Self::default();
        given.iter().for_each(|fact| facts.add(&normal(fact), &Why::Given));
        facts
    }

    /// Adds each thing that `claim` says, as far as there is room.
    pub(super) fn add(&mut self, claim: &Expr, why: &Why) {
        for claim in claim.conjuncts().into_iter().filter(|claim| **claim != true.into()) {
            let is_repeat = !matches!(why, Why::Goal(_)) && self.has(claim);
            if self.all.len() < MAX_FACTS && !is_repeat {
                let clauses = is_literal(claim).then(|| self.sight.get_mut().clauses(claim, true));
                let clauses = clauses.unwrap_or_default();
                self.all.push(Fact { claim: claim.clone(), why: why.clone(), clauses });
            }
        }
    }

    pub(super) fn has(&self, claim: &Expr) -> bool {
        self.all.iter().any(|fact| fact.claim == *claim)
    }

    /// Whether so much was asked that nothing more is seen.
    pub(super) fn is_spent(&self) -> bool {
        self.sight.borrow().work > MAX_WORK
    }

    /// Those of the facts `among` from which `literal` was seen.
    fn seen_from(&self, among: Origins, literal: &Expr) -> Option<Origins> {
        if self.is_spent() {
            return None;
        }
        let doubt = self.sight.borrow_mut().clauses(literal, false);
        let chosen = self.all.iter().enumerate().filter(|(at, _)| among >> at & 1 == 1);
        let known = chosen.flat_map(|(at, fact)| fact.clauses.iter().map(move |it| (it, 1 << at)));
        let clauses = doubt.iter().map(|clause| (clause, DOUBTED)).chain(known);
        self.sight.borrow_mut().refute(clauses).map(|origins| origins & !DOUBTED)
    }

    pub(super) fn sees(&self, literal: &Expr) -> bool {
        self.has(literal) || self.seen_from(Origins::MAX, literal).is_some()
    }

    /// Whether `condition` is seen, one literal at a time.
    pub fn shows(&self, condition: &Expr) -> bool {
        self.witnesses(&normal(condition)).is_some()
    }

    /// Whether the facts are seen to contradict one another.
    pub fn is_impossible(&self) -> bool {
        let fails = |fact: &Fact| !is_literal(&fact.claim) && self.shows(&fact.claim.negated());
        self.sees(&false.into()) || self.all.iter().any(fails)
    }

    /// Facts before `end`, none to spare, from which `literal` is seen. Earlier ones are preferred.
    pub(super) fn grounds(&self, end: usize, literal: &Expr) -> Option<Origins> {
        let mut among: Origins = (1 << end) - 1;
        if let Some(at) = self.all[..end].iter().position(|fact| fact.claim == *literal) {
            return Some(1 << at);
        }
        let mut needed = self.seen_from(among, literal)?;
        for bit in (0..end).rev().map(|at| 1 << at) {
            if needed & bit == 0 {
                among &= !bit;
            } else if let Some(fewer) = self.seen_from(among & !bit, literal) {
                (among, needed) = (among & !bit, fewer);
            }
        }
        Some(needed)
    }

    /// Literals that are seen, and that make `condition` true.
    pub(super) fn witnesses(&self, condition: &Expr) -> Option<Vec<Expr>> {
        let both =
            |test: &Expr, then| Some([self.witnesses(test)?, self.witnesses(then)?].concat());
        match &condition.kind {
            Kind::Bool(true) => Some(Vec::new()),
            Kind::And(items) => items
                .iter()
                .map(|it| self.witnesses(it))
                .collect::<Option<Vec<_>>>()
                .map(|it| it.concat()),
            Kind::Or(items) => items.iter().find_map(|item| self.witnesses(item)),
            Kind::If(test, a, b) => both(test, a).or_else(|| both(&test.negated(), b)),
            _ => self.sees(condition).then(|| vec![condition.clone()]),
        }
    }

    /// `condition` without the alternatives that are seen to fail. What was seen joins `seen`.
    pub(super) fn rest_of(&self, condition: &Expr, seen: &mut Vec<Expr>) -> Expr {
        let mut is_seen =
            |test: &Expr| self.witnesses(test).map(|found| seen.extend(found)).is_some();
        match &condition.kind {
            Kind::If(test, a, _) if is_seen(test) => (**a).clone(),
            Kind::If(test, _, b) if is_seen(&test.negated()) => (**b).clone(),
            Kind::Or(items) => {
                Expr::any(items.iter().filter(|it| !is_seen(&it.negated())).cloned())
            }
            _ => condition.clone(),
        }
    }
}
