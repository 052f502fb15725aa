//! Any number of piles in misère play: finds their quotient, or that they play like Nim.

mod diagram;
mod growth;
mod lasso;

use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Result};
use grundy_kernel::misere::{
    self, MiserePiles, NimLikePiles, Options, Recurrence, in_normal_play, like_nim, suits,
};
use grundy_kernel::{Checked, Decider, Refusal, Repeat, Target, Theorem, check};
use grundy_rules::{CompiledGame, Rules};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use self::growth::{Draft, Growth};
use crate::prover::Prover;
use crate::{DEFAULT_TIME_LIMIT, Parts, find_theorem, repeat};

/// The work grows with the square of the largest pile.
pub const MOST_PILES: usize = 1000;
/// Where no period could be proved and no size is asked for, larger piles add little.
const FEW_PILES: usize = 200;
const MOST_ELEMENTS: usize = 2000;
/// For one who names the largest pile.
const MOST_ELEMENTS_ASKED: usize = 20_000;
/// So many piles show nearly every game that does not play like Nim.
const SAMPLE: usize = 64;
const TIME_FOR_VALUES: Duration = Duration::from_secs(2);

pub struct Found {
    pub theorem: Theorem<MiserePiles>,
    /// The piles at which the quotient grew, each with its new order.
    pub growth: Vec<(usize, usize)>,
    /// Why it is about fewer piles than were asked for.
    pub limit: Option<Error>,
}

/// The quotient of all the piles, or of those up to `largest`; failing that, of as many as can be
/// done. `None` if the rules have no quotient that grundy can find.
pub fn quotient(rules: &Rules, largest: Option<usize>, budget: &Budget) -> Result<Option<Found>> {
    if !suits(rules) || !rules.parameters.is_empty() {
        return Ok(None);
    }
    seek(rules, recurrence(rules, budget)?, largest, budget)
}

/// Only a theorem for every size, which gets half of the time.
pub fn periodic_quotient(rules: &Rules, budget: &Budget) -> Result<Option<Theorem<MiserePiles>>> {
    let why = if suits(rules) { recurrence(rules, budget)? } else { None };
    if why.is_none() {
        return Ok(None);
    }
    let found = unless_limit(seek(rules, why, None, &half(budget)), budget)?;
    Ok(found.filter(|it| it.limit.is_none()).map(|it| it.theorem))
}

fn half(budget: &Budget) -> Budget {
    budget.clone().with_time(budget.time_left().unwrap_or(DEFAULT_TIME_LIMIT) / 2)
}

/// A limit of some part of `budget` costs only that result.
fn unless_limit<T>(result: Result<Option<T>>, budget: &Budget) -> Result<Option<T>> {
    match result {
        Err(limit) if limit.is_limit() => budget.check().map(|()| None),
        result => result,
    }
}

fn accepted<T>(checked: Checked<T>) -> Result<Option<T>> {
    match checked {
        Err(Refusal::Stopped(error)) => Err(error),
        checked => Ok(checked.ok()),
    }
}

fn recurrence(rules: &Rules, budget: &Budget) -> Result<Option<Recurrence>> {
    let mut prover = Prover::new(&in_normal_play(rules), budget);
    prover.briefly(|prover| match rules.splits() {
        true => Ok(prover.heap_code()?.filter(|it| !it.is_unequal()).map(Recurrence::TakeAndBreak)),
        false => Ok(prover.steadiness()?.map(Recurrence::Steady)),
    })
}

fn seek(
    rules: &Rules,
    why: Option<Recurrence>,
    largest: Option<usize>,
    budget: &Budget,
) -> Result<Option<Found>> {
    let mut search = Search { why, moves: Vec::new(), drafts: Vec::new() };
    let (repeat, mut limit) = match search.grow(rules, largest, &half(budget)) {
        Ok(repeat) => (repeat, None),
        Err(Refusal::Stopped(error)) if error.is_limit() => (None, Some(error)),
        Err(refusal) => return accepted(Err(refusal)),
    };
    let Search { why, moves, drafts } = search;
    let firsts = drafts.windows(2).map(|it| (it[0].elements.len(), it[1].order()));
    let mut growth: Vec<_> = firsts.collect();
    // If the largest takes too long to check, one of half its order is next.
    let mut most = usize::MAX;
    for draft in drafts.iter().rev() {
        if draft.order() > most {
            continue;
        }
        let (repeat, slice) = (repeat.filter(|_| limit.is_none()), &half(budget));
        let checked = draft.quotient(repeat, slice).and_then(|mut quotient| {
            let shown = &moves[..quotient.elements.len()];
            quotient.nim_values = like_nim::values(shown).filter(|_| repeat.is_none());
            let why = why.clone().filter(|_| repeat.is_some());
            check(&MiserePiles(rules.clone()), quotient, why, &mut Decider::new(slice))
        });
        match accepted(checked) {
            Err(error) if error.is_limit() && error.kind() != ErrorKind::Cancelled => {
                (most, limit) = (draft.order() / 2, Some(error));
            }
            theorem => {
                growth.retain(|&(pile, _)| pile < draft.elements.len());
                // The limit that was reached is that of a share of the time.
                let limit = limit.map(|limit| match limit.kind() {
                    ErrorKind::Time => Error::unsettled("they need more time than was allowed"),
                    _ => limit,
                });
                return Ok(theorem?.map(|theorem| Found { theorem, growth, limit }));
            }
        }
    }
    limit.map_or(Ok(None), Err)
}

struct Search {
    why: Option<Recurrence>,
    moves: Vec<Options>,
    /// The last of each order.
    drafts: Vec<Draft>,
}

impl Search {
    /// Goes on to the `largest` pile, or until the elements are sure to repeat.
    fn grow(
        &mut self,
        rules: &Rules,
        largest: Option<usize>,
        budget: &Budget,
    ) -> Checked<Option<Repeat>> {
        let game = CompiledGame::new(rules.clone())?;
        let most_elements = if largest.is_some() { MOST_ELEMENTS_ASKED } else { MOST_ELEMENTS };
        let last = if self.why.is_some() || largest.is_some() { MOST_PILES } else { FEW_PILES };
        let mut growth = Growth::new(most_elements, budget);
        for pile in 0..=last {
            budget.report(|| format!("finding the misère quotient of the piles up to {pile}"));
            self.moves.push(misere::options(&game, pile, budget)?);
            let draft = growth.add(&self.moves[pile]).map_err(|limit| match limit.kind() {
                ErrorKind::Unsettled => {
                    Error::unsettled(format!("with a pile of {pile}, {}", limit.message()))
                }
                _ => limit,
            })?;
            self.drafts.pop_if(|earlier| earlier.order() == draft.order());
            self.drafts.push(draft.clone());
            let seen = repeat::shortest(&draft.elements);
            if self.why.as_ref().is_some_and(|why| why.all_seen_below(seen) <= pile + 1) {
                return Ok(Some(seen));
            }
            if largest == Some(pile) {
                return Ok(None);
            }
        }
        Err(Error::unsettled(match self.why {
            Some(_) => format!("the piles up to {last} do not show a period for long enough"),
            None => "no theorem gives a period for rules of this shape".to_owned(),
        })
        .into())
    }
}

/// Whether no small pile tells against it.
pub fn may_be_like_nim(rules: &Rules, budget: &Budget) -> bool {
    let sample = || {
        let game = CompiledGame::new(rules.clone())?;
        let budget = &budget.clone().with_time(Duration::from_secs(1));
        (0..SAMPLE).map(|pile| misere::options(&game, pile, budget)).collect::<Checked<Vec<_>>>()
    };
    suits(rules) && sample().ok().is_none_or(|moves| like_nim::values(&moves).is_some())
}

/// That the piles play like Nim, if their values are soon found.
pub fn by_values(rules: &Rules, budget: &Budget) -> Result<Option<Theorem<NimLikePiles>>> {
    if !may_be_like_nim(rules, budget) {
        return Ok(None);
    }
    let brief = &half(budget).with_time(TIME_FOR_VALUES);
    let values = find_theorem(&in_normal_play(rules), Target::Values, brief);
    unless_limit(values, budget)?.map_or(Ok(None), |values| like_nim(rules, values, budget))
}

/// `values` is about the same piles in normal play.
pub fn like_nim(
    rules: &Rules,
    values: Theorem,
    budget: &Budget,
) -> Result<Option<Theorem<NimLikePiles>>> {
    accepted(check(&NimLikePiles(rules.clone()), (), values, &mut Decider::new(budget)))
}

/// Moves from `pile` that leave every product that any does: those of a small pile like it, with
/// the difference added to the largest part.
pub fn moves_of_each_kind(
    theorem: &Theorem<MiserePiles>,
    pile: &BigInt,
    budget: &Budget,
) -> Result<Vec<Parts>> {
    let last = theorem.checked_below() - 1;
    let small = match theorem.certificate().as_ref().zip(theorem.statement().repeat) {
        Some((why, Repeat { period, .. })) if *pile > last.into() => {
            let first = last + 1 - why.shift(period);
            (pile - first) % why.shift(period) + first
        }
        _ => pile.clone(),
    };
    let game = CompiledGame::new(theorem.game().0.clone())?;
    let moves = small.to_usize().map(|small| accepted(misere::options(&game, small, budget)));
    let grown = |left: Vec<usize>| {
        let mut parts: Parts = left.into_iter().map(|part| vec![part.into()]).collect();
        parts.last_mut().into_iter().for_each(|largest| largest[0] += pile - &small);
        parts
    };
    Ok(moves.transpose()?.flatten().flatten().into_iter().flatten().map(grown).collect())
}
