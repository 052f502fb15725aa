//! Where the cells and lines lie among the bits: each column from the bottom up, and then a
//! bit that is no cell. A *shaft* is a run of blank cells, of which the lowest can be taken.
//! A picture may have several in a column.

use grundy_games::Bits;

use super::ways::{WAYS, Ways};
use crate::description::{Place, sorted};

/// A run is doubled so many times to make a line, which limits a line's length.
const DOUBLINGS: usize = 3;

/// The cells that can be taken.
#[inline(always)]
pub fn playable<B: Bits>(blank: B) -> B {
    blank & !blank.raised(1)
}

/// The highest cell of each shaft.
#[inline(always)]
pub fn tops<B: Bits>(blank: B) -> B {
    blank & !blank.lowered(1)
}

/// All that lies above one of `cells` in its shaft.
#[inline(always)]
pub fn above<B: Bits>(cells: B, blank: B) -> B {
    let next = (cells & blank).raised(1) & blank;
    (blank.plus(next) ^ blank | next) & blank
}

pub struct Rack<B> {
    /// The bit of each cell of the picture, row by row.
    pub bits: Vec<u32>,
    height: u32,
    length: u32,
    lines: Ways<B>,
    /// From one cell of a line to the next, and from a run to the one that doubles it.
    steps: [u32; WAYS],
    doublings: [[u32; WAYS]; DOUBLINGS],
    /// For each bit: the lines through it, and how many half columns it is from the middle.
    cells: Vec<(Ways<B>, u32)>,
    /// Columns, each with how far off its mirror image is. None if the lines have no mirror image.
    mirror: Vec<(B, u32)>,
}

impl<B: Bits> Rack<B> {
    /// `None` if the board does not fit, or the `lines` are not straight, unbroken and equally long.
    pub fn new(rows: i32, cols: i32, fall: Place, lines: &[Vec<Place>]) -> Option<Self> {
        let (height, width) = if fall.1 == 0 { (rows, cols) } else { (cols, rows) };
        let (height, width, length) = (height as u32, width as u32, lines.first()?.len() as u32);
        let stride = height + 1;
        if stride * width > B::WIDTH || !(2..=1 << DOUBLINGS).contains(&length) {
            return None;
        }
        let bit = |(row, col): Place| {
            let (along, column) = if fall.1 == 0 { (row, col) } else { (col, row) };
            let level = if fall.0 + fall.1 > 0 { height - 1 - along as u32 } else { along as u32 };
            column as u32 * stride + level
        };
        let (mut starts, mut steps) = ([B::NONE; WAYS], [0; WAYS]);
        let off_middle = |bit: u32| (2 * (bit / stride) + 1).abs_diff(width);
        let mut cells: Vec<_> =
            (0..B::WIDTH).map(|bit| (Ways::all(B::NONE), off_middle(bit))).collect();
        let lines = sorted(lines.iter().map(|line| sorted(line.iter().map(|&place| bit(place)))));
        for line in &lines {
            let step = line.get(1)? - line[0];
            let way = [1, stride, stride - 1, stride + 1].iter().position(|&it| it == step)?;
            if !line.iter().copied().eq((0..length).map(|at| line[0] + at * step)) {
                return None;
            }
            (starts[way], steps[way]) = (starts[way] | B::only(line[0]), step);
            for &bit in line {
                let through = &mut cells[bit as usize].0.0[way];
                *through = *through | B::only(line[0]);
            }
        }
        let image = |&bit: &u32| (width - 1 - bit / stride) * stride + bit % stride;
        let is_mirrored = sorted(lines.iter().map(|line| sorted(line.iter().map(image)))) == lines;
        let swap = |at: u32| (B::lowest(height).raised(at * stride), (width - 1 - 2 * at) * stride);
        let growth = |time: usize| length.min(2 << time) - length.min(1 << time);
        Some(Self {
            bits: (0..rows * cols).map(|at| bit((at / cols, at % cols))).collect(),
            height,
            length,
            lines: Ways(starts),
            steps,
            doublings: std::array::from_fn(|time| steps.map(|step| step * growth(time))),
            cells,
            mirror: (0..width / 2).filter(|_| is_mirrored).map(swap).collect(),
        })
    }

    #[inline(always)]
    pub fn lines_within(&self, cells: B) -> Ways<B> {
        let mut runs = Ways::all(cells);
        for places in self.doublings {
            runs = runs & runs.lowered(places);
        }
        runs & self.lines
    }

    #[inline(always)]
    pub fn cells_of(&self, mut lines: Ways<B>) -> B {
        for places in self.doublings {
            lines = lines | lines.raised(places);
        }
        lines.union()
    }

    #[inline(always)]
    pub fn lines_through(&self, cell: B) -> Ways<B> {
        self.cells[cell.first() as usize].0
    }

    #[inline(always)]
    pub fn off_middle(&self, cell: B) -> u32 {
        self.cells[cell.first() as usize].1
    }

    /// The lines that the owner of `stones` can still fill, and that lack at most 0, 1, … stones.
    #[inline(always)]
    pub fn lacking<const N: usize>(&self, stones: B, blank: B) -> [Ways<B>; N] {
        let (mut lacking, mut held) = ([self.lines_within(stones | blank); N], Ways::all(stones));
        for _ in 0..self.length {
            for most in (1..N).rev() {
                lacking[most] = lacking[most] & held | lacking[most - 1];
            }
            (lacking[0], held) = (lacking[0] & held, held.lowered(self.steps));
        }
        lacking
    }

    /// These cells, and every second one beneath them in their shafts.
    #[inline(always)]
    pub fn alternate(&self, mut cells: B, blank: B) -> B {
        let under_blank = blank & blank.lowered(1);
        for _ in 1..self.height.div_ceil(2) {
            cells = cells | cells.lowered(2) & under_blank;
        }
        cells
    }

    /// The lesser of some sets of cells and their mirror image.
    #[inline(always)]
    pub fn least_image(&self, sets: [B; 2]) -> [B; 2] {
        let mut image = sets;
        for &(column, places) in &self.mirror {
            for set in &mut image {
                let differing = (*set ^ set.lowered(places)) & column;
                *set = *set ^ differing ^ differing.raised(places);
            }
        }
        if (image[0], image[1]) < (sets[0], sets[1]) { image } else { sets }
    }
}
