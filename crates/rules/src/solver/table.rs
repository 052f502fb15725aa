//! What is known of positions: an array for a box at the origin, which grows
//! while it stays fairly full, and a hash table for whatever lies outside it.

use grundy_core::{Budget, Result};
use rustc_hash::FxHashMap;

use crate::compiled::Point;

/// A box of this many cells is worth having, however empty.
const FREE_CELLS: usize = 1 << 20;
/// A larger box may have this many cells for each position that is known.
const CELLS_PER_POSITION: usize = 12;

pub(super) struct Labels<T> {
    /// The length of each side of the box.
    sides: Vec<usize>,
    /// The last number runs fastest.
    cells: Vec<Option<T>>,
    outside: FxHashMap<Point, T>,
    known: usize,
}

/// Evenly spaced cells of the box.
#[derive(Clone, Copy)]
pub(super) struct Track<'a, T> {
    cells: &'a [Option<T>],
    start: usize,
    stride: isize,
}

impl<T: Copy> Track<'_, T> {
    #[inline]
    pub fn get(&self, offset: usize) -> Option<T> {
        self.cells[self.start.wrapping_add_signed(self.stride * offset as isize)]
    }
}

impl<T: Copy> Labels<T> {
    pub fn new(dimension: usize) -> Self {
        Self {
            sides: vec![0; dimension],
            cells: Vec::new(),
            outside: FxHashMap::default(),
            known: 0,
        }
    }

    #[inline]
    pub fn dimension(&self) -> usize {
        self.sides.len()
    }

    pub fn known(&self) -> usize {
        self.known
    }

    #[inline]
    pub fn get(&self, position: &[i64]) -> Option<T> {
        match index(&self.sides, position) {
            Some(index) => self.cells[index],
            None => self.outside.get(position).copied(),
        }
    }

    /// The cells from `first` on by `step`, if all `count` are in the box.
    #[inline]
    pub fn track(&self, first: &[i64], step: &[i64], count: usize) -> Option<Track<'_, T>> {
        let (start, mut stride) = (index(&self.sides, first)?, 0);
        for ((&side, first), &step) in self.sides.iter().zip(first).zip(step) {
            if first + step * (count - 1) as i64 >= side as i64 {
                return None;
            }
            stride = stride * side as isize + step as isize;
        }
        Some(Track { cells: &self.cells, start, stride })
    }

    #[inline]
    pub fn set(&mut self, position: &[i64], label: T, budget: &Budget) -> Result<()> {
        self.known += 1;
        match index(&self.sides, position) {
            Some(index) => self.cells[index] = Some(label),
            None => self.set_outside(position, label, budget)?,
        }
        Ok(())
    }

    fn set_outside(&mut self, position: &[i64], label: T, budget: &Budget) -> Result<()> {
        if self.outside.len() == self.outside.capacity() && self.outside.len() > 1 << 12 {
            budget.ensure_room(3 * self.outside.len() * size_of::<(Point, T)>())?;
        }
        self.outside.insert(Point::from_slice(position), label);
        let wider = |(&side, &number): (&usize, &i64)| {
            let needed = usize::try_from(number).ok()?.checked_add(1)?;
            Some(if needed > side { needed.max(side + side / 2 + 1) } else { side })
        };
        let sides: Option<Vec<usize>> = self.sides.iter().zip(position).map(wider).collect();
        let allowed = FREE_CELLS.max(self.known.saturating_mul(CELLS_PER_POSITION));
        match sides.filter(|sides| volume(sides).is_some_and(|cells| cells <= allowed)) {
            Some(sides) => self.grow(sides, budget),
            None => Ok(()),
        }
    }

    fn grow(&mut self, sides: Vec<usize>, budget: &Budget) -> Result<()> {
        let length: usize = sides.iter().product();
        if length > 1 << 16 {
            budget.ensure_room(length.saturating_mul(size_of::<Option<T>>()))?;
        }
        if sides[1..] == self.sides[1..] {
            self.cells.reserve_exact(length - self.cells.len());
            self.cells.resize(length, None);
        } else {
            self.cells = self.copied_into(&sides);
        }
        self.sides = sides;
        self.outside.retain(|position, label| {
            let index = index(&self.sides, position);
            index.inspect(|&index| self.cells[index] = Some(*label)).is_none()
        });
        self.outside.shrink_to_fit();
        Ok(())
    }

    /// The cells, laid out for a larger box.
    fn copied_into(&self, sides: &[usize]) -> Vec<Option<T>> {
        let mut cells = vec![None; sides.iter().product()];
        let last = sides.len() - 1;
        for (row, old) in self.cells.chunks(self.sides[last].max(1)).enumerate() {
            let (mut rest, mut start, mut stride) = (row, 0, sides[last]);
            for axis in (0..last).rev() {
                start += rest % self.sides[axis] * stride;
                (rest, stride) = (rest / self.sides[axis], stride * sides[axis]);
            }
            cells[start..start + old.len()].copy_from_slice(old);
        }
        cells
    }
}

fn volume(sides: &[usize]) -> Option<usize> {
    sides.iter().try_fold(1_usize, |volume, &side| volume.checked_mul(side))
}

#[inline]
fn index(sides: &[usize], position: &[i64]) -> Option<usize> {
    let mut index = 0;
    for (&side, &number) in sides.iter().zip(position) {
        if number as u64 >= side as u64 {
            return None;
        }
        index = index * side + number as usize;
    }
    Some(index)
}
