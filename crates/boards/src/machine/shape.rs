//! Where a pattern fits, for all places at once: a shift and an `and` for each cell.
//! A place is known by its anchor, a cell of the pattern that must be on the board.

use grundy_games::{Bits, Layout};

use super::planes::{Planes, by_letter};
use crate::description::{Cell, Letters, Place, WALL, holds};

const MOST_SETS: usize = 16;

/// For each set of letters that the rules test, the cells that hold one of them.
pub struct Sight<B>([B; MOST_SETS]);

impl<B: Bits> Sight<B> {
    #[inline]
    pub fn cells(&self, set: usize) -> B {
        self.0[set % MOST_SETS]
    }
}

/// The cell at some offset from each anchor.
#[derive(Clone, Copy, PartialEq)]
pub struct Arm<B> {
    /// How many bits higher it lies.
    pub places: i32,
    /// The anchors from which it is on the board.
    pub inside: B,
}

#[derive(PartialEq)]
pub struct Shape<B> {
    anchors: B,
    /// Cells that must hold one of a set, and those that must not.
    needed: Vec<(usize, i32)>,
    barred: Vec<(usize, Arm<B>)>,
}

impl<B: Bits> Shape<B> {
    /// The anchors at which it fits.
    #[inline]
    pub fn fits(&self, sight: &Sight<B>) -> B {
        let mut anchors = self.anchors;
        for &(set, places) in &self.needed {
            anchors = anchors & sight.cells(set).rotated(-places);
        }
        for &(set, arm) in &self.barred {
            anchors = anchors & !(sight.cells(set).rotated(-arm.places) & arm.inside);
        }
        anchors
    }

    pub fn fits_nowhere(&self) -> bool {
        self.anchors.is_empty()
    }
}

pub struct ShapeMaker<B> {
    pub layout: Layout<B>,
    pub board: B,
    rows: i32,
    cols: i32,
    every: Letters,
    /// None of them has the wall.
    sets: Vec<Letters>,
}

impl<B: Bits> ShapeMaker<B> {
    pub fn new(layout: Layout<B>, rows: u32, cols: u32, every: Letters) -> Self {
        let (rows, cols) = (rows as i32, cols as i32);
        let mut maker = Self { layout, board: B::NONE, rows, cols, every, sets: Vec::new() };
        maker.board = maker.arm((0, 0), (0, 0)).inside;
        maker
    }

    #[inline]
    pub fn look(&self, planes: &Planes<B>) -> Sight<B> {
        let (letters, mut sight) = (by_letter(planes), [B::NONE; MOST_SETS]);
        for (cells, &set) in sight.iter_mut().zip(&self.sets) {
            for letter in u64::from(set).singles() {
                *cells = *cells | letters[letter.first() as usize % letters.len()];
            }
        }
        Sight(sight)
    }

    /// The place in a [`Sight`] of some letters, unless there are too many sets.
    pub fn set(&mut self, letters: Letters) -> Option<usize> {
        let at = self.sets.iter().position(|&set| set == letters).unwrap_or_else(|| {
            self.sets.push(letters);
            self.sets.len() - 1
        });
        (at < MOST_SETS).then_some(at)
    }

    /// No cell, if the place is off the board.
    pub fn cell(&self, (row, col): Place) -> B {
        let is_on = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
        if is_on { B::only(row as u32 * self.layout.stride() + col as u32) } else { B::NONE }
    }

    pub fn arm(&self, anchor: Place, offset: Place) -> Arm<B> {
        let (down, across) = (offset.0 - anchor.0, offset.1 - anchor.1);
        let mut inside = B::NONE;
        for row in (-down).max(0)..self.rows.min(self.rows - down) {
            for col in (-across).max(0)..self.cols.min(self.cols - across) {
                inside = inside | self.cell((row, col));
            }
        }
        Arm { places: down.wrapping_mul(self.layout.stride() as i32).wrapping_add(across), inside }
    }

    /// `anchor` is an offset, and `only_at` the places that the origin may have.
    pub fn shape(
        &mut self,
        cells: &[Cell],
        anchor: Place,
        only_at: Option<&[Place]>,
    ) -> Option<Shape<B>> {
        let anchors = only_at.map_or(self.board, |origins| {
            let anchors =
                origins.iter().map(|(row, col)| self.cell((row + anchor.0, col + anchor.1)));
            anchors.fold(B::NONE, |all, anchor| all | anchor)
        });
        let mut shape = Shape { anchors, needed: Vec::new(), barred: Vec::new() };
        for cell in cells {
            let arm = self.arm(anchor, cell.offset);
            if cell.is_inside() {
                shape.anchors = shape.anchors & arm.inside;
            }
            if !holds(cell.fits, WALL) {
                shape.needed.push((self.set(cell.fits)?, arm.places));
            } else if cell.fits != self.every && !arm.inside.is_empty() {
                shape.barred.push((self.set(!cell.fits & self.every)?, arm));
            }
        }
        Some(shape)
    }
}
