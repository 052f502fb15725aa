//! Whether a sum with cycles is settled by its parts' values, or searched whole.
//!
//! The two make progress in different ways, and used by turns they might make none. So the
//! choice rests on what can follow each part, which is the same round any cycle; and where
//! values are given up, they are given up for all that can follow.

use std::time::Duration;

use grundy_core::{ErrorKind, Result};
use rustc_hash::FxHashMap;

use super::graph::{Followers, PartGraph};
use crate::analysis::{Analyst, MOST_OPTIONS};
use crate::engine::IS_WHOLE;
use crate::part::Part;
use crate::position::Position;

/// A sum with no more positions than this is searched whole, which finds the quickest win.
const MOST_SEARCHED: usize = 50_000;
/// A part with so many positions makes a search slow, whatever stands beside it.
const LARGE: usize = 1000;
/// Values may look at so many moves for each position of the search, which takes about as long.
const WORK_PER_POSITION: u64 = 16;
const MOST_TIME: Duration = Duration::from_secs(20);

/// What can follow a part, or a sum.
#[derive(Clone, Copy)]
struct Size {
    positions: usize,
    /// Whether some short game there has too many positions to list.
    has_long_end: bool,
}

#[derive(Default)]
struct Choices {
    /// `None` for an endless part with too many positions to list.
    sizes: FxHashMap<Part, Option<Size>>,
    /// The greatest search that was preferred after values were tried with this part in reach.
    given_up: FxHashMap<Part, usize>,
}

impl Analyst<'_> {
    pub fn prefers_loopy_values(&mut self, sum: &Position) -> Result<bool> {
        Ok(self.search_to_spare(sum)?.is_some())
    }

    /// What `by_values` finds, with an effort in proportion to the search that it would spare.
    /// `None` if the sum is better searched whole.
    pub(super) fn try_values<T>(
        &mut self,
        sum: &Position,
        by_values: impl FnOnce(&mut Analyst) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(search) = self.search_to_spare(sum)? else { return Ok(None) };
        // The search must be left some of the time.
        let left = self.budget.time_left().map_or(Duration::MAX, |left| left * 3 / 4);
        // What is too long to list may be too long to search.
        let work = WORK_PER_POSITION.saturating_mul(search.positions as u64);
        self.limit_work((!search.has_long_end).then_some(work));
        let found = self.within(MOST_TIME.min(left), by_values);
        self.limit_work(None);
        if let Ok(None) = found {
            self.give_up(sum, search.positions)?;
        }
        found
    }

    fn limit_work(&mut self, moves: Option<u64>) {
        grundy_calc::with_loops(self.arena, |loops, _| loops.limit_work(moves));
    }

    fn give_up(&mut self, sum: &Position, positions: usize) -> Result<()> {
        for part in &sum.parts {
            let followers = self.listed(part)?.into_iter().flat_map(|graph| graph.sums).flatten();
            for follower in followers.chain([part.clone()]) {
                let greatest = self.tables.of::<Choices>().given_up.entry(follower).or_default();
                *greatest = positions.max(*greatest);
            }
        }
        Ok(())
    }

    /// About how large the whole sum is, if values are likely to beat a search of it.
    fn search_to_spare(&mut self, sum: &Position) -> Result<Option<Size>> {
        // Two piles may have a theorem, and are searched as quickly as they are compared.
        let is_small = match &sum.parts[..] {
            [part] => !part.is_written_out(),
            parts => parts.len() == 2 && sum.is_piles(),
        };
        if !IS_WHOLE || is_small || !sum.may_be_endless() || sum.misere || sum.endings().is_some() {
            return Ok(None);
        }
        let mut whole = Size { positions: 1, has_long_end: false };
        let (mut largest, mut leads_far) = (1, false);
        for part in &sum.parts {
            let Some(size) = self.size(part)? else { return Ok(None) };
            whole.positions = whole.positions.saturating_mul(size.positions);
            whole.has_long_end |= size.has_long_end;
            if part.may_be_endless() {
                largest = largest.max(size.positions);
                leads_far |= size.has_long_end;
            }
        }
        let (product, given_up) = (whole.positions, &self.tables.of::<Choices>().given_up);
        let is_given_up =
            sum.parts.iter().all(|it| given_up.get(it).is_some_and(|&at| at >= product));
        let is_large = product > MOST_SEARCHED && product / largest > largest.min(LARGE);
        Ok(((is_large || leads_far) && !is_given_up).then_some(whole))
    }

    /// `None` if its followers are too many.
    fn listed(&mut self, part: &Part) -> Result<Option<PartGraph>> {
        let most = if part.may_be_endless() { MOST_OPTIONS } else { 4 * LARGE };
        match PartGraph::of(part, Followers::Played, most, self) {
            // A fault of the rules further on need not touch a search.
            Err(error) if matches!(error.kind(), ErrorKind::Unsettled | ErrorKind::BadInput) => {
                Ok(None)
            }
            graph => graph.map(Some),
        }
    }

    fn size(&mut self, part: &Part) -> Result<Option<Size>> {
        if let Some(&known) = self.tables.of::<Choices>().sizes.get(part) {
            return Ok(known);
        }
        let size = match (self.listed(part)?, part.may_be_endless()) {
            (Some(graph), true) => Some(self.size_with_ends(&graph)?),
            (Some(graph), false) => Some(Size { positions: graph.sums.len(), has_long_end: false }),
            (None, true) => None,
            (None, false) => Some(Size { positions: MOST_SEARCHED + 1, has_long_end: true }),
        };
        self.tables.of::<Choices>().sizes.insert(part.clone(), size);
        Ok(size)
    }

    /// Short games mostly share their followers, so only the largest is counted.
    fn size_with_ends(&mut self, graph: &PartGraph) -> Result<Size> {
        let mut largest = Size { positions: 1, has_long_end: false };
        for end in graph.sums.iter().flatten().filter(|part| !part.may_be_endless()) {
            largest =
                self.size(end)?.filter(|it| it.positions > largest.positions).unwrap_or(largest);
        }
        Ok(Size { positions: graph.sums.len() + largest.positions - 1, ..largest })
    }
}
