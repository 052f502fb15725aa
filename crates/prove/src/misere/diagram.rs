//! The P-positions of misère piles, exactly, for every number of piles of each size.
//!
//! A set of positions is a decision diagram with a level for each size of pile. A node says, for
//! 0, 1, 2, … piles of its size, which set the smaller piles must be in. If the quotient is finite,
//! that sequence repeats. Equal sets are one node, so the sets that are left by taking piles for
//! granted are the elements of the quotient.
//!
//! With k piles of the largest size, the smaller piles play a game of their own, in which some
//! positions are *excused*: they are N already, by a move in a larger pile. Each such game is
//! solved once. Its answer is kept with the excuses that it used, and serves whenever they recur.

use fixedbitset::FixedBitSet;

use grundy_core::{Budget, Error, Meter, Result, deeper};
use rustc_hash::FxHashMap;

use super::lasso::Lasso;

/// A set of positions, by its place in its level.
pub(super) type Set = u32;

/// At every level, the set with no position, …
const NOTHING: Set = 0;
/// … and the set of the position with no pile.
const NO_PILE: Set = 1;
const UNKNOWN: Set = Set::MAX;
/// In an infinite quotient, some pile's powers never repeat.
const MOST_POWERS: usize = 128;

struct Node {
    lasso: Lasso,
    /// By level, what [`Diagram::given`] has found.
    given: Vec<Set>,
    /// What [`Diagram::excuses`] has found.
    excuses: Option<Vec<Set>>,
    /// The sets that it has been compared with, and those of them that it meets.
    compared: FixedBitSet,
    met: FixedBitSet,
    /// It is the P-positions, given any one of these lists of excuses, and others that miss it.
    grounds: Vec<Vec<Set>>,
}

#[derive(Default)]
struct Level {
    /// What each move from its pile leaves, by levels.
    options: Vec<Vec<usize>>,
    nodes: Vec<Node>,
    places: FxHashMap<Lasso, Set>,
}

pub(super) struct Diagram {
    /// The first has no pile, and only the two sets that all have.
    levels: Vec<Level>,
    most_elements: usize,
    meter: Meter,
}

impl Diagram {
    pub fn new(most_elements: usize, budget: &Budget) -> Self {
        Self { levels: vec![Level::default()], most_elements, meter: budget.meter() }
    }

    pub fn top(&self) -> usize {
        self.levels.len() - 1
    }

    /// Adds a level for a pile that has a move, and gives the P-positions.
    pub fn add(&mut self, options: Vec<Vec<usize>>) -> Result<Set> {
        self.levels.push(Level { options, ..Level::default() });
        let top = self.top();
        self.node(top, Lasso { items: vec![NOTHING], start: 0 })?;
        self.node(top, Lasso { items: vec![NO_PILE, NOTHING], start: 1 })?;
        // In misère play, the player with no move has won.
        Ok(self.solve(top, &[NO_PILE as usize].into_iter().collect())?.0)
    }

    pub fn has_no_pile(&mut self, set: Set) -> Result<bool> {
        self.meets(self.top(), set, NO_PILE)
    }

    fn at(&mut self, level: usize, set: Set) -> &mut Node {
        &mut self.levels[level].nodes[set as usize]
    }

    fn node(&mut self, level: usize, lasso: Lasso) -> Result<Set> {
        self.meter.tick_by(16)?;
        let (Level { nodes, places, .. }, lasso) = (&mut self.levels[level], lasso.shortest());
        if let Some(&set) = places.get(&lasso) {
            return Ok(set);
        }
        // Each set but the first two comes from an element of its own.
        if nodes.len() >= self.most_elements + 2 {
            return Err(too_many(self.most_elements));
        }
        places.insert(lasso.clone(), nodes.len() as Set);
        let (compared, met) = Default::default();
        nodes.push(Node { lasso, given: vec![], excuses: None, compared, met, grounds: vec![] });
        Ok(nodes.len() as Set - 1)
    }

    /// The positions that are in `set` once a pile of the level `pile` is added.
    pub fn given(&mut self, level: usize, set: Set, pile: usize) -> Result<Set> {
        let node = self.at(level, set);
        node.given.resize(level + 1, UNKNOWN);
        if node.given[pile] == UNKNOWN {
            let old = node.lasso.clone();
            let items = match pile == level {
                true => (1..=old.items.len()).map(|count| old.at(count)).collect(),
                false => deeper(|| {
                    old.items.iter().map(|&below| self.given(level - 1, below, pile)).collect()
                })?,
            };
            self.at(level, set).given[pile] =
                self.node(level, Lasso { items, start: old.start })?;
        }
        Ok(self.at(level, set).given[pile])
    }

    fn meets(&mut self, level: usize, a: Set, b: Set) -> Result<bool> {
        if a == NOTHING || b == NOTHING || a == b {
            return Ok(a != NOTHING && b != NOTHING);
        }
        if !self.at(level, a).compared.contains(b as usize) {
            let nodes = &self.levels[level].nodes;
            let (start, period) = Lasso::together([a, b].map(|it| &nodes[it as usize].lasso));
            let (mut count, mut is_met) = (0, false);
            while !is_met && count < start + period {
                self.meter.tick()?;
                let [a, b] = [a, b].map(|it| self.at(level, it).lasso.at(count));
                (count, is_met) = (count + 1, deeper(|| self.meets(level - 1, a, b))?);
            }
            for (own, other) in [(a, b as usize), (b, a as usize)] {
                self.at(level, own).compared.grow_and_insert(other);
                if is_met {
                    self.at(level, own).met.grow_and_insert(other);
                }
            }
        }
        Ok(self.at(level, a).met.contains(b as usize))
    }

    /// Where the smaller piles are, if a move in a pile of `level` puts them in `losing`.
    fn excuses(&mut self, level: usize, losing: Set) -> Result<Vec<Set>> {
        if level == 1 {
            return Ok(vec![losing]);
        }
        if let Some(known) = &self.at(level - 1, losing).excuses {
            return Ok(known.clone());
        }
        let mut excuses = Vec::new();
        for left in self.levels[level].options.clone() {
            excuses.push(left.iter().try_fold(losing, |set, &it| self.given(level - 1, set, it))?);
        }
        excuses.sort_unstable();
        excuses.dedup();
        self.at(level - 1, losing).excuses = Some(excuses.clone());
        Ok(excuses)
    }

    /// An earlier answer whose grounds are among `excused`, and which meets none of those.
    fn recall(&mut self, level: usize, excused: &FixedBitSet) -> Result<Option<(Set, Vec<Set>)>> {
        self.meter.tick_by(self.levels[level].nodes.len() as u64)?;
        'answers: for set in 0..self.levels[level].nodes.len() as Set {
            let Node { met, grounds, .. } = self.at(level, set);
            if !met.is_disjoint(excused) {
                continue;
            }
            let holds = |sets: &&Vec<Set>| sets.iter().all(|&it| excused.contains(it as usize));
            let Some(ground) = grounds.iter().rfind(holds).cloned() else { continue };
            for excuse in excused.ones() {
                if self.meets(level, set, excuse as Set)? {
                    continue 'answers;
                }
            }
            return Ok(Some((set, ground)));
        }
        Ok(None)
    }

    /// The P-positions if those in the `excused` sets are N, and the sets that this rests on.
    fn solve(&mut self, level: usize, excused: &FixedBitSet) -> Result<(Set, Vec<Set>)> {
        if level == 0 {
            let is_excused = excused.contains(NO_PILE as usize);
            return Ok(if is_excused { (NOTHING, vec![NO_PILE]) } else { (NO_PILE, Vec::new()) });
        }
        if let Some(known) = self.recall(level, excused)? {
            return Ok(known);
        }
        let nodes = &self.levels[level].nodes;
        let (from, period) = Lasso::together(excused.ones().map(|set| &nodes[set].lasso));
        let (mut items, mut ground): (Vec<Set>, Vec<Set>) = Default::default();
        let start = loop {
            let count = items.len();
            let is_same = |&earlier: &usize| {
                (count - earlier).is_multiple_of(period) && items[earlier - 1] == items[count - 1]
            };
            if let Some(earlier) = (from.max(1)..count).find(is_same) {
                break earlier;
            }
            if count > MOST_POWERS {
                return Err(Error::unsettled(format!(
                    "the quotient seems infinite, as {MOST_POWERS} equal piles show no period"
                )));
            }
            let own = items.last().map_or(Ok(Vec::new()), |&fewer| self.excuses(level, fewer))?;
            let nodes = &self.levels[level].nodes;
            let all = excused.ones().map(|set| nodes[set].lasso.at(count)).chain(own.clone());
            let all = all.map(|set| set as usize).collect();
            let (losing, used) = deeper(|| self.solve(level - 1, &all))?;
            items.push(losing);
            for excuse in used.into_iter().filter(|it| !own.contains(it)) {
                let nodes = &self.levels[level].nodes;
                let gives = |set: &Set| nodes[*set as usize].lasso.at(count) == excuse;
                if !ground.iter().any(gives) {
                    ground.extend(excused.ones().map(|set| set as Set).find(gives));
                }
            }
        };
        let losing = self.node(level, Lasso { items, start })?;
        self.at(level, losing).grounds.push(ground.clone());
        Ok((losing, ground))
    }
}

pub(super) fn too_many(most_elements: usize) -> Error {
    Error::unsettled(format!("the quotient has more than {most_elements} elements"))
}
