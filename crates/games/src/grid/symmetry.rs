//! The mirror images and turns of a component, and the choice of one of them.

use super::layout::CHUNK;
use super::{Bits, Layout};

/// Which changes of a board leave its game as it is. Shifting always does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    None,
    /// Left for right, and top for bottom.
    Mirrors,
    /// Those, and rows for columns.
    Square,
    /// Any group of images: a bit for each one's number.
    Only(u8),
}

impl Symmetry {
    /// Where the image with this number puts a cell of a frame of `rows` and `cols`.
    pub fn place(number: u32, mut cell: (i32, i32), mut rows: i32, mut cols: i32) -> (i32, i32) {
        if number & TRANSPOSED != 0 {
            (cell, rows, cols) = ((cell.1, cell.0), cols, rows);
        }
        let (row, col) = if number & FLIPPED != 0 { (rows - 1 - cell.0, cell.1) } else { cell };
        if number & HALF_TURNED != 0 { (rows - 1 - row, cols - 1 - col) } else { (row, col) }
    }

    /// Whether the image with this number has rows for columns.
    pub fn is_transposed(number: u32) -> bool {
        number & TRANSPOSED != 0
    }
}

/// The smallest rectangle around some cells.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Its top left cell.
    pub corner: u32,
    pub rows: u32,
    pub cols: u32,
}

// An image is numbered by which of these it has undergone.
const HALF_TURNED: u32 = 1;
const FLIPPED: u32 = 2;
const TRANSPOSED: u32 = 4;

impl<B: Bits> Layout<B> {
    /// On 8 × 8 a row is a byte, and there are faster ways.
    #[inline]
    fn is_chessboard(&self) -> bool {
        B::WIDTH == 64 && self.stride == 8
    }

    /// The frame of a set that is not empty.
    #[inline(always)]
    pub fn frame(&self, cells: B) -> Frame {
        let (top, bottom) = (self.row_of(cells.first()), self.row_of(cells.last()));
        let (mut columns, mut span) = (cells, 1);
        if self.is_chessboard() {
            for places in [32, 16, 8] {
                columns = columns | columns.lowered(places);
            }
            span = 8;
        }
        while span < self.height {
            columns = columns | columns.lowered(span * self.stride);
            span *= 2;
        }
        let columns = columns & B::lowest(self.stride);
        let left = columns.first();
        let corner = top * self.stride + left;
        Frame { corner, rows: bottom - top + 1, cols: columns.last() - left + 1 }
    }

    /// Whether a half turn leaves `cells` as they are, and parts each domino
    /// from its image.
    #[inline(always)]
    pub fn has_half_turn_symmetry(&self, cells: B) -> bool {
        let (first, last) = (cells.first(), cells.last());
        let shifted = cells.lowered(first);
        if shifted.reversed().lowered(B::WIDTH - 1 - (last - first)) != shifted {
            return false;
        }
        // Bits in reverse order are a half turn only if no row's end is crossed.
        let Frame { corner, rows, cols } = self.frame(cells);
        let centre = corner + (rows - 1) / 2 * self.stride + (cols - 1) / 2;
        first + last == 2 * corner + (rows - 1) * self.stride + cols - 1
            && (rows.is_multiple_of(2) && cols.is_multiple_of(2) || !cells.has(centre))
    }

    /// The position moved to the top left and transposed, if that fits.
    #[inline]
    pub fn transposed<const N: usize>(&self, planes: &[B; N]) -> Option<[B; N]> {
        if self.is_chessboard() {
            return Some(planes.map(|plane| self.transpose(plane, 8, 8)));
        }
        let used = union(planes);
        if used.is_empty() {
            return Some(*planes);
        }
        let Frame { corner, rows, cols } = self.frame(used);
        (rows <= self.stride && cols <= self.height)
            .then(|| planes.map(|plane| self.transpose(plane.lowered(corner), rows, cols)))
    }

    /// The position after a half turn of the whole layout.
    #[inline]
    pub fn half_turned<const N: usize>(&self, planes: [B; N]) -> [B; N] {
        planes.map(|plane| self.half_turn(plane, self.height, self.stride))
    }

    /// The position after the flip and the half turn, if any, of the image with this number.
    #[inline]
    pub fn mirrored<const N: usize>(&self, planes: [B; N], number: u32) -> [B; N] {
        let whole = Frame { corner: 0, rows: self.height, cols: self.stride };
        planes.map(|plane| self.image(plane, whole, number & !TRANSPOSED))
    }

    /// The least image of a position, in the top left corner.
    #[inline(always)]
    pub fn least_image<const N: usize>(&self, mut planes: [B; N], symmetry: Symmetry) -> [B; N] {
        match (&mut planes[..], symmetry) {
            ([cells], Symmetry::Mirrors | Symmetry::Square) if !cells.is_empty() => {
                *cells = self.least_of_one(*cells, symmetry == Symmetry::Square);
            }
            (planes, _) => self.turn_to_least(planes, symmetry),
        }
        planes
    }

    /// What [`Self::turn_to_least`] makes of a lone plane, with fewer steps.
    #[inline(always)]
    fn least_of_one(&self, cells: B, may_transpose: bool) -> B {
        let Frame { corner, rows, cols } = self.frame(cells);
        let cells = cells.lowered(corner);
        if !may_transpose || rows < cols || rows > self.stride {
            return self.least_mirror(cells, rows, cols);
        }
        let transposed = self.least_mirror(self.transpose(cells, rows, cols), cols, rows);
        if rows > cols { transposed } else { transposed.min(self.least_mirror(cells, rows, cols)) }
    }

    #[inline(always)]
    fn least_mirror(&self, cells: B, rows: u32, cols: u32) -> B {
        let [plain, turned, flipped, mirrored] = self.mirrors(cells, rows, cols);
        plain.min(turned).min(flipped.min(mirrored))
    }

    /// The same, in place.
    #[inline(always)]
    pub fn turn_to_least(&self, planes: &mut [B], symmetry: Symmetry) {
        let used = union(planes);
        if used.is_empty() {
            return;
        }
        if symmetry == Symmetry::None && self.height == 1 {
            return planes.iter_mut().for_each(|plane| *plane = plane.lowered(used.first()));
        }
        let frame = self.frame(used);
        let Frame { corner, rows, cols } = frame;
        let group = match symmetry {
            Symmetry::None => 0x01,
            Symmetry::Mirrors => 0x0f,
            Symmetry::Square => 0xff,
            Symmetry::Only(group) => u32::from(group),
        };
        // A set of images, by number. Each plane in turn keeps those in which it is least.
        let mut rivals = match group {
            0x10.. if rows == cols => group,
            0x10.. if rows > cols && rows <= self.stride => group & 0xf0,
            0x0f | 0xff if rows == 1 => 0x03,
            _ => group & 0x0f,
        };
        for plane in planes {
            let shifted = plane.lowered(corner);
            if rivals.is_power_of_two() {
                *plane = self.image(shifted, frame, rivals.trailing_zeros());
                continue;
            }
            let mut images = [!B::NONE; 8];
            if rivals & 0x0f != 0 {
                images[..4].copy_from_slice(&self.mirrors(shifted, rows, cols));
            }
            if rivals & 0xf0 != 0 {
                let transposed = self.transpose(shifted, rows, cols);
                images[4..].copy_from_slice(&self.mirrors(transposed, cols, rows));
            }
            let rival = |number: usize| rivals >> number & 1 == 1;
            *plane = (0..8).fold(!B::NONE, |least, number| {
                least.min(if rival(number) { images[number] } else { !B::NONE })
            });
            rivals &=
                (0..8).map(|number| u32::from(images[number] == *plane) << number).sum::<u32>();
        }
    }

    /// The image with this number of `cells`, whose frame is in the top left corner.
    #[inline]
    pub fn image(&self, mut cells: B, Frame { mut rows, mut cols, .. }: Frame, number: u32) -> B {
        if number & TRANSPOSED != 0 {
            (cells, rows, cols) = (self.transpose(cells, rows, cols), cols, rows);
        }
        let flipped = self.flip(cells, rows);
        let cells = if number & FLIPPED != 0 { flipped } else { cells };
        let turned = self.half_turn(cells, rows, cols);
        if number & HALF_TURNED != 0 { turned } else { cells }
    }

    #[inline(always)]
    fn mirrors(&self, cells: B, rows: u32, cols: u32) -> [B; 4] {
        let turned = self.half_turn(cells, rows, cols);
        [cells, turned, self.flip(cells, rows), self.flip(turned, rows)]
    }

    #[inline]
    fn half_turn(&self, cells: B, rows: u32, cols: u32) -> B {
        cells.reversed().lowered(B::WIDTH - (rows - 1) * self.stride - cols)
    }

    /// Top for bottom.
    #[inline(always)]
    fn flip(&self, cells: B, rows: u32) -> B {
        if self.is_chessboard() {
            return B::from_word(cells.word(0).swap_bytes() >> (64 - 8 * rows));
        }
        (0..rows).fold(B::NONE, |flipped, row| {
            flipped | self.row(cells, row).raised((rows - 1 - row) * self.stride)
        })
    }

    #[inline(always)]
    fn transpose(&self, cells: B, rows: u32, cols: u32) -> B {
        if self.is_chessboard() {
            // Exchanges the off-diagonal quarters of each 2 × 2, 4 × 4 and 8 × 8 block.
            let quarters = [(0x00aa_00aa_00aa_00aa, 7), (0xcccc_0000_cccc, 14), (0xf0f0_f0f0, 28)];
            return B::from_word(quarters.iter().fold(cells.word(0), |word, &(mask, places)| {
                let differing = (word ^ word >> places) & mask;
                word ^ differing ^ differing << places
            }));
        }
        let mut transposed = B::NONE;
        for row in 0..rows {
            let line = self.row(cells, row);
            for col in (0..cols).step_by(CHUNK as usize) {
                let pattern = line.lowered(col).word(0) as usize & ((1 << CHUNK) - 1);
                transposed = transposed | self.columns[pattern].raised(col * self.stride + row);
            }
        }
        transposed
    }

    #[inline]
    fn row(&self, cells: B, row: u32) -> B {
        cells.lowered(row * self.stride) & B::lowest(self.stride)
    }
}

#[inline]
fn union<B: Bits>(planes: &[B]) -> B {
    planes.iter().fold(B::NONE, |all, &plane| all | plane)
}
