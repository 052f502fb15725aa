//! Pictures of boards, as people type them.
//!
//! Rows end at `|` or a line break. Spaces, blank lines and the letters' case
//! do not matter. Each cell remembers its place, for errors to point at.

use std::marker::PhantomData;

use grundy_core::text::{count, list};
use grundy_core::{Error, Result, Span};
use grundy_search::Board;

use super::layout::layout_size;
use super::{Bits, GridGame, Layout, Marks, OnGrid, Wide};
use crate::call::{Call, Text};

type Medium = Wide<8>;
type Largest = Wide<64>;

/// What a game's pictures are made of.
#[derive(Clone, Copy)]
pub struct Letters {
    /// Left's and Right's, if the game has pieces.
    pub pieces: Option<(char, char)>,
    /// Each letter that may be typed, with its meaning.
    pub known: &'static [(char, &'static str)],
}

impl Letters {
    pub const CELLS: Self = Self { pieces: None, known: &[('.', "empty"), ('#', "blocked")] };
    pub const STONES: Self = Self {
        pieces: Some(('X', 'O')),
        known: &[('.', "empty"), ('X', "Left's"), ('O', "Right's"), ('#', "blocked")],
    };
}

/// A rectangle of letters, each with its place in the input.
pub struct Drawing {
    pub rows: u32,
    pub cols: u32,
    pub cells: Vec<(char, Span)>,
}

impl Drawing {
    /// The lines of a picture, which may differ in length.
    pub fn lines(text: Text, known: &[(char, &str)]) -> Result<Vec<Vec<(char, Span)>>> {
        let mut lines = vec![Vec::new()];
        for (typed, span) in text.chars() {
            let letter = match typed {
                '·' | '•' => '.',
                _ => typed.to_ascii_uppercase(),
            };
            let line = lines.last_mut().filter(|_| !matches!(letter, '|' | '\n' | '\r'));
            match line {
                None => lines.push(Vec::new()),
                // Editors turn three dots into one character.
                Some(line) if letter == '…' && known.iter().any(|known| known.0 == '.') => {
                    line.extend([('.', span); 3]);
                }
                Some(line) if known.iter().any(|known| known.0 == letter) => {
                    line.push((letter, span));
                }
                Some(_) if letter.is_whitespace() => {}
                Some(_) => {
                    let uses: Vec<String> =
                        known.iter().map(|(letter, use_)| format!("`{letter}` ({use_})")).collect();
                    let shown = typed.escape_debug();
                    return Err(Error::bad_input(format!(
                        "unknown letter `{shown}` in the picture"
                    ))
                    .with_help(format!("use {}", list(&uses, "or")))
                    .at(span));
                }
            }
        }
        lines.retain(|line| !line.is_empty());
        Ok(lines)
    }

    pub fn read(text: Text, known: &[(char, &str)]) -> Result<Self> {
        let lines = Self::lines(text, known)?;
        let cols = lines.first().map_or(0, Vec::len);
        if let Some(row) = lines.iter().position(|line| line.len() != cols) {
            let (line, number) = (&lines[row], row + 1);
            let cells = count(line.len(), "cell");
            let message =
                format!("the picture is ragged: row {number} has {cells}, but row 1 has {cols}");
            return Err(Error::bad_input(message)
                .with_help("make every row as long as the first")
                .at(line[0].1.to(line[line.len() - 1].1)));
        }
        let (rows, cols) = checked_size(lines.len() as u64, cols as u64, text.span)?;
        Ok(Self { rows, cols, cells: lines.concat() })
    }

    /// A board given by its size, whose cells take `pattern`'s letters in turn,
    /// along rows and down columns.
    pub fn filled(rows: u64, cols: u64, pattern: &[char], span: Span) -> Result<Self> {
        let (rows, cols) = checked_size(rows, cols, span)?;
        let letter = |cell: u32| pattern[(cell / cols + cell % cols) as usize % pattern.len()];
        Ok(Self { rows, cols, cells: (0..rows * cols).map(|cell| (letter(cell), span)).collect() })
    }

    /// A picture or, if the game has a `pattern`, a size.
    pub fn from_call(call: &Call, known: &[(char, &str)], pattern: &[char]) -> Result<Self> {
        match (call.text(), call.arguments) {
            (Some(text), _) => Self::read(text, known),
            (None, [rows, cols]) if !pattern.is_empty() => {
                Self::filled(call.size(rows)?, call.size(cols)?, pattern, call.span)
            }
            _ => Err(call.misfit()),
        }
    }

    /// The board of `G` that this shows, in the narrowest bits that hold it.
    pub fn board<G: GridGame<N>, const N: usize>(&self) -> Result<Board> {
        let (height, stride) = layout_size(self.rows.max(1), self.cols.max(1));
        match height * stride {
            ..=64 => self.board_in::<G, u64, N>(Layout::new(height, stride)),
            65..=128 => self.board_in::<G, u128, N>(Layout::new(height, stride)),
            // Each width is a copy of the search, which a browser would have to download.
            129..=Medium::WIDTH if !cfg!(target_family = "wasm") => {
                self.board_in::<G, Medium, N>(Layout::new(height, stride))
            }
            _ => self.board_in::<G, Largest, N>(Layout::new(height, stride)),
        }
    }

    fn board_in<G: GridGame<N>, B: Bits, const N: usize>(
        &self,
        layout: Layout<B>,
    ) -> Result<Board> {
        // A board without cells is shown as one where nobody can move.
        let (rows, cols) = if self.cells.is_empty() { (1, 1) } else { (self.rows, self.cols) };
        let rules = OnGrid::<G, B, N> { layout, rows, cols, game: PhantomData };
        let marked = |letter: char| {
            let cells = (0..).zip(&self.cells).filter(|(_, cell)| cell.0 == letter);
            cells.fold(B::NONE, |set, (at, _)| set | rules.cell(at / cols, at % cols))
        };
        let (left, right) = G::LETTERS.pieces.unwrap_or(('X', 'O'));
        let marks = Marks { empty: marked('.'), left: marked(left), right: marked(right) };
        let planes = G::start(&rules.layout, marks).map_err(|(cell, fault)| {
            let (row, col) = rules.row_and_col(cell);
            Error::bad_input(fault).at(self.cells[(row * cols + col) as usize].1)
        })?;
        Ok(Board::new(rules, planes))
    }
}

/// Builds a board of `G` from a picture or a size.
pub fn build<G: GridGame<N>, const N: usize>(call: &Call) -> Result<Board> {
    Drawing::from_call(call, G::LETTERS.known, G::FILL)?.board::<G, N>()
}

fn checked_size(rows: u64, cols: u64, span: Span) -> Result<(u32, u32)> {
    match rows.saturating_mul(cols) {
        0 => Ok((0, 0)),
        cells if cells <= Largest::WIDTH.into() => Ok((rows as u32, cols as u32)),
        _ => {
            let limit = Largest::WIDTH;
            Err(Error::unsettled(format!("a board may have at most {limit} cells")).at(span))
        }
    }
}
