//! Letters, boards of them, and the patterns that are laid on boards.

use std::collections::HashSet;
use std::sync::Arc;

use grundy_core::effort::{STEP, spend};
use grundy_core::text::{count, list};
use grundy_core::{Error, Result, Span};

/// A letter's place in its [`Alphabet`].
pub type Letter = u8;

/// Rows down and columns to the right.
pub type Offset = (i64, i64);

/// The letters of a board, in capitals, as they were declared. `#` is among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    letters: Vec<char>,
    wall: Letter,
}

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

/// One cell of a pattern: a bit for each letter that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LetterSet(pub u64);

/// Rows of cells. While it is being joined from pieces, they may differ in length.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern(Vec<Vec<LetterSet>>);

/// How a pattern may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ways {
    AsWritten,
    Turned,
    Diagonally,
    Any,
}

/// Each typed character in capitals, with its place. Spaces do not count, and editors
/// turn three dots into one character.
fn typed_letters(text: &str, start: usize) -> impl Iterator<Item = (char, Span)> {
    text.char_indices().flat_map(move |(at, typed)| {
        let mut capitals = typed.to_uppercase();
        let (letter, copies) = match typed {
            '\n' | '\r' => ('|', 1),
            '…' => ('.', 3),
            '·' | '•' => ('.', 1),
            _ if typed.is_whitespace() || crate::lexer::is_invisible(typed) => (typed, 0),
            _ => (capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(typed), 1),
        };
        std::iter::repeat_n((letter, Span::new(start + at, start + at + typed.len_utf8())), copies)
    })
}

impl Alphabet {
    const MOST_LETTERS: usize = 63;

    /// The letters in `text`, which starts at byte `start`.
    pub fn declare(text: &str, start: usize) -> Result<Self> {
        let mut letters = Vec::new();
        for (letter, span) in typed_letters(text, start) {
            let (message, help) = if "|[]?\"“”„".contains(letter) || letter.is_control() {
                let message = format!("`{}` cannot be a letter", letter.escape_debug());
                (message, "list each letter once, as in `\".XO\"`; a start is given by `start`")
            } else if letters.contains(&letter) {
                let help = "list each letter once, as in `\".XO\"`; capitals and small letters are the same";
                (format!("the letter `{letter}` is listed twice"), help)
            } else if letters.len() + 1 >= Self::MOST_LETTERS {
                (format!("there can be at most {} letters", Self::MOST_LETTERS - 1), "use fewer")
            } else {
                letters.push(letter);
                continue;
            };
            return Err(Error::bad_input(message).with_help(help).at(span));
        }
        if letters.is_empty() {
            return Err(Error::bad_input("no letter is listed")
                .with_help("list what a cell can hold, as in `\".XO\"`"));
        }
        letters.extend((!letters.contains(&'#')).then_some('#'));
        let wall = letters.iter().take_while(|&&letter| letter != '#').count() as Letter;
        Ok(Self { letters, wall })
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    pub fn wall(&self) -> Letter {
        self.wall
    }

    pub fn shown(&self, letter: Letter) -> char {
        self.letters[usize::from(letter)]
    }

    fn find(&self, (typed, span): (char, Span)) -> Result<Letter> {
        let found = self.letters.iter().position(|&known| known == typed);
        found.map(|at| at as Letter).ok_or_else(|| {
            let known: Vec<_> = self.letters.iter().map(|letter| format!("`{letter}`")).collect();
            let known = list(&known, "and");
            Error::bad_input(format!("unknown letter `{}`", typed.escape_debug()))
                .with_help(format!(
                    "the letters are {known}; the `board` or `word` line lists them"
                ))
                .at(span)
        })
    }

    /// The board that `text` draws, which starts at byte `start`. It may have no cells.
    pub fn picture(&self, text: &str, start: usize) -> Result<Cells> {
        let typed: Vec<_> = typed_letters(text, start).take(4 * Cells::MOST + 1).collect();
        Cells::ensure_room(typed.len().div_ceil(4))?;
        let rows: Vec<_> = typed.split(|it| it.0 == '|').filter(|row| !row.is_empty()).collect();
        let letters = rows.iter().copied().flatten().map(|&typed| self.find(typed));
        let letters = letters.collect::<Result<Arc<[Letter]>>>()?;
        let cols = rows.first().map_or(0, |row| row.len());
        if let Some(at) = rows.iter().position(|row| row.len() != cols) {
            let row = rows[at];
            return Err(
                ragged("picture", at, row.len(), cols).at(row[0].1.to(row[row.len() - 1].1))
            );
        }
        Cells::ensure_room(letters.len())?;
        Ok(Cells { rows: rows.len().max(1), cols, letters, wall: self.wall })
    }

    /// The rows of `cells`, parted by `|`.
    pub fn text(&self, cells: &Cells) -> String {
        let rows = cells.letters.chunks(cells.cols.max(1));
        rows.map(|row| self.word(row)).collect::<Vec<_>>().join("|")
    }

    pub fn word(&self, letters: &[Letter]) -> String {
        letters.iter().map(|&letter| self.shown(letter)).collect()
    }

    /// The pattern that `text` writes, which starts at byte `start`.
    pub(super) fn pattern(&self, text: &str, start: usize) -> Result<Pattern> {
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let mut typed = typed_letters(text, start);
        while let Some((letter, span)) = typed.next() {
            match letter {
                '|' => rows.push(std::mem::take(&mut row)),
                '?' => row.push(LetterSet::ANY),
                '[' => {
                    let mut set = 0;
                    loop {
                        match typed.next() {
                            Some((']', _)) if set != 0 => break row.push(LetterSet(set)),
                            None | Some((']' | '[' | '|' | '?', _)) => {
                                return Err(Error::bad_input("this `[` needs letters and a `]`")
                                    .with_help("`[XO]` is a cell that holds X or O")
                                    .at(span));
                            }
                            Some(member) => set |= 1 << self.find(member)?,
                        }
                    }
                }
                _ => row.push(LetterSet(1 << self.find((letter, span))?)),
            }
        }
        rows.push(row);
        Pattern(rows).bounded()
    }
}

fn ragged(what: &str, row: usize, cells: usize, first: usize) -> Error {
    let (row, cells) = (row + 1, count(cells, "cell"));
    Error::bad_input(format!("the {what} is ragged: row {row} has {cells}, but row 1 has {first}"))
        .with_help("make every row as long as the first")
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

    fn bounded(self) -> Result<Self> {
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
        // Where one step along a row leads, and one step down.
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
        let (rows, cols) = self.shape()?;
        let steps = match ways {
            Ways::AsWritten => &STEPS[..1],
            Ways::Turned => &STEPS[..8],
            _ if rows > 1 => {
                return Err(Error::bad_input("only a pattern of one row can lie along a diagonal")
                    .with_help("write `turned` for the rotations and mirror images"));
            }
            Ways::Diagonally => &STEPS[8..],
            Ways::Any => &STEPS[..],
        };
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
