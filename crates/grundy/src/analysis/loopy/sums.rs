//! Sums with cycles, settled by their parts' values, and won by moves that make progress.
//!
//! A move that keeps a won value may lead round in circles. One that cannot be undone is
//! always progress. If only others win, each part in turn is rationed: the winner gets
//! the fewest moves within its cycles that still win. A move that wins on those rations
//! lowers them, in dictionary order, and no move of the opponent's raises them.

use std::sync::Arc;

use grundy_core::{Error, Player, Result};
use grundy_loopy::{Algebra, Link, Loopy};
use grundy_search::Wanted;
use grundy_values::Value;
use grundy_walk::Verdict;
use rustc_hash::FxHashMap;

use super::graph::{Followers, PartGraph};
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::engine::IS_WHOLE;
use crate::part::{Part, PartMove};
use crate::position::Position;

impl Analyst<'_> {
    /// `None` if the sum is better searched whole.
    pub(in crate::analysis) fn judge_by_loopy_values(
        &mut self,
        sum: &Position,
        mover: Player,
    ) -> Result<Option<Finding>> {
        if !IS_WHOLE {
            return Ok(None);
        }
        self.try_values(sum, |analyst| {
            let values = sum.parts.chunks(1).map(|part| analyst.loopy_value(part));
            let values = values.collect::<Result<Vec<_>>>()?;
            let total = analyst.algebra(|it| it.sum(&values))?;
            let verdict = analyst.algebra(|it| it.verdict(total, mover))?;
            Ok(Finding { verdict, basis: Arc::new(ByLoopyValues { values, total, verdict }) })
        })
    }
}

struct ByLoopyValues {
    values: Vec<Loopy>,
    total: Loopy,
    verdict: Verdict,
}

/// What stands beside one part: the sum of the endless parts before it, and minus that of all
/// the others. Short parts count as the last, since they add up far faster among themselves.
#[derive(Clone, Copy)]
struct Beside {
    before: Loopy,
    minus_after: Loopy,
}

impl Beside {
    /// The result for `first`, with `value` in the part's place.
    fn verdict(self, value: Loopy, first: Player, analyst: &mut Analyst) -> Result<Verdict> {
        analyst.algebra(|algebra| {
            if let (Some(short), Some(_)) = (value.as_short(), self.minus_after.as_short()) {
                let minus_rest = algebra.add(self.minus_after, (-short).into())?;
                return algebra.verdict_of_difference(self.before, minus_rest, first);
            }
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

/// A winning move that can be undone.
struct Undoable {
    /// The index of its part.
    part: usize,
    /// Where it leads, among that part's cycles.
    place: usize,
    made: PartMove,
}

/// Winning moves that might lead round in circles.
#[derive(Default)]
struct Circling {
    /// Those of each endless part, with its index.
    cycles: Vec<(usize, Cycles)>,
    moves: Vec<Undoable>,
}

impl Circling {
    /// If they all leave one position, there is nothing to choose.
    fn is_forced(&self, sum: &Position) -> bool {
        let mut left = self.moves.iter().map(|it| sum.replacing(it.part, &it.made.to));
        left.next().is_some_and(|first| left.all(|other| other == first))
    }
}

impl ByLoopyValues {
    fn besides(&self, sum: &Position, algebra: &mut Algebra) -> Result<Vec<Beside>> {
        let zero = Loopy::from(Value::ZERO);
        let mut besides = vec![Beside { before: zero, minus_after: zero }; self.values.len()];
        let mut order: Vec<usize> = (0..besides.len()).collect();
        order.sort_by_key(|&index| !sum.parts[index].may_be_endless());
        for pair in order.windows(2).rev() {
            let negative = algebra.negative(self.values[pair[1]])?;
            besides[pair[0]].minus_after = algebra.add(besides[pair[1]].minus_after, negative)?;
        }
        let (mut endless, mut minus_short) = (zero, zero);
        for pair in order.windows(2) {
            let (value, beside) = (self.values[pair[0]], &mut besides[pair[1]]);
            match value.as_short().filter(|_| !sum.parts[pair[0]].may_be_endless()) {
                Some(short) => minus_short = algebra.add(minus_short, (-short).into())?,
                None => endless = algebra.add(endless, value)?,
            }
            beside.before = endless;
            beside.minus_after = algebra.add(beside.minus_after, minus_short)?;
        }
        Ok(besides)
    }

    /// The index of a move that lowers the winner's rations.
    fn by_rations(
        circling: &Circling,
        besides: &[Beside],
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<usize> {
        let mut before = Loopy::from(Value::ZERO);
        for (part, cycles) in &circling.cycles {
            let (beside, own) = (Beside { before, ..besides[*part] }, cycles.places[&0]);
            let (mut fewer, mut values) = (Vec::new(), cycles.rationed(mover, &[], analyst)?);
            while beside.verdict(values[own], mover, analyst)? != Verdict::Win {
                analyst.budget.check()?;
                let more = cycles.rationed(mover, &values, analyst)?;
                fewer = std::mem::replace(&mut values, more);
            }
            for (index, undoable) in circling.moves.iter().enumerate() {
                if undoable.part == *part
                    && let Some(&after) = fewer.get(undoable.place)
                    && beside.verdict(after, mover.opponent(), analyst)? == Verdict::Loss
                {
                    return Ok(index);
                }
            }
            before = analyst.algebra(|it| it.add(before, values[own]))?;
        }
        Err(Error::unsettled("the move was not found"))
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
            (analyst.algebra(|it| self.besides(sum, it))?, self.verdict.opposite());
        let (mut found, mut circling) = (Vec::new(), Circling::default());
        for (index, part) in sum.parts.iter().enumerate() {
            let may_circle = self.verdict == Verdict::Win && part.may_be_endless();
            let cycles = may_circle.then(|| Cycles::of(part, analyst)).transpose()?;
            for made in part.moves(mover, analyst.arena, analyst.budget)? {
                let made = made?;
                analyst.budget.check()?;
                let after = analyst.loopy_value(&made.to)?;
                if besides[index].verdict(after, mover.opponent(), analyst)? != wanted_verdict {
                    continue;
                }
                match cycles.as_ref().map_or(Ok(None), |it| it.place(&made, analyst))? {
                    Some(place) => circling.moves.push(Undoable { part: index, place, made }),
                    None if wanted == Wanted::One => return Ok(vec![(index, made)]),
                    None => found.push((index, made)),
                }
            }
            circling.cycles.extend(cycles.map(|cycles| (index, cycles)));
        }
        if found.is_empty() && !circling.is_forced(sum) {
            let best = Self::by_rations(&circling, &besides, mover, analyst)?;
            circling.moves[..=best].rotate_right(1);
        }
        found.extend(circling.moves.into_iter().map(|it| (it.part, it.made)));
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
