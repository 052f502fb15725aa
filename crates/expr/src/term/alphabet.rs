//! The letters of a board, and reading pictures and patterns of them.

use std::sync::Arc;

use grundy_core::text::list;
use grundy_core::{Error, Result, Span};

use super::pattern::ragged;
use super::{Cells, LetterSet, Pattern};

/// A letter's place in its [`Alphabet`].
pub type Letter = u8;

/// The letters of a board, in capitals, as they were declared. `#` is among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    letters: Vec<char>,
    wall: Letter,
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
