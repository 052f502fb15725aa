//! Patterns of cells: how they are joined, and how they may lie.

use grundy_core::effort::{STEP, spend};
use grundy_core::text::count;
use grundy_core::{Error, Result};

use super::{Cells, Letter, Offset};

/// One cell of a pattern: a bit for each letter that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LetterSet(pub u64);

/// Rows of cells. While it is being joined from pieces, they may differ in length.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern(pub(super) Vec<Vec<LetterSet>>);

/// How a pattern may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ways {
    AsWritten,
    Turned,
    Diagonally,
    Any,
}

pub(super) fn ragged(what: &str, row: usize, cells: usize, first: usize) -> Error {
    let (row, cells) = (row + 1, count(cells, "cell"));
    Error::bad_input(format!("the {what} is ragged: row {row} has {cells}, but row 1 has {first}"))
        .with_help("make every row as long as the first")
}

impl LetterSet {
    /// `?`. No list of letters is this set, as there are fewer than 64.
    pub const ANY: Self = Self(u64::MAX);

    #[inline]
    pub fn has(self, letter: Letter) -> bool {
        self.0 >> letter & 1 == 1
    }

    /// Its letter, if it has just one.
    pub fn only(self) -> Option<Letter> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as Letter)
    }
}

impl From<Letter> for Pattern {
    fn from(letter: Letter) -> Self {
        Self(vec![vec![LetterSet(1 << letter)]])
    }
}

impl Pattern {
    fn weight(&self) -> usize {
        self.0.iter().map(|row| row.len().max(1)).sum()
    }

    pub(super) fn bounded(self) -> Result<Self> {
        let weight = self.weight();
        spend(STEP * self.0.len() as u64 + 8 * weight as u64)?;
        Cells::ensure_room(weight).map(|()| self)
    }

    fn is_block(&self) -> bool {
        self.0.len() > 1 && self.0.iter().all(|row| !row.is_empty() && row.len() == self.0[0].len())
    }

    /// As their texts join, so that `"X" + "|."` is a column. But two blocks of one
    /// height, whose texts would be ragged, stand side by side.
    fn append(&mut self, other: &Self, is_beside: bool) {
        let overlap = if is_beside { self.0.len() } else { 1 };
        let first = self.0.len() - overlap;
        self.0[first..].iter_mut().zip(&other.0).for_each(|(row, more)| row.extend(more));
        self.0.extend_from_slice(&other.0[overlap..]);
    }

    pub(super) fn joined(&self, other: &Self) -> Result<Self> {
        let mut whole = self.clone();
        whole.append(other, self.is_block() && other.is_block() && self.0.len() == other.0.len());
        whole.bounded()
    }

    pub(super) fn repeated(&self, times: usize) -> Result<Self> {
        let growth = self.0.iter().map(Vec::len).sum::<usize>().max(self.0.len() - 1);
        if times == 0 || growth == 0 {
            return Ok(Self(vec![Vec::new()]));
        }
        Cells::ensure_room(growth.saturating_mul(times))?;
        let (mut whole, is_block) = (self.clone(), self.is_block());
        (1..times).for_each(|_| whole.append(self, is_block));
        whole.bounded()
    }

    /// As they were written, empty ones too.
    pub fn rows(&self) -> &[Vec<LetterSet>] {
        &self.0
    }

    /// Row by row.
    pub fn cells(&self) -> Vec<LetterSet> {
        self.0.concat()
    }

    /// Its rows and columns. With no cells, it is one empty row.
    pub fn shape(&self) -> Result<(usize, usize)> {
        let mut widths = self.0.iter().map(Vec::len).filter(|&width| width > 0);
        let (rows, cols) = (widths.clone().count().max(1), widths.clone().next().unwrap_or(0));
        match widths.by_ref().enumerate().find(|&(_, width)| width != cols) {
            Some((row, width)) => Err(ragged("pattern", row, width, cols)),
            None => Ok((rows, cols)),
        }
    }

    /// For each way that it may lie, where each of its cells is from the first.
    pub fn laid(&self, ways: Ways) -> Result<Vec<Vec<Offset>>> {
        let (rows, cols) = self.shape()?;
        let steps = ways.steps(rows)?;
        spend(steps.len() as u64 * (STEP + 16 * (rows * cols) as u64))?;
        let mut all = Vec::new();
        for (along, down) in steps {
            let cells =
                (0..rows as i64).flat_map(|row| (0..cols as i64).map(move |col| (row, col)));
            let offsets: Vec<Offset> = cells
                .map(|(row, col)| (row * down.0 + col * along.0, row * down.1 + col * along.1))
                .collect();
            if !all.contains(&offsets) {
                all.push(offsets);
            }
        }
        Ok(all)
    }
}

impl Ways {
    /// For a pattern of so many rows: where one step along a row leads, and one step down.
    pub fn steps(self, rows: usize) -> Result<&'static [(Offset, Offset)]> {
        const STEPS: [(Offset, Offset); 12] = [
            ((0, 1), (1, 0)),
            ((1, 0), (0, 1)),
            ((0, -1), (1, 0)),
            ((-1, 0), (0, 1)),
            ((0, 1), (-1, 0)),
            ((1, 0), (0, -1)),
            ((0, -1), (-1, 0)),
            ((-1, 0), (0, -1)),
            ((1, 1), (0, 0)),
            ((1, -1), (0, 0)),
            ((-1, 1), (0, 0)),
            ((-1, -1), (0, 0)),
        ];
        Ok(match self {
            Self::AsWritten => &STEPS[..1],
            Self::Turned => &STEPS[..8],
            _ if rows > 1 => {
                return Err(Error::bad_input("only a pattern of one row can lie along a diagonal")
                    .with_help("write `turned` for the rotations and mirror images"));
            }
            Self::Diagonally => &STEPS[8..],
            Self::Any => &STEPS[..],
        })
    }

    /// With a space before them.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::AsWritten => "",
            Self::Turned => " turned",
            Self::Diagonally => " diagonally",
            Self::Any => " any way",
        }
    }
}
