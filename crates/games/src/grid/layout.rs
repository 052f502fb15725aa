//! Where a board's cells lie among the bits, and who is whose neighbour.
//!
//! Cell (row, column) is bit `row * stride + column`. The layout may be larger
//! than the board, so that boards of several sizes share one, and with it all
//! that the search learns.

use super::{Bits, Frame};

/// Rows are turned into columns this many cells at a time.
pub(super) const CHUNK: u32 = 6;

pub struct Layout<B> {
    pub(super) stride: u32,
    pub(super) height: u32,
    /// 2²⁴ / stride, rounded up: dividing is slow.
    reciprocal: u64,
    /// A step down, and the cells that it keeps: none in a strip, whose stride may be too far to shift.
    drop: u32,
    dropped: B,
    not_first_column: B,
    not_last_column: B,
    /// For each pattern of `CHUNK` cells, that pattern down the first column.
    pub(super) columns: Vec<B>,
}

impl<B> PartialEq for Layout<B> {
    fn eq(&self, other: &Self) -> bool {
        (self.stride, self.height) == (other.stride, other.height)
    }
}

/// Rows, or columns.
#[derive(Clone, Copy)]
pub struct Lines<B> {
    pub count: u32,
    /// How many bits each lies after the one before.
    pub step: u32,
    pub first: B,
}

impl<B: Bits> Lines<B> {
    #[inline(always)]
    pub fn get(&self, index: u32) -> B {
        self.first.raised(index * self.step)
    }
}

/// The height and stride of the layout for a board.
pub fn layout_size(rows: u32, cols: u32) -> (u32, u32) {
    match (rows, cols) {
        (1, _) => (1, cols.next_power_of_two().max(32)),
        (..=8, ..=8) => (8, 8),
        (7..=11, 7..=11) => (11, 11),
        _ => (rows, cols),
    }
}

impl<B: Bits> Layout<B> {
    pub fn new(height: u32, stride: u32) -> Self {
        let column = |has: &dyn Fn(u32) -> bool| {
            let rows = (0..height).filter(|&row| has(row));
            rows.fold(B::NONE, |cells, row| cells | B::only(row * stride))
        };
        let (all, first) = (B::lowest(height * stride), column(&|_| true));
        let pattern = |bits: u32| column(&|row| row < CHUNK && bits >> row & 1 == 1);
        Self {
            stride,
            height,
            reciprocal: (1u64 << 24).div_ceil(stride.into()),
            drop: if height == 1 { 0 } else { stride },
            dropped: if height == 1 { B::NONE } else { !B::NONE },
            not_first_column: all & !first,
            not_last_column: all & !first.raised(stride - 1),
            columns: (0..1 << CHUNK).map(pattern).collect(),
        }
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn stride(&self) -> u32 {
        self.stride
    }

    /// The rows and the columns of a frame that is moved to the top left.
    #[inline(always)]
    pub fn lines(&self, Frame { rows, cols, .. }: Frame) -> (Lines<B>, Lines<B>) {
        let column = B::lowest(self.height * self.stride) & !self.not_first_column;
        (
            Lines { count: rows, step: self.stride, first: B::lowest(cols) },
            Lines { count: cols, step: 1, first: column },
        )
    }

    #[inline]
    pub(super) fn row_of(&self, cell: u32) -> u32 {
        ((u64::from(cell) * self.reciprocal) >> 24) as u32
    }

    #[inline]
    pub fn east(&self, cells: B) -> B {
        cells.raised(1) & self.not_first_column
    }

    #[inline]
    pub fn west(&self, cells: B) -> B {
        cells.lowered(1) & self.not_last_column
    }

    /// What steps off the bottom may stay, as cells that are on no board.
    #[inline]
    pub fn south(&self, cells: B) -> B {
        cells.raised(self.drop) & self.dropped
    }

    #[inline]
    pub fn north(&self, cells: B) -> B {
        cells.lowered(self.drop) & self.dropped
    }

    /// One step in the direction numbered from 0 to 7: four straight, then
    /// four diagonal. `direction ^ 1` is the opposite one.
    #[inline(always)]
    pub fn step(&self, cells: B, direction: usize) -> B {
        match direction {
            0 => self.north(cells),
            1 => self.south(cells),
            2 => self.west(cells),
            3 => self.east(cells),
            4 => self.north(self.west(cells)),
            5 => self.south(self.east(cells)),
            6 => self.north(self.east(cells)),
            _ => self.south(self.west(cells)),
        }
    }

    /// The cells that share a side with one of `cells`.
    #[inline]
    pub fn beside(&self, cells: B) -> B {
        self.north(cells) | self.south(cells) | self.west(cells) | self.east(cells)
    }

    /// `cells`, and those that share a side or a corner with one.
    #[inline]
    pub fn around(&self, cells: B) -> B {
        let row = cells | self.west(cells) | self.east(cells);
        row | self.north(row) | self.south(row)
    }

    /// The cells of `region` that are joined to `seed` through sides.
    #[inline(always)]
    pub fn flood(&self, seed: B, region: B) -> B {
        self.flood_until(seed, region, region)
    }

    /// The same, or some of them that hold all of `goal`.
    #[inline(always)]
    fn flood_until(&self, mut cells: B, region: B, goal: B) -> B {
        // A carry runs east along a whole row at once.
        let links = region & self.west(region);
        let spread = |cells: B| {
            let beside =
                cells.raised(self.drop) | cells.lowered(self.drop) | (cells.lowered(1) & links);
            (beside & region) | cells | (links.plus(cells & links) ^ links)
        };
        // Two steps a turn make the end easier for the processor to foresee.
        loop {
            let half = spread(cells);
            cells = spread(half);
            if (goal & !cells).is_empty() | (cells == half) {
                return cells;
            }
        }
    }

    /// The connected pieces of `region`.
    #[inline]
    pub fn pieces(&self, region: B) -> impl Iterator<Item = B> {
        Pieces { layout: self, rest: region, anchors: region }
    }

    /// The same for what is left of a connected `whole`. Each piece touches a cell that has gone.
    #[inline(always)]
    pub fn pieces_left(&self, whole: B, region: B) -> impl Iterator<Item = B> {
        Pieces { layout: self, rest: region, anchors: region & self.beside(whole & !region) }
    }

    /// The cells that share a side with just one of `cells`.
    #[inline(always)]
    pub fn beside_one(&self, cells: B) -> B {
        let (north, south) = (self.north(cells), self.south(cells));
        let (west, east) = (self.west(cells), self.east(cells));
        (north ^ south ^ west ^ east) & !((north & south) | (west & east))
    }

    /// The upper cells of the vertical dominoes that fit in `cells`, or the
    /// left cells of the horizontal ones.
    #[inline]
    pub fn dominoes(&self, cells: B, vertical: bool) -> B {
        cells & if vertical { self.north(cells) } else { self.west(cells) }
    }

    /// Of such dominoes, every second one along each run: the most that can
    /// be laid together.
    #[inline(always)]
    pub fn disjoint(&self, dominoes: B, vertical: bool) -> B {
        let (step, length) = if vertical { (self.stride, self.height) } else { (1, self.stride) };
        if length < 2 {
            return B::NONE;
        }
        let mut reach = dominoes & dominoes.raised(step);
        let mut chosen = dominoes & !reach;
        // `reach` holds the dominoes that are at least `span` from their run's start.
        let mut span = 1;
        while 2 * span + 1 < length {
            reach = reach & reach.raised(span * step);
            span *= 2;
            chosen = chosen | (chosen.raised(span * step) & reach);
        }
        chosen
    }
}

struct Pieces<'a, B> {
    layout: &'a Layout<B>,
    rest: B,
    /// Every piece has one of these cells.
    anchors: B,
}

impl<B: Bits> Iterator for Pieces<'_, B> {
    type Item = B;

    #[inline(always)]
    fn next(&mut self) -> Option<B> {
        if self.rest.is_empty() {
            return None;
        }
        let mut piece = self.anchors.first_only();
        if piece != self.anchors {
            piece = self.layout.flood_until(piece, self.rest, self.anchors);
        }
        self.anchors = self.anchors & !piece;
        let piece = if self.anchors.is_empty() { self.rest } else { piece };
        self.rest = self.rest ^ piece;
        Some(piece)
    }
}

/// Adds `more` of a set to it until nothing is new.
#[inline]
pub fn grow<B: Bits>(mut cells: B, more: impl Fn(B) -> B) -> B {
    loop {
        let grown = cells | more(cells);
        if grown == cells {
            return cells;
        }
        cells = grown;
    }
}

/// Splits `cells` by `piece`, which gets one cell and all that are left.
#[inline]
pub fn pieces<B: Bits>(mut cells: B, piece: impl Fn(B, B) -> B) -> impl Iterator<Item = B> {
    std::iter::from_fn(move || {
        let found = (!cells.is_empty()).then(|| piece(cells.first_only(), cells))?;
        cells = cells & !found;
        Some(found)
    })
}
