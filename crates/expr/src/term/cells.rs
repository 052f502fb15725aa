//! A board of letters, and where patterns fit it.

use std::collections::HashSet;
use std::sync::Arc;

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result};

use super::{Letter, LetterSet, Pattern, Ways};

/// Rows down and columns to the right.
pub type Offset = (i64, i64);

/// A board, or a word as its one row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    pub rows: usize,
    pub cols: usize,
    /// Row by row.
    pub letters: Arc<[Letter]>,
    /// `#`, which every cell beyond the edge has.
    pub wall: Letter,
}

impl Cells {
    pub const MOST: usize = 1 << 16;

    pub fn ensure_room(cells: usize) -> Result<()> {
        if cells <= Self::MOST {
            return Ok(());
        }
        let most = Self::MOST;
        Err(Error::unsettled(format!("a board, a word or a pattern may have at most {most} cells")))
    }

    /// The index of the cell in this row and column, from 0, unless it is beyond the edge.
    #[inline]
    pub fn index(&self, (row, col): Offset) -> Option<usize> {
        let (row, col) = (usize::try_from(row).ok()?, usize::try_from(col).ok()?);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    #[inline]
    pub fn at(&self, place: Offset) -> Letter {
        self.index(place).map_or(self.wall, |index| self.letters[index])
    }

    /// Each place of a pattern's first cell where `cells`, at `offsets` from it, fit with
    /// at least one on the board.
    pub fn places_of(&self, cells: &[LetterSet], offsets: &[Offset]) -> Result<Vec<Offset>> {
        // A cell that `#` does not fit must itself be on the board.
        let inside = cells.iter().position(|set| !set.has(self.wall));
        let touching = inside.map_or(offsets, |at| &offsets[at..=at]);
        let reach = |length: usize, along: fn(&Offset) -> i64| {
            let all = touching.iter().map(along);
            -all.clone().max().unwrap_or(0)..length as i64 - all.min().unwrap_or(0)
        };
        let mut places = Vec::new();
        for row in reach(self.rows, |offset| offset.0) {
            for col in reach(self.cols, |offset| offset.1) {
                let mut under = offsets.iter().map(|(down, right)| (row + down, col + right));
                let fitting =
                    under.clone().zip(cells).take_while(|&(at, set)| set.has(self.at(at)));
                let fitting = fitting.count();
                spend(16 + 16 * fitting as u64)?;
                if fitting == cells.len() && under.any(|at| self.index(at).is_some()) {
                    places.push((row, col));
                }
            }
        }
        Ok(places)
    }

    /// How many different sets of cells `pattern` fits. It may stop once there are `enough`.
    pub(super) fn fits(&self, pattern: &Pattern, ways: Ways, enough: usize) -> Result<usize> {
        let (cells, mut sets) = (pattern.cells(), HashSet::new());
        for offsets in pattern.laid(ways)? {
            // A set of cells is a shape, and where its least cell is.
            let (top, left) = offsets.iter().copied().min().unwrap_or_default();
            let mut shape: Vec<_> = offsets.iter().map(|at| (at.0 - top, at.1 - left)).collect();
            shape.sort_unstable();
            let shape: Arc<[Offset]> = shape.into();
            for (row, col) in self.places_of(&cells, &offsets)? {
                spend(STEP + shape.len() as u64)?;
                sets.insert((shape.clone(), row + top, col + left));
                if sets.len() >= enough {
                    return Ok(enough);
                }
            }
        }
        Ok(sets.len())
    }
}
