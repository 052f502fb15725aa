//! Who wins a position, and how. Its games are asked for a shortcut; failing that, it
//! is settled by its parts' values, or by walking its graph. Endless play is worked backwards,
//! unless a large sum is better settled by loopy values.

mod finding;
mod loopy;
mod misere_forms;
mod reply;
mod timing;
mod values;
mod whole;
mod winning;

use std::any::{Any, TypeId};
use std::time::Duration;

use grundy_core::{Budget, Error, Player, Result};
use grundy_values::Arena;
use grundy_walk::Verdict;
use rustc_hash::FxHashMap;

use crate::PositionType;
use crate::part::Part;
use crate::position::Position;
pub(crate) use finding::{Basis, Finding, PlainSearch, Reason};
pub(crate) use reply::Reply;
pub(crate) use values::Valued;

/// A part with more options than this is not walked, …
pub(crate) const MOST_OPTIONS: usize = 200_000;
/// … nor is longer play.
const MOST_DEPTH: usize = 200_000;

/// What the searches have learned, each under its own type. Dropping it loses only time.
#[derive(Default)]
pub(crate) struct Tables(FxHashMap<TypeId, Box<dyn Any + Send>>);

impl Tables {
    pub fn of<T: Any + Default + Send>(&mut self) -> &mut T {
        let kept = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut().expect("it is kept under its own type")
    }
}

pub(crate) struct Analyst<'a> {
    pub tables: &'a mut Tables,
    pub arena: &'a mut Arena,
    pub budget: &'a Budget,
}

impl Analyst<'_> {
    /// How it goes for `mover`, moving first, and how that is known.
    pub fn judge(&mut self, position: &Position, mover: Player) -> Result<Finding> {
        if let Some(finding) = self.judge_by_loopy_values(position, mover)? {
            return Ok(finding);
        }
        match position.ask_each_kind(|part| part.shortcut(position, mover, self))? {
            Some(finding) => Ok(finding),
            None if position.has_values() => self.judge_by_values(&position.parts, mover),
            None => self.judge_by_walk(position, mover),
        }
    }

    pub fn judge_by_values(&mut self, parts: &[Part], mover: Player) -> Result<Finding> {
        let values = self.values(parts)?;
        let outcome = self.arena.outcome_of_sum(&values, self.budget)?;
        Ok(Finding::new(outcome.first_wins(mover), winning::ByValues(values)))
    }

    pub fn verdict(&mut self, position: &Position, mover: Player) -> Result<Verdict> {
        Ok(self.judge(position, mover)?.verdict)
    }

    pub fn position_type(&mut self, position: &Position) -> Result<PositionType> {
        let left = self.verdict(position, Player::Left)?;
        let right =
            if position.is_impartial() { left } else { self.verdict(position, Player::Right)? };
        Ok(PositionType::new(left, right))
    }

    /// `None` if `attempt` reaches a limit within `time`, and the request's own limits remain.
    pub fn within<T>(
        &mut self,
        time: Duration,
        attempt: impl FnOnce(&mut Analyst) -> Result<T>,
    ) -> Result<Option<T>> {
        let budget = &self.budget.clone().with_time(time);
        match attempt(&mut Analyst { tables: self.tables, arena: self.arena, budget }) {
            Err(error) if error.is_limit() => self.budget.check().map(|()| None),
            result => result.map(Some),
        }
    }
}

fn check_depth(depth: usize) -> Result<()> {
    if depth <= MOST_DEPTH {
        return Ok(());
    }
    Err(Error::unsettled(format!(
        "play goes on for more than {MOST_DEPTH} moves: it is too long to search, or may never end"
    )))
}
