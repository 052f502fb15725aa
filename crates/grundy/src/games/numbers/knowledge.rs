//! One rule file's positions: by search where that is quick, else by a theorem.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Result};
use grundy_prove::Oracle;
use grundy_rules::RuleSolver;
use num_bigint::BigInt;

use super::RuleGame;
use crate::analysis::Tables;

/// A position with no more than this many smaller ones is searched even where a
/// theorem is known, so that its answer does not depend on what was asked before.
const TINY: u64 = 1 << 12;
/// One with more than this is unlikely to be searched in seconds.
const VAST: u64 = 1 << 28;

/// Past this, a take-and-break game's own method is worth recognising it for, …
pub(super) const SMALL_HEAP: u64 = 500;
/// … and up to this, that method is likely to answer before any theorem.
pub(super) const LARGE_HEAP: u64 = 1 << 24;
/// From this on, a theorem finds a move far sooner than trying each does.
const LONG_HEAP: u64 = 1 << 17;

const HEAP_SEARCH: Duration = Duration::from_millis(200);
const QUICK_SEARCH: Duration = Duration::from_millis(30);
const FULL_SEARCH: Duration = Duration::from_secs(2);
const QUICK_PROOF: Duration = Duration::from_millis(500);
const MIRROR_PROOF: Duration = Duration::from_secs(5);
const FULL_PROOF: Duration = Duration::from_secs(20);

/// What a theorem must tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Types { piles: usize },
    Values,
}

pub(super) enum Found<T> {
    Searched(T),
    Proved(Arc<Oracle>),
    /// There is no theorem, and the numbers do not fit the search.
    TooLarge(Error),
}

pub(super) struct Knowledge {
    solver: RuleSolver,
    theorems: HashMap<Topic, Arc<Oracle>>,
    /// How long the prover has had in vain.
    tried: HashMap<Topic, Duration>,
    has_sought_code: bool,
}

pub(super) fn searchable(parts: &[Vec<BigInt>]) -> Result<Vec<Vec<u64>>> {
    parts.iter().map(|part| grundy_rules::searchable(part)).collect()
}

impl Knowledge {
    pub fn of<'a>(game: &Arc<RuleGame>, tables: &'a mut Tables, budget: &Budget) -> &'a mut Self {
        let known = tables.of::<HashMap<Arc<RuleGame>, Self>>();
        known.entry(game.clone()).or_insert_with(|| Self {
            solver: RuleSolver::new(&game.game, budget),
            theorems: HashMap::new(),
            tried: HashMap::new(),
            has_sought_code: false,
        })
    }

    pub fn solver(&mut self, budget: &Budget) -> &mut RuleSolver {
        self.solver.set_budget(budget);
        &mut self.solver
    }

    /// Search and the prover take turns, each for longer than before, since
    /// neither's time can be told in advance.
    pub fn search_or_prove<T>(
        &mut self,
        parts: &[Vec<BigInt>],
        topic: Topic,
        budget: &Budget,
        mut search: impl FnMut(&mut RuleSolver, &[Vec<u64>]) -> Result<T>,
    ) -> Result<Found<T>> {
        let small = searchable(parts);
        let size = small.as_ref().map_or(u64::MAX, |parts| {
            parts.iter().flatten().fold(1, |size: u64, number| size.saturating_mul(number + 1))
        });
        let largest = small.iter().flatten().flatten().max().copied();
        if largest > Some(SMALL_HEAP) && !std::mem::replace(&mut self.has_sought_code, true) {
            let code = grundy_prove::heap_code(self.solver.game().rules(), budget);
            code.inspect_err(|_| self.has_sought_code = false)?
                .into_iter()
                .for_each(|code| self.solver.use_heaps(code));
        }
        let heaps = self.solver.heaps().filter(|_| largest.is_some_and(|it| it <= LARGE_HEAP));
        let rounds = match heaps {
            // A proof of a period would only work out the same values.
            Some(heaps) if topic == Topic::Values && heaps.code().is_octal() => vec![],
            Some(_) => vec![(if size <= TINY { FULL_SEARCH } else { HEAP_SEARCH }, QUICK_PROOF)],
            None => vec![
                (if size <= TINY { FULL_SEARCH } else { QUICK_SEARCH }, QUICK_PROOF),
                (if size <= VAST { FULL_SEARCH } else { QUICK_SEARCH }, FULL_PROOF),
            ],
        };
        for (searching, proving) in rounds {
            if let Some(oracle) = self.theorems.get(&topic).filter(|_| size > TINY) {
                return Ok(Found::Proved(oracle.clone()));
            }
            if let Ok(small) = &small {
                match search(self.solver(&budget.clone().with_time(searching)), small) {
                    Err(error) if error.is_limit() => stop_if_spent(budget)?,
                    result => return result.map(Found::Searched),
                }
            }
            // The search must be left some of the time.
            let share = budget.time_left().map(|left| if size <= VAST { left / 2 } else { left });
            if let Some(oracle) =
                self.prove(topic, share.unwrap_or(proving).min(proving), budget)?
            {
                return Ok(Found::Proved(oracle));
            }
        }
        match small {
            Ok(small) if size <= VAST.pow(2) => {
                search(self.solver(budget), &small).map(Found::Searched)
            }
            _ => {
                let name = &self.solver.game().rules().name;
                let what = if topic == Topic::Values { "values" } else { "types" };
                let message = format!(
                    "the position is too large to search, and no theorem was found for the {what} of {name}"
                );
                let help = "`grundy prove` tells what is conjectured, and what blocks the proof";
                Ok(Found::TooLarge(Error::unsettled(message).with_help(help)))
            }
        }
    }

    /// A theorem to find the moves from long heaps by, if search has met their period.
    pub fn by_period(
        &mut self,
        parts: &[Vec<BigInt>],
        topic: Topic,
        budget: &Budget,
    ) -> Result<Option<Arc<Oracle>>> {
        let is_long = parts.iter().flatten().any(|number| *number >= LONG_HEAP.into());
        let repeats = self.solver.heaps().is_some_and(|heaps| heaps.period().is_some());
        if is_long && repeats { self.prove(topic, QUICK_PROOF, budget) } else { Ok(None) }
    }

    /// A theorem that settles a lone position by the mirror, and gives no values.
    pub fn by_mirror(&mut self, budget: &Budget) -> Result<Option<Arc<Oracle>>> {
        let oracle = self.prove(Topic::Types { piles: 1 }, MIRROR_PROOF, budget)?;
        Ok(oracle.filter(|it| !it.theorem().solution().gives_values()))
    }

    fn prove(
        &mut self,
        topic: Topic,
        time: Duration,
        budget: &Budget,
    ) -> Result<Option<Arc<Oracle>>> {
        if self.theorems.contains_key(&topic)
            || self.tried.get(&topic).is_some_and(|&had| had >= time)
        {
            return Ok(self.theorems.get(&topic).cloned());
        }
        let (rules, slice) = (self.solver.game().rules(), &budget.clone().with_time(time));
        let found = match topic {
            Topic::Values => Oracle::of_values(rules, slice),
            Topic::Types { piles: 1 } => Oracle::of_types(rules, slice),
            Topic::Types { piles } => Oracle::of_piles(rules, piles, slice),
        };
        match found {
            Ok(Some(oracle)) => drop(self.theorems.insert(topic, Arc::new(oracle))),
            // A fault of the rules elsewhere need not touch this position.
            _ => {
                stop_if_spent(budget)?;
                self.tried.insert(topic, time);
            }
        }
        Ok(self.theorems.get(&topic).cloned())
    }
}

/// Memory that one method ran out of may still be enough for the other.
pub(super) fn stop_if_spent(budget: &Budget) -> Result<()> {
    budget
        .check()
        .or_else(|error| if error.kind() == ErrorKind::Memory { Ok(()) } else { Err(error) })
}
