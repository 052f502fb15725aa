//! Chomp. A bar of chocolate has a poisoned top left corner. A move eats a
//! square, with all that lies below it, to its right, or both. The poisoned
//! square cannot be eaten, and whoever cannot move loses.
//!
//! `chomp(3, 4)` is a whole bar, and `chomp([4, 2, 1])` gives the rows' lengths.
//! The first player wins every whole bar but `chomp(1, 1)`.

use grundy_core::{Error, Player, Result};
use grundy_draw::{Grid, Picture, Square};
use grundy_search::{Board, BoardMove, Ruleset};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use smallvec::SmallVec;

use crate::Entry;
use crate::call::Call;
use crate::grid::cell_name;

/// A bar of more squares is too large to list the moves of.
const MAX_SQUARES: u32 = 1 << 15;
/// Nor may its moves' rows, all told, be more than these.
const MAX_LISTED_ROWS: u64 = 1 << 25;

/// A bar of any size: from the top, each length of row and how many have it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bar(Vec<(BigUint, BigUint)>);

impl Bar {
    /// The bar that `board` is, if it is a Chomp position.
    pub fn of(board: &Board) -> Option<Self> {
        let small = board.downcast::<Chomp>().map(|(_, rows)| Self::of_rows(rows));
        small.or_else(|| board.downcast::<VastChomp>().map(|(_, bar)| bar.clone()))
    }

    fn of_rows(rows: &[u16]) -> Self {
        Self::of_runs(rows.iter().map(|&length| (length.into(), 1u8.into())))
    }

    fn of_runs(runs: impl IntoIterator<Item = (BigUint, BigUint)>) -> Self {
        let mut merged: Vec<(BigUint, BigUint)> = Vec::new();
        for (length, count) in runs {
            match merged.last_mut() {
                _ if length.is_zero() || count.is_zero() => {}
                Some(last) if last.0 == length => last.1 += count,
                _ => merged.push((length, count)),
            }
        }
        Self(merged)
    }

    /// From the top, each length of row, with the number of rows that have it.
    pub fn runs(&self) -> &[(BigUint, BigUint)] {
        &self.0
    }

    /// The rows and columns, if the bar is a rectangle.
    pub fn rectangle(&self) -> Option<(&BigUint, &BigUint)> {
        let [(cols, rows)] = self.runs() else { return None };
        Some((rows, cols))
    }

    /// The lengths of the top and bottom rows, if there are just two.
    pub fn two_rows(&self) -> Option<(&BigUint, &BigUint)> {
        let rows: BigUint = self.0.iter().map(|run| &run.1).sum();
        (rows == 2u8.into()).then(|| (&self.0[0].0, &self.0[self.0.len() - 1].0))
    }

    /// The move that eats the square in `row` and `col`, counted from 0, if
    /// that is legal. This works at every size.
    pub fn bite(&self, row: &BigUint, col: &BigUint) -> Option<BoardMove<Board>> {
        let mut above = row.clone();
        let left = Self::of_runs(self.0.iter().flat_map(|(length, count)| {
            let whole = count.min(&above).clone();
            above -= &whole;
            [(length.clone(), whole.clone()), (length.min(col).clone(), count - whole)]
        }));
        if left == *self || left.0.is_empty() {
            return None;
        }
        let (words, cells) = match (self.small(), row.to_u32().zip(col.to_u32())) {
            (Some(rows), Some((row, col))) => described(&rows, row, col),
            _ => (format!("eat the square in row {}, column {}", row + 1u8, col + 1u8), Vec::new()),
        };
        Some(BoardMove { words, cells, to: left.board() })
    }

    pub fn board(self) -> Board {
        match self.small() {
            Some(rows) => {
                let words = (rows.len() + usize::from(rows[0])).div_ceil(64);
                Board::new(Chomp { words }, rows)
            }
            None => Board::new(VastChomp, self),
        }
    }

    /// The rows' lengths, if the moves are few enough to list.
    fn small(&self) -> Option<Rows> {
        let squares: BigUint = self.0.iter().map(|(length, count)| length * count).sum();
        let squares = squares.to_u32().filter(|&squares| squares <= MAX_SQUARES)?;
        let mut rows = Rows::new();
        for (length, count) in &self.0 {
            rows.resize(rows.len() + count.to_usize()?, length.to_u16()?);
        }
        (u64::from(squares) * rows.len() as u64 <= MAX_LISTED_ROWS).then_some(rows)
    }

    fn text(&self) -> String {
        if let Some((rows, cols)) = self.rectangle() {
            return format!("chomp({rows}, {cols})");
        }
        let run = |(length, count): &(BigUint, BigUint)| match count.to_usize() {
            Some(count @ ..=200) => vec![length.to_string(); count].join(", "),
            _ => format!("[{count}, {length}]"),
        };
        format!("chomp([{}])", self.0.iter().map(run).collect::<Vec<_>>().join(", "))
    }
}

pub const ENTRY: Entry = Entry {
    name: "chomp",
    rules: "Eat a square of the bar, with all below it and to its right. \
            The poisoned top left corner cannot be eaten.",
    takes: "rows and columns, or a list of the rows' lengths",
    example: "chomp([5, 3, 2])",
    is_impartial: true,
    on_grids: None,
    constructor: build,
};

fn build(call: &Call) -> Result<Board> {
    let block = |rows: &_, cols: &_| Ok::<_, Error>((call.natural(cols)?, call.natural(rows)?));
    let mut runs: Vec<(BigUint, BigUint)> = Vec::new();
    match call.arguments {
        [rows, cols] => runs.push(block(rows, cols)?),
        [list] if let Some(items) = list.members()? => {
            for item in &items {
                let run = match item.members()?.as_deref() {
                    Some([rows, cols]) => block(rows, cols)?,
                    _ => (call.natural(item)?, 1u8.into()),
                };
                if runs.last().is_some_and(|above| above.0 < run.0) {
                    return Err(Error::bad_input("this row is longer than the one above it")
                        .with_help("list the rows from the poisoned corner, the longest first")
                        .at(item.span));
                }
                runs.push(run);
            }
        }
        _ => return Err(call.misfit()),
    }
    let bar = Bar::of_runs(runs);
    if bar.0.is_empty() {
        let error = Error::bad_input("a bar has at least its poisoned square");
        return Err(call.explained(error).at(call.span));
    }
    Ok(bar.board())
}

/// The rows' lengths, from the top; none is 0.
type Rows = SmallVec<[u16; 16]>;

/// Packs a bar's outline into `words`, a bit for each step.
struct Chomp {
    words: usize,
}

impl PartialEq for Chomp {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn bites(rows: &Rows) -> impl Iterator<Item = (u32, u32, Rows)> {
    let squares = (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |col| (row, col)));
    squares.skip(1).map(|(row, col)| {
        let mut left = Rows::from_slice(if col == 0 { &rows[..row] } else { rows });
        left[row..].iter_mut().for_each(|length| *length = col.min(*length));
        (row as u32, col.into(), left)
    })
}

fn described(rows: &Rows, row: u32, col: u32) -> (String, Vec<usize>) {
    let cell = row as usize * usize::from(rows[0]) + col as usize;
    (format!("eat {} (row {}, column {})", cell_name(row, col), row + 1, col + 1), vec![cell])
}

impl Ruleset for Chomp {
    type Position = Rows;

    fn options(&self, rows: &Rows, _: Player, out: &mut Vec<Rows>) -> Result<()> {
        out.extend(bites(rows).map(|(_, _, left)| left));
        Ok(())
    }

    fn moves(&self, rows: &Rows, _: Player) -> Result<Vec<BoardMove<Rows>>> {
        let moves = bites(rows).map(|(row, col, to)| {
            let (words, cells) = described(rows, row, col);
            BoardMove { words, cells, to }
        });
        Ok(moves.collect())
    }

    fn text(&self, rows: &Rows) -> String {
        Bar::of_rows(rows).text()
    }

    fn picture(&self, rows: &Rows) -> Picture {
        Picture::Grid(Grid::from_fn(rows.len(), rows[0].into(), |row, col| match (row, col) {
            (0, 0) => Square::Poison,
            _ if col < rows[row].into() => Square::Cake,
            _ => Square::Gone,
        }))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// Of a bar and its reflection in the diagonal, the one with fewer rows.
    fn canonical(&self, rows: Rows) -> Rows {
        if rows.len() < rows[0].into() {
            return rows;
        }
        let height = |col: u16| rows.partition_point(|&length| length > col) as u16;
        (0..rows[0]).map(height).collect::<Rows>().max(rows)
    }

    fn size(&self, rows: &Rows) -> Option<u32> {
        Some(rows.iter().map(|&length| u32::from(length)).sum())
    }

    fn plays_like(&self, other: &Self) -> bool {
        self.words == other.words
    }

    fn packed_words(&self) -> usize {
        self.words
    }

    /// From the bottom left, the outline has a 0 for a step right and a 1 for a step up.
    fn pack(&self, rows: &Rows, out: &mut Vec<u64>) {
        let start = out.len();
        out.resize(start + self.words, 0);
        for (below, &length) in rows.iter().rev().enumerate() {
            let step = below + usize::from(length);
            out[start + step / 64] |= 1 << (step % 64);
        }
    }

    fn unpack(&self, words: &[u64]) -> Option<Rows> {
        let steps_up =
            (0..64 * words.len()).filter(|step| words[step / 64] >> (step % 64) & 1 == 1);
        let mut rows: Rows =
            steps_up.enumerate().map(|(below, step)| (step - below) as u16).collect();
        rows.reverse();
        Some(rows)
    }
}

/// Bars that only a theorem can answer.
#[derive(PartialEq)]
struct VastChomp;

fn too_vast() -> Error {
    Error::unsettled("this Chomp bar has too many moves to search")
}

impl Ruleset for VastChomp {
    type Position = Bar;

    fn options(&self, _: &Bar, _: Player, _: &mut Vec<Bar>) -> Result<()> {
        Err(too_vast())
    }

    fn moves(&self, _: &Bar, _: Player) -> Result<Vec<BoardMove<Bar>>> {
        Err(too_vast())
    }

    fn text(&self, bar: &Bar) -> String {
        bar.text()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn size(&self, _: &Bar) -> Option<u32> {
        Some(u32::MAX)
    }
}
