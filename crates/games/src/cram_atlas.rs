//! The nimber of every set of cells in a small window, for Cram. One pass over them all
//! takes about a nanosecond for each, a thousandth of what a search spends on a position.
//!
//! A set is numbered by the window's cells that it lacks, the light ones of a chessboard in
//! the low bits and the dark ones in the high. Each domino covers one of each, so sets with the
//! same dark cells never lead to each other, and are worked out side by side.

use grundy_core::{Budget, Result, fast};
use grundy_search::{Atlas, fill_with_zeros};

use crate::grid::{Bits, Layout};

/// So many sets are worked out at once. A window must have light cells enough for that.
const LANES: usize = 256;
const LEAST_CELLS: u32 = 2 * LANES.ilog2();
const MOST_CELLS: u32 = 30;

pub struct Window {
    /// For each set, the bit of its nimber; or 0, if that is past the byte.
    nimbers: Vec<u8>,
    /// For each byte of a plane, what its cells add to the number of a set's complement.
    places: Vec<[u32; 256]>,
    outside: u128,
    whole: u32,
}

/// The rows and columns of the largest window of at most so many `cells`, for the canonical
/// components of a board of this size: those are wider than high, if the layout lets them be.
fn shape<B: Bits>(layout: &Layout<B>, (rows, cols): (u32, u32), cells: u32) -> Option<(u32, u32)> {
    let short = rows.min(cols).min(cells.isqrt());
    let long = rows.max(cols).min(cells.checked_div(short)?);
    let is_upright = layout.height() > layout.stride();
    (short * long >= LEAST_CELLS).then_some(if is_upright { (long, short) } else { (short, long) })
}

/// The largest window that takes at most `bytes`, if it is larger than one of `old` bytes.
pub fn atlas<B: Bits>(
    layout: &Layout<B>,
    board: (u32, u32),
    [old, bytes]: [usize; 2],
    budget: &Budget,
) -> Result<Option<Box<dyn Atlas>>> {
    let shape = shape(layout, board, bytes.max(1).ilog2().min(MOST_CELLS));
    match shape.filter(|(rows, cols)| B::WIDTH <= u128::BITS && 1 << (rows * cols) > old) {
        Some(shape) => Ok(Some(Box::new(Window::new(shape, layout.stride(), budget)?))),
        None => Ok(None),
    }
}

impl Window {
    fn new((rows, cols): (u32, u32), stride: u32, budget: &Budget) -> Result<Self> {
        let mut cells: Vec<_> = (0..rows * cols).map(|at| (at / cols, at % cols)).collect();
        cells.sort_by_key(|(row, col)| (row + col) % 2);
        let light = cells.len().div_ceil(2);
        let mut places = vec![[0; 256]; ((rows - 1) * stride + cols).div_ceil(8) as usize];
        let (mut outside, mut dominoes) = (u128::MAX, Vec::new());
        for (place, &(row, col)) in cells.iter().enumerate() {
            let cell = row * stride + col;
            outside ^= 1 << cell;
            for (byte, sum) in places[cell as usize / 8].iter_mut().enumerate() {
                *sum |= (byte as u32 >> (cell % 8) & 1) << place;
            }
            for (other, cell) in cells[..light].iter().enumerate() {
                if cell.0.abs_diff(row) + cell.1.abs_diff(col) == 1 {
                    dominoes.push(1 << place | 1 << other);
                }
            }
        }
        let nimbers = nimbers(1 << cells.len(), &dominoes, budget)?;
        Ok(Self { nimbers, places, outside, whole: (1 << cells.len()) - 1 })
    }
}

fn nimbers(sets: usize, dominoes: &[usize], budget: &Budget) -> Result<Vec<u8>> {
    let fits = |domino: &usize| -> [u8; LANES] {
        std::array::from_fn(|lane| if lane & domino == 0 { u8::MAX } else { 0 })
    };
    let fits: Vec<_> = dominoes.iter().map(fits).collect();
    // Lanes where a domino does not fit are read too, and may lie past the last set.
    let mut nimbers = Vec::with_capacity(sets + LANES);
    fill_with_zeros(&mut nimbers);
    for first in (0..sets / LANES).rev().map(|run| run * LANES) {
        if first.is_multiple_of(1 << 20) {
            budget.check()?;
        }
        fast(
            #[inline(always)]
            || {
                let mut seen = [0u8; LANES];
                for (&domino, fits) in dominoes.iter().zip(&fits) {
                    if first & domino == 0 {
                        let options = &nimbers[first + domino..][..LANES];
                        for lane in 0..LANES {
                            seen[lane] |= options[lane] & fits[lane];
                        }
                    }
                }
                for (least, seen) in nimbers[first..][..LANES].iter_mut().zip(seen) {
                    *least = !seen & seen.wrapping_add(1);
                }
            },
        );
    }
    Ok(nimbers)
}

impl Atlas for Window {
    fn bytes(&self) -> usize {
        self.nimbers.len()
    }

    fn nimber(&self, words: &[u64]) -> Option<u32> {
        let cells = words.iter().rev().fold(0, |cells, &word| cells << 64 | u128::from(word));
        if cells & self.outside != 0 {
            return None;
        }
        let bytes = self.places.iter().zip(cells.to_le_bytes());
        let lacking = bytes.fold(self.whole, |set, (places, byte)| set ^ places[usize::from(byte)]);
        self.nimbers[lacking as usize].checked_ilog2()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn plain(layout: &Layout<u128>, cells: u128, known: &mut HashMap<u128, u32>) -> u32 {
        if let Some(&nimber) = known.get(&cells) {
            return nimber;
        }
        let mut seen = 0u32;
        for first in cells.singles() {
            for second in [layout.south(first) & cells, layout.east(first) & cells] {
                if second != 0 {
                    seen |= 1 << plain(layout, cells ^ first ^ second, known);
                }
            }
        }
        *known.entry(cells).or_insert(seen.trailing_ones())
    }

    #[test]
    fn an_atlas_agrees_with_plain_play_and_knows_nothing_outside() {
        let mut random = fastrand::Rng::with_seed(5);
        let windows = [
            ((8, 8), (4, 5)),
            ((9, 3), (6, 3)),
            ((11, 11), (4, 5)),
            ((1, 64), (1, 20)),
            ((40, 2), (10, 2)),
        ];
        for ((height, stride), (rows, cols)) in windows {
            let (layout, mut known) = (Layout::new(height, stride), HashMap::new());
            let atlas = atlas(&layout, (height, stride), [0, 1 << 20], &Budget::default());
            let atlas = atlas.unwrap().unwrap();
            let window = (0..rows).fold(0, |set, row| set | u128::lowest(cols) << (row * stride));
            let nimber = |cells: u128| atlas.nimber(&[cells.word(0), cells.word(1)]);
            for _ in 0..300 {
                let cells = window & (random.u128(..) | random.u128(..));
                let expected = Some(plain(&layout, cells, &mut known)).filter(|&it| it < u8::BITS);
                assert_eq!(nimber(cells), expected, "{cells:b}");
                let stray = 1 << random.u32(..height * stride);
                assert!(stray & window != 0 || nimber(cells | stray).is_none());
            }
        }
    }
}
