//! Sums with cycles, settled by their parts' values, and won by moves that make progress.
//!
//! A move that keeps a won value may lead round in circles. One that cannot be undone is
//! always progress. If only others win, each part in turn is rationed: the winner gets
//! the fewest moves within its cycles that still win. A move that wins on those rations
//! lowers them, in dictionary order, and no move of the opponent's raises them.

use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Error, ErrorKind, Player, Result};
use grundy_loopy::{Algebra, Link, Loopy};
use grundy_search::Wanted;
use grundy_values::Value;
use grundy_walk::Verdict;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Followers, PartGraph};
use crate::analysis::{Analyst, Basis, Finding, MOST_OPTIONS, Reason};
use crate::part::{Part, PartMove};
use crate::position::Position;

/// A sum with no more positions than this is searched whole, which finds the quickest win.
const MOST_SEARCHED: usize = 50_000;
/// A part with so many positions makes a search slow, whatever stands beside it.
const LARGE: usize = 1000;
const TIME_FOR_VALUES: Duration = Duration::from_secs(20);

#[derive(Default)]
struct Choices {
    /// How many positions can follow each part, unless they are too many to list.
    sizes: FxHashMap<Part, Option<usize>>,
    given_up: FxHashSet<Position>,
}

impl Analyst<'_> {
    /// Whether values are likely to beat a search of the whole sum. That stays the same
    /// round any cycle, since two ways to make progress, used by turns, might make none.
    pub fn prefers_loopy_values(&mut self, sum: &Position) -> Result<bool> {
        // Two piles may have a theorem, and are searched as quickly as they are compared.
        let is_small = sum.parts.len() < 2 || sum.parts.len() == 2 && sum.is_piles();
        if !crate::engine::IS_WHOLE
            || is_small
            || !sum.may_be_endless()
            || sum.misere
            || sum.endings().is_some()
        {
            return Ok(false);
        }
        let (mut product, mut largest) = (1_usize, 1);
        for part in &sum.parts {
            let size = match (self.size(part)?, part.may_be_endless()) {
                (None, true) => return Ok(false),
                (size, false) => size.unwrap_or(MOST_SEARCHED + 1),
                (Some(size), true) => {
                    largest = largest.max(size);
                    size
                }
            };
            product = product.saturating_mul(size);
        }
        let is_given_up = self.tables.of::<Choices>().given_up.contains(sum);
        Ok(product > MOST_SEARCHED && product / largest > largest.min(LARGE) && !is_given_up)
    }

    fn size(&mut self, part: &Part) -> Result<Option<usize>> {
        if let Some(&known) = self.tables.of::<Choices>().sizes.get(part) {
            return Ok(known);
        }
        let most = if part.may_be_endless() { MOST_OPTIONS } else { 4 * LARGE };
        let size = match PartGraph::of(part, Followers::Played, most, self) {
            Ok(graph) => Some(graph.sums.len()),
            // A fault of the rules further on need not touch a search.
            Err(error) if matches!(error.kind(), ErrorKind::Unsettled | ErrorKind::BadInput) => {
                None
            }
            Err(error) => return Err(error),
        };
        self.tables.of::<Choices>().sizes.insert(part.clone(), size);
        Ok(size)
    }

    /// `None` if the sum is better searched whole.
    pub(in crate::analysis) fn judge_by_loopy_values(
        &mut self,
        sum: &Position,
        mover: Player,
    ) -> Result<Option<Finding>> {
        if !self.prefers_loopy_values(sum)? {
            return Ok(None);
        }
        // The search must be left some of the time.
        let left = self.budget.time_left().map_or(Duration::MAX, |left| left * 3 / 4);
        let finding = self.within(TIME_FOR_VALUES.min(left), |analyst| {
            let (mut values, mut total) = (Vec::new(), Loopy::from(Value::ZERO));
            for part in sum.parts.chunks(1) {
                let value = analyst.loopy_value(part)?;
                total = analyst.algebra(|it| it.add(total, value))?;
                values.push(value);
            }
            let verdict = analyst.algebra(|it| it.verdict(total, mover))?;
            Ok(Finding { verdict, basis: Arc::new(ByLoopyValues { values, total, verdict }) })
        })?;
        if finding.is_none() {
            self.tables.of::<Choices>().given_up.insert(sum.clone());
        }
        Ok(finding)
    }
}

struct ByLoopyValues {
    values: Vec<Loopy>,
    total: Loopy,
    verdict: Verdict,
}

/// What stands beside one part: the sum of those before it, and minus that of those after.
#[derive(Clone, Copy)]
struct Beside {
    before: Loopy,
    minus_after: Loopy,
}

impl Beside {
    /// The result for `first`, with `value` in the part's place.
    fn verdict(self, value: Loopy, first: Player, analyst: &mut Analyst) -> Result<Verdict> {
        analyst.algebra(|algebra| {
            let so_far = algebra.add(self.before, value)?;
            algebra.verdict_of_difference(so_far, self.minus_after, first)
        })
    }
}

/// The positions that a part can leave and return to.
struct Cycles {
    graph: PartGraph,
    /// Each node's place among them. The part's own node is 0.
    places: FxHashMap<u32, usize>,
}

impl Cycles {
    fn of(part: &Part, analyst: &mut Analyst) -> Result<Self> {
        let graph = PartGraph::of(part, Followers::Played, usize::MAX, analyst)?;
        let members = graph.components(analyst.budget)?.pop().unwrap_or_default();
        Ok(Self { places: members.into_iter().zip(0..).collect(), graph })
    }

    fn place(&self, made: &PartMove, analyst: &mut Analyst) -> Result<Option<usize>> {
        Ok(self.graph.find(&made.to, analyst)?.and_then(|node| self.places.get(&node).copied()))
    }

    /// Their values if `mover` may make one more move among them than gave `fewer`, or none.
    fn rationed(
        &self,
        mover: Player,
        fewer: &[Loopy],
        analyst: &mut Analyst,
    ) -> Result<Vec<Loopy>> {
        let mut positions = vec![[Vec::new(), Vec::new()]; self.places.len()];
        for (&node, &place) in &self.places {
            for player in Player::BOTH {
                for &to in &self.graph.edges[node as usize][player as usize] {
                    positions[place][player as usize].extend(match self.places.get(&to) {
                        Some(&to) if player == mover => fewer.get(to).copied().map(Link::Value),
                        Some(&to) => Some(Link::Node(to)),
                        None => {
                            Some(Link::Value(analyst.loopy_value(&self.graph.sums[to as usize])?))
                        }
                    });
                }
            }
        }
        analyst.algebra(|it| it.from_graph(&positions))
    }
}

/// The winning moves in one part, where all can be undone, each with the place it leads to.
type Circling = Option<(Cycles, Vec<(usize, PartMove)>)>;

impl ByLoopyValues {
    fn besides(&self, algebra: &mut Algebra) -> Result<Vec<Beside>> {
        let zero = Loopy::from(Value::ZERO);
        let mut besides = vec![Beside { before: zero, minus_after: zero }; self.values.len()];
        for (index, back) in (1..besides.len()).zip((1..besides.len()).rev()) {
            besides[index].before =
                algebra.add(besides[index - 1].before, self.values[index - 1])?;
            let negative = algebra.negative(self.values[back])?;
            besides[back - 1].minus_after = algebra.add(besides[back].minus_after, negative)?;
        }
        Ok(besides)
    }

    /// The move that lowers the winner's rations, as its part and its place among that part's.
    fn by_rations(
        &self,
        circling: &[Circling],
        besides: &[Beside],
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<(usize, usize)>> {
        let mut before = Loopy::from(Value::ZERO);
        for (index, circling) in circling.iter().enumerate() {
            let (beside, mut value) = (Beside { before, ..besides[index] }, self.values[index]);
            if let Some((cycles, moves)) = circling {
                let (mut fewer, mut values) = (Vec::new(), cycles.rationed(mover, &[], analyst)?);
                while beside.verdict(values[cycles.places[&0]], mover, analyst)? != Verdict::Win {
                    analyst.budget.check()?;
                    let more = cycles.rationed(mover, &values, analyst)?;
                    fewer = std::mem::replace(&mut values, more);
                }
                for (at, (place, _)) in moves.iter().enumerate() {
                    if let Some(&after) = fewer.get(*place)
                        && beside.verdict(after, mover.opponent(), analyst)? == Verdict::Loss
                    {
                        return Ok(Some((index, at)));
                    }
                }
                value = values[cycles.places[&0]];
            }
            before = analyst.algebra(|it| it.add(before, value))?;
        }
        Ok(None)
    }
}

impl Basis for ByLoopyValues {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (besides, wanted_verdict) =
            (analyst.algebra(|it| self.besides(it))?, self.verdict.opposite());
        let (mut found, mut circling) = (Vec::new(), Vec::<Circling>::new());
        for (index, part) in sum.parts.iter().enumerate() {
            let may_circle = self.verdict == Verdict::Win && part.may_be_endless();
            let cycles = may_circle.then(|| Cycles::of(part, analyst)).transpose()?;
            let mut undoable = Vec::new();
            for made in part.moves(mover, analyst.arena, analyst.budget)? {
                let made = made?;
                analyst.budget.check()?;
                let after = analyst.loopy_value(&made.to)?;
                if besides[index].verdict(after, mover.opponent(), analyst)? != wanted_verdict {
                    continue;
                }
                match cycles.as_ref().map_or(Ok(None), |it| it.place(&made, analyst))? {
                    Some(place) => undoable.push((place, made)),
                    None if wanted == Wanted::One => return Ok(vec![(index, made)]),
                    None => found.push((index, made)),
                }
            }
            circling.push(cycles.map(|cycles| (cycles, undoable)));
        }
        let mut undoable = Vec::new();
        for (index, (_, moves)) in
            (0..).zip(&circling).filter_map(|(at, it)| Some((at, it.as_ref()?)))
        {
            undoable.extend(moves.iter().enumerate().map(|(at, (_, made))| ((index, at), made)));
        }
        // If they all leave one position, there is nothing to choose.
        let mut left = undoable.iter().map(|((index, _), made)| sum.replacing(*index, &made.to));
        if found.is_empty() && left.next().is_none_or(|first| left.any(|other| other != first)) {
            let best = self.by_rations(&circling, &besides, mover, analyst)?;
            let best = best.ok_or_else(|| Error::unsettled("the move was not found"))?;
            undoable.sort_by_key(|&(which, _)| which != best);
        }
        found.extend(undoable.into_iter().map(|((index, _), made)| (index, made.clone())));
        found.truncate(if wanted == Wanted::One { 1 } else { usize::MAX });
        Ok(found)
    }

    fn makes_progress(&self) -> bool {
        true
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        Ok(Reason::LoopyValues { values: self.values.clone(), total: self.total })
    }
}
