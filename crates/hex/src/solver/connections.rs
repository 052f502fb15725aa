//! Virtual connections by H-search (Anshelevich), for one player.
//!
//! Two points have a *full* connection if the player joins them even moving
//! second, and a *semi* connection if moving first; its *carrier* is the empty
//! cells that this needs. Two fulls with separate carriers make a full through
//! a group, or a semi through an empty cell (the AND rule). Semis that share no
//! cell make a full (the OR rule). Carriers may share what a stone on the key
//! or on an end would capture.
//!
//! One end is always a group or an edge; between two empty cells only touching
//! and bridging count. That loses little and keeps the work near linear.

use super::carriers::Carriers;
use super::gains::Gains;
use super::graph::Graph;
use super::lanes::each_lane;
use super::pairs::Pairs;
use super::processor::{Processor, accelerated};
use super::set::Set;

/// These bound the time and the memory of one search on a large board.
const MOST_FULLS: usize = 20_000;
const MOST_PAIRS: usize = 4000;
const MOST_THREATS: usize = 48;

/// A way to join the two edges by moving first, at `key`.
#[derive(Clone, Copy)]
pub(super) struct Threat<const N: usize> {
    pub carrier: Set<N>,
    pub key: usize,
}

/// Points are numbered: the groups first, then the cells.
#[derive(Default)]
pub(super) struct Connections<const N: usize> {
    groups: usize,
    pairs: Pairs<N>,
    /// For each point, the numbers of the groups that have a full to it.
    partners: Vec<Set<N>>,
    /// For each group, the cells that it has a full to.
    pub reach: Vec<Set<N>>,
    /// For each cell, the far end and the carrier of each bridge from it.
    bridges: Vec<Vec<(usize, Set<N>)>>,
    /// For each empty cell, what a stone there takes from the opponent.
    pub gains: Vec<Gains<N>>,
    pub threats: Vec<Threat<N>>,
    /// The carrier of a full between the two edges, if the AND rule gave one.
    pub won: Option<Set<N>>,
    /// The cells that every threat needs.
    must_play: Set<N>,
}

impl<const N: usize> Connections<N> {
    /// Finds `threats`, given `gains`. It stops once no cell meets them all.
    #[inline(never)]
    pub fn search(&mut self, graph: &Graph<N>) {
        accelerated::<N, _>(
            #[inline(always)]
            |cpu| {
                self.reset(cpu, graph);
                for _ in 0..MOST_FULLS {
                    if self.must_play.is_empty() || self.pairs.len() > MOST_PAIRS {
                        return;
                    }
                    let Some((group, point, carrier)) = self.pairs.next_full(cpu, &self.gains)
                    else {
                        return;
                    };
                    self.partners[point] |= Set::of(group);
                    match point.checked_sub(self.groups) {
                        Some(cell) => self.extend_from_cell(cpu, graph, group, cell, carrier),
                        None => {
                            self.partners[group] |= Set::of(point);
                            for (end, middle) in [(group, point), (point, group)] {
                                self.extend_through_group(cpu, graph, end, middle, carrier);
                            }
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub fn to_cell(&self, group: usize, cell: usize) -> &Carriers<N> {
        self.pairs.get(group, self.groups + cell)
    }

    #[inline(always)]
    pub fn between(&self, one: usize, other: usize) -> &Carriers<N> {
        self.pairs.get(one.min(other), one.max(other))
    }

    #[inline(always)]
    fn reset(&mut self, cpu: Processor, graph: &Graph<N>) {
        self.groups = graph.groups.len();
        let points = self.groups + graph.adjacent.len();
        self.pairs.reset(self.groups, points);
        self.partners.clear();
        self.partners.resize(points, Set::EMPTY);
        self.reach.clear();
        self.reach.resize(self.groups, Set::EMPTY);
        self.threats.clear();
        self.won = None;
        self.must_play = graph.empty;

        self.bridges.resize_with(graph.adjacent.len(), Vec::new);
        for cell in graph.empty.cells() {
            let (near, bridges) = (graph.adjacent[cell], &mut self.bridges[cell]);
            bridges.clear();
            let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
            for neighbour in near.cells() {
                twice |= once & graph.adjacent[neighbour];
                once |= graph.adjacent[neighbour];
            }
            for end in (twice - graph.linked[cell]).cells() {
                let mut between = near & graph.adjacent[end];
                // Where there are more than two cells between, a few pairs do.
                let mut previous = between.pop();
                while let Some((one, other)) = previous.zip(between.pop()) {
                    bridges.push((end, Set::of(one) | Set::of(other)));
                    previous = Some(other);
                }
            }
        }
        for (group, touched) in graph.groups.iter().enumerate() {
            for cell in touched.cells() {
                self.pairs.offer_full(cpu, group, self.groups + cell, Set::EMPTY);
            }
        }
    }

    /// The AND rule for a full from `end` to the group `middle`.
    #[inline(always)]
    fn extend_through_group(
        &mut self,
        cpu: Processor,
        graph: &Graph<N>,
        end: usize,
        middle: usize,
        first: Set<N>,
    ) {
        // A path through an edge might as well start there.
        if middle < 2 {
            return;
        }
        for group in (self.partners[middle] - Set::of(end)).cells() {
            for lane in each_lane(self.between(middle, group).fulls.avoiding(cpu, first)) {
                let carrier = first | self.between(middle, group).fulls.get(lane);
                if end + group == 1 {
                    self.add_winning_full(carrier);
                } else {
                    self.pairs.offer_full(cpu, end.min(group), end.max(group), carrier);
                }
            }
        }
        for cell in (self.reach[middle] - first - graph.groups[end]).cells() {
            for lane in each_lane(self.to_cell(middle, cell).fulls.avoiding(cpu, first)) {
                let carrier = first | self.to_cell(middle, cell).fulls.get(lane);
                self.pairs.offer_full(cpu, end, self.groups + cell, carrier);
            }
        }
    }

    /// The AND rule for a full from `group` to an empty cell.
    #[inline(always)]
    fn extend_from_cell(
        &mut self,
        cpu: Processor,
        graph: &Graph<N>,
        group: usize,
        cell: usize,
        first: Set<N>,
    ) {
        let (key, point) = (Set::of(cell), self.groups + cell);
        self.reach[group] |= key;
        if group >= 2 {
            for other in self.partners[group].cells() {
                for lane in each_lane(self.between(group, other).fulls.avoiding(cpu, first | key)) {
                    let carrier = first | self.between(group, other).fulls.get(lane);
                    self.pairs.offer_full(cpu, other, point, carrier);
                }
            }
        }
        let contested = first - self.gains[cell].all;
        for other in (self.partners[point] - Set::of(group)).cells() {
            for lane in each_lane(self.to_cell(other, cell).fulls.avoiding(cpu, contested)) {
                let second = self.to_cell(other, cell).fulls.get(lane);
                let carrier = self.gains[cell].settle(first | second, first & second) | key;
                if group + other == 1 {
                    self.add_threat(carrier, cell);
                } else {
                    self.pairs.add_semi(cpu, group.min(other), group.max(other), carrier, key);
                }
            }
        }
        let unwanted = first | graph.groups[group];
        for end in (graph.adjacent[cell] - unwanted).cells() {
            self.pairs.add_semi(cpu, group, self.groups + end, first | key, key);
        }
        for &(end, bridge) in &self.bridges[cell] {
            if !bridge.meets(contested) & !unwanted.contains(end) {
                let carrier = self.gains[cell].settle(first | bridge, first & bridge) | key;
                self.pairs.add_semi(cpu, group, self.groups + end, carrier - Set::of(end), key);
            }
        }
    }

    fn add_threat(&mut self, carrier: Set<N>, key: usize) {
        let is_wanted = self.threats.len() < MOST_THREATS || !self.must_play.is_within(carrier);
        if is_wanted && !self.threats.iter().any(|threat| threat.carrier.is_within(carrier)) {
            self.threats.retain(|threat| !carrier.is_within(threat.carrier));
            self.threats.push(Threat { carrier, key });
            self.must_play &= carrier;
        }
    }

    fn add_winning_full(&mut self, carrier: Set<N>) {
        if self.won.is_none_or(|old| carrier.len() < old.len()) {
            self.won = Some(carrier);
        }
        self.must_play = Set::EMPTY;
    }
}
