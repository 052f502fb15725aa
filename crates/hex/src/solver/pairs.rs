//! The connections of every pair of points, and the order in which H-search takes
//! them up: the smallest fulls first, and the OR rule when none is waiting.

use super::carriers::Carriers;
use super::gains::Gains;
use super::processor::Processor;
use super::set::Set;

/// Fulls wait in order of size, up to this one.
const SIZES: usize = 64;

/// A pair is a group and a point with a higher number.
#[derive(Default)]
pub(super) struct Pairs<const N: usize> {
    groups: usize,
    points: usize,
    /// Places in `carriers`, by group and then point. Place 0 stays empty, and
    /// stands for every pair without connections.
    places: Vec<u32>,
    carriers: Vec<Carriers<N>>,
    len: usize,
    /// Pairs whose semis the OR rule has not seen.
    changed: Vec<(u16, u16)>,
    waiting: Vec<Vec<(u16, u16, Set<N>)>>,
    /// A bit for each size of which a full is waiting.
    sizes: u64,
    found: Vec<Set<N>>,
    no_gains: Gains<N>,
}

impl<const N: usize> Pairs<N> {
    pub fn reset(&mut self, groups: usize, points: usize) {
        (self.groups, self.points) = (groups, points);
        self.places.clear();
        self.places.resize(groups * points, 0);
        if self.carriers.is_empty() {
            self.carriers.push(Carriers::NONE);
            self.waiting.resize_with(SIZES, Vec::new);
        }
        self.len = 1;
        self.changed.clear();
        if std::mem::take(&mut self.sizes) != 0 {
            self.waiting.iter_mut().for_each(Vec::clear);
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, group: usize, point: usize) -> &Carriers<N> {
        &self.carriers[self.places[group * self.points + point] as usize]
    }

    #[inline(always)]
    fn get_mut(&mut self, group: usize, point: usize) -> &mut Carriers<N> {
        let place = &mut self.places[group * self.points + point];
        if *place == 0 {
            match self.carriers.get_mut(self.len) {
                Some(carriers) => carriers.clear(),
                None => Self::grow(&mut self.carriers),
            }
            *place = self.len as u32;
            self.len += 1;
        }
        &mut self.carriers[*place as usize]
    }

    #[cold]
    fn grow(carriers: &mut Vec<Carriers<N>>) {
        carriers.push(Carriers::NONE);
    }

    #[inline(always)]
    pub fn offer_full(&mut self, cpu: Processor, group: usize, point: usize, carrier: Set<N>) {
        if self.get(group, point).wants_full(cpu, carrier) {
            let size = carrier.len().min(SIZES - 1);
            self.waiting[size].push((group as u16, point as u16, carrier));
            self.sizes |= 1 << size;
        }
    }

    #[inline(always)]
    pub fn add_semi(
        &mut self,
        cpu: Processor,
        group: usize,
        point: usize,
        carrier: Set<N>,
        key: Set<N>,
    ) {
        if self.get_mut(group, point).add_semi(cpu, carrier, key) {
            self.changed.push((group as u16, point as u16));
        }
    }

    /// Keeps one more full, and returns its group, point and carrier. `gains` is by cell.
    #[inline(always)]
    pub fn next_full(
        &mut self,
        cpu: Processor,
        gains: &[Gains<N>],
    ) -> Option<(usize, usize, Set<N>)> {
        loop {
            if self.sizes == 0 {
                self.combine_semis(cpu, gains);
            }
            let size = self.sizes.trailing_zeros() as usize;
            let waiting = self.waiting.get_mut(size)?;
            let (group, point, carrier) = waiting.pop()?;
            self.sizes ^= u64::from(waiting.is_empty()) << size;
            let (group, point) = (group.into(), point.into());
            if self.get_mut(group, point).add_full(cpu, carrier) {
                return Some((group, point, carrier));
            }
        }
    }

    #[inline(always)]
    fn combine_semis(&mut self, cpu: Processor, gains: &[Gains<N>]) {
        while let Some((group, point)) = self.changed.pop() {
            let (group, point) = (usize::from(group), usize::from(point));
            let gains = point.checked_sub(self.groups).map_or(&self.no_gains, |cell| &gains[cell]);
            let place = self.places[group * self.points + point] as usize;
            self.carriers[place].combine(cpu, gains, &mut self.found);
            while let Some(carrier) = self.found.pop() {
                self.offer_full(cpu, group, point, carrier);
            }
        }
    }
}
