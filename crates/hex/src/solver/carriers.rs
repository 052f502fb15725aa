//! The connections between one pair of points, and the OR rule. Only carriers
//! that contain no other are kept, and past a few, only those that avoid a cell
//! which all the others need.

use super::gains::Gains;
use super::lanes::{Lanes, each_lane};
use super::processor::Processor;
use super::set::Set;

const ENOUGH_FULLS: u32 = 5;
const ENOUGH_SEMIS: u32 = 14;

#[derive(Clone)]
pub(super) struct Carriers<const N: usize> {
    pub fulls: Lanes<N, 1>,
    pub semis: Lanes<N, 2>,
    /// The first moves of the semis.
    pub keys: Set<N>,
    /// The size of the smallest full.
    pub smallest: u32,
    /// The lanes of the semis that the OR rule has not seen.
    fresh: u32,
}

impl<const N: usize> Carriers<N> {
    pub const NONE: Self = Self {
        fulls: Lanes::EMPTY,
        semis: Lanes::EMPTY,
        keys: Set::EMPTY,
        smallest: u32::MAX,
        fresh: 0,
    };

    #[inline(always)]
    pub fn clear(&mut self) {
        self.fulls.clear();
        self.semis.clear();
        (self.keys, self.smallest, self.fresh) = (Set::EMPTY, u32::MAX, 0);
    }

    #[inline(always)]
    pub fn wants_full(&self, cpu: Processor, carrier: Set<N>) -> bool {
        self.fulls.wants(cpu, carrier, ENOUGH_FULLS)
    }

    /// Whether the full was kept.
    #[inline(always)]
    pub fn add_full(&mut self, cpu: Processor, carrier: Set<N>) -> bool {
        let is_kept = self.wants_full(cpu, carrier) && self.fulls.insert(cpu, carrier).is_some();
        if is_kept {
            self.semis.drop_around(cpu, carrier);
            self.smallest = self.smallest.min(carrier.len() as u32);
        }
        is_kept
    }

    /// Whether the semi is the first since the OR rule was last applied.
    #[inline(always)]
    pub fn add_semi(&mut self, cpu: Processor, carrier: Set<N>, key: Set<N>) -> bool {
        if self.wants_full(cpu, carrier) & self.semis.wants(cpu, carrier, ENOUGH_SEMIS)
            && let Some(lane) = self.semis.insert(cpu, carrier)
        {
            self.keys |= key;
            let before = self.fresh;
            self.fresh |= 1 << lane;
            return before == 0;
        }
        false
    }

    /// The OR rule: finds up to three semis, one of them fresh, that no single
    /// move breaks. `gains` is what a stone on the far end takes.
    #[inline(always)]
    pub fn combine(&mut self, cpu: Processor, gains: &Gains<N>, found: &mut Vec<Set<N>>) {
        let semis = &self.semis;
        let fresh = std::mem::take(&mut self.fresh) & semis.used;
        if !semis.shared.is_within(gains.all) {
            return;
        }
        let needed = if self.fulls.len() < ENOUGH_FULLS { Set::ALL } else { self.fulls.shared };
        let mut cover = Cover { known: self.fulls, needed, gains, found };
        let mut others = semis.used;
        for lane in each_lane(fresh) {
            others &= !(1 << lane);
            let first = semis.get(lane);
            let Some(weak) = cover.weakness(cpu, first, first).first() else { continue };
            for second in semis.sets(others & semis.avoiding(cpu, Set::of(weak))) {
                let (union, shared) = (first | second, first & second);
                let weak = cover.weakness(cpu, union, shared);
                if !weak.is_empty() {
                    for third in semis.sets(others & semis.avoiding(cpu, weak)) {
                        cover.weakness(cpu, union | third, shared & third);
                    }
                }
            }
        }
        // Where three are too few, more may do.
        if fresh != 0 && cover.known.used == 0 {
            cover.gather(cpu, semis);
        }
    }
}

/// A search for sets of semis that no single move breaks.
struct Cover<'a, const N: usize> {
    /// The fulls that are kept, and the first few of those found.
    known: Lanes<N, 1>,
    /// A new full must avoid one of these cells.
    needed: Set<N>,
    gains: &'a Gains<N>,
    found: &'a mut Vec<Set<N>>,
}

impl<const N: usize> Cover<'_, N> {
    /// Makes a full of semis that share only gains, taking first those that
    /// leave fewest cells in common.
    #[inline(always)]
    fn gather(&mut self, cpu: Processor, semis: &Lanes<N, 2>) {
        let (mut union, mut shared) = (Set::EMPTY, Set::ALL);
        while !shared.is_within(self.gains.all) {
            let mut best = (usize::MAX, Set::EMPTY);
            for semi in semis.sets(semis.used) {
                let cost = 1024 * ((semi & shared) - self.gains.all).len() + (semi - union).len();
                best = if cost < best.0 { (cost, semi) } else { best };
            }
            (union, shared) = (union | best.1, shared & best.1);
        }
        self.weakness(cpu, union, shared);
    }

    /// Takes the union and the intersection of some semis, and notes the full if they
    /// make one. Returns the cells that further semis must avoid; none if none can help.
    #[inline(always)]
    fn weakness(&mut self, cpu: Processor, union: Set<N>, shared: Set<N>) -> Set<N> {
        if self.known.covers(cpu, union) | self.needed.is_within(union) {
            return Set::EMPTY;
        }
        if !shared.is_within(self.gains.all) {
            return shared - self.gains.all;
        }
        let carrier = self.gains.settle(union, shared);
        self.known.insert(cpu, carrier);
        self.found.push(carrier);
        if carrier.is_within(union) { Set::EMPTY } else { shared }
    }
}
